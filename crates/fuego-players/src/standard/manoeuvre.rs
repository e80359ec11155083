//! Finds the moves worth making. Every group is matched roughly against every place that it can
//! reach, and only the most promising pairs are worked out in full.

use arrayvec::ArrayVec;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, SpotId};

use super::exposure::{Exposure, Leg};
use super::journey::Journey;
use super::position::Troop;
use super::{Plan, Standard, best_by};

/// The most candidates that are worked out in full for one decision.
const SCRUTINY: usize = 8;
/// The rough chance of being stopped when the way to a place crosses covered ground.
const LANE_HAZARD: f32 = 0.25;

/// A way into dead ground from where a group stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub region: usize,
    /// The first safe spot, which is the group's own if it is already in dead ground.
    pub spot: SpotId,
}

/// Stands on one spot that could move together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group<const W: usize> {
    pub movers: Stands<W>,
    pub from: SpotId,
    pub troop: Troop,
    /// What is lost by leaving.
    pub departure: f32,
    /// Command and its kind let it make several moves in a row.
    pub roams: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<const W: usize> {
    group: Group<W>,
    exit: Option<Exit>,
    to: SpotId,
    /// A hopeful guess.
    rate: f32,
}

impl<const W: usize> Standard<W> {
    pub(super) fn consider_moves(&mut self, view: &View<W>) {
        let mut mobile = view.mobile();
        if let Some(ambush) = view.ambush().filter(|_| view.only_the_head_moves()) {
            mobile = mobile & Stands::one(ambush.head);
        }
        if mobile.is_empty() {
            return;
        }
        self.study_ground(view);
        self.find_dead_ground(view);
        self.candidates.clear();
        mobile.filter(|stand| view.stand(stand).profile.arc).iter().for_each(|stand| self.consider_pivot(view, stand));
        while let Some(first) = mobile.first() {
            let from = view.spot(first);
            let slow = |stand: StandId| view.stand(stand).profile.moves > 0;
            let together = view.at(mobile & view.platoon(first), from);
            let cluster = if slow(first) { Stands::one(first) } else { together - together.filter(slow) };
            mobile -= cluster;
            let exits = self.exits(view, from);
            for movers in self.divisions(view, cluster, from) {
                if !view.in_command(movers, from) {
                    continue;
                }
                let troop = self.troop(view, movers);
                let guided = |stand: StandId| !view.roster().led.has(stand) || view.guides(stand).meets(movers);
                let roams = !slow(first) && movers.iter().all(guided);
                let group = Group { movers, from, troop, departure: self.departure(view, movers, from, troop), roams };
                if troop.weight == 0.0 {
                    self.list_visits(view, group, &exits);
                } else {
                    self.list_posts(view, group, &exits);
                }
                self.consider_assaults(view, &group, &exits);
            }
        }
        for _ in 0..SCRUTINY + self.shortlist.length {
            let best = best_by(0..self.candidates.len(), |index| self.candidates[index].rate);
            let Some((index, _)) = best.filter(|&(_, rate)| rate > self.shortlist.bar() || self.smoke_is_ready(view))
            else {
                break;
            };
            let candidate = self.candidates.swap_remove(index);
            self.scrutinise(view, candidate);
        }
    }

    /// The parts of a cluster that are worth moving: all of it, all but a garrison, one squad, one
    /// crew, or a commander.
    fn divisions(&self, view: &View<W>, cluster: Stands<W>, from: SpotId) -> ArrayVec<Stands<W>, 6> {
        let roster = view.roster();
        let leaders = cluster & roster.leaders.fit();
        let squads = (cluster & roster.squads.fit()) - leaders;
        let crews = cluster - squads - leaders - roster.supporters.fit();
        let guards = view.field.objectives.iter().any(|&feature| view.table.spots_of(feature).has(from));
        let parts = [
            Some(cluster),
            squads.first().filter(|_| guards && squads.len() > 1).map(|garrison| cluster.without(garrison)),
            (!crews.is_empty() && !squads.is_empty()).then_some(cluster - crews),
            squads.first().map(Stands::one),
            crews.first().map(Stands::one),
            (leaders - roster.fighting.fit()).first().map(Stands::one),
        ];
        let mut divisions = ArrayVec::new();
        for part in parts.into_iter().flatten() {
            if !divisions.contains(&part) && !part.within(roster.supporters.fit()) {
                divisions.push(part);
            }
        }
        divisions
    }

    /// The regions of dead ground that adjoin a spot, each by a retreat (M3) if there is one.
    fn exits(&mut self, view: &View<W>, from: SpotId) -> ArrayVec<Exit, 2> {
        let mut exits = ArrayVec::new();
        if self.regions.safe.has(from) {
            exits.push(Exit { region: self.regions.around(view.table, from), spot: from });
            return exits;
        }
        let steps: ArrayVec<SpotId, 12> = view.table.steps(from).and(self.regions.safe.row()).take(12).collect();
        let watched = self.threats.guns(from).meets(self.threats.alert);
        let retreat = steps.iter().find(|&&spot| watched && view.is_retreat(view.side(), from, spot));
        for &spot in retreat.into_iter().chain(&steps) {
            let region = self.regions.around(view.table, spot);
            if !exits.is_full() && exits.iter().all(|exit| exit.region != region) {
                exits.push(Exit { region, spot });
            }
        }
        exits
    }

    /// Lists a group's two most promising destinations.
    fn list_posts(&mut self, view: &View<W>, group: Group<W>, exits: &[Exit]) {
        let (table, w) = (view.table, &self.w);
        let Group { from, troop, .. } = group;
        let start = table[from].at;
        // Each further mover meets only the firers that have not yet missed.
        let file = 1.0 + 0.5 * (group.movers.len() - 1) as f32;
        let (harm, hurdle) = (file * w.stopped * self.stakes.squad, group.departure + w.inertia);
        let leaving = if table[from].feature.is_some() { 0.0 } else { self.post(view, from, false).outlook.hazard };
        let mut best = [(0.0, from, None); 2];
        let mut weigh = |to: SpotId, exit: Option<Exit>, crosses: bool| {
            let post = &self.ground.posts[to.index()];
            let gain = self.arrival(post, troop) + self.discovery(to, troop) - hurdle;
            if gain <= 0.0 {
                return;
            }
            let hazard =
                leaving.max(if crosses { (2.0 * post.outlook.hazard).max(LANE_HAZARD) } else { post.outlook.hazard });
            let gain = gain - harm * hazard - w.distance * start.distance(table[to].at) / 12.0;
            let rate = self.shortlist.rate(gain.max(0.001), 1.0 / (1.0 + file * hazard));
            if rate > best[1].0 && to != from && to != best[0].1 && self.is_open_to(view, &group, to) {
                best[1] = (rate, to, exit);
                if rate > best[0].0 {
                    best.swap(0, 1);
                }
            }
        };
        let destinations = self.ground.destinations.row();
        let exits = if group.roams { exits } else { &[] };
        for &exit in exits {
            let region = &self.regions[exit.region];
            region.reach.row().and(destinations).for_each(|to| weigh(to, Some(exit), !region.border.has(to)));
        }
        if exits.first().is_none_or(|exit| exit.spot != from) {
            let covered =
                |to: SpotId| !table.steps(from).has(to) && !(self.regions.safe.has(from) && self.regions.safe.has(to));
            table.moves(from).and(destinations).for_each(|to| weigh(to, None, covered(to)));
        }
        let listed = best.into_iter().filter(|&(_, to, _)| to != from);
        self.candidates.extend(listed.map(|(rate, to, exit)| Candidate { group, exit, to, rate }));
    }

    /// The gain from walking into a feature that may hide enemies.
    #[inline]
    fn discovery(&self, to: SpotId, troop: Troop) -> f32 {
        if self.threats.density > 0.0 && self.threats.suspects.has(to) {
            self.w.probe
                * self.threats.density.min(1.0)
                * troop.fighters.min(1.0)
                * (1.0 + self.stakes.pressure).max(0.0)
        } else {
            0.0
        }
    }

    fn is_open_to(&self, view: &View<W>, group: &Group<W>, to: SpotId) -> bool {
        let crowd = if view.table[to].structure {
            view.room(view.side(), to, group.movers)
        } else {
            view.rules().table.crowd.into()
        };
        let there = if view.table[to].structure { 0.0 } else { self.ground.posts[to.index()].present.fighters };
        there + group.troop.fighters <= crowd as f32
            && view.at(self.threats.eyes(to), to).is_empty()
            && !self.route.has_failed(view, group.movers, to)
    }

    /// The fighting stands whose leadership changes when these move.
    fn affected(&self, view: &View<W>, movers: Stands<W>) -> Stands<W> {
        let fighting = view.alive(view.side()) & view.roster().fighting.fit();
        fighting.filter(|stand| movers.has(stand) || (view.superiors(stand) | view.guides(stand)).meets(movers))
    }

    /// The loss to expect for commanders on a spot, who are safe only among squads in a feature (F9).
    fn peril(&self, view: &View<W>, commanders: Stands<W>, spot: SpotId) -> f32 {
        let squads = view.alive(view.side()) & view.roster().squads.fit();
        let shielded = commanders.meets(view.hidden()) && view.at(commanders, spot) == commanders
            || !view.sharing_feature(squads, spot).is_empty();
        let worth: f32 = commanders.iter().map(|stand| self.stakes.worth(stand)).sum();
        let alone = if view.near(squads, spot).is_empty() { self.w.cover } else { 0.0 };
        alone
            + if shielded { 0.0 } else { self.w.danger * worth * self.outlook(view, spot, false, Stands::NONE).danger }
    }

    /// Lists the best place for commanders on their own: with the stands that need them most.
    fn list_visits(&mut self, view: &View<W>, group: Group<W>, exits: &[Exit]) {
        let Group { movers, from, .. } = group;
        let led = self.affected(view, movers);
        let stay =
            self.cohesion(view, led, movers, from) - self.peril(view, movers, from) + group.departure + self.w.inertia;
        let mut hosts = if led.is_empty() { view.alive(view.side()) & view.roster().squads.fit() } else { led };
        hosts -= view.at(hosts, from);
        let mut best: Option<Candidate<W>> = None;
        while let Some(to) = hosts.first().map(|host| view.spot(host)) {
            hosts -= view.at(hosts, to);
            let exit = exits.iter().copied().find(|exit| self.regions[exit.region].reach.has(to));
            if exit.is_none() && !view.table.moves(from).has(to) || !self.is_open_to(view, &group, to) {
                continue;
            }
            let gain = self.cohesion(view, led, movers, to) - self.peril(view, movers, to) - stay;
            let hazard = if self.regions.safe.has(to) { 0.0 } else { self.ground.posts[to.index()].outlook.hazard };
            let rate = self.shortlist.rate(gain, 1.0 / (1.0 + hazard));
            if rate > best.map_or(0.0, |best| best.rate) {
                best = Some(Candidate { group, exit, to, rate });
            }
        }
        self.candidates.extend(best);
    }

    /// The safest way for a group to end on a spot: straight there, or round by dead ground.
    pub(super) fn safest_way(
        &self,
        view: &View<W>,
        group: &Group<W>,
        exit: Option<Exit>,
        last: Leg<W>,
    ) -> Option<(Journey<W>, Exposure)> {
        let (table, Group { movers, from, .. }, to) = (view.table, *group, last.to);
        let straight = (from == to || table.moves(from).has(to)) && view.in_command(last.movers, to);
        let mut best = straight.then(|| (from, self.exposure(view, last)));
        if let Some(exit) = exit.filter(|_| group.roams && best.is_none_or(|(_, exposure)| exposure.keep < 1.0)) {
            let walk = |from, to| self.exposure(view, Leg { movers, from, to, assault: false, ..last });
            let out = if exit.spot == from { Exposure::NONE } else { walk(from, exit.spot) };
            let inside = &self.regions[exit.region].inside;
            let mut launches: ArrayVec<(f32, SpotId), 3> = ArrayVec::new();
            for launch in table.moves(to).and(inside.row()).filter(|&launch| launch != from) {
                let entry = (table.distance_squared(launch, to), launch);
                let place = launches.partition_point(|other| other.0 <= entry.0);
                if place < launches.capacity() {
                    launches.truncate(launches.capacity() - 1);
                    launches.insert(place, entry);
                }
            }
            for (_, launch) in launches {
                let exposure = out.then(if inside.has(to) {
                    Exposure::NONE
                } else {
                    self.exposure(view, Leg { from: launch, ..last })
                });
                let has_room = || view.room(view.side(), launch, movers) as f32 >= group.troop.fighters;
                if best.is_none_or(|(_, safest)| exposure.risk() < safest.risk() - 0.005) && has_room() {
                    best = Some((launch, exposure));
                }
                if inside.has(to) || table.steps(to).has(launch) && best.is_some() {
                    break;
                }
            }
        }
        let (launch, mut exposure) = best?;
        if movers.meets(view.hugging()) {
            exposure = self
                .exposure(view, Leg { movers: movers & view.hugging(), from, to: from, assault: false, ..last })
                .then(exposure);
        }
        let exit = exit.map_or(from, |exit| exit.spot);
        Some((Journey { movers, exit, launch, to, assault: None }, exposure))
    }

    fn scrutinise(&mut self, view: &View<W>, Candidate { group, exit, to, .. }: Candidate<W>) {
        let Group { movers, from, troop, .. } = group;
        let all = view.with_escorts(movers, to);
        if (all & view.roster().fighting.fit()).len() > view.room(view.side(), to, all) {
            return;
        }
        let led = self.affected(view, movers);
        let mut gain = self.cohesion(view, led, movers, to) - self.cohesion(view, led, movers, from) - group.departure;
        gain += match troop.weight == 0.0 {
            true => self.peril(view, movers, from) - self.peril(view, movers, to),
            false => self.arrival(&self.ground.posts[to.index()], troop) + self.discovery(to, troop),
        };
        gain -= self.w.distance * view.table.distance_squared(from, to).sqrt() / 12.0;
        if gain <= self.w.inertia {
            return;
        }
        let worth = movers.iter().map(|stand| self.stakes.worth(stand)).sum::<f32>() / movers.len() as f32;
        self.offer_journey(view, Leg { movers, from, to, assault: false, blinded: Stands::NONE }, |standard, leg| {
            let (journey, exposure) = standard.safest_way(view, &group, exit, leg)?;
            let gain = gain * exposure.arriving(movers.len()) - worth * exposure.harm - standard.w.inertia;
            Some(Appraisal { journey, exposure, gain, keep: exposure.keep })
        });
    }

    /// Offers a journey as it stands, and behind smoke if that would make it better.
    pub(super) fn offer_journey(
        &mut self,
        view: &View<W>,
        leg: Leg<W>,
        appraise: impl Fn(&Self, Leg<W>) -> Option<Appraisal<W>>,
    ) {
        let Some(open) = appraise(self, leg) else { return };
        self.shortlist.offer(Plan::Go(open.journey), open.gain, open.keep);
        let Some((gun, point)) = open.exposure.worst.filter(|_| self.smoke_is_ready(view)) else { return };
        let (at, table) = (view.spot(gun), view.table);
        let Some(smoke) =
            self.smoke_on(view, at, Facing::toward(table[point].at - table[at].at)).filter(|_| at != point)
        else {
            return;
        };
        if let Some(screened) = appraise(self, Leg { blinded: view.at(self.threats.known, at), ..leg }) {
            let lands = f32::from(7u8.saturating_sub(view.rules().indirect.smoke_on)) / 6.0;
            let gain = self.w.smoke * lands * (screened.gain - open.gain.max(0.0)) - self.w.mission;
            self.shortlist.offer(Plan::Screened(smoke, screened.journey), gain, 1.0);
        }
    }

    /// F8: turns a weapon that has an enemy in sight but none in its arc.
    fn consider_pivot(&mut self, view: &View<W>, stand: StandId) {
        let (at, movers) = (view.spot(stand), Stands::one(stand));
        let eyes = self.threats.eyes(at);
        if eyes.is_empty() || eyes.iter().any(|enemy| view.in_arc(stand, view.spot(enemy))) {
            return;
        }
        let pivot = Choice::Pivot { stand, facing: self.facing_from(view, at) };
        if view.check(pivot).is_ok() {
            let outlook = self.outlook(view, at, false, Stands::NONE);
            let exposure = self.exposure(view, Leg { movers, from: at, to: at, assault: false, blinded: Stands::NONE });
            let shots =
                self.w.fire * outlook.prize * self.troop(view, movers).punch[usize::from(outlook.prize_in_cover)];
            let cost = self.stakes.worth(stand) * exposure.harm + self.w.hiding * self.exposed_by(view, movers);
            self.shortlist.offer(Plan::Now(pivot), shots * exposure.through[0] - cost, exposure.keep);
        }
    }
}

/// A journey with all that is expected of it.
pub(super) struct Appraisal<const W: usize> {
    pub journey: Journey<W>,
    pub exposure: Exposure,
    pub gain: f32,
    pub keep: f32,
}
