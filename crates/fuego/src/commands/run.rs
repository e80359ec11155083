//! `fuego run`

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use fuego_batch::{Band, Length, Match, Observer, Record, win_rates};
use fuego_report::{Folder, GamesFile, Run, text};
use fuego_scenario::{Problem, Scenario};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Answer;
use crate::failure::{Failure, note, warn};
use crate::options::{Games, game_count, party, percentage};

/// The precision of a run that names no length, as a fraction.
const USUAL_PRECISION: f64 = 0.01;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Games,
    /// Play exactly this many games: 1000, 50k, 1M.
    #[arg(long, value_name = "N", value_parser = game_count, conflicts_with = "precision")]
    games: Option<u64>,
    /// Play until the interval is within this many percentage points either way. [default: 1]
    #[arg(long, value_name = "P", value_parser = percentage)]
    precision: Option<f64>,
    /// The side or role whose score is judged. [default: the first side]
    #[arg(long)]
    side: Option<String>,
    /// The score, in percent, that would be fair for that side.
    #[arg(long, value_name = "P", default_value = "50", value_parser = percentage)]
    target: f64,
    /// How many points from the target still count as fair.
    #[arg(long, value_name = "P", default_value = "5", value_parser = percentage)]
    margin: f64,
    /// The folder for the results. [default: results/SCENARIO/run-HASH]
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
struct Watcher<'a> {
    played: Match<'a>,
    bar: ProgressBar,
    games: Option<&'a mut GamesFile>,
}

impl Observer for Watcher<'_> {
    type Error = Failure;

    fn expect(&self, games: u64) {
        self.bar.set_length(games);
    }

    fn played(&self, games: u64) {
        self.bar.inc(games);
    }

    fn wants_records(&self) -> bool {
        self.games.is_some()
    }

    fn keep(&mut self, records: &[Record]) -> Result<(), Failure> {
        Ok(self.games.as_mut().map_or(Ok(()), |file| file.write(&self.played, records))?)
    }
}

fn progress_bar(label: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left")
        .expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_message(label).with_finish(indicatif::ProgressFinish::AndClear)
}

impl Args {
    fn length(&self) -> Result<Length, Problem> {
        match (self.games, self.precision.unwrap_or(USUAL_PRECISION)) {
            (Some(games), _) => Ok(Length::Games(games)),
            (None, precision) if precision >= 1e-5 => Ok(Length::Precision(precision)),
            _ => Err(Problem::new("--precision must be at least 0.001 points")),
        }
    }

    /// All that decides the results, as `run.json` records it.
    fn inputs(&self, scenario: &Scenario, players: &[String], band: &Band, length: Length) -> Value {
        json!({
            "format": fuego_report::FORMAT,
            "version": env!("CARGO_PKG_VERSION"),
            "command": "run",
            "scenario_id": scenario.id,
            "seed": self.source.seed,
            "players": players,
            "precision": if let Length::Precision(precision) = length { Some(precision) } else { None },
            "games": self.games,
            "side": fuego_report::party_name(scenario.contest.roster(), band.party),
            "target": band.target,
            "margin": band.margin,
            "scenario": scenario.resolved,
            "rules": scenario.ruleset.resolved,
        })
    }
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let scenario = args.source.layers.load(&args.source.scenario)?;
    let (contest, length) = (&scenario.contest, args.length()?);
    let lineups = args.source.lineups(contest)?;
    let judged = args.side.as_deref().map(|name| party(name, contest)).transpose()?;
    let band = Band { party: judged.unwrap_or(Band::default().party), target: args.target, margin: args.margin };
    let matches: Vec<Match> = lineups.iter().map(|lineup| Match { contest, lineup, seed: args.source.seed }).collect();
    let threads = args.threads.map_or(0, |threads| usize::from(threads.get()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Problem::new(format!("cannot start {threads} threads: {error}")))?;

    let mut manifest =
        args.inputs(&scenario, &Vec::from_iter(matches.iter().map(fuego_report::players)), &band, length);
    let inputs =
        format!("{:016x}", manifest.to_string().bytes().fold(0, |hash, byte| fuego_table::mix(hash ^ u64::from(byte))));
    let name = Path::new(&scenario.id).file_name().unwrap_or_default();
    let folder = Folder::open(
        args.out.clone().unwrap_or_else(|| Path::new("results").join(name).join(format!("run-{}", &inputs[..8]))),
    )?;
    let mut games = args.keep_games.then(|| GamesFile::create(&folder, &matches[0])).transpose()?;

    let mut runs = Vec::new();
    for played in matches {
        let mut watcher = Watcher { played, bar: progress_bar(fuego_report::players(&played)), games: games.as_mut() };
        let tally = pool.install(|| fuego_batch::run(&played, length, &mut watcher))?;
        runs.push(Run {
            scenario: &scenario.id,
            variant: "base",
            played,
            rates: win_rates(&played, &tally, &band),
            tally,
        });
    }
    runs[0].warnings().into_iter().chain(fuego_report::styles::flip(&runs)).for_each(warn);

    let checksum = format!("{:016x}", runs.iter().fold(0, |hash: u64, run| hash.rotate_left(1) ^ run.tally.checksum));
    (manifest["games"], manifest["inputs"], manifest["checksum"]) =
        (json!(runs[0].tally.games), json!(inputs), json!(checksum));
    let sheets = fuego_report::tables(&runs);
    if let Some(earlier) = folder.save(&sheets, games, manifest)? {
        note(format_args!("The earlier results in that folder are now in {}", earlier.display()));
    }

    let run = &runs[0];
    let heading = format!(
        "{}: {} games, seed {}, players {}",
        scenario.title,
        text::count(run.tally.games),
        args.source.seed,
        run.players()
    );
    let saved = format!("Results are in {} (checksum {checksum}).", folder.path.display());
    let mut json =
        json!({ "checksum": checksum, "verdict": run.verdict().name(), "out": folder.path.to_string_lossy() });
    sheets.iter().for_each(|sheet| json[sheet.name] = sheet.to_json());
    let mut parts = vec![heading, run.rate_table(), run.story().join("\n"), run.verdict_in_words(&band)];
    parts.extend(fuego_report::styles::spread(&runs));
    parts.push(saved);
    Ok(Answer { text: parts.join("\n\n"), json })
}
