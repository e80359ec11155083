//! Ranks plans. Those that can all be carried out go in order of gain for risk. Those that need the
//! same stands are rivals, of which only one will be, so between them the size of the gain counts more.

use fuego_core::{Choice, Stands};

use super::Weights;
use super::journey::Journey;

/// Something to do with the initiative, which may take several actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plan<const W: usize> {
    Now(Choice<W>),
    Go(Journey<W>),
    /// A move that is made only to draw fire.
    Feint(Choice<W>),
    /// Lays the smoke, and goes if it lands.
    Screened(Choice<W>, Journey<W>),
}

/// What a plan is expected to bring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prospect<const W: usize> {
    pub gain: f32,
    /// The chance of still having the initiative afterwards.
    pub keep: f32,
    /// The stands that it takes away from their places, or whose fire mission it spends.
    pub commits: Stands<W>,
    /// The stands that it needs where they are.
    pub needs: Stands<W>,
}

impl<const W: usize> Prospect<W> {
    #[inline]
    pub fn of_move(movers: Stands<W>, gain: f32, keep: f32) -> Self {
        Self { gain, keep, commits: movers, needs: Stands::NONE }
    }

    /// The gain for each unit of risk to the initiative, when even a safe action counts as having some.
    #[inline]
    pub fn rate(&self, patience: f32) -> f32 {
        self.gain / (1.0 - self.keep + patience)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rated<const W: usize> {
    pub plan: Plan<W>,
    pub prospect: Prospect<W>,
}

/// The best plans found so far, best first.
#[derive(Debug)]
pub(super) struct Shortlist<const W: usize> {
    pub plans: Vec<Rated<W>>,
    pub length: usize,
    patience: f32,
    resolve: f32,
    trigger: f32,
}

impl<const W: usize> Shortlist<W> {
    pub fn new() -> Self {
        Self { plans: Vec::with_capacity(8), length: 1, patience: 0.0, resolve: 0.0, trigger: 0.0 }
    }

    pub fn restart(&mut self, length: usize, w: &Weights) {
        self.plans.clear();
        (self.length, self.patience, self.resolve, self.trigger) = (length, w.patience, w.resolve, w.trigger);
    }

    #[inline]
    fn beats(&self, new: &Prospect<W>, old: &Prospect<W>) -> bool {
        let patience = match () {
            _ if new.commits.meets(old.commits) => self.resolve,
            _ if new.commits.meets(old.needs) || new.needs.meets(old.commits) => self.trigger,
            _ => self.patience,
        };
        new.rate(patience) > old.rate(patience)
    }

    /// Whether a plan with this prospect would be listed.
    #[inline]
    pub fn wants(&self, prospect: &Prospect<W>) -> bool {
        prospect.gain > 0.0
            && (self.plans.len() < self.length
                || self.plans.iter().any(|listed| self.beats(prospect, &listed.prospect)))
    }

    #[inline(always)]
    pub fn offer(&mut self, plan: Plan<W>, gain: f32, keep: f32) {
        let (commits, needs) = match plan {
            Plan::Screened(Choice::Smoke { weapon, .. }, journey) => (journey.movers.with(weapon), Stands::NONE),
            Plan::Go(journey) | Plan::Screened(_, journey) => (journey.movers, Stands::NONE),
            Plan::Now(Choice::Barrage { observer, weapon, .. }) => (Stands::one(weapon), Stands::one(observer)),
            Plan::Now(Choice::Fire { firers, .. }) => (Stands::NONE, firers),
            Plan::Now(_) | Plan::Feint(_) => (Stands::NONE, Stands::NONE),
        };
        let prospect = Prospect { gain, keep, commits, needs };
        if self.wants(&prospect) {
            self.list(plan, prospect);
        }
    }

    #[inline(never)]
    fn list(&mut self, plan: Plan<W>, prospect: Prospect<W>) {
        if self.plans.iter().all(|listed| listed.plan != plan) {
            let place = self.plans.iter().position(|listed| self.beats(&prospect, &listed.prospect));
            self.plans.insert(place.unwrap_or(self.plans.len()), Rated { plan, prospect });
            self.plans.truncate(self.length);
        }
    }
}
