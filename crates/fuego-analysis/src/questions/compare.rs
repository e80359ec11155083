//! What does this change do?

use fuego_batch::Tolerances;
use fuego_scenario::{Problem, Tweak};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::tolerance::with_tolerances;
use crate::variant::warnings_of;
use crate::{Asked, Comparison, Edits, Job, Question, Setup, Strength};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
    /// The variants. Each is `KEY=VALUE`, a house rule or a second scenario, or several of those joined by `;`.
    pub with: Vec<String>,
    /// Each is `METRIC=AMOUNT`: how far that metric can move and still be the same.
    pub tolerance: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    /// What the base and then each variant came to, once its changes were applied.
    pub variants: Vec<Resolved>,
    pub lineups: Vec<Compared>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resolved {
    pub label: String,
    pub edits: Edits,
    pub sides: [Strength; 2],
}

/// One line-up's base, and each variant beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compared {
    pub base: usize,
    pub variants: Vec<Comparison>,
}

impl Question for Request {
    const NAME: &str = "compare";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let mut loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.5, exchange: 0.25 })?;
        let tolerances = with_tolerances(Tolerances::default(), &self.tolerance)?;
        if self.with.is_empty() {
            return Err(Problem::new("there is no change to compare"));
        }
        let mut variants = vec![loaded.base()];
        for text in &self.with {
            let Tweak { scenario, changes } = Tweak::parse(&self.setup.files, text)?;
            let variant = loaded.variant(text, scenario.as_deref(), &changes)?;
            let (ours, theirs) = (&variants[0].contest.roster().names, &variant.contest.roster().names);
            if ours != theirs {
                loaded.warnings.push(format!(
                    "{text} has other sides: {} is compared with {}, and {} with {}",
                    theirs[0], ours[0], theirs[1], ours[1]
                ));
            }
            variants.push(variant);
        }
        loaded.warnings.extend(warnings_of(&variants));
        let outline = loaded.divisible_outline(&variants, json!({ "tolerance": tolerances.to_string() }));
        Ok(Job::new(outline, move |runner| {
            let lineups = loaded.for_each_lineup(runner, &variants, |runner, runs| {
                let mut compared = Compared { base: runner.record(&runs[0], &[])?, variants: Vec::new() };
                for (variant, run) in variants.iter().zip(runs).skip(1) {
                    let (number, is_copy) = (runner.record(run, &[])?, variant.fingerprint == variants[0].fingerprint);
                    compared.variants.push(Comparison::new(&runs[0], run, number, is_copy, &tolerances));
                }
                Ok(compared)
            })?;
            let resolved = variants.into_iter().map(|each| Resolved {
                sides: each.strengths(),
                label: each.label,
                edits: each.edits,
            });
            Ok(Findings { asked: loaded.asked(), variants: resolved.collect(), lineups })
        }))
    }
}
