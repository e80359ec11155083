//! Results out: tables as Parquet, CSV and JSON, summaries for the terminal, reports, maps and replays.
//!
//! This crate is internal to Fuego and may change in any release.

mod assumptions;
mod baseline;
mod breakdown;
mod csv;
mod differences;
mod draft;
mod exhibits;
mod folder;
pub mod force;
mod games;
mod handover;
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
pub use draft::{WriteError, create_file, save_file, save_over_its_like};
pub use exhibits::Exhibits;
pub use folder::{EXHIBITS, Folder, REPORT};
pub use games::GamesFile;
pub use handover::files_of;
pub use map::Map;
pub use saved::Saved;
pub use sheet::{Builder, Sheet};
pub use tables::{Run, party_name, players};

/// The version of the result files and of JSON output.
pub const FORMAT: u32 = 1;
