//! Results out: tables as Parquet and JSON, summaries for the terminal, reports, maps and replays.
//!
//! This crate is internal to Fuego and may change in any release.

mod assumptions;
mod baseline;
mod breakdown;
mod differences;
mod exhibits;
mod folder;
pub mod force;
mod games;
pub mod html;
pub mod journal;
mod map;
mod parquet;
pub mod plot;
mod politics;
pub mod replay;
mod saved;
mod sheet;
pub mod styles;
mod summary;
mod tables;
pub mod text;

pub use baseline::{Baseline, Recorded};
pub use exhibits::Exhibits;
pub use folder::{EXHIBITS, Folder, REPORT, WriteError, save_file};
pub use games::GamesFile;
pub use map::Map;
pub use saved::Saved;
pub use sheet::{Builder, Sheet};
pub use tables::{Run, party_name, players};

/// The version of the result files and of JSON output.
pub const FORMAT: u32 = 1;
