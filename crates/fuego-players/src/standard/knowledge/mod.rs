//! What follows from the table and the view: who covers what ground, where the hidden enemy may be, the dead ground,
//! and what is at stake.

pub(crate) mod dispositions;
pub(crate) mod distances;
pub(crate) mod exposure;
pub(crate) mod land;
pub(crate) mod lanes;
pub(crate) mod outlook;
pub(crate) mod outlooks;
pub(crate) mod position;
pub(crate) mod posts;
pub(crate) mod race;
pub(crate) mod regions;
pub(crate) mod stakes;
pub(crate) mod threats;
