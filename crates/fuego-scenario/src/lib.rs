//! Files in: scenarios, rule files and force lists, layered, checked and compiled into a contest.
//!
//! This crate is internal to Fuego and may change in any release.

mod catalogue;
mod changes;
mod compile;
mod document;
mod file;
mod force;
mod levers;
pub mod library;
mod notation;
mod problem;
mod proofread;
mod references;
mod rule_checks;
pub mod rulebook;
mod ruleset;
mod scenario;
pub mod schema;
pub mod shelf;
mod source;
pub mod spelling;
pub mod study;
pub mod suite;
mod syntax;
pub mod template;

pub use catalogue::Setting;
pub use changes::{Change, Changes, Grid, Tweak};
pub use force::count_force;
pub use levers::{Edit, Lever};
pub use notation::{Throw, parse_volley};
use problem::Problems;
pub use problem::{MOST_PROBLEMS, Problem};
pub use ruleset::Ruleset;
pub use scenario::{FORMAT, Scenario};
pub use source::{Place, read_saved};

/// Makes a pattern once, on first use.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;
