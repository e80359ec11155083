//! What every question gives back.

use serde::{Deserialize, Serialize};

use crate::Summary;
use crate::force::Force;
use crate::map::Map;
use crate::replay::SampleGame;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer<F> {
    /// What is particular to the question, with its verdict. It refers to runs by their positions in `runs`.
    pub findings: F,
    /// One for each variant and line-up that was played.
    pub runs: Vec<Summary>,
    /// The forces and the map of the first few variants.
    pub descriptions: Vec<Description>,
    /// A typical game, a close one and an upset, from the first run.
    pub sample_games: Vec<SampleGame>,
    /// A hash of the outcome of every game, in hexadecimal.
    pub checksum: String,
    /// It was cancelled, so it is of the first games only.
    pub is_partial: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Description {
    /// These three say which run it is of.
    pub case: Option<String>,
    pub variant: String,
    pub players: String,
    pub forces: Vec<Force>,
    pub map: Option<Map>,
}
