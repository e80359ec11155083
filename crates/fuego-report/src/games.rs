//! `games.parquet`: one row for each game, written as the run goes.

use fuego_batch::{Match, Record};
use fuego_core::Side;
use fuego_core::roster::ForceOption;

use crate::draft::Draft;
use crate::parquet::Writer;
use crate::sheet::Builder;
use crate::{Folder, Sheet, WriteError, csv, tables};

pub struct GamesFile {
    draft: Draft,
    writer: Writer,
    csv: Option<(Draft, csv::Writer)>,
    /// The columns of every variant, with no rows.
    blank: Sheet,
}

fn sheet(played: &Match, variant: &str, records: &[Record]) -> Sheet {
    let roster = played.contest.roster();
    let names = &roster.names;
    let players = tables::players(played);
    let mut sheet = Builder::new("games", records)
        .whole("game", |record| record.game)
        .whole("table", |record| played.table_of(record.game))
        .optional_text("winner", |record| record.outcome.winner.map(|side| &names[side]))
        .text("ending", |record| record.outcome.ending.name())
        .whole("initiatives", |record| record.outcome.initiatives)
        .whole("actions", |record| record.outcome.actions);
    for side in Side::BOTH {
        sheet = sheet
            .whole(&format!("{}_points", names[side]), |record| record.outcome.points[side])
            .whole(&format!("{}_losses", names[side]), |record| record.outcome.losses[side]);
    }
    sheet = sheet.text("first", |record| &names[record.first]);
    if played.contest.battle().is_some_and(|battle| battle.is_ambush()) {
        sheet = sheet
            .optional_text("ambusher", |record| record.ambush.map(|(side, _)| &names[side]))
            .optional_whole("sector", |record| record.ambush.map(|(_, sector)| sector.number()));
    }
    for (index, option) in roster.options.iter().enumerate() {
        let same_name =
            |other: &&ForceOption| other.side == option.side && other.name.eq_ignore_ascii_case(&option.name);
        let copy = match roster.options[..index].iter().filter(same_name).count() {
            0 => String::new(),
            earlier => format!(".{}", earlier + 1),
        };
        let column = format!("option.{}.{}{copy}", names[option.side], option.name.to_lowercase());
        sheet = sheet.optional_text(&column, |record| {
            record.options[index].map(|pick| &option.alternatives[usize::from(pick)].name)
        });
    }
    sheet.text("players", |_| &players).text("variant", |_| variant).done()
}

impl GamesFile {
    pub fn create(folder: &Folder, variants: &[Match]) -> Result<Self, WriteError> {
        let mut blank = Builder::<()>::new("games", &[]).done();
        variants.iter().for_each(|played| blank.append(sheet(played, "", &[])));
        let draft = folder.draft("games.parquet")?;
        let writer = draft.with(|file| Writer::new(file, &blank))?;
        let start = |draft: Draft| draft.with(|file| csv::Writer::new(file, &blank)).map(|writer| (draft, writer));
        let csv = folder.with_csv.then(|| folder.draft("games.csv").and_then(start)).transpose()?;
        Ok(Self { draft, writer, csv, blank })
    }

    pub fn write(&mut self, played: &Match, variant: &str, records: &[Record]) -> Result<(), WriteError> {
        let mut rows = self.blank.clone();
        rows.append(sheet(played, variant, records));
        if let Some((draft, writer)) = &mut self.csv {
            writer.write(&rows).map_err(|error| draft.failure(error))?;
        }
        self.writer.write(&rows).map_err(|error| self.draft.failure(error))
    }

    pub(crate) fn finish(self) -> Result<Vec<Draft>, WriteError> {
        self.writer.finish().map_err(|error| self.draft.failure(error))?;
        Ok([self.draft].into_iter().chain(self.csv.map(|(draft, _)| draft)).collect())
    }
}
