//! `fuego check`

mod cases;

use std::path::{Path, PathBuf};

use fuego_batch::{Band, Case, Finding, Length, Shift, Tally, win_rates};
use fuego_report::{Baseline, Recorded, Run, text};
use fuego_scenario::Problem;
use fuego_scenario::suite::Suite;
use serde_json::{Value, json};

use super::Answer;
use crate::failure::{Failure, note, warn};
use crate::job::Job;
use crate::numbers::game_count;
use crate::options::{Layers, Leeway};
use crate::output::Output;
use cases::Loaded;

#[derive(clap::Args)]
pub struct Args {
    /// A suite file.
    suite: PathBuf,
    /// Record today's results beside the suite, as its baseline.
    #[arg(long, conflicts_with = "with")]
    bless: bool,
    /// The change to test: KEY=VALUE, several joined by `;`, or a house rule. May be given more than once.
    #[arg(long, value_name = "CHANGE")]
    with: Vec<String>,
    /// The most games for a case. [default: the suite's]
    #[arg(long, value_name = "N", value_parser = game_count)]
    games: Option<u64>,
    /// [default: the baseline's, or else the suite's, or else 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays every battle. [default: the suite's, or else standard]
    #[arg(long, value_name = "NAME")]
    players: Option<String>,
    #[command(flatten)]
    layers: Layers,
    #[command(flatten)]
    leeway: Leeway,
    #[command(flatten)]
    output: Output,
}

fn record<'a>(job: &mut Job, loaded: &'a Loaded, tally: Tally) -> Result<Run<'a>, Failure> {
    let played = loaded.played();
    let run = Run {
        scenario: &loaded.scenario.id,
        variant: loaded.variant,
        rates: win_rates(&played, &tally, &Band::default()),
        played,
        tally,
    };
    job.record(&run, &[("case", json!(loaded.case.name))])?;
    run.warnings().into_iter().for_each(|warning| warn(format_args!("{}: {warning}", loaded.case.name)));
    Ok(run)
}

fn bless(mut job: Job, cases: &[Loaded], path: &Path) -> Result<Answer, Failure> {
    Baseline::try_writing(path)?;
    let (mut recorded, mut rows) = (Vec::new(), Vec::new());
    for loaded in cases {
        let (name, length) = (&loaded.case.name, Length::Games(loaded.games));
        let tally = job.play(name, &[("base", loaded.played())], |matches, watcher| {
            fuego_batch::run(&matches[0], length, watcher)
        })?;
        let run = record(&mut job, loaded, tally)?;
        let score = format!("{} {}", run.name(run.rates[0].party), text::estimate(&run.rates[0].score));
        if let Some((rate, [low, high])) = loaded.expect.and_then(|(party, band)| Some((run.rate_of(party)?, band)))
            && !(low..=high).contains(&rate.score.value)
        {
            warn(format_args!(
                "{name}: {} scores {}, outside its `expect`, so it will fail a check",
                run.name(rate.party),
                text::estimate(&rate.score)
            ));
        }
        if !run.tally.series.is_long_enough() {
            warn(format_args!("{name}: this baseline has too few games to judge a change; give it 1,000 or more"));
        }
        rows.push([name.clone(), run.players(), text::count(run.tally.games), score]);
        recorded.push(Recorded::new(name, &run));
    }
    if let Some(earlier) = Baseline::new(recorded).write(path, &job.folder)? {
        note(format_args!("The earlier baseline is now {}", earlier.display()));
    }
    job.say(text::table(&["case", "players", ">games", ">score"], rows));
    job.json["baseline"] = json!(path.to_string_lossy());
    job.finish(format!("The baseline is in {}. Keep it with the suite, and test a change with --with.", path.display()))
}

fn outcome(verdict: Shift) -> &'static str {
    match verdict {
        Shift::Same | Shift::NotTriggered => "pass",
        Shift::Changed => "fail",
        Shift::Undecided => "undecided",
    }
}

/// Records a case, and gives its row and what kept it from passing.
fn report(
    job: &mut Job,
    loaded: &Loaded,
    finding: Finding,
    several_changes: bool,
) -> Result<([String; 4], Option<String>), Failure> {
    let (verdict, Finding { tally, differences, expected, .. }) = (finding.verdict(), finding);
    let (run, judged, tags) = (record(job, loaded, tally)?, Band::default().party, [("case", json!(loaded.case.name))]);
    job.add(run.differences(&differences).done(), &tags);
    let sheet = run.sheet("cases", &[()]).whole("games", |_| run.tally.games).text("result", |_| outcome(verdict));
    job.add(sheet.optional_text("expect", |_| Some(outcome(expected?.verdict))).done(), &tags);
    let name =
        if several_changes { format!("{} ({})", loaded.case.name, loaded.variant) } else { loaded.case.name.clone() };
    let mut reasons = run.movements(&differences, judged, verdict);
    if outcome(verdict) != "pass" && !reasons.is_empty() {
        job.say(format!("{name}\n{}", run.difference_table(&differences, judged)));
    }
    reasons.extend(expected.zip(loaded.expect).filter(|(test, _)| test.verdict == verdict).map(
        |(test, (party, [low, high]))| {
            format!(
                "score of {} is {}, where {:.0}-{} is expected",
                run.name(party),
                text::estimate(&test.estimate),
                100.0 * low,
                text::percent(high, 0)
            )
        },
    ));
    let result = match verdict {
        Shift::NotTriggered => "pass (not triggered)",
        Shift::Same if loaded.baseline.is_none() => "pass (band only)",
        _ => outcome(verdict),
    };
    if verdict == Shift::Undecided && !run.tally.series.is_long_enough() {
        reasons = vec!["a verdict needs at least 480 games".to_owned()];
    }
    let reasons = (outcome(verdict) != "pass").then(|| format!("  {name}: {}", reasons.join("; ")));
    Ok(([name, run.players(), text::count(run.tally.games), result.to_owned()], reasons))
}

fn check(mut job: Job, cases: &[Loaded], args: &Args) -> Result<Answer, Failure> {
    let tested = Vec::from_iter(cases.iter().map(|each| Case {
        played: each.played(),
        baseline: each.baseline.as_ref(),
        is_tweaked: !args.with.is_empty(),
        tolerances: each.tolerances,
        expect: each.expect,
        most_games: each.games,
    }));
    let played = Vec::from_iter(cases.iter().map(|each| (each.variant, each.played())));
    let findings =
        job.play(&format!("{} cases", cases.len()), &played, |_, watcher| fuego_batch::check(&tested, watcher))?;
    let never_triggered = findings.iter().all(|finding| finding.verdict() == Shift::NotTriggered);
    let (mut rows, mut failed, mut undecided) = (Vec::new(), Vec::new(), Vec::new());
    for (loaded, finding) in cases.iter().zip(findings) {
        let list = if finding.verdict() == Shift::Changed { &mut failed } else { &mut undecided };
        let (row, reasons) = report(&mut job, loaded, finding, args.with.len() > 1)?;
        rows.push(row);
        list.extend(reasons);
    }
    job.say(text::table(&["case", "players", ">games", "result"], rows));
    let of_all =
        |some: &[String], verb: &str| format!("{} of {} cases {verb}:\n{}\n", some.len(), cases.len(), some.join("\n"));
    let unsure = if undecided.is_empty() { String::new() } else { of_all(&undecided, "are too close to call") };
    let remedy = match args.with.is_empty() {
        true => "Rebalance these cases, or accept the new results: bless the suite again, and update any `expect`.",
        false => "Drop the change, or rebalance these cases for it.",
    };
    let (verdict, exit_code, conclusion) = match (&failed[..], &undecided[..]) {
        ([], []) if never_triggered => {
            (Shift::Same, 0, "Passed, but the change never came into play. Add a case that uses it.".to_owned())
        }
        ([], []) => (Shift::Same, 0, "Passed: nothing that was tested is outside its limits.".to_owned()),
        ([], _) => (
            Shift::Undecided,
            3,
            format!("{unsure}Undecided. Allow more games, in the baseline too, or widen the limits."),
        ),
        _ => (Shift::Changed, 1, format!("{}{unsure}Failed. {remedy}", of_all(&failed, "are outside their limits"))),
    };
    job.json["result"] = json!(outcome(verdict));
    Ok(Answer { exit_code, ..job.finish(conclusion)? })
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let (suite, path) = (Suite::load(&args.suite)?, Baseline::path_for(&args.suite));
    let mut cases = cases::load(args, &suite)?;
    if !args.bless {
        let baseline =
            Baseline::read(&path).map_err(|cause| Problem::new(format!("cannot read {}: {cause}", path.display())))?;
        if let Some(other) =
            baseline.as_ref().map(|each| &each.version).filter(|&version| version != env!("CARGO_PKG_VERSION"))
        {
            warn(format_args!(
                "the baseline is from Fuego {other}, so a case may also move because the program has changed"
            ));
        }
        cases.iter_mut().try_for_each(|each| each.recall(baseline.as_ref(), &path, args.seed.is_some()))?;
    }
    let input = |each: &Loaded| {
        json!({
            "case": each.case.name, "variant": each.variant, "players": fuego_report::players(&each.played()), "seed": each.seed,
            "games": each.games, "tolerance": each.tolerances.to_string(), "expect": each.expect.map(|(_, band)| band),
            "scenario": each.scenario.resolved, "rules": each.scenario.ruleset.resolved,
        })
    };
    let inputs = json!({ "bless": args.bless, "cases": Value::from_iter(cases.iter().map(input)) });
    let name = args.suite.file_stem().unwrap_or_default().to_string_lossy();
    let job = Job::open("check", &name, inputs, &Vec::from_iter(cases.iter().map(Loaded::played)), &args.output, None)?;
    if args.bless { bless(job, &cases, &path) } else { check(job, &cases, args) }
}
