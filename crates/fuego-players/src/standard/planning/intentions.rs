//! The plan, as a replay tells it.

use fuego_core::{StandId, View};
use fuego_table::FeatureId;

use crate::standard::{Standard, Task, best_by};

/// What one platoon is trying to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Intention {
    /// Its stands on the table.
    pub stands: Vec<StandId>,
    pub task: Task,
    /// The objective that it holds, or else the nearest that it is going for.
    pub objective: Option<FeatureId>,
}

impl<const W: usize> Standard<W> {
    pub fn intentions(&self, view: &View<W>) -> Vec<Intention> {
        let (roster, own) = (view.roster(), view.alive(view.side()));
        let fighting = own & roster.fighting.fit();
        let intention = |(platoon, &task): (&fuego_core::StandList, &Task)| {
            let fighters = platoon.fit() & fighting;
            let at = view.table[view.spot(fighters.first()?)].at;
            let is_wanted = |feature: &FeatureId| {
                self.stakes.features[feature.index()] > 0.0
                    && view.inside(fighting, *feature).is_empty()
                    && (self.plan.targets.is_empty() || self.plan.targets.contains(feature))
            };
            let objective = match task {
                Task::Garrison => fighters.iter().find_map(|stand| view.objectives_at(view.spot(stand)).next()),
                Task::Probe | Task::Advance | Task::CounterAttack => {
                    let nearness = |feature: FeatureId| -view.table[feature].centre().distance(at);
                    best_by(view.objectives().filter(is_wanted), nearness).map(|(feature, _)| feature)
                }
                _ => None,
            };
            Some(Intention { stands: (platoon.fit() & own).iter().collect(), task, objective })
        };
        roster.platoons.iter().zip(&self.plan.tasks).filter_map(intention).collect()
    }
}
