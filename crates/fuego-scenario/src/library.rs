//! The scenarios, rulesets and house rules that are built into the program.

macro_rules! shelf {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../library/", $folder, "/", $name, ".toml")))),*]
    };
}

/// Names, each with the text of its file.
pub type Shelf = &'static [(&'static str, &'static str)];

pub const SCENARIOS: Shelf =
    shelf!("scenarios": "duel", "african-ambush", "african-ambush-commandos", "mirror", "anarchist-matchup", "village");

pub const RULESETS: Shelf = shelf!("rulesets": "crossfire", "fuego-cruzado", "fogo-cruzado");

pub const HOUSE_RULES: Shelf = shelf!("house-rules":
    "auto-pin", "gentle-cooperation", "stone-buildings", "new-types", "stacking-cover", "one-winner-pinned",
    "all-winners-pinned", "triple-mines", "easy-recon", "platoon-morale", "steady-in-buildings");

pub fn find(shelf: Shelf, name: &str) -> Option<&'static str> {
    shelf.iter().find(|(each, _)| *each == name).map(|&(_, text)| text)
}

pub fn names(shelf: Shelf) -> impl Iterator<Item = &'static str> {
    shelf.iter().map(|&(name, _)| name)
}

/// The first sentence of the comment that opens a built-in file.
pub fn about(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    line.find(". ").map_or(line, |end| &line[..=end])
}
