//! Hidden stands and recon by fire (H1, H2, FG4).

use fuego_table::{FeatureId, FeatureSet, SpotId};

use super::Game;
use crate::choice::require;
use crate::event::Turnover;
use crate::umpire::Umpire;
use crate::{Action, Event, Illegal, Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    /// Whether a side knows that no enemy is hidden in a feature.
    #[inline]
    pub fn has_searched(&self, side: Side, feature: FeatureId) -> bool {
        self.ground.searched[side].has(feature)
    }

    #[inline]
    pub fn searched(&self, side: Side) -> &FeatureSet {
        &self.ground.searched[side]
    }

    /// H1: reveals any of these stands that are hidden, with their friends in the same feature.
    #[inline]
    pub(super) fn reveal(&mut self, stands: Stands<W>, umpire: &mut impl Umpire) {
        for stand in stands & self.markers.hidden {
            self.search(self.stand(stand).side.enemy(), self.spot(stand), umpire);
        }
    }

    /// Reveals to a side all that is hidden in the feature around a spot.
    #[inline]
    pub(super) fn search(&mut self, side: Side, spot: SpotId, umpire: &mut impl Umpire) {
        if let Some(feature) = self.table[spot].feature {
            self.uncover(side, feature, umpire);
        }
    }

    fn uncover(&mut self, side: Side, feature: FeatureId, umpire: &mut impl Umpire) {
        self.ground.searched[side].set(feature, true);
        for stand in self.alive(side.enemy()) & self.markers.hidden {
            let at = self.spot(stand);
            if self.table[at].feature == Some(feature) {
                self.markers.hidden.remove(stand);
                umpire.record(Event::Revealed { stand, at });
            }
        }
    }

    /// H2, FG4: the number that a stand needs.
    #[inline]
    pub fn recon_on(&self, stand: StandId) -> u8 {
        match self.stand(stand).profile.recon_on {
            0 => self.rules().recon.on,
            own => own.min(self.rules().recon.on),
        }
    }

    #[inline]
    pub fn sees_feature(&self, from: SpotId, feature: FeatureId) -> bool {
        self.table.sight(from).and(self.table.spots_of(feature)).any(|spot| self.sees(from, spot))
    }

    /// H2: those of the stands that have a line of fire into a feature.
    pub fn covering_feature(&self, stands: Stands<W>, feature: FeatureId) -> Stands<W> {
        self.table
            .spots_of(feature)
            .iter()
            .fold(Stands::NONE, |found, spot| found | self.covering(stands - found, spot))
    }

    pub(super) fn check_recon(&self, firers: Stands<W>, feature: FeatureId) -> Result<(), Illegal> {
        let is_area = self.table.layout.features.get(feature.index()).is_some_and(|each| each.area().is_some());
        require(is_area, "H2: recon by fire names an area feature")?;
        require(firers.within(self.shooters()), "F4: a firer is suppressed or has no dice")?;
        require(self.covering_feature(firers, feature) == firers, "H2: each firer must see the feature")?;
        self.formation(firers, |from| self.sees_feature(from, feature)).map(|_| ())
    }

    pub(super) fn recon(&mut self, firers: Stands<W>, feature: FeatureId, umpire: &mut impl Umpire) {
        self.announce(Action::Recon, firers, umpire);
        self.open_fire(firers, umpire);
        let mut succeeded = false;
        for firer in firers {
            let die = umpire.d6();
            let found = die >= self.recon_on(firer);
            umpire.record(Event::Recon { firer, feature, die, found });
            succeeded |= found;
        }
        if succeeded {
            self.uncover(self.turn.phasing, feature, umpire);
            for index in 0..self.ground.minefields.len() {
                let minefield = self.ground.minefields[index];
                let there =
                    minefield.side != self.turn.phasing && self.table[minefield.centre].feature == Some(feature);
                if there && self.rules().recon.finds_mines {
                    self.expose_mines(index, umpire);
                }
            }
        }
        self.conclude(succeeded, Turnover::ReconFailed, umpire);
    }
}
