//! Writes frames as Parquet, and reads them back.

use std::fs::File;
use std::io::{self, BufWriter};

use polars::io::parquet::write::{BatchedWriter, KeyValueMetadata};
use polars::prelude::{
    ArrowDataType, ArrowField, ArrowSchema, CompatLevel, DataFrame, DataType, ParquetCompression, ParquetReader,
    ParquetWriter, Schema, SerReader,
};
use polars_parquet::write::schema_to_metadata_key;

/// Rows wait in memory until there are this many, and each such group leaves a little in memory for the footer.
const ROW_GROUP: usize = 1 << 17;

/// A Parquet file that takes its rows a batch at a time.
pub(crate) struct Writer<W: io::Write = File> {
    file: BatchedWriter<BufWriter<W>>,
    waiting: DataFrame,
}

/// Tells Arrow readers that text is a plain `string`. Left to itself, polars would have them read a view of one.
fn arrow_types(schema: &Schema) -> KeyValueMetadata {
    let fields = schema.iter().map(|(name, kind)| match kind {
        DataType::String => ArrowField::new(name.clone(), ArrowDataType::Utf8, true),
        _ => ArrowField::new(name.clone(), kind.to_arrow(CompatLevel::newest()), true),
    });
    let entry = schema_to_metadata_key(&ArrowSchema::from_iter(fields));
    KeyValueMetadata::from_static(vec![(entry.key, entry.value.unwrap_or_default())])
}

impl<W: io::Write> Writer<W> {
    pub fn new(file: W, schema: &Schema) -> io::Result<Self> {
        let writer = ParquetWriter::new(BufWriter::new(file))
            // Snappy is the one codec that every reader has.
            .with_compression(ParquetCompression::Snappy)
            .with_key_value_metadata(Some(arrow_types(schema)))
            // The games have the threads that the user allowed.
            .set_parallel(false);
        Ok(Self {
            file: writer.batched(schema).map_err(io::Error::other)?,
            waiting: DataFrame::empty_with_schema(schema),
        })
    }

    pub fn write(&mut self, rows: &DataFrame) -> io::Result<()> {
        self.waiting.vstack_mut(rows).map_err(io::Error::other)?;
        if self.waiting.height() >= ROW_GROUP { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> io::Result<()> {
        self.file.write_batch(self.waiting.rechunk_mut()).map_err(io::Error::other)?;
        self.waiting = self.waiting.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_group()?;
        self.file.finish().map(drop).map_err(io::Error::other)
    }
}

pub(crate) fn write(file: impl io::Write, frame: &DataFrame) -> io::Result<()> {
    let mut writer = Writer::new(file, frame.schema())?;
    writer.write(frame)?;
    writer.finish()
}

pub(crate) fn read(file: File) -> io::Result<DataFrame> {
    ParquetReader::new(file).finish().map_err(io::Error::other)
}
