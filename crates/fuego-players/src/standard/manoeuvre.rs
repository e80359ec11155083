//! Finds the moves worth making. Every group is matched roughly against every place that it can
//! reach, and only the most promising pairs are worked out in full.

use arrayvec::ArrayVec;
use fuego_core::{StandId, Stands, View};
use fuego_table::SpotId;

use super::exposure::Leg;
use super::position::Troop;
use super::ways::Appraisal;
use super::{Prospect, Standard, best_by};

/// The most candidates that are worked out in full for one decision.
const SCRUTINY: usize = 5;
/// The rough chance of being stopped when the way to a place crosses covered ground.
const LANE_HAZARD: f32 = 0.25;

/// Stands on one spot that could move together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group<const W: usize> {
    pub movers: Stands<W>,
    pub from: SpotId,
    pub troop: Troop,
    /// What is lost by leaving.
    pub departure: f32,
    /// The dead ground around it, if command and its kind let it make several moves in a row.
    pub region: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate<const W: usize> {
    group: Group<W>,
    to: SpotId,
    /// A hopeful guess.
    prospect: Prospect<W>,
}

/// The stands that had nowhere better to be, which need no second look until something changes.
#[derive(Default)]
pub(super) struct Settled<const W: usize> {
    stands: Stands<W>,
    since: Option<(u32, u32, Stands<W>)>,
    /// The stands that were pinned or suppressed at the last look.
    shaken: Stands<W>,
}

impl<const W: usize> Settled<W> {
    pub fn unsettle(&mut self, view: &View<W>, stands: Stands<W>) {
        for stand in stands {
            self.stands -= view.platoon(stand) | view.superiors(stand);
        }
    }
}

impl<const W: usize> Standard<W> {
    /// The mobile stands that may have a move worth making.
    fn restless(&mut self, view: &View<W>) -> Stands<W> {
        let (settled, shaken) = (&mut self.settled, view.alive(view.side()) & (view.pinned() | view.suppressed()));
        let now = Some((self.threats.version, view.minutes(), view.dead()));
        if std::mem::replace(&mut settled.since, now) != now || self.shortlist.length > 1 {
            settled.stands = Stands::NONE;
        }
        let before = std::mem::replace(&mut settled.shaken, shaken);
        settled.unsettle(view, before - shaken);
        (shaken - before).iter().for_each(|stand| settled.stands -= view.superiors(stand));
        let mobile = view.mobile() - settled.stands;
        view.ambush().filter(|_| view.only_the_head_moves()).map_or(mobile, |ambush| mobile & Stands::one(ambush.head))
    }

    pub(super) fn consider_moves(&mut self, view: &View<W>) {
        let mut restless = self.restless(view);
        if restless.is_empty() {
            return;
        }
        self.study_ground(view);
        self.find_dead_ground(view);
        self.candidates.clear();
        self.tempted = Stands::NONE;
        let mut examined = Stands::NONE;
        while let Some(first) = restless.first() {
            let from = view.spot(first);
            if view.roster().vehicles.has(first) {
                (restless, examined) = (restless.without(first), examined.with(first));
                self.consider_driving(view, first);
                continue;
            }
            let slow = |stand: StandId| view.stand(stand).profile.moves > 0;
            let alone = slow(first) || view.only_the_head_moves();
            let together = view.at(view.mobile() & view.platoon(first), from);
            let cluster = if alone { Stands::one(first) } else { together - together.filter(slow) };
            (restless, examined) = (restless - cluster, examined | cluster);
            cluster
                .iter()
                .filter(|&stand| view.stand(stand).profile.arc)
                .for_each(|stand| self.consider_pivot(view, stand));
            self.consider_exit(view, cluster, from);
            for movers in self.divisions(view, cluster, from) {
                let commanders = !movers.meets(view.roster().fighting.fit() | view.roster().batteries.fit());
                if commanders
                    && !movers.meets(view.roster().combatants.fit())
                    && !self.is_wanted_elsewhere(view, movers, from)
                {
                    continue;
                }
                let guided = |stand: StandId| view.guides(stand).meets(movers);
                let roams = self.w.range > 0.0
                    && view.moves_left(first) == u8::MAX
                    && (movers & view.roster().led.fit()).iter().all(guided);
                if !roams && !view.in_command(movers, from) {
                    continue;
                }
                let (troop, region) = (self.troop(view, movers), roams.then(|| self.region_around(view, from)));
                let group = Group { movers, from, troop, departure: self.departure(view, movers, from, troop), region };
                if troop.weight > 0.0 {
                    self.list_posts(view, group);
                } else if self.is_wanted_elsewhere(view, movers, from) {
                    self.list_visits(view, group);
                }
                self.consider_assaults(view, &group);
            }
        }
        for _ in 0..SCRUTINY * self.shortlist.length {
            let wanted =
                (0..self.candidates.len()).filter(|&index| self.shortlist.wants(&self.candidates[index].prospect));
            let Some((index, _)) = best_by(wanted, |index| self.candidates[index].prospect.rate(self.w.patience))
            else {
                break;
            };
            let candidate = self.candidates.swap_remove(index);
            self.scrutinise(view, candidate);
        }
        let unweighed = self.candidates.iter().fold(Stands::NONE, |all, candidate| all | candidate.group.movers);
        if !view.only_the_head_moves() {
            self.settled.stands |= examined - self.tempted - unweighed;
        }
    }

    /// The parts of a cluster that are worth moving: all of it, all but a garrison, all but its crews,
    /// one squad, one crew, or a commander.
    fn divisions(&self, view: &View<W>, cluster: Stands<W>, from: SpotId) -> ArrayVec<Stands<W>, 6> {
        let roster = view.roster();
        let leaders = cluster & roster.leaders.fit();
        let squads = (cluster & roster.squads.fit()) - leaders;
        let crews = cluster - squads - leaders - roster.supporters.fit();
        let guards = || view.objectives_at(from).next().is_some();
        // One squad goes off alone only to take an objective, or to look for the enemy.
        let has_errands = !view.field.objectives.is_empty()
            || self.threats.density > 0.0
            || squads.len() == 1
            || !self.ground.errands.is_empty();
        let parts = [
            Some(cluster),
            squads.first().filter(|_| squads.len() > 1 && guards()).map(|garrison| cluster.without(garrison)),
            (!crews.is_empty() && !squads.is_empty()).then_some(cluster - crews),
            // At night it could not come back, nor be followed up.
            squads.first().filter(|_| has_errands && (!view.is_night() || squads.len() == 1)).map(Stands::one),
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

    /// Lists a group's two most promising destinations.
    fn list_posts(&mut self, view: &View<W>, group: Group<W>) {
        let (table, w, safe) = (view.table, &self.w, &self.regions.safe);
        let Group { from, troop, .. } = group;
        // Each further mover meets only the firers that have not yet missed.
        let file = 1.0 + 0.5 * (group.movers.len() - 1) as f32;
        let harm = file * w.stopped * self.stakes.squad;
        let leaving = if table[from].feature.is_some() { 0.0 } else { self.post(view, from, false).outlook.hazard };
        // Smoke may take most of the risk out of a move.
        let unscreened = if self.smoke_is_ready(view) { 0.5 } else { 1.0 };
        let (reach, border) = match group.region.map(|region| &self.regions[region]) {
            Some(region) => (region.reach.row(), region.border.row()),
            None => (table.moves(from), if safe.has(from) { safe.row() } else { table.around(from) }),
        };
        let spared = 1.0 - self.dread(view);
        let (scale, hurdle) = (self.scale(troop), group.departure + w.inertia);
        let specialists = self.specialists(view, group.movers);
        let mut best = [(0.0, from, Prospect::of_move(group.movers, 0.0, 0.0)); 2];
        for to in reach.and(self.ground.destinations.row()) {
            let post = &self.ground.posts[to.index()];
            let gain = self.arrival(post, &scale) - hurdle + self.calling_of(view, specialists, to);
            if gain <= best[1].0 * w.resolve {
                continue;
            }
            let crosses = !border.has(to) && !table.around(from).has(to);
            let hazard = if crosses { (2.0 * post.outlook.hazard).max(LANE_HAZARD) } else { post.outlook.hazard };
            let hazard = unscreened * hazard.max(leaving);
            let gain = gain - harm * hazard - w.distance * table.distance_squared(from, to).sqrt() / 12.0;
            let detour = if table.moves(from).has(to) { 1.0 } else { spared };
            let prospect = Prospect::of_move(group.movers, gain * detour, spared / (1.0 + file * hazard));
            let rate = prospect.rate(w.resolve);
            if rate > best[1].0 && to != from && self.is_open_to(view, &group, to) {
                // Two spots of one place are no choice.
                let same_place = best[0].1 != from
                    && table[to].feature == table[best[0].1].feature
                    && (table[to].feature.is_some() || table.around(to).has(best[0].1));
                match (rate > best[0].0, same_place) {
                    (true, true) => best[0] = (rate, to, prospect),
                    (true, false) => best = [(rate, to, prospect), best[0]],
                    (false, false) => best[1] = (rate, to, prospect),
                    (false, true) => {}
                }
            }
        }
        let listed = best.into_iter().filter(|&(_, to, _)| to != from);
        self.candidates.extend(listed.map(|(_, to, prospect)| Candidate { group, to, prospect }));
    }

    fn is_open_to(&self, view: &View<W>, group: &Group<W>, to: SpotId) -> bool {
        // Only squads go to find out whether a place is held.
        (group.movers.meets(view.roster().squads.fit()) || !self.threats.suspects.has(to))
            && group.troop.fighters <= view.room(view.side(), to, group.movers) as f32
            && view.at(self.threats.eyes(to), to).is_empty()
            && !self.route.has_failed(view, group.movers, to)
            && view.may_all_go(group.movers, group.from, to, false)
    }

    /// Lists the best place for commanders on their own: with the stands that need them most.
    fn list_visits(&mut self, view: &View<W>, group: Group<W>) {
        let Group { movers, from, .. } = group;
        let led = self.affected(view, movers);
        let reach = group.region.map_or(view.table.moves(from), |region| self.regions[region].reach.row());
        let mut hosts = if led.is_empty() { view.alive(view.side()) & view.roster().squads.fit() } else { led };
        hosts = hosts.filter(|host| view.spot(host) != from && reach.has(view.spot(host)));
        let worth_at = |spot| self.cohesion(view, led, movers, spot) - self.peril(view, movers, spot);
        let (mut best, mut stay) = (None::<Candidate<W>>, None);
        while let Some(to) = hosts.first().map(|host| view.spot(host)) {
            hosts -= view.at(hosts, to);
            let gain = worth_at(to) - *stay.get_or_insert_with(|| worth_at(from)) - group.departure - self.w.inertia;
            let hazard = if self.regions.safe.has(to) { 0.0 } else { self.ground.posts[to.index()].outlook.hazard };
            let prospect = Prospect::of_move(movers, gain, 1.0 / (1.0 + hazard));
            if prospect.rate(self.w.resolve) > best.map_or(0.0, |best| best.prospect.rate(self.w.resolve))
                && self.is_open_to(view, &group, to)
            {
                best = Some(Candidate { group, to, prospect });
            }
        }
        self.candidates.extend(best);
    }

    fn scrutinise(&mut self, view: &View<W>, Candidate { group, to, .. }: Candidate<W>) {
        let Group { movers, from, troop, .. } = group;
        let all = view.with_escorts(movers, to);
        if (all & view.roster().fighting.fit()).len() > view.room(view.side(), to, all) {
            return;
        }
        let led = self.affected(view, movers);
        let mut gain = self.cohesion(view, led, movers, to) - self.cohesion(view, led, movers, from) - group.departure;
        gain += match troop.weight == 0.0 {
            true => self.peril(view, movers, from) - self.peril(view, movers, to),
            false => self.arrival(&self.ground.posts[to.index()], &self.scale(troop)),
        };
        gain += self.calling_of(view, self.specialists(view, movers), to);
        if gain <= self.w.inertia {
            return;
        }
        let worth = self.stakes.mean_worth(movers);
        let leg = Leg { movers, from, to, assault: false, blinded: Stands::NONE };
        self.offer_journey(view, leg, |standard, leg| {
            let way = standard.safest_way(view, &group, leg)?;
            let (w, exposure) = (&standard.w, &way.exposure);
            let gain =
                gain * exposure.arriving(movers.len()) - worth * exposure.harm - w.distance * way.feet - w.inertia;
            Some(Appraisal { gain, keep: exposure.keep, way })
        });
    }
}
