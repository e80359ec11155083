//! Knowledge of the ground: the approaches to the objectives, and which places the enemy's side of the table looks into.

use fuego_core::battle::Task;
use fuego_core::{Field, Side, View};
use fuego_table::{SpotId, SpotSet};

/// The inches from an objective or an exit within which open ground counts as an approach to it.
const CLOSE: f32 = 10.0;
/// A place that this many pieces of the enemy's cover look into is as exposed as any.
const FULLY_OVERLOOKED: f32 = 3.0;

#[derive(Debug)]
pub(crate) struct Land {
    /// The open ground that must be crossed to reach an objective, an unmanned piece or the enemy's exit.
    pub approaches: SpotSet,
    /// The number of its spots.
    breadth: u32,
    /// For each spot, from 0 to 1, how much of the cover where the enemy sets up can see it.
    pub overlooked: Vec<f32>,
    pub objectives: SpotSet,
}

/// A number for a side and whether it ambushes, which together settle what it knows of the land.
pub(crate) fn seat<const W: usize>(view: &View<W>) -> usize {
    2 * view.side() as usize + usize::from(view.ambush().is_some_and(|ambush| ambush.ambusher == view.side()))
}

impl Land {
    pub fn new<const W: usize>(view: &View<W>) -> Self {
        let (table, enemy) = (view.table, view.side().enemy());
        // K2: whoever comes for an unmanned piece must cross the ground around it too.
        let prizes = view.roster().prizes.iter().map(|&[prize, _]| view.field.centre_of(view.stand(prize).deployment));
        let prizes = Vec::from_iter(prizes);
        let is_close = |&spot: &SpotId| {
            let at = table[spot].at;
            let is_by_exit =
                |task| matches!(task, Task::Exit(edge, _) if edge.distance(at, table.layout.size) < 2.0 * CLOSE);
            view.field.objectives.iter().any(|&feature| table[feature].centre().distance(at) < CLOSE)
                || prizes.iter().any(|prize| prize.distance(at) < CLOSE)
                || view.open_goals(enemy).any(|goal| is_by_exit(goal.task))
        };
        let objectives = view.field.objectives.iter().flat_map(|&feature| table.spots_of(feature).iter());
        let objectives = objectives.chain(prizes.iter().filter_map(|&prize| table.spot_nearest(prize)));
        let approaches = SpotSet::of(table.spot_count(), table.open_ground().iter().filter(is_close));
        Self {
            breadth: approaches.row().count_shared(approaches.row()),
            approaches,
            overlooked: overlooked(view.field, enemy),
            objectives: SpotSet::of(table.spot_count(), objectives),
        }
    }

    /// The share of the approaches that some spots make up.
    pub fn share(&self, spots: u32) -> f32 {
        spots as f32 / self.breadth.max(1) as f32
    }
}

fn overlooked(field: &Field, enemy: Side) -> Vec<f32> {
    let (table, count) = (&field.table, field.table.spot_count());
    let (mut zone, mut seen, mut shares) = (SpotSet::empty(count), SpotSet::empty(count), vec![0.0f32; count]);
    let zones = field.battle.deployments.iter().zip(&field.zones).filter(|_| !field.battle.is_ambush());
    zones.filter(|(deployment, _)| deployment.side == enemy).for_each(|(_, spots)| zone.add(spots.row()));
    for feature in table.feature_ids().filter(|&feature| table[feature].hidden_by.is_none()) {
        seen.clear();
        let cover = table.spots_of(feature).and(zone.row()).filter(|&spot| table[spot].shelter.cover);
        cover.for_each(|spot| seen.add(table.sight(spot)));
        seen.iter().for_each(|spot| shares[spot.index()] = (shares[spot.index()] + 1.0 / FULLY_OVERLOOKED).min(1.0));
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::at_the_start;

    #[test]
    fn a_place_is_overlooked_only_if_the_enemy_can_set_up_in_sight_of_it() {
        at_the_start("village", &[], Side::Second, |view| {
            let (ground, table) = (Land::new(view), view.table);
            let is_seen = |spot| table.sight(spot).and(view.field.zones[0].row()).any(|from| table[from].shelter.cover);
            assert!(table.spot_ids().all(|spot| (ground.overlooked[spot.index()] > 0.0) == is_seen(spot)));
            assert!(table.spot_ids().any(is_seen) && !table.spot_ids().all(is_seen));
        });
    }
}
