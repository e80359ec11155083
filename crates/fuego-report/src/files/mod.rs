//! The files that Fuego keeps: result folders, baselines, checkpoints and shards.

pub mod baseline;
mod cells;
mod checkpoint;
mod draft;
mod folder;
mod job;
mod replacement;
mod saved;
mod shards;
mod wave_file;

pub use cells::CellStore;
pub use checkpoint::{GameStore, Start};
pub(crate) use draft::Draft;
pub use draft::{WriteError, create_file, save_file, save_over_its_like};
pub use folder::Folder;
pub use job::{SavedJob, Shard};
pub use replacement::files_of;
pub(crate) use saved::distinct;
pub use saved::{ReportData, Saved};
pub use shards::ShardSet;
