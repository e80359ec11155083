//! Solves an exchange exactly, as a Markov chain.
//!
//! The dead never come back, so the chain falls into levels, one for each pair of losses, and only
//! the eight states of a level lead to one another. Chance flows down from level to level.

use std::collections::BTreeMap;

use super::{Exchange, Line};
use crate::{Condition, Odds, RallyResult, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    pub wins: [f64; 2],
    pub draw: f64,
}

/// Who has the initiative, and which sides have a stand suppressed.
const STATES: usize = 8;

#[derive(Clone, Copy)]
struct State {
    lines: [Line; 2],
    phasing: Side,
}

impl State {
    fn new(dead: [usize; 2], index: usize) -> Self {
        let line = |side: Side| Line { dead: dead[side], suppressed: index >> (1 + side as usize) & 1 != 0 };
        Self { lines: Side::BOTH.map(line), phasing: Side::BOTH[index & 1] }
    }

    fn level(self) -> [usize; 2] {
        self.lines.map(|line| line.dead)
    }

    fn index(self) -> usize {
        self.phasing as usize | usize::from(self.lines[0].suppressed) << 1 | usize::from(self.lines[1].suppressed) << 2
    }
}

impl Exchange {
    pub fn solve(&self) -> Chances {
        let mut start = [0.0; STATES];
        for side in Side::BOTH {
            start[side as usize] = self.first.map_or(0.5, |first| f64::from(u8::from(first == side)));
        }
        let mut chances = Chances::default();
        let mut levels = BTreeMap::from([([0, 0], start)]);
        while let Some((dead, inflow)) = levels.pop_first() {
            if let Some(loser) = Side::BOTH.into_iter().find(|&side| dead[side] == self.lines[side].len()) {
                chances.wins[loser.enemy()] += inflow.iter().sum::<f64>();
                continue;
            }
            let states: [State; STATES] = std::array::from_fn(|index| State::new(dead, index));
            let steps = states.map(|state| if self.is_stalemate(state.lines) { Vec::new() } else { self.steps(state) });
            let visits = expected_visits(dead, inflow, &steps);
            for (steps, visits) in steps.iter().zip(visits).filter(|&(_, visits)| visits > 0.0) {
                chances.draw += if steps.is_empty() { visits } else { 0.0 };
                for (next, chance) in steps.iter().filter(|(next, _)| next.level() != dead) {
                    levels.entry(next.level()).or_insert([0.0; STATES])[next.index()] += visits * chance;
                }
            }
        }
        chances
    }

    /// Where one action of the drill can lead, and how likely each result is.
    fn steps(&self, State { lines, phasing }: State) -> Vec<(State, f64)> {
        let step = |side: Side, line: Line, keeps: bool, chance: f64| {
            let mut lines = lines;
            lines[side] = line;
            (chance > 0.0).then_some((State { lines, phasing: if keeps { phasing } else { phasing.enemy() } }, chance))
        };
        let (own, enemy, fire) = (lines[phasing], lines[phasing.enemy()], &self.rules.fire);
        if self.can_fire(phasing, own) {
            let before = enemy.condition();
            let odds = self
                .volley(phasing, own)
                .fold(Odds::certain(before), |odds, (_, roll)| odds.then(self.odds.of(roll), fire));
            let shot =
                |after: Condition| step(phasing.enemy(), enemy.with(after), after.is_success_over(before), odds[after]);
            Condition::ALL.into_iter().filter_map(shot).collect()
        } else {
            let roll = self.lines[phasing][own.dead].rally;
            let rally =
                |result| step(phasing, own.after_rally(result), result == RallyResult::Rallied, roll.chance(result));
            [RallyResult::Rallied, RallyResult::Failed, RallyResult::Backfired].into_iter().filter_map(rally).collect()
        }
    }
}

/// Solves `visits = inflow + visits * steps` within one level. The matrix is diagonally dominant by
/// columns, so elimination needs no pivoting.
fn expected_visits(level: [usize; 2], inflow: [f64; STATES], steps: &[Vec<(State, f64)>; STATES]) -> [f64; STATES] {
    let mut rows = [[0.0; STATES + 1]; STATES];
    for (from, steps) in steps.iter().enumerate() {
        rows[from][from] += 1.0;
        rows[from][STATES] = inflow[from];
        for (next, chance) in steps.iter().filter(|(next, _)| next.level() == level) {
            rows[next.index()][from] -= chance;
        }
    }
    for pivot in 0..STATES {
        let lead = rows[pivot][pivot];
        rows[pivot] = rows[pivot].map(|value| if lead > 0.0 { value / lead } else { 0.0 });
        let solved = rows[pivot];
        for (_, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = row[pivot];
            row.iter_mut().zip(solved).for_each(|(value, known)| *value -= factor * known);
        }
    }
    rows.map(|row| row[STATES])
}
