//! Unmanned vehicles and guns, which a squad of either side can be given up to crew.

use fuego_table::Facing;

use super::Game;
use crate::umpire::Umpire;
use crate::{Action, Event, Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    #[inline]
    pub fn parked(&self) -> Stands<W> {
        self.forces.parked
    }

    /// The stand that an unmanned vehicle or gun would be for a side.
    pub fn crewed_by(&self, prize: StandId, side: Side) -> StandId {
        self.roster().prizes.iter().find(|twins| twins.contains(&prize)).map_or(prize, |twins| twins[side])
    }

    /// The squads of the phasing side that have reached it and are fit to take it over.
    pub fn possible_crews(&self, prize: StandId) -> Stands<W> {
        let squads = (self.gunners(self.turn.phasing) & self.roster().squads.fit()) - self.markers.pinned;
        if self.forces.parked.has(prize) { self.at(squads, self.spot(prize)) } else { Stands::NONE }
    }

    /// The crew keeps its morale, and is no loss.
    pub(super) fn crew(&mut self, squad: StandId, prize: StandId, facing: Facing, umpire: &mut impl Umpire) {
        self.announce(Action::Crew, Stands::one(squad), umpire);
        self.reveal(Stands::one(squad), umpire);
        let (stand, crew) = (self.crewed_by(prize, self.turn.phasing), *self.place(squad));
        self.take_off(squad);
        self.forces.parked.remove(prize);
        self.forces.spare.remove(stand);
        self.forces.alive.insert(stand);
        let place = self.place_mut(stand);
        (place.spot, place.morale, place.moves, place.facing) = (crew.spot, crew.morale, 0, facing);
        umpire.record(Event::Crewed { stand, squad, at: crew.spot });
        self.carry_on(umpire);
    }
}
