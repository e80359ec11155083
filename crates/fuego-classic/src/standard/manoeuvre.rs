//! Finds the moves worth making. Every group is matched roughly against every place that it can
//! reach, and only the most promising pairs are worked out in full.

use arrayvec::ArrayVec;
use fuego_core::{StandId, Stands, View};
use fuego_table::SpotId;

use super::exposure::Leg;
use super::posts::Troop;
use super::ways::Appraisal;
use super::{Prospect, Standard, best_by};

/// The most candidates that are worked out in full for one decision.
const SCRUTINY: usize = 5;

/// The fewest move actions left with which a way round by dead ground is planned.
const ROAMING: u8 = 5;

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
    pub group: Group<W>,
    pub to: SpotId,
    /// A hopeful guess.
    pub prospect: Prospect<W>,
}

impl<const W: usize> Standard<W> {
    pub(super) fn consider_moves(&mut self, view: &View<W>) {
        let mobile = view.mobile();
        let mut restless = self.restless(view, mobile);
        if restless.is_empty() {
            return;
        }
        self.study_ground(view);
        self.find_dead_ground(view);
        self.ready_smoke(view);
        self.dread = self.dread_of_fate(view);
        if !self.is_stretched(view) {
            self.examine(view, restless, mobile);
            return;
        }
        while let next = self.next_in_line(restless)
            && !next.is_empty()
        {
            let examined = self.examine(view, next, mobile);
            self.remember_hopes(examined);
            restless -= examined;
        }
    }

    /// Offers the best moves of some stands, and says which stands were looked at along with them.
    fn examine(&mut self, view: &View<W>, mut restless: Stands<W>, mobile: Stands<W>) -> Stands<W> {
        self.candidates.clear();
        self.prospects.clear();
        self.tempted = Stands::NONE;
        let mut examined = Stands::NONE;
        while let Some(first) = restless.first() {
            let from = view.spot(first);
            self.obey(view, Stands::one(first));
            if view.roster().vehicles.has(first) {
                (restless, examined) = (restless.without(first), examined.with(first));
                self.consider_driving(view, first);
                continue;
            }
            let slow = |stand: StandId| view.stand(stand).profile.moves > 0;
            let alone = slow(first) || view.only_the_head_moves();
            let together = mobile & view.platoon(first) & self.ours.on(from);
            let cluster = if alone { Stands::one(first) } else { together - together.filter(slow) };
            (restless, examined) = (restless - cluster, examined | cluster);
            (cluster & view.roster().arcs.fit()).iter().for_each(|stand| self.consider_pivot(view, stand));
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
                    && view.moves_left(first) >= ROAMING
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
        examined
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
            || self.ground.has_errands;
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

    fn scrutinise(&mut self, view: &View<W>, Candidate { group, to, .. }: Candidate<W>) {
        let Group { movers, from, troop, .. } = group;
        self.obey(view, movers);
        let all = view.with_escorts(movers, to);
        if (all & view.roster().fighting.fit()).len() > self.ours.room(view, to, all) {
            return;
        }
        let led = self.affected(view, movers);
        let mut gain = self.cohesion(view, led, movers, to) - self.cohesion(view, led, movers, from) - group.departure;
        gain += match troop.weight == 0.0 {
            true => self.peril(view, movers, from) - self.peril(view, movers, to),
            false => self.arrival(&self.ground.posts.get(to), &self.scale(troop)),
        };
        gain += self.calling_of(view, self.specialists(view, movers), to);
        if gain <= self.w.inertia {
            return;
        }
        let worth = self.stakes.mean_worth(movers);
        let leg = Leg::walk(movers, from, to);
        self.offer_journey(view, leg, |standard, leg| {
            let way = standard.safest_way(view, &group, leg)?;
            let (w, exposure) = (&standard.w, &way.exposure);
            let gain =
                gain * exposure.arriving(movers.len()) - worth * exposure.harm - w.distance * way.feet - w.inertia;
            Some(Appraisal { gain, keep: exposure.keep, way })
        });
    }
}
