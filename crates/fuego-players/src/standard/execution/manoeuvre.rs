//! Finds the moves worth making. Every group is matched roughly against every place that it can
//! reach, and only the most promising pairs are worked out in full.

use fuego_core::{StandId, Stands, View};
use fuego_table::SpotId;

use super::assault::Storm;
use super::attention::Look;
use super::options::promise;
use super::ways::Appraisal;
use crate::judgement::Facts;
use crate::judgement::facts::{Movers, Passage, eased, flag};
use crate::standard::knowledge::exposure::Leg;
use crate::standard::knowledge::posts::{Part, Troop};
use crate::standard::planning::plan::Task;
use crate::standard::{Standard, best_by};

/// The most candidates that are worked out in full after one look, if there is no slack.
const SCRUTINY: usize = 2;

/// The kinds of part that a cluster can be divided into.
pub(crate) const DIVISIONS: usize = 6;

/// The fewest move actions left with which a way round by dead ground is planned.
const ROAMING: u8 = 5;

/// Stands on one spot that could move together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group<const W: usize> {
    pub movers: Stands<W>,
    pub from: SpotId,
    pub troop: Troop,
    /// What is lost by leaving.
    pub departure: f32,
    /// The dead ground around it, if command and its kind let it make several moves in a row.
    pub region: Option<usize>,
    /// The worth of its commanders' being where they are.
    pub cohesion: f32,
    /// Where its PC is, if he would stay behind, and the enemy that the rest of its platoon can fire at.
    pub pc_at: Option<SpotId>,
    pub shared_target: Option<SpotId>,
    pub facts: Movers,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim<const W: usize> {
    /// With the gain from arriving.
    Post(f32),
    Assault(Storm<W>),
}

/// A move whose way has only been guessed at, until it is worked out.
pub(crate) struct Candidate<const W: usize> {
    pub group: Group<W>,
    pub to: SpotId,
    pub aim: Aim<W>,
    pub facts: Facts,
    /// How far a bold player would like it more than a cautious one.
    pub daring: f32,
    /// The merit that it has besides, for being a drill that is always right.
    pub drill: f32,
    pub merit: f32,
    pub is_worked_out: bool,
    pub look: Option<Look>,
}

impl<const W: usize> Standard<W> {
    /// With some `haste`, it looks only where the logarithm of the merit that it expects to gain is more than that.
    pub(crate) fn consider_moves(&mut self, view: &View<W>, slack: f32, haste: Option<f32>) {
        self.revive_hopes(view);
        let (mut parts, mut has_looked) = (std::mem::take(&mut self.parts), false);
        self.list_parts(view, self.options.best - slack, &mut parts);
        for &(hope, look, movers) in &parts {
            let (bar, offers, candidates) = (self.options.best, self.options.list.len(), self.candidates.len());
            if hope + slack <= bar {
                break;
            }
            let glance = self.glance(view, look, movers);
            let expected = self.judge.merit(&glance);
            if haste.is_some_and(|haste| expected + self.judge.fancy() < haste) && !self.needs_a_look(view, look) {
                self.hopes.put_off(look, bar - slack);
                continue;
            }
            if !std::mem::replace(&mut has_looked, true) {
                self.study_ground(view);
                self.find_dead_ground(view);
                self.ready_smoke(view);
                self.dread = self.dread_of_fate(view);
            }
            self.examine(view, look, movers);
            self.work_out_the_best(view, candidates, slack);
            let found = self.options.list[offers..].iter().map(|offer| offer.merit).fold(f32::MIN, f32::max);
            self.judge.note_gain(&glance, expected, found - bar);
        }
        (self.parts, self.hopes.current) = (parts, None);
    }

    /// Lists the parts of each cluster that hope for more than a bar, the most hopeful first.
    fn list_parts(&mut self, view: &View<W>, bar: f32, parts: &mut Vec<(f32, Look, Stands<W>)>) {
        let head = view.ambush().filter(|_| view.only_the_head_moves()).map(|ambush| Stands::one(ambush.head));
        let mut left = view.mobile() & head.unwrap_or(view.mobile());
        parts.clear();
        while let Some(first) = left.first() {
            let is_slow = |stand: StandId| view.stand(stand).profile.moves > 0 || view.roster().vehicles.has(stand);
            let together = left & view.platoon(first) & self.ours.on(view.spot(first));
            let cluster = if is_slow(first) { Stands::one(first) } else { together - together.filter(is_slow) };
            left -= cluster.with(first);
            let hopes = self.hopes.of(first);
            if hopes.iter().any(|&hope| hope > bar) {
                let divisions = self.divisions(view, cluster, view.spot(first)).into_iter().zip(hopes).enumerate();
                let hopeful = divisions.filter(|&(_, (movers, hope))| !movers.is_empty() && hope > bar);
                parts.extend(hopeful.map(|(division, (movers, hope))| (hope, Look(first, division), movers)));
            }
        }
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    }

    fn examine(&mut self, view: &View<W>, look @ Look(first, division): Look, movers: Stands<W>) {
        self.hopes.renew(look);
        self.obey(view, movers);
        if view.roster().vehicles.has(first) {
            return self.consider_driving(view, first);
        }
        if division == 0 {
            (movers & view.roster().arcs.fit()).iter().for_each(|stand| self.consider_pivot(view, stand));
            self.consider_exit(view, movers, view.spot(first));
        }
        if !movers.within(view.roster().supporters.fit()) {
            self.examine_group(view, movers, view.spot(first));
        }
    }

    fn examine_group(&mut self, view: &View<W>, movers: Stands<W>, from: SpotId) {
        let roster = view.roster();
        let is_idle = !movers.meets(roster.fighting.fit() | roster.batteries.fit() | roster.combatants.fit());
        let guided = |stand: StandId| view.guides(stand).meets(movers);
        let roams = self.temperament.range > 0.0
            && movers.first().is_some_and(|first| view.moves_left(first) >= ROAMING)
            && (movers & roster.led.fit()).iter().all(guided);
        if is_idle && !self.is_wanted_elsewhere(view, movers, from) || !roams && !view.in_command(movers, from) {
            return;
        }
        let region = roams.then(|| self.region_around(view, from));
        let group = self.group(view, movers, from, region);
        if group.troop.weight > 0.0 {
            self.list_posts(view, &group);
        } else if is_idle || self.is_wanted_elsewhere(view, movers, from) {
            self.list_visits(view, &group);
        }
        self.consider_assaults(view, &group);
    }

    pub(crate) fn group(&self, view: &View<W>, movers: Stands<W>, from: SpotId, region: Option<usize>) -> Group<W> {
        let (roster, troop, posts) = (view.roster(), self.troop(view, movers), &self.ground.posts);
        let [departure, abandoned] = self.departure(view, movers, from, troop);
        let (post, leaders) = (self.post(view, from, false), movers & roster.leaders.fit());
        let rating = leaders.iter().map(|leader| view.rating(leader).close_combat).max().unwrap_or(0);
        let morale = movers.first().map_or(0.0, |first| f32::from(view.morale(first) as u8) - 1.0);
        let facts = Movers {
            fighters: troop.fighters / 2.0,
            punch: 2.0 * troop.punch[1],
            squads: flag(movers.meets(roster.squads.fit())),
            crews: flag(movers.meets(roster.fighting.fit() - roster.squads.fit())),
            observers: flag(movers.meets(roster.batteries.fit())),
            led: flag(!leaders.is_empty()),
            quality: (morale + f32::from(rating)) / 2.0,
            share: 2.0 * troop.fighters / (view.alive(view.side()) & roster.fighting.fit()).len().max(1) as f32,
            stayers: (posts.of(from, Part::Company) - troop.fighters) / 2.0,
            hidden: flag(movers.meets(view.hidden())),
            roam: flag(region.is_some()),
            probing: flag(self.task == Task::Probe),
            supporting: flag(self.task == Task::Support),
            assaulting: flag(matches!(self.task, Task::Assault | Task::CounterAttack)),
            garrisoning: flag(self.task == Task::Garrison),
            in_reserve: flag(self.task == Task::Reserve),
            cover: posts.of(from, Part::Cover) + 0.5 * flag(movers.meets(view.hugging())),
            danger: eased(2.0 * post.outlook.danger),
            prize: eased(post.outlook.prize) / 2.0,
            remoteness: post.remoteness.min(4.0) / 2.0,
            closeness: posts.of(from, Part::Closeness),
            support: (posts.of(from, Part::Support) - troop.fighters).clamp(0.0, 6.0) / 4.0,
            covering: posts.of(from, Part::Covering),
            abandoned: eased(abandoned),
        };
        let (first, cohesion) =
            (movers.first().unwrap_or_default(), self.cohesion(view, self.affected(view, movers), movers, from));
        let pc_at = (view.pcs_of(first) - movers).first().map(|pc| view.spot(pc));
        let mates = (view.company(first) & view.able(view.side()) & roster.armed.fit()) - movers;
        let target =
            mates.iter().find_map(|mate| self.target_from(view, view.spot(mate), self.threats.eyes(view.spot(mate))));
        Group {
            movers,
            from,
            troop,
            departure,
            region,
            cohesion,
            pc_at,
            shared_target: target.map(|target| view.spot(target)),
            facts,
        }
    }

    /// The parts of a cluster that are worth moving: all of it, all but a garrison, all but its crews,
    /// one squad, one crew, or a commander. A part is empty if the cluster has no such, or it is the same as an earlier one.
    fn divisions(&self, view: &View<W>, cluster: Stands<W>, from: SpotId) -> [Stands<W>; DIVISIONS] {
        let roster = view.roster();
        let leaders = cluster & roster.leaders.fit();
        let squads = (cluster & roster.squads.fit()) - leaders;
        let crews = cluster - squads - leaders - roster.supporters.fit();
        let guards = || view.objectives_at(from).next().is_some();
        let parts = [
            Some(cluster),
            squads.first().filter(|_| squads.len() > 1 && guards()).map(|garrison| cluster.without(garrison)),
            (!crews.is_empty() && !squads.is_empty()).then_some(cluster - crews),
            // At night it could not come back, nor be followed up.
            squads.first().filter(|_| !view.is_night() || squads.len() == 1).map(Stands::one),
            crews.first().map(Stands::one),
            (leaders - roster.fighting.fit()).first().map(Stands::one),
        ];
        let is_new = |index: usize| !parts[..index].contains(&parts[index]);
        std::array::from_fn(|index| parts[index].filter(|_| is_new(index)).unwrap_or_default())
    }

    /// Lists a move, with a hopeful guess at its gain and at the chance of being stopped on the way.
    pub(crate) fn list(&mut self, mut candidate: Candidate<W>, gain: f32, keep: f32, passage: Passage) {
        candidate.facts.replace_first(&[&promise(gain, keep).values(), &passage.values()]);
        candidate.merit = self.merit(&candidate.facts, candidate.daring) + candidate.drill;
        self.candidates.push(candidate);
    }

    /// Works out the candidates from the one numbered `first` on, best first, while one could beat the best plan so far.
    fn work_out_the_best(&mut self, view: &View<W>, first: usize, slack: f32) {
        for _ in 0..SCRUTINY + slack as usize {
            let rough = (first..self.candidates.len()).filter(|&index| !self.candidates[index].is_worked_out);
            let best = best_by(rough, |index| self.candidates[index].merit);
            let Some((index, _)) = best.filter(|&(_, merit)| merit + slack > self.options.best) else { break };
            self.work_out(view, index);
        }
        for candidate in self.candidates[first..].iter().filter(|candidate| !candidate.is_worked_out) {
            self.hopes.raise(candidate.look, candidate.merit);
        }
    }

    pub(crate) fn work_out(&mut self, view: &View<W>, index: usize) {
        self.candidates[index].is_worked_out = true;
        let Candidate { group, to, aim, .. } = self.candidates[index];
        match aim {
            Aim::Post(gain) => self.work_out_move(view, index, &group, to, gain),
            Aim::Assault(storm) => self.work_out_assault(view, index, &group, to, storm),
        }
    }

    fn work_out_move(&mut self, view: &View<W>, candidate: usize, group: &Group<W>, to: SpotId, gain: f32) {
        let (movers, worth) = (group.movers, self.stakes.mean_worth(group.movers));
        self.offer_journey(view, candidate, Leg::walk(movers, group.from, to), |standard, leg| {
            let way = standard.safest_way(view, group, leg)?;
            let (w, exposure) = (&standard.w, &way.exposure);
            let gain = gain.min(gain * exposure.arriving(movers.len())) - worth * exposure.harm - w.distance * way.feet;
            Some(Appraisal { gain: gain - w.inertia, keep: exposure.keep, way })
        });
    }
}
