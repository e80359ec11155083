//! Fire at armour, and flames (V1, V2, S6, S7, FG2).

use fuego_table::{Facing, Protection, SpotId};

use super::Game;
use crate::odds::AntiTank;
use crate::umpire::Umpire;
use crate::{Cause, Event, Odds, Roll, StandId};

impl<const W: usize> Game<'_, W> {
    /// S6, V3, HF4: a roll that needs more hits if its target is armoured.
    #[inline]
    pub fn against(&self, target: StandId, roll: Roll) -> Roll {
        Roll { absorbed: if self.roster().armour.has(target) { self.rules().armour.extra_hits } else { 0 }, ..roll }
    }

    /// V2: a stand's shot from a spot at armour on another, if it is one that takes anti-tank shots.
    pub fn anti_tank(
        &self,
        (firer, from): (StandId, SpotId),
        (target, at, facing): (StandId, SpotId, Facing),
        protection: Protection,
    ) -> Option<AntiTank> {
        let (gun, rules) = (&self.stand(firer).profile, &self.rules().armour);
        let line = self.table[from].at - self.table[at].at;
        let flank = facing.direction().dot(line) < self.field.front_cosine * line.length() - 1e-3;
        gun.anti_tank.then(|| AntiTank {
            hits_on: if protection.cover { rules.hit_in_cover_on } else { rules.hit_on } - gun.acc,
            destroys_on: self.stand(target).profile.armour[usize::from(flank)] as i8 - gun.pen,
            flank,
        })
    }

    /// The effects of one tank killer's fire at armour.
    pub fn odds_on_armour(&self, firer: (StandId, SpotId), target: (StandId, SpotId, Facing)) -> Odds {
        let protection = self.cover(firer.1, target.1);
        match self.anti_tank(firer, target, protection) {
            Some(shot) => shot.odds(),
            None => *self.battle.odds.of(self.against(target.0, self.roll(firer.0, 0, protection))),
        }
    }

    /// Says whether it hit.
    pub(super) fn take_anti_tank_shot(
        &mut self,
        shot: AntiTank,
        [firer, target]: [StandId; 2],
        cause: Cause,
        umpire: &mut impl Umpire,
    ) -> bool {
        self.dice_were_rolled();
        let aim = umpire.d6();
        let hit = aim as i8 >= shot.hits_on;
        let dice = [aim, if hit { umpire.d6() } else { 0 }];
        let destroyed = hit && dice[1] as i8 >= shot.destroys_on;
        umpire.record(Event::AntiTankShot { cause, firer, target, at: self.spot(target), shot, dice, destroyed });
        if destroyed {
            self.kill(target, Some(firer), cause, umpire);
        }
        hit
    }

    /// S7: a building burns, and is nobody's from then on. A bunker does not.
    pub(super) fn set_fire_to(&mut self, at: SpotId, umpire: &mut impl Umpire) {
        let Some(feature) = self.table[at].feature else { return };
        let terrain = &self.rules().terrain[self.table[feature].terrain];
        if terrain.structure && !terrain.fortification {
            self.ground.razed.set(feature, true);
            self.score.held.iter_mut().for_each(|held| held.set(feature, false));
            umpire.record(Event::Burns { feature });
        }
    }
}
