//! What the questions that play several variants of one scenario have in common.

use fuego_analysis::{Asked, Summary};

use crate::terminal::doubts_of;
use crate::{Rendering, text};

impl Rendering {
    /// Opens the part of one line-up. The first of its runs is the base.
    pub(super) fn introduce(&mut self, asked: &Asked, runs: &[&Summary]) {
        let (Asked { title, seed, .. }, Summary { games, players, .. }) = (asked, runs[0]);
        self.say(format!("{title}: {} of each variant, seed {seed}, players {players}", text::counted(*games, "game")));
        self.warnings.extend(doubts_of(runs.iter().copied()));
    }

    /// Adds to the conclusion, with the players in front if there are several line-ups.
    pub(super) fn conclude_for(&mut self, asked: &Asked, players: &str, lines: &str) {
        if asked.has_several_lineups {
            self.conclude(&format!("With {players}:"));
        }
        self.conclude(lines);
    }
}
