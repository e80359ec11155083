//! How the asker of a question follows it, and stops it.

use fuego_batch::stats::Estimate;
use serde::{Deserialize, Serialize};

/// Follows a question as its games are played. Its methods are called from the threads that play them.
pub trait Monitor: Sync {
    /// A new stage of the work begins, and the count of games starts again.
    fn begin_stage(&self, _label: &str) {}

    /// The stage now expects to have this many games in all.
    fn expect(&self, _games: u64) {}

    /// So many more games have been played.
    fn played(&self, _games: u64) {}

    /// So many more are accounted for without being played, which says nothing of the speed.
    fn skipped(&self, _games: u64) {}

    /// Estimates cost a little time, since the threads must stop together for each of the early ones.
    fn wants_estimates(&self) -> bool {
        false
    }

    /// The first come after 32 games, and later ones at least every few seconds.
    fn estimates(&self, _so_far: &Estimates) {}

    /// Where variants are compared, no difference in score is now in doubt by more than this fraction either way.
    fn narrowed(&self, _margin: f64) {}

    /// Once this is true, the games under way are finished and no more are started.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Follows nothing.
impl Monitor for () {}

/// How one variant stands after some of its games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Estimates {
    /// These three say which run it is of. Only a suite has cases.
    pub case: Option<String>,
    pub variant: String,
    pub players: String,
    pub games: u64,
    /// Each side, and in an ambush each role, with its score.
    pub scores: Vec<(String, Estimate)>,
}
