//! A task for each platoon, and the objectives that the attack goes for. Both are kept until something breaks them.

use fuego_core::{StandId, Stands, View};
use fuego_table::{FeatureId, SpotId};

use crate::standard::knowledge::race::winning_holds;

/// The inches farther that an attack will go to avoid each known defender of an objective, and to keep to its plan.
const PER_DEFENDER: f32 = 3.0;
const PERSISTENCE: f32 = 8.0;

/// What a platoon is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Go ahead of the rest, to find a hidden enemy.
    Probe,
    /// Close with the enemy or the objective by a covered way.
    #[default]
    Advance,
    /// Be the base of fire.
    Support,
    /// Close with a suppressed enemy, before he rallies.
    Assault,
    /// Take back what the defence has lost.
    CounterAttack,
    /// Get out of an ambush's killing ground.
    BreakOut,
    /// Stay in an objective.
    Garrison,
    /// Cover the approaches, or hold off the enemy in sight.
    Cover,
    /// Keep out of the firefight until it is needed.
    Reserve,
}

/// How a task shifts the rules of thumb for a place, as factors.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    pub fire: f32,
    pub danger: f32,
    pub advance: f32,
}

impl Task {
    #[inline]
    pub(crate) fn manner(self) -> Manner {
        let [fire, danger, advance] = match self {
            Self::Probe | Self::Advance => [0.8, 1.0, 1.3],
            Self::Assault | Self::CounterAttack => [1.0, 0.7, 1.5],
            Self::Support => [2.0, 0.7, 0.5],
            Self::BreakOut => [0.7, 1.5, 1.0],
            Self::Garrison | Self::Cover => [1.0, 1.0, 0.5],
            Self::Reserve => [0.5, 1.5, 0.5],
        };
        Manner { fire, danger, advance }
    }
}

/// How a side stands in the race against the clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Posture {
    /// It wins when time is up, unless the enemy has met his objective.
    pub defends: bool,
    /// The initiatives in which it must turn the game, if it must.
    pub left: Option<f32>,
    /// Those that it can expect to have at all.
    pub rounds: f32,
    pub has_only_to_hold: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// For each platoon of the roster.
    pub tasks: Vec<Task>,
    /// It is empty if every objective is worth going for.
    pub targets: Vec<FeatureId>,
    pub posture: Posture,
    /// The initiative in which it was last looked over, with the evaluation and each side's best volley then.
    pub revised_in: Option<u32>,
    pub chance: f32,
    pub volleys: [f32; 2],
}

impl Plan {
    /// `watches` says whether a spot looks onto the approaches to an objective.
    pub fn revise<const W: usize>(&mut self, view: &View<W>, watches: impl Fn(SpotId) -> bool) {
        self.pick_targets(view);
        let (roster, placed, enemies) = (view.roster(), view.alive(view.side()), view.revealed(view.side().enemy()));
        self.tasks.resize(roster.platoons.len(), Task::default());
        let own = (placed | view.waiting(view.side())) & roster.fighting.fit();
        let fighters = |platoon: usize| roster.platoons[platoon].fit() & own;
        let is_line = |platoon: &usize| fighters(*platoon).meets(roster.squads.fit());
        let line = Vec::from_iter((0..self.tasks.len()).filter(is_line));
        // One platoon of several stays to shoot. It keeps the task while it has as many firers as any.
        let fire =
            |&platoon: &usize| 2 * firers(view, fighters(platoon)) + usize::from(self.tasks[platoon] == Task::Support);
        // Of two that have as many, it is the one that is farther from the enemy.
        let range = |platoon: usize| {
            let pairs =
                (fighters(platoon) & placed).iter().flat_map(|own| enemies.iter().map(move |enemy| (own, enemy)));
            pairs.map(|(own, enemy)| view.table.distance_squared(view.spot(own), view.spot(enemy)).to_bits()).min()
        };
        let able = line.iter().copied().filter(|platoon| line.len() > 1 && fire(platoon) >= 4);
        let base = able.max_by_key(|platoon| (fire(platoon), range(*platoon)));
        let is_blind = (view.unseen() & roster.fighting.fit()).len() > (enemies & roster.fighting.fit()).len();
        let scouts = foremost(view, own & placed & roster.squads.fit()).filter(|_| is_blind);
        let is_ambushed = view.ambush().is_some_and(|ambush| ambush.ambusher != view.side());
        let (must_attack, ripe) = (self.posture.left.is_some(), enemies & view.suppressed() & roster.fighting.fit());
        for (platoon, task) in self.tasks.iter_mut().enumerate().filter(|(platoon, _)| !fighters(*platoon).is_empty()) {
            let any =
                |is_so: &dyn Fn(SpotId) -> bool| (fighters(platoon) & placed).iter().any(|each| is_so(view.spot(each)));
            let (sees_enemy, is_line) = (|spot| !view.seeing(enemies, spot).is_empty(), line.contains(&platoon));
            let is_garrison = any(&|spot| view.objectives_at(spot).next().is_some());
            let can_pounce = |spot| ripe.iter().any(|enemy| view.table.moves(spot).has(view.spot(enemy)));
            *task = match must_attack {
                _ if is_ambushed && any(&|spot| !view.table[spot].shelter.cover) => Task::BreakOut,
                _ if is_line && any(&can_pounce) => Task::Assault,
                false if is_garrison => Task::Garrison,
                false if is_line && fighters(platoon).within(placed) && !any(&sees_enemy) && !any(&watches) => {
                    Task::Reserve
                }
                false => Task::Cover,
                true if base == Some(platoon) || !is_line && !fighters(platoon).meets(roster.vehicles.fit()) => {
                    Task::Support
                }
                true if self.posture.defends => Task::CounterAttack,
                true if scouts.is_some_and(|scout| fighters(platoon).has(scout)) => Task::Probe,
                true => Task::Advance,
            };
        }
    }

    /// Where some of several features will do, it goes for the easiest and leaves the rest.
    fn pick_targets<const W: usize>(&mut self, view: &View<W>) {
        let (side, table) = (view.side(), view.table);
        let mut holds = winning_holds(view, side);
        let (Some((index, hold)), None, 1) = (holds.next(), holds.next(), view.battle.victory.holds.len()) else {
            return;
        };
        let (own, enemies) = (view.alive(side) & view.roster().fighting.fit(), view.revealed(side.enemy()));
        let cost = |&feature: &FeatureId| {
            let centre = table[feature].centre();
            let inches: f32 = own.iter().map(|stand| table[view.spot(stand)].at.distance(centre)).sum();
            let cost = inches / own.len().max(1) as f32 + PER_DEFENDER * view.inside(enemies, feature).len() as f32
                - if self.targets.contains(&feature) { PERSISTENCE } else { 0.0 };
            match () {
                _ if hold.including.contains(&feature) => f32::MIN,
                _ if view.holds(side, feature) => f32::MIN / 2.0,
                _ => cost,
            }
        };
        let mut features = view.field.holds[index].clone();
        features.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        features.truncate(hold.needed(features.len()));
        features.extend(view.demanded(side));
        // Before it has set up, and where other sites count too, it keeps all in mind.
        self.targets = if own.is_empty() || view.battle.politics.is_some() { Vec::new() } else { features };
    }
}

/// The one of some stands that is nearest to where the enemy set up.
fn foremost<const W: usize>(view: &View<W>, stands: Stands<W>) -> Option<StandId> {
    let front =
        view.ambush().map_or_else(|| view.field.centre_of(view.side().enemy() as usize), |_| view.ambush_centre());
    crate::standard::best_by(stands, |stand| -view.table[view.spot(stand)].at.distance(front)).map(|(stand, _)| stand)
}

/// Those of some stands that are in cover with an enemy to shoot at.
fn firers<const W: usize>(view: &View<W>, stands: Stands<W>) -> usize {
    let (enemies, able) = (view.revealed(view.side().enemy()), stands & view.able(view.side()));
    let fires =
        |stand| view.table[view.spot(stand)].shelter.cover && !view.seeing(enemies, view.spot(stand)).is_empty();
    able.filter(fires).len()
}

#[cfg(test)]
mod tests {
    use fuego_core::Side;

    use super::*;
    use crate::testing::at_the_start;

    fn plan(settings: &[&str], side: Side, must_attack: bool) -> (Vec<Task>, usize) {
        at_the_start("village", settings, side, |view| {
            let posture =
                Posture { defends: side == Side::Second, left: must_attack.then_some(10.0), ..Posture::default() };
            let mut plan = Plan { posture, ..Plan::default() };
            plan.revise(view, |_| true);
            let is_own =
                |platoon: &fuego_core::StandList| platoon.meets(view.roster().sides[side] & view.roster().fighting);
            let own = plan.tasks.iter().zip(&view.roster().platoons).filter(|(_, platoon)| is_own(platoon));
            (own.map(|(&task, _)| task).collect(), plan.targets.len())
        })
    }

    #[test]
    fn an_attack_goes_for_as_many_objectives_as_it_needs_behind_a_probe_and_its_machine_gun() {
        let unseen = [
            "side.militia.force=1 x Platoon: PC (0), 3 x Rifle",
            "side.militia.deploy={ features = ['church', 'mill'], hidden = true }",
        ];
        let (tasks, targets) = plan(&unseen, Side::First, true);
        let count = |task| tasks.iter().filter(|&&each| each == task).count();
        assert_eq!((tasks[0], count(Task::Probe), count(Task::Advance), targets), (Task::Support, 1, 2, 2));
    }

    #[test]
    fn an_objective_that_must_be_among_those_held_is_gone_for_though_enough_others_are_held() {
        let settings = [
            "side.nationalists.force=1 x Platoon: PC (+1), 3 x Rifle",
            "side.nationalists.casualty_limit={ stands = 3 }",
            "side.nationalists.deploy={ features = ['church', 'mill'] }",
            "side.militia.deploy={ edge = 'south', depth = 6 }",
            "victory.objective.1.including=['school']",
        ];
        at_the_start("village", &settings, Side::First, |view| {
            let mut plan = Plan::default();
            plan.revise(view, |_| true);
            assert_eq!(view.table[plan.targets[0]].name.as_deref(), Some("school"));
        });
    }

    #[test]
    fn one_platoon_of_three_stays_to_shoot_once_it_has_a_target() {
        let tasks = plan(&["side.militia.deploy.hidden=false"], Side::First, true).0;
        assert_eq!(tasks[1..].iter().filter(|&&task| task == Task::Support).count(), 1, "{tasks:?}");
    }

    #[test]
    fn a_defence_that_is_winning_holds_its_ground_and_one_that_is_not_comes_out() {
        let [holding, losing] = [false, true].map(|must_attack| plan(&[], Side::Second, must_attack).0);
        assert!(holding.iter().all(|task| matches!(task, Task::Garrison | Task::Cover)), "{holding:?}");
        assert!(losing.contains(&Task::CounterAttack) && !losing.contains(&Task::Garrison), "{losing:?}");
    }
}
