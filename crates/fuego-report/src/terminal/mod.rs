//! Runs, scenarios and rules in words and in plain tables.

mod assumptions;
mod breakdown;
mod differences;
mod politics;
pub mod rules;
pub mod show;
mod styles;
mod summary;
pub(crate) mod terms;
pub(crate) mod tree;

pub(crate) use assumptions::assumptions;
pub(crate) use breakdown::{breakdown, real_games};
pub(crate) use differences::{difference_table, differences_in_words, movements};
pub(crate) use politics::political_tables;
pub(crate) use styles::{disagreement, spread};
pub(crate) use summary::{CLOSE, cure_for_unfinished, doubts, doubts_of, prices, rate_table, story, verdict};
