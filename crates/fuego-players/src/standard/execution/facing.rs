//! Which way weapons and tanks point.

use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, Point, SpotId};

use crate::judgement::facts::{Chore, eased};
use crate::standard::knowledge::exposure::Leg;
use crate::standard::knowledge::threats::Shot;
use crate::standard::{Plan, Standard};

impl<const W: usize> Standard<W> {
    /// The enemies in sight of a spot that a weapon there would most want to bear on: armour, for an anti-tank gun.
    fn quarry(&self, view: &View<W>, stand: StandId, spot: SpotId) -> Stands<W> {
        let eyes = self.threats.eyes(spot);
        let (armour, profile) = (eyes & view.roster().armour.fit(), &view.stand(stand).profile);
        if profile.anti_tank && !armour.is_empty() { armour } else { eyes - self.threats.immune }
    }

    /// V2: a gun faces the nearest armour in sight, and a tank the nearest gun.
    pub(crate) fn facing_for(&self, view: &View<W>, stands: Stands<W>, spot: SpotId) -> Facing {
        let is_anti_tank = |stand: StandId| view.stand(stand).profile.anti_tank;
        let foes = match () {
            _ if stands.meets(view.roster().armour.fit()) => self.threats.eyes(spot).filter(is_anti_tank),
            _ if stands.iter().any(is_anti_tank) => self.threats.eyes(spot) & view.roster().armour.fit(),
            _ => Stands::NONE,
        };
        match crate::standard::best_by(foes, |foe| -view.table.distance_squared(spot, view.spot(foe))) {
            Some((foe, _)) => Facing::toward(view.table[view.spot(foe)].at - view.table[spot].at),
            None => self.facing_from(view, spot),
        }
    }

    /// Which way a crew-served weapon should point from a spot: at the nearest enemy in sight, or
    /// else down the approaches.
    pub(crate) fn facing_from(&self, view: &View<W>, spot: SpotId) -> Facing {
        let table = view.table;
        let nearest = |enemies: Stands<W>| {
            crate::standard::best_by(enemies, |enemy| -table.distance_squared(spot, view.spot(enemy)))
        };
        let toward = |at: Point| Facing::toward(at - table[spot].at);
        if let Some((enemy, _)) = nearest(self.threats.eyes(spot)) {
            return toward(table[view.spot(enemy)].at);
        }
        let threat = nearest(self.threats.known).map_or(self.ground.front, |(enemy, _)| table[view.spot(enemy)].at);
        let ahead = table.sight(spot).and(self.ground.approaches.row()).map(|lane| table[lane].at);
        let (sum, count) = ahead
            .filter(|&lane| (lane - table[spot].at).dot(threat - table[spot].at) > 0.0)
            .fold((threat, 1.0), |(sum, count), lane| (sum + lane, count + 1.0));
        toward(sum * (1.0 / count))
    }

    /// V4: those that cannot move are never among the movers, but can still turn.
    pub(crate) fn consider_fixed_guns(&mut self, view: &View<W>) {
        let fixed = view.alive(view.side()) & (view.roster().immobile & view.roster().arcs).fit();
        if !fixed.is_empty() {
            self.study_ground(view);
            (fixed & view.free_to_turn()).iter().for_each(|stand| self.consider_pivot(view, stand));
        }
    }

    /// F8: turns a weapon that has an enemy in sight but none in its arc.
    pub(crate) fn consider_pivot(&mut self, view: &View<W>, stand: StandId) {
        let (at, movers) = (view.spot(stand), Stands::one(stand));
        let eyes = self.quarry(view, stand, at);
        if eyes.is_empty() || eyes.iter().any(|enemy| view.in_arc(stand, view.spot(enemy))) {
            return;
        }
        let pivot = Choice::Pivot { stand, facing: self.facing_for(view, movers, at) };
        if view.check(pivot).is_ok() {
            let outlook = self.outlook(view, at, false, Stands::NONE);
            let exposure = self.exposure(view, Leg::walk(movers, at, at));
            let punch = self.troop(view, movers).punch[usize::from(outlook.prize_in_cover)];
            let cost = self.stakes.worth(stand) * exposure.harm + self.w.hiding * self.exposed_by(view, movers);
            let gain = match (eyes & view.roster().armour.fit()).first() {
                None => self.w.fire * outlook.prize * punch * exposure.through[0] - cost,
                // The tank can shoot at it whether it turns or not.
                Some(tank) => {
                    let shot = Shot::from(&view.odds_of(view.aim(view.position(stand), view.position(tank))));
                    self.stakes.worth(tank) * shot.stop * exposure.through[0] - 0.3 * cost
                }
            };
            let chore = Chore { pivot: 1.0, reveals: eased(self.exposed_by(view, movers)), ..Chore::default() };
            self.offer_chore(Plan::Now(pivot), gain, exposure.keep, chore);
        }
    }
}
