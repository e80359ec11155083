//! The result tables as polars frames, and the formats that they are written in.

pub(crate) mod csv;
mod games;
pub(crate) mod parquet;
mod row;
mod runs;
mod table;

pub use games::GamesFile;
pub use row::Row;
pub(crate) use runs::{assumptions, differences, of_runs, tables_of_runs, win_rates};
pub(crate) use table::Builder;
pub use table::Table;
