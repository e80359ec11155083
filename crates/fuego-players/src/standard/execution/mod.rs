//! The next action: each module lists the options of one kind with their odds, and [`options`] picks among them.

pub(crate) mod air;
pub(crate) mod assault;
pub(crate) mod attention;
pub(crate) mod calling;
pub(crate) mod charge;
pub(crate) mod defence;
pub(crate) mod drill;
pub(crate) mod driving;
pub(crate) mod errands;
pub(crate) mod facing;
pub(crate) mod feint;
pub(crate) mod fights;
pub(crate) mod journey;
pub(crate) mod leadership;
pub(crate) mod manoeuvre;
pub(crate) mod options;
pub(crate) mod scouting;
pub(crate) mod shooting;
pub(crate) mod specialists;
pub(crate) mod transport;
pub(crate) mod upkeep;
pub(crate) mod ways;
