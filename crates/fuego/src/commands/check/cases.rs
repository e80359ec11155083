//! Loads the cases of a suite, and finds each one's baseline.

use std::path::Path;

use fuego_batch::{Lineup, Match, Series, Tolerances};
use fuego_core::battle::Party;
use fuego_report::Baseline;
use fuego_scenario::spelling::fold;
use fuego_scenario::suite::{Suite, SuiteCase};
use fuego_scenario::{Problem, Scenario, Tweak};

use super::Args;
use crate::failure::warn;
use crate::numbers::set_tolerance;
use crate::options::{lineups, party};

/// One case of the suite, with one change and one line-up.
pub(super) struct Loaded<'a> {
    pub case: &'a SuiteCase,
    /// `base`, or the change as it was typed.
    pub variant: &'a str,
    pub scenario: Scenario,
    lineup: Lineup,
    pub seed: u64,
    pub games: u64,
    pub tolerances: Tolerances,
    pub expect: Option<(Party, [f64; 2])>,
    pub baseline: Option<Series>,
}

impl Loaded<'_> {
    pub fn played(&self) -> Match<'_> {
        Match { contest: &self.scenario.contest, lineup: &self.lineup, seed: self.seed }
    }

    /// Takes its recorded games, and their seed unless another was asked for.
    pub fn recall(&mut self, baseline: Option<&Baseline>, path: &Path, keeps_seed: bool) -> Result<(), Problem> {
        let (players, contest, name) = (fuego_report::players(&self.played()), &self.scenario.contest, &self.case.name);
        let stale = |what: String| {
            self.case.place.blame(Problem::new(what)).help("record it with --bless, before you make the change")
        };
        let found =
            baseline.and_then(|baseline| {
                baseline.case.iter().find(|each| each.name == *name && each.players == players).or_else(|| {
                    baseline.case.iter().find(|each| fold(&each.name) == fold(name) && each.players == players)
                })
            });
        let Some(recorded) = found else {
            let missing = format!("{} has no baseline for `{name}` with {players} players", path.display());
            return self
                .expect
                .map(|_| warn(format_args!("{missing}, so only its `expect` is tested")))
                .ok_or_else(|| stale(missing));
        };
        if recorded.sides != contest.roster().names
            || recorded.is_ambush != contest.battle().is_some_and(|battle| battle.is_ambush())
        {
            return Err(stale(format!("the baseline of `{name}` is of other sides or roles")));
        }
        let (seed, series) = recorded
            .unpack()
            .ok_or_else(|| stale(format!("in {}, the stretches of `{name}` are damaged", path.display())))?;
        (self.seed, self.baseline) = (if keeps_seed { self.seed } else { seed }, Some(series));
        Ok(())
    }
}

fn load_case<'a>(
    args: &Args,
    suite: &Suite,
    case: &'a SuiteCase,
    variant: &'a str,
    scenario: &Scenario,
) -> Result<Vec<Loaded<'a>>, Problem> {
    let mut tolerances = Tolerances::default();
    for (metric, amount, place) in &case.tolerances {
        set_tolerance(&mut tolerances, metric, amount).map_err(|problem| place.blame(problem))?;
    }
    let (tolerances, contest, blame) =
        (args.leeway.over(tolerances)?, &scenario.contest, |problem| case.place.blame(problem));
    let mut expect = None;
    if let Some(wanted) = &case.expect {
        let side = wanted.side.as_deref().unwrap_or(&contest.roster().names[0]);
        expect = Some((party(side, contest).map_err(blame)?, wanted.score.map(|percent| percent / 100.0)));
    }
    let players = args.players.as_deref().or(case.players.as_deref()).filter(|_| contest.battle().is_some());
    let (seed, games) = (args.seed.or(suite.seed).unwrap_or(0), args.games.unwrap_or(case.games));
    let loaded = |lineup| Loaded {
        case,
        variant,
        scenario: scenario.clone(),
        lineup,
        seed,
        games,
        tolerances,
        expect,
        baseline: None,
    };
    Ok(lineups(players, contest).map_err(blame)?.into_iter().map(loaded).collect())
}

pub(super) fn load<'a>(args: &'a Args, suite: &'a Suite) -> Result<Vec<Loaded<'a>>, Problem> {
    let (layers, mut loaded) = (args.layers.changes(), Vec::new());
    let plain = suite.cases.iter().map(|case| case.load(&layers)).collect::<Result<Vec<_>, _>>()?;
    for (case, scenario) in suite.cases.iter().zip(&plain).filter(|_| args.with.is_empty()) {
        loaded.extend(load_case(args, suite, case, "base", scenario)?);
    }
    for text in &args.with {
        let changes = match Tweak::parse(text)? {
            Tweak { scenario: None, changes } => layers.then(&changes),
            _ => {
                return Err(Problem::new(format!(
                    "`{text}` is a scenario, and a suite is checked with a house rule or KEY=VALUE"
                )));
            }
        };
        for (case, before) in suite.cases.iter().zip(&plain) {
            let scenario = case.load(&changes)?;
            if scenario.fingerprint() == before.fingerprint() {
                warn(format_args!("{text} changes nothing in {}", case.name));
            }
            loaded.extend(load_case(args, suite, case, text, &scenario)?);
        }
    }
    let warnings = loaded.iter().flat_map(|each| each.scenario.warnings.iter().map(Problem::summary));
    std::collections::BTreeSet::from_iter(warnings).into_iter().for_each(warn);
    Ok(loaded)
}
