//! The players that a user can name.

use std::fmt;
use std::str::FromStr;

use crate::Character;

/// The playouts of `search` for one decision, unless its name gives a number.
const USUAL_BUDGET: u32 = 200;
const MOST_BUDGET: u32 = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Standard,
    Cautious,
    Aggressive,
    Expert,
    /// With its playouts for one decision.
    Search(u32),
    Novice,
    Random,
    Turtle,
    Rush,
    /// For training and experiments.
    Custom(Character),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum UnknownStyle {
    #[error("there is no player `{0}`")]
    Name(String),
    #[error("the budget of `search` is from 1 to {MOST_BUDGET} playouts, as in search:200, and not `{0}`")]
    Budget(String),
}

impl Style {
    /// Every player, with its name and what it is for.
    pub const ALL: [(Self, &str, &str); 9] = [
        (
            Self::Standard,
            "standard",
            "Sound: gives each platoon a task, and weighs each action by its odds and by self-play.",
        ),
        (Self::Cautious, "cautious", "Sound: values its own stands more, stays hidden longer and assaults less."),
        (Self::Aggressive, "aggressive", "Sound: presses on, opens fire early and assaults more."),
        (Self::Expert, "expert", "Sound: rehearses the scenario first, to find its set-ups. About 9 times as slow."),
        (
            Self::Search(USUAL_BUDGET),
            "search",
            "Yardstick: tries standard's best plans in playouts; search:N sets how many.",
        ),
        (Self::Novice, "novice", "Yardstick: underrates risk, forgets crossfires and smoke, and never flanks."),
        (Self::Random, "random", "Yardstick: picks a kind of action at random, then one of that kind."),
        (Self::Turtle, "turtle", "Spoiler: deploys, fires and rallies, but never moves."),
        (Self::Rush, "rush", "Spoiler: goes straight at the objectives and the enemy, stopping only for a good shot."),
    ];

    /// The styles that `--players all` pairs off.
    pub const SOUND: [Self; 3] = [Self::Standard, Self::Cautious, Self::Aggressive];
}

impl FromStr for Style {
    type Err = UnknownStyle;
    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        if let Some(budget) = name.strip_prefix("search:") {
            let playouts = budget.parse().ok().filter(|playouts| (1..=MOST_BUDGET).contains(playouts));
            return playouts.map(Self::Search).ok_or_else(|| UnknownStyle::Budget(budget.to_owned()));
        }
        let found = Self::ALL.into_iter().find(|(_, each, _)| *each == name);
        found.map(|(style, ..)| style).ok_or_else(|| UnknownStyle::Name(name.to_owned()))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self, Self::ALL.iter().find(|(style, ..)| style == self)) {
            (_, Some((_, name, _))) => formatter.write_str(name),
            (Self::Search(budget), None) => write!(formatter, "search:{budget}"),
            (_, None) => formatter.write_str("custom"),
        }
    }
}
