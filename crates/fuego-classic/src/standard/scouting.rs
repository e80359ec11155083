//! Matches a group roughly against every place that it can reach, to find the few that are worth a closer look.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};
use fuego_core::View;
use fuego_table::{LANES, SpotId, bits_of};

use super::manoeuvre::{Candidate, Group};
use super::posts::Part;
use super::{Prospect, Standard};

/// The rough chance of being stopped when the way to a place crosses covered ground.
const LANE_HAZARD: f32 = 0.25;

impl<const W: usize> Standard<W> {
    /// Lists a group's two most promising destinations.
    pub(super) fn list_posts(&mut self, view: &View<W>, group: Group<W>) {
        let best = dispatch!(view.table.level(), simd => self.best_posts(simd, view, &group));
        let listed = best.into_iter().filter(|&(_, to, _)| to != group.from);
        self.candidates.extend(listed.map(|(_, to, prospect)| Candidate { group, to, prospect }));
    }

    #[inline(always)]
    fn best_posts<S: Simd>(&self, simd: S, view: &View<W>, group: &Group<W>) -> [(f32, SpotId, Prospect<W>); 2] {
        let (table, w, safe) = (view.table, &self.w, &self.regions.safe);
        let Group { from, troop, .. } = *group;
        // Each further mover meets only the firers that have not yet missed.
        let file = 1.0 + 0.5 * (group.movers.len() - 1) as f32;
        let harm = file * w.stopped * self.stakes.squad;
        let leaving = if table[from].feature.is_some() { 0.0 } else { self.post(view, from, false).outlook.hazard };
        // Smoke may take most of the risk out of a move.
        let unscreened = if self.has_smoke { 0.5 } else { 1.0 };
        let (reach, border) = match group.region.map(|region| &self.regions[region]) {
            Some(region) => (region.reach.row(), region.border.row()),
            None => (table.moves(from), if safe.has(from) { safe.row() } else { table.around(from) }),
        };
        let spared = 1.0 - self.dread;
        let (scale, hurdle) = (self.scale(troop), group.departure + w.inertia);
        let specialists = self.specialists(view, group.movers);
        let mut best = [(0.0, from, Prospect::of_move(group.movers, 0.0, 0.0)); 2];
        for (index, posts) in self.ground.posts.vectors.iter().enumerate() {
            let places = reach.vector(index) & self.ground.destinations.row().vector(index);
            if places == 0 {
                continue;
            }
            let spot = |lane: usize| SpotId::new(LANES * index + lane);
            let mut hoped = scale.arrivals(simd, posts) - hurdle;
            let unusual =
                if specialists.is_empty() { places & self.ground.posts.occupied.row().vector(index) } else { places };
            for lane in bits_of(unusual) {
                let arrival = self.arrival(&self.ground.posts.get(spot(lane)), &scale);
                hoped[lane] = arrival - hurdle + self.calling_of(view, specialists, spot(lane));
            }
            let places = places & hoped.simd_gt(best[1].0 * w.resolve).to_bitmask();
            if places == 0 {
                continue;
            }
            let close = mask32x16::from_bitmask(simd, border.vector(index) | table.around(from).vector(index));
            let there = f32x16::load_array_ref(simd, &posts[Part::Hazard as usize]);
            let hazard = close.select(there, (there * 2.0).max(LANE_HAZARD)).max(leaving) * unscreened;
            let inches = table.coordinates().vector(simd, index).distance_squared(table[from].at).sqrt();
            let gain = hoped - hazard * harm - inches * w.distance / 12.0;
            let gain = mask32x16::from_bitmask(simd, table.moves(from).vector(index)).select(gain, gain * spared);
            let keep = f32x16::splat(simd, spared) / (hazard * file + 1.0);
            let rates = gain / (f32x16::splat(simd, 1.0) - keep + w.resolve);
            for lane in bits_of(places & rates.simd_gt(best[1].0).to_bitmask()) {
                let (to, rate) = (spot(lane), rates[lane]);
                if rate <= best[1].0 || hoped[lane] <= best[1].0 * w.resolve || to == from {
                    continue;
                }
                // Two spots of one place are no choice.
                let same_place = best[0].1 != from
                    && table[to].feature == table[best[0].1].feature
                    && (table[to].feature.is_some() || table.around(to).has(best[0].1));
                let is_best = rate > best[0].0;
                if (is_best || !same_place) && self.is_open_to(view, group, to) {
                    if is_best && !same_place {
                        best[1] = best[0];
                    }
                    best[usize::from(!is_best)] = (rate, to, Prospect::of_move(group.movers, gain[lane], keep[lane]));
                }
            }
        }
        best
    }

    fn is_open_to(&self, view: &View<W>, group: &Group<W>, to: SpotId) -> bool {
        // Only squads go to find out whether a place is held.
        (group.movers.meets(view.roster().squads.fit()) || !self.threats.suspects.has(to))
            && group.troop.fighters <= self.ours.room(view, to, group.movers) as f32
            && view.at(self.threats.eyes(to), to).is_empty()
            && !self.route.has_failed(view, group.movers, to)
            && view.may_all_go(group.movers, group.from, to, false)
    }

    /// Lists the best place for commanders on their own: with the stands that need them most.
    pub(super) fn list_visits(&mut self, view: &View<W>, group: Group<W>) {
        let Group { movers, from, .. } = group;
        let led = self.affected(view, movers);
        let reach = group.region.map_or(view.table.moves(from), |region| self.regions[region].reach.row());
        let mut hosts = if led.is_empty() { view.alive(view.side()) & view.roster().squads.fit() } else { led };
        hosts = hosts.filter(|host| view.spot(host) != from && reach.has(view.spot(host)));
        let worth_at = |spot| self.cohesion(view, led, movers, spot) - self.peril(view, movers, spot);
        let (mut best, mut stay) = (None::<Candidate<W>>, None);
        while let Some(to) = hosts.first().map(|host| view.spot(host)) {
            hosts -= self.ours.on(to);
            let gain = worth_at(to) - *stay.get_or_insert_with(|| worth_at(from)) - group.departure - self.w.inertia;
            let hazard = if self.regions.safe.has(to) { 0.0 } else { self.ground.posts.get(to).outlook.hazard };
            let prospect = Prospect::of_move(movers, gain, 1.0 / (1.0 + hazard));
            if prospect.rate(self.w.resolve) > best.map_or(0.0, |best| best.prospect.rate(self.w.resolve))
                && self.is_open_to(view, &group, to)
            {
                best = Some(Candidate { group, to, prospect });
            }
        }
        self.candidates.extend(best);
    }
}
