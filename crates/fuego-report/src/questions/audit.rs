//! `fuego audit`

use fuego_analysis::audit::{Allowance, Findings, Source, Trial, Verdict};
use fuego_analysis::{Answer, Summary};
use serde_json::json;

use crate::frames::{Table, of_runs};
use crate::terminal::doubts;
use crate::{Render, Rendering, text};

fn rulings(findings: &Findings) -> impl Iterator<Item = &Trial> {
    findings.trials.iter().filter(|trial| trial.source == Source::Rulings)
}

fn tables(findings: &Findings, run: &Summary) -> [Table; 3] {
    let budget = of_runs("error_budget", run, findings.budget.iter().map(|each| (run, each)), |table| {
        table
            .text("source", |(_, each)| each.source.name())
            .text("side", |(run, each)| run.name(each.party))
            .fraction("score", |(_, each)| each.score.value)
            .fraction("low", |(_, each)| each.score.low)
            .fraction("high", |(_, each)| each.score.high)
    });
    let of_trials = |name, is_ruling: bool| {
        let trials = findings.trials.iter().filter(|trial| trial.assumed.is_some() == is_ruling);
        of_runs(name, run, trials.map(|trial| (run, trial)), |table| {
            let table = table
                .text(if is_ruling { "rule" } else { "source" }, |(_, trial)| {
                    trial.assumed.as_ref().map_or(trial.source.name(), |it| &it.rule)
                })
                .text("change", |(_, trial)| &trial.change)
                .text("side", |(run, trial)| run.name(trial.party))
                .fraction("difference", |(_, trial)| trial.difference.value)
                .fraction("low", |(_, trial)| trial.difference.low)
                .fraction("high", |(_, trial)| trial.difference.high);
            if is_ruling {
                table.optional_text("about", |(_, trial)| Some(&trial.assumed.as_ref()?.about[..]))
            } else {
                table
            }
        })
    };
    [budget, of_trials("rulings", true), of_trials("alternatives", false)]
}

/// One party of each pair, as the other's scores are the rest of 100%.
fn shown(findings: &Findings) -> impl Iterator<Item = &Allowance> {
    let is_shown =
        |party| party == findings.asked.band.party || findings.trials.iter().any(|trial| trial.party == party);
    findings.budget.iter().filter(move |each| is_shown(each.party))
}

fn conclusion(findings: &Findings, run: &Summary) -> String {
    let mut lines = vec![
        match findings.verdict {
            Verdict::Fair => "It is fair, with room for every doubt that was tried.",
            Verdict::Unbalanced => "It is unbalanced, whatever doubt is allowed for.",
            Verdict::Depends => "It depends: the doubts are too wide to call it either fair or unbalanced.",
        }
        .to_owned(),
    ];
    for Allowance { party, score, .. } in shown(findings).filter(|each| each.source == Source::All) {
        let [value, low, high] = [score.value, score.low, score.high].map(|each| text::percent(each, 0));
        lines.push(format!("  The score of {} is {value}, and could be from {low} to {high}.", run.name(*party)));
    }
    let largest = |source| {
        findings.trials.iter().find(|trial| trial.source == source).filter(|trial| trial.difference.leaves_out_zero())
    };
    let moves =
        |trial: &Trial| format!("moves the score of {} by {}", run.name(trial.party), text::points(&trial.difference));
    lines.extend(
        largest(Source::Players).map(|trial| format!("  Of the other players, {} {}.", trial.change, moves(trial))),
    );
    lines.extend(largest(Source::Spacing).map(|trial| format!("  Halving the spacing of spots {}.", moves(trial))));
    lines.push(match largest(Source::Rulings).and_then(|trial| Some((trial, trial.assumed.as_ref()?))) {
        Some((trial, assumed)) => format!(
            "  The ruling that matters most is in rule {}. We play it as {}, and `{}` {}. Check how your club plays it.",
            assumed.rule,
            assumed.value,
            trial.change,
            moves(trial)
        ),
        None => "  No other reading of an assumed rule made a difference that could be measured.".to_owned(),
    });
    lines.join("\n")
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, run, mut out) = (&findings.asked, &runs[0], Rendering::default());
        out.warnings = doubts(run);
        out.say_heading(asked, run);
        let allowance = |each: &Allowance| {
            let [low, high] = [each.score.low, each.score.high].map(|end| text::percent(end, 1));
            [each.source.name().to_owned(), run.name(each.party).to_owned(), low, high]
        };
        out.say(text::table(&["doubt", "score of", ">could be from", ">to"], shown(findings).map(allowance)));
        let trial = |trial: &Trial| {
            let what = trial.assumed.as_ref().map_or(trial.source.name(), |assumed| &assumed.rule);
            [what.to_owned(), trial.change.clone(), run.name(trial.party).to_owned(), text::change(&trial.difference)]
        };
        let trials = findings.trials.iter().filter(|trial| trial.assumed.is_none()).chain(rulings(findings));
        if !findings.trials.is_empty() {
            out.say(text::table(&["doubt", "alternative", "score of", ">points"], trials.map(trial)));
        }
        out.say(format!(
            "Of {} assumed settings with other readings, {} came into play. Those above moved the score most, and were measured on fresh games.",
            findings.settings_tried, findings.settings_in_play
        ));
        out.conclude(&conclusion(findings, run));
        out.json.insert("verdict".to_owned(), json!(findings.verdict));
        out.tables.extend(tables(findings, run));
        out
    }
}
