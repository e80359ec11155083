//! Files in: scenarios, rule files and force lists, layered, checked and compiled into a contest.
//!
//! This crate is internal to Fuego and may change in any release.

mod advantages;
mod catalogue;
mod changes;
mod compile;
mod document;
mod drawn;
pub mod encoding;
mod file;
mod files;
mod force;
mod format;
mod levers;
pub mod library;
mod manuscript;
mod modifier_checks;
mod notation;
mod problem;
mod proofread;
pub mod published;
mod readings;
mod references;
mod rule_checks;
pub mod rulebook;
mod ruleset;
mod scenario;
pub mod schema;
mod sketch;
mod source;
pub mod spelling;
mod splice;
pub mod study;
pub mod suite;
mod syntax;
pub mod template;

pub use advantages::Advantage;
pub use catalogue::Setting;
pub use changes::{Change, Changes, Grid, MOST_CELLS, Tweak};
pub use drawn::Drawn;
pub use file::Prose;
pub use files::{Disk, Files, read_saved};
pub use force::{count_force, makes};
pub use format::FORMAT;
pub use levers::{Edit, Lever, LeverKind, Locks};
pub use manuscript::Manuscript;
pub use notation::{Throw, parse_volley};
use problem::Problems;
pub use problem::{MOST_PROBLEMS, Place, Problem, first_few};
pub use readings::Ruling;
pub use ruleset::Ruleset;
pub use scenario::Scenario;
pub use sketch::Sketch;
pub use splice::{Splice, spans_of, splice};

/// Makes a pattern once, on first use.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;
