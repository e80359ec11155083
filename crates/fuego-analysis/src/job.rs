//! A question is answered in two steps: its inputs are loaded and checked, and then its games are played.

use fuego_batch::{BLOCK, Length};
use fuego_scenario::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::runner::Runner;
use crate::{Answer, Error, Monitor, Pairing, Store};

/// Games repeat only within one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A hash that is the same in every version and on every machine.
pub fn hash_of(text: &str) -> String {
    format!("{:016x}", text.bytes().fold(0, |hash, byte| fuego_table::mix(hash ^ u64::from(byte))))
}

pub trait Question: Serialize + DeserializeOwned {
    /// Its command.
    const NAME: &str;

    type Findings: Serialize + DeserializeOwned + Send;

    /// Loads and checks all that it needs, and plays nothing.
    fn prepare(&self) -> Result<Job<'_, Self::Findings>, Problem>;

    /// Both steps, on the current rayon pool.
    fn ask(&self, monitor: &dyn Monitor) -> Result<Answer<Self::Findings>, Error> {
        self.prepare()?.play(monitor, &mut ())
    }
}

/// What tells the rows of one command from those of another, when their tables are joined.
#[derive(Clone, Debug)]
pub struct Source {
    pub seed: u64,
    /// What was laid over the scenario, as `--with` would take it.
    pub settings: String,
}

/// What is known of a question before its games are played.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The id of its scenario, or the name of its suite or study.
    pub subject: String,
    pub title: String,
    /// All that decides the results. It goes into `run.json`.
    pub inputs: Value,
    pub source: Source,
    /// About what loaded, but may not be what was meant.
    pub warnings: Vec<String>,
    /// The games that are known to be wanted, in stages. The pairings of one stage go forward together.
    pub stages: Vec<Vec<Pairing>>,
    /// The length of every pairing, if the stages are all that will be played. Only then can they be shared out,
    /// and only then do the first games alone make an answer.
    pub length: Option<Length>,
}

/// The bytes that the tables in play may take between them.
const ROOM_FOR_TABLES: usize = 700 << 20;

impl Outline {
    /// Each thread has a table of its own, which takes a byte for each pair of its spots.
    pub fn most_threads(&self) -> usize {
        let battles = self.stages.iter().take(1).flatten().filter_map(|pairing| pairing.contest.battle());
        let spots = battles.map(|battle| battle.count_spots()).max().unwrap_or(1);
        (ROOM_FOR_TABLES / (spots * spots).max(1)).max(1)
    }

    /// The blocks of games that there are to share out.
    pub fn blocks(&self, command: &str) -> Result<u64, Problem> {
        match self.length {
            Some(Length::Games(games)) => {
                Ok(games.div_ceil(BLOCK).saturating_mul(self.stages.iter().map(|stage| stage.len() as u64).sum()))
            }
            Some(Length::Precision(_)) => Err(Problem::new(
                "shards need --games, since none of them can tell when all together are precise enough",
            )
            .help("a short run shows how many are needed: four times the games halve the interval")),
            None => {
                Err(Problem::new(format!("`{command}` cannot be played in shards; `run`, `compare` and `sweep` can")))
            }
        }
    }
}

type Play<'r, F> = Box<dyn FnOnce(&mut Runner) -> Result<F, Error> + Send + 'r>;

/// A question that is ready to play.
pub struct Job<'r, F> {
    pub outline: Outline,
    play: Play<'r, F>,
}

impl<'r, F> Job<'r, F> {
    pub(crate) fn new(outline: Outline, play: impl FnOnce(&mut Runner) -> Result<F, Error> + Send + 'r) -> Self {
        Self { outline, play: Box::new(play) }
    }

    /// Plays on the current rayon pool.
    pub fn play(self, monitor: &dyn Monitor, store: &mut dyn Store) -> Result<Answer<F>, Error> {
        let mut runner = Runner::new(monitor, store, self.outline.length.is_some());
        let findings = (self.play)(&mut runner)?;
        Ok(runner.answer(findings))
    }

    /// Plays those games that a shard's store asks for, and works nothing out from them.
    pub fn play_shard(self, monitor: &dyn Monitor, store: &mut dyn Store) -> Result<(), Error> {
        let (mut runner, Outline { stages, length, .. }) = (Runner::new(monitor, store, false), self.outline);
        let length = length.ok_or_else(|| Problem::new("this question cannot be played in shards"))?;
        stages.iter().try_for_each(|pairings| runner.play_paired(pairings, length).map(drop))
    }
}
