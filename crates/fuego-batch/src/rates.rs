//! Win rates and scores with their intervals, and whether each is fair.

use fuego_core::battle::{Opening, Party};
use fuego_core::{Contest, Side};
use fuego_table::Sector;
use serde::{Deserialize, Serialize};

use crate::stats::Estimate;
use crate::tally::{ALL, BY_AMBUSHER, BY_SECTOR, Cell, ROLE, Results};
use crate::{Match, Tally};

/// A score that would be fair is called drawish when more than this share of games are draws.
pub const DRAWISH: f64 = 0.3;

/// Whose score should be what, within how much, to be fair. The figures are fractions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Band {
    pub party: Party,
    pub target: f64,
    pub margin: f64,
}

impl Default for Band {
    fn default() -> Self {
        Self { party: Party::Side(Side::First), target: 0.5, margin: 0.05 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fair,
    Unbalanced,
    Undecided,
    Drawish,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["fair", "unbalanced", "undecided", "drawish"][self as usize]
    }
}

/// The games that a row counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Group {
    All,
    /// All games, by role.
    Role,
    Ambusher(Side),
    Sector(u8),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rate {
    pub group: Group,
    pub party: Party,
    pub results: Results,
    pub win_rate: Estimate,
    /// A draw counts as half.
    pub score: Estimate,
    /// The score that would be fair for this party.
    pub target: f64,
    pub verdict: Verdict,
}

impl Rate {
    pub fn games(&self) -> u64 {
        self.results.finished() + self.results.unfinished
    }

    pub fn is_headline(&self) -> bool {
        matches!(self.group, Group::All | Group::Role)
    }
}

impl Band {
    /// The target of a party. One that the band says nothing about should be even.
    fn target_of(&self, party: Party, contest: &Contest) -> f64 {
        let settled = |party: Party| match contest.battle().map(|battle| battle.opening) {
            Some(Opening::Ambush { ambusher: Some(side) }) => Party::Side(party.side(side)),
            _ => party,
        };
        match (settled(self.party), settled(party)) {
            (named, party) if named == party => self.target,
            (Party::Side(_), Party::Side(_))
            | (Party::Ambusher | Party::Ambushed, Party::Ambusher | Party::Ambushed) => 1.0 - self.target,
            _ => 0.5,
        }
    }

    /// Fairness is a claim of equivalence: the whole interval must lie inside the band, however the
    /// unfinished games would have gone.
    fn judge(&self, target: f64, score: &Estimate, results: &Results) -> Verdict {
        let finished = results.finished() as f64 / (results.finished() + results.unfinished).max(1) as f64;
        let (low, high) = (score.low * finished, score.high * finished + 1.0 - finished);
        if high < target - self.margin || low > target + self.margin {
            Verdict::Unbalanced
        } else if low < target - self.margin || high > target + self.margin {
            Verdict::Undecided
        } else if results.draws as f64 > DRAWISH * results.finished() as f64 {
            Verdict::Drawish
        } else {
            Verdict::Fair
        }
    }
}

/// Two rows, one for each party, for every group that has games.
pub fn win_rates(played: &Match, tally: &Tally, band: &Band) -> Vec<Rate> {
    let (sides, roles) = (Side::BOTH.map(Party::Side), [Party::Ambusher, Party::Ambushed]);
    let mut groups = vec![(Group::All, ALL, sides), (Group::Role, ROLE, roles)];
    groups.extend(Side::BOTH.map(|side| (Group::Ambusher(side), BY_AMBUSHER + side as usize, sides)));
    groups.extend(Sector::all().zip(BY_SECTOR..).map(|(sector, cell)| (Group::Sector(sector.number()), cell, roles)));
    let shared = played.blocks_vary();
    let rows = |(group, cell, parties): (Group, usize, [Party; 2])| {
        let Cell { results, wins, losses, half_points } = tally.cells[cell];
        let score = half_points.by_blocks(2, shared);
        let reversed = Results { wins: results.losses, losses: results.wins, ..results };
        let other = if results.finished() == 0 { score } else { score.complement() };
        [(parties[0], results, wins, score), (parties[1], reversed, losses, other)].map(
            |(party, results, wins, score)| {
                let win_rate =
                    if played.contest.battle().is_some() { wins.by_blocks(1, shared) } else { wins.by_games() };
                let target = band.target_of(party, played.contest);
                Rate { group, party, results, win_rate, score, target, verdict: band.judge(target, &score, &results) }
            },
        )
    };
    groups.into_iter().flat_map(rows).filter(|rate| rate.games() > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fair_needs_the_whole_interval_inside_the_band() {
        let judge = |low, high, draws, unfinished| {
            let results = Results { wins: 50 - draws / 2, draws, losses: 50 - draws / 2, unfinished };
            Band::default().judge(0.5, &Estimate { value: (low + high) / 2.0, low, high }, &results)
        };
        assert_eq!(judge(0.46, 0.54, 0, 0), Verdict::Fair);
        assert_eq!(judge(0.44, 0.54, 0, 0), Verdict::Undecided);
        assert_eq!(judge(0.56, 0.60, 0, 0), Verdict::Unbalanced);
        assert_eq!(judge(0.46, 0.54, 32, 0), Verdict::Drawish);
        assert_eq!(judge(0.46, 0.54, 0, 10), Verdict::Undecided);
    }
}
