//! What every command that plays games does: it opens a folder, plays on a pool of threads, gathers
//! its tables and sentences, and saves them.

use std::path::Path;

use fuego_batch::Match;
use fuego_report::{EXHIBITS, Exhibits, Folder, GamesFile, REPORT, Run, Saved, Sheet, html};
use serde_json::{Value, json};

use crate::commands::Answer;
use crate::failure::{Failure, note};
use crate::interrupt;
use crate::ledger::{Heading, Ledger, Shard};
use crate::output::Output;
use crate::progress::Progress;
use crate::watcher::Watcher;

const MOST_PORTRAITS: usize = 4;

pub struct Job {
    pool: rayon::ThreadPool,
    pub folder: Folder,
    /// What `run.json` will hold.
    pub manifest: Value,
    games: Option<GamesFile>,
    pub ledger: Ledger,
    keeps_games: bool,
    /// The command can make tables of the games before an interruption, and whether it now must.
    pub allows_partial: bool,
    is_partial: bool,
    sheets: Vec<Sheet>,
    pub exhibits: Exhibits,
    checksum: u64,
    paragraphs: Vec<String>,
    /// What `--json` has besides the tables.
    pub json: Value,
}

impl Job {
    /// `matches` gives games.parquet its columns.
    pub fn open(
        command: &str,
        subject: &str,
        inputs: Value,
        matches: &[Match],
        output: &Output,
        shard: Option<Shard>,
    ) -> Result<Self, Failure> {
        let (manifest, order) = output.order(command, inputs)?;
        let pool = output.destination.pool()?;
        let usual = || {
            Path::new("results")
                .join(Path::new(subject).file_name().unwrap_or_default())
                .join(format!("{command}-{}", &order.inputs[..8]))
        };
        let folder = output.destination.folder(usual)?;
        let exhibits = Exhibits {
            format: fuego_report::FORMAT,
            title: subject.to_owned(),
            command: order.command(),
            ..Exhibits::default()
        };
        let ledger = match output.errand.as_ref().filter(|errand| !errand.shards.is_empty()) {
            Some(errand) => Ledger::merging(errand.shards.clone()),
            None => {
                interrupt::listen();
                Ledger::open(&folder, &Heading { shard, order }, output.destination.resume)?
            }
        };
        let games = (output.keep_games && shard.is_none()).then(|| GamesFile::create(&folder, matches)).transpose()?;
        Ok(Self {
            pool,
            folder,
            manifest,
            games,
            ledger,
            keeps_games: output.keep_games,
            allows_partial: false,
            is_partial: false,
            sheets: Vec::new(),
            exhibits,
            checksum: 0,
            paragraphs: Vec::new(),
            json: json!({}),
        })
    }

    pub fn play<'a, T: Send>(
        &mut self,
        label: &str,
        variants: &[(&str, Match<'a>)],
        work: impl FnOnce(&[Match<'a>], &mut Watcher) -> Result<T, Failure> + Send,
    ) -> Result<T, Failure> {
        let matches = Vec::from_iter(variants.iter().map(|&(_, played)| played));
        let (progress, games, ledger) = (Progress::new(label.to_owned()), self.games.as_mut(), &mut self.ledger);
        let mut watcher =
            Watcher { variants, progress, games, ledger, keeps_games: self.keeps_games, was_stopped: false };
        let played = self.pool.install(|| work(&matches, &mut watcher));
        self.is_partial |= watcher.was_stopped;
        if self.is_partial && !self.allows_partial { played.and(Err(Failure::Interrupted)) } else { played }
    }

    /// Adds rows to the table of their name, with some further columns.
    pub fn add(&mut self, mut sheet: Sheet, tags: &[(&str, Value)]) {
        tags.iter().for_each(|(name, value)| sheet.tag(name, value));
        match self.sheets.iter_mut().find(|each| each.name == sheet.name) {
            Some(earlier) => earlier.append(sheet),
            None => self.sheets.push(sheet),
        }
    }

    /// Adds the tables that every run has. The report describes the first few variants, and shows games of the first.
    pub fn record(&mut self, run: &Run, tags: &[(&str, Value)]) -> Result<(), Failure> {
        self.checksum = self.checksum.rotate_left(1) ^ run.tally.checksum;
        run.sheets().into_iter().for_each(|sheet| self.add(sheet, tags));
        let case = tags.iter().find(|(name, _)| *name == "case").and_then(|(_, case)| case.as_str());
        let portraits = &self.exhibits.portraits;
        let is_new = !portraits.iter().any(|known| known.variant == run.variant && known.case.as_deref() == case);
        if portraits.is_empty() {
            self.exhibits.films = run.films()?;
            self.exhibits.warnings.extend(run.warnings());
        }
        if is_new && self.exhibits.portraits.len() < MOST_PORTRAITS {
            self.exhibits.portraits.push(run.portrait(case));
            self.add(run.deaths(), tags);
        }
        Ok(())
    }

    pub fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.extend(Some(paragraph.into()).filter(|text| !text.is_empty()));
    }

    /// Saves the results. The conclusion is the last thing that the user reads.
    pub fn finish(mut self, mut conclusion: String) -> Result<Answer, Failure> {
        if self.is_partial {
            (self.manifest["partial"], self.json["partial"]) = (json!(true), json!(true));
            self.sheets.iter_mut().for_each(|sheet| sheet.tag("status", &json!("partial")));
            self.paragraphs.insert(0, "Partial results: the run was interrupted.".to_owned());
            conclusion += "\nThese results are partial. The same command with --resume goes on from here.";
        }
        let checksum = format!("{:016x}", self.checksum);
        self.manifest["checksum"] = json!(checksum);
        let tables = self.sheets.iter().map(|sheet| (sheet.name.to_owned(), sheet.to_json())).collect();
        let exhibits = Exhibits { conclusion: conclusion.clone(), ..self.exhibits };
        let saved = Saved { manifest: self.manifest, tables, exhibits };
        let texts =
            [(EXHIBITS.to_owned(), json!(saved.exhibits).to_string()), (REPORT.to_owned(), html::report(&saved))];
        if let Some(earlier) = self.folder.save(&self.sheets, self.games, &texts, saved.manifest)? {
            note(format_args!("The earlier results in that folder are now in {}", earlier.display()));
        }
        if !self.is_partial {
            self.ledger.close(&self.folder);
        }
        self.paragraphs.push(format!(
            "Results are in {} (checksum {checksum}). Open {REPORT} there for pictures and games.",
            self.folder.path.display()
        ));
        self.paragraphs.push(conclusion.clone());
        (self.json["checksum"], self.json["out"], self.json["conclusion"]) =
            (json!(checksum), json!(self.folder.path.to_string_lossy()), json!(conclusion));
        saved.tables.into_iter().for_each(|(name, rows)| self.json[name] = rows);
        let mut answer = Answer::new(self.paragraphs.join("\n\n"), self.json);
        answer.exit_code = if self.is_partial { interrupt::EXIT_CODE } else { 0 };
        Ok(answer)
    }
}
