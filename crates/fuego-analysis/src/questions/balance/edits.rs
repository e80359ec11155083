//! Looks for a few small edits that make a game fair. Every single edit is tried, and then ever larger mixes, picked by a
//! model of what the edits so far have done.

use std::collections::{BTreeMap, BTreeSet};

use fuego_batch::Verdict;
use fuego_scenario::{Changes, Edit, Lever, LeverKind};

use super::findings::{Candidate, Conclusion, Fix};
use super::model::{Mix, Model};
use super::searcher::Searcher;
use crate::Error;
use crate::variant::Variant;
use crate::words::list;

pub const MOST_EDITS: usize = 5;
/// The mixes of one size that are played, and the most of those that are of one kind.
const PLAYED: usize = 10;
const OF_ONE_KIND: usize = 2;
/// The most fixes that are offered, and the most candidates of one size that are confirmed.
const FIXES: usize = 3;
/// The search goes on while its best fix is farther from the target than this share of the margin.
const COMFORTABLE: f64 = 0.6;
/// The least that a further edit must bring a score toward the target, by the model.
const LEAST_GAIN: f64 = 0.01;

type Kinds = BTreeSet<LeverKind>;

fn kinds(mix: &Mix) -> Kinds {
    mix.keys().map(|lever| lever.kind()).collect()
}

/// The mixes that go one helpful edit on from some others, with the most promising first.
fn offspring(parents: &[Mix], model: &Model, target: f64) -> Vec<Mix> {
    let (miss, mut children) = (|mix: &Mix| (model.score(mix) - target).abs(), BTreeSet::new());
    for (parent, edit) in parents.iter().flat_map(|parent| model.effects.keys().map(move |edit| (parent, edit))) {
        let mut child = parent.clone();
        *child.entry(edit.lever).or_default() += edit.steps;
        let goes_on = parent.get(&edit.lever).is_none_or(|steps| steps * edit.steps > 0);
        children.extend((goes_on && miss(&child) <= miss(parent) - LEAST_GAIN).then_some(child));
    }
    let mut children = Vec::from_iter(children);
    children.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
    children
}

impl Searcher<'_, '_> {
    /// Some edits as a variant and in words, if the scenario can take them without a warning.
    fn apply(&self, mix: &Mix) -> Option<(Variant, String)> {
        let spelt = mix.iter().map(|(&lever, &steps)| self.loaded.scenario.spell(Edit { lever, steps }));
        let (settings, words): (Vec<String>, Vec<String>) = spelt.collect::<Option<_>>()?;
        let variant = self.loaded.variant(&settings.join(";"), None, &Changes::set(&settings)).ok()?;
        (!variant.has_new_warnings()).then(|| (variant, list(words)))
    }

    /// How far a fix's score is from the target, with whichever sound players put it farthest.
    fn worst_miss(&self, fix: &Fix) -> f64 {
        let band = &self.loaded.band;
        let scores = fix
            .with_others
            .into_iter()
            .flatten()
            .chain([self.confirmations[fix.confirmation].judged(band).score.value]);
        scores.map(|score| (score - band.target).abs()).fold(0.0, f64::max)
    }

    fn is_comfortable(&self, fix: &Fix) -> bool {
        let band = &self.loaded.band;
        (self.confirmations[fix.confirmation].judged(band).score.value - band.target).abs() <= COMFORTABLE * band.margin
    }

    /// A fix that is well inside the band comes first, then one that holds for all players, and then the smaller.
    fn best_first(&self, fixes: BTreeMap<Kinds, (usize, Fix)>) -> Vec<Fix> {
        let mut fixes = Vec::from_iter(fixes.into_values());
        let rank = |(size, fix): &(usize, Fix)| {
            (!self.is_comfortable(fix), self.worst_miss(fix) > self.loaded.band.margin, *size)
        };
        fixes.sort_by(|a, b| rank(a).cmp(&rank(b)).then(self.worst_miss(&a.1).total_cmp(&self.worst_miss(&b.1))));
        fixes.into_iter().take(FIXES).map(|(_, fix)| fix).collect()
    }

    pub fn try_small_edits(&mut self, base: &Variant, levers: &[Lever]) -> Result<Conclusion, Error> {
        let (as_it_stands, band) = (self.confirm(base, &[])?, &self.loaded.band);
        self.runner.record(&as_it_stands, &[])?;
        let rate = as_it_stands.summary.judged(band);
        if rate.verdict == Verdict::Fair {
            return Ok(Conclusion::NeedsNoEdit);
        }
        if as_it_stands.tally.series.is_futile() {
            return Ok(Conclusion::Unfinished);
        }
        let mut mixes =
            Vec::from_iter(levers.iter().flat_map(|&lever| [1, -1].map(|steps| Mix::from([(lever, steps)]))));
        let (mut seen, mut model) = (BTreeSet::from([base.fingerprint]), Model::new(rate.score.value));
        let (mut nearest, mut fixes) = (None::<(f64, Candidate)>, BTreeMap::<Kinds, (usize, Fix)>::new());
        for size in 1..=MOST_EDITS {
            let (mut variants, mut words, mut tried) = (Vec::new(), Vec::new(), Vec::<Mix>::new());
            let is_settled = |fixes: &BTreeMap<Kinds, (usize, Fix)>, this: &Self, mix: &Mix| {
                fixes.iter().any(|(fixed, (_, fix))| fixed.is_subset(&kinds(mix)) && this.is_comfortable(fix))
            };
            for mix in mixes {
                let has_room = tried.len() < PLAYED
                    && tried.iter().filter(|each| kinds(each) == kinds(&mix)).count() < OF_ONE_KIND;
                let applied =
                    ((size == 1 || has_room) && !is_settled(&fixes, self, &mix)).then(|| self.apply(&mix)).flatten();
                if let Some((variant, text)) = applied.filter(|(variant, _)| seen.insert(variant.fingerprint)) {
                    variants.push(variant);
                    words.push(text);
                    tried.push(mix);
                }
            }
            if variants.is_empty() {
                break;
            }
            let (had_fix, placings) = (
                fixes.values().any(|(_, fix)| self.is_comfortable(fix)),
                self.race(&variants, &words, &[], Some(size))?,
            );
            let mut confirmed = BTreeSet::new();
            for placing in placings.iter().filter(|placing| placing.miss.abs() < band.margin) {
                let (variant, mix) = (&variants[placing.variant], &tried[placing.variant]);
                if confirmed.len() == FIXES || !confirmed.insert(kinds(mix)) {
                    continue;
                }
                if self.confirm(variant, &[])?.summary.judged(band).verdict == Verdict::Fair {
                    let (confirmation, with_others) = (self.confirmations.len() - 1, self.with_other_players(variant)?);
                    fixes.insert(
                        kinds(mix),
                        (size, Fix { words: placing.candidate.words.clone(), confirmation, with_others }),
                    );
                }
            }
            // One good fix is enough once a further size has been searched for another of a different kind.
            if had_fix || fixes.values().filter(|(_, fix)| self.is_comfortable(fix)).count() > 1 {
                break;
            }
            if nearest.as_ref().is_none_or(|(miss, _)| placings[0].miss.abs() < *miss) {
                nearest = Some((placings[0].miss.abs(), placings[0].candidate.clone()));
            }
            let scored = placings.iter().filter(|placing| placing.miss.is_finite());
            model.learn(
                scored.map(|placing| (tried[placing.variant].clone(), band.target + placing.miss, placing.games)),
            );
            mixes = offspring(&tried, &model, band.target);
        }
        Ok(match fixes.is_empty() {
            true => Conclusion::NoFix { nearest: nearest.map(|(_, candidate)| candidate) },
            false => Conclusion::Fixes(self.best_first(fixes)),
        })
    }
}
