//! Decides which games this process plays: not those that a checkpoint or a shard already holds, nor those of
//! other shards. It writes down the ones that it does play.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use fuego_batch::{BLOCK, Next, Wave};
use fuego_report::journal::{Reader, Writer};
use fuego_report::{Folder, WriteError};
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, note, warn};
use crate::interrupt;
use crate::order::Order;

pub const CHECKPOINT: &str = "checkpoint-";
pub const SHARD: &str = "shard-";
const EXTENSION: &str = ".fuego";

/// Part `number`, from 1, of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
        let (number, of) = numbers.ok_or("write I/N, such as 2/8 for the second of eight")?;
        (1..=of).contains(&number).then_some(Self { number, of }).ok_or("in I/N, I must be from 1 to N")
    }
}

impl Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

/// The first line of a checkpoint or a shard.
#[derive(Serialize, Deserialize)]
pub struct Heading {
    pub shard: Option<Shard>,
    pub order: Order,
}

impl Heading {
    /// What tells its files from those of other runs and shards.
    fn tag(&self) -> String {
        let shard = self.shard.map(|Shard { number, of }| format!("{number}-of-{of}-"));
        shard.unwrap_or_default() + &self.order.tag()
    }
}

pub struct Ledger {
    /// The files whose waves are still to be gone over, and the one that is open.
    earlier: VecDeque<PathBuf>,
    reader: Option<Reader>,
    /// A merge has none.
    writer: Option<Writer>,
    tag: String,
    /// The blocks that are this process's, and how many have gone by, counted in the order that the run asks for them.
    share: Range<u64>,
    position: u64,
    is_blank: bool,
}

fn unreadable(path: &Path, cause: impl Display) -> Failure {
    Problem::new(format!("cannot read {}: {cause}", path.display())).into()
}

impl Ledger {
    fn new(earlier: Vec<PathBuf>, writer: Option<Writer>, tag: String) -> Self {
        Self {
            is_blank: earlier.is_empty(),
            earlier: earlier.into(),
            reader: None,
            writer,
            tag,
            share: 0..u64::MAX,
            position: 0,
        }
    }

    /// Takes every game from these shards, which are whole and in order.
    pub fn merging(shards: Vec<PathBuf>) -> Self {
        Self::new(shards, None, String::new())
    }

    pub fn open(folder: &Folder, heading: &Heading, resume: bool) -> Result<Self, Failure> {
        let (tag, all) = (heading.tag(), folder.files(CHECKPOINT));
        let is_ours = |path: &&PathBuf| {
            Reader::open::<Heading>(path)
                .is_ok_and(|(_, its)| its.shard == heading.shard && its.order.is_same_as(&heading.order))
        };
        let longest = all.iter().filter(is_ours).max_by_key(|path| path.metadata().map_or(0, |file| file.len()));
        match (longest, all.first()) {
            (Some(path), _) if resume => {
                let busy = || Problem::new(format!("a run that is still going has {}", path.display()));
                let writer = Writer::reopen(path).map_err(|cause| WriteError::new(path, cause))?.ok_or_else(busy)?;
                folder.sweep_drafts();
                note(format_args!("Resuming from {}", path.display()));
                return Ok(Self::new(vec![path.clone()], Some(writer), tag));
            }
            (Some(path), _) => {
                warn(format_args!("starting again, although --resume would go on from {}", path.display()))
            }
            (None, Some(other)) if resume && heading.shard.is_none() => {
                let problem = Problem::new(format!(
                    "{} is the checkpoint of another run, or of another version",
                    other.display()
                ));
                return Err(problem.help("give the same scenario and options as then, or leave out --resume").into());
            }
            (None, _) if resume => note("There is no checkpoint to resume, so this run starts from its first game."),
            (None, _) => {}
        }
        let writer = Writer::create(&folder.path, [&format!("{CHECKPOINT}{tag}."), EXTENSION], heading);
        Ok(Self::new(Vec::new(), Some(writer.map_err(|cause| WriteError::new(&folder.path, cause))?), tag))
    }

    /// Keeps to one shard of a run that has this many blocks in all.
    pub fn keep_to(&mut self, Shard { number, of }: Shard, blocks: u64) {
        let bound = |shards: u32| (u128::from(blocks) * u128::from(shards) / u128::from(of)) as u64;
        self.share = bound(number - 1)..bound(number);
    }

    fn recall(&mut self) -> Result<Option<Wave>, Failure> {
        loop {
            if let Some(reader) = &mut self.reader
                && let Some(wave) = reader.wave().map_err(|cause| unreadable(&reader.path, cause))?
            {
                return Ok(Some(wave));
            }
            self.reader = None;
            let Some(path) = self.earlier.pop_front() else { return Ok(None) };
            self.reader = Some(Reader::open::<Heading>(&path).map_err(|cause| unreadable(&path, cause))?.0);
        }
    }

    pub fn next(&mut self, variant: usize, games: Range<u64>) -> Result<Next, Failure> {
        let reach =
            |bound: u64| games.end.min(games.start.saturating_add((bound - self.position).saturating_mul(BLOCK)));
        if !self.share.contains(&self.position) {
            let until = if self.position < self.share.start { reach(self.share.start) } else { games.end };
            self.position += (until - games.start).div_ceil(BLOCK);
            return Ok(Next::Skip { until });
        }
        let until = reach(self.share.end);
        match (self.recall()?, &self.reader) {
            (Some(wave), _)
                if (wave.variant, wave.start) == (variant, games.start) && wave.tally.games <= until - games.start =>
            {
                Ok(Next::Recalled(Box::new(wave)))
            }
            (Some(_), Some(reader)) => Err(unreadable(&reader.path, "its games are not the next ones of this run")),
            _ if self.writer.is_none() => Err(Problem::new("the shards end before the run does").into()),
            _ if interrupt::has_come() => Err(Failure::Interrupted),
            _ => Ok(Next::Play { until }),
        }
    }

    pub fn keep(&mut self, wave: &Wave) -> Result<(), WriteError> {
        self.position += wave.tally.games.div_ceil(BLOCK);
        let is_new = self.reader.is_none() && wave.tally.games > 0;
        let Some(writer) = self.writer.as_mut().filter(|_| is_new) else { return Ok(()) };
        self.is_blank = false;
        writer.write(wave).map_err(|cause| WriteError::new(&writer.path, cause))
    }

    /// The results are saved, so no checkpoint of this run is needed any more.
    pub fn close(mut self, folder: &Folder) {
        if self.writer.take().is_some() {
            folder.sweep(&format!("{CHECKPOINT}{}.", self.tag));
        }
    }

    /// Turns the checkpoint into a shard, and says where that is.
    pub fn seal(mut self, folder: &Folder) -> Result<PathBuf, WriteError> {
        let path = folder.path.join(format!("{SHARD}{}{EXTENSION}", self.tag));
        self.writer
            .take()
            .map_or(Ok(()), |writer| writer.finish(&path))
            .map_err(|cause| WriteError::new(&path, cause))?;
        folder.sweep(&format!("{CHECKPOINT}{}.", self.tag));
        Ok(path)
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        if let Some(path) = self.writer.take().map(|writer| writer.path).filter(|_| self.is_blank) {
            _ = std::fs::remove_file(path);
        }
    }
}
