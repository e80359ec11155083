//! How the games of one variant went: their endings, lengths and margins, the killing, and the forces.

use fuego_analysis::Description;
use fuego_analysis::force::{Force, Line};
use fuego_analysis::map::Map;
use fuego_batch::SQUARE;
use maud::{Markup, html};

use super::table;
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::map::{Detail, draw};
use crate::plot::{Axis, COLOURS, Tree, forest, histogram};
use crate::terminal::show::options;
use crate::text;

const NEUTRAL: &str = "#777";

pub(super) fn share(fraction: f64) -> String {
    if fraction < 0.005 { "under 1%".to_owned() } else { text::percent(fraction, 0) }
}

pub(super) fn name(described: &Description) -> String {
    described.case.as_ref().map_or(described.variant.clone(), |case| format!("{case} ({})", described.variant))
}

fn total<'r>(rows: impl IntoIterator<Item = &'r Row<'r>>) -> f64 {
    rows.into_iter().map(|row| row.number("count")).sum()
}

fn endings(rows: &[Row], sides: &[&str]) -> Markup {
    let mut rows = rows.to_vec();
    rows.sort_by(|a, b| b.number("count").total_cmp(&a.number("count")));
    let games = total(&rows).max(1.0);
    html! {
        div.bars { @for row in &rows {
            @let winner = sides.iter().position(|&side| row.get("winner") == side);
            @let result = match winner {
                Some(side) => format!("A win for {}", sides[side]),
                None if row.text("ending") == "unfinished" => "No result".to_owned(),
                None => "A draw".to_owned(),
            };
            div { span { (result) ": " (row.text("ending").replace('-', " ")) } b { (share(row.number("count") / games)) } }
            div.bar style=(format!("width:{:.1}%;background:{}", 100.0 * row.number("count") / games, winner.map_or(NEUTRAL, |side| COLOURS[side % 2]))) {}
        } }
    }
}

/// One side's losses in a game, by what killed them.
fn losses(rows: &[Row], side: &str, games: f64) -> Markup {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.text("victim_side") == side));
    let killer = |row: &Row| match row.text("cause").replace('-', " ") {
        cause if row.get("killer").is_null() => cause,
        cause => format!("{}, {cause}", row.text("killer")),
    };
    let lost = |by: Option<&str>, victim: Option<&str>| {
        total(rows.iter().copied().filter(|row| {
            by.is_none_or(|by| killer(row) == by) && victim.is_none_or(|victim| row.text("victim") == victim)
        })) / games
    };
    let (mut killers, mut victims) =
        (distinct(rows.iter().map(|row| killer(row))), distinct(rows.iter().map(|row| row.text("victim"))));
    killers.sort_by(|a, b| lost(Some(b), None).total_cmp(&lost(Some(a), None)));
    victims.sort_by(|a, b| lost(None, Some(b)).total_cmp(&lost(None, Some(a))));
    let cell = |lost: f64| if lost < 0.005 { "·".to_owned() } else { format!("{lost:.2}") };
    let headings = Vec::from_iter(
        ["Killed by".to_owned(), ">all".to_owned()]
            .into_iter()
            .chain(victims.iter().map(|victim| format!(">{victim}"))),
    );
    let line = |by: &String| {
        Vec::from_iter(
            [by.clone(), cell(lost(Some(by), None))]
                .into_iter()
                .chain(victims.iter().map(|victim| cell(lost(Some(by), Some(victim))))),
        )
    };
    html! {
        h3 { "Losses of " (side) ": " (format!("{:.1}", lost(None, None))) " stands a game" }
        @if !rows.is_empty() {
            div.figures { (table(&Vec::from_iter(headings.iter().map(String::as_str)), killers.iter().filter(|by| lost(Some(by), None) >= 0.005).map(line))) }
        }
    }
}

fn deaths(rows: &[Row], map: &Map, sides: &[&str]) -> Markup {
    let most = rows.iter().map(|row| row.number("count")).fold(1.0, f64::max);
    let circles = |side: usize| {
        html! {
            g fill=(COLOURS[side % 2]) fill-opacity=".75" { @for row in rows.iter().filter(|row| row.text("side") == sides[side]) {
                circle cx=(row.number("x")) cy=(map.size[1] - row.number("y")) r=(format!("{:.2}", 0.55 * f64::from(SQUARE) * (row.number("count") / most).sqrt())) {}
            } }
        }
    };
    html! {
        h2 { "Where stands die" }
        p.aside {
            "The area of a circle is the stands lost in its " (SQUARE) "″ square."
            @if map.is_bare { " Terrain that changes from game to game is not drawn." }
        }
        div.pair { @for (side, name) in sides.iter().enumerate() {
            figure { figcaption { "Losses of " (name) } (draw(map, &format!("Where {name} lose stands"), Detail::Terrain, circles(side))) }
        } }
    }
}

fn force(force: &Force) -> Markup {
    html! {
        h3 { (force.side) ": " (force.stands) " stands" @if force.hand_of_fate > 0 { ", Hand of Fate rolls " (force.hand_of_fate) } }
        div.figures { (table(&[">", "Stand", "Morale", "Command", "Allegiance", "Notes"], force.force.iter().map(Line::cells))) }
        @for option in options(force) { p.aside { (option) "." } }
    }
}

fn factions(rows: &[Row], sides: &[&str]) -> Markup {
    let tree = |row: &Row| {
        let (rate, colour) =
            (row.estimate(["rate", "rate_low", "rate_high"]), sides.iter().position(|&side| row.text("side") == side)?);
        Some(Tree {
            label: format!("{} join {}", row.text("faction"), sides[colour]),
            estimate: rate.times(100.0),
            note: text::estimate(&rate),
            colour,
        })
    };
    let axis = Axis { title: "Games, %".to_owned(), ..Axis::default() };
    html! { h2 { "Whom the factions join" } (forest(&Vec::from_iter(rows.iter().filter_map(tree)), &axis)) }
}

pub(super) fn story(saved: &Saved, described: &Description) -> Markup {
    let rows = |table| saved.rows_of(table, described);
    let counts =
        |table, column| Vec::from_iter(rows(table).iter().map(|row| (row.number(column) as i64, row.number("count"))));
    let sides = Vec::from_iter(rows("win_rates").iter().take(2).map(|row| row.text("side")));
    let (games, lengths, margins) =
        (total(&rows("endings")).max(1.0), counts("lengths", "initiatives"), counts("margins", "margin"));
    let mean = lengths.iter().map(|&(length, count)| length as f64 * count).sum::<f64>() / games;
    let close = margins
        .iter()
        .filter(|(margin, _)| margin.abs() <= crate::terminal::CLOSE.into())
        .map(|(_, count)| count)
        .sum::<f64>()
        / games;
    let leader = |margin: i64| if margin == 0 { NEUTRAL } else { COLOURS[usize::from(margin < 0)] };
    html! {
        h2 { "How the games end" }
        (endings(&rows("endings"), &sides))
        @if lengths.len() > 1 {
            p { "A game lasts " (format!("{mean:.0}")) " initiatives on average." }
            (histogram(&lengths, "initiatives in a game", |_| NEUTRAL))
        }
        @if let ([first, second], true) = (&sides[..], margins.len() > 1) {
            p { "The sides end within " (crate::terminal::CLOSE) " points of each other in " (share(close)) " of games." }
            (histogram(&margins, &format!("points of {first} less those of {second}"), leader))
        }
        @if !rows("factions").is_empty() { (factions(&rows("factions"), &sides)) }
        @if !rows("kills").is_empty() {
            h2 { "Who kills whom" }
            @for side in &sides { (losses(&rows("kills"), side, games)) }
        }
        @if !described.forces.is_empty() {
            h2 { "The forces, as counted" }
            @for each in &described.forces { (force(each)) }
        }
        @if let Some(map) = &described.map { (deaths(&rows("deaths"), map, &sides)) }
    }
}
