//! What a run says on the terminal: a short table, how the games went, and a verdict in plain words.

use std::collections::BTreeMap;

use fuego_batch::{Band, Group, Rate, Tally, Verdict};
use fuego_core::battle::{Opening, Party};
use fuego_core::event::Turnover;
use fuego_core::{Action, Contest, Ending, Side};

use crate::tables::{party_name, type_name};
use crate::{Run, text};

/// A game is close if the points are this near, and a walkover if they are this far apart.
pub(crate) const CLOSE: i32 = 2;
const WALKOVER: i32 = 6;
/// The share of games with nobody killed that earns a warning.
const STAND_OFFS: f64 = 0.15;
/// The same for initiatives that ran into the action limit of I4.
const CUT_SHORT: f64 = 0.001;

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

impl Run<'_> {
    pub fn name(&self, party: Party) -> &str {
        party_name(self.played.contest.roster(), party)
    }

    /// The rows that a verdict rests on: the armies, and the roles too where they are diced.
    pub fn headlines(&self) -> impl Iterator<Item = &Rate> {
        let diced =
            self.played.contest.battle().is_some_and(|battle| battle.opening == Opening::Ambush { ambusher: None });
        self.rates.iter().filter(move |rate| rate.group == Group::All || diced && rate.group == Group::Role)
    }

    /// The row of all the games for a side or a role.
    pub fn rate_of(&self, party: Party) -> Option<&Rate> {
        self.rates.iter().find(|rate| rate.is_headline() && rate.party == party)
    }

    pub fn rate_table(&self) -> String {
        let row = |rate: &Rate| {
            let percent = |part| text::percent(share(part, rate.results.finished()), text::places(&rate.score));
            [
                self.name(rate.party).to_owned(),
                percent(rate.results.wins),
                percent(rate.results.draws),
                percent(rate.results.losses),
                text::percent(rate.score.value, text::places(&rate.score)),
                text::interval(&rate.score),
                rate.verdict.name().to_owned(),
            ]
        };
        text::table(
            &["side", ">wins", ">draws", ">losses", ">score", ">95% interval", "verdict"],
            self.headlines().map(row),
        )
    }

    /// How the games ended, how long they took, and what did the killing.
    pub fn story(&self) -> Vec<String> {
        let (tally, contest) = (&self.tally, self.played.contest);
        let per_game = |total: u64| share(total, tally.games);
        if matches!(contest, Contest::Politics(_)) {
            return Vec::new();
        }
        let kills = tally.kills.iter().map(|(kill, &count)| (kill.cause.name(), count));
        let mut lines = vec![
            format!("Endings: {}.", shares(tally.endings.iter().map(|(&(ending, _), &games)| (ending.name(), games)))),
            format!("Length: {:.1} initiatives on average.", per_game(tally.initiatives())),
        ];
        if !tally.kills.is_empty() {
            lines.push(format!("Kills: {:.1} a game; {}.", per_game(tally.kills.values().sum()), shares(kills)));
        }
        let Some(battle) = contest.battle() else { return lines };
        if tally.margins.keys().any(|&margin| margin != 0) {
            let within = |test: fn(i32) -> bool| {
                text::percent(
                    per_game(
                        tally.margins.iter().filter(|(margin, _)| test(margin.abs())).map(|(_, games)| games).sum(),
                    ),
                    0,
                )
            };
            let (close, walkovers) = (within(|gap| gap <= CLOSE), within(|gap| gap >= WALKOVER));
            lines.push(format!(
                "Margins: {close} close (within {CLOSE} points), {walkovers} walkovers ({WALKOVER} or more)."
            ));
        }
        let rolls = Side::BOTH.map(|side| battle.fate_rolls(side, battle.roster.listed(side.enemy())));
        if rolls != [0, 0] {
            let spent = |side: Side| {
                format!(
                    "{} {:.2} of {}",
                    battle.roster.names[side],
                    per_game(tally.actions[side][Action::HandOfFate as usize]),
                    rolls[side]
                )
            };
            lines.push(format!("Hand of Fate rolls spent: {}.", Side::BOTH.map(spent).join(", ")));
        }
        for (actions, what) in [(Action::AirAttack, "Air attacks"), (Action::Call, "Calls for reinforcements")] {
            let counts = tally.actions.each_ref().map(|counts| counts[actions as usize]);
            let each = |side: Side| format!("{} {:.2}", battle.roster.names[side], per_game(counts[side]));
            lines.extend((counts != [0, 0]).then(|| format!("{what} in a game: {}.", Side::BOTH.map(each).join(", "))));
        }
        lines.extend(self.table_effects());
        lines
    }

    /// Reasons to doubt the figures.
    pub fn warnings(&self) -> Vec<String> {
        let (tally, contest): (&Tally, _) = (&self.tally, self.played.contest);
        let mut warnings = Vec::new();
        let unfinished = tally.ended(Ending::Unfinished);
        if unfinished > 0 {
            warnings.push(format!(
                "{} games hit the cap on initiatives and are left out of the rates; give the scenario a clock",
                text::count(unfinished)
            ));
        }
        let Some(battle) = contest.battle() else { return warnings };
        let bloodless = share(tally.casualties.get(&0).copied().unwrap_or(0), tally.games);
        if bloodless > STAND_OFFS {
            warnings.push(format!(
                "{} of games were stand-offs with nobody killed; a side may have no reason to fight",
                text::percent(bloodless, 0)
            ));
        }
        let cut_short = share(
            tally.turnovers.iter().map(|counts| counts[Turnover::ActionLimit as usize]).sum(),
            tally.initiatives(),
        );
        if cut_short > CUT_SHORT {
            warnings.push(format!(
                "{} of initiatives ran into the action limit (I4); raise rules.initiative.actions_per_stand",
                text::percent(cut_short, 1)
            ));
        }
        // Commanders help by being there, so only stands that can shoot are expected to act.
        let mut activity: BTreeMap<(Side, usize), [u64; 2]> = BTreeMap::new();
        for (index, stand) in battle
            .roster
            .stands
            .iter()
            .enumerate()
            .filter(|(_, stand)| stand.is_fighting() || stand.weapon.is_some() || stand.profile.dice > 0)
        {
            let [fielded, acts] = activity.entry((stand.side, stand.kind)).or_default();
            (*fielded, *acts) = (*fielded + tally.fielded[index], *acts + tally.acts[index]);
        }
        for ((side, kind), _) in activity.into_iter().filter(|&(_, [fielded, acts])| fielded > 0 && acts == 0) {
            warnings.push(format!(
                "no {} of {} ever acted, so the result gives it no worth",
                type_name(contest, kind),
                battle.roster.names[side]
            ));
        }
        warnings
    }

    /// The verdict on the whole scenario: fair only if every headline is.
    pub fn verdict(&self) -> Verdict {
        let worst = [Verdict::Unbalanced, Verdict::Undecided, Verdict::Drawish];
        worst.into_iter().find(|&verdict| self.headlines().any(|rate| rate.verdict == verdict)).unwrap_or(Verdict::Fair)
    }

    pub fn verdict_in_words(&self, band: &Band) -> String {
        let headlines: Vec<&Rate> = self.headlines().collect();
        let finding = |pair: &[&Rate]| {
            // Speak of the party that was asked about, or else of the one that is ahead.
            let asked = pair.iter().find(|rate| rate.party == band.party && rate.target != 0.5);
            let rate = asked.unwrap_or(&pair[usize::from(pair[0].score.value < pair[0].target)]);
            let subject = if rate.group == Group::Role {
                format!("the {} side", if rate.party == Party::Ambusher { "ambushing" } else { "ambushed" })
            } else {
                self.name(rate.party).to_owned()
            };
            let fair = format!(
                "{:.0}-{:.0}%",
                100.0 * (rate.target - band.margin).max(0.0),
                100.0 * (rate.target + band.margin).min(1.0)
            );
            let judgement = match rate.verdict {
                Verdict::Fair => format!("inside the fair band of {fair}"),
                Verdict::Drawish => format!(
                    "inside the fair band of {fair}, but {} of games are draws",
                    text::percent(share(rate.results.draws, rate.results.finished()), 0)
                ),
                Verdict::Unbalanced => format!("outside the fair band of {fair}"),
                Verdict::Undecided => {
                    format!("too near the edge of the fair band of {fair} to call without more games")
                }
            };
            format!("The score of {subject} is {}, {judgement}.", text::estimate(&rate.score))
        };
        let findings: Vec<String> = headlines.chunks(2).map(finding).collect();
        let players = if !matches!(self.played.contest, Contest::Exchange(_)) {
            format!(" with {} players", self.players())
        } else {
            String::new()
        };
        format!("Verdict: {}{players}.\n{}", self.verdict().name(), findings.join("\n"))
    }
}
