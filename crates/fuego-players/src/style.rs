//! The players that a user can name.

use std::fmt;
use std::str::FromStr;

use crate::Weights;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    Standard,
    Turtle,
    Random,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no player `{0}`")]
pub struct UnknownStyle(pub String);

impl Style {
    /// Every player, with its name and what it is for.
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::Standard, "standard", "Weighs each action by its odds, and plays to the victory conditions."),
        (Self::Turtle, "turtle", "A spoiler: deploys, fires and rallies, but never moves."),
        (Self::Random, "random", "A yardstick: picks a kind of action at random, then one of that kind."),
    ];

    pub(crate) fn weights(&self) -> Option<Weights> {
        let standard = Weights::standard();
        match self {
            Self::Standard => Some(standard),
            Self::Turtle => Some(Weights { mobility: 0.0, ..standard }),
            Self::Random => None,
        }
    }
}

impl FromStr for Style {
    type Err = UnknownStyle;
    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        let found = Self::ALL.into_iter().find(|(_, each, _)| *each == name);
        found.map(|(style, ..)| style).ok_or_else(|| UnknownStyle(name.to_owned()))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::ALL.iter().find(|(style, ..)| style == self).map_or("", |(_, name, _)| name))
    }
}
