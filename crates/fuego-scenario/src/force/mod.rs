//! Force lists, read as designers publish them.
//!
//! [`outline`] turns the lines into a tree, [`entry`] reads each item of it, [`names`] finds what an
//! item is, [`muster`] multiplies the tree out into stands, [`adjust`] edits them, and [`organise`] works
//! out who commands whom.

mod adjust;
mod entry;
mod muster;
mod names;
mod organise;
mod outline;

pub(crate) use muster::{Force, Orders, muster};
pub(crate) use outline::{Outline, read};

use crate::Problem;
use crate::problem::Origin;

/// Makes a pattern once, on first use.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
use pattern;

/// A line of a force list, to point at.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    origin: Origin,
    /// From 1, within the list.
    number: usize,
}

impl Line {
    fn problem(&self, message: impl std::fmt::Display) -> Problem {
        self.origin.problem(format!("line {} of the force list: {message}", self.number))
    }
}
