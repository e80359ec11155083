//! How does the result move as a key does?

use fuego_batch::{Band, Tolerances, Verdict};
use fuego_scenario::{Grid, Problem};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::cells::load_cells;
use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::summary::Run;
use crate::tolerance::with_tolerances;
use crate::{Asked, Comparison, Job, Question, Setup};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
    /// Each is `KEY=1..4`, `KEY=60..240:30` or `KEY=a,b,c`. Several make a grid.
    pub vary: Vec<String>,
    /// As for [`compare`](crate::compare).
    pub tolerance: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    pub keys: Vec<String>,
    /// Each cell's value for each key, as it was typed.
    pub values: Vec<Vec<String>>,
    pub lineups: Vec<Swept>,
}

/// One line-up's games of every cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Swept {
    /// Each cell beside the first.
    pub cells: Vec<Comparison>,
    /// There is none if most games are unfinished in every cell.
    pub verdict: Option<Spread>,
}

/// The runs that stand out, by the judged party's score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spread {
    pub lowest: usize,
    pub highest: usize,
    pub nearest_target: usize,
    /// Those that are surely fair.
    pub fair: Vec<usize>,
}

fn spread(runs: &[Run], cells: &[Comparison], band: &Band) -> Option<Spread> {
    let numbered = || runs.iter().zip(cells.iter().map(|cell| cell.run));
    let least = |key: &dyn Fn(f64) -> f64| {
        let scored = numbered().filter(|(run, _)| !run.tally.series.is_futile());
        let keyed = scored.map(|(run, number)| (key(run.summary.judged(band).score.value), number));
        keyed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
    };
    Some(Spread {
        lowest: least(&|score| score)?,
        highest: least(&|score| -score)?,
        nearest_target: least(&|score| (score - band.target).abs())?,
        fair: numbered().filter(|(run, _)| run.summary.verdict == Verdict::Fair).map(|(_, number)| number).collect(),
    })
}

impl Question for Request {
    const NAME: &str = "sweep";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let mut loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 2.0, exchange: 0.25 })?;
        let (grid, tolerances) = (Grid::parse(&self.vary)?, with_tolerances(Tolerances::default(), &self.tolerance)?);
        if self.vary.is_empty() {
            return Err(Problem::new("there is no key to vary"));
        }
        let (variants, labels) = load_cells(&mut loaded, &grid)?;
        let outline = loaded.divisible_outline(&variants, json!({ "tolerance": tolerances.to_string() }));
        Ok(Job::new(outline, move |runner| {
            let lineups = loaded.for_each_lineup(runner, &variants, |runner, runs| {
                let mut cells = Vec::new();
                for ((variant, run), labels) in variants.iter().zip(runs).zip(&labels) {
                    let (number, is_copy) =
                        (runner.record(run, labels)?, variant.fingerprint == variants[0].fingerprint);
                    cells.push(Comparison::new(&runs[0], run, number, is_copy, &tolerances));
                }
                Ok(Swept { verdict: spread(runs, &cells, &loaded.band), cells })
            })?;
            Ok(Findings {
                asked: loaded.asked(),
                keys: grid.0.iter().map(|axis| axis.key.clone()).collect(),
                values: grid.cells().into_iter().map(|cell| cell.into_iter().map(str::to_owned).collect()).collect(),
                lineups,
            })
        }))
    }
}
