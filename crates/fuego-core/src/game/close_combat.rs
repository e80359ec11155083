//! Close combat (C1-C4, O4, S1, S2, S7, FG4, FG6, FG9).

use super::{Gait, Game};
use crate::choice::require;
use crate::event::Turnover;
use crate::rules::{Assaults, Class, Morale, WinnersPinned};
use crate::umpire::Umpire;
use crate::{Cause, Choice, Condition, Decision, Event, Illegal, Stand, StandId, Stands};

/// The two sides of a close combat.
#[derive(Clone, Copy, Debug)]
pub struct Melee<const W: usize> {
    pub attackers: Stands<W>,
    pub defenders: Stands<W>,
}

/// C2, FG4: a bonus needs squads all of one type, but poor fighters of two types are no better together.
fn is_alike(a: &Stand, b: &Stand) -> bool {
    a.kind == b.kind || a.profile.close_combat < 0 && a.profile.close_combat == b.profile.close_combat
}

impl<const W: usize> Game<'_, W> {
    /// C1, S3, FG4, FG9: timid stands never assault, mounted ones only if they can charge, and scouts only their own kind.
    #[inline]
    pub fn may_assault(&self, stand: StandId, target: StandId) -> bool {
        !self.stand(stand).timid
            && (!self.markers.mounted.has(stand) || self.stand(stand).profile.charge != 0)
            && match self.stand(stand).profile.assaults {
                Assaults::Never => false,
                Assaults::Anyone => true,
                Assaults::OwnKind => self.stand(target).profile.assaults == Assaults::OwnKind,
            }
    }

    /// C1: the stands that have reached the target of the assault under way.
    #[inline]
    pub fn contact(&self) -> Stands<W> {
        self.turn.contact
    }

    /// The stand under assault, while a close combat is being gathered.
    #[inline]
    pub fn assaulted(&self) -> Option<StandId> {
        match self.movement.gait {
            Gait::Assault(target) if !self.turn.contact.is_empty() => Some(target),
            _ => None,
        }
    }

    fn check_closing(&self, movers: Stands<W>, target: StandId) -> Result<(), Illegal> {
        require(self.revealed(self.turn.phasing.enemy()).has(target), "H1: only a revealed enemy can be assaulted")?;
        self.check_going(movers, self.spot(target), true)?;
        let helpers: Stands<W> = self.roster().leaders.fit() | self.roster().supporters.fit();
        let willing =
            |stand: StandId| self.may_assault(stand, target) || helpers.has(stand) && !self.stand(stand).timid;
        require(movers.iter().all(willing), "C1: a mover cannot assault that stand")
    }

    pub(super) fn check_assault(&self, movers: Stands<W>, target: StandId) -> Result<(), Illegal> {
        self.check_closing(movers, target)?;
        require(movers.iter().any(|stand| self.may_assault(stand, target)), "C1: a squad or CC must lead an assault")
    }

    pub(super) fn check_joining(&self, movers: Stands<W>, target: StandId) -> Result<(), Illegal> {
        require(self.assaulted() == Some(target), "C1: stands join the assault that is under way")?;
        self.check_ambush_opening(Choice::Assault { movers, target })?;
        self.check_closing(movers, target)
    }

    /// C3: the stands that must defend when this one is contacted.
    pub fn defenders(&self, target: StandId) -> Stands<W> {
        let (spot, friends) = (self.spot(target), self.revealed(self.stand(target).side));
        if self.table[spot].structure {
            return self.at(friends, spot);
        }
        if matches!(self.stand(target).profile.class, Class::Squad | Class::Vehicle | Class::Sniper) {
            return Stands::one(target);
        }
        let squads = self.near(friends & self.roster().squads.fit(), spot);
        (squads - self.markers.suppressed)
            .first()
            .or(squads.first())
            .into_iter()
            .fold(Stands::one(target), Stands::with)
    }

    /// C2: the near commanders who could add to the defence of a stand, at the risk of dying with it.
    pub fn helpers(&self, target: StandId) -> Stands<W> {
        let defenders = self.defenders(target);
        if self.table[self.spot(target)].structure || !defenders.meets(self.roster().combatants.fit()) {
            return Stands::NONE;
        }
        self.near(self.superiors(target) - self.markers.hidden - defenders, self.spot(target))
    }

    pub(super) fn possible_helpers(&self) -> Stands<W> {
        self.assaulted().map_or(Stands::NONE, |target| self.helpers(target))
    }

    /// C2: one side's modifiers, apart from numbers and suppression.
    fn quality(&self, stands: Stands<W>, indoors: bool) -> i32 {
        let rules = &self.rules().close_combat;
        let morale = |squad: StandId| self.rules().morale.where_it_is(self.morale(squad), indoors);
        let commanders = (stands & self.roster().leaders.fit()) - self.markers.suppressed;
        let leadership = commanders.iter().map(|commander| self.rating(commander).close_combat).max().unwrap_or(0);
        let squads = stands & self.roster().squads.fit();
        let vehicles = stands & self.roster().vehicles.fit();
        let steel = vehicles
            .iter()
            .map(|vehicle| &self.stand(vehicle).profile)
            .map(|each| each.close_combat + each.flame)
            .max();
        let troops = match squads.first().map(|squad| self.stand(squad)) {
            None if steel.is_none() && stands.meets(self.roster().fighting.fit()) => rules.crew_served,
            None => 0,
            Some(first) => {
                let all = |test: &dyn Fn(StandId) -> bool| squads.iter().all(test);
                i8::from(all(&|squad| morale(squad) == Morale::Veteran)) * rules.veteran
                    + i8::from(!all(&|squad| morale(squad) != Morale::Green)) * rules.green
                    + i8::from(all(&|squad| is_alike(self.stand(squad), first))) * first.profile.close_combat
            }
        };
        i32::from(leadership) + i32::from(troops) + i32::from(steel.unwrap_or(0))
    }

    /// C2: the attacker's modifier, then the defender's. `None` if the defenders are removed without a roll (C3).
    pub fn modifiers(&self, Melee { attackers, defenders }: Melee<W>) -> Option<[i32; 2]> {
        let rules = &self.rules().close_combat;
        let [attacking, defending] =
            [attackers, defenders].map(|side| (side & self.roster().combatants.fit()).len() as i32);
        let numbers = |own: i32, other: i32| (own - other).max(0) * i32::from(rules.extra_stand);
        let suppression =
            if defenders.meets(self.markers.suppressed) { i32::from(rules.suppressed_defender) } else { 0 };
        let at = self.spot(defenders.first()?);
        let indoors = self.table[at].structure;
        (defending > 0).then(|| {
            [
                self.quality(attackers, false)
                    + numbers(attacking, defending)
                    + suppression
                    + self.horsemanship(attackers, defenders, at),
                self.quality(defenders, indoors)
                    + numbers(defending, attacking)
                    + self.horsemanship(defenders, attackers, at),
            ]
        })
    }

    pub(super) fn offer_support(&mut self, umpire: &mut impl Umpire) {
        if self.possible_helpers().is_empty() {
            self.fight(Stands::NONE, umpire);
        } else {
            self.ask(self.turn.phasing.enemy(), Decision::Support);
        }
    }

    pub(super) fn fight(&mut self, helper: Stands<W>, umpire: &mut impl Umpire) {
        let Some(target) = self.assaulted() else { unreachable!("a fight is offered only to stands in contact") };
        let melee =
            Melee { attackers: std::mem::take(&mut self.turn.contact), defenders: self.defenders(target) | helper };
        (melee.attackers.iter().chain(melee.defenders)).for_each(|stand| umpire.record(Event::Fights { stand }));
        let modifiers = self.modifiers(melee);
        let won = modifiers.is_none_or(|modifiers| {
            self.dice_were_rolled();
            loop {
                let dice = [umpire.d6(), umpire.d6()];
                umpire.record(Event::CloseCombat { attacker: self.turn.phasing, dice, modifiers });
                let lead = i32::from(dice[0]) + modifiers[0] - i32::from(dice[1]) - modifiers[1];
                if lead != 0 {
                    break lead > 0;
                }
            }
        });
        let (winners, losers) =
            if won { (melee.attackers, melee.defenders) } else { (melee.defenders, melee.attackers) };
        let killer = (winners & self.roster().fighting.fit()).first().or(winners.first());
        losers.iter().for_each(|stand| self.kill(stand, killer, Cause::CloseCombat, umpire));
        let winded = match self.rules().close_combat.winners_pinned {
            WinnersPinned::One if modifiers.is_some() => {
                let ready = winners - self.markers.pinned - self.markers.suppressed;
                (ready & self.roster().fighting.fit()).first().or(ready.first()).into_iter().collect()
            }
            WinnersPinned::All if modifiers.is_some() => winners,
            _ => Stands::NONE,
        };
        self.shake(winded, Condition::Pinned, Cause::CloseCombat, umpire);
        if !won {
            return self.turn_over(Turnover::CombatLost, umpire);
        }
        // Those who fought at the door of a structure go in, as far as there is room (T4).
        let at = self.spot(target);
        if winners.iter().any(|stand| self.stand(stand).profile.flame > 0) {
            self.set_fire_to(at, umpire);
        }
        for stand in winners - self.at(winners, at) {
            let has_room = !self.stand(stand).is_fighting() || self.room(self.turn.phasing, at, Stands::NONE) > 0;
            if has_room && self.may_go(stand, at, at, false) {
                self.place_mut(stand).spot = at;
                umpire.record(Event::Stops { stand, at, facing: self.facing(stand), arrived: true });
            }
        }
        self.carry_on(umpire);
    }
}
