//! The tables that every answer has, with rows for each of its runs.

use std::collections::BTreeMap;

use fuego_analysis::Summary;
use fuego_analysis::summary::PoliticalSummary;
use fuego_batch::{Difference, Group};
use fuego_core::event::Turnover;
use fuego_core::politics::SiteKind;
use fuego_core::{Action, Side};
use fuego_scenario::rulebook;

use super::table::{Builder, Table};

const SECTORS: [&str; 16] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16"];

/// A table whose rows are each of some run. It starts with the columns that say which, goes on with its own,
/// and ends with the runs' labels, which are like those of `any`.
pub(crate) fn of_runs<'a, R>(
    name: &'static str,
    any: &Summary,
    rows: impl IntoIterator<Item = (&'a Summary, R)>,
    own_columns: impl for<'r> FnOnce(Builder<'r, (&'a Summary, R)>) -> Builder<'r, (&'a Summary, R)>,
) -> Table {
    let rows = Vec::from_iter(rows);
    let start = Builder::new(name, &rows)
        .text("scenario", |(run, _)| &run.scenario)
        .text("variant", |(run, _)| &run.variant)
        .text("players", |(run, _)| &run.players);
    own_columns(start).labels(&any.labels, |(run, _)| &run.labels).done()
}

/// The rows that each run gives, each beside its run.
fn rows<'a, I: IntoIterator>(
    runs: &'a [Summary],
    of: impl Fn(&'a Summary) -> I,
) -> impl Iterator<Item = (&'a Summary, I::Item)> {
    runs.iter().flat_map(move |run| of(run).into_iter().map(move |row| (run, row)))
}

pub(crate) fn win_rates(name: &'static str, runs: &[Summary]) -> Table {
    of_runs(name, &runs[0], rows(runs, |run| &run.rates), |table| {
        table
            .text("group", |(_, rate)| match rate.group {
                Group::All => "all",
                Group::Role => "role",
                Group::Ambusher(_) => "ambusher",
                Group::Sector(_) => "sector",
            })
            .text("level", |(run, rate)| match rate.group {
                Group::All | Group::Role => "all",
                Group::Ambusher(side) => &run.sides[side],
                Group::Sector(number) => SECTORS[usize::from(number - 1)],
            })
            .text("side", |(run, rate)| run.name(rate.party))
            .whole("games", |(_, rate)| rate.games())
            .whole("wins", |(_, rate)| rate.results.wins)
            .whole("draws", |(_, rate)| rate.results.draws)
            .whole("losses", |(_, rate)| rate.results.losses)
            .whole("unfinished", |(_, rate)| rate.results.unfinished)
            .fraction("win_rate", |(_, rate)| rate.win_rate.value)
            .fraction("win_low", |(_, rate)| rate.win_rate.low)
            .fraction("win_high", |(_, rate)| rate.win_rate.high)
            .fraction("score", |(_, rate)| rate.score.value)
            .fraction("score_low", |(_, rate)| rate.score.low)
            .fraction("score_high", |(_, rate)| rate.score.high)
            .text("verdict", |(_, rate)| rate.verdict.name())
    })
}

pub(crate) fn assumptions(runs: &[Summary]) -> Table {
    of_runs("assumptions", &runs[0], rows(runs, |run| &run.assumed), |table| {
        table
            .text("rule", |(_, (rule, _))| rule.name())
            .whole("games", |(_, (_, games))| *games)
            .optional_text("ruling", |(run, (rule, _))| rulebook::assumption_in(&run.version, rule.name()))
    })
}

/// The columns that `differences` has in every answer. Each row is of the variant's run.
pub(crate) fn differences<'r, 'a, R>(
    table: Builder<'r, (&'a Summary, R)>,
    of: fn(&R) -> &Difference,
) -> Builder<'r, (&'a Summary, R)> {
    table
        .text("side", |(run, row)| of(row).measure.party.map_or("all", |party| run.name(party)))
        .text("metric", |(_, row)| of(row).measure.metric.name())
        .fraction("difference", |(_, row)| of(row).test.estimate.value)
        .fraction("low", |(_, row)| of(row).test.estimate.low)
        .fraction("high", |(_, row)| of(row).test.estimate.high)
        .text("verdict", |(_, row)| of(row).test.verdict.name())
        .fraction("base", |(_, row)| of(row).base)
        .fraction("tolerance", |(_, row)| of(row).test.band[1])
        .whole("games", |(run, _)| run.games)
        .text("cause", |(_, row)| if of(row).measure.is_losses_to_fire() { "fire" } else { "all" })
        .fraction("plain_difference", |(_, row)| of(row).plain)
}

/// A table of counts for each side and each of some kinds.
fn by_side<K: Copy>(
    name: &'static str,
    runs: &[Summary],
    counts: fn(&Summary) -> &[BTreeMap<K, u64>; 2],
    (column, kind_name): (&str, fn(K) -> &'static str),
) -> Table {
    let of_run =
        |run| Side::BOTH.into_iter().flat_map(move |side| counts(run)[side].iter().map(move |row| (side, row)));
    of_runs(name, &runs[0], rows(runs, of_run), |table| {
        table
            .text("side", |(run, (side, _))| &run.sides[*side])
            .text(column, |(_, (_, (kind, _)))| kind_name(**kind))
            .whole("count", |(_, (_, (_, count)))| **count)
    })
}

fn political_tables(runs: &[Summary]) -> [Table; 3] {
    fn politics(run: &Summary) -> impl Iterator<Item = &PoliticalSummary> {
        run.politics.iter()
    }
    fn faction(run: &Summary, number: u8) -> &str {
        run.politics.as_ref().map_or("", |politics| &politics.factions[usize::from(number)])
    }
    let holdings =
        |run| politics(run).flat_map(|each| &each.sites).flat_map(|site| Side::BOTH.map(|side| (site, side)));
    [
        of_runs("factions", &runs[0], rows(runs, |run| politics(run).flat_map(|each| &each.joinings)), |table| {
            table
                .text("faction", |(run, row)| faction(run, row.faction))
                .text("side", |(run, row)| row.side.map_or("none", |side| &run.sides[side]))
                .whole("games", |(_, row)| row.games)
                .fraction("rate", |(_, row)| row.rate.value)
                .fraction("rate_low", |(_, row)| row.rate.low)
                .fraction("rate_high", |(_, row)| row.rate.high)
                .optional_fraction("mean_turn", |(_, row)| row.turn)
                .optional_fraction("mean_strength", |(_, row)| row.strength)
        }),
        of_runs("joins", &runs[0], rows(runs, |run| politics(run).flat_map(|each| &each.joins)), |table| {
            table
                .text("faction", |(run, ((number, ..), _))| faction(run, *number))
                .text("side", |(run, ((_, side, _), _))| &run.sides[*side])
                .whole("turn", |(_, ((.., turn), _))| *turn)
                .whole("count", |(_, (_, games))| *games)
        }),
        of_runs("sites", &runs[0], rows(runs, holdings), |table| {
            table
                .text("site", |(_, (site, _))| &site.name)
                .text("type", |(_, (site, _))| match site.kind {
                    SiteKind::Radio => "radio",
                    SiteKind::Church => "church",
                    SiteKind::Supply => "supply",
                })
                .text("side", |(run, (_, side))| &run.sides[*side])
                .fraction("turns_held", |(_, (site, side))| site.holdings[*side].turns)
                .fraction("items", |(_, (site, side))| site.holdings[*side].items)
                .fraction("strength", |(_, (site, side))| site.holdings[*side].strength)
        }),
    ]
}

/// There must be at least one run.
pub(crate) fn tables_of_runs(runs: &[Summary]) -> Vec<Table> {
    let any = &runs[0];
    let mut tables = vec![
        win_rates("win_rates", runs),
        assumptions(runs),
        of_runs("endings", any, rows(runs, |run| &run.endings), |table| {
            table
                .text("ending", |(_, (ending, ..))| ending.name())
                .optional_text("winner", |(run, (_, winner, _))| Some(&run.sides[(*winner)?]))
                .whole("count", |(_, (.., games))| *games)
        }),
        of_runs("lengths", any, rows(runs, |run| &run.lengths), |table| {
            table.whole("initiatives", |(_, (length, _))| *length).whole("count", |(_, (_, games))| *games)
        }),
        of_runs("margins", any, rows(runs, |run| &run.margins), |table| {
            table
                .text("side", |(run, _)| &run.sides[0])
                .whole("margin", |(_, (margin, _))| *margin)
                .whole("count", |(_, (_, games))| *games)
        }),
        of_runs("casualties", any, rows(runs, |run| &run.casualties), |table| {
            table.whole("killed", |(_, (killed, _))| *killed).whole("count", |(_, (_, games))| *games)
        }),
        of_runs("kills", any, rows(runs, |run| &run.kills), |table| {
            table
                .text("victim_side", |(run, kills)| &run.sides[kills.victim_side])
                .text("victim", |(_, kills)| &kills.victim)
                .optional_text("killer", |(_, kills)| kills.killer.as_deref())
                .text("cause", |(_, kills)| kills.cause.name())
                .whole("count", |(_, kills)| kills.count)
        }),
        of_runs("table_effect", any, rows(runs, |run| &run.table_effects), |table| {
            table
                .text("side", |(run, effect)| run.name(effect.party))
                .fraction("share", |(_, effect)| effect.share.value)
                .fraction("share_low", |(_, effect)| effect.share.low)
                .fraction("share_high", |(_, effect)| effect.share.high)
                .fraction("spread", |(_, effect)| effect.spread)
        }),
        by_side("activity", runs, |run| &run.actions, ("kind", Action::name)),
        by_side("turnovers", runs, |run| &run.turnovers, ("reason", Turnover::name)),
    ];
    if runs.iter().any(|run| !run.levels.is_empty()) {
        tables.push(of_runs("levels", any, rows(runs, |run| &run.levels), |table| {
            table
                .optional_text("winner", |(run, level)| Some(&run.sides[level.winner?]))
                .text("level", |(_, level)| &level.name)
                .whole("count", |(_, level)| level.games)
        }));
    }
    if runs.iter().any(|run| run.politics.is_some()) {
        tables.extend(political_tables(runs));
    }
    tables.push(of_runs("deaths", any, rows(runs, |run| &run.deaths), |table| {
        table
            .text("side", |(run, deaths)| &run.sides[deaths.side])
            .fraction("x", |(_, deaths)| deaths.at[0])
            .fraction("y", |(_, deaths)| deaths.at[1])
            .whole("count", |(_, deaths)| deaths.count)
    }));
    tables
}
