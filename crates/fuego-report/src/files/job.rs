//! A question as it is stored in a pack, and at the head of a checkpoint or a shard.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use fuego_analysis::VERSION;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const CHECKPOINT: &str = "checkpoint-";
pub(super) const SHARD: &str = "shard-";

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SavedJob {
    /// That of the Fuego which plays its games.
    pub version: String,
    #[serde(default = "first_format")]
    pub format: u32,
    /// The hash of all that decides the results.
    pub inputs: String,
    pub keep_games: bool,
    #[serde(default)]
    pub with_csv: bool,
    /// As it would be typed, for the report to show.
    #[serde(default)]
    pub command: String,
    /// The name of its question, and the request with the text of every file. A checkpoint that is not of a shard
    /// has no request, since it is resumed by giving the command again.
    #[serde(default)]
    pub question: String,
    #[serde(default)]
    pub request: Value,
    /// Format 1 had these in place of the last four: the words of the command, and the files that it read.
    #[serde(default, skip_serializing)]
    pub arguments: Vec<String>,
    #[serde(default, skip_serializing)]
    pub files: Value,
}

fn first_format() -> u32 {
    1
}

impl SavedJob {
    pub const FORMAT: u32 = 4;

    /// Reads what `--pack` wrote. Games repeat only within one version, so it must be this one's.
    pub fn from_pack(path: &Path) -> Result<Self, Problem> {
        let name = path.display();
        let job: Self = serde_json::from_str(&fuego_scenario::read_saved(path)?)
            .map_err(|cause| Problem::new(format!("{name} is not a file that --pack wrote: {cause}")))?;
        match job.version == VERSION {
            true => Ok(job),
            false => Err(Problem::new(format!("{name} was made by Fuego {}, and this is {VERSION}", job.version))
                .help("games repeat only within one version, so use that one")),
        }
    }

    /// What tells the files of this run from those of others.
    pub fn tag(&self) -> String {
        format!("{:.8}{}", self.inputs, if self.keep_games { "-games" } else { "" })
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (&self.version, &self.inputs, self.keep_games) == (&other.version, &other.inputs, other.keep_games)
    }
}

/// The first line of a checkpoint or a shard.
#[derive(Serialize, Deserialize)]
pub(super) struct Heading {
    pub shard: Option<Shard>,
    #[serde(rename = "order")]
    pub job: SavedJob,
}
