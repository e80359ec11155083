//! Which stands get a look for a move. A small force has all of them looked at that may have one. In a large
//! force most are far from the last thing that happened, so their last look stands until it promises the most.

use std::mem::take;

use fuego_core::{Field, StandId, Stands, View};

use super::{Prospect, Standard, best_by};

/// For each stand, the rate of the best move that its last look found. It is infinite if that look is out of date.
pub(super) struct Hopes {
    rates: Vec<f32>,
    initiative: Option<u32>,
}

impl Hopes {
    pub fn new(field: &Field) -> Self {
        Self { rates: vec![f32::INFINITY; field.battle.roster.stands.len()], initiative: None }
    }

    pub fn forget(&mut self) {
        self.initiative = None;
        self.rates.fill(f32::INFINITY);
    }

    #[inline]
    fn set<const W: usize>(&mut self, stands: Stands<W>, rate: f32) {
        stands.iter().for_each(|stand| self.rates[stand.index()] = rate);
    }
}

/// The stands that had nowhere better to be, which need no second look until something changes.
#[derive(Default)]
pub(super) struct Settled<const W: usize> {
    pub stands: Stands<W>,
    /// Those whose platoon or commander has moved or rallied since the last look.
    stirred: Stands<W>,
    since: Option<(u32, u32, Stands<W>)>,
    /// The stands that were pinned or suppressed at the last look.
    shaken: Stands<W>,
}

impl<const W: usize> Settled<W> {
    pub fn unsettle(&mut self, view: &View<W>, stands: Stands<W>) {
        for stand in stands {
            self.stirred |= view.platoon(stand) | view.superiors(stand);
        }
    }
}

impl<const W: usize> Standard<W> {
    /// The mobile stands that may have a move worth making.
    pub(super) fn restless(&mut self, view: &View<W>, mobile: Stands<W>) -> Stands<W> {
        let (settled, shaken) = (&mut self.settled, view.alive(view.side()) & (view.pinned() | view.suppressed()));
        let now = Some((self.threats.version, view.minutes(), view.dead()));
        if std::mem::replace(&mut settled.since, now) != now || self.shortlist.length > 1 {
            settled.stands = Stands::NONE;
        }
        let before = std::mem::replace(&mut settled.shaken, shaken);
        settled.unsettle(view, before - shaken);
        (shaken - before).iter().for_each(|stand| settled.stirred |= view.superiors(stand));
        settled.stands -= settled.stirred;
        let mobile = mobile - settled.stands;
        let (stirred, news) = (take(&mut settled.stirred), take(&mut self.threats.news));
        if self.is_stretched(view) {
            self.doubt_hopes(view, stirred, news);
        }
        view.ambush().filter(|_| view.only_the_head_moves()).map_or(mobile, |ambush| mobile & Stands::one(ambush.head))
    }

    #[inline]
    pub(super) fn is_stretched(&self, view: &View<W>) -> bool {
        self.shortlist.length == 1 && view.alive(view.side()).len() as f32 > self.w.span
    }

    /// A look is out of date in a new initiative, or if an enemy that has changed is in sight or within a walk.
    fn doubt_hopes(&mut self, view: &View<W>, mut doubtful: Stands<W>, news: Stands<W>) {
        let own = view.alive(view.side());
        if self.hopes.initiative.replace(view.initiatives()) != Some(view.initiatives()) {
            doubtful = own;
        }
        for enemy in news {
            let at = self.threats.last_seen(enemy);
            let is_close = |spot| view.table.distance_squared(at, spot) < self.w.range * self.w.range;
            doubtful |=
                (own - doubtful).filter(|stand| view.table.sees(at, view.spot(stand)) || is_close(view.spot(stand)));
        }
        self.hopes.set(doubtful, f32::INFINITY);
    }

    /// Those of a large force to look at next: all that are out of date, or else the most promising, if it could
    /// beat the best plan so far.
    pub(super) fn next_in_line(&self, restless: Stands<W>) -> Stands<W> {
        let hope = |stand: StandId| self.hopes.rates[stand.index()];
        let bar = self.shortlist.plans.first().map_or(-1.0, |best| best.prospect.rate(self.w.patience));
        match best_by(restless, hope) {
            Some((_, f32::INFINITY)) => restless.filter(|stand| hope(stand) == f32::INFINITY),
            Some((stand, rate)) if rate > bar => Stands::one(stand),
            _ => Stands::NONE,
        }
    }

    /// Notes that some stands have a move with this prospect.
    #[inline]
    pub(super) fn tempt(&mut self, prospect: Prospect<W>) {
        if prospect.gain > 0.0 {
            self.tempted |= prospect.commits;
            self.prospects.push(prospect);
        }
    }

    /// Keeps what a look at some stands of a large force has found.
    pub(super) fn remember_hopes(&mut self, examined: Stands<W>) {
        self.hopes.set(examined, 0.0);
        let mut unrated = examined & self.tempted;
        for prospect in self.prospects.iter().chain(self.candidates.iter().map(|candidate| &candidate.prospect)) {
            for stand in prospect.commits {
                let rate = &mut self.hopes.rates[stand.index()];
                *rate = rate.max(prospect.rate(self.w.patience));
            }
            unrated -= prospect.commits;
        }
        // A stand that is tempted by a pivot, an exit or a drive has no rate, so it is looked at again.
        self.hopes.set(unrated, f32::INFINITY);
    }
}
