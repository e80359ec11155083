//! The clock, points, held features and the end of the game (K1, K2, AA10-AA12).

use fuego_table::{FeatureId, SpotId};

use super::{Decision, Game, Umpire};
use crate::battle::{Party, Reward, SuddenDeath, TimeOut};
use crate::{Cause, Ending, Event, Outcome, Side, StandId, Stands};

/// One side's progress with an objective that must be held for a number of initiatives.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Streak {
    holding: bool,
    achieved: bool,
    initiatives: u16,
}

impl<const W: usize> Game<'_, W> {
    /// The minutes gone on the clock.
    #[inline]
    pub fn minutes(&self) -> u32 {
        self.minutes
    }

    /// The points scored so far, without those that are only counted at the end.
    #[inline]
    pub fn points(&self, side: Side) -> i32 {
        self.points[side]
    }

    /// The losses that a side can still take before it breaks, if it has a limit.
    #[inline]
    pub fn losses_to_spare(&self, side: Side) -> Option<u16> {
        self.battle.victory.casualty_limits[side].map(|limit| limit.stands.saturating_sub(self.casualties[side]))
    }

    #[inline]
    pub fn holds(&self, side: Side, feature: FeatureId) -> bool {
        self.held[side].has(feature)
    }

    /// Every feature that it matters to hold.
    #[inline]
    pub fn objectives(&self) -> impl Iterator<Item = FeatureId> + '_ {
        self.field.objectives.iter().copied().chain(self.demanded.iter().map(|&(_, feature)| feature))
    }

    /// Those of them that a spot is in.
    #[inline]
    pub fn objectives_at(&self, spot: SpotId) -> impl Iterator<Item = FeatureId> + '_ {
        let listed = if self.field.contested.has(spot) { &self.field.objectives[..] } else { &[] };
        let all = listed.iter().chain(self.demanded.iter().map(|(_, feature)| feature)).copied();
        all.filter(move |&feature| self.table.spots_of(feature).has(spot))
    }

    /// RF2: the features that a side must take besides those of its objectives.
    pub fn demanded(&self, side: Side) -> impl Iterator<Item = FeatureId> + '_ {
        self.demanded.iter().filter(move |&&(of, _)| of == side).map(|&(_, feature)| feature)
    }

    #[inline]
    pub fn side_of(&self, party: Party) -> Side {
        party.side(self.ambush.ambusher)
    }

    /// AA11, S2: what the enemy scores for a stand's death.
    #[inline]
    pub fn bounty(&self, stand: StandId, cause: Cause) -> i32 {
        let (rules, victory) = (self.rules(), &self.battle.victory);
        match cause {
            _ if !rules.victory.commanders_score && !self.stand(stand).is_fighting() => 0,
            Cause::Commissar if !rules.commissar.death_scores => 0,
            Cause::Mines if !rules.victory.mines_score => 0,
            Cause::CloseCombat => victory.close_combat_kill,
            _ => victory.fire_kill,
        }
    }

    pub(super) fn kill(&mut self, stand: StandId, by: Option<StandId>, cause: Cause, umpire: &mut impl Umpire) {
        let (side, points) = (self.stand(stand).side, self.bounty(stand, cause));
        self.take_off(stand);
        self.dead.insert(stand);
        self.losses[side] += 1;
        self.points[side.enemy()] += points;
        if self.battle.victory.casualty_limits[side].is_some_and(|limit| limit.counted.has(stand)) {
            self.casualties[side] += 1;
        }
        umpire.record(Event::Killed { stand, by, cause, at: Some(self.spot(stand)), points });
        self.take_up_the_rifles(stand, umpire);
    }

    /// Ends the game if a side has won by killing, or by meeting a goal. Says whether it did.
    #[inline]
    pub(super) fn settle_at_once(&mut self, umpire: &mut impl Umpire) -> bool {
        let met = if self.battle.victory.goals.is_empty() { [None; 2] } else { self.reward_goals(umpire) };
        let is_spent = |side| !(self.alive(side) | self.coming(side)).meets(self.roster().fighting.fit());
        let has_left =
            |side: Side| (self.exited() & self.roster().sides[side].fit()).meets(self.roster().fighting.fit());
        let wins = Side::BOTH.map(|side| {
            let (enemy, points) = (side.enemy(), self.points[side]);
            let decisive = |rule: SuddenDeath| points >= rule.points && points - self.points[enemy] >= rule.lead;
            if met[side].is_some() {
                met[side]
            } else if self.battle.victory.sudden_death.is_some_and(decisive) {
                Some(Ending::SuddenDeath)
            } else if self.losses_to_spare(enemy) == Some(0) {
                Some(Ending::CasualtyLimit)
            } else {
                let wiped_out = self.rules().victory.wipe_out_loses && is_spent(enemy) && !has_left(enemy);
                wiped_out.then_some(Ending::WipedOut)
            }
        });
        // Those who stay on the table have until time is up to meet their own objectives.
        let plays_on = |side| {
            let has_objectives = !self.battle.victory.holds.is_empty() || self.open_goals(side).next().is_some();
            self.battle.clock.is_some() && has_objectives && !is_spent(side)
        };
        let withdrawn = !self.battle.victory.goals.is_empty()
            && Side::BOTH.into_iter().any(|side| is_spent(side) && has_left(side) && !plays_on(side.enemy()));
        if withdrawn && wins == [None; 2] {
            self.count_up(Ending::Withdrawn, umpire);
            return true;
        }
        self.end_if_won(wins, umpire)
    }

    /// K2: if both sides win at once it is a draw.
    #[inline]
    fn end_if_won(&mut self, wins: [Option<Ending>; 2], umpire: &mut impl Umpire) -> bool {
        match wins {
            [None, None] => return false,
            [Some(ending), Some(_)] => self.end(None, ending, umpire),
            [Some(ending), None] => self.end(Some(Side::First), ending, umpire),
            [None, Some(ending)] => self.end(Some(Side::Second), ending, umpire),
        }
        true
    }

    /// Those of the stands that are in a feature.
    #[inline]
    pub fn inside(&self, stands: Stands<W>, feature: FeatureId) -> Stands<W> {
        let spots = self.table.spots_of(feature);
        stands.filter(|stand| spots.has(self.spot(stand)))
    }

    /// Those of the stands that may be in an objective.
    #[inline]
    pub fn contesting(&self, stands: Stands<W>) -> Stands<W> {
        if self.demanded.is_empty() {
            stands.filter(|stand| self.field.contested.has(self.spot(stand)))
        } else {
            stands
        }
    }

    /// K2: hands each objective to the side that has it to itself. Until the game ends a hidden stand
    /// neither takes nor denies one, for that would give it away.
    fn take_features(&mut self, counted: Stands<W>, umpire: &mut impl Umpire) {
        let counted = self.contesting(counted);
        let demanded = self.demanded.clone().into_iter().map(|(_, feature)| feature);
        for feature in self.field.objectives.iter().copied().chain(demanded) {
            let there = self.inside(counted, feature);
            let Some(side) = (there & self.roster().fighting.fit()).first().map(|stand| self.stand(stand).side) else {
                continue;
            };
            if !self.holds(side, feature) && there.within(self.alive(side)) {
                self.held[side].set(feature, true);
                self.held[side.enemy()].set(feature, false);
                umpire.record(Event::Takes { side, feature });
            }
        }
    }

    /// The features of an objective that a side holds, or `None` if they are not enough for it.
    pub fn holding(&self, objective: usize, side: Side) -> Option<usize> {
        let (hold, features) = (&self.battle.victory.holds[objective], &self.field.holds[objective]);
        if hold.party.is_some_and(|party| self.side_of(party) != side) {
            return None;
        }
        let fighting =
            if hold.occupy { self.contesting(self.alive(side) & self.roster().fighting.fit()) } else { Stands::NONE };
        let has = |feature: &&FeatureId| {
            self.holds(side, **feature) && !(hold.occupy && self.inside(fighting, **feature).is_empty())
        };
        let held = features.iter().filter(has).count();
        let needed = hold.count.map_or(if hold.reward == Reward::Win { features.len() } else { 1 }, usize::from);
        let demands_met = hold.reward != Reward::Win || self.demanded(side).all(|feature| self.holds(side, feature));
        (held >= needed.max(1) && demands_met && hold.including.iter().all(|feature| has(&feature))).then_some(held)
    }

    /// Whether a side has already had the reward of an objective.
    #[inline]
    pub fn has_achieved(&self, objective: usize, side: Side) -> bool {
        self.streaks[objective][side].achieved
    }

    /// What a side holds from the start counts from the first initiative.
    pub(super) fn start_streaks(&mut self) {
        for objective in 0..self.battle.victory.holds.len() {
            for side in Side::BOTH {
                self.streaks[objective][side].holding = self.holding(objective, side).is_some();
            }
        }
    }

    /// Gives a side an objective's reward: points, or a win to be weighed against the enemy's.
    fn reward(&mut self, objective: usize, side: Side, held: usize, wins: &mut [Option<Ending>; 2]) {
        self.streaks[objective][side].achieved = true;
        match self.battle.victory.holds[objective].reward {
            Reward::Win => wins[side] = Some(Ending::Objective),
            Reward::PointsEach(points) => self.points[side] += points * held as i32,
        }
    }

    /// Takes features, counts the initiatives that they were held, and rolls the clock. Says whether
    /// the game is over.
    pub(super) fn settle_after_initiative(&mut self, umpire: &mut impl Umpire) -> bool {
        self.take_features(self.alive - self.hidden, umpire);
        let mut wins = [None; 2];
        for (objective, hold) in self.battle.victory.holds.iter().enumerate() {
            let Some(needed) = hold.initiatives else { continue };
            for side in Side::BOTH {
                let held = self.holding(objective, side);
                let streak = &mut self.streaks[objective][side];
                let lasted = streak.holding && side != self.phasing;
                streak.initiatives =
                    if held.is_some() { streak.initiatives.saturating_add(u16::from(lasted)) } else { 0 };
                streak.holding = held.is_some();
                if let Some(held) = held.filter(|_| streak.initiatives >= needed && !streak.achieved) {
                    self.reward(objective, side, held, &mut wins);
                }
            }
        }
        let rolls =
            self.battle.clock.is_some_and(|clock| clock.after.is_none_or(|party| self.side_of(party) == self.phasing));
        self.end_if_won(wins, umpire) || self.settle_at_once(umpire) || rolls && self.roll_clock(umpire)
    }

    /// K1. Says whether time is up.
    pub(super) fn roll_clock(&mut self, umpire: &mut impl Umpire) -> bool {
        let Some(clock) = self.battle.clock else { return false };
        let die = umpire.d6();
        let advanced = die >= clock.on;
        self.minutes += if advanced { clock.step } else { 0 };
        umpire.record(Event::Clock { die, advanced, minutes: self.minutes });
        if self.minutes >= clock.length {
            self.count_up(Ending::TimeOut, umpire);
        } else if advanced {
            self.watch_the_light(umpire);
            self.turns_due += u8::from(self.battle.politics.is_some());
        }
        self.minutes >= clock.length
    }

    /// Ends the game on what each side has to show.
    fn count_up(&mut self, ending: Ending, umpire: &mut impl Umpire) {
        self.pay_debts(umpire);
        self.take_features(self.alive, umpire);
        let mut wins = [None; 2];
        for (objective, hold) in self.battle.victory.holds.iter().enumerate() {
            for side in Side::BOTH {
                if let Some(held) = self.holding(objective, side).filter(|_| hold.initiatives.is_none()) {
                    self.reward(objective, side, held, &mut wins);
                }
            }
        }
        if self.end_if_won(wins, umpire) {
            return;
        }
        let winner = match self.battle.victory.time_out {
            TimeOut::Draw => None,
            TimeOut::Winner(party) => Some(self.side_of(party)),
            TimeOut::MostPoints => Side::BOTH.into_iter().find(|&side| self.points[side] > self.points[side.enemy()]),
        };
        self.end(winner, ending, umpire);
    }

    pub(super) fn end(&mut self, winner: Option<Side>, ending: Ending, umpire: &mut impl Umpire) {
        let Self { initiatives, actions, points, losses, .. } = *self;
        let outcome = Outcome { winner, ending, initiatives, actions, points, losses };
        self.outcome = Some(outcome);
        self.pending = Decision::Over;
        umpire.record(Event::Over(outcome));
    }
}
