//! The scenarios, rulesets, house rules and forces that are built into the program.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::spelling;

macro_rules! shelf {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../library/", $folder, "/", $name, ".toml")))),*]
    };
}

/// Names, each with the text of its file.
pub type Shelf = &'static [(&'static str, &'static str)];

pub const SCENARIOS: Shelf = shelf!("scenarios":
    "duel", "african-ambush", "african-ambush-commandos", "mirror", "anarchist-matchup", "village", "tankette-attack",
    "air-raid", "night-dinamiteros", "human-wave", "rif-outpost", "convoy-ambush", "politics", "six-player-town",
    "call-for-help", "raid");

pub const RULESETS: Shelf = shelf!("rulesets": "crossfire", "fuego-cruzado", "rif-war", "fogo-cruzado");

pub const HOUSE_RULES: Shelf = shelf!("house-rules":
    "auto-pin", "gentle-cooperation", "stone-buildings", "new-types", "stacking-cover", "one-winner-pinned",
    "all-winners-pinned", "triple-mines", "easy-recon", "platoon-morale", "steady-in-buildings");

/// A force that a side can name as its `library`.
#[derive(Deserialize)]
pub struct Force {
    pub about: String,
    pub list: String,
}

pub static FORCES: LazyLock<IndexMap<String, Force>> =
    LazyLock::new(|| toml::from_str(include_str!("../library/forces.toml")).expect("the forces are tested"));

pub fn find(shelf: Shelf, name: &str) -> Option<&'static str> {
    shelf.iter().find(|(each, _)| *each == name).map(|&(_, text)| text)
}

/// The built-in that a name stands for. If it is spelt loosely, a file of that name in `folder` comes first.
pub fn meant(shelf: Shelf, name: &str, folder: &Path) -> Option<(&'static str, &'static str)> {
    let known = spelling::find(name, names(shelf))
        .filter(|&known| known == name || !crate::shelf::is_file(&folder.join(name)))?;
    Some((known, find(shelf, known)?))
}

pub fn names(shelf: Shelf) -> impl Iterator<Item = &'static str> {
    shelf.iter().map(|&(name, _)| name)
}

/// The first sentence of the comment that opens a built-in file.
pub fn about(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    line.find(". ").map_or(line, |end| &line[..=end])
}

/// The name of a built-in as it is, or else the path of a file that is named from beside another.
pub(crate) fn or_beside(shelf: Shelf, name: &str, other: &Path) -> PathBuf {
    let folder = other.parent().unwrap_or(Path::new(""));
    meant(shelf, name, folder).map_or_else(|| folder.join(name), |(known, _)| known.into())
}
