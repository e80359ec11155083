//! Plays games in parallel, counts them in integers, and turns the counts into rates with intervals.
//!
//! This crate is internal to Fuego and may change in any release.

mod lineup;
mod play;
mod rates;
mod runner;
pub mod stats;
mod tally;

pub use lineup::Lineup;
pub use play::{BLOCK, Fault, Match, Record};
pub use rates::{Band, Group, Rate, Verdict, win_rates};
pub use runner::{Length, Observer, run};
pub use tally::{Kill, Results, Tally};
