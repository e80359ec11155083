//! Random terrain. A generator first rolls an [`Order`] of features, and then all of it is fitted
//! around whatever is already drawn.

mod africa;
mod fit;
mod spain;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use africa::Africa;
pub use spain::{Spain, TableRow};

use crate::{Layout, Point, Sector, Stream, TerrainId, Terrains};

/// The settings of the generators. Every terrain type they name must be in the ruleset.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct GeneratorRules {
    /// T4: the least and greatest width of an area feature, in inches.
    pub feature_size: [f32; 2],
    pub structure_size: [f32; 2],
    /// T5: the inches left between features that are not layered.
    pub gap: f32,
    pub africa: Africa,
    #[serde(rename = "fuego-cruzado")]
    pub spain: Spain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    /// AA1, with the least and greatest number of features.
    Africa([u16; 2]),
    /// G3, G4
    Spain,
}

/// An area feature that was rolled.
#[derive(Clone, Copy, Debug)]
pub struct AreaOrder {
    pub terrain: TerrainId,
    /// The type that it may be layered on.
    pub may_sit_on: Option<TerrainId>,
    /// The sector that must hold its centre.
    pub sector: Option<Sector>,
}

/// A linear feature that was rolled.
#[derive(Clone, Copy, Debug)]
pub struct LineOrder {
    pub terrain: TerrainId,
    pub length: f32,
    pub may_sit_on: Option<TerrainId>,
    /// A bridge or ford to lay over it.
    pub crossing: Option<TerrainId>,
}

/// Everything that the dice asked for.
#[derive(Clone, Debug, Default)]
pub struct Order {
    pub areas: Vec<AreaOrder>,
    pub lines: Vec<LineOrder>,
}

impl Generator {
    pub fn roll(self, size: Point, rules: &GeneratorRules, terrains: &Terrains, dice: &mut Stream) -> Order {
        match self {
            Self::Africa(count) => rules.africa.roll(count, size, terrains, dice),
            Self::Spain => rules.spain.roll(size, terrains, dice),
        }
    }

    /// The most features that it can ever add to a table of this size.
    pub fn most_features(self, size: Point, rules: &GeneratorRules, terrains: &Terrains) -> usize {
        match self {
            Self::Africa([_, most]) => usize::from(most) + usize::from(rules.africa.roads),
            Self::Spain => rules.spain.most_features(size, terrains),
        }
    }

    pub fn generate(self, drawn: &Layout, rules: &GeneratorRules, terrains: &Terrains, dice: &mut Stream) -> Layout {
        let order = self.roll(drawn.size, rules, terrains, dice);
        fit::fit(drawn, &order, rules, terrains, dice)
    }
}

fn named(terrains: &Terrains, name: &str) -> TerrainId {
    terrains.find(name).expect("a ruleset is checked for the terrain types that its generators name")
}
