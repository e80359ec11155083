//! What every reader of a scenario or a rule file must agree on.

/// The version of the scenario and rule file formats. A file that names none is version 1.
pub const FORMAT: i64 = 1;

/// The tables whose entries are types, which may be `like` one another.
pub(crate) const TYPE_TABLES: [&str; 5] = ["terrain", "stand", "weapon", "ordnance", "aircraft"];

/// Words that stand in for a side in some key or option, and so cannot name one.
pub(crate) const RESERVED: [&str; 8] =
    ["random", "either", "draw", "most-points", "ambusher", "ambushed", "all", "none"];
