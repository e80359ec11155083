//! A question about one scenario: its options, and how the variants that answer it are played.

use std::ops::ControlFlow;
use std::path::PathBuf;

use fuego_batch::{BLOCK, Band, Length, Lineup, Match, Tally};
use fuego_core::Contest;
use fuego_report::{Run, save_over_its_like, text};
use fuego_scenario::{Changes, Problem, Scenario};
use serde_json::{Value, json};

use crate::commands::Answer;
use crate::failure::{Failure, warn, warn_of_some};
use crate::job::Job;
use crate::ledger::Shard;
use crate::options::{Effort, Fairness, Games, lineups};
use crate::output::Output;
use crate::variant::Variant;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Games,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    pub fairness: Fairness,
    #[command(flatten)]
    pub output: Output,
    /// For run, compare and sweep: play only part I of N, to be joined to the rest by `fuego merge`.
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// For those too: play nothing, but save the command and the files that it reads, for `fuego shard`.
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub pack: Option<PathBuf>,
}

impl Options {
    fn is_divided(&self) -> bool {
        self.shard.is_some() || self.pack.is_some()
    }
}

pub struct Question<'a> {
    options: &'a Options,
    pub scenario: Scenario,
    pub lineups: Vec<Lineup>,
    pub band: Band,
    pub length: Length,
    pub seed: u64,
}

impl<'a> Question<'a> {
    /// `usual` is the precision in points, for a battle or the political game and for an exchange, when no length is given.
    pub fn new(options: &'a Options, usual: [f64; 2]) -> Result<Self, Problem> {
        let scenario = options.source.layers.load(&options.source.scenario)?;
        for (typed, others) in options.source.layers.changes().each_left_out() {
            if Scenario::load(&options.source.scenario, &others)
                .is_ok_and(|without| without.fingerprint() == scenario.fingerprint())
            {
                warn(format_args!("`{typed}` changes nothing in the games"));
            }
        }
        Ok(Self {
            length: options
                .effort
                .length(usual[usize::from(matches!(scenario.contest, Contest::Exchange(_)))] / 100.0)?,
            lineups: lineups(options.source.players.as_deref(), &scenario.contest)?,
            band: options.fairness.band(&scenario.contest)?,
            seed: options.source.seed,
            options,
            scenario,
        })
    }

    pub fn base(&self) -> Variant {
        Variant::new("base", self.scenario.clone(), &self.scenario)
    }

    /// The scenario, or another, with further changes over those that all variants have.
    pub fn variant(&self, label: &str, other: Option<&str>, changes: &Changes) -> Result<Variant, Problem> {
        let Games { scenario, layers, .. } = &self.options.source;
        let variant = Variant::new(
            label,
            Scenario::load(other.unwrap_or(scenario), &layers.changes().then(changes))?,
            &self.scenario,
        );
        let ([first, second], names) = (&self.scenario.contest.roster().names, &variant.contest.roster().names);
        if names[1] == *first || names[0] == *second {
            return Err(Problem::new(format!("{label} lists its sides in the other order"))
                .help(format!("put {first} before {second} in both")));
        }
        self.options.fairness.band(&variant.contest)?;
        Ok(variant)
    }

    /// All that decides the results.
    fn inputs(&self, variants: &[Variant], asked: Value) -> Value {
        let Self { scenario, band, seed, length, .. } = self;
        let players = self
            .lineups
            .iter()
            .map(|lineup| fuego_report::players(&Match { contest: &scenario.contest, lineup, seed: *seed }));
        let mut inputs = json!({
            "scenario_id": scenario.id,
            "seed": seed,
            "players": Vec::from_iter(players),
            "precision": if let Length::Precision(precision) = length { Some(precision) } else { None },
            "games": if let Length::Games(games) = length { Some(games) } else { None },
            "side": fuego_report::party_name(scenario.contest.roster(), band.party),
            "target": band.target,
            "margin": band.margin,
            "scenario": scenario.resolved,
            "rules": scenario.ruleset.resolved,
            "variants": Value::from_iter(variants.iter().map(Variant::to_json)),
        });
        asked.as_object().into_iter().flatten().for_each(|(key, value)| inputs[key] = value.clone());
        inputs
    }

    fn job(&self, command: &str, variants: &[Variant], asked: Value) -> Result<Job, Failure> {
        let matches = Vec::from_iter(variants.iter().map(|variant| variant.played(&self.lineups[0], self.seed).1));
        let (inputs, Options { output, shard, .. }) = (self.inputs(variants, asked), self.options);
        let mut job = Job::open(command, &self.scenario.id, inputs, &matches, output, *shard)?;
        job.exhibits.title = self.scenario.title.clone();
        job.json["variants"] = job.manifest["variants"].clone();
        Ok(job)
    }

    /// Opens the job of a command that needs all its games, with `asked` among its inputs.
    pub fn open(&self, command: &str, variants: &[Variant], asked: Value) -> Result<Job, Failure> {
        if self.options.is_divided() {
            return Err(Problem::new(format!(
                "`{command}` cannot be played in shards; `run`, `compare` and `sweep` can"
            ))
            .into());
        }
        self.job(command, variants, asked)
    }

    /// The same for one whose games can be divided. If only a pack or a shard is wanted, that is its whole answer.
    pub fn open_divisible(
        &self,
        command: &str,
        variants: &[Variant],
        asked: Value,
    ) -> Result<ControlFlow<Answer, Job>, Failure> {
        let games = match self.length {
            Length::Games(games) => games,
            Length::Precision(_) if !self.options.is_divided() => 0,
            Length::Precision(_) => {
                let problem = Problem::new(
                    "shards need --games, since none of them can tell when all together are precise enough",
                );
                return Err(problem
                    .help("a short run shows how many are needed: four times the games halve the interval")
                    .into());
            }
        };
        let blocks = games.div_ceil(BLOCK).saturating_mul((variants.len() * self.lineups.len()) as u64);
        if let Some(path) = &self.options.pack {
            let (_, order) = self.options.output.order(command, self.inputs(variants, asked))?;
            save_over_its_like(path, json!(order).to_string().as_bytes())?;
            let text = format!(
                "The command is in {}. It has {} blocks of games to share out.",
                path.display(),
                text::count(blocks)
            );
            return Ok(ControlFlow::Break(Answer::new(
                text,
                json!({ "pack": path.to_string_lossy(), "run": order.tag(), "blocks": blocks }),
            )));
        }
        let mut job = self.job(command, variants, asked)?;
        let Some(shard) = self.options.shard else {
            job.allows_partial = true;
            return Ok(ControlFlow::Continue(job));
        };
        job.ledger.keep_to(shard, blocks);
        self.lineups.iter().try_for_each(|lineup| self.tallies(&mut job, variants, lineup).map(drop))?;
        let path = job.ledger.seal(&job.folder)?;
        let text = format!(
            "Shard {shard} is in {}. When all {} are played, `fuego merge` joins them.",
            path.display(),
            shard.of
        );
        let json = json!({ "shard": shard.to_string(), "out": job.folder.path.to_string_lossy(), "file": path.to_string_lossy() });
        Ok(ControlFlow::Break(Answer::new(text, json)))
    }

    pub fn tallies(&self, job: &mut Job, variants: &[Variant], lineup: &Lineup) -> Result<Vec<Tally>, Failure> {
        let played = Vec::from_iter(variants.iter().map(|variant| variant.played(lineup, self.seed)));
        let count = if variants.len() > 1 { format!("{} variants, ", variants.len()) } else { String::new() };
        job.play(&(count + &fuego_report::players(&played[0].1)), &played, |matches, watcher| match matches {
            [alone] => Ok(vec![fuego_batch::run(alone, self.length, watcher)?]),
            _ => fuego_batch::compare(matches, self.length, watcher),
        })
    }

    /// Plays each line-up in turn. If that is interrupted, those that have games to show are enough.
    pub fn for_each_lineup<'q>(
        &'q self,
        mut play: impl FnMut(&'q Lineup) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        for (index, lineup) in self.lineups.iter().enumerate() {
            match play(lineup) {
                Err(Failure::Interrupted) if index > 0 => break,
                played => played?,
            }
        }
        Ok(())
    }

    /// Plays the same games in every variant. The first is the base of the differences.
    pub fn play_paired<'v>(
        &self,
        job: &mut Job,
        variants: &'v [Variant],
        lineup: &'v Lineup,
    ) -> Result<Vec<Run<'v>>, Failure> {
        let tallies = self.tallies(job, variants, lineup)?;
        let run =
            |(variant, tally): (&'v Variant, _)| variant.run(variant.played(lineup, self.seed).1, tally, &self.band);
        let runs = Vec::from_iter(variants.iter().zip(tallies).map(run));
        job.say(format!(
            "{}: {} games of each variant, seed {}, players {}",
            self.scenario.title,
            text::count(runs[0].tally.games),
            self.seed,
            runs[0].players()
        ));
        warn_of_runs(&runs);
        Ok(runs)
    }

    /// Puts the players in front of a conclusion, if there are several line-ups.
    pub fn for_players(&self, run: &Run, conclusion: String) -> String {
        if self.lineups.len() > 1 { format!("With {}:\n{conclusion}", run.players()) } else { conclusion }
    }
}

pub fn warn_of_runs(runs: &[Run]) {
    warn_of_some(
        runs.iter().flat_map(|run| run.warnings().into_iter().map(|warning| format!("{}: {warning}", run.variant))),
    );
}
