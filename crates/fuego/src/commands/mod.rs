//! One module for each command.

pub mod audit;
pub mod balance;
pub mod check;
pub mod compare;
pub mod completions;
pub mod explain;
pub mod list;
pub mod merge;
pub mod new;
pub mod odds;
pub mod open;
pub mod play;
pub mod replay;
pub mod report;
pub mod rules;
pub mod run;
pub mod schema;
pub mod shard;
pub mod sheet;
pub mod show;
pub mod study;
pub mod sweep;
pub mod worth;
