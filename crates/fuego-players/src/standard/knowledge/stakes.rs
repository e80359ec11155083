//! What is at stake: the worth of each stand and objective, given the victory conditions and the clock.

use fuego_core::battle::{Goal, Hold, Reward, Task, TimeOut};
use fuego_core::politics::{SiteKind, Tenure};
use fuego_core::rules::{Command, Morale, Rank};
use fuego_core::{Cause, Condition, Field, Game, Odds, Side, StandId, Stands, View};

use crate::standard::Weights;

/// A goal that wins the game, in squads.
const WINNING_GOAL: f32 = 6.0;
/// The radio station or the church, and a supply point, for a whole political game.
const INFLUENCE: f32 = 3.0;
const SUPPLIES: f32 = 2.5;

#[derive(PartialEq)]
struct Occasion<const W: usize> {
    initiatives: u32,
    dead: Stands<W>,
    out_of_play: Stands<W>,
    /// The points, minutes and objectives, which a call for reinforcements can change.
    called: (i32, u32, usize),
}

pub(crate) struct Stakes<const W: usize> {
    /// What the figures were worked out for.
    key: Option<Occasion<W>>,
    /// Counts the times that they were.
    pub version: u32,
    /// For each stand, its strength, and the morale and the prospect of new life that it was worked out for.
    strengths: Vec<(Option<(Morale, bool)>, f32)>,
    /// For each stand, the gain or loss if it is shot dead.
    worth: Vec<f32>,
    /// For each feature, the gain from having a fighting stand in it.
    pub features: Vec<f32>,
    /// The worth of a victory point, which is none if points decide nothing.
    pub point: f32,
    /// The points by which the side would lead if time ran out now.
    pub lead: f32,
    /// The worth of an ordinary squad of one's own.
    pub squad: f32,
    /// The worth of taking the initiative from the enemy.
    pub initiative: f32,
    /// From 0 at the start to 1 when the game is about to end.
    pub elapsed: f32,
    /// From -1 for a side that only has to wait, to 1 for one that must attack.
    pub mood: f32,
    /// The mood that a plan asks for, in place of that which the time-out rule gives.
    pub ordered_mood: Option<f32>,
    /// The mood, growing as time runs out.
    pub pressure: f32,
}

/// A stand's value in a fight, beside a regular rifle squad's.
#[inline]
pub(crate) fn strength<const W: usize>(game: &Game<W>, stand: StandId, w: &Weights) -> f32 {
    let (id, stand, roster) = (stand, game.stand(stand), game.roster());
    let steadiness = match game.morale(id) {
        Morale::Green => 0.85,
        Morale::Regular => 1.0,
        Morale::Veteran => 1.15,
    };
    let leadership = match stand.profile.rank {
        Rank::None => 0.0,
        rank => {
            let needed = rank == Rank::Platoon && stand.command != Command::Good;
            w.leader
                * (if needed { 1.0 } else { 0.4 } + 0.12 * f32::from(stand.rating.close_combat + stand.rating.rally))
        }
    };
    let dice = f32::from(stand.profile.dice) + 1.5 * f32::from(stand.profile.support_dice);
    let missions = stand.weapon.map_or(0.0, |weapon| w.battery * f32::from(weapon.he) / 4.0);
    let hunts = stand.profile.anti_tank && roster.armour.meets(roster.sides[stand.side.enemy()]);
    let bonus = |has: bool, worth: f32| if has { worth } else { 0.0 };
    let special = bonus(roster.armour.has(id), 1.3)
        + bonus(hunts, 0.7)
        + bonus(stand.profile.charge != 0, 0.8)
        + bonus(stand.profile.flame > 0, 0.4);
    let mortality = if game.would_return_to_life(id) { 0.6 } else { 1.0 };
    mortality * (steadiness * dice / 3.0 + leadership.max(0.0) + missions + special)
}

/// The losses that would finish a side.
pub(crate) fn reserves<const W: usize>(game: &Game<W>, side: Side) -> f32 {
    let fighting = ((game.alive(side) | game.carried(side) | game.waiting(side) | game.coming(side))
        & game.roster().fighting.fit())
    .len();
    game.losses_to_spare(side).map_or(fighting, |spare| fighting.min(spare.into())).max(1) as f32
}

/// The points by which a side would lead if time ran out now. There are none where points decide nothing.
pub(crate) fn lead<const W: usize>(game: &Game<W>, side: Side) -> i32 {
    if game.battle.victory.counts_points() { standing(game, side) - standing(game, side.enemy()) } else { 0 }
}

fn standing<const W: usize>(game: &Game<W>, side: Side) -> i32 {
    let objective = |(index, hold): (usize, &Hold)| match hold.reward {
        Reward::PointsEach(points) if hold.initiatives.is_none() => {
            points * game.holding(index, side).unwrap_or(0) as i32
        }
        _ => 0,
    };
    game.points(side) + game.battle.victory.holds.iter().enumerate().map(objective).sum::<i32>()
}

impl<const W: usize> Stakes<W> {
    pub fn new(field: &Field) -> Self {
        Self {
            key: None,
            version: 0,
            strengths: vec![(None, 0.0); field.battle.roster.stands.len()],
            worth: vec![0.0; field.battle.roster.stands.len()],
            features: vec![0.0; field.table.layout.features.len()],
            point: 0.0,
            lead: 0.0,
            squad: 1.0,
            initiative: 0.0,
            elapsed: 0.0,
            mood: 0.0,
            ordered_mood: None,
            pressure: 0.0,
        }
    }

    pub fn forget(&mut self) {
        (self.key, self.ordered_mood) = (None, None);
        self.strengths.fill((None, 0.0));
        self.worth.fill(0.0);
        self.features.fill(0.0);
    }

    /// Has the figures worked out again, for weights that have changed.
    pub fn doubt(&mut self) {
        self.key = None;
    }

    #[inline]
    pub fn worth(&self, stand: StandId) -> f32 {
        self.worth[stand.index()]
    }

    pub fn mean_worth(&self, stands: Stands<W>) -> f32 {
        stands.iter().map(|stand| self.worth(stand)).sum::<f32>() / stands.len().max(1) as f32
    }

    /// The worth of some stands if they die in close combat.
    pub fn in_melee(&self, game: &Game<W>, stands: Stands<W>) -> f32 {
        let extra = |stand| (game.bounty(stand, Cause::CloseCombat) - game.bounty(stand, Cause::DirectFire)) as f32;
        stands.iter().map(|stand| self.worth(stand) + self.point * extra(stand)).sum()
    }

    /// The gain from leaving an enemy in each condition with these odds.
    #[inline]
    pub fn harm(&self, target: StandId, before: Condition, odds: &Odds, w: &Weights) -> f32 {
        let [_, pinned, suppressed, dead] = odds.0.map(|chance| chance as f32);
        self.worth(target)
            * match before {
                Condition::Ready => pinned * w.pin + suppressed * w.suppress + dead,
                Condition::Pinned => suppressed * w.suppress + dead,
                _ => dead * w.finish(),
            }
    }

    pub fn refresh(&mut self, view: &View<W>, w: &Weights) {
        let called = if view.reinforcements(view.side()).is_some() {
            (view.points(view.side()), view.minutes(), view.objectives().count())
        } else {
            (0, 0, 0)
        };
        let out_of_play =
            view.spare() | view.parked() | view.exited() | view.carried(Side::First) | view.carried(Side::Second);
        let key = Some(Occasion { initiatives: view.initiatives(), dead: view.dead(), out_of_play, called });
        if self.key == key {
            return;
        }
        (self.key, self.version) = (key, self.version.wrapping_add(1));
        let (side, victory) = (view.side(), &view.battle.victory);
        self.point = if victory.counts_points() { w.point } else { 0.0 };
        self.lead = lead(view, side) as f32;
        self.read_the_clock(view);
        let caution =
            w.caution / (1.0 + w.daring * self.pressure.max(0.0)) * (1.0 + 0.5 * w.daring * (-self.pressure).max(0.0));
        let fading = 1.0 - w.fading.min(0.95) * self.elapsed;
        for each in Side::BOTH {
            let (breaking, scale) = (w.breaking / reserves(view, each), if each == side { caution } else { 1.0 });
            for stand in view.alive(each) | view.carried(each) | view.waiting(each) | view.coming(each) {
                let limit = if view.roster().fighting.has(stand) { breaking } else { 0.0 };
                let points = self.point * view.bounty(stand, Cause::DirectFire) as f32;
                let (state, known) =
                    (Some((view.morale(stand), view.would_return_to_life(stand))), &mut self.strengths[stand.index()]);
                if known.0 != state {
                    *known = (state, strength(view, stand, w));
                }
                self.worth[stand.index()] = scale * (fading * known.1 + limit + points);
            }
            if each == side {
                self.squad = scale * (fading + breaking + self.point * victory.fire_kill as f32);
            }
        }
        // V7: those aboard share some of their vehicle's fate.
        for stand in view.carried(side) | view.carried(side.enemy()) {
            self.worth[view.carrier(stand).index()] += 0.5 * self.worth[stand.index()];
        }
        if !victory.goals.is_empty() {
            self.weigh_leavers(view);
        }
        self.weigh_objectives(view, w);
        self.weigh_sites(view, w);
        let unreached = view
            .field
            .objectives
            .iter()
            .filter(|&&feature| !view.holds(side, feature) && !view.holds(side.enemy(), feature));
        self.initiative = w.initiative + w.race * unreached.map(|feature| self.features[feature.index()]).sum::<f32>();
    }

    /// The gain from meeting a goal, or for an exit from each stand that leaves.
    pub fn goal(&self, goal: &Goal) -> f32 {
        match (goal.reward, goal.task) {
            (Reward::PointsEach(points), _) => self.point * points as f32,
            (Reward::Win, Task::Exit(_, needed) | Task::Destroy(Some(needed)) | Task::Capture(needed)) => {
                WINNING_GOAL / f32::from(needed).sqrt()
            }
            (Reward::Win, _) => WINNING_GOAL,
        }
    }

    /// K2: a stand that has to get off the table, or to be destroyed, is worth some of its goal, to both sides.
    fn weigh_leavers(&mut self, view: &View<W>) {
        for (side, goal) in Side::BOTH.into_iter().flat_map(|side| view.open_goals(side).map(move |goal| (side, goal)))
        {
            if let Task::Destroy(needed) = goal.task {
                let targets = goal.stands.fit() & view.alive(side.enemy());
                let shares = if goal.pays_each { 1 } else { needed.map_or(targets.len(), usize::from).max(1) };
                let extra = self.goal(goal).max(0.0) / shares as f32;
                targets.iter().for_each(|stand| self.worth[stand.index()] += extra);
            }
            let (Task::Exit(_, needed), leavers) = (goal.task, goal.stands.fit() & view.alive(side)) else { continue };
            let scarcity = if goal.reward == Reward::Win {
                (f32::from(needed) / leavers.len().max(1) as f32).min(1.0)
            } else {
                1.0
            };
            let extra = 0.5 * scarcity * self.goal(goal);
            leavers.iter().for_each(|stand| self.worth[stand.index()] += extra);
        }
    }

    /// P5, P11, RF2, S7: the features that matter for other reasons than an objective of the scenario.
    fn weigh_sites(&mut self, view: &View<W>, w: &Weights) {
        let side = view.side();
        let keeping = |feature| if view.holds(side, feature) { w.guard } else { 1.0 };
        for feature in Side::BOTH.into_iter().flat_map(|each| view.demanded(each)) {
            self.features[feature.index()] += w.win * keeping(feature);
        }
        if let Some(politics) = &view.battle.politics {
            let courting = view.courtship().unaligned().count() as f32 / politics.factions.len().max(1) as f32;
            for site in politics.sites.iter().filter(|site| site.tenure == Tenure::Held) {
                let worth = if site.kind == SiteKind::Supply { SUPPLIES } else { INFLUENCE * courting };
                site.feature.into_iter().for_each(|feature| {
                    self.features[feature.index()] += worth * (1.0 - self.elapsed) * keeping(feature)
                });
            }
        }
        view.objectives()
            .filter(|&feature| view.is_razed(feature))
            .for_each(|feature| self.features[feature.index()] = 0.0);
    }

    fn read_the_clock(&mut self, view: &View<W>) {
        let (side, battle) = (view.side(), view.battle);
        self.elapsed = match battle.clock {
            Some(clock) => {
                (view.minutes() + clock.step / 2).min(clock.usual_length()) as f32 / clock.usual_length() as f32
            }
            // With no clock, somebody has to force the issue in the end.
            None => (view.initiatives() as f32 / 60.0).min(1.0),
        };
        self.mood = match battle.victory.time_out {
            _ if battle.clock.is_none() => 1.0,
            TimeOut::Winner(party) if view.side_of(party) == side => -1.0,
            TimeOut::Winner(_) => 1.0,
            TimeOut::Draw => 0.5,
            TimeOut::MostPoints => {
                // The side with goals to meet has to go and meet them.
                let errands = [side, side.enemy()].map(|each| 2 * i32::from(view.open_goals(each).next().is_some()));
                let behind = (errands[0] - errands[1]) as f32 - self.lead;
                ((0.75 + behind) / 3.0).clamp(-1.0, 1.0)
            }
        };
        self.mood = self.ordered_mood.unwrap_or(self.mood);
        let overdue = if battle.clock.is_none() { view.initiatives() as f32 / 40.0 } else { 0.0 };
        self.pressure = self.mood * (0.3 + 1.4 * self.elapsed + overdue);
    }

    fn weigh_objectives(&mut self, view: &View<W>, w: &Weights) {
        let side = view.side();
        view.objectives().for_each(|feature| self.features[feature.index()] = 0.0);
        for (index, (hold, features)) in view.battle.victory.holds.iter().zip(&view.field.holds).enumerate() {
            let each = match hold.reward {
                Reward::Win => w.win / hold.count.map_or(features.len().max(1) as f32, f32::from),
                Reward::PointsEach(points) => self.point * points as f32,
            };
            let ripeness = if hold.initiatives.is_some() { 1.0 } else { w.early + (1.0 - w.early) * self.elapsed };
            let is_open = |&seeker: &Side| {
                hold.party.is_none_or(|party| view.side_of(party) == seeker) && !view.has_achieved(index, seeker)
            };
            for seeker in Side::BOTH.into_iter().filter(is_open) {
                for &feature in features {
                    // Being there either changes who scores it, or only keeps things as they are.
                    let decisive = match seeker == side {
                        true => hold.occupy || !view.holds(side, feature),
                        false => !hold.occupy && view.holds(seeker, feature),
                    };
                    let essential = if hold.including.contains(&feature) { 1.5 } else { 1.0 };
                    self.features[feature.index()] +=
                        each * ripeness * essential * if decisive { 1.0 } else { w.guard };
                }
            }
        }
    }
}
