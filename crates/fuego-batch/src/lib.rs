//! Plays games in parallel, counts them in integers, and turns the counts into rates, differences and verdicts.
//!
//! This crate is internal to Fuego and may change in any release.

mod balance;
mod chart;
mod check;
mod compare;
mod counter;
mod counts;
mod difference;
mod earlier;
mod figure;
mod lineup;
mod luck;
mod measure;
mod observed;
mod play;
mod political;
mod rates;
mod record;
mod replayed;
mod review;
mod runner;
mod series;
pub mod stats;
mod table_effect;
mod tally;
mod watch;
mod wave;

pub use balance::{Candidate, race};
pub use check::{Case, Finding, check};
pub use compare::compare;
pub use difference::{Difference, Pair, Shift, Test, Tolerance, Tolerances};
pub use figure::Figure;
pub use lineup::Lineup;
pub use luck::without_luck;
pub use measure::{Measure, Metric};
pub use observed::{Likelihood, Observed};
pub use play::{Fault, Match};
pub use political::{Joining, PoliticalCounts};
pub use rates::{Band, DRAWISH, Group, Rate, Verdict, win_rates};
pub use record::{BLOCK, Record};
pub use replayed::{NewPlan, Replayed, intentions, note_changes};
pub use review::{Moment, play_out, review};
pub use runner::{Length, Next, Observer, record, run};
pub use series::{ENOUGH_GAMES, Series, Totals};
pub use table_effect::{TableEffect, table_effects};
pub use tally::{Kill, Results, SQUARE, Sample, Tally};
pub use watch::{Story, Watched};
pub use wave::{Progress, Wave};
