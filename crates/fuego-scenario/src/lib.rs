//! Files in: scenarios, rule files and force lists, layered, checked and compiled into a contest.
//!
//! This crate is internal to Fuego and may change in any release.

mod catalogue;
mod changes;
mod compile;
mod document;
mod file;
mod force;
mod levers;
pub mod library;
mod notation;
mod problem;
pub mod rulebook;
mod ruleset;
mod scenario;
pub mod shelf;
pub mod study;
pub mod suite;

pub use catalogue::Setting;
pub use changes::{Change, Changes, Grid, Tweak};
pub use levers::{Edit, Lever};
pub use notation::{Throw, parse_volley};
pub use problem::{Place, Problem};
pub use ruleset::Ruleset;
pub use scenario::{FORMAT, Scenario};
