//! Writes sheets as Parquet, and reads them back. This is the only module that knows the format.

use std::fs::File;
use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::reader::SerializedFileReader;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::record::Field;
use parquet::schema::types::Type;
use serde_json::{Value, json};

use crate::Sheet;
use crate::sheet::Values;

/// Rows wait in memory until there are this many, and each such group leaves a little in memory for the footer.
const GROUP: usize = 1 << 18;

/// A Parquet file that takes its rows a batch at a time.
pub(crate) struct Writer {
    file: SerializedFileWriter<File>,
    /// For each column, its batches that are still to be written, packed small.
    waiting: Vec<Vec<Vec<u8>>>,
    rows_waiting: usize,
}

fn field((name, values): &(String, Values)) -> Result<Arc<Type>> {
    let (physical, logical) = match values {
        Values::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Values::Whole(_) => (Physical::INT64, None),
        Values::Fraction(_) => (Physical::DOUBLE, None),
    };
    let field = Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
    field.with_logical_type(logical).build().map(Arc::new)
}

fn write_values<T: DataType>(
    column: &mut SerializedColumnWriter,
    values: Vec<Option<impl Into<T::T>>>,
) -> Result<usize> {
    let levels = Vec::from_iter(values.iter().map(|value| i16::from(value.is_some())));
    column.typed::<T>().write_batch(&Vec::from_iter(values.into_iter().flatten().map(Into::into)), Some(&levels), None)
}

impl Writer {
    /// Starts a file with the columns of this sheet, and none of its rows.
    pub fn new(file: File, like: &Sheet) -> io::Result<Self> {
        let schema =
            Type::group_type_builder("schema").with_fields(like.columns.iter().map(field).collect::<Result<_>>()?);
        let properties = WriterProperties::builder()
            // Snappy is the one codec that every reader has.
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            // No game's number comes twice in a row, so a dictionary of them would only grow.
            .set_column_dictionary_enabled("game".into(), false);
        let file = SerializedFileWriter::new(file, Arc::new(schema.build()?), Arc::new(properties.build()))?;
        Ok(Self { file, waiting: vec![Vec::new(); like.columns.len()], rows_waiting: 0 })
    }

    pub fn write(&mut self, sheet: &Sheet) -> io::Result<()> {
        for (batches, (_, values)) in self.waiting.iter_mut().zip(&sheet.columns) {
            batches.push(postcard::to_stdvec(values).map_err(io::Error::other)?);
        }
        self.rows_waiting += sheet.height;
        if self.rows_waiting >= GROUP { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.rows_waiting) == 0 {
            return Ok(());
        }
        let mut group = self.file.next_row_group()?;
        for batches in &mut self.waiting {
            let mut column = group.next_column()?.expect("the schema has a column for each of these");
            for batch in batches.drain(..) {
                match postcard::from_bytes(&batch).map_err(io::Error::other)? {
                    Values::Text(texts) => {
                        let bytes = |text: Option<String>| text.map(|text| ByteArray::from(text.into_bytes()));
                        write_values::<ByteArrayType>(&mut column, texts.into_iter().map(bytes).collect())?
                    }
                    Values::Whole(values) => write_values::<Int64Type>(&mut column, values)?,
                    Values::Fraction(values) => write_values::<DoubleType>(&mut column, values)?,
                };
            }
            column.close()?;
        }
        Ok(group.close().map(drop)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_group()?;
        Ok(self.file.close().map(drop)?)
    }
}

/// The rows of a file, as [`Sheet::to_json`] gives them.
pub(crate) fn read(file: File) -> io::Result<Value> {
    let cell = |(name, field): (String, Field)| match field {
        Field::Str(text) => (name, json!(text)),
        Field::Long(whole) => (name, json!(whole)),
        Field::Double(fraction) => (name, json!(fraction)),
        _ => (name, Value::Null),
    };
    let rows = SerializedFileReader::new(file)?.into_iter();
    Ok(rows.map(|row| Ok(Value::Object(row?.into_columns().into_iter().map(cell).collect()))).collect::<Result<_>>()?)
}
