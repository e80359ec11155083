//! One game played again, with what its players were trying to do.

use fuego_core::stands::WIDEST;
use fuego_core::{Decision, Session, Side, Situation};
use fuego_players::{Intention, Player};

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

/// What a player was trying to do as it made the choice that is now pending.
pub fn intentions(player: &dyn Player<WIDEST>, session: &Session) -> Vec<NewPlan> {
    let Some((side, Decision::Act)) = session.pending() else { return Vec::new() };
    let intentions = session.show(side, |situation| match situation {
        Situation::Battle(view) => player.intentions(view),
        _ => Vec::new(),
    });
    let event = session.transcript().events.len();
    intentions.into_iter().map(|intention| NewPlan { event, side, intention }).collect()
}

/// Adds those of some intentions that are not what their platoons were last said to have.
pub fn note_changes(plans: &mut Vec<NewPlan>, intentions: Vec<NewPlan>) {
    for NewPlan { event, side, intention } in intentions {
        let is_same_platoon = |old: &&Intention| old.stands.iter().any(|stand| intention.stands.contains(stand));
        let latest = plans.iter().rev().map(|plan| &plan.intention).find(is_same_platoon);
        if latest.is_none_or(|old| (old.task, old.objective) != (intention.task, intention.objective)) {
            plans.push(NewPlan { event, side, intention });
        }
    }
}
