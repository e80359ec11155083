//! Why a side wins, and how the games go.

use fuego_batch::stats::Estimate;
use fuego_core::Side;
use fuego_core::battle::Party;
use serde::{Deserialize, Serialize};

use crate::Asked;
use crate::map::Place;

/// The first of the answer's runs is the scenario as it stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    /// There is none if the game is as good as even.
    pub favourite: Option<Party>,
    pub reasons: Vec<Reason>,
    /// The possible causes that were tried.
    pub suspects: usize,
    pub flags: Vec<Flag>,
    /// It is empty but for a battle.
    pub course: Course,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reason {
    /// Whom its cause helps.
    pub party: Party,
    pub text: String,
    /// What `--with` takes to remove the cause, and what that does to the party's score on fresh games.
    pub change: String,
    pub difference: Estimate,
}

/// A way in which a game can be fair, and still no fun.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "flag", rename_all = "kebab-case")]
pub enum Flag {
    /// This share of the games is as good as over after so many initiatives.
    SettledEarly { share: f64, initiatives: usize },
    /// A side that never moves makes this score.
    SittingStill { side: Side, score: f64 },
    /// This share of a side's fighting stands never fires, fights or is fired on.
    NeverEngaged { side: Side, share: f64 },
}

/// What was seen in some of the games. Rates and means are for one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Course {
    pub games: usize,
    pub features: Vec<FeatureFate>,
    pub plans: Vec<Plan>,
    pub chances: Vec<Chance>,
    pub tracks: Vec<Track>,
    /// The initiatives after which half of the games are as good as over.
    pub settled_after: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FeatureFate {
    pub feature: String,
    pub at: Place,
    pub side: Side,
    pub reached: f64,
    pub stands_lost: f64,
    /// Only an objective is ever held.
    pub holding: Option<Holding>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Holding {
    pub taken: f64,
    /// It was taken after the enemy had taken it.
    pub retaken: f64,
    pub held_at_end: f64,
}

/// One way of opening the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub party: Party,
    pub plan: String,
    pub share: f64,
    pub score: Estimate,
}

/// The spread of a party's chance of winning as an initiative opens. A game that is over counts with its result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chance {
    pub party: Party,
    pub initiative: usize,
    /// The median, between the quartiles.
    pub spread: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TrackKind {
    /// A move of a fighting stand.
    Route,
    /// Direct fire that suppressed or killed.
    Fire,
    /// A place where a mover was stopped short.
    Stall,
    /// A place where a stand was lost. Only a survey has these, since every run has its deaths.
    Loss,
}

impl TrackKind {
    pub fn name(self) -> &'static str {
        ["route", "fire", "stall", "loss"][self as usize]
    }
}

/// Something that a side did again and again, from about one place to about another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Track {
    pub kind: TrackKind,
    pub side: Side,
    pub ends: [Place; 2],
    pub per_game: f64,
}
