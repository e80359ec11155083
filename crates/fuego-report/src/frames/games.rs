//! `games.parquet`: one row for each game, written as the run goes.

use fuego_analysis::{Pairing, Source};
use fuego_batch::Record;
use fuego_core::Side;
use fuego_core::roster::ForceOption;
use polars::prelude::{Column, DataFrame, Schema};

use super::table::{Builder, Table};
use super::{csv, parquet};
use crate::files::{Draft, Folder, WriteError};

pub struct GamesFile {
    parquet: (Draft, parquet::Writer),
    csv: Option<Draft>,
    /// The columns of every variant.
    schema: Schema,
    source: Source,
}

fn frame(pairing: &Pairing, records: &[Record]) -> Table {
    let (played, roster) = (pairing.as_match(), pairing.contest.roster());
    let (names, players) = (&roster.names, played.players());
    let mut table = Builder::new("games", records)
        .whole("game", |record| record.game)
        .whole("table", |record| played.table_of(record.game))
        .optional_text("winner", |record| Some(&names[record.outcome.winner?]))
        .text("ending", |record| record.outcome.ending.name())
        .whole("initiatives", |record| record.outcome.initiatives)
        .whole("actions", |record| record.outcome.actions);
    for side in Side::BOTH {
        table = table
            .whole(&format!("{}_points", names[side]), |record| record.outcome.points[side])
            .whole(&format!("{}_losses", names[side]), |record| record.outcome.losses[side]);
    }
    table = table.text("first", |record| &names[record.first]);
    if pairing.contest.is_ambush() {
        table = table
            .optional_text("ambusher", |record| Some(&names[record.ambush?.0]))
            .optional_whole("sector", |record| Some(record.ambush?.1.number()));
    }
    for (index, option) in roster.options.iter().enumerate() {
        let same_name =
            |other: &&ForceOption| other.side == option.side && other.name.to_lowercase() == option.name.to_lowercase();
        let copy = match roster.options[..index].iter().filter(same_name).count() {
            0 => String::new(),
            earlier => format!(".{}", earlier + 1),
        };
        let column = format!("option.{}.{}{copy}", names[option.side], option.name.to_lowercase());
        table =
            table.optional_text(&column, |record| Some(&option.alternatives[usize::from(record.options[index]?)].name));
    }
    table.text("players", |_| &players).text("variant", |_| &pairing.variant).done()
}

impl GamesFile {
    /// It has the columns of all the pairings. Those that a game's variant lacks are null in its row.
    pub fn create(folder: &Folder, pairings: &[Pairing], source: &Source) -> Result<Self, WriteError> {
        let mut schema = Schema::default();
        pairings.iter().for_each(|pairing| schema.merge_from_ref(frame(pairing, &[]).frame.schema()));
        let mut marks = Builder::<()>::new("games", &[]).done();
        marks.mark_source(source);
        schema.merge_from_ref(marks.frame.schema());
        let draft = folder.draft("games.parquet")?;
        let writer = draft.with(|file| parquet::Writer::new(file, &schema))?;
        let csv = folder.with_csv.then(|| folder.draft("games.csv")).transpose()?;
        csv.iter()
            .try_for_each(|draft| draft.with(|file| csv::write(file, &DataFrame::empty_with_schema(&schema), true)))?;
        Ok(Self { parquet: (draft, writer), csv, schema, source: source.clone() })
    }

    pub fn write(&mut self, pairing: &Pairing, records: &[Record]) -> Result<(), WriteError> {
        let mut own = frame(pairing, records);
        own.mark_source(&self.source);
        let columns = self.schema.iter().map(|(name, kind)| {
            own.frame.column(name).cloned().unwrap_or_else(|_| Column::full_null(name.clone(), records.len(), kind))
        });
        let rows = DataFrame::new(records.len(), columns.collect()).expect("every column has a value for each game");
        self.csv.iter().try_for_each(|draft| draft.with(|file| csv::write(file, &rows, false)))?;
        let (draft, writer) = &mut self.parquet;
        writer.write(&rows).map_err(|error| draft.failure(error))
    }

    pub(crate) fn finish(self) -> Result<Vec<Draft>, WriteError> {
        let (draft, writer) = self.parquet;
        writer.finish().map_err(|error| draft.failure(error))?;
        Ok([draft].into_iter().chain(self.csv).collect())
    }
}
