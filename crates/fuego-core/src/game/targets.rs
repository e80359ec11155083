//! Who can fire, and at whom (F4, F9-F11, V1, V7, B8).

use fuego_table::{SpotId, Wall};

use super::{Game, Position};
use crate::rules::{Blockers, RollKind};
use crate::{Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    /// F4, S3, V8: the stands of a side that are free to fire whatever they have.
    #[inline]
    pub fn gunners(&self, side: Side) -> Stands<W> {
        let just_unhitched = if self.rules().towing.fire_at_once { Stands::NONE } else { self.markers.unhitched };
        self.able(side) - self.markers.mounted - self.markers.hitched - just_unhitched
    }

    /// V1, V7, FG12: those of the stands whose fire could harm a target on a spot that they see.
    #[inline]
    pub fn able_to_harm(&self, firers: Stands<W>, target: StandId, at: SpotId) -> Stands<W> {
        let roster = self.roster();
        let firers = firers
            & match () {
                _ if roster.armour.has(target) => roster.tank_killers.fit(),
                _ if self.soft_vehicles().has(target) => roster.armed.fit() | roster.anti_tank.fit(),
                _ => roster.armed.fit(),
            };
        if !self.may_hold_back_fire() {
            return firers;
        }
        firers.filter(|firer| !self.is_held_back(self.position(firer), self.position_at(target, at)))
    }

    /// The same the other way round: those of the targets that one stand on a spot could harm.
    #[inline]
    pub fn open_to(&self, firer: StandId, from: SpotId, targets: Stands<W>) -> Stands<W> {
        let (roster, armour) = (self.roster(), targets & self.roster().armour.fit());
        let soft = if roster.armed.has(firer) { targets - armour } else { Stands::NONE };
        let vehicles = if roster.anti_tank.has(firer) { targets & self.soft_vehicles() } else { Stands::NONE };
        let open = soft | vehicles | if roster.tank_killers.has(firer) { armour } else { Stands::NONE };
        if !self.may_hold_back_fire() {
            return open;
        }
        open.filter(|target| !self.is_held_back(self.position_at(firer, from), self.position(target)))
    }

    /// The stands of the phasing side that could fire at infantry.
    #[inline]
    pub fn shooters(&self) -> Stands<W> {
        self.gunners(self.turn.phasing) & self.roster().armed.fit()
    }

    /// F9: drops the commanders and FOs that share a feature with a squad among these targets.
    #[inline]
    pub fn unshielded(&self, targets: Stands<W>) -> Stands<W> {
        if !self.rules().fire.squads_shield_commanders {
            return targets;
        }
        let squads = targets & self.roster().squads.fit();
        let staff = targets - self.roster().fighting.fit() - self.roster().snipers.fit();
        targets - staff.filter(|stand| !self.sharing_feature(squads, self.spot(stand)).is_empty())
    }

    /// F9: the enemies that a stand may choose on its own initiative.
    pub fn targets(&self, firer: StandId) -> Stands<W> {
        let from = self.spot(firer);
        let enemies = self.revealed(self.stand(firer).side.enemy());
        self.choosable(firer, self.seeing(enemies, from))
    }

    /// F9, F10, O4: the same, out of the enemies that it sees.
    #[inline]
    pub fn choosable(&self, firer: StandId, mut seen: Stands<W>) -> Stands<W> {
        let from = self.spot(firer);
        if self.table.has_walled_bunkers() {
            seen |= self
                .revealed(self.stand(firer).side.enemy())
                .filter(|enemy| self.can_shell_door(firer, self.spot(enemy)));
        }
        let can_aim = |at: SpotId| self.in_arc(firer, at) && !self.is_masked(firer, at);
        let (mut open, mut last) = (self.open_to(firer, from, seen), None);
        // Nearly always it can aim at the nearest, and then the rest need not be asked about. Who is shielded depends on them.
        let (nearest, fighting) =
            (self.nearest(open & self.roster().fighting.fit(), from), self.roster().fighting.fit());
        if self.rules().fire.nearest_target
            && !self.roster().snipers.has(firer)
            && let Some(at) = nearest.first().map(|first| self.spot(first))
            && self.at(nearest, at) == nearest
            && can_aim(at)
        {
            let range = self.table.distance_squared(from, at) + 1e-3;
            let staff = (open - fighting).filter(|each| self.table.distance_squared(from, self.spot(each)) <= range);
            if self.unshielded(nearest | staff) == nearest {
                return self.with_riders(nearest, firer, from, |at| self.sees(from, at) && can_aim(at));
            }
        }
        // Enemies on one spot are often next to each other in the list.
        open = open.filter(|enemy| {
            let at = self.spot(enemy);
            last = last.filter(|&(spot, _)| spot == at).or_else(|| Some((at, can_aim(at))));
            last.is_some_and(|(_, is_clear)| is_clear)
        });
        let picked = if self.roster().snipers.has(firer) { open & self.roster().leaders.fit() } else { Stands::NONE };
        self.with_riders(self.nearest(self.unshielded(open), from), firer, from, |at| {
            self.sees(from, at) && can_aim(at)
        }) | picked
    }

    /// F9: the nearest of these targets, where the rule is in force.
    #[inline]
    pub fn nearest(&self, open: Stands<W>, from: SpotId) -> Stands<W> {
        if !self.rules().fire.nearest_target || open.len() < 2 {
            return open;
        }
        let range = |enemy| self.table.distance_squared(from, self.spot(enemy));
        let nearest = open.iter().map(range).fold(f32::MAX, f32::min);
        open.filter(|enemy| range(enemy) <= nearest + 1e-3)
    }

    /// V7, V8: the vehicles that small arms can harm, and the guns that count as such while they are hitched.
    #[inline]
    pub(super) fn soft_vehicles(&self) -> Stands<W> {
        if self.rules().armour.as_infantry {
            return Stands::NONE;
        }
        (self.roster().vehicles.fit() - self.roster().armour.fit()) | (self.markers.hitched - self.forces.carried)
    }

    /// V2, V7: whether a firer would take an anti-tank shot at a target, and not roll its dice.
    #[inline]
    pub(super) fn roll_kind(&self, firer: StandId, target: StandId) -> RollKind {
        let roster = self.roster();
        let is_soft = || self.soft_vehicles().has(target) && self.reaches(firer, self.spot(firer), self.spot(target));
        match roster.anti_tank.has(firer) && (roster.armour.has(target) || is_soft()) {
            true => RollKind::AntiTank,
            false => RollKind::Fire,
        }
    }

    /// V4: a Panzerfaust reaches only so far.
    #[inline]
    fn reaches(&self, firer: StandId, from: SpotId, to: SpotId) -> bool {
        !self.roster().short_ranged.has(firer)
            || self.table.distance_squared(from, to) <= self.stand(firer).profile.reach.powi(2)
    }

    /// Whether the night, a range or a house rule could keep anybody from firing at what he sees.
    #[inline]
    fn may_hold_back_fire(&self) -> bool {
        let modifiers = &self.battle.modifiers;
        self.ground.night
            || !self.roster().short_ranged.fit::<W>().is_empty()
            || modifiers.may_forbid(RollKind::Fire)
            || modifiers.may_forbid(RollKind::AntiTank)
    }

    fn is_held_back(&self, firer: Position, target: Position) -> bool {
        let needs_shot = self.roster().armour.has(target.stand) || !self.roster().armed.has(firer.stand);
        needs_shot && !self.reaches(firer.stand, firer.at, target.at)
            || self.is_safe_from(target.stand, target.at, firer.at)
            || self.forbids(self.roll_kind(firer.stand, target.stand), firer, target)
    }

    /// F10: whether a friend stands in the way of a firer's shot at a spot.
    pub fn is_masked(&self, firer: StandId, at: SpotId) -> bool {
        let friends = self.alive(self.stand(firer).side) - self.markers.hugging;
        let friends = match self.rules().fire.friends_block {
            Blockers::None => return false,
            Blockers::Fighting => friends & self.roster().fighting.fit(),
            Blockers::All => friends,
        };
        let (table, from) = (self.table, self.spot(firer));
        let (start, run) = (table[from].at, table[at].at - table[from].at);
        let (length_squared, reach) = (run.dot(run), 0.5 * self.rules().table.stand_width);
        let corridor = reach * reach * length_squared;
        friends.iter().map(|friend| self.spot(friend)).any(|spot| {
            let offset = table[spot].at - start;
            let aside = offset.cross(run);
            // Hardly any friend is on the line, but for those on the firer's own spot.
            (aside * aside < corridor) & (spot != from)
                && offset.dot(run) > 0.0
                && offset.dot(run) < length_squared
                && !table.near(from).has(spot)
                && !table[spot].sunken
                && table[spot].level >= table[from].level.max(table[at].level)
        })
    }

    /// B8: the side of a bunker that a spot sees, smoke allowing, if its sides differ.
    pub(super) fn wall_seen(&self, bunker: SpotId, from: SpotId) -> Option<Wall> {
        self.table.wall_seen(bunker, from).filter(|_| !self.smoke_between(from, bunker))
    }

    /// B8: direct HE treats a bunker's door as a slit.
    fn can_shell_door(&self, firer: StandId, at: SpotId) -> bool {
        self.stand(firer).profile.he > 0
            && self.wall_seen(at, self.spot(firer)) == Some(Wall::Door)
            && self.in_arc(firer, at)
    }

    /// F6, F8, F10: those of the stands that have a line of fire to a spot, with no friend in the way.
    #[inline]
    pub fn with_clear_shot(&self, stands: Stands<W>, at: SpotId) -> Stands<W> {
        let by_the_door =
            if self.table[at].walled { stands.filter(|stand| self.can_shell_door(stand, at)) } else { Stands::NONE };
        let mut last = None;
        // Stands on one spot have the same friends in the way.
        (self.covering(stands, at) | by_the_door).filter(|stand| {
            let from = self.spot(stand);
            last = last.filter(|&(spot, _)| spot == from).or_else(|| Some((from, self.is_masked(stand, at))));
            last.is_some_and(|(_, is_masked)| !is_masked)
        })
    }

    /// F11: the enemies that a commander may choose for a crossfire of stands like `lead`.
    pub fn directed_targets(&self, director: StandId, lead: StandId) -> Stands<W> {
        let (from, enemy) = (self.spot(director), self.stand(director).side.enemy());
        let open = self.open_to(lead, self.spot(lead), self.seeing(self.revealed(enemy), from));
        self.with_riders(self.nearest(self.unshielded(open), from), lead, from, |at| self.sees(from, at))
    }

    /// V7: the nearest targets, with each rider who is no farther. Nobody has to choose a rider.
    #[inline]
    fn with_riders(
        &self,
        nearest: Stands<W>,
        firer: StandId,
        from: SpotId,
        can_aim: impl Fn(SpotId) -> bool,
    ) -> Stands<W> {
        if self.forces.carried.is_empty() {
            return nearest;
        }
        let range = |stand| self.table.distance_squared(from, self.whereabouts(stand));
        let is_near_enough = |rider| {
            !self.rules().fire.nearest_target || nearest.first().is_none_or(|other| range(rider) <= range(other) + 1e-3)
        };
        let riders = self.open_to(firer, self.spot(firer), self.riders(self.stand(firer).side.enemy()));
        nearest | riders.filter(|rider| is_near_enough(rider) && can_aim(self.whereabouts(rider)))
    }
}
