//! Direct fire (F1-F9, FG3).

use fuego_table::{Protection, SpotId};

use super::Game;
use crate::choice::require;
use crate::event::Turnover;
use crate::umpire::Umpire;
use crate::{Action, Cause, Condition, Effect, Event, Illegal, Odds, Roll, Side, StandId, Stands};

/// One attack on one stand.
pub(super) struct Attack {
    pub cause: Cause,
    pub firer: Option<StandId>,
    pub target: StandId,
    pub protection: Protection,
    pub roll: Roll,
    /// C5: the target ignores a pin and dies of a suppression.
    pub charging: bool,
}

impl<const W: usize> Game<'_, W> {
    /// F4, S3: the stands of a side that are free to fire whatever they have.
    #[inline]
    pub fn gunners(&self, side: Side) -> Stands<W> {
        self.able(side) - self.markers.mounted
    }

    /// V1, FG12: those of the stands whose fire could harm a target on a spot that they see.
    #[inline]
    pub fn able_to_harm(&self, firers: Stands<W>, target: StandId, at: SpotId) -> Stands<W> {
        let roster = self.roster();
        let firers = firers & if roster.armour.has(target) { roster.tank_killers.fit() } else { roster.armed.fit() };
        if self.is_shrouded(target, at) { self.sharing_feature(firers, at) } else { firers }
    }

    /// The same the other way round: those of the targets that one stand on a spot could harm.
    #[inline]
    pub fn open_to(&self, firer: StandId, from: SpotId, targets: Stands<W>) -> Stands<W> {
        let (roster, armour) = (self.roster(), targets & self.roster().armour.fit());
        let soft = if roster.armed.has(firer) { targets - armour } else { Stands::NONE };
        let open = soft | if roster.tank_killers.has(firer) { armour } else { Stands::NONE };
        if self.ground.night { open - (self.shrouded(open) - self.sharing_feature(open, from)) } else { open }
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

    /// F9, O4: the same, out of the enemies that it sees.
    #[inline]
    pub fn choosable(&self, firer: StandId, seen: Stands<W>) -> Stands<W> {
        let from = self.spot(firer);
        let open = self.open_to(firer, from, seen);
        let open = if self.roster().arcs.has(firer) {
            open.filter(|enemy| self.in_arc(firer, self.spot(enemy)))
        } else {
            open
        };
        let picked = if self.roster().snipers.has(firer) { open & self.roster().leaders.fit() } else { Stands::NONE };
        self.nearest(self.unshielded(open), from) | picked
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

    /// F6: the stands that could fire together with `lead`, the commanders who could direct them, and
    /// how many a crossfire can hold.
    #[inline(always)]
    pub(super) fn company_of(&self, lead: StandId) -> (Stands<W>, Stands<W>, usize) {
        let guns = self.roster().unattached_guns.fit();
        if !guns.has(lead) {
            return (self.platoon(lead), self.pcs_of(lead), usize::MAX);
        }
        let superiors = self.stand(lead).superiors.fit() & self.able(self.stand(lead).side);
        let ccs = superiors.filter(|leader| self.stand(leader).is_cc());
        (guns, ccs, usize::from(self.rules().fire.cc_crossfire))
    }

    /// F6: the stands that could fire together with one.
    #[inline]
    pub fn company(&self, lead: StandId) -> Stands<W> {
        self.company_of(lead).0
    }

    /// F6: the stands among `firers` that one commander can direct in a crossfire.
    #[inline]
    pub(super) fn directed_by(&self, director: StandId, firers: Stands<W>) -> Stands<W> {
        // FG9: untrained stands cannot join a crossfire.
        let trained = firers - self.roster().untrained.fit();
        let own =
            |firer: StandId| !self.roster().unattached_guns.has(firer) || self.stand(firer).superiors.has(director);
        self.seeing(trained, self.spot(director)).filter(own)
    }

    /// F6: the largest fire group or crossfire that includes `lead`, out of stands that each have a
    /// line of fire. `in_view` says whether a commander on a spot sees the target.
    pub fn volley(&self, lead: StandId, able: Stands<W>, in_view: impl Fn(SpotId) -> bool) -> Stands<W> {
        let (company, directors, most) = self.company_of(lead);
        let able = (able & company).with(lead);
        let mut best = Stands::one(lead);
        if able == best {
            return best;
        }
        let mates = able & self.platoon(lead);
        let beside = self.near(mates, self.spot(lead));
        let fire_groups = beside.iter().map(|leader| {
            if self.spot(leader) == self.spot(lead) { beside } else { self.near(mates, self.spot(leader)) }
        });
        let crossfires = directors.iter().filter(|&director| in_view(self.spot(director))).map(|director| {
            let directed = self.directed_by(director, able);
            match directed.len() > most {
                true if directed.has(lead) => {
                    directed.without(lead).iter().take(most.saturating_sub(1)).fold(Stands::one(lead), Stands::with)
                }
                _ => directed,
            }
        });
        for group in fire_groups.chain(crossfires) {
            if group.has(lead) && group.len() > best.len() {
                best = group;
                if best == able {
                    break;
                }
            }
        }
        best
    }

    /// F6: how these stands can fire as one action, if they can.
    pub(super) fn formation(&self, firers: Stands<W>, in_view: impl Fn(SpotId) -> bool) -> Result<Action, Illegal> {
        let lead = firers.first().ok_or(Illegal("F1: nobody is firing"))?;
        if firers == Stands::one(lead) {
            return Ok(Action::Fire);
        }
        if self.is_group(firers) {
            return Ok(Action::FireGroup);
        }
        let (company, directors, most) = self.company_of(lead);
        let directs = |director| in_view(self.spot(director)) && self.directed_by(director, firers) == firers;
        require(
            firers.within(company) && firers.len() <= most && directors.iter().any(directs),
            "F6: those stands are neither a fire group nor a crossfire",
        )?;
        Ok(Action::Crossfire)
    }

    pub(super) fn check_fire(&self, firers: Stands<W>, target: StandId) -> Result<(), Illegal> {
        require(self.revealed(self.turn.phasing.enemy()).has(target), "H1: only a revealed enemy can be fired at")?;
        require(firers.within(self.gunners(self.turn.phasing)), "F4: a firer is suppressed or mounted")?;
        let at = self.spot(target);
        require(firers.within(self.able_to_harm(firers, target, at)), self.why_harmless(firers, target))?;
        require(self.covering(firers, at) == firers, "F6: each firer needs its own line of fire")?;
        self.formation(firers, |from| self.sees(from, at))?;
        require(firers.iter().any(|firer| self.targets(firer).has(target)), "F9: fire goes at the nearest target")
    }

    #[inline]
    fn why_harmless(&self, firers: Stands<W>, target: StandId) -> &'static str {
        match self.roster().armour.has(target) {
            true if !firers.within(self.roster().tank_killers.fit()) => "V1: a firer cannot harm armour",
            false if !firers.within(self.roster().armed.fit()) => "F1: a firer has no dice",
            _ => "FG12: the dark hides a stand in cover until it shoots",
        }
    }

    /// FG3: the bazookas that help this volley, and the rifle teams that they help.
    #[inline]
    pub(super) fn support(&self, firers: Stands<W>, target: StandId) -> [Stands<W>; 2] {
        let [mut bazookas, mut teams] = [Stands::NONE; 2];
        let Some(lead) = firers.first().filter(|_| !self.roster().armour.has(target)) else { return [bazookas, teams] };
        for bazooka in self.gunners(self.stand(lead).side) & self.roster().supporters.fit() {
            let rifles = (firers & self.roster().rifle_teams.fit() & self.platoon(bazooka)) - teams;
            if let Some(team) = self.near(rifles, self.spot(bazooka)).first() {
                bazookas.insert(bazooka);
                teams.insert(team);
            }
        }
        [bazookas, teams]
    }

    /// FG3: the dice that a firer gains from the [`Self::support`] of its volley.
    #[inline(always)]
    pub(super) fn support_dice(&self, firer: StandId, [bazookas, teams]: [Stands<W>; 2]) -> u8 {
        if !teams.has(firer) {
            return 0;
        }
        self.near(bazookas, self.spot(firer)).first().map_or(0, |bazooka| self.stand(bazooka).profile.support_dice)
    }

    /// F1, F2: a firer rolls its own dice, and cover takes one away.
    #[inline]
    pub fn roll(&self, firer: StandId, extra_dice: u8, protection: Protection) -> Roll {
        let profile = &self.stand(firer).profile;
        self.rules().fire.roll(profile.dice + extra_dice, profile.least_dice, protection)
    }

    /// The target's condition after this volley.
    pub fn fire_odds(&self, firers: Stands<W>, target: StandId) -> Odds {
        if self.roster().armour.has(target) {
            return self.volley_on_armour(firers, target, self.spot(target));
        }
        let support = self.support(firers, target);
        firers.iter().fold(Odds::certain(self.condition(target)), |odds, firer| {
            let roll = self.roll(firer, self.support_dice(firer, support), self.protection(self.spot(firer), target));
            odds.then(self.battle.odds.of(roll), &self.rules().fire)
        })
    }

    pub(super) fn volley_on_armour(&self, firers: Stands<W>, target: StandId, at: SpotId) -> Odds {
        firers.iter().fold(Odds::certain(self.condition(target)), |odds, firer| {
            odds.then(
                &self.odds_on_armour((firer, self.spot(firer)), (target, at, self.facing(target))),
                &self.rules().fire,
            )
        })
    }

    /// H1, FG12, P9: all that follows from a stand's shooting, whatever it hits.
    #[inline]
    pub(super) fn open_fire(&mut self, firers: Stands<W>, umpire: &mut impl Umpire) {
        self.reveal(firers, umpire);
        self.markers.flashed |= firers;
        self.try_out(firers, umpire);
    }

    pub(super) fn fire(&mut self, firers: Stands<W>, target: StandId, umpire: &mut impl Umpire) {
        let at = self.spot(target);
        let action = self.formation(firers, |from| self.sees(from, at)).unwrap_or(Action::Fire);
        let support = self.support(firers, target);
        self.announce(action, firers | support[0], umpire);
        self.open_fire(firers | support[0], umpire);
        let before = self.condition(target);
        for firer in firers {
            let protection = self.protection(self.spot(firer), target);
            let roll = self.roll(firer, self.support_dice(firer, support), protection);
            self.shoot(
                firer,
                Attack { cause: Cause::DirectFire, firer: Some(firer), target, protection, roll, charging: false },
                umpire,
            );
            if !self.forces.alive.has(target) {
                break;
            }
        }
        self.conclude(self.condition(target).is_success_over(before), Turnover::FireFailed, umpire);
    }

    /// One stand's direct fire, with its anti-tank weapon or its HE if it has them (V1, V2, S6). Says whether it hit.
    #[inline]
    pub(super) fn shoot(&mut self, firer: StandId, mut attack: Attack, umpire: &mut impl Umpire) -> bool {
        let Attack { cause, target, protection, .. } = attack;
        if self.roster().armour.has(target) {
            let aimed_at = (target, self.spot(target), self.facing(target));
            if let Some(shot) = self.anti_tank((firer, self.spot(firer)), aimed_at, protection) {
                return self.take_anti_tank_shot(shot, [firer, target], cause, umpire);
            }
            attack.roll = self.against(target, attack.roll);
        }
        let hit = self.attack(attack, umpire);
        if !self.forces.alive.has(target) {
            self.blast(target, self.stand(firer).profile.eff, Some(firer), cause, umpire);
        }
        hit
    }

    /// Rolls one attack and applies it (F3, F5). Says whether any die hit.
    pub(super) fn attack(&mut self, attack: Attack, umpire: &mut impl Umpire) -> bool {
        let Attack { cause, firer, target, protection, roll, charging } = attack;
        self.dice_were_rolled();
        let thrown = roll.throw(umpire);
        let effect = self.rules().fire.effect(thrown.hits);
        let after = match effect {
            Effect::Pin if charging => self.condition(target),
            Effect::Suppress if charging => Condition::Dead,
            _ => self.rules().fire.after(self.condition(target), effect),
        };
        umpire.record(Event::Shot {
            cause,
            firer,
            target,
            at: Some(self.spot(target)),
            protection,
            thrown,
            effect,
            after,
        });
        self.suffer(target, after, firer, cause, umpire);
        thrown.hits > 0
    }

    /// Leaves a stand in a condition, which may be dead.
    #[inline]
    pub(super) fn suffer(
        &mut self,
        stand: StandId,
        after: Condition,
        by: Option<StandId>,
        cause: Cause,
        umpire: &mut impl Umpire,
    ) {
        if after == Condition::Dead { self.kill(stand, by, cause, umpire) } else { self.mark(stand, after) }
    }
}
