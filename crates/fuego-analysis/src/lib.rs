//! The questions that Fuego answers. Each has a module with a `Request` and its `Findings`, both of which are plain
//! serde data. Nothing here prints, writes a file or keeps anything from one question to the next.
//!
//! ```
//! use fuego_analysis::{Question, Setup, run};
//!
//! let setup = Setup { games: Some(1000), ..Setup::of("duel") };
//! let answer = run::Request { setup, ..Default::default() }.ask(&()).unwrap();
//! assert_eq!(answer.runs[0].games, 1000);
//! println!("The duel is {}.", answer.findings.verdict.name());
//! ```
//!
//! This crate is internal to Fuego and may change in any release.

mod answer;
mod cells;
mod comparison;
pub mod drawing;
mod error;
pub mod force;
mod job;
mod loaded;
pub mod map;
mod monitor;
mod paired;
pub mod play;
mod players;
mod points;
mod questions;
pub mod replay;
mod runner;
mod setup;
mod store;
pub mod summary;
mod tolerance;
mod variant;
pub mod words;

pub use answer::{Answer, Description};
pub use comparison::{Comparison, Measurability};
pub use error::Error;
pub use job::{Job, Outline, Question, Source, VERSION, hash_of};
pub use loaded::Asked;
pub use monitor::{Estimates, Monitor};
pub use questions::{audit, balance, check, compare, explain, run, study, sweep, worth};
pub use setup::{Layers, MOST_GAMES, Setup};
pub use store::{Pairing, Store};
pub use summary::Summary;
pub use variant::{Edits, Strength};
