//! How the sound styles and the novice differ. All of them are one player.

use std::sync::Arc;

use crate::Judgement;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Temperament {
    /// How far it strays from the choice that it thinks best. At 1 it chooses as it did in training.
    pub whim: f32,
    /// The merit that it adds to an assault, to each foot of an advance, and to each hidden stand that opens fire.
    pub boldness: f32,
    /// How much of the fire that a move would draw it reckons with.
    pub wariness: f32,
    /// The longest walk through dead ground that it plans at once, in inches. In a crisis it plans ten times as far.
    pub range: f32,
    /// It uses crossfires, smoke and feints, and saves the Hand of Fate for a move that matters.
    pub is_schooled: bool,
    /// How soon it looks again for a move that it did not find last time.
    pub diligence: f32,
    /// The logarithm of the merit that it must expect to gain by a look before it takes one.
    pub haste: f32,
}

impl Temperament {
    pub const STANDARD: Self =
        Self { whim: 0.4, boldness: 0.0, wariness: 1.0, range: 28.0, is_schooled: true, diligence: 0.8, haste: -0.4 };
    pub const CAUTIOUS: Self = Self { boldness: -0.8, wariness: 1.3, ..Self::STANDARD };
    pub const AGGRESSIVE: Self = Self { boldness: 0.8, wariness: 0.75, ..Self::STANDARD };
    pub const NOVICE: Self = Self { whim: 1.5, wariness: 0.4, range: 0.0, is_schooled: false, ..Self::STANDARD };
}

/// All that makes one such player.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub temperament: Temperament,
    pub judgement: Arc<Judgement>,
}

impl From<Temperament> for Character {
    fn from(temperament: Temperament) -> Self {
        Self { temperament, judgement: Judgement::trained().clone() }
    }
}
