//! Which setting, or which small edit, makes it fair?

mod edits;
mod findings;
mod searcher;

use fuego_scenario::{Grid, Problem};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use edits::MOST_EDITS;
pub use findings::{Candidate, Conclusion, Findings, Fix, Round, Search};

use crate::cells::load_cells;
use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::{Job, Question, Setup};
use searcher::{Searcher, confirmation_seed};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
    /// The values to choose among, as for [`sweep`](crate::sweep). With none, small edits are tried.
    pub vary: Vec<String>,
}

impl Question for Request {
    const NAME: &str = "balance";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let mut loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.0, exchange: 0.25 })?;
        let (variants, labels) = match self.vary.is_empty() {
            true => (vec![loaded.base()], Vec::new()),
            false => load_cells(&mut loaded, &Grid::parse(&self.vary)?)?,
        };
        let outline = loaded.outline(&variants, json!({ "confirmation_seed": confirmation_seed(self.setup.seed) }));
        Ok(Job::new(outline, move |runner| {
            let mut searches = Vec::new();
            for lineup in &loaded.lineups {
                let mut searcher = Searcher::new(&loaded, runner, lineup);
                let conclusion = match self.vary.is_empty() {
                    true => searcher.try_small_edits(&variants[0])?,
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
