//! `report.html`, from the verdict down to the command that repeats the run.

use fuego_analysis::Description;
use fuego_scenario::rulebook;
use maud::{Markup, html};

use super::{audit, differences, explain, overlays, page, scores, story, sweeps, table, viewer};
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::text;

/// Results saved without `report.json` have only their tables to speak for them.
fn verdict_from_tables(saved: &Saved, first: &Description) -> String {
    let line = |row: Row| {
        format!("The score of {} is {}: {}.\n", row.text("side"), text::estimate(&row.score()), row.text("verdict"))
    };
    saved.rows_of("win_rates", first).into_iter().filter(|row| row.text("level") == "all").map(line).collect()
}

/// Indented lines are the details of the one above. Without any, the first line is the answer.
fn verdict(conclusion: &str) -> Markup {
    let lines = Vec::from_iter(conclusion.lines());
    let is_detail = |number: usize| lines.get(number).is_some_and(|line| line.starts_with(' '));
    html! {
        section.verdict #verdict {
            @for (number, line) in lines.iter().enumerate() {
                p.lead[number == 0 || (!is_detail(number) && is_detail(number + 1))].detail[is_detail(number)] { (line.trim()) }
            }
        }
    }
}

fn assumptions(saved: &Saved, descriptions: &[Description]) -> Markup {
    let share = |row: Row| {
        let described = descriptions.iter().find(|described| row.is_of(described))?;
        Some(row.number("games") / saved.rows_of("win_rates", described).first()?.number("games").max(1.0))
    };
    let mut rules = Vec::from_iter(
        distinct(saved.rows("assumptions").map(|row| (row.text("rule"), row.text("ruling"))))
            .into_iter()
            .map(|rule| (rule, saved.rows("assumptions").filter(|row| row.text("rule") == rule.0).find_map(share))),
    );
    rules.sort_by(|a, b| b.1.unwrap_or(0.0).total_cmp(&a.1.unwrap_or(0.0)));
    let often = |share: Option<f64>| share.map_or("other variants".to_owned(), story::share);
    let in_context = |id: &str, ruling: &str| match rulebook::rules().find(|&(each, _)| each == id) {
        Some((_, rule)) if rule.assumed.is_some() => format!("{} Our ruling: {ruling}", rule.text),
        _ => ruling.to_owned(),
    };
    html! {
        h2 #assumptions { "Assumed rules that came into play" }
        @if rules.is_empty() { p { "None did." } } @else {
            p { "Where the published rules are silent or could not be consulted, Fuego makes a ruling. If yours differs, so may your result." }
            (table(&["Rule", ">Games", "What is assumed"], rules.iter().map(|&((id, ruling), share)| [id.to_owned(), often(share), in_context(id, ruling)])))
        }
    }
}

pub fn report(saved: &Saved) -> String {
    let data = &saved.data;
    let first = saved.rows("win_rates").next().map(|row| Description {
        case: row.optional_text("case").map(str::to_owned),
        variant: row.text("variant").to_owned(),
        players: row.text("players").to_owned(),
        ..Description::default()
    });
    let first = [first.unwrap_or_default()];
    let is_bare = data.descriptions.is_empty();
    let descriptions = if is_bare { &first[..] } else { &data.descriptions };
    let title = [&data.title[..], saved.noted("scenario_id"), "Results"]
        .into_iter()
        .find(|title| !title.is_empty())
        .unwrap_or_default();
    let body = html! {
        header { p.kicker { "Fuego " (saved.noted("command")) } h1 { (title) } }
        @if saved.manifest["partial"] == true { p.warning { "These results are partial: the run was interrupted." } }
        (verdict(&if is_bare { verdict_from_tables(saved, &first[0]) } else { data.conclusion.clone() }))
        @for warning in &data.warnings { p.warning { "Take care: " (warning) "." } }
        (overlays::worth_of_features(saved, &descriptions[0]))
        (scores::win_rates(saved, &first[0]))
        (audit::audit(saved))
        (explain::explain(saved, descriptions[0].map.as_ref()))
        (sweeps::sweep(saved))
        (differences::differences(saved))
        (scores::styles(saved, &first[0]))
        @if let [only] = descriptions { (story::story(saved, only)) } @else {
            @for (number, described) in descriptions.iter().enumerate() {
                details.variant open[number == 0] { summary { "The games of " (story::name(described)) } (story::story(saved, described)) }
            }
        }
        (assumptions(saved, descriptions))
        h2 #games { "Watch a game" }
        @if is_bare { p { "These results were saved without games, forces or maps. Run the command again to get them." } }
        @if descriptions.len() > 1 && !data.sample_games.is_empty() { p { "These are games of " (story::name(&descriptions[0])) "." } }
        @if (1..3).contains(&data.sample_games.len()) { p.aside { "The first games had none of the other kinds." } }
        @if data.sample_games.is_empty() && !is_bare {
            p { "There are none to show: either none was finished, or they were merged from the shards of an earlier version." }
        }
        (viewer::players(&data.sample_games))
        h2 #repeat { "To repeat this" }
        pre { code { @if is_bare { "run.json has the scenario, rules, seed and players." } @else { (data.command) } } }
        p.aside { "Fuego " (saved.noted("version")) ", checksum " (saved.noted("checksum")) ". The same version gives the same games." }
    };
    page(title, body)
}
