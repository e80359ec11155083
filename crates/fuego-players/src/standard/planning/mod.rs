//! The set-up, and then a task for each platoon.

pub(crate) mod ambush;
pub(crate) mod deploy;
pub(crate) mod intentions;
pub(crate) mod plan;
pub(crate) mod situation;
