//! Where hidden enemies may be, and how many to expect.

use fuego_core::{Field, View};
use fuego_table::{FeatureId, SpotId, SpotSet, Table};

use super::{Shot, Threats, Weights};
use crate::judgement::facts::flag;

/// The share of hidden enemies that an ordinary feature is expected to hold.
const SHARE: u32 = 720;

/// How many spots the feature around a spot has.
pub(crate) fn fellows(field: &Field, spot: SpotId) -> u16 {
    let spots = field.table[spot].feature.map(|feature| field.table.spots_of(feature));
    spots.map_or(0, |spots| spots.count_shared(spots) as u16)
}

/// An objective is twice as likely a hiding place as any other feature.
pub(super) fn share(field: &Field, spot: SpotId) -> u16 {
    field.table[spot].feature.map_or(0, |feature| {
        let weight = 1 + u32::from(field.objectives.contains(&feature));
        (weight * SHARE).div_ceil(fellows(field, spot).max(1).into()) as u16
    })
}

impl<const W: usize> Threats<W> {
    /// The hidden firers to expect with a view of a spot.
    #[inline]
    pub fn lurking(&self, spot: SpotId) -> f32 {
        self.density * self.overlooked.as_flattened()[spot.index()]
    }

    /// The hidden firers to expect in the feature around a spot.
    #[inline(always)]
    pub fn lurking_in(&self, spot: SpotId) -> f32 {
        self.density * self.likelihoods.as_flattened()[spot.index()] * flag(self.suspects.has(spot))
    }

    /// Adds or takes off a feature's share, at all that any hiding place in it sees. The enemy picks the place with the view,
    /// so it does not matter how many others there are.
    fn overlook(&mut self, table: &Table, feature: FeatureId, sign: f32) {
        if !table.spots_of(feature).meets(self.suspects.row()) {
            return;
        }
        let (mut seen, mut share) = (SpotSet::empty(table.spot_count()), 0);
        for spot in
            table.spots_of(feature).and(self.suspects.row()).filter(|&spot| table[spot].feature == Some(feature))
        {
            seen.add(table.sight(spot));
            share += u32::from(self.shares[spot.index()]);
        }
        seen.iter().for_each(|spot| self.overlooked.as_flattened_mut()[spot.index()] += sign * share as f32);
    }

    /// Spreads the unseen enemies evenly over the places left for them. Says whether anything changed.
    pub(super) fn suspect(&mut self, view: &View<W>, w: &Weights) -> bool {
        let (unseen, table) = (view.unseen(), view.table);
        let searched = Some((unseen, *view.searched(view.side())));
        if unseen.is_empty() && self.density == 0.0 || std::mem::replace(&mut self.searched, searched) == searched {
            return false;
        }
        let unsearched = |spot: SpotId| {
            table[spot].feature.is_some_and(|feature| {
                !view.has_searched(view.side(), feature) && !view.is_unknown(view.side(), feature)
            })
        };
        let mut changed = !self.surveyed;
        if !std::mem::replace(&mut self.surveyed, true) {
            let mut zones = unseen;
            while let Some(stand) = zones.first() {
                zones = zones.filter(|other| view.stand(other).deployment != view.stand(stand).deployment);
                table
                    .spot_ids()
                    .filter(|&spot| view.in_zone(stand, spot) && unsearched(spot))
                    .for_each(|spot| self.suspects.insert(spot));
            }
            table.feature_ids().for_each(|feature| self.overlook(table, feature, 1.0));
        }
        let (mut count, mut cleared) = (0, Vec::new());
        for spot in self.suspects.iter() {
            match table[spot].feature {
                _ if !unseen.is_empty() && unsearched(spot) => count += u32::from(self.shares[spot.index()]),
                Some(feature) if !cleared.contains(&feature) => cleared.push(feature),
                _ => {}
            }
        }
        changed |= !cleared.is_empty();
        cleared.iter().for_each(|&feature| self.overlook(table, feature, -1.0));
        self.suspects.retain(|spot| !unseen.is_empty() && unsearched(spot));
        let armed = unseen & view.roster().armed.fit();
        // Hidden commanders and FOs are no threat, but are still worth finding.
        let expected = if unseen.is_empty() { 0.0 } else { (armed.len() as f32).max(0.01) };
        self.density = w.lurking * expected / count.max(SHARE) as f32;
        let typical = (armed & view.roster().squads.fit()).first().or(armed.first());
        self.lurker = typical.map_or([Shot { miss: 1.0, ..Shot::default() }; 2], |stand| *self.shots(stand));
        changed
    }
}

#[cfg(test)]
mod tests {
    use fuego_core::Side;

    use super::*;
    use crate::testing::at_the_start;

    #[test]
    fn a_glimpse_from_one_corner_of_a_wood_is_feared_as_much_at_any_spacing() {
        let [coarse, fine] = ["rules.table.spacing=3.5", "rules.table.spacing=1.75"].map(|spacing| {
            at_the_start("convoy-ambush", &[spacing], Side::First, |view| {
                let mut threats = Threats::new(view.field);
                threats.refresh(view, &Weights::USUAL);
                view.table.spot_ids().map(|spot| threats.lurking(spot)).filter(|&fire| fire > 0.0).fold(9.0, f32::min)
            })
        });
        assert!(coarse < 1.0 && (fine / coarse - 1.0).abs() < 0.02, "{coarse} {fine}");
    }
}
