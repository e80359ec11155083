//! What goes into the mustering of a force, and what comes out.

use fuego_core::roster::{Entry, ForceOption};
use fuego_core::works::Work;
use fuego_core::{Rules, Side, Stand};

use crate::Problem;
use crate::document::Document;
use crate::file::SideFile;

/// What the scenario says about a side, besides its list.
pub(crate) struct Orders<'a> {
    pub side: Side,
    pub name: &'a str,
    pub file: &'a SideFile,
    pub document: &'a Document,
    pub rules: &'a Rules,
    pub ambush: bool,
    /// The labelled units that deploy on their own, each with the number of its deployment.
    pub deployments: &'a [(&'a str, usize)],
    /// The labelled units that arrive late.
    pub arrivals: &'a [(&'a str, Entry)],
}

/// The stands and options of both sides, as far as they have been mustered.
#[derive(Default)]
pub(crate) struct Force {
    pub stands: Vec<Stand>,
    pub options: Vec<ForceOption>,
    pub works: Vec<Work>,
    pub warnings: Vec<Problem>,
}
