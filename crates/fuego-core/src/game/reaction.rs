//! Reactive fire (X1-X5, H3, M3, FG9).

use fuego_table::Protection;

use super::fire::Attack;
use super::{Gait, Game};
use crate::choice::require;
use crate::rules::NoFire;
use crate::umpire::Umpire;
use crate::{Action, Cause, Condition, Decision, Event, Illegal, Odds, Roll, Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    /// X3: the stands of a side that are free to react.
    #[inline]
    pub fn alert(&self, side: Side) -> Stands<W> {
        (self.gunners(side) & self.roster().armed.fit()) - self.markers.no_fire
    }

    /// X1: the stands that can fire on the mover at a point of its path.
    pub fn reactors(&self, point: usize) -> Stands<W> {
        let movement = &self.movement;
        let (free, at) =
            (self.gunners(self.turn.phasing.enemy()) - self.markers.no_fire - movement.tried, movement.path[point]);
        let able = self.covering(self.able_to_harm(free, movement.mover, at), at);
        if point > 0 || !movement.retreating {
            return able;
        }
        // M3: those that a retreat leads away from cannot fire while the mover is still in its feature.
        let (from, to) = (movement.path[0], movement.path[movement.path.len() - 1]);
        able.filter(|firer| !self.heads_away(from, to, self.spot(firer)))
    }

    /// FG9: untrained stands cannot hold their fire.
    pub fn must_react(&self) -> bool {
        let untrained = self.roster().untrained.fit();
        !untrained.is_empty() && self.movement.leg().any(|point| self.reactors(point).meets(untrained))
    }

    /// C5: whether the mover is a Reckless stand on its way into close combat.
    #[inline]
    pub fn is_charging(&self) -> bool {
        matches!(self.movement.gait, Gait::Assault(_)) && self.stand(self.movement.mover).reckless
    }

    pub(super) fn offer_reaction(&mut self, umpire: &mut impl Umpire) {
        if self.movement.leg().any(|point| !self.reactors(point).is_empty()) {
            self.ask(self.turn.phasing.enemy(), Decision::React);
        } else {
            self.finish_leg(umpire);
        }
    }

    pub(super) fn check_reaction(&self, point: usize, firers: Stands<W>) -> Result<(), Illegal> {
        require(self.movement.leg().contains(&point), "X1: the mover does not pass that point")?;
        require(firers.within(self.reactors(point)), "X1: a firer cannot react there")?;
        self.formation(firers, |from| self.sees(from, self.movement.path[point])).map(|_| ())
    }

    /// A firer's roll against the mover, given whether it was hidden when the move began.
    fn reaction_roll(&self, firer: StandId, point: usize, hidden: bool, support: [Stands<W>; 2]) -> (Roll, Protection) {
        let (at, from) = (self.movement.path[point], self.spot(firer));
        let mut extra = self.support_dice(firer, support);
        // H3: a hidden stand rolls more dice against an enemy that enters its feature.
        let feature = self.table[from].feature;
        if hidden && self.table[at].feature == feature && self.table[self.movement.path[0]].feature != feature {
            extra += self.rules().reaction.hidden_dice;
        }
        // F1: some stands, such as SMGs, roll more dice against an enemy that assaults them.
        if let Gait::Assault(target) = self.movement.gait
            && (target == firer || self.table[from].structure && self.spot(target) == from)
        {
            extra += self.stand(firer).profile.assault_dice;
        }
        let protection = self.cover(from, at);
        (self.roll(firer, extra, protection), protection)
    }

    /// The mover's condition after this reaction, before C5.
    pub fn reaction_odds(&self, point: usize, firers: Stands<W>) -> Odds {
        let target = self.movement.mover;
        if self.roster().armour.has(target) {
            return self.volley_on_armour(firers, target, self.movement.path[point]);
        }
        let support = self.support(firers, target);
        firers.iter().fold(Odds::certain(Condition::Ready), |odds, firer| {
            let (roll, _) = self.reaction_roll(firer, point, self.markers.hidden.has(firer), support);
            odds.then(self.battle.odds.of(roll), &self.rules().fire)
        })
    }

    pub(super) fn react(&mut self, point: usize, firers: Stands<W>, umpire: &mut impl Umpire) {
        let (target, charging, hidden, support) =
            (self.movement.mover, self.is_charging(), self.markers.hidden, self.support(firers, self.movement.mover));
        self.announce(
            if firers.len() > 1 { Action::GroupReaction } else { Action::Reaction },
            firers | support[0],
            umpire,
        );
        self.open_fire(firers | support[0], umpire);
        self.reach(point);
        let mut missed = Stands::NONE;
        for firer in firers {
            let (roll, protection) = self.reaction_roll(firer, point, hidden.has(firer), support);
            let attack = Attack { cause: Cause::ReactiveFire, firer: Some(firer), target, protection, roll, charging };
            missed.set(firer, !self.shoot(firer, attack, umpire));
            if !self.forces.alive.has(target) {
                break;
            }
        }
        // X4: a miss is marked NO FIRE. A house rule spares the whole group if any of it hit.
        if missed == firers || self.rules().reaction.no_fire == NoFire::EachMiss {
            self.markers.no_fire |= missed;
            missed.iter().for_each(|stand| umpire.record(Event::NoFire { stand }));
        }
        if self.halt_if_hit(point, umpire) {
            return;
        }
        // X5: each mover draws one fire action, unless a house rule lets others try after a miss.
        let others_may_try = self.rules().reaction.others_may_try && missed == firers;
        self.movement.tried |= if others_may_try { firers } else { self.forces.alive };
        self.movement.leg.start = point as u8;
        self.offer_reaction(umpire);
    }
}
