//! All the files of one answer.

use std::path::PathBuf;

use fuego_analysis::{Answer, Outline, Source, hash_of};
use serde_json::{Value, json};

use crate::files::{Folder, ReportData, Saved, WriteError};
use crate::format::{FORMAT, REPORT, REPORT_DATA};
use crate::frames::{GamesFile, Table, tables_of_runs};
use crate::terminal::doubts;
use crate::{Render, Rendering, html};

/// The start of `run.json`: all that decides the results.
pub struct Manifest {
    pub json: Value,
    /// Its hash, which names the folder and tells the run's checkpoints and shards from those of others.
    pub inputs: String,
    pub source: Source,
}

impl Manifest {
    /// `version` is that of the Fuego which plays the games.
    pub fn new(question: &str, version: &str, Outline { inputs, source, .. }: &Outline) -> Self {
        let mut json = json!({ "format": FORMAT, "version": version, "command": question });
        inputs.as_object().into_iter().flatten().for_each(|(key, value)| json[key] = value.clone());
        let inputs = hash_of(&json.to_string());
        json["inputs"] = json!(inputs);
        // Many readers of JSON round a number above 2^53.
        (json["seed_text"], json["settings"]) = (json!(source.seed.to_string()), json!(source.settings));
        Self { json, inputs, source: source.clone() }
    }
}

pub struct ResultFiles {
    /// Its tables have gone to join the others in `saved`.
    pub rendering: Rendering,
    pub saved: Saved,
}

impl ResultFiles {
    /// `command` is what would repeat the run.
    pub fn new<F: Render>(answer: &Answer<F>, manifest: Manifest, title: &str, command: &str) -> Self {
        let (mut rendering, Manifest { json: mut manifest, source, .. }) = (F::render(answer), manifest);
        let mut tables = tables_of_runs(&answer.runs);
        tables.append(&mut rendering.tables);
        rendering.manifest.iter().for_each(|(key, value)| manifest[key] = value.clone());
        if answer.is_partial {
            manifest["partial"] = json!(true);
            rendering.json.insert("partial".to_owned(), json!(true));
            tables.iter_mut().for_each(Table::mark_partial);
            rendering.paragraphs.insert(0, "Partial results: the run was interrupted.".to_owned());
            rendering.conclude("These results are partial. The same command with --resume goes on from here.");
        }
        manifest["checksum"] = json!(answer.checksum);
        let data = ReportData {
            format: FORMAT,
            title: title.to_owned(),
            conclusion: rendering.conclusion.clone(),
            warnings: answer.runs.iter().take(1).flat_map(doubts).chain(rendering.page_warnings.clone()).collect(),
            command: command.to_owned(),
            descriptions: answer.descriptions.clone(),
            sample_games: answer.sample_games.clone(),
        };
        tables.iter_mut().for_each(|table| table.mark_source(&source));
        Self { rendering, saved: Saved { manifest, tables, data } }
    }

    /// Says where any earlier results were moved to.
    pub fn save(&self, folder: &Folder, games: Option<GamesFile>) -> Result<Option<PathBuf>, WriteError> {
        let data = serde_json::to_string(&self.saved.data).expect("it is plain data");
        let texts = [(REPORT_DATA, data), (REPORT, html::report(&self.saved))];
        let games = games.map(GamesFile::finish).transpose()?.unwrap_or_default();
        let texts = texts.map(|(name, text)| (name.to_owned(), text));
        folder.save(games, &self.saved.tables, &texts, self.saved.manifest.clone())
    }
}
