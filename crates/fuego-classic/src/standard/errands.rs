//! Reasons to go somewhere besides cover, shots and features: goals (K2) and unmanned equipment.

use fuego_core::battle::{Goal, Task};
use fuego_core::{Choice, Side, StandId, Stands, View};
use fuego_table::{Edge, FeatureId, SpotId};

use super::exposure::Leg;
use super::posts::Part;
use super::stakes::strength;
use super::{Plan, Standard};

/// The worth, for each stand, of seeing two feet of the enemy's way off the table.
const GUARDING: f32 = 0.6;

fn goals<'a, const W: usize>(view: &View<'_, 'a, W>, side: Side, task: Task) -> impl Iterator<Item = &'a Goal> {
    view.open_goals(side).filter(move |goal| goal.task == task)
}

impl<const W: usize> Standard<W> {
    /// Marks the spots where something is to be had, and adds them to the goals to head for.
    pub(super) fn mark_errands(&mut self, view: &View<W>) {
        let (table, side) = (view.table, view.side());
        // A plan guards an unmanned piece by fire, and does not set up in the open beside it.
        let is_setting_up = self.has_orders() && view.initiatives() == 0;
        for prize in view.parked().iter().filter(|_| !is_setting_up) {
            self.mark_errand(view, view.spot(prize), self.worth_of_crewing(view, prize));
        }
        for goal in view.open_goals(side) {
            let (gain, stands) = (self.stakes.goal(goal), goal.stands.fit() - view.achieved(goal));
            match goal.task {
                _ if gain <= 0.0 => {}
                // Vehicles find their own way, while the infantry deals with the enemy.
                Task::Exit(..) if (stands & view.alive(side)).within(view.roster().vehicles.fit()) => {}
                Task::Exit(edge, _) => {
                    view.field.edge(edge).iter().for_each(|spot| self.mark_errand(view, spot, 0.5 * gain))
                }
                Task::Capture(_) => {}
                Task::Contact | Task::Reveal | Task::Destroy(_) => {
                    for stand in (view.lying(goal) & stands).iter().filter(|_| goal.task == Task::Contact) {
                        self.mark_errand(view, view.spot(stand), gain);
                    }
                    let hidden = (stands & view.unseen()).first();
                    let is_lair = |&spot: &SpotId| hidden.is_some_and(|stand| view.in_zone(stand, spot));
                    let lairs = Vec::from_iter(self.threats.suspects.iter().filter(is_lair));
                    lairs.iter().for_each(|&spot| self.mark_errand(view, spot, 0.5 * gain / lairs.len() as f32));
                    self.ground
                        .next_goals
                        .extend((stands & self.threats.known).iter().map(|stand| table[view.spot(stand)].at));
                }
            }
        }
    }

    fn mark_errand(&mut self, view: &View<W>, spot: SpotId, gain: f32) {
        if gain > 0.0 {
            self.ground.has_errands = true;
            *self.ground.posts.part(spot, Part::Unclaimed) += gain;
            self.ground.next_goals.push(view.table[spot].at);
        }
    }

    /// What an unmanned vehicle or gun is worth beyond a rifle squad, counting that the enemy is denied it.
    pub(super) fn worth_of_crewing(&self, view: &View<W>, prize: StandId) -> f32 {
        let [ours, theirs] =
            [view.side(), view.side().enemy()].map(|side| strength(view, view.crewed_by(prize, side), &self.w) - 1.0);
        // K2: a crew wins a capture for one side, or denies it to the other.
        let capture = |side: Side| {
            let goals = view
                .open_goals(side)
                .filter(move |goal| goal.stands.has(view.crewed_by(prize, side)) && side != view.stand(prize).side);
            goals
                .filter(|goal| matches!(goal.task, Task::Capture(_)) || goal.stands.within(view.roster().spare))
                .map(|goal| self.stakes.goal(goal))
                .sum::<f32>()
        };
        ours + 0.3 * theirs.max(0.0) + 0.5 * (capture(view.side()) + capture(view.side().enemy()))
    }

    /// K2: the gain from making contact with any of these enemies.
    #[inline]
    pub(super) fn worth_of_reaching(&self, view: &View<W>, enemies: Stands<W>) -> f32 {
        let met = goals(view, view.side(), Task::Contact)
            .filter(|goal| enemies.meets(goal.stands.fit() - view.achieved(goal)));
        met.fold(0.0, |sum, goal| sum + self.stakes.goal(goal))
    }

    /// K2: the gain to expect from spotting a feature, which may hide the enemy that is sought.
    pub(super) fn worth_of_finding(&self, view: &View<W>, feature: FeatureId) -> f32 {
        let sought =
            view.open_goals(view.side()).filter_map(|goal| Some((goal, (goal.stands.fit() & view.unseen()).first()?)));
        let gain = |(goal, stand): (&Goal, StandId)| {
            let lairs = || self.threats.suspects.iter().filter(|&spot| view.in_zone(stand, spot));
            let chance = lairs().filter(|&spot| view.table[spot].feature == Some(feature)).count() as f32
                / lairs().count().max(1) as f32;
            chance * self.stakes.goal(goal) * if goal.task == Task::Reveal { 1.0 } else { 0.1 }
        };
        sought.map(gain).fold(0.0, |sum, gain| sum + gain)
    }

    /// K2: what the enemy gains if these hidden stands are revealed, counted in ordinary hidden stands.
    #[inline]
    pub(super) fn secrecy(&self, view: &View<W>, revealed: Stands<W>) -> f32 {
        let met = goals(view, view.side().enemy(), Task::Reveal).filter(|goal| revealed.meets(goal.stands.fit()));
        met.fold(0.0, |sum, goal| sum + self.stakes.goal(goal) / self.w.hiding.max(0.01))
    }

    /// K2: a stand that the enemy must find or reach starts far back and out of sight.
    #[inline]
    pub(super) fn seclusion(&self, view: &View<W>, stand: StandId, spot: SpotId) -> f32 {
        match view
            .open_goals(view.side().enemy())
            .any(|goal| goal.stands.has(stand) && !goal.takes_any && !matches!(goal.task, Task::Exit(..)))
        {
            true => view.table[spot].at.distance(self.ground.front) / 6.0 - self.ground.lanes(view, spot),
            false => 0.0,
        }
    }

    /// K2: the worth of a spot for its view of the way that the enemy must leave by.
    #[inline]
    pub(super) fn overwatch_of_route(&self, view: &View<W>, spot: SpotId) -> f32 {
        if self.ground.escape_route.is_empty() {
            return 0.0;
        }
        let seen = self.ground.escape_route.iter().filter(|&&point| view.table.sees(spot, point)).count();
        GUARDING * (seen as f32 * view.table.spacing() / 24.0).min(1.0)
    }

    /// K2: takes off the table those of a cluster that count for a goal.
    #[inline]
    pub(super) fn consider_exit(&mut self, view: &View<W>, cluster: Stands<W>, at: SpotId) {
        if !view.battle.victory.goals.is_empty() {
            Edge::ALL.into_iter().for_each(|edge| self.consider_exit_by(view, cluster, at, edge));
        }
    }

    fn consider_exit_by(&mut self, view: &View<W>, cluster: Stands<W>, at: SpotId, edge: Edge) {
        let leavers = cluster.filter(|stand| view.roster().fighting.has(stand) && view.has_way_out(stand, at, edge));
        let prone = leavers & view.hugging();
        let choice = if prone.is_empty() { Choice::Exit(leavers, edge) } else { Choice::StandUp(prone) };
        if leavers.is_empty() || view.check(choice).is_err() {
            return;
        }
        let exits = view.open_goals(view.side()).filter(|goal| matches!(goal.task, Task::Exit(by, _) if by == edge));
        let all = leavers.iter().fold(leavers, |all, vehicle| all | view.passengers(vehicle));
        let reward: f32 = exits.map(|goal| self.stakes.goal(goal) * (goal.stands.fit() & all).len() as f32).sum();
        let missed: f32 =
            leavers.iter().map(|stand| 0.5 * (1.0 - self.stakes.elapsed) * strength(view, stand, &self.w)).sum();
        let exposure = self.exposure(view, Leg::walk(leavers, at, at));
        let gain = (reward - missed) * exposure.arriving(leavers.len())
            - 0.5 * (1.0 - self.stakes.elapsed) * exposure.harm * self.stakes.mean_worth(leavers);
        self.tempted |= if gain > 0.0 { cluster } else { Stands::NONE };
        self.shortlist.offer(Plan::Now(choice), gain, exposure.keep);
    }
}
