//! What a run says of the political game: the factions, and the sites.

use fuego_batch::{Joining, Tally};
use fuego_core::politics::{Item, SiteKind};
use fuego_core::{Contest, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PoliticalSummary {
    /// Their names, in the order by which the counts number them.
    pub factions: Vec<String>,
    /// Three for each faction: how often it joined the first side, the second, and neither.
    pub joinings: Vec<Joining>,
    /// Games by faction, the side that it joined, and the turn.
    pub joins: Vec<((u8, Side, u16), u64)>,
    pub sites: Vec<Site>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    pub kind: SiteKind,
    pub holdings: [Holding; 2],
}

/// What one side had of one site, in the mean game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Holding {
    pub turns: f64,
    /// The things that it supplied, and their strength.
    pub items: f64,
    pub strength: f64,
}

impl PoliticalSummary {
    pub(super) fn new(contest: &Contest, tally: &Tally) -> Option<Self> {
        let (politics, counts, rules) = (contest.politics()?, &tally.politics, &contest.rules().politics);
        let per_game = |total: Option<&u64>| total.copied().unwrap_or(0) as f64 / tally.games.max(1) as f64;
        let holding = |site: u8, side: Side| {
            let supplied = |item| per_game(counts.supplies.get(&(site, side, item)));
            Holding {
                turns: per_game(counts.tenures.get(&(site, Some(side)))),
                items: (0..Item::COUNT).map(supplied).sum(),
                strength: (0..Item::COUNT).map(|item| supplied(item) * f64::from(Item(item).strength(rules))).sum(),
            }
        };
        let sites = (0..).zip(&politics.sites).map(|(number, site)| Site {
            name: site.name.clone(),
            kind: site.kind,
            holdings: Side::BOTH.map(|side| holding(number, side)),
        });
        Some(Self {
            factions: politics.factions.iter().map(|faction| faction.name.clone()).collect(),
            joinings: counts.joinings(contest, tally.games),
            joins: counts.joins.clone().into_iter().collect(),
            sites: sites.collect(),
        })
    }
}
