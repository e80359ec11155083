//! Looks for the fewest small edits that make a game fair. Every single edit is tried, and then
//! the nearest candidates grow by one helpful edit at a time.

use std::collections::{BTreeMap, BTreeSet};

use fuego_batch::Verdict;
use fuego_report::text;
use fuego_scenario::{Changes, Edit, Lever};

use super::{Search, judged};
use crate::failure::Failure;
use crate::variant::Variant;

const MOST_EDITS: usize = 5;
/// The candidates that grow, and the edits that each is tried with.
const PARENTS: usize = 3;
const OFFSPRING: usize = 4;
/// The candidates of one size that are confirmed.
const FINALISTS: usize = 3;

/// The steps by which each lever is moved.
type Recipe = BTreeMap<Lever, i64>;

fn with(recipe: &Recipe, edit: Edit) -> Recipe {
    let mut grown = recipe.clone();
    *grown.entry(edit.lever).or_default() += edit.steps;
    grown
}

/// The recipes that go one edit on from a candidate which misses the target by this much.
fn offspring(recipe: &Recipe, miss: f64, effects: &[(Edit, f64)]) -> Vec<Recipe> {
    let helps = |&&(edit, effect): &&(Edit, f64)| {
        effect * miss < 0.0 && recipe.get(&edit.lever).is_none_or(|steps| steps * edit.steps > 0)
    };
    let mut helpful = Vec::from_iter(effects.iter().filter(helps));
    helpful.sort_by(|a, b| (miss + a.1).abs().total_cmp(&(miss + b.1).abs()));
    helpful.into_iter().take(OFFSPRING).map(|&(edit, _)| with(recipe, edit)).collect()
}

impl Search<'_> {
    /// A recipe as a variant and in words, if the scenario can take it.
    fn cook(&self, recipe: &Recipe) -> Option<(Variant, String)> {
        let spelt = recipe.iter().map(|(&lever, &steps)| self.question.scenario.spell(Edit { lever, steps }));
        let (settings, words): (Vec<String>, Vec<String>) = spelt.collect::<Option<_>>()?;
        Some((self.question.variant(&settings.join(";"), None, &Changes::set(&settings)).ok()?, text::list(words)))
    }

    pub(super) fn small_edits(&mut self, base: &Variant) -> Result<String, Failure> {
        let (scenario, band) = (&self.question.scenario, &self.question.band);
        let as_it_is = self.confirm(base, &[])?;
        let rate = *judged(&as_it_is, band);
        self.job.record(&as_it_is, &[])?;
        if rate.verdict == Verdict::Fair {
            let opening = if as_it_is.verdict() == Verdict::Fair {
                "It needs no edit"
            } else {
                "No edit is needed for this score"
            };
            return Ok(format!("{opening}: {}", self.report(&as_it_is)));
        }
        if as_it_is.tally.series.unfinished() > 0.5 {
            return Ok(
                "Most games are unfinished, so there is no score to balance; give the scenario a clock.".to_owned()
            );
        }
        self.job.say(format!("As it stands, {} scores {}.", as_it_is.name(band.party), text::estimate(&rate.score)));
        let singles = scenario
            .balancing_levers()
            .into_iter()
            .flat_map(|lever| [1, -1].map(|steps| Recipe::from([(lever, steps)])));
        let (mut recipes, mut seen, mut effects) =
            (Vec::from_iter(singles), BTreeSet::from([base.fingerprint]), Vec::new());
        let mut nearest: Option<(f64, String)> = None;
        for size in 1..=MOST_EDITS {
            let cooked = recipes.into_iter().filter_map(|recipe| Some((self.cook(&recipe)?, recipe)));
            let ((variants, words), tried): ((Vec<Variant>, Vec<String>), Vec<Recipe>) =
                cooked.filter(|((variant, _), _)| seen.insert(variant.fingerprint)).collect();
            if variants.is_empty() {
                break;
            }
            let placings = self.race(&variants, &[], true)?;
            let table = self.table(placings.iter().map(|placing| (&words[placing.number][..], &placing.run)));
            self.job.say(format!("With {size} edit{}:\n{table}", if size == 1 { "" } else { "s" }));
            let mut fair = Vec::new();
            for placing in placings.iter().filter(|placing| placing.miss.abs() < band.margin).take(FINALISTS) {
                let run = self.confirm(&variants[placing.number], &[])?;
                if judged(&run, band).verdict == Verdict::Fair {
                    fair.push(format!("  {}\n    {}\n    {}", words[placing.number], self.report(&run), run.variant));
                }
            }
            if !fair.is_empty() {
                return Ok(format!(
                    "The smallest edits found that make the score of {} fair:\n{}",
                    as_it_is.name(band.party),
                    fair.join("\n")
                ));
            }
            if nearest.as_ref().is_none_or(|(miss, _)| placings[0].miss.abs() < *miss) {
                let score = text::estimate(&judged(&placings[0].run, band).score);
                nearest = Some((
                    placings[0].miss.abs(),
                    format!("\nThe nearest in the search was {}, at {score}.", words[placings[0].number]),
                ));
            }
            for placing in placings.iter().filter(|placing| size == 1 && placing.miss.is_finite()) {
                let effect = placing.miss - (rate.score.value - band.target);
                effects.extend(tried[placing.number].iter().map(|(&lever, &steps)| (Edit { lever, steps }, effect)));
            }
            recipes = placings
                .iter()
                .take(PARENTS)
                .flat_map(|placing| offspring(&tried[placing.number], placing.miss, &effects))
                .collect();
        }
        let none = format!("No mix of up to {MOST_EDITS} small edits was found that surely makes it fair.");
        let nearest = nearest.map_or(String::new(), |(_, sentence)| sentence);
        Ok(format!("{none}{nearest}\nTry larger changes with --vary, or change the table or the victory conditions."))
    }
}
