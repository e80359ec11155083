//! Looks for the fewest small edits that make a game fair. Every single edit is tried, and then
//! the nearest candidates grow by one helpful edit at a time.

use std::collections::{BTreeMap, BTreeSet};

use fuego_batch::Verdict;
use fuego_scenario::{Changes, Edit, Lever};

use super::findings::{Candidate, Conclusion, Fix};
use super::searcher::Searcher;
use crate::Error;
use crate::variant::Variant;
use crate::words::list;

pub const MOST_EDITS: usize = 5;
/// The candidates that grow, and the edits that each is tried with.
const PARENTS: usize = 3;
const OFFSPRING: usize = 4;
/// The candidates of one size that are confirmed.
const FINALISTS: usize = 3;

/// A mix of edits: the steps by which each lever is moved.
type Mix = BTreeMap<Lever, i64>;

fn with(mix: &Mix, edit: Edit) -> Mix {
    let mut grown = mix.clone();
    *grown.entry(edit.lever).or_default() += edit.steps;
    grown
}

/// The mixes that go one edit on from a candidate which misses the target by this much.
fn offspring(mix: &Mix, miss: f64, effects: &[(Edit, f64)]) -> Vec<Mix> {
    let helps = |&&(edit, effect): &&(Edit, f64)| {
        effect * miss < 0.0 && mix.get(&edit.lever).is_none_or(|steps| steps * edit.steps > 0)
    };
    let mut helpful = Vec::from_iter(effects.iter().filter(helps));
    helpful.sort_by(|a, b| (miss + a.1).abs().total_cmp(&(miss + b.1).abs()));
    helpful.into_iter().take(OFFSPRING).map(|&(edit, _)| with(mix, edit)).collect()
}

impl Searcher<'_, '_> {
    /// Some edits as a variant and in words, if the scenario can take them.
    fn apply(&self, mix: &Mix) -> Option<(Variant, String)> {
        let spelt = mix.iter().map(|(&lever, &steps)| self.loaded.scenario.spell(Edit { lever, steps }));
        let (settings, words): (Vec<String>, Vec<String>) = spelt.collect::<Option<_>>()?;
        Some((self.loaded.variant(&settings.join(";"), None, &Changes::set(&settings)).ok()?, list(words)))
    }

    pub fn try_small_edits(&mut self, base: &Variant) -> Result<Conclusion, Error> {
        let (scenario, band) = (&self.loaded.scenario, &self.loaded.band);
        let as_it_stands = self.confirm(base, &[])?;
        self.runner.record(&as_it_stands, &[])?;
        let rate = as_it_stands.summary.judged(band);
        if rate.verdict == Verdict::Fair {
            return Ok(Conclusion::NeedsNoEdit);
        }
        if as_it_stands.tally.series.is_futile() {
            return Ok(Conclusion::Unfinished);
        }
        let levers = scenario.balancing_levers().into_iter();
        let mut mixes = Vec::from_iter(levers.flat_map(|lever| [1, -1].map(|steps| Mix::from([(lever, steps)]))));
        let (mut seen, mut effects) = (BTreeSet::from([base.fingerprint]), Vec::new());
        let mut nearest: Option<(f64, Candidate)> = None;
        for size in 1..=MOST_EDITS {
            let applied = mixes.into_iter().filter_map(|mix| Some((self.apply(&mix)?, mix)));
            let ((variants, words), tried): ((Vec<Variant>, Vec<String>), Vec<Mix>) =
                applied.filter(|((variant, _), _)| seen.insert(variant.fingerprint)).collect();
            if variants.is_empty() {
                break;
            }
            let (placings, mut fixes) = (self.race(&variants, &words, &[], Some(size))?, Vec::new());
            for placing in placings.iter().filter(|placing| placing.miss.abs() < band.margin).take(FINALISTS) {
                if self.confirm(&variants[placing.variant], &[])?.summary.judged(band).verdict == Verdict::Fair {
                    fixes.push(Fix {
                        words: placing.candidate.words.clone(),
                        confirmation: self.confirmations.len() - 1,
                    });
                }
            }
            if !fixes.is_empty() {
                return Ok(Conclusion::Fixes(fixes));
            }
            if nearest.as_ref().is_none_or(|(miss, _)| placings[0].miss.abs() < *miss) {
                nearest = Some((placings[0].miss.abs(), placings[0].candidate.clone()));
            }
            for placing in placings.iter().filter(|placing| size == 1 && placing.miss.is_finite()) {
                let effect = placing.miss - (rate.score.value - band.target);
                effects.extend(tried[placing.variant].iter().map(|(&lever, &steps)| (Edit { lever, steps }, effect)));
            }
            let parents = placings.iter().take(PARENTS);
            mixes = parents.flat_map(|placing| offspring(&tried[placing.variant], placing.miss, &effects)).collect();
        }
        Ok(Conclusion::NoFix { nearest: nearest.map(|(_, candidate)| candidate) })
    }
}
