//! Loads the cases of a suite, and finds each one's baseline.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fuego_batch::{Series, Tolerances};
use fuego_core::battle::Party;
use fuego_scenario::spelling::fold;
use fuego_scenario::suite::{Suite, SuiteCase};
use fuego_scenario::{Files, Place, Problem, Scenario, Tweak};
use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use crate::players::{lineups, party};
use crate::setup::check_games;
use crate::tolerance::{set_tolerance, with_tolerances};
use crate::{Layers, Pairing};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub files: Files,
    pub suite: PathBuf,
    /// The suite's recorded results, if it has any.
    pub baseline: Option<Baseline>,
    /// Record today's results as the baseline, in place of checking them.
    pub bless: bool,
    /// The changes to test. Each is `KEY=VALUE` or a house rule, or several of those joined by `;`.
    pub with: Vec<String>,
    /// These override the suite's.
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub players: Option<String>,
    pub layers: Layers,
    pub tolerance: Vec<String>,
}

/// One case of the suite, with one change and one line-up.
pub(super) struct LoadedCase {
    pub name: String,
    place: Place,
    pub scenario: Scenario,
    pub pairing: Pairing,
    pub games: u64,
    pub tolerances: Tolerances,
    pub expect: Option<(Party, [f64; 2])>,
    pub baseline: Option<Series>,
}

impl LoadedCase {
    /// Takes its recorded games, and their seed unless another was asked for.
    pub fn find_baseline(&mut self, request: &Request, path: &Path, warnings: &mut Vec<String>) -> Result<(), Problem> {
        let (players, contest, name) = (self.pairing.as_match().players(), &self.scenario.contest, &self.name);
        let stale = |what: String| {
            self.place.blame(Problem::new(what)).help("record it with --bless, before you make the change")
        };
        let theirs =
            || request.baseline.iter().flat_map(|baseline| &baseline.case).filter(|each| each.players == players);
        let found =
            theirs().find(|each| each.name == *name).or_else(|| theirs().find(|each| fold(&each.name) == fold(name)));
        let Some(recorded) = found else {
            let missing = format!("{} has no baseline for `{name}` with {players} players", path.display());
            if self.expect.is_none() {
                return Err(stale(missing));
            }
            warnings.push(format!("{missing}, so only its `expect` is tested"));
            return Ok(());
        };
        if recorded.sides != contest.roster().names || recorded.is_ambush != contest.is_ambush() {
            return Err(stale(format!("the baseline of `{name}` is of other sides or roles")));
        }
        let damaged = || stale(format!("in {}, the stretches of `{name}` are damaged", path.display()));
        let (seed, series) = recorded.unpack().ok_or_else(damaged)?;
        (self.pairing.seed, self.baseline) = (request.seed.unwrap_or(seed), Some(series));
        Ok(())
    }
}

impl Request {
    fn load_case(
        &self,
        suite: &Suite,
        case: &SuiteCase,
        variant: &str,
        scenario: &Scenario,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<LoadedCase>, Problem> {
        let mut tolerances = Tolerances::default();
        for (metric, amount, place) in &case.tolerances {
            set_tolerance(&mut tolerances, metric, amount).map_err(|problem| place.blame(problem))?;
        }
        let tolerances = with_tolerances(tolerances, &self.tolerance)?;
        let (contest, blame) = (&scenario.contest, |problem| case.place.blame(problem));
        let mut expect = None;
        if let Some(wanted) = &case.expect {
            let side = wanted.side.as_deref().unwrap_or(&contest.roster().names[0]);
            expect = Some((party(side, contest).map_err(blame)?, wanted.score.map(|percent| percent / 100.0)));
        }
        let players = self.players.as_deref().or(case.players.as_deref()).filter(|_| contest.battle().is_some());
        let (seed, games) = (self.seed.or(suite.seed).unwrap_or(0), check_games(self.games.unwrap_or(case.games))?);
        let loaded = |lineup| LoadedCase {
            name: case.name.clone(),
            place: case.place.clone(),
            scenario: scenario.clone(),
            pairing: Pairing {
                case: Some(case.name.clone()),
                variant: variant.to_owned(),
                contest: contest.clone(),
                lineup,
                seed,
            },
            games,
            tolerances,
            expect,
            baseline: None,
        };
        Ok(lineups(players, contest, warnings).map_err(blame)?.into_iter().map(loaded).collect())
    }

    pub(super) fn load_cases(&self, warnings: &mut Vec<String>) -> Result<Vec<LoadedCase>, Problem> {
        let (suite, layers, mut loaded) = (Suite::load(&self.files, &self.suite)?, self.layers.changes(), Vec::new());
        let plain = suite.cases.iter().map(|case| case.load(&self.files, &layers)).collect::<Result<Vec<_>, _>>()?;
        for (case, scenario) in suite.cases.iter().zip(&plain).filter(|_| self.with.is_empty()) {
            loaded.extend(self.load_case(&suite, case, "base", scenario, warnings)?);
        }
        for text in &self.with {
            let Tweak { scenario: None, changes } = Tweak::parse(&self.files, text)? else {
                return Err(Problem::new(format!(
                    "`{text}` is a scenario, and a suite is checked with a house rule or KEY=VALUE"
                )));
            };
            for (case, before) in suite.cases.iter().zip(&plain) {
                let scenario = case.load(&self.files, &layers.then(&changes))?;
                if scenario.fingerprint() == before.fingerprint() {
                    warnings.push(format!("{text} changes nothing in {}", case.name));
                }
                loaded.extend(self.load_case(&suite, case, text, &scenario, warnings)?);
            }
        }
        let of_scenarios = loaded.iter().flat_map(|each| each.scenario.warnings.iter().map(Problem::summary));
        warnings.extend(BTreeSet::from_iter(of_scenarios));
        Ok(loaded)
    }
}
