//! What two variants are compared on.

use fuego_core::battle::Party;
use fuego_core::{Contest, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Score,
    Draws,
    TimeOuts,
    Length,
    Losses,
}

impl Metric {
    pub const ALL: [Self; 5] = [Self::Score, Self::Draws, Self::TimeOuts, Self::Length, Self::Losses];

    pub fn name(self) -> &'static str {
        ["score", "draws", "time_outs", "length", "losses"][self as usize]
    }

    /// Whether it is a share of games, and not a count for each game.
    pub fn is_rate(self) -> bool {
        !matches!(self, Self::Length | Self::Losses)
    }
}

/// A metric, and whose it is if it is anyone's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Measure {
    pub metric: Metric,
    /// Losses that are nobody's are those of both sides to fire: to anything but close combat. A rule can
    /// turn a firefight into a brawl and leave every other figure as it was.
    pub party: Option<Party>,
}

impl Measure {
    pub fn score(party: Party) -> Self {
        Self { metric: Metric::Score, party: Some(party) }
    }

    pub fn is_losses_to_fire(self) -> bool {
        self == Self { metric: Metric::Losses, party: None }
    }

    /// Its metric's name, with anything more that tells it apart.
    pub fn name(self) -> &'static str {
        if self.is_losses_to_fire() { "losses to fire" } else { self.metric.name() }
    }

    /// All that two contests can be compared on.
    pub fn all(contests: [&Contest; 2]) -> Vec<Self> {
        let has_roles = contests.iter().all(|contest| contest.is_ambush());
        let roles = [Party::Ambusher, Party::Ambushed].into_iter().filter(|_| has_roles);
        let parties: Vec<_> = Side::BOTH.map(Party::Side).into_iter().chain(roles).map(Some).collect();
        let of_metric = |metric| {
            let owners = if matches!(metric, Metric::Score | Metric::Losses) { &parties[..] } else { &[None] };
            Vec::from_iter(owners.iter().map(|&party| Self { metric, party }))
        };
        let has_assaults = contests.iter().any(|contest| contest.battle().is_some());
        let to_fire = has_assaults.then_some(Self { metric: Metric::Losses, party: None });
        Metric::ALL.into_iter().flat_map(of_metric).chain(to_fire).collect()
    }

    /// Whether it only repeats the other side's score.
    pub fn is_echo(self) -> bool {
        self.metric == Metric::Score && matches!(self.party, Some(Party::Side(Side::Second) | Party::Ambushed))
    }
}
