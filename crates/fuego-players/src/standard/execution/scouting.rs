//! Matches a group roughly against every place that it can reach, to find the two that are worth a closer look: the best
//! that is reached through dead ground alone, and the best that is not.

use fearless_simd::{dispatch, f32x16, prelude::*};
use fuego_core::{Stands, View};
use fuego_table::{LANES, Row, SpotId, bits_of};

use super::manoeuvre::{Aim, Candidate, Group};
use crate::judgement::facts::{Passage, Place, Promise, Shift, eased};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::posts::{Part, flags, load};
use crate::standard::{Standard, best_by};

/// The rough chance of being stopped when the way to a place crosses covered ground.
const LANE_HAZARD: f32 = 0.2;
/// The merit of a place that is worth one squad by rule of thumb.
const MERIT_OF_A_SQUAD: f32 = 5.0;

/// The places of each kind that are compared in training, and the merit below which all are as bad as each other.
const PLACES_TRIED: usize = 3;
const WORST_MERIT: f32 = -8.0;

/// R2: the merit of a commander's safe walk to a suppressed stand that he would help to rally.
const OFFICER_FIRST: f32 = 8.0;

type Terms<T = f32> = [T; Place::NAMES.len()];

impl<const W: usize> Standard<W> {
    pub(crate) fn list_posts(&mut self, view: &View<W>, group: &Group<W>) {
        let (facts, plain) = self.plain_weights(group);
        let weights = self.judge.weigh(&facts, plain);
        let best = dispatch!(view.table.level(), simd => self.best_posts(simd, view, group, &weights));
        best.into_iter().flatten().for_each(|to| self.list_post(view, group, to));
        if self.judge.takes_a_sample() {
            self.try_other_places(view, group, &facts, &weights);
        }
    }

    fn plain_weights(&self, group: &Group<W>) -> (Facts, Terms) {
        let (scale, claims) = (self.scale(group.troop), group.troop.fighters.min(1.0));
        let by_rule_of_thumb = Place {
            open_prize: 2.0 * scale.prize[0],
            covered_prize: 2.0 * scale.prize[1],
            danger: -0.5 * scale.danger,
            hazard: -0.25 * self.w.stopped * self.stakes.squad * (1.0 + group.troop.fighters),
            discovery: 0.2 * claims,
            setting: 0.5 * group.troop.weight,
            remoteness: -2.0 * scale.remoteness * (1.0 + 0.3 * self.temperament.boldness),
            unclaimed: claims,
            calling: 1.0,
            feet: -0.04,
            dash: 0.1,
            joining: 0.1,
            ..Place::default()
        };
        let facts = Facts::new(Question::Destination, &[&group.facts.values()]);
        (facts, by_rule_of_thumb.values().map(|worth| MERIT_OF_A_SQUAD * worth))
    }

    /// The spots that a group can reach at all, in safety, and by a short dash from safety.
    #[inline(always)]
    fn reach<'s>(&'s self, view: &'s View<W>, group: &Group<W>) -> [Row<'s>; 3] {
        let (table, safe) = (view.table, self.regions.safe.row());
        match group.region.map(|region| &self.regions[region]) {
            Some(region) => [region.reach.row(), region.inside.row(), region.border.row()],
            None => [table.moves(group.from), safe, if safe.has(group.from) { safe } else { table.around(group.from) }],
        }
    }

    /// The terms of sixteen places, as a group would find them.
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, view: &View<W>, group: &Group<W>, index: usize) -> Terms<f32x16<S>> {
        let (table, from, posts) = (view.table, group.from, &self.ground.posts.vectors[index]);
        let (mut calling, specialists) = (f32x16::splat(simd, 0.0), self.specialists(view, group.movers));
        if !specialists.is_empty() {
            for lane in bits_of(self.ground.destinations.row().vector(index)) {
                calling[lane] = self.calling_of(view, specialists, SpotId::new(LANES * index + lane));
            }
        }
        let support = load(simd, &posts[Part::Support as usize])
            - flags(simd, table.sight(from).vector(index)) * group.troop.fighters;
        let commanded = group.pc_at.map_or(u64::MAX, |at| table.sight(at).vector(index));
        Place {
            open_prize: load(simd, &posts[Part::OpenPrize as usize]).min(6.0) * 0.5,
            covered_prize: load(simd, &posts[Part::CoveredPrize as usize]).min(6.0) * 0.5,
            danger: load(simd, &posts[Part::Danger as usize]).min(2.0) * 2.0,
            hazard: load(simd, &posts[Part::Hazard as usize]).min(1.5) * (2.0 * self.temperament.wariness),
            discovery: load(simd, &posts[Part::Discovery as usize]) * 5.0,
            setting: load(simd, &posts[Part::Setting as usize]) * 2.0,
            remoteness: load(simd, &posts[Part::Remoteness as usize]).min(8.0) * 0.5,
            unclaimed: load(simd, &posts[Part::Unclaimed as usize]).min(4.0),
            cover: load(simd, &posts[Part::Cover as usize]),
            indoors: load(simd, &posts[Part::Indoors as usize]),
            objective: load(simd, &posts[Part::Objective as usize]),
            covering: load(simd, &posts[Part::Covering as usize]),
            watching: load(simd, &posts[Part::Watching as usize]),
            overlooked: load(simd, &posts[Part::Overlooked as usize]),
            closeness: load(simd, &posts[Part::Closeness as usize]),
            contact: load(simd, &posts[Part::Contact as usize]),
            ripe_contact: load(simd, &posts[Part::RipeContact as usize]),
            gateway: load(simd, &posts[Part::Gateway as usize]),
            support: support.min(6.0) * 0.25,
            company: load(simd, &posts[Part::Company as usize]) * 0.5,
            calling,
            feet: table.coordinates().vector(simd, index).distance_squared(table[from].at).sqrt() * (1.0 / 24.0),
            straight: flags(simd, table.moves(from).vector(index)),
            dash: flags(simd, self.reach(view, group)[2].vector(index) | table.around(from).vector(index)),
            commanded: flags(simd, commanded),
            joining: flags(simd, commanded & group.shared_target.map_or(0, |at| table.sight(at).vector(index))),
        }
        .values()
    }

    #[inline(always)]
    fn best_posts<S: Simd>(
        &mut self,
        simd: S,
        view: &View<W>,
        group: &Group<W>,
        weights: &Terms,
    ) -> [Option<SpotId>; 2] {
        let mut best = [(f32::MIN, None); 2];
        for index in 0..self.ground.posts.vectors.len() {
            let [reach, safe, _] = self.reach(view, group).map(|spots| spots.vector(index));
            let places = reach & self.ground.destinations.row().vector(index);
            if places == 0 {
                continue;
            }
            let crowding = load(simd, &self.ground.posts.vectors[index][Part::Crowding as usize]);
            let mut merits = (load(simd, self.judge.draws()) - crowding) * self.judge.whim();
            for (term, &weight) in self.terms(simd, view, group, index).into_iter().zip(weights) {
                merits += term * weight;
            }
            for (best, places) in best.iter_mut().zip([places & safe, places & !safe]) {
                for lane in bits_of(places & merits.simd_gt(best.0).to_bitmask()) {
                    let to = SpotId::new(LANES * index + lane);
                    if merits[lane] > best.0 && self.is_open_to(view, group, to) {
                        *best = (merits[lane], Some(to));
                    }
                }
            }
        }
        best.map(|(_, to)| to)
    }

    fn terms_of(&self, view: &View<W>, group: &Group<W>, to: SpotId) -> Terms {
        let (index, lane) = (to.index() / LANES, to.index() % LANES);
        dispatch!(view.table.level(), simd => self.terms(simd, view, group, index).map(|term| term[lane]))
    }

    /// In training, works out the moves to a few places that could have been listed, and notes which were the better.
    fn try_other_places(&mut self, view: &View<W>, group: &Group<W>, facts: &Facts, weights: &Terms) {
        let (look, best, offers) = (self.hopes.current.take(), self.options.best, self.options.list.len());
        let mut tried = [Vec::new(), Vec::new()];
        for _ in 0..PLACES_TRIED {
            let places = dispatch!(view.table.level(), simd => self.best_posts(simd, view, group, weights));
            for (tried, to) in tried.iter_mut().zip(places).filter_map(|(tried, to)| Some((tried, to?))) {
                let first = self.candidates.len();
                self.list_post(view, group, to);
                (first..self.candidates.len()).for_each(|candidate| self.work_out(view, candidate));
                let merit = self.options.list.drain(offers..).map(|offer| offer.merit).fold(WORST_MERIT, f32::max);
                tried.push((merit, self.terms_of(view, group, to)));
                self.candidates.truncate(first);
            }
        }
        (self.hopes.current, self.options.best) = (look, best);
        tried.iter().for_each(|tried| self.judge.note_merits(facts, tried));
    }

    fn is_open_to(&self, view: &View<W>, group: &Group<W>, to: SpotId) -> bool {
        // Only squads go to find out whether a place is held.
        to != group.from
            && (group.movers.meets(view.roster().squads.fit()) || !self.threats.suspects.has(to))
            && (group.troop.fighters == 0.0 || self.ours.room(view, to, group.movers) > 0)
            && view.at(self.threats.eyes(to), to).is_empty()
            && !self.route.has_failed(view, group.movers, to)
            && view.may_all_go(group.movers, group.from, to, false)
    }

    /// T4: some stands, less the fighting ones that there is no room for. Crews stay behind before squads do.
    pub(crate) fn those_that_fit(&self, view: &View<W>, mut movers: Stands<W>, to: SpotId) -> Stands<W> {
        let (roster, room) = (view.roster(), self.ours.room(view, to, movers));
        let fighters = |movers| view.with_escorts(movers, to) & roster.fighting.fit();
        while fighters(movers).len() > room {
            let others = (movers & roster.fighting.fit()) - roster.leaders.fit();
            let Some(stayer) = (others - roster.squads.fit()).first().or(others.first()) else { return Stands::NONE };
            movers.remove(stayer);
        }
        movers
    }

    fn list_post(&mut self, view: &View<W>, whole: &Group<W>, to: SpotId) {
        let (movers, from) = (self.those_that_fit(view, whole.movers, to), whole.from);
        let is_split = movers != whole.movers;
        if is_split && (!movers.meets(view.roster().fighting.fit()) || self.route.has_failed(view, movers, to)) {
            return;
        }
        let group = if is_split { self.group(view, movers, from, whole.region) } else { *whole };
        let (led, post) = (self.affected(view, movers), self.post(view, to, false));
        let cohesion = self.cohesion(view, led, movers, to) - group.cohesion;
        let arrival = match group.troop.weight == 0.0 {
            true => self.peril(view, movers, from) - self.peril(view, movers, to),
            false => self.arrival(&post, &self.scale(group.troop)),
        };
        let gain = arrival + cohesion - group.departure + self.calling_of(view, self.specialists(view, movers), to);
        let shift = self.shift(view, movers, to, cohesion);
        let blank = (Promise::default().values(), Passage::default().values());
        let terms = self.terms_of(view, &group, to);
        let facts = Facts::new(Question::Move, &[&blank.0, &blank.1, &group.facts.values(), &terms, &shift.values()]);
        let daring = (self.ground.posts.of(from, Part::Remoteness) - post.remoteness).clamp(-1.0, 1.0);
        let is_a_call = group.troop.weight == 0.0 && gain > 0.0 && self.would_help_rally(view, movers, to);
        let (aim, drill) = (Aim::Post(gain), if is_a_call { OFFICER_FIRST } else { 0.0 });
        let (passage, keep) = self.guess_passage(view, &group, to, post.outlook.hazard);
        let hope = gain.min(gain * passage.arriving) - passage.harm * self.stakes.squad - self.w.inertia;
        self.list(
            Candidate {
                group,
                to,
                aim,
                facts,
                daring,
                drill,
                merit: 0.0,
                is_worked_out: false,
                look: self.hopes.current,
            },
            hope,
            keep,
            passage,
        );
    }

    fn shift(&self, view: &View<W>, movers: Stands<W>, to: SpotId, cohesion: f32) -> Shift {
        let (first, posts) = (movers.first().unwrap_or_default(), &self.ground.posts);
        let mates = (view.company(first) & view.able(view.side()) & view.roster().armed.fit()) - movers;
        let target = self.target_from(view, to, self.threats.eyes(to));
        let crossfire = target.map(|target| view.covering(mates, view.spot(target)));
        let (mut best_shot, mut worst_danger) = (0.0f32, 0.0f32);
        for post in posts.occupied.iter().map(|spot| posts.get(spot)) {
            best_shot =
                best_shot.max(post.outlook.prize * post.present.punch[usize::from(post.outlook.prize_in_cover)]);
            worst_danger = worst_danger.max(post.outlook.danger);
        }
        Shift {
            cohesion: eased(2.0 * cohesion),
            crossfire: crossfire.map_or(0.0, |firers| firers.len().min(4) as f32 / 2.0),
            best_shot: eased(best_shot),
            worst_danger: eased(2.0 * worst_danger),
        }
    }

    /// A hopeful guess at the way to a place that has this hazard, and at the chance of keeping the initiative.
    pub(crate) fn guess_passage(&self, view: &View<W>, group: &Group<W>, to: SpotId, there: f32) -> (Passage, f32) {
        let (table, from) = (view.table, group.from);
        let leaving = if table[from].feature.is_some() { 0.0 } else { self.ground.posts.of(from, Part::Hazard) };
        let is_close = self.reach(view, group)[2].has(to) || table.around(from).has(to);
        // Smoke may take most of the risk out of a move.
        let unscreened = if self.has_smoke { 0.5 } else { 1.0 };
        let hazard = if is_close { there } else { (1.5 * there).max(LANE_HAZARD) }.max(leaving);
        let hazard = hazard * unscreened * self.temperament.wariness;
        // Each further mover meets only the firers that have not yet missed.
        let stops = hazard * (0.5 + 0.5 * group.movers.len() as f32);
        let (harm, feet) = (eased(stops * self.w.stopped), table.distance_squared(from, to).sqrt() / 24.0);
        (
            Passage { harm, arriving: 1.0 / (1.0 + hazard), feet, ..Passage::default() },
            (1.0 - self.dread) / (1.0 + stops),
        )
    }

    /// Lists the best place for commanders on their own: with the stands that need them most.
    pub(crate) fn list_visits(&mut self, view: &View<W>, group: &Group<W>) {
        let (Group { movers, from, .. }, reach) = (*group, self.reach(view, group)[0]);
        let led = self.affected(view, movers);
        let mut hosts = if led.is_empty() { view.alive(view.side()) & view.roster().squads.fit() } else { led };
        hosts = hosts.filter(|host| view.spot(host) != from && reach.has(view.spot(host)));
        let spots = std::iter::from_fn(|| {
            let to = view.spot(hosts.first()?);
            hosts -= self.ours.on(to);
            Some(to)
        });
        let worth = |to| {
            let hazard = if self.regions.safe.has(to) { 0.0 } else { self.ground.posts.of(to, Part::Hazard) };
            self.cohesion(view, led, movers, to) - self.peril(view, movers, to) - 0.2 * hazard
        };
        if let Some((to, _)) = best_by(spots.filter(|&to| self.is_open_to(view, group, to)), worth) {
            self.list_post(view, group, to);
        }
    }
}
