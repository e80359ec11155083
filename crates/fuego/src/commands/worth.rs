//! `fuego worth`

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{Figure, Measure, Pair, Shift, Tolerances};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_report::{Run, text};
use fuego_scenario::{Changes, Edit, Lever, Problem, Scenario};
use serde_json::json;

use super::Answer;
use crate::failure::Failure;
use crate::job::Job;
use crate::options::Leeway;
use crate::question::{Options, Question};
use crate::variant::Variant;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    leeway: Leeway,
}

/// One edit to one side.
struct Item {
    side: Side,
    edit: Edit,
    words: String,
    /// Its place among the variants.
    variant: usize,
}

/// The lever of the squad that a side's worth is measured in, and how far it is moved each way to
/// measure it. One squad of many is lost in the noise, so it is a third of them.
fn yardstick(scenario: &Scenario, side: Side) -> Option<(Lever, i64)> {
    scenario
        .usual_squad(side)
        .map(|kind| (Lever::Stands(side, kind), (scenario.count_of(side, kind) as i64 / 3).max(1)))
}

/// The base and each edit that changes it, with the edits that the scenario cannot take.
fn stock(question: &Question, sides: &[Side]) -> (Vec<Variant>, Vec<Item>, Vec<String>) {
    let (mut variants, mut items, mut refused) = (vec![question.base()], Vec::new(), Vec::new());
    for &side in sides {
        let wide = yardstick(&question.scenario, side).filter(|&(_, steps)| steps > 1);
        let levers = question.scenario.assets(side).into_iter().map(|lever| (lever, 1)).chain(wide);
        for edit in levers.flat_map(|(lever, steps)| [steps, -steps].map(|steps| Edit { lever, steps })) {
            let Some((setting, words)) = question.scenario.spell(edit) else { continue };
            match question.variant(&setting, None, &Changes::set([&setting])) {
                Ok(variant) if variant.fingerprint == variants[0].fingerprint => {}
                Ok(variant) => {
                    let twin = variants.iter().position(|earlier| earlier.label == variant.label);
                    items.push(Item { side, edit, words, variant: twin.unwrap_or(variants.len()) });
                    variants.extend(twin.is_none().then_some(variant));
                }
                Err(_) if matches!(edit.lever, Lever::Option(..)) => {
                    refused.push(format!("Not tried: {words}. Give its line a label, such as [#name]."))
                }
                Err(problem) => refused.push(format!("Not tried: {words}. {problem}")),
            }
        }
    }
    (variants, items, refused)
}

fn in_squads(squads: Option<Estimate>) -> String {
    squads.map_or("not measurable".to_owned(), |squads| text::change(&squads, 1.0))
}

/// Prints and records one side's items, and sums them up.
fn appraise(
    question: &Question,
    job: &mut Job,
    side: Side,
    items: &[&Item],
    runs: &[Run],
    tolerances: &Tolerances,
) -> String {
    let (score, name) = (Measure::score(Party::Side(side)), runs[0].name(Party::Side(side)));
    let pair =
        |item: &Item| Pair { base: &runs[0].tally.series, variant: &runs[item.variant].tally.series, is_copy: false };
    let unit = question.scenario.usual_squad(side).map_or("rifle", |kind| question.scenario.type_key(kind));
    let per_step = |(lever, size): (Lever, i64)| -> Option<Figure> {
        let gap = |steps| {
            items
                .iter()
                .find(|item| item.edit == Edit { lever, steps })
                .map(|item| pair(item).gap(score).times(1.0 / size as f64))
        };
        match [size, -size].map(gap) {
            [Some(more), Some(fewer)] => Some(more.minus(&fewer).times(0.5)),
            [more, fewer] => more.or(fewer.map(|fewer| fewer.times(-1.0))),
        }
    };
    let squad = yardstick(&question.scenario, side).and_then(per_step);
    let squads = |figure: &Figure| figure.in_units_of(squad.as_ref()?, RISK);
    let (mut rows, has_squads) = (Vec::new(), question.scenario.usual_squad(side).is_some());
    for item in items {
        let (found, worth) = ([pair(item).difference(score, tolerances, RISK)], squads(&pair(item).gap(score)));
        let sheet = runs[item.variant].differences(&found).text("change", |_| &item.words);
        let sheet = sheet
            .optional_fraction("squads", |_| Some(worth?.value))
            .optional_fraction("squads_low", |_| Some(worth?.low));
        job.add(sheet.optional_fraction("squads_high", |_| Some(worth?.high)).text("squad_type", |_| unit).done(), &[]);
        rows.push(match found[0].test.verdict {
            Shift::NotTriggered => {
                (found[0].test.estimate, [item.words.clone(), "never came into play".to_owned(), String::new()])
            }
            _ => (
                found[0].test.estimate,
                [
                    item.words.clone(),
                    text::change(&found[0].test.estimate, 100.0),
                    if has_squads { in_squads(worth) } else { String::new() },
                ],
            ),
        });
    }
    rows.sort_by(|a, b| b.0.value.total_cmp(&a.0.value));
    let heading = format!("{name} scores {}", text::estimate(&runs[0].rates[side as usize].score));
    job.say(text::table(
        &[&heading, ">points of score", &if has_squads { format!(">{unit} squads") } else { String::new() }],
        rows.iter().map(|(_, row)| row.clone()),
    ));

    let mut lines = Vec::from_iter(squad.as_ref().map(|squad| match squad.interval(RISK) {
        points if points.low > 0.0 => format!("One {unit} squad is worth {}.", text::points(&points)),
        _ => format!("One {unit} squad makes no measurable difference, so nothing can be priced in squads."),
    }));
    lines.extend(per_step((Lever::HandOfFate(side), 1)).map(|roll| {
        let squads =
            squads(&roll).map_or(String::new(), |squads| format!(", or {} squads", text::change(&squads, 1.0)));
        format!("A Hand of Fate roll is worth {}{squads}.", text::points(&roll.interval(RISK)))
    }));
    for (number, site) in
        question.scenario.contest.politics().iter().flat_map(|politics| politics.sites.iter().enumerate())
    {
        // An edit that is the base over again was not played, and makes no difference.
        let gap = |steps| {
            items
                .iter()
                .find(|item| item.edit == Edit { lever: Lever::Site(side, number), steps })
                .map(|item| pair(item).gap(score))
        };
        let worth = match [1, -1].map(gap) {
            [Some(ours), Some(nobodys)] => Some(ours.minus(&nobodys)),
            [ours, nobodys] => ours.or(nobodys.map(|nobodys| nobodys.times(-1.0))),
        };
        lines.extend(worth.map(|worth| {
            format!(
                "Having {} all game, against nobody having it, is worth {}.",
                site.name,
                text::points(&worth.interval(RISK))
            )
        }));
    }
    lines.extend(
        rows.first()
            .filter(|(points, _)| points.low > 0.0)
            .map(|(_, [words, ..])| format!("To help it most, try {words}.")),
    );
    lines.extend(
        rows.last()
            .filter(|(points, _)| points.high < 0.0)
            .map(|(_, [words, ..])| format!("To hinder it most, try {words}.")),
    );
    format!("{name}:\n  {}", lines.join("\n  "))
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let question = Question::new(&args.options, [2.5, 0.25])?;
    let tolerances = args.leeway.over(Tolerances::default())?;
    let sides = match (&args.options.fairness.side, question.band.party) {
        (None, _) => Side::BOTH.to_vec(),
        (Some(_), Party::Side(side)) => vec![side],
        (Some(role), _) => {
            let problem = Problem::new(format!("stands belong to a side, and `{role}` is a role"));
            return Err(problem.help("name a side, and fix its role with --set ambush.ambusher=SIDE").into());
        }
    };
    let (variants, items, refused) = stock(&question, &sides);
    let mut job = question.open("worth", &variants, json!({ "tolerance": tolerances.to_string() }))?;
    let mut conclusions = Vec::new();
    for lineup in &question.lineups {
        let runs = question.play_paired(&mut job, &variants, lineup)?;
        runs.iter().try_for_each(|run| job.record(run, &[]))?;
        for &side in &sides {
            let own = Vec::from_iter(items.iter().filter(|item| item.side == side));
            conclusions
                .push(question.for_players(&runs[0], appraise(&question, &mut job, side, &own, &runs, &tolerances)));
        }
    }
    if !refused.is_empty() {
        job.say(refused.join("\n"));
    }
    job.finish(conclusions.join("\n"))
}
