//! Results out: tables as Parquet and JSON, summaries for the terminal, and replays.
//!
//! This crate is internal to Fuego and may change in any release.

mod assumptions;
mod baseline;
mod breakdown;
mod differences;
mod folder;
mod games;
pub mod journal;
mod parquet;
mod politics;
pub mod replay;
mod sheet;
pub mod styles;
mod summary;
mod tables;
pub mod text;

pub use baseline::{Baseline, Recorded};
pub use folder::{Folder, WriteError};
pub use games::GamesFile;
pub use sheet::{Builder, Sheet};
pub use tables::{Run, party_name, players};

/// The version of the result files and of JSON output.
pub const FORMAT: u32 = 1;
