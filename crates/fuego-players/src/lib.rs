//! The automated players. Each is handed a [`View`], and so knows only what a person at the table would.
//!
//! This crate is internal to Fuego and may change in any release.

mod cards;
mod fortify;
mod random;
mod search;
mod standard;
mod style;

use fuego_core::{Choice, Field, View};
use fuego_table::{Purpose, Stream};

pub use cards::lay_cards;
pub use fortify::fortified_field;
pub use standard::{Posture, Weights};
pub use style::{Style, UnknownStyle};

/// A player at one table. It can play any number of games there, one after another.
pub struct Player<const W: usize> {
    brain: Brain<W>,
    dice: Stream,
}

enum Brain<const W: usize> {
    Random,
    Weighing(Box<standard::Standard<W>>),
    Searching(Box<search::Search<W>>),
}

impl<const W: usize> Player<W> {
    pub fn new(style: &Style, field: &Field) -> Self {
        let brain = match (style, style.weights()) {
            (Style::Search(budget), _) => Brain::Searching(Box::new(search::Search::new(*budget, field))),
            (_, Some(weights)) => Brain::Weighing(Box::new(standard::Standard::new(weights, field))),
            (_, None) => Brain::Random,
        };
        Self { brain, dice: Stream::new(0, 0, Purpose::FirstPlayer) }
    }

    /// Forgets the last game, so that the next depends on these dice alone.
    pub fn begin(&mut self, dice: Stream) {
        self.dice = dice;
        match &mut self.brain {
            Brain::Random => {}
            Brain::Weighing(standard) => standard.begin(&mut self.dice),
            Brain::Searching(search) => search.begin(&mut self.dice),
        }
    }

    pub fn choose(&mut self, view: &View<W>) -> Choice<W> {
        match &mut self.brain {
            Brain::Random => random::choose(view, &mut self.dice),
            Brain::Weighing(standard) => standard.choose(view, &mut self.dice),
            Brain::Searching(search) => search.choose(view, &mut self.dice),
        }
    }
}
