//! What a run says on the terminal: a short table, how the games went, and a verdict in plain words.

use std::collections::BTreeMap;

use fuego_analysis::Summary;
use fuego_analysis::force::Force;
use fuego_analysis::summary::{Doubt, Kind, Level, Timing};
use fuego_analysis::words::first_few;
use fuego_batch::{Band, Group, Rate, TableEffect, Verdict};
use fuego_core::battle::Party;
use fuego_core::{Action, Side};

use crate::text;

/// A game is close if the points are this near, and a walkover if they are this far apart.
pub(crate) const CLOSE: i32 = 2;
const WALKOVER: i32 = 6;

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// Such as `time-out 60%, sudden-death 40%`, largest first.
fn shares<'a>(counts: impl IntoIterator<Item = (&'a str, u64)>) -> String {
    let mut merged: BTreeMap<&str, u64> = BTreeMap::new();
    counts.into_iter().for_each(|(name, count)| *merged.entry(name).or_default() += count);
    let total = merged.values().sum();
    let mut ranked = Vec::from_iter(merged);
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let part = |(name, count): (&str, u64)| match share(count, total) {
        rare if rare < 0.005 => format!("{} under 1%", name.replace('-', " ")),
        common => format!("{} {}", name.replace('-', " "), text::percent(common, 0)),
    };
    ranked.into_iter().map(part).collect::<Vec<_>>().join(", ")
}

pub(crate) fn rate_table(run: &Summary) -> String {
    let row = |rate: &Rate| {
        let percent = |part| text::percent(share(part, rate.results.finished()), text::places(&rate.score));
        [
            run.name(rate.party).to_owned(),
            percent(rate.results.wins),
            percent(rate.results.draws),
            percent(rate.results.losses),
            text::percent(rate.score.value, text::places(&rate.score)),
            text::interval(&rate.score),
            rate.verdict.name().to_owned(),
        ]
    };
    text::table(&["side", ">wins", ">draws", ">losses", ">score", ">95% interval", "verdict"], run.headlines().map(row))
}

/// How the games ended, how long they took, and what did the killing.
pub(crate) fn story(run: &Summary) -> Vec<String> {
    if run.kind == Kind::Politics {
        return Vec::new();
    }
    let per_game = |total: u64| share(total, run.games);
    let initiatives = run.lengths.iter().map(|&(length, games)| u64::from(length) * games).sum();
    let mut lines = vec![
        format!("Endings: {}.", shares(run.endings.iter().map(|&(ending, _, games)| (ending.name(), games)))),
        format!("Length: {:.1} initiatives on average.", per_game(initiatives)),
    ];
    if !run.kills.is_empty() {
        let by_cause = run.kills.iter().map(|kills| (kills.cause.name(), kills.count));
        lines.push(format!(
            "Kills: {:.1} a game; {}.",
            per_game(run.kills.iter().map(|kills| kills.count).sum()),
            shares(by_cause)
        ));
    }
    if run.kind != Kind::Battle {
        return lines;
    }
    if !run.levels.is_empty() {
        let part = |level: &Level| {
            let winner = level.winner.map_or(String::new(), |side| format!("{} ", run.sides[side]));
            format!("{winner}{} {}", level.name, text::percent(per_game(level.games), 0))
        };
        lines.push(format!(
            "Levels: {}.",
            Vec::from_iter(run.levels.iter().filter(|level| level.games > 0).map(part)).join(", ")
        ));
    }
    if run.margins.iter().any(|&(margin, _)| margin != 0) {
        let within = |test: fn(i32) -> bool| {
            let games = run.margins.iter().filter(|(margin, _)| test(margin.abs())).map(|(_, games)| games);
            text::percent(per_game(games.sum()), 0)
        };
        let (close, walkovers) = (within(|gap| gap <= CLOSE), within(|gap| gap >= WALKOVER));
        lines.push(format!(
            "Margins: {close} close (within {CLOSE} points), {walkovers} walkovers ({WALKOVER} or more)."
        ));
    }
    let mean = |side: Side, action| format!("{} {:.2}", run.sides[side], per_game(run.actions[side][&action]));
    if run.hand_of_fate != [0, 0] {
        let spent = |side: Side| format!("{} of {}", mean(side, Action::HandOfFate), run.hand_of_fate[side]);
        lines.push(format!("Hand of Fate rolls spent: {}.", Side::BOTH.map(spent).join(", ")));
    }
    for (action, what) in [(Action::AirAttack, "Air attacks"), (Action::Call, "Calls for reinforcements")] {
        if run.actions.iter().any(|counts| counts[&action] > 0) {
            lines.push(format!("{what} in a game: {}.", Side::BOTH.map(|side| mean(side, action)).join(", ")));
        }
    }
    lines.extend(run.table_effects.iter().map(|TableEffect { party, share, spread }| {
        format!(
            "Tables: they cause {} of the variation in the score of {}; a typical one moves it {}.",
            text::estimate(share),
            run.name(*party),
            text::whole_points(*spread)
        )
    }));
    lines
}

/// Such as `61.5 points, leaving out aircraft`.
pub(crate) fn price(force: &Force) -> String {
    let left_out = text::list(force.unpriced.iter().cloned());
    match force.points {
        Some(points) if left_out.is_empty() => text::amount(points, "point"),
        Some(points) => format!("{}, leaving out {left_out}", text::amount(points, "point")),
        None => format!("no total of points, as there is no price for {left_out}"),
    }
}

/// PT1: what the forces cost, to set beside the verdict. Results of earlier versions have no prices.
pub(crate) fn prices(forces: &[Force]) -> Option<String> {
    let has_prices = forces.iter().any(|force| force.points.is_some() || !force.unpriced.is_empty());
    let each = Vec::from_iter(forces.iter().map(|force| format!("{} has {}", force.side, price(force))));
    has_prices.then(|| format!("By the price list, {}.", each.join("; ")))
}

/// What would let the unfinished games of a run come to an end.
pub(crate) fn cure_for_unfinished(run: &Summary) -> &'static str {
    let timing = |doubt: &Doubt| if let Doubt::Unfinished { timing, .. } = doubt { Some(*timing) } else { None };
    match run.doubts.iter().find_map(timing) {
        Some(Timing::NoClock) => "give the scenario a clock",
        Some(Timing::Clock) => "the clock had not run out by then, so make it faster or raise rules.initiative.cap",
        Some(Timing::Drill) | None => "see that each side has a fair chance to kill the other",
    }
}

pub(crate) fn doubts(run: &Summary) -> Vec<String> {
    let in_words = |doubt: &Doubt| match doubt {
        Doubt::Unfinished { games, .. } => format!(
            "the rates leave out {} that hit the cap on initiatives; {}",
            text::counted(*games, "game"),
            cure_for_unfinished(run)
        ),
        Doubt::StandOffs { share } => format!(
            "{} of games were stand-offs with nobody killed; a side may have no reason to fight",
            text::percent(*share, 0)
        ),
        Doubt::CutShort { share } => format!(
            "{} of initiatives ran into the action limit (I4); raise rules.initiative.actions_per_stand",
            text::percent(*share, 1)
        ),
        Doubt::ArrivalsLost { arrivals } => format!(
            "{arrivals} of the units that were called never came, as there was no room for them within the limit of {} stands a side. Their drawbacks still applied (RF1); `calls` sets a cap.",
            fuego_core::stands::MAX_STANDS_PER_SIDE
        ),
        Doubt::Idle { side, stand } => {
            format!("no {stand} of {} ever acted, so the result gives it no worth", run.sides[*side])
        }
    };
    run.doubts.iter().map(in_words).collect()
}

/// The first few doubts of some runs, each after the name of its variant.
pub(crate) fn doubts_of<'a>(runs: impl IntoIterator<Item = &'a Summary>) -> Vec<String> {
    first_few(runs.into_iter().flat_map(|run| doubts(run).into_iter().map(|doubt| format!("{}: {doubt}", run.variant))))
}

pub(crate) fn verdict(run: &Summary, band: &Band) -> String {
    let headlines: Vec<&Rate> = run.headlines().collect();
    let finding = |pair: &[&Rate]| {
        // Speak of the party that was asked about, or else of the one that is ahead.
        let asked = pair.iter().find(|rate| rate.party == band.party && rate.target != 0.5);
        let rate = asked.unwrap_or(&pair[usize::from(pair[0].score.value < pair[0].target)]);
        let subject = if rate.group == Group::Role {
            format!("the {} side", if rate.party == Party::Ambusher { "ambushing" } else { "ambushed" })
        } else {
            run.name(rate.party).to_owned()
        };
        let fair = format!(
            "{:.0}-{:.0}%",
            100.0 * (rate.target - band.margin).max(0.0),
            100.0 * (rate.target + band.margin).min(1.0)
        );
        let unfinished = share(rate.results.unfinished, rate.games());
        let judgement = match rate.verdict {
            Verdict::Fair => format!("inside the fair band of {fair}"),
            Verdict::Drawish => format!(
                "inside the fair band of {fair}, but {} of games are draws",
                text::percent(share(rate.results.draws, rate.results.finished()), 0)
            ),
            Verdict::Unbalanced => format!("outside the fair band of {fair}"),
            Verdict::Undecided if rate.results.finished() == 0 => {
                return format!("No game was finished, so {subject} has no score.");
            }
            Verdict::Undecided if unfinished > rate.score.margin() => format!(
                "but {} of games are unfinished, and they could put it inside or outside the fair band of {fair}",
                text::percent(unfinished, usize::from(unfinished < 0.02))
            ),
            Verdict::Undecided if rate.score.margin() > band.margin => {
                format!("too rough to hold against the fair band of {fair} without more games")
            }
            Verdict::Undecided => {
                format!("too near the edge of the fair band of {fair} to call without more games")
            }
        };
        format!("The score of {subject} is {}, {judgement}.", text::estimate(&rate.score))
    };
    let findings: Vec<String> = headlines.chunks(2).map(finding).collect();
    let players = if run.kind != Kind::Exchange { format!(" with {} players", run.players) } else { String::new() };
    format!("Verdict: {}{players}.\n{}", run.verdict.name(), findings.join("\n"))
}
