//! One game played again, with what its players were trying to do.

use fuego_core::{Session, Side};
use fuego_players::Intention;

pub struct Replayed {
    pub session: Session,
    pub plans: Vec<NewPlan>,
}

/// A platoon has been given another task, or another objective.
#[derive(Clone, Debug, PartialEq)]
pub struct NewPlan {
    /// The number of the first event that came after it.
    pub event: usize,
    pub side: Side,
    pub intention: Intention,
}

/// Adds those of a side's intentions that are not what their platoons were last said to have.
pub(crate) fn note_changes(plans: &mut Vec<NewPlan>, event: usize, side: Side, intentions: Vec<Intention>) {
    for intention in intentions {
        let is_same_platoon = |old: &&Intention| old.stands.iter().any(|stand| intention.stands.contains(stand));
        let latest = plans.iter().rev().map(|plan| &plan.intention).find(is_same_platoon);
        if latest.is_none_or(|old| (old.task, old.objective) != (intention.task, intention.objective)) {
            plans.push(NewPlan { event, side, intention });
        }
    }
}
