//! Who wins: the scores against the fair band, and their spread over the players.

use fuego_analysis::Description;
use maud::{Markup, html};

use super::{MOST_ROWS, left_out, table};
use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::plot::{Axis, Tree, forest};
use crate::text;

/// The side or role that the command asked about.
pub(super) fn judged(saved: &Saved) -> &str {
    saved.manifest["side"]
        .as_str()
        .or_else(|| saved.rows("win_rates").next().map(|row| row.text("side")))
        .unwrap_or_default()
}

/// The row of that party in each variant, by its place, since a second scenario may name its sides otherwise.
pub(super) fn judged_rows<'a>(saved: &'a Saved, table: &str) -> Vec<Row<'a>> {
    let headlines = |table| saved.rows(table).filter(|row| row.text("level") == "all");
    let place = headlines("win_rates").position(|row| row.text("side") == judged(saved)).unwrap_or(0);
    let group = if place < 2 { "all" } else { "role" };
    headlines(table).filter(|row| row.text("group") == group).skip(place % 2).step_by(2).collect()
}

pub(super) fn fair_axis(saved: &Saved, whose: &str, is_judged: bool) -> Axis {
    let margin = 100.0 * saved.manifest["margin"].as_f64().unwrap_or(0.05);
    let target = 100.0 * saved.manifest["target"].as_f64().filter(|_| is_judged).unwrap_or(0.5);
    let title = format!("Score{}{whose}, %; the fair band is shaded", if whose.is_empty() { "" } else { " of " });
    Axis { title, mark: Some(target), band: Some([(target - margin).max(0.0), (target + margin).min(100.0)]) }
}

fn tree(label: String, row: Row, colour: usize) -> Tree {
    Tree { label, estimate: row.score().times(100.0), note: text::estimate(&row.score()), colour }
}

fn rate_table<'r>(heading: &str, rows: impl Iterator<Item = (String, Row<'r>)>) -> Markup {
    let cells = |(label, row): (String, Row)| {
        let finished = (row.number("games") - row.number("unfinished")).max(1.0);
        let [wins, draws, losses] = ["wins", "draws", "losses"]
            .map(|count| text::percent(row.number(count) / finished, text::places(&row.score())));
        [label, wins, draws, losses, row.text("verdict").to_owned(), text::count(row.number("games") as u64)]
    };
    table(&[heading, ">Wins", ">Draws", ">Losses", "Verdict", ">Games"], rows.map(cells))
}

fn of_one_variant(saved: &Saved, rows: &[Row]) -> Markup {
    let headlines = Vec::from_iter(rows.iter().copied().filter(|row| row.text("level") == "all"));
    let of_group = |group: &'static str| rows.iter().copied().filter(move |row| row.text("group") == group);
    let as_ambusher = of_group("ambusher").filter(|row| row.text("side") == row.text("level"));
    let by_side = Vec::from_iter(
        as_ambusher.enumerate().map(|(side, row)| tree(format!("{} as ambusher", row.text("side")), row, side)),
    );
    let by_sector =
        Vec::from_iter(of_group("sector").step_by(2).map(|row| tree(format!("sector {}", row.text("level")), row, 2)));
    html! {
        @for (number, pair) in headlines.chunks(2).enumerate() {
            @let asked = pair.iter().position(|row| row.text("side") == judged(saved));
            @let axis = fair_axis(saved, "", asked.is_some());
            @let trees = pair.iter().enumerate().map(|(side, &row)| tree(row.text("side").to_owned(), row, 2 * number + side));
            // An uneven target is the asked side's alone.
            @let trees = trees.enumerate().filter(|&(side, _)| axis.mark == Some(50.0) || Some(side) == asked);
            (forest(&Vec::from_iter(trees.map(|(_, tree)| tree)), &axis))
        }
        (rate_table("Side", headlines.iter().map(|&row| (row.text("side").to_owned(), row))))
        @if !by_sector.is_empty() {
            details {
                summary { "The ambusher's score by side and by sector" }
                @for trees in [by_side, by_sector] { (forest(&trees, &fair_axis(saved, "the ambusher", false))) }
            }
        }
    }
}

pub(super) fn label(row: Row, has_lineups: bool) -> String {
    let case = row.optional_text("case");
    let variant = Some(row.text("variant")).filter(|&variant| case.is_none() || variant != "base");
    Vec::from_iter([case, variant, has_lineups.then(|| row.text("players"))].into_iter().flatten()).join(", ")
}

/// The columns that `--vary` added, which follow those that every run has.
pub(super) fn keys(saved: &Saved) -> Vec<&str> {
    let columns = saved.rows("win_rates").next().into_iter().flat_map(Row::column_names);
    columns
        .skip_while(|&name| name != "verdict")
        .skip(1)
        .filter(|name| !["case", "status", "seed", "settings"].contains(name))
        .collect()
}

pub(super) fn has_lineups(saved: &Saved) -> bool {
    saved.manifest["players"].as_array().is_some_and(|players| players.len() > 1)
}

pub(super) fn win_rates(saved: &Saved, first: &Description) -> Markup {
    let is_suite = first.case.is_some();
    let rows = Vec::from_iter(
        judged_rows(saved, "win_rates")
            .into_iter()
            .filter(|row| !has_lineups(saved) || row.text("players") == first.players),
    );
    let name =
        |row: Row| if is_suite { format!("{}: {}", label(row, false), row.text("side")) } else { label(row, false) };
    let axis = fair_axis(saved, if is_suite { "the first side" } else { judged(saved) }, true);
    let confirmed = Vec::from_iter(
        judged_rows(saved, "confirmation").into_iter().map(|row| tree(label(row, has_lineups(saved)), row, 2)),
    );
    html! {
        h2 #scores { "Who wins" }
        p.aside { "A score counts a draw as half a win. Each line is a 95% interval." @if !is_suite { " The players are " (first.players) "." } }
        // These two plot their other variants themselves.
        @if rows.len() == 1 || ["audit", "explain"].contains(&saved.noted("command")) {
            (of_one_variant(saved, &saved.rows_of("win_rates", first)))
        } @else {
            @let listed = || rows.iter().take(MOST_ROWS).map(|&row| (name(row), row));
            @let plot = forest(&Vec::from_iter(listed().map(|(label, row)| tree(label, row, 0))), &axis);
            @let is_sweep = !keys(saved).is_empty();
            @if !is_sweep { (plot) }
            details { summary { "Wins, draws and losses" } @if is_sweep { (plot) } (rate_table("Variant", listed())) }
            (left_out(rows.len(), "win_rates"))
        }
        @if !confirmed.is_empty() { h3 { "Confirmed on fresh games" } (forest(&confirmed, &axis)) }
        @let cases = Vec::from_iter(saved.rows("cases").map(|row| [label(row, false), row.text("result").to_owned(), text::count(row.number("games") as u64)]));
        @if !cases.is_empty() { (table(&["Case", "Result", ">Games"], cases)) }
    }
}

pub(super) fn styles(saved: &Saved, first: &Description) -> Markup {
    let rows = Vec::from_iter(
        saved.rows("win_rates").filter(|row| row.text("level") == "all" && row.text("variant") == first.variant),
    );
    // An audit has already tried the other players.
    let is_battle = saved.noted("command") != "audit"
        && (saved.manifest["scenario"]["kind"] == "battle" || saved.manifest["cases"].is_array());
    html! {
        @if is_battle { h2 #players { "How much the players matter" } }
        @if has_lineups(saved) {
            @for (number, party) in distinct(rows.iter().map(|row| row.text("side"))).chunks(2).enumerate() {
                @let party = party.iter().copied().find(|&party| party == judged(saved)).unwrap_or(party[0]);
                @let own = Vec::from_iter(rows.iter().copied().filter(|row| row.text("side") == party));
                @let [low, high] = [f64::min, f64::max].map(|pick| own.iter().map(|row| row.number("score")).reduce(pick).unwrap_or(0.0));
                p { "Over " (own.len()) " pairings, the score of " (party) " runs from " (text::percent(low, 0)) " to " (text::percent(high, 0)) "." }
                @let trees = Vec::from_iter(own.iter().map(|&row| tree(row.text("players").to_owned(), row, 2 * number)));
                (forest(&trees, &fair_axis(saved, party, party == judged(saved))))
            }
        } @else if is_battle {
            p { "Only one pairing played, and a score is a score for its players. Add " code { "--players all" } " to a run to see its spread over cautious, standard and aggressive play." }
        }
    }
}
