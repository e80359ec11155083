//! Counts for the political game: whom each faction joined and when, and what came of each site.

use std::collections::BTreeMap;

use fuego_core::politics::{Item, Size, Windfall};
use fuego_core::{Battle, Contest, Event, Side};
use serde::{Deserialize, Serialize};

use crate::counts::merge_counts;
use crate::stats::{BlockSums, Estimate};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PoliticalCounts {
    /// Games by faction, the side that it joined, and the turn.
    pub joins: BTreeMap<(u8, Side, u16), u64>,
    /// Platoons by faction, side and size.
    pub sizes: BTreeMap<(u8, Side, Size), u64>,
    /// Turns by site and holder.
    pub tenures: BTreeMap<(u8, Option<Side>), u64>,
    /// By site, side and the number of the item.
    pub supplies: BTreeMap<(u8, Side, u8), u64>,
    /// For each faction, the games in which it joined the first side, the second, and neither.
    sums: Vec<[BlockSums; 3]>,
    block: BTreeMap<(u8, Side), u64>,
}

/// How often a faction joined one side, or stayed unaligned.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Joining {
    pub faction: u8,
    pub side: Option<Side>,
    pub games: u64,
    pub rate: Estimate,
    /// These two are means over the games in which it did join.
    pub turn: Option<f64>,
    pub strength: Option<f64>,
}

impl PoliticalCounts {
    pub(crate) fn count(&mut self, event: Event) {
        match event {
            Event::SiteHeld { site, side } => *self.tenures.entry((site, side)).or_default() += 1,
            Event::Windfall { turn, windfall: Windfall::Recruits { faction, side, size } } => {
                *self.joins.entry((faction, side, turn)).or_default() += 1;
                *self.sizes.entry((faction, side, size)).or_default() += 1;
                *self.block.entry((faction, side)).or_default() += 1;
            }
            Event::Windfall { windfall: Windfall::Supplies { site, side, item: Item(item) }, .. } => {
                *self.supplies.entry((site, side, item)).or_default() += 1;
            }
            _ => {}
        }
    }

    pub(crate) fn end_block(&mut self, games: u64, factions: u8) {
        self.sums.resize(factions.into(), Default::default());
        for (faction, sums) in (0..).zip(&mut self.sums) {
            let [first, second] = Side::BOTH.map(|side| self.block.remove(&(faction, side)).unwrap_or(0));
            for (sum, count) in sums.iter_mut().zip([first, second, games - first - second]) {
                sum.merge(&BlockSums::of_block(count, games));
            }
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        merge_counts(&mut self.joins, &other.joins);
        merge_counts(&mut self.sizes, &other.sizes);
        merge_counts(&mut self.tenures, &other.tenures);
        merge_counts(&mut self.supplies, &other.supplies);
        self.sums.resize(self.sums.len().max(other.sums.len()), Default::default());
        self.sums.as_flattened_mut().iter_mut().zip(other.sums.as_flattened()).for_each(|(sum, more)| sum.merge(more));
    }

    /// Three rows for each faction, out of so many games.
    pub fn joinings(&self, contest: &Contest, all_games: u64) -> Vec<Joining> {
        let rules = &contest.rules().politics;
        let row = |faction: u8, side: Option<Side>, sums: &BlockSums| {
            let is_theirs = |of: u8, to: Side| of == faction && side.is_none_or(|side| side == to);
            let joins = || self.joins.iter().filter(|&(&(of, to, _), _)| is_theirs(of, to));
            let sizes = self.sizes.iter().filter(|&(&(of, to, _), _)| is_theirs(of, to));
            let joined: u64 = joins().map(|(_, games)| games).sum();
            let mean = |total: f64| (side.is_some() && joined > 0).then(|| total / joined as f64);
            Joining {
                games: if side.is_some() { joined } else { all_games - joined },
                rate: if contest.battle().is_some() {
                    sums.by_blocks(1, contest.battle().is_some_and(Battle::layouts_vary))
                } else {
                    sums.by_games()
                },
                turn: mean(joins().map(|(&(.., turn), &games)| f64::from(turn) * games as f64).sum()),
                strength: mean(sizes.map(|(&(.., size), &games)| f64::from(size.strength(rules)) * games as f64).sum()),
                faction,
                side,
            }
        };
        let sides = [Some(Side::First), Some(Side::Second), None];
        (0..)
            .zip(&self.sums)
            .flat_map(|(faction, sums)| (0..3).map(move |end| row(faction, sides[end], &sums[end])))
            .collect()
    }
}
