//! Stands with a calling: engineers have obstacles to clear, and rocket launchers armour to stalk.

use fuego_core::{Obstacle, Stands, View};
use fuego_table::SpotId;

use crate::standard::Standard;

/// The clearing of a section of wire, and of a minefield, for a side that must attack.
const CLEARING: [f32; 2] = [0.5, 0.8];
/// The share of a tank's worth that a rocket launcher gains by having it in sight.
const STALKING: f32 = 0.15;

impl<const W: usize> Standard<W> {
    /// O3: an obstacle is worth clearing to a side that has to attack, and the more the nearer it lies to a goal.
    pub(crate) fn worth_of_clearing(&self, view: &View<W>, obstacle: Obstacle) -> f32 {
        let (at, worth) = match obstacle {
            Obstacle::Wire(feature) => (view.table[feature].centre(), CLEARING[0]),
            Obstacle::Mines(centre) => (view.table[centre].at, CLEARING[1]),
        };
        let enemy = view.field.objectives.iter().map(|&feature| view.table[feature].centre());
        let places = enemy
            .chain(self.threats.known.iter().map(|stand| view.table[view.spot(stand)].at))
            .chain([self.ground.front]);
        let inches = places.map(|place| place.distance(at)).fold(f32::MAX, f32::min);
        worth * self.stakes.mood.max(0.0) * (1.25 - inches / 20.0).clamp(0.0, 1.0)
    }

    /// Those of the movers that have a calling of their own.
    #[inline]
    pub(crate) fn specialists(&self, view: &View<W>, movers: Stands<W>) -> Stands<W> {
        let has_quarry = self.threats.known.meets(view.roster().armour.fit());
        let hunters =
            if has_quarry { movers.filter(|stand| view.stand(stand).profile.anti_tank) } else { Stands::NONE };
        hunters | (movers & view.roster().engineers.fit())
    }

    /// What a spot is worth to them for it.
    #[inline(always)]
    pub(crate) fn calling_of(&self, view: &View<W>, specialists: Stands<W>, spot: SpotId) -> f32 {
        if specialists.is_empty() { 0.0 } else { self.work_at(view, specialists, spot) }
    }

    #[cold]
    fn work_at(&self, view: &View<W>, specialists: Stands<W>, spot: SpotId) -> f32 {
        let clears = specialists.meets(view.roster().engineers.fit());
        let work = view.obstacles_at(spot).filter(|_| clears).map(|obstacle| self.worth_of_clearing(view, obstacle));
        let hunts = specialists.meets(view.roster().tank_killers.fit());
        let quarry = (self.threats.eyes(spot) & view.roster().armour.fit()).iter().filter(|_| hunts);
        work.chain(quarry.map(|tank| STALKING * self.stakes.worth(tank))).fold(0.0, f32::max)
    }
}
