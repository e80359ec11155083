//! Wire and cactus hedges (O2, G2), and the engineers who clear wire and mines (O3).

use fuego_table::{FeatureId, SpotId};

use super::Game;
use crate::choice::require;
use crate::event::Turnover;
use crate::umpire::Umpire;
use crate::{Action, Event, Illegal, Obstacle, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    #[inline]
    pub fn hung_up(&self) -> Stands<W> {
        self.markers.hung_up
    }

    /// The wire and cactus hedges still standing that a spot touches.
    pub fn entanglements(&self, at: SpotId) -> impl Iterator<Item = FeatureId> + '_ {
        let all = self.field.surface.entanglements.iter().copied();
        all.filter(move |&feature| self.table.spots_of(feature).has(at) && !self.ground.razed.has(feature))
    }

    /// What a stand must roll to get through if it moves between two spots.
    #[inline(always)]
    pub fn snag(&self, stand: StandId, from: SpotId, to: SpotId) -> Option<FeatureId> {
        if !self.field.surface.tangled.has(from) || from == to {
            return None;
        }
        let is_caught = self.markers.hung_up.has(stand) && self.spot(stand) == from;
        self.entanglements(from).find(|&feature| is_caught || self.crosses(feature, from, to))
    }

    fn crosses(&self, feature: FeatureId, from: SpotId, to: SpotId) -> bool {
        self.table[feature].strips(0.0).any(|strip| strip.meets(self.table[from].at, self.table[to].at))
    }

    pub fn crosses_wire(&self, from: SpotId, to: SpotId) -> bool {
        self.entanglements(from).any(|feature| self.crosses(feature, from, to))
    }

    /// What is added to that roll, given the commanders who are near.
    pub fn crossing_bonus(&self, stand: StandId, feature: FeatureId, near: Stands<W>) -> i8 {
        let commanders = (near & self.superiors(stand)) | (Stands::one(stand) & self.roster().leaders.fit());
        let leadership = commanders.iter().map(|commander| self.rating(commander).rally).max().unwrap_or(0);
        leadership + self.rules().terrain[self.table[feature].terrain].crossing_bonus
    }

    /// Rolls for a mover that has wire to get through. Says whether it goes on.
    #[inline]
    pub(super) fn gets_through(&mut self, stand: StandId, to: SpotId, umpire: &mut impl Umpire) -> bool {
        let from = self.spot(stand);
        let Some(feature) = self.snag(stand, from, to) else { return true };
        self.dice_were_rolled();
        let (die, bonus) = (umpire.d6(), self.crossing_bonus(stand, feature, self.near(self.forces.alive, from)));
        let through = die as i8 + bonus >= self.rules().wire.cross_on;
        umpire.record(Event::Crossing { stand, feature, die, bonus, through });
        self.markers.hung_up.set(stand, !through);
        through
    }

    /// O3: the wire and the known minefields that a stand on a spot would touch.
    pub fn obstacles_at(&self, at: SpotId) -> impl Iterator<Item = Obstacle> + '_ {
        let is_wire = |&feature: &FeatureId| self.rules().terrain[self.table[feature].terrain].removable;
        // The nearest spot may lie some way from the edge of a minefield.
        let reach = self.rules().table.stand_width + 0.5 * self.table.spacing();
        let mines = self
            .ground
            .minefields
            .iter()
            .filter(move |mines| !mines.hidden && self.mined_area(mines.centre).within(self.table[at].at, reach));
        self.entanglements(at)
            .filter(is_wire)
            .map(Obstacle::Wire)
            .chain(mines.map(|mines| Obstacle::Mines(mines.centre)))
    }

    #[inline]
    pub fn sappers(&self) -> Stands<W> {
        self.gunners(self.turn.phasing) & self.roster().engineers.fit()
    }

    pub(super) fn check_clearing(&self, stand: StandId, obstacle: Obstacle) -> Result<(), Illegal> {
        require(self.sappers().has(stand), "O3: only unsuppressed engineers on foot clear obstacles")?;
        let touches = self.obstacles_at(self.spot(stand)).any(|each| each == obstacle);
        require(touches, "O3: the engineers must touch wire or a known minefield")
    }

    pub(super) fn clear(&mut self, stand: StandId, obstacle: Obstacle, umpire: &mut impl Umpire) {
        self.announce(Action::Clear, Stands::one(stand), umpire);
        self.reveal(Stands::one(stand), umpire);
        let die = umpire.d6();
        let cleared = die >= self.rules().wire.clear_on;
        umpire.record(Event::Clearing { stand, obstacle, die, cleared });
        match obstacle {
            _ if !cleared => {}
            Obstacle::Wire(feature) => self.ground.razed.set(feature, true),
            Obstacle::Mines(centre) => self.ground.minefields.retain(|mines| mines.hidden || mines.centre != centre),
        }
        self.conclude(cleared, Turnover::ClearingFailed, umpire);
    }
}
