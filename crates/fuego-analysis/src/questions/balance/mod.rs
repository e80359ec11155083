//! Which setting, or which small edit, makes it fair?

mod edits;
mod findings;
mod model;
mod searcher;

use fuego_core::Side;
use fuego_scenario::{Grid, Locks, Problem};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use edits::MOST_EDITS;
pub use findings::{Candidate, Conclusion, Findings, Fix, Round, Search};

use crate::cells::load_cells;
use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::paired::other_seed;
use crate::variant::Variant;
use crate::{Job, Question, Setup};
use searcher::Searcher;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
    /// The values to choose among, as for [`sweep`](crate::sweep). With none, small edits are tried.
    pub vary: Vec<String>,
    /// The keys that no edit may touch, with all that is under them.
    pub lock: Vec<String>,
}

/// Refuses values that would change what is locked.
fn check_cells(loaded: &LoadedSetup, locks: &Locks, grid: &Grid, cells: &[Variant]) -> Result<(), Problem> {
    let resizes = |side: Side| {
        cells.iter().any(|cell| cell.strengths()[side].stands != loaded.scenario.contest.roster().listed(side).len())
    };
    let on_force =
        Side::BOTH.into_iter().filter(|&side| resizes(side)).find_map(|side| locks.on_force(&loaded.scenario, side));
    match grid.0.iter().find_map(|axis| locks.on_key(&axis.key)).or(on_force) {
        Some(lock) => {
            Err(Problem::new(format!("`--vary` would change what `--lock {lock}` keeps")).help("leave out one of them"))
        }
        None => Ok(()),
    }
}

impl Question for Request {
    const NAME: &str = "balance";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let mut loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.0, exchange: 0.25 })?;
        let (locks, grid) = (Locks::new(&self.lock, &loaded.scenario)?, Grid::parse(&self.vary)?);
        let levers = locks.free_levers(&loaded.scenario);
        let (variants, labels) = match self.vary.is_empty() {
            true if levers.is_empty() && !self.lock.is_empty() => {
                return Err(
                    Problem::new("the locks leave no edit to try").help("lock less, or give values with --vary")
                );
            }
            true => (vec![loaded.base()], Vec::new()),
            false => load_cells(&mut loaded, &grid)?,
        };
        check_cells(&loaded, &locks, &grid, &variants)?;
        let mut inputs = json!({ "confirmation_seed": other_seed(self.setup.seed) });
        if !self.lock.is_empty() {
            inputs["lock"] = json!(self.lock);
        }
        let outline = loaded.outline(&variants, inputs);
        Ok(Job::new(outline, move |runner| {
            let mut searches = Vec::new();
            for lineup in &loaded.lineups {
                let mut searcher = Searcher::new(&loaded, runner, lineup);
                let conclusion = match self.vary.is_empty() {
                    true => searcher.try_small_edits(&variants[0], &levers)?,
                    false => searcher.choose_among(&variants, &labels)?,
                };
                searches.push(Search {
                    players: variants[0].paired(lineup, self.setup.seed).as_match().players(),
                    rounds: searcher.rounds,
                    confirmations: searcher.confirmations,
                    conclusion,
                });
            }
            Ok(Findings { asked: loaded.asked(), searches })
        }))
    }
}
