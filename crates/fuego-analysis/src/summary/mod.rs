//! What one line-up's games of one variant came to, with names in place of numbers, and its verdict.

mod doubts;
mod levels;
mod politics;

use std::collections::BTreeMap;

use fuego_batch::{Band, Group, Rate, SQUARE, TableEffect, Tally, Verdict, table_effects, win_rates};
use fuego_core::assumed::Assumed;
use fuego_core::battle::{Opening, Party};
use fuego_core::event::Turnover;
use fuego_core::{Action, Cause, Contest, Ending, Side};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use doubts::{Doubt, Timing};
pub use levels::Level;
pub use politics::{Holding, PoliticalSummary, Site};

use crate::Pairing;
use crate::force::fate_rolls;
use crate::words::{party_name, type_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Battle,
    Exchange,
    Politics,
}

impl Kind {
    pub fn of(contest: &Contest) -> Self {
        match contest {
            Contest::Battle(_) => Self::Battle,
            Contest::Exchange(_) => Self::Exchange,
            Contest::Politics(_) => Self::Politics,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub scenario: String,
    /// `base`, or the change as it was typed.
    pub variant: String,
    pub players: String,
    /// What else tells it from the other runs: its case in a suite, or its value of each key in a sweep.
    pub labels: Vec<(String, Value)>,
    pub kind: Kind,
    pub sides: [String; 2],
    /// It is an ambush in which either side may be the ambusher.
    pub roles_are_diced: bool,
    pub games: u64,
    /// It is fair only if every one of the [headlines](Self::headlines) is.
    pub verdict: Verdict,
    pub rates: Vec<Rate>,
    pub doubts: Vec<Doubt>,
    /// Games by how they ended, and who won.
    pub endings: Vec<(Ending, Option<Side>, u64)>,
    /// Games by their number of initiatives.
    pub lengths: Vec<(u32, u64)>,
    /// Games by the first side's points less the second's.
    pub margins: Vec<(i32, u64)>,
    /// Games by the stands killed on both sides.
    pub casualties: Vec<(u16, u64)>,
    pub kills: Vec<Kills>,
    /// Only for a variant that the answer describes.
    pub deaths: Vec<Deaths>,
    pub actions: [BTreeMap<Action, u64>; 2],
    pub turnovers: [BTreeMap<Turnover, u64>; 2],
    /// The Hand of Fate rolls that each side has.
    pub hand_of_fate: [u8; 2],
    pub table_effects: Vec<TableEffect>,
    /// Each assumed rule that came into play, with the games in which it did.
    pub assumed: Vec<(Assumed, u64)>,
    /// The version that played the games, whose rulings those are.
    pub version: String,
    pub politics: Option<PoliticalSummary>,
    #[serde(default)]
    pub levels: Vec<Level>,
}

/// The stands of one type that were lost in one way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kills {
    pub victim_side: Side,
    pub victim: String,
    pub killer: Option<String>,
    pub cause: Cause,
    pub count: u64,
}

/// The stands that a side lost in one square of the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deaths {
    pub side: Side,
    /// The middle of the square, in inches east and north.
    pub at: [f64; 2],
    pub count: u64,
}

pub(crate) fn deaths(tally: &Tally) -> Vec<Deaths> {
    let middle = |square: u8| (f64::from(square) + 0.5) * f64::from(SQUARE);
    tally.deaths.iter().map(|(&(side, square), &count)| Deaths { side, at: square.map(middle), count }).collect()
}

impl Summary {
    fn new(scenario: &str, pairing: &Pairing, tally: &Tally, band: &Band) -> Self {
        let (played, contest) = (pairing.as_match(), &pairing.contest);
        let kills = tally.kills.iter().map(|(kill, &count)| Kills {
            victim_side: kill.victim_side,
            victim: type_name(contest, kill.victim).to_owned(),
            killer: kill.killer.map(|kind| type_name(contest, kind).to_owned()),
            cause: kill.cause,
            count,
        });
        let assumed = Assumed::ALL.into_iter().zip(tally.assumed.iter().copied());
        let mut summary = Self {
            scenario: scenario.to_owned(),
            variant: pairing.variant.clone(),
            players: played.players(),
            labels: Vec::new(),
            kind: Kind::of(contest),
            sides: contest.roster().names.clone(),
            roles_are_diced: contest
                .battle()
                .is_some_and(|battle| battle.opening == Opening::Ambush { ambusher: None }),
            games: tally.games,
            verdict: Verdict::Fair,
            rates: win_rates(&played, tally, band),
            doubts: doubts::doubts(contest, tally),
            endings: tally.endings.iter().map(|(&(ending, winner), &games)| (ending, winner, games)).collect(),
            lengths: tally.lengths.clone().into_iter().collect(),
            margins: tally.margins.clone().into_iter().collect(),
            casualties: tally.casualties.clone().into_iter().collect(),
            kills: kills.collect(),
            deaths: Vec::new(),
            actions: tally.actions.clone().map(|counts| Action::ALL.into_iter().zip(counts).collect()),
            turnovers: tally.turnovers.clone().map(|counts| Turnover::ALL.into_iter().zip(counts).collect()),
            hand_of_fate: Side::BOTH.map(|side| fate_rolls(contest, side)),
            table_effects: table_effects(&played, tally),
            assumed: assumed.filter(|&(_, games)| games > 0).collect(),
            version: crate::VERSION.to_owned(),
            politics: PoliticalSummary::new(contest, tally),
            levels: levels::levels(contest, tally),
        };
        let worst_first = [Verdict::Unbalanced, Verdict::Undecided, Verdict::Drawish];
        let worst = worst_first.into_iter().find(|&verdict| summary.headlines().any(|rate| rate.verdict == verdict));
        summary.verdict = worst.unwrap_or(Verdict::Fair);
        summary
    }

    pub fn name(&self, party: Party) -> &str {
        party_name(&self.sides, party)
    }

    /// Its case, if it is of a suite.
    pub fn case(&self) -> Option<&str> {
        self.labels.iter().find(|(name, _)| name == "case").and_then(|(_, case)| case.as_str())
    }

    /// The rates that the verdict rests on: those of the armies, and of the roles too where they are diced.
    pub fn headlines(&self) -> impl Iterator<Item = &Rate> {
        self.rates.iter().filter(|rate| rate.group == Group::All || self.roles_are_diced && rate.group == Group::Role)
    }

    /// The rate of a side or a role over all the games.
    pub fn rate_of(&self, party: Party) -> Option<&Rate> {
        self.rates.iter().find(|rate| rate.is_headline() && rate.party == party)
    }

    /// The same, for the party that the question is about.
    pub fn judged(&self, band: &Band) -> &Rate {
        self.rate_of(band.party).expect("every variant was checked to have the judged party")
    }
}

/// A summary, with what is needed to compare its games with others and to play them again.
pub(crate) struct Run {
    pub pairing: Pairing,
    pub tally: Tally,
    pub summary: Summary,
}

impl Run {
    pub fn new(scenario: &str, pairing: Pairing, tally: Tally, band: &Band) -> Self {
        Self { summary: Summary::new(scenario, &pairing, &tally, band), pairing, tally }
    }
}
