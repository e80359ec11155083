//! The automated players. Each is a [`Player`], and knows only what a person at the table would.
//!
//! This crate is internal to Fuego and may change in any release.

mod cards;
pub mod evaluation;
mod expert;
mod fortify;
mod judgement;
mod player;
mod random;
mod script;
mod search;
mod seating;
mod standard;
mod style;
mod temperament;
#[cfg(test)]
mod testing;
pub mod training;

pub use expert::{Preparation, prepare};
pub use judgement::Judgement;
pub use player::{Player, decide};
pub use seating::{NewPlayer, fortified_field};
pub use standard::{Intention, Task};
pub use style::{Style, UnknownStyle};
pub use temperament::{Character, Temperament};

use cards::lay_cards;
