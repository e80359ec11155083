//! The assumed rules that came into play in a run.

use fuego_core::assumed::Assumed;
use fuego_scenario::rulebook;

use crate::{Run, Sheet, text};

/// A rule is common if it came into play in this share of the games.
const COMMON: f64 = 0.1;

impl Run<'_> {
    pub fn assumed(&self) -> Vec<(&'static str, u64)> {
        let counts = Assumed::ALL.into_iter().map(Assumed::name).zip(self.tally.assumed.iter().copied());
        counts.filter(|&(_, games)| games > 0).collect()
    }

    pub fn assumptions(&self) -> Sheet {
        self.sheet("assumptions", &self.assumed())
            .text("rule", |&(id, _)| id)
            .whole("games", |&(_, games)| games)
            .optional_text("ruling", |&(id, _)| rulebook::assumption(id))
            .done()
    }

    pub fn assumptions_in_words(&self) -> String {
        let (common, rare): (Vec<_>, Vec<_>) =
            self.assumed().into_iter().partition(|&(_, games)| games as f64 >= COMMON * self.tally.games as f64);
        let ids = |rules: &[(&str, u64)]| rules.iter().map(|&(id, _)| id).collect::<Vec<_>>().join(", ");
        let seldom = format!("in under {} of games, {}", text::percent(COMMON, 0), ids(&rare));
        let listed = match (common.is_empty(), rare.is_empty()) {
            (true, true) => return "No assumed rule came into play.".to_owned(),
            (false, true) => ids(&common),
            (true, false) => seldom,
            (false, false) => format!("{}; and {seldom}", ids(&common)),
        };
        format!("Assumed rules that came into play: {listed}.\n`fuego rules --find ID` explains one.")
    }
}
