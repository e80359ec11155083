//! Which groups get a look for a move. Looks take most of a player's time, and few of them find anything.
//!
//! Each group remembers the merit of the best move that its last look found, and hopes for more as things change around
//! it. Once that hope could beat all else it gets a glance, from which a network says whether a look is worth taking.

use std::mem::{replace, take};

use fuego_core::battle::{self, Goal};
use fuego_core::{Field, StandId, Stands, View};

use super::manoeuvre::DIVISIONS;
use crate::judgement::facts::{Glance, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::posts::closeness;
use crate::standard::{Standard, Task, lesser};

/// The inches within which an enemy matters to a group that cannot see him.
const CLOSE: f32 = 12.0;
/// What a hope gains with a new initiative, with a change to any enemy, and with one to an enemy who matters. It gains
/// most if he has been suppressed or killed, or cannot react, since that opens a way.
const WAITING: f32 = 0.4;
const DISTANT_NEWS: f32 = 0.3;
const NEWS: f32 = 1.2;
const OPENING: f32 = 3.0;
/// The merit of a group's best move, if it has none.
const NO_MOVE: f32 = -6.0;
/// The change that a cluster's own move, rally or loss counts as.
const UPHEAVAL: f32 = 6.0;
/// How far below the best option a hope is put when a glance finds it not worth a look.
const PUT_OFF: f32 = 0.5;

/// One of the parts of a cluster that are worth moving, by the cluster's first stand and the kind of part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look(pub StandId, pub usize);

#[derive(Clone, Copy)]
struct Hope {
    merit: f32,
    /// The merit that its last look found, and how much has changed since.
    found: f32,
    change: f32,
    has_had_a_look: bool,
}

const UNSEEN: Hope = Hope { merit: f32::MAX, found: 0.0, change: UPHEAVAL, has_had_a_look: false };

pub(crate) struct Hopes<const W: usize> {
    parts: Vec<[Hope; DIVISIONS]>,
    /// The first stands of the clusters for which those still hold.
    fresh: Stands<W>,
    /// The look that is being taken.
    pub current: Option<Look>,
    initiative: u32,
    /// The stands that were pinned or suppressed, and that were dead, when it last took stock.
    shaken: Stands<W>,
    dead: Stands<W>,
}

impl<const W: usize> Hopes<W> {
    pub fn new(field: &Field) -> Self {
        let parts = vec![[UNSEEN; DIVISIONS]; field.battle.roster.stands.len()];
        Self { parts, fresh: Stands::NONE, current: None, initiative: 0, shaken: Stands::NONE, dead: Stands::NONE }
    }

    pub fn forget(&mut self) {
        self.parts.fill([UNSEEN; DIVISIONS]);
        (self.fresh, self.initiative, self.shaken, self.dead) = (Stands::NONE, 0, Stands::NONE, Stands::NONE);
    }

    pub fn doubt_all(&mut self) {
        self.fresh = Stands::NONE;
    }

    /// These stands have moved or rallied, which matters to their platoons and commanders too.
    pub fn stir(&mut self, view: &View<W>, stands: Stands<W>) {
        stands.iter().for_each(|stand| self.fresh -= view.platoon(stand) | view.superiors(stand));
    }

    /// The hopes of the cluster with this first stand. They are boundless if it has changed since its last look.
    pub fn of(&mut self, first: StandId) -> [f32; DIVISIONS] {
        if !self.fresh.has(first) {
            self.fresh.insert(first);
            let renewed = |hope: Hope| Hope { merit: f32::MAX, change: hope.change + UPHEAVAL, ..hope };
            self.parts[first.index()] = self.parts[first.index()].map(renewed);
        }
        self.parts[first.index()].map(|hope| hope.merit)
    }

    fn part(&mut self, Look(first, division): Look) -> &mut Hope {
        &mut self.parts[first.index()][division]
    }

    pub fn renew(&mut self, look: Look) {
        (*self.part(look), self.current) =
            (Hope { merit: NO_MOVE, found: NO_MOVE, change: 0.0, has_had_a_look: true }, Some(look));
    }

    /// It gets no other glance until something changes, or the best option falls below this bar.
    pub fn put_off(&mut self, look: Look, bar: f32) {
        self.part(look).merit = bar - PUT_OFF;
    }

    /// The merit of the best move that the look being taken has found.
    pub fn best_so_far(&self) -> f32 {
        self.current.map_or(NO_MOVE, |Look(first, division)| self.parts[first.index()][division].found)
    }

    #[inline]
    pub fn raise(&mut self, look: Option<Look>, merit: f32) {
        if let Some(hope) = look.map(|look| self.part(look)) {
            (hope.merit, hope.found) = (hope.merit.max(merit), hope.found.max(merit));
        }
    }
}

impl<const W: usize> Standard<W> {
    /// Raises the hopes by all that has happened since the last decision.
    pub(crate) fn revive_hopes(&mut self, view: &View<W>) {
        let (hopes, own, news) = (&mut self.hopes, view.alive(view.side()), take(&mut self.threats.news));
        let shaken = own & (view.pinned() | view.suppressed());
        let before = replace(&mut hopes.shaken, shaken);
        let lost = (view.dead() - replace(&mut hopes.dead, view.dead())) & view.roster().sides[view.side()].fit();
        hopes.stir(view, (before - shaken) | (shaken - before) | lost);
        let is_new_initiative = replace(&mut hopes.initiative, view.initiatives()) != view.initiatives();
        let openings = news & (view.suppressed() | view.dead() | view.no_fire());
        // With the last chance at hand, nothing is left to memory.
        if self.plan.posture.left.is_some_and(|left| left <= 2.0) {
            hopes.doubt_all();
        }
        for stand in hopes.fresh & own {
            let spot = view.spot(stand);
            let matters = |enemy| {
                let at = self.threats.last_seen(enemy);
                view.table.sees(at, spot) || view.table.distance_squared(at, spot) < CLOSE * CLOSE
            };
            let gain = match () {
                _ if news.is_empty() => 0.0,
                _ if openings.iter().any(matters) => OPENING,
                _ if !openings.is_empty() || news.iter().any(matters) => NEWS,
                _ => DISTANT_NEWS,
            };
            let gain = self.temperament.diligence * (gain + if is_new_initiative { WAITING } else { 0.0 });
            for hope in &mut hopes.parts[stand.index()] {
                (hope.merit, hope.change) = (hope.merit + gain, hope.change + gain);
            }
        }
    }

    /// A glance knows nothing of exits, or of what smoke could open. So it cannot dismiss a group that may be about to leave the
    /// table, or an attacking one that has not yet had a look.
    pub(crate) fn needs_a_look(&mut self, view: &View<W>, look @ Look(first, division): Look) -> bool {
        let is_its_exit = |goal: &Goal| matches!(goal.task, battle::Task::Exit(edge, _) if view.field.edge(edge).has(view.spot(first)));
        let is_untried = division == 0 && self.plan.posture.left.is_some() && !self.hopes.part(look).has_had_a_look;
        is_untried || view.open_goals(view.side()).any(is_its_exit) || self.must_dash(view, first)
    }

    /// What can be told of a group without a study of the ground.
    pub(crate) fn glance(&mut self, view: &View<W>, look @ Look(first, division): Look, movers: Stands<W>) -> Facts {
        self.obey(view, movers);
        let Hope { found, change, .. } = *self.hopes.part(look);
        let (roster, table, threats, spot) = (view.roster(), view.table, &self.threats, view.spot(first));
        let (guns, ripe) = (threats.guns(spot), threats.known & view.suppressed());
        let nearness = |enemies: Stands<W>| {
            closeness(
                enemies.iter().map(|enemy| table.distance_squared(spot, view.spot(enemy))).fold(1e6, lesser).sqrt(),
            )
        };
        let goals = self.ground.goals.iter().map(|goal| goal.distance_squared(table[spot].at));
        let (platoon, shaken) = (view.platoon(first), view.pinned() | view.suppressed());
        let (commanded, root) = (self.ours.under(movers & roster.leaders.fit()), |count: usize| (count as f32).sqrt());
        let glance = Glance {
            prior: 0.0,
            bar: self.options.best.min(10.0) / 3.0,
            lead: (found - self.options.best).clamp(-8.0, 3.0) / 3.0,
            found: found.clamp(NO_MOVE, 8.0) / 3.0,
            change: eased(change / 3.0),
            whole: flag(division == 0),
            lone_squad: flag(movers.len() == 1 && movers.meets(roster.squads.fit())),
            fighters: (movers & roster.fighting.fit()).len() as f32 / 2.0,
            squads: flag(movers.meets(roster.squads.fit())),
            led: flag(movers.meets(roster.leaders.fit())),
            needs_pc: flag(movers.meets(roster.led.fit()) && !movers.meets(view.guides(first))),
            observers: flag(movers.meets(roster.batteries.fit())),
            vehicle: flag(movers.meets(roster.vehicles.fit())),
            hidden: flag(movers.meets(view.hidden())),
            cover: flag(table[spot].shelter.cover),
            hugging: flag(movers.meets(view.hugging())),
            objective: flag(view.objectives_at(spot).next().is_some()),
            stayers: root(((self.ours.on(spot) - movers) & roster.fighting.fit()).len()),
            strayed: root((platoon - self.ours.on(spot)).len()),
            shaken_here: flag((self.ours.on(spot) & platoon).meets(shaken)),
            needed: root(((commanded & view.alive(view.side()) & view.suppressed()) - self.ours.on(spot)).len()),
            supporting: flag(self.task == Task::Support),
            holding: flag(matches!(self.task, Task::Garrison | Task::Cover)),
            assaulting: flag(matches!(self.task, Task::Assault | Task::CounterAttack)),
            seen: flag(!threats.eyes(spot).is_empty()),
            guns: root(guns.len()) / 2.0,
            alert_guns: root((guns & threats.alert).len()) / 2.0,
            lurking: eased(threats.lurking(spot)) / 2.0,
            ripe_contact: flag(ripe.iter().any(|enemy| table.moves(spot).has(view.spot(enemy)))),
            ripe_closeness: nearness(ripe),
            closeness: nearness(threats.known),
            goal_closeness: closeness(goals.fold(1e6, lesser).sqrt()),
        };
        Facts::new(Question::Glance, &[&glance.values()])
    }
}
