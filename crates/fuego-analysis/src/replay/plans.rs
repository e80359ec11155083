//! What each platoon is trying to do, in words and as data.

use fuego_batch::NewPlan;
use fuego_players::{Intention, Task};
use serde_json::{Value, json};

use super::log::GameLog;

impl GameLog<'_> {
    pub(super) fn plan(&self, NewPlan { event, side, intention }: &NewPlan) -> Value {
        let Intention { stands, task, objective } = intention;
        json!({ "event": event, "side": self.side(*side), "stands": stands, "task": task, "objective": objective })
    }

    pub(crate) fn tell_plan(&self, plan: &NewPlan) -> String {
        let Intention { stands, task, objective } = &plan.intention;
        let who = match stands.iter().find(|&&stand| self.contest.roster().pcs.has(stand)) {
            Some(&pc) => format!("{}'s platoon", self.stand(pc)),
            None => Vec::from_iter(stands.iter().map(|&stand| self.stand(stand))).join(", "),
        };
        let what = match (task, objective.map(|feature| self.feature(feature))) {
            (Task::Probe, Some(objective)) => format!("probe for the enemy toward {objective}"),
            (Task::Probe, None) => "probe for the enemy".to_owned(),
            (Task::Advance, Some(objective)) => format!("advance on {objective}"),
            (Task::Advance, None) => "advance".to_owned(),
            (Task::Support, _) => "be the base of fire".to_owned(),
            (Task::Assault, _) => "finish off a suppressed enemy".to_owned(),
            (Task::CounterAttack, Some(objective)) => format!("counter-attack {objective}"),
            (Task::CounterAttack, None) => "counter-attack".to_owned(),
            (Task::BreakOut, _) => "get out of the killing ground".to_owned(),
            (Task::Garrison, objective) => format!("hold {}", objective.as_deref().unwrap_or("its ground")),
            (Task::Cover, _) => "cover the approaches".to_owned(),
            (Task::Reserve, _) => "wait in reserve".to_owned(),
        };
        format!("  Plan for {who}: {what}.")
    }
}
