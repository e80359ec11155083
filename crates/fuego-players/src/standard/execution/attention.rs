//! Which groups get a look for a move. Each remembers the merit of the best move that its last look found, and hopes for
//! more as things change around it. It is looked at again only once that hope could beat all else.

use std::mem::{replace, take};

use fuego_core::{Field, StandId, Stands, View};

use super::manoeuvre::DIVISIONS;
use crate::standard::Standard;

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

/// One of the parts of a cluster that are worth moving, by the cluster's first stand and the kind of part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look(pub StandId, pub usize);

pub(crate) struct Hopes<const W: usize> {
    merits: Vec<[f32; DIVISIONS]>,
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
        let merits = vec![[NO_MOVE; DIVISIONS]; field.battle.roster.stands.len()];
        Self { merits, fresh: Stands::NONE, current: None, initiative: 0, shaken: Stands::NONE, dead: Stands::NONE }
    }

    pub fn forget(&mut self) {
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
            self.merits[first.index()] = [f32::MAX; DIVISIONS];
        }
        self.merits[first.index()]
    }

    pub fn renew(&mut self, look: Look) {
        (self.merits[look.0.index()][look.1], self.current) = (NO_MOVE, Some(look));
    }

    /// The merit of the best move that the look being taken has found.
    pub fn best_so_far(&self) -> f32 {
        self.current.map_or(NO_MOVE, |Look(first, division)| self.merits[first.index()][division])
    }

    #[inline]
    pub fn raise(&mut self, look: Option<Look>, merit: f32) {
        if let Some(Look(first, division)) = look {
            self.merits[first.index()][division] = self.merits[first.index()][division].max(merit);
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
            hopes.merits[stand.index()].iter_mut().for_each(|merit| *merit += gain);
        }
    }
}
