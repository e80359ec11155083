//! `fuego check`

use fuego_analysis::check::{Blessed, Checked, CheckedCase, Findings};
use fuego_analysis::{Answer, Summary};
use fuego_batch::{Band, ENOUGH_GAMES, Shift};
use fuego_scenario::spelling::amount;
use serde_json::json;

use crate::frames::{differences, of_runs};
use crate::{Render, Rendering, terminal, text};

fn outcome(verdict: Shift) -> &'static str {
    match verdict {
        Shift::Same | Shift::NotTriggered => "pass",
        Shift::Changed => "fail",
        Shift::Undecided => "undecided",
    }
}

fn case_of(run: &Summary) -> &str {
    run.case().unwrap_or_default()
}

fn render_blessed(blessed: &Blessed, runs: &[Summary], out: &mut Rendering) {
    let mut rows = Vec::new();
    for case in &blessed.cases {
        let (run, name) = (&runs[case.run], case_of(&runs[case.run]));
        if let Some(rate) = case.unexpected.and_then(|party| run.rate_of(party)) {
            let (party, score) = (run.name(rate.party), text::estimate(&rate.score));
            out.warnings.push(format!("{name}: {party} scores {score}, outside its `expect`, so it will fail a check"));
        }
        if !case.has_enough_games {
            out.warnings
                .push(format!("{name}: this baseline has too few games to judge a change; give it 1,000 or more"));
        }
        let score = format!("{} {}", run.sides[0], text::estimate(&run.rates[0].score));
        rows.push([name.to_owned(), run.players.clone(), text::count(run.games), score]);
    }
    out.say(text::table(&["case", "players", ">games", ">score"], rows));
    out.json.insert("baseline".to_owned(), json!(blessed.path.to_string_lossy()));
    let path = blessed.path.display();
    out.conclude(&format!("The baseline is in {path}. Keep it with the suite, and test a change with --with."));
}

/// Says what kept a case from passing, and shows its differences if they did.
fn explain(case: &CheckedCase, name: &str, run: &Summary, out: &mut Rendering) -> String {
    let mut reasons = terminal::movements(run, &case.differences, Band::default().party, case.verdict);
    if !reasons.is_empty() {
        out.say(format!("{name}\n{}", terminal::difference_table(run, &case.differences, Band::default().party)));
    }
    reasons.extend(case.expected.filter(|(_, test)| test.verdict == case.verdict).map(|(party, test)| {
        let (score, [low, high]) = (text::estimate(&test.estimate), test.band);
        format!(
            "score of {} is {score}, where {:.0}-{} is expected",
            run.name(party),
            100.0 * low,
            text::percent(high, 0)
        )
    }));
    if case.verdict == Shift::Undecided && !case.has_enough_games {
        reasons = vec![format!("a verdict needs at least {ENOUGH_GAMES} games")];
    }
    format!("  {name}: {}", reasons.join("; "))
}

fn render_checked(checked: &Checked, runs: &[Summary], out: &mut Rendering) {
    let (mut rows, mut failed, mut undecided) = (Vec::new(), Vec::new(), Vec::new());
    for case in &checked.cases {
        let run = &runs[case.run];
        let name =
            if checked.changes > 1 { format!("{} ({})", case_of(run), run.variant) } else { case_of(run).to_owned() };
        match case.verdict {
            Shift::Changed => failed.push(explain(case, &name, run, out)),
            Shift::Undecided => undecided.push(explain(case, &name, run, out)),
            Shift::Same | Shift::NotTriggered => {}
        }
        let result = match case.verdict {
            Shift::NotTriggered => "pass (not triggered)",
            Shift::Same if case.differences.is_empty() => "pass (band only)",
            verdict => outcome(verdict),
        };
        rows.push([name, run.players.clone(), text::count(run.games), result.to_owned()]);
    }
    out.say(text::table(&["case", "players", ">games", "result"], rows));
    for (some, verb) in [(failed, "are outside their limits"), (undecided, "are too close to call")] {
        if !some.is_empty() {
            out.conclude(&format!(
                "{} of {} {verb}:\n{}",
                some.len(),
                amount(checked.cases.len(), "case"),
                some.join("\n")
            ));
        }
    }
    out.conclude(match (checked.verdict, checked.changes) {
        (Shift::NotTriggered, _) => "Passed, but the change never came into play. Add a case that uses it.",
        (Shift::Same, _) => "Passed: nothing that was tested is outside its limits.",
        (Shift::Undecided, _) => "Undecided. Allow more games, in the baseline too, or widen the limits.",
        (Shift::Changed, 0) => {
            "Failed. Rebalance these cases, or accept the new results: bless the suite again, and update any `expect`."
        }
        (Shift::Changed, _) => "Failed. Drop the change, or rebalance these cases for it.",
    });
    out.json.insert("result".to_owned(), json!(outcome(checked.verdict)));
    let rows = checked.cases.iter().flat_map(|case| case.differences.iter().map(|row| (&runs[case.run], *row)));
    out.tables.push(of_runs("differences", &runs[0], rows, |table| differences(table, |row| row)));
    out.tables.push(of_runs("cases", &runs[0], checked.cases.iter().map(|case| (&runs[case.run], case)), |table| {
        table
            .whole("games", |(run, _)| run.games)
            .text("result", |(_, case)| outcome(case.verdict))
            .optional_text("expect", |(_, case)| Some(outcome(case.expected?.1.verdict)))
    }));
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let doubts = |run| terminal::doubts(run).into_iter().map(move |doubt| format!("{}: {doubt}", case_of(run)));
        let mut out = Rendering { warnings: runs.iter().flat_map(doubts).collect(), ..Rendering::default() };
        match findings {
            Self::Blessed(blessed) => render_blessed(blessed, runs, &mut out),
            Self::Checked(checked) => render_checked(checked, runs, &mut out),
        }
        out
    }
}
