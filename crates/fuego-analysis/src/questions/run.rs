//! Who wins, how often, how, and how sure is that?

use fuego_batch::stats::RISK;
use fuego_batch::{Likelihood, Observed, Rate, Verdict};
use fuego_core::battle::Party;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::{Asked, Job, Question, Setup, Summary};

/// The most games in a club's own record.
pub const MOST_OBSERVED: u64 = 1000;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
    /// The judged side's results on a real table, to be weighed against the simulated ones.
    pub observed: Option<Observed>,
    /// The ambusher's score by side and by sector is wanted, so the scenario must be an ambush.
    pub breakdown: bool,
}

/// The answer has one run for each line-up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    /// That of the first line-up.
    pub verdict: Verdict,
    pub disagreement: Option<Disagreement>,
    pub observed: Option<RealGames>,
    pub has_breakdown: bool,
    /// What the scenario was warned of as it loaded.
    pub scenario_warnings: Vec<String>,
}

/// Two line-ups that reach opposite verdicts on one party's score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub party: Party,
    pub runs: [(usize, Tilt); 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tilt {
    Fair,
    TooHigh,
    TooLow,
}

/// A club's own record, beside each run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RealGames {
    pub record: Observed,
    /// There is none for a run in which no game was decided.
    pub weighed: Vec<Option<(Likelihood, Luck)>>,
}

/// Whether luck explains a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Luck {
    Explains,
    Unusual,
    HardlyExplainsScore,
    HardlyExplainsDraws,
}

impl Luck {
    fn of(found: &Likelihood) -> Self {
        match found.as_extreme {
            // A record can be odd in either direction, so each gets half the risk.
            chance if chance < RISK / 2.0 => Self::HardlyExplainsScore,
            _ if found.as_drawish < RISK / 5.0 => Self::HardlyExplainsDraws,
            chance if chance < 2.0 * RISK => Self::Unusual,
            _ => Self::Explains,
        }
    }
}

fn tilt(rate: &Rate) -> Option<Tilt> {
    match rate.verdict {
        Verdict::Undecided => None,
        Verdict::Fair | Verdict::Drawish => Some(Tilt::Fair),
        Verdict::Unbalanced if rate.score.value > rate.target => Some(Tilt::TooHigh),
        Verdict::Unbalanced => Some(Tilt::TooLow),
    }
}

fn disagreement(runs: &[Summary]) -> Option<Disagreement> {
    // Of two scores that add up to 100%, one says it all.
    runs[0].headlines().step_by(2).find_map(|&Rate { party, .. }| {
        let mut decided =
            runs.iter().enumerate().filter_map(|(number, run)| Some((number, tilt(run.rate_of(party)?)?)));
        let first = decided.next()?;
        Some(Disagreement { party, runs: [first, decided.find(|other| other.1 != first.1)?] })
    })
}

fn weigh(record: Observed, party: Party, runs: &[Summary]) -> RealGames {
    let likelihood = |run: &Summary| record.likelihood(&run.rate_of(party)?.results);
    RealGames {
        record,
        weighed: runs.iter().map(|run| likelihood(run).map(|found| (found, Luck::of(&found)))).collect(),
    }
}

impl Question for Request {
    const NAME: &str = "run";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.0, exchange: 1.0 })?;
        if self.breakdown && !loaded.scenario.contest.is_ambush() {
            let id = &loaded.scenario.id;
            return Err(Problem::new(format!("{id} is not an ambush, so it has no roles or sectors to break down")));
        }
        if self.observed.is_some_and(|record| !(1..=MOST_OBSERVED).contains(&record.games())) {
            return Err(Problem::new(format!("a record is of 1 to {MOST_OBSERVED} games")));
        }
        let (base, record) = ([loaded.base()], self.observed);
        let more = record.map_or(json!({}), |record| json!({ "observed": [record.wins, record.draws, record.losses] }));
        Ok(Job::new(loaded.divisible_outline(&base, more), move |runner| {
            let runs = loaded.for_each_lineup(runner, &base, |runner, runs| {
                runner.record(&runs[0], &[])?;
                Ok(runs[0].summary.clone())
            })?;
            Ok(Findings {
                asked: loaded.asked(),
                verdict: runs[0].verdict,
                disagreement: disagreement(&runs),
                observed: record.map(|record| weigh(record, loaded.band.party, &runs)),
                has_breakdown: self.breakdown,
                scenario_warnings: loaded.scenario.warnings.iter().map(Problem::summary).collect(),
            })
        }))
    }
}
