//! The result tables as polars frames, and the formats that they are written in.

pub(crate) mod csv;
mod games;
pub(crate) mod parquet;
mod runs;
mod table;

pub use games::GamesFile;
pub(crate) use runs::{assumptions, differences, of_runs, tables_of_runs, win_rates};
pub use table::Table;
pub(crate) use table::{Builder, rows_as_json};
