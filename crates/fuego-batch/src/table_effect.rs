//! How much of the variation in a score is due to the random table.

use fuego_core::Side;
use fuego_core::battle::Party;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use crate::stats::{ENOUGH_BLOCKS, Estimate, RISK};
use crate::tally::{ALL, Cell, ROLE};
use crate::{Match, Tally};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TableEffect {
    pub party: Party,
    /// The share of the variance of one game's score.
    pub share: Estimate,
    /// The standard deviation of the true score from table to table.
    pub spread: f64,
}

/// A one-way analysis of variance, with the tables as groups.
fn analyse(party: Party, Cell { results, half_points, .. }: Cell) -> Option<TableEffect> {
    let (tables, games) = (half_points.blocks() as f64, results.finished() as f64);
    if half_points.blocks() < ENOUGH_BLOCKS || games <= tables {
        return None;
    }
    let (size, sum) = (games / tables, (2 * results.wins + results.draws) as f64);
    let squares = (4 * results.wins + results.draws) as f64 - sum * sum / games;
    let between = half_points.squares() / size;
    let ratio =
        between / (tables - 1.0) / (Some(squares - between).filter(|&within| within > 1e-9)? / (games - tables));
    // Past this many degrees of freedom the quantiles are slow to find, and the interval is narrow anyway.
    let distribution = FisherSnedecor::new((tables - 1.0).min(1e4), (games - tables).min(15e4)).ok()?;
    let share = |ratio: f64| ((ratio - 1.0) / (ratio + size - 1.0)).clamp(0.0, 1.0);
    let [low, high] = [1.0 - RISK / 2.0, RISK / 2.0].map(|level| share(ratio / distribution.inverse_cdf(level)));
    let spread = (share(ratio) * squares / games).sqrt() / 2.0;
    Some(TableEffect { party, share: Estimate { value: share(ratio), low, high }, spread })
}

/// For the first side, and for the ambusher. There are none without enough random tables, nor with `expert`,
/// whose preparation changes with the table and cannot be told from it.
pub fn table_effects(played: &Match, tally: &Tally) -> Vec<TableEffect> {
    let is_measurable = played.tables_vary() && !played.is_prepared();
    let cells = [(Party::Side(Side::First), ALL), (Party::Ambusher, ROLE)].into_iter().filter(|_| is_measurable);
    cells.filter_map(|(party, cell)| analyse(party, tally.cells[cell])).collect()
}

#[cfg(test)]
mod tests {
    use fuego_table::{Purpose, Stream};

    use super::*;
    use crate::Results;

    #[test]
    fn tables_of_known_spread_are_measured() {
        // Half the tables give 30% and half 70%: a spread of 0.2, and 0.04 of a variance of 0.25.
        let (mut dice, mut cell) = (Stream::new(1, 0, Purpose::Dice), Cell::default());
        for table in 0..4000 {
            let wins = (0..16).filter(|_| dice.fraction() < [0.3, 0.7][table % 2]).count() as u64;
            cell.merge(&Cell::of_block(Results { wins, losses: 16 - wins, ..Results::default() }));
        }
        let TableEffect { share, spread, .. } = analyse(Party::Ambusher, cell).unwrap();
        assert!(share.low < 0.16 && 0.16 < share.high && share.margin() < 0.01 && (spread - 0.2).abs() < 0.005);
    }
}
