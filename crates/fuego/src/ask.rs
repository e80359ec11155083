//! Puts a question to the analysis, with a progress bar and a checkpoint, and saves and prints its answer.

use std::path::{Path, PathBuf};

use fuego_analysis::{Answer, Job, Outline, Question, VERSION};
use fuego_report::files::{Folder, GameStore, SavedJob, Shard, ShardSet, Start, save_over_its_like};
use fuego_report::frames::GamesFile;
use fuego_report::{Manifest, REPORT, Render, ResultFiles, text};
use fuego_scenario::Problem;
use serde_json::{Value, json};

use crate::failure::{Failure, INTERRUPTED};
use crate::options::{Destination, Format, Options, Output};
use crate::printout::Printout;
use crate::progress::ProgressMonitor;
use crate::stderr::{note, warn};
use crate::typed::{command_of, typed_command};

pub fn tell_of_earlier(earlier: Option<PathBuf>) {
    earlier
        .iter()
        .for_each(|path| note(format_args!("The earlier results in that folder are now in {}", path.display())));
}

/// Loads and checks a question, and prints its warnings. `version` is the one that plays, or played, its games.
pub fn load<'r, Q: Question>(request: &'r Q, version: &str) -> Result<(Job<'r, Q::Findings>, Manifest), Problem> {
    let job = request.prepare()?;
    job.outline.warnings.iter().for_each(warn);
    let manifest = Manifest::new(Q::NAME, version, &job.outline);
    Ok((job, manifest))
}

/// A question that has been loaded and checked.
pub struct Prepared<'r, F> {
    job: Job<'r, F>,
    manifest: Manifest,
    saved: SavedJob,
}

impl<'r, F: Render + Send> Prepared<'r, F> {
    /// One that was typed on the command line.
    pub fn typed<Q: Question<Findings = F>>(request: &'r Q, output: &Output) -> Result<Self, Problem> {
        let (job, manifest) = load(request, VERSION)?;
        let saved = SavedJob {
            version: VERSION.to_owned(),
            format: SavedJob::FORMAT,
            inputs: manifest.inputs.clone(),
            keep_games: output.keep_games,
            with_csv: output.destination.format == Format::Csv,
            command: typed_command(),
            question: Q::NAME.to_owned(),
            ..SavedJob::default()
        };
        Ok(Self { job, manifest, saved })
    }

    /// One that came in a pack or a shard, which is `source`.
    pub fn saved<Q: Question<Findings = F>>(request: &'r Q, saved: &SavedJob, source: &Path) -> Result<Self, Problem> {
        let (job, manifest) = load(request, &saved.version)?;
        if manifest.inputs != saved.inputs {
            return Err(Problem::new(format!(
                "{} is damaged, or was made by another build of Fuego",
                source.display()
            )));
        }
        Ok(Self { job, manifest, saved: saved.clone() })
    }

    fn folder(&self, destination: &Destination) -> Result<Folder, Failure> {
        let subject = Path::new(&self.job.outline.subject).file_name().unwrap_or_default();
        let usual =
            Path::new("results").join(subject).join(format!("{}-{:.8}", self.saved.question, self.saved.inputs));
        let folder = destination.folder(usual)?;
        Ok(Folder { with_csv: folder.with_csv || self.saved.with_csv, ..folder })
    }

    fn checkpoint(
        &self,
        folder: &Folder,
        destination: &Destination,
        shard: Option<(Shard, u64)>,
    ) -> Result<GameStore, Failure> {
        // The name of the usual folder differs from version to version, so an earlier version's lies beside it.
        let is_same_command = |other: &SavedJob| {
            destination.out.is_none() && [&other.command, &command_of(&other.arguments)].contains(&&self.saved.command)
        };
        let part = shard.map(|(shard, _)| shard);
        let start = Start::find(&folder.path, &self.saved, part, destination.resume, is_same_command)?;
        let store = GameStore::open(folder, &self.saved, shard, &start)?;
        match start {
            Start::Checkpoint(path) => note(format_args!("Resuming from {}", path.display())),
            Start::FirstGameDespite(path) => {
                warn(format_args!("starting again, although --resume would go on from {}", path.display()))
            }
            Start::FirstGame if destination.resume => {
                note("There is no checkpoint to resume, so this run starts from its first game.")
            }
            Start::FirstGame => {}
        }
        Ok(store)
    }

    /// Plays all the games, or takes them from a set of shards.
    pub fn play(self, destination: &Destination, shards: Option<&ShardSet>) -> Result<Unsaved<F>, Failure> {
        let (pool, folder) = (destination.pool(&self.job.outline)?, self.folder(destination)?);
        let mut store = match shards {
            Some(shards) => GameStore::merging(shards),
            None => self.checkpoint(&folder, destination, None)?,
        };
        let (Self { job, manifest, saved }, progress) = (self, ProgressMonitor::new());
        if shards.is_none() {
            progress.listen_for_ctrl_c();
        }
        let Outline { title, stages, source, .. } = &job.outline;
        let title = title.clone();
        store.games = saved.keep_games.then(|| GamesFile::create(&folder, &stages[0], source)).transpose()?;
        let answer = pool.install(|| job.play(&progress, &mut store))?;
        let results = ResultFiles::new(&answer, manifest, &title, &saved.command);
        Ok(Unsaved { answer, folder, store, results })
    }

    pub fn play_shard(self, shard: Shard, destination: &Destination) -> Result<Printout, Failure> {
        let blocks = self.job.outline.blocks(&self.saved.question)?;
        let (pool, folder) = (destination.pool(&self.job.outline)?, self.folder(destination)?);
        let (mut store, progress) =
            (self.checkpoint(&folder, destination, Some((shard, blocks)))?, ProgressMonitor::new());
        progress.listen_for_ctrl_c();
        pool.install(|| self.job.play_shard(&progress, &mut store))?;
        let (path, out) = (store.finish_shard(&folder)?, folder.path.to_string_lossy());
        let text = format!(
            "Shard {shard} is in {}. When all {} are played, `fuego merge` joins them.",
            path.display(),
            shard.of
        );
        Ok(Printout::new(text, json!({ "shard": shard.to_string(), "out": out, "file": path.to_string_lossy() })))
    }

    fn pack(&self, path: &Path) -> Result<Printout, Failure> {
        let blocks = self.job.outline.blocks(&self.saved.question)?;
        save_over_its_like(path, json!(self.saved).to_string().as_bytes())?;
        let text = format!(
            "The command is in {}. It has {} of games to share out.",
            path.display(),
            text::counted(blocks, "block")
        );
        Ok(Printout::new(text, json!({ "pack": path.to_string_lossy(), "run": self.saved.tag(), "blocks": blocks })))
    }
}

/// An answer that is still to be saved.
pub struct Unsaved<F> {
    pub answer: Answer<F>,
    pub folder: Folder,
    store: GameStore,
    results: ResultFiles,
}

impl<F> Unsaved<F> {
    pub fn save(self) -> Result<Printout, Failure> {
        let Self { answer: Answer { checksum, is_partial, .. }, folder, mut store, results } = self;
        results.rendering.warnings.iter().for_each(warn);
        tell_of_earlier(results.save(&folder, store.games.take())?);
        if !is_partial {
            store.close(&folder);
        }
        let (ResultFiles { rendering, mut saved }, out) = (results, folder.path.to_string_lossy());
        let place = format!("Results are in {out} (checksum {checksum}). Open {REPORT} there for pictures and games.");
        let variants = saved.manifest.get_mut("variants").map(Value::take);
        let mut json = serde_json::Map::from_iter(variants.map(|variants| ("variants".to_owned(), variants)));
        json.extend(rendering.json);
        let common = [("checksum", &checksum[..]), ("out", &out), ("conclusion", &rendering.conclusion)];
        json.extend(common.map(|(key, text)| (key.to_owned(), json!(text))));
        let text = [rendering.paragraphs, vec![place, rendering.conclusion]].concat().join("\n\n");
        Ok(Printout::new(text, json.into()).with_tables(saved.tables).with_exit_code(if is_partial {
            INTERRUPTED
        } else {
            0
        }))
    }
}

/// Answers a question about one scenario, or plays a shard of it, or packs it.
pub fn ask<Q: Question<Findings: Render>>(request: &Q, options: &Options) -> Result<Printout, Failure> {
    let (mut prepared, destination) = (Prepared::typed(request, &options.output)?, &options.output.destination);
    if options.pack.is_some() || options.shard.is_some() {
        // By now the request holds every file that it reads.
        prepared.saved.request = serde_json::to_value(request)
            .map_err(|cause| Problem::new(format!("this command cannot be stored in a shard: {cause}")))?;
    }
    match (&options.pack, options.shard) {
        (Some(path), _) => prepared.pack(path),
        (None, Some(shard)) => prepared.play_shard(shard, destination),
        (None, None) => prepared.play(destination, None)?.save(),
    }
}
