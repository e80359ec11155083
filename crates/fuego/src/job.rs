//! What every command that plays games does: it opens a folder, plays on a pool of threads, gathers
//! its tables and sentences, and saves them.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use fuego_batch::{Match, Observer, Record};
use fuego_report::{Folder, GamesFile, Run, Sheet};
use fuego_scenario::Problem;
use serde_json::{Value, json};

use crate::commands::Answer;
use crate::failure::{Failure, note};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Output {
    /// The folder for the results. [default: results/SCENARIO/COMMAND-HASH]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write games.parquet, with one row for each game.
    #[arg(long)]
    keep_games: bool,
    /// The results are the same at any number. [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
}

/// Shows progress, and streams the games to their file.
pub struct Watcher<'a> {
    variants: &'a [(&'a str, Match<'a>)],
    progress: Progress,
    games: Option<&'a mut GamesFile>,
}

impl Observer for Watcher<'_> {
    type Error = Failure;

    fn expect(&self, games: u64) {
        self.progress.expect(games);
    }

    fn played(&self, games: u64) {
        self.progress.played(games);
    }

    fn wants_records(&self) -> bool {
        self.games.is_some()
    }

    fn keep(&mut self, variant: usize, records: &[Record]) -> Result<(), Failure> {
        let (label, played) = &self.variants[variant];
        Ok(self.games.as_mut().map_or(Ok(()), |file| file.write(played, label, records))?)
    }
}

pub struct Job {
    pool: rayon::ThreadPool,
    pub folder: Folder,
    /// What `run.json` will hold.
    pub manifest: Value,
    games: Option<GamesFile>,
    sheets: Vec<Sheet>,
    checksum: u64,
    paragraphs: Vec<String>,
    /// What `--json` has besides the tables.
    pub json: Value,
}

impl Job {
    /// `inputs` is all that decides the results. `matches` gives games.parquet its columns.
    pub fn open(
        command: &str,
        subject: &str,
        inputs: Value,
        matches: &[Match],
        output: &Output,
    ) -> Result<Self, Failure> {
        let threads = output.threads.map_or(0, |threads| usize::from(threads.get()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Problem::new(format!("cannot start {threads} threads: {error}")))?;
        let mut manifest =
            json!({ "format": fuego_report::FORMAT, "version": env!("CARGO_PKG_VERSION"), "command": command });
        inputs.as_object().into_iter().flatten().for_each(|(key, value)| manifest[key] = value.clone());
        let hash = format!(
            "{:016x}",
            manifest.to_string().bytes().fold(0, |hash, byte| fuego_table::mix(hash ^ u64::from(byte)))
        );
        let usual = || {
            Path::new("results")
                .join(Path::new(subject).file_name().unwrap_or_default())
                .join(format!("{command}-{}", &hash[..8]))
        };
        let folder = Folder::open(output.out.clone().unwrap_or_else(usual))?;
        let games = output.keep_games.then(|| GamesFile::create(&folder, matches)).transpose()?;
        manifest["inputs"] = hash.into();
        Ok(Self {
            pool,
            folder,
            manifest,
            games,
            sheets: Vec::new(),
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
        let mut watcher = Watcher { variants, progress: Progress::new(label.to_owned()), games: self.games.as_mut() };
        self.pool.install(|| work(&matches, &mut watcher))
    }

    /// Adds rows to the table of their name, with some further columns.
    pub fn add(&mut self, mut sheet: Sheet, tags: &[(&str, Value)]) {
        tags.iter().for_each(|(name, value)| sheet.tag(name, value));
        match self.sheets.iter_mut().find(|each| each.name == sheet.name) {
            Some(earlier) => earlier.append(sheet),
            None => self.sheets.push(sheet),
        }
    }

    /// Adds the tables that every run has.
    pub fn record(&mut self, run: &Run, tags: &[(&str, Value)]) {
        self.checksum = self.checksum.rotate_left(1) ^ run.tally.checksum;
        run.sheets().into_iter().for_each(|sheet| self.add(sheet, tags));
    }

    pub fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.extend(Some(paragraph.into()).filter(|text| !text.is_empty()));
    }

    /// Saves the results. The conclusion is the last thing that the user reads.
    pub fn finish(mut self, conclusion: String) -> Result<Answer, Failure> {
        let checksum = format!("{:016x}", self.checksum);
        self.manifest["checksum"] = json!(checksum);
        if let Some(earlier) = self.folder.save(&self.sheets, self.games, self.manifest)? {
            note(format_args!("The earlier results in that folder are now in {}", earlier.display()));
        }
        self.paragraphs.push(format!("Results are in {} (checksum {checksum}).", self.folder.path.display()));
        self.paragraphs.push(conclusion.clone());
        (self.json["checksum"], self.json["out"], self.json["conclusion"]) =
            (json!(checksum), json!(self.folder.path.to_string_lossy()), json!(conclusion));
        self.sheets.iter().for_each(|sheet| self.json[sheet.name] = sheet.to_json());
        Ok(Answer::new(self.paragraphs.join("\n\n"), self.json))
    }
}
