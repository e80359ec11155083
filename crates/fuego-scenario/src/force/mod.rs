//! Force lists, read as designers publish them.
//!
//! [`outline`] turns the lines into a tree, [`entry`] and [`tags`] read each item of it, [`names`] finds what an
//! item is, [`muster`] multiplies the tree out, [`enlist`] makes each stand,
//! [`adjust`] edits them, and [`organise`] works out who commands whom. [`doubts`] warns of likely misreadings.

mod adjust;
mod doubts;
mod enlist;
mod entry;
mod line;
mod muster;
mod names;
mod orders;
mod organise;
mod outline;
mod tags;

use fuego_core::{Rules, Side};
pub(crate) use muster::muster;
pub(crate) use orders::{Force, Orders};
pub(crate) use outline::{Outline, read};

use crate::document::Document;
use crate::file::SideFile;
use crate::source::Source;
use crate::{Problem, Problems};

/// The stands of a list on its own, every alternative included. The fuzzer comes in here.
pub fn count_force(list: &str, rules: &Rules) -> Result<usize, Problem> {
    let (source, mut force) = (Source::new("list", list), Force::default());
    let (file, document) = (&SideFile::default(), &Document::parse(&Source::new("list", ""))?);
    let orders = Orders {
        side: Side::First,
        name: "the side",
        file,
        document,
        rules,
        ambush: false,
        deployments: &[],
        arrivals: &[],
    };
    Problems::gather(|problems| {
        let outline = read(list, &source.whole(), &Default::default(), &mut force.warnings, problems);
        muster(&outline, &orders, &mut force, problems).map(|()| force.stands.len())
    })
}
