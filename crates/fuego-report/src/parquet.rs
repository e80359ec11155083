//! Writes sheets as Parquet. This is the only module that knows polars.

use std::fs::File;
use std::io;

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::{Column, DataFrame, ParquetCompression, ParquetWriter, PolarsError};

use crate::Sheet;
use crate::sheet::Values;

fn failure(error: PolarsError) -> io::Error {
    io::Error::other(error.to_string())
}

fn frame(sheet: &Sheet) -> io::Result<DataFrame> {
    let column = |(name, values): &(String, Values)| match values {
        Values::Text(values) => Column::new(name.into(), values),
        Values::Whole(values) => Column::new(name.into(), values),
        Values::Fraction(values) => Column::new(name.into(), values),
    };
    DataFrame::new(sheet.height, sheet.columns.iter().map(column).collect()).map_err(failure)
}

/// A Parquet file that takes its rows a batch at a time.
pub(crate) struct Writer(BatchedWriter<File>);

impl Writer {
    /// Starts a file with the columns of this sheet, and none of its rows.
    pub fn new(file: File, like: &Sheet) -> io::Result<Self> {
        // Snappy is the one codec that every reader has.
        let writer = ParquetWriter::new(file).with_compression(ParquetCompression::Snappy);
        writer.batched(frame(like)?.schema()).map(Self).map_err(failure)
    }

    pub fn write(&mut self, sheet: &Sheet) -> io::Result<()> {
        if sheet.height == 0 { Ok(()) } else { self.0.write_batch(frame(sheet)?.rechunk_mut()).map_err(failure) }
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish().map(drop).map_err(failure)
    }
}
