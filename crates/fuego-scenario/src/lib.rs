//! Files in: scenarios, rule files and force lists, layered, checked and compiled into a contest.
//!
//! This crate is internal to Fuego and may change in any release.

mod catalogue;
mod compile;
mod document;
mod file;
mod force;
pub mod library;
mod notation;
mod problem;
mod ruleset;
mod scenario;
mod unsupported;

pub use catalogue::Setting;
pub use notation::{Throw, parse_volley};
pub use problem::Problem;
pub use ruleset::Ruleset;
pub use scenario::{Changes, FORMAT, Scenario};
