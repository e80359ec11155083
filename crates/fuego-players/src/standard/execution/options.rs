//! The things that could be done with the initiative, each with its merit. Passing has none.

use fuego_core::Choice;

use super::journey::Journey;
use crate::judgement::facts::{Chore, Promise, eased};
use crate::judgement::{Facts, Question};
use crate::standard::{Standard, Weights, best_by};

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rated<const W: usize> {
    pub plan: Plan<W>,
    /// The chance of still having the initiative afterwards.
    pub keep: f32,
}

pub(crate) struct Offer<const W: usize> {
    pub plan: Plan<W>,
    pub facts: Facts,
    pub merit: f32,
}

#[derive(Default)]
pub(crate) struct Options<const W: usize> {
    pub list: Vec<Offer<W>>,
    /// The highest merit so far.
    pub best: f32,
}

impl<const W: usize> Offer<W> {
    pub fn rated(&self) -> Rated<W> {
        Rated { plan: self.plan, keep: self.facts.values()[2] }
    }
}

impl<const W: usize> Options<W> {
    const PASS: Rated<W> = Rated { plan: Plan::Now(Choice::Pass), keep: 0.0 };

    pub fn restart(&mut self) {
        self.list.clear();
        self.best = 0.0;
    }

    #[inline]
    pub fn add(&mut self, offer: Offer<W>) {
        self.best = self.best.max(offer.merit);
        self.list.push(offer);
    }

    /// A choice, and then the others by merit.
    pub fn ranked(&self, choice: Rated<W>, length: usize) -> Vec<Rated<W>> {
        let mut others = Vec::from_iter(self.list.iter().map(|offer| (offer.merit, offer.rated())));
        others.push((0.0, Self::PASS));
        others.retain(|(_, rated)| rated.plan != choice.plan);
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        [choice].into_iter().chain(others.into_iter().map(|(_, rated)| rated)).take(length).collect()
    }
}

/// An initiative lasts until something fails, so the best order for a set of actions is by what each gains for its risk
/// of failing. Safe actions come first without being told to.
#[inline]
pub(crate) fn promise(gain: f32, keep: f32) -> Promise {
    let rate = gain / (1.0 - keep + Weights::USUAL.patience) / 0.08;
    // The inverse hyperbolic sine, which is a logarithm that can be negative.
    let prior = 1.2 * libm::logf(rate.abs() + (rate * rate + 1.0).sqrt()).copysign(rate);
    Promise { prior, gain: eased(gain), keep }
}

impl<const W: usize> Standard<W> {
    /// `daring` is how far a bold player would like it more than a cautious one.
    #[inline]
    pub(crate) fn merit(&self, facts: &Facts, daring: f32) -> f32 {
        self.judge.merit(facts) + self.temperament.boldness * daring
    }

    /// Offers a single action, and gives its merit.
    pub(crate) fn offer(&mut self, plan: Plan<W>, facts: Facts, daring: f32) -> f32 {
        let merit = self.merit(&facts, daring);
        self.options.add(Offer { plan, facts, merit });
        merit
    }

    /// Offers an action of a rarer kind, if there is a gain in it.
    pub(crate) fn offer_chore(&mut self, plan: Plan<W>, gain: f32, keep: f32, chore: Chore) {
        self.offer_urgent_chore(plan, gain, keep, chore, 0.0);
    }

    /// `urgency` is merit that the networks know nothing of.
    pub(crate) fn offer_urgent_chore(&mut self, plan: Plan<W>, gain: f32, keep: f32, chore: Chore, urgency: f32) {
        if gain > 0.0 {
            let facts = Facts::new(Question::Chore, &[&promise(gain, keep).values(), &chore.values()]);
            let merit = self.merit(&facts, 0.0) + urgency;
            self.options.add(Offer { plan, facts, merit });
            self.hopes.raise(self.hopes.current, merit);
        }
    }

    pub(crate) fn offer_upkeep(&mut self, choice: Choice<W>, gain: f32, keep: f32) {
        self.offer_chore(Plan::Now(choice), gain, keep, Chore::default());
    }

    /// One of the options, by their merits and its whim.
    pub(crate) fn pick_plan(&mut self, may_pass: bool) -> Rated<W> {
        let (list, judge) = (&self.options.list, &mut self.judge);
        let merit = |index| list.get(index).map_or(0.0, |offer: &Offer<W>| offer.merit) + judge.fancy();
        let chosen = best_by(0..list.len() + usize::from(may_pass), merit).map_or(0, |(index, _)| index);
        self.judge.note_actions(list.iter().map(|offer| (&offer.facts, offer.merit)), may_pass, chosen);
        list.get(chosen).map_or(Options::PASS, Offer::rated)
    }
}
