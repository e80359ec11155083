//! What a search for balance found.

use serde::{Deserialize, Serialize};

use crate::{Asked, Summary};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    /// One for each line-up.
    pub searches: Vec<Search>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    pub players: String,
    pub rounds: Vec<Round>,
    /// Runs on fresh games, which had no part in choosing what they confirm. A search for edits starts with one
    /// of the scenario as it stands.
    pub confirmations: Vec<Summary>,
    pub conclusion: Conclusion,
}

/// Candidates that were raced against each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    /// The edits in each, if they are made of edits.
    pub edits: Option<usize>,
    /// Nearest the target first.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub words: String,
    pub run: usize,
}

/// Edits whose score is fair on fresh games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fix {
    pub words: String,
    /// Its place among the confirmations.
    pub confirmation: usize,
    /// The least and the greatest score with the other sound players, if they were tried.
    pub with_others: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    /// The judged score is fair as it stands.
    NeedsNoEdit,
    /// Most games are unfinished, so there is no score to balance.
    Unfinished,
    /// Each is of another kind, and the one that holds best comes first.
    Fixes(Vec<Fix>),
    NoFix {
        nearest: Option<Candidate>,
    },
    /// The only confirmation is of the nearest of the given values. These others were about as near.
    Nearest {
        rivals: Vec<String>,
    },
}

impl Search {
    /// The confirmed run that it recommends.
    pub fn best(&self) -> Option<&Summary> {
        match &self.conclusion {
            Conclusion::NeedsNoEdit | Conclusion::Nearest { .. } => self.confirmations.first(),
            Conclusion::Fixes(fixes) => self.confirmations.get(fixes.first()?.confirmation),
            Conclusion::Unfinished | Conclusion::NoFix { .. } => None,
        }
    }
}
