//! Vehicles that bog down (FG13).

use fuego_table::SpotId;

use super::Game;
use crate::event::Going;
use crate::rules::{Bog, Drive};
use crate::umpire::Umpire;
use crate::{Event, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    #[inline]
    pub fn bogged(&self) -> Stands<W> {
        self.markers.bogs.bogged & self.forces.alive
    }

    #[inline]
    pub fn stuck(&self) -> Stands<W> {
        self.markers.bogs.stuck & self.forces.alive
    }

    fn bog_row(&self, vehicle: StandId, difficult: bool) -> Option<Bog> {
        let rules = &self.rules().bogging;
        match (self.stand(vehicle).profile.drive, difficult) {
            (Drive::OffRoad, false) => None,
            (Drive::OffRoad, true) => Some(rules.off_road_in_difficult),
            (Drive::Road, false) => Some(rules.road_in_open),
            (Drive::Road, true) => Some(rules.road_in_difficult),
        }
    }

    /// The row of the chart for a move, if it risks bogging, and whether its going is difficult.
    pub fn bog_risk(&self, stand: StandId, from: SpotId, to: SpotId) -> Option<(Bog, bool)> {
        let (surface, start, end) = (&self.field.surface, self.table[from].at, self.table[to].at);
        if !self.rules().bogging.on
            || !self.roster().vehicles.has(stand)
            || from == to
            || surface.follows_road(start, end)
        {
            return None;
        }
        let difficult = surface.difficult.has(to) || surface.crosses_ditch(start, end);
        self.bog_row(stand, difficult).map(|row| (row, difficult))
    }

    /// Rolls for a vehicle at the end of its move. Says whether it has bogged there.
    pub(super) fn bogs_down(&mut self, stand: StandId, from: SpotId, to: SpotId, umpire: &mut impl Umpire) -> bool {
        let Some((row, difficult)) = self.bog_risk(stand, from, to) else { return false };
        self.dice_were_rolled();
        let die = umpire.d6();
        let bogged = die <= row.bogs_on;
        self.markers.bogs.bogged.set(stand, bogged);
        self.markers.bogs.deep.set(stand, difficult);
        umpire.record(Event::Bogging { stand, die, after: if bogged { Going::Bogged } else { Going::Free } });
        bogged
    }

    pub fn may_unbog(&self, stand: StandId) -> bool {
        ((self.fresh() & self.markers.bogs.bogged) - self.markers.bogs.stuck).has(stand)
    }

    pub(super) fn try_to_unbog(&mut self, stand: StandId, umpire: &mut impl Umpire) {
        let Some(row) = self.bog_row(stand, self.markers.bogs.deep.has(stand)) else { return };
        self.dice_were_rolled();
        let die = umpire.d6();
        let after = match die {
            _ if die <= row.stuck_on => Going::Stuck,
            _ if die >= row.freed_on => Going::Free,
            _ => Going::Bogged,
        };
        self.markers.bogs.stuck.set(stand, after == Going::Stuck);
        self.markers.bogs.bogged.set(stand, after != Going::Free);
        umpire.record(Event::Bogging { stand, die, after });
    }
}
