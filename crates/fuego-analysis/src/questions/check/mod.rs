//! Did my house rule break any scenario?

mod baseline;
mod cases;

use std::path::PathBuf;

use fuego_batch::{Band, Case, Difference, Finding, Shift, Tally, Test};
use fuego_core::battle::Party;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use baseline::{Baseline, Recorded};
pub use cases::Request;

use crate::runner::Runner;
use crate::summary::Run;
use crate::{Error, Job, Outline, Question, VERSION};
use cases::LoadedCase;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Findings {
    Blessed(Blessed),
    Checked(Checked),
}

/// A new baseline, for the asker to keep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blessed {
    pub baseline: Baseline,
    /// Where it belongs.
    pub path: PathBuf,
    pub cases: Vec<BlessedCase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BlessedCase {
    pub run: usize,
    /// The party whose score is already outside what the suite expects.
    pub unexpected: Option<Party>,
    pub has_enough_games: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    /// The worst of the cases'. It is `NotTriggered` only if they all are.
    pub verdict: Shift,
    /// How many changes were tested. With none, the suite was checked as it is.
    pub changes: usize,
    pub cases: Vec<CheckedCase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckedCase {
    pub run: usize,
    pub verdict: Shift,
    /// From the baseline. There are none if the case has no baseline.
    pub differences: Vec<Difference>,
    /// A party's score, held against the band that the suite expects.
    pub expected: Option<(Party, Test)>,
    pub has_enough_games: bool,
}

fn record(runner: &mut Runner, case: &LoadedCase, tally: Tally) -> Result<(Run, usize), Error> {
    let run = Run::new(&case.scenario.id, case.pairing.clone(), tally, &Band::default());
    let number = runner.record(&run, &[("case".to_owned(), json!(case.name))])?;
    Ok((run, number))
}

fn bless(runner: &mut Runner, cases: &[LoadedCase], path: PathBuf) -> Result<Blessed, Error> {
    let (mut recorded, mut blessed) = (Vec::new(), Vec::new());
    for case in cases {
        runner.monitor.begin_stage(&case.name);
        let tally = runner.play(std::slice::from_ref(&case.pairing), |matches, relay| {
            fuego_batch::record(&matches[0], case.games, relay)
        })?;
        let (run, number) = record(runner, case, tally)?;
        let is_outside = |&(party, [low, high]): &(Party, [f64; 2])| {
            run.summary.rate_of(party).is_some_and(|rate| !(low..=high).contains(&rate.score.value))
        };
        blessed.push(BlessedCase {
            run: number,
            unexpected: case.expect.filter(is_outside).map(|(party, _)| party),
            has_enough_games: run.tally.series.is_long_enough(),
        });
        recorded.push(Recorded::new(&case.name, &run));
    }
    Ok(Blessed { baseline: Baseline::new(recorded), path, cases: blessed })
}

fn check(runner: &mut Runner, cases: &[LoadedCase], changes: usize) -> Result<Checked, Error> {
    let tested = Vec::from_iter(cases.iter().map(|each| Case {
        played: each.pairing.as_match(),
        baseline: each.baseline.as_ref(),
        is_tweaked: changes > 0,
        tolerances: each.tolerances,
        expect: each.expect,
        most_games: each.games,
    }));
    runner.monitor.begin_stage(&format!("{} cases", cases.len()));
    let pairings = Vec::from_iter(cases.iter().map(|each| each.pairing.clone()));
    let mut checked = Vec::new();
    for (case, finding) in cases.iter().zip(runner.play(&pairings, |_, relay| fuego_batch::check(&tested, relay))?) {
        let (verdict, Finding { tally, differences, expected, .. }) = (finding.verdict(), finding);
        let (run, number) = record(runner, case, tally)?;
        checked.push(CheckedCase {
            run: number,
            verdict,
            differences,
            expected: case.expect.map(|(party, _)| party).zip(expected),
            has_enough_games: run.tally.series.is_long_enough(),
        });
    }
    let worst_first = [Shift::Changed, Shift::Undecided, Shift::Same];
    let worst = worst_first.into_iter().find(|&verdict| checked.iter().any(|case| case.verdict == verdict));
    Ok(Checked { verdict: worst.unwrap_or(Shift::NotTriggered), changes, cases: checked })
}

fn inputs_of(case: &LoadedCase) -> Value {
    let LoadedCase { name, pairing, games, tolerances, expect, scenario, .. } = case;
    json!({
        "case": name, "variant": pairing.variant, "players": pairing.as_match().players(), "seed": pairing.seed,
        "games": games, "tolerance": tolerances.to_string(), "expect": expect.map(|(_, band)| band),
        "scenario": scenario.resolved, "rules": scenario.ruleset.resolved,
    })
}

impl Question for Request {
    const NAME: &str = "check";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        if self.bless && !self.with.is_empty() {
            return Err(Problem::new("a baseline is recorded before the change, so it cannot be blessed with one"));
        }
        let (path, mut warnings) = (Baseline::path_for(&self.suite), Vec::new());
        let mut cases = self.load_cases(&mut warnings)?;
        if !self.bless {
            if let Some(Baseline { version, .. }) = self.baseline.as_ref().filter(|each| each.version != VERSION) {
                warnings.push(format!(
                    "the baseline is from Fuego {version}, so a case may also move because the program has changed"
                ));
            }
            cases.iter_mut().try_for_each(|case| case.find_baseline(self, &path, &mut warnings))?;
        }
        let name = self.suite.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let outline = Outline {
            subject: name.clone(),
            title: name,
            source: crate::Source { seed: cases[0].pairing.seed, settings: self.layers.after("") },
            inputs: json!({ "bless": self.bless, "cases": Value::from_iter(cases.iter().map(inputs_of)) }),
            warnings,
            stages: vec![cases.iter().map(|case| case.pairing.clone()).collect()],
            length: None,
        };
        Ok(Job::new(outline, move |runner| match self.bless {
            true => bless(runner, &cases, path).map(Findings::Blessed),
            false => check(runner, &cases, self.with.len()).map(Findings::Checked),
        }))
    }
}
