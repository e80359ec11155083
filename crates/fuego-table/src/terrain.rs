//! Terrain types (T1), which are data in a ruleset.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Area,
    Linear,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub shape: Form,
    #[serde(default)]
    pub blocks_sight: bool,
    #[serde(default)]
    pub cover: bool,
    #[serde(default)]
    pub cover_indirect: bool,
    /// F1: only sixes hit a stand in it.
    #[serde(default)]
    pub sixes_only: bool,
    /// Extra dice that a firer rolls, before discarding as many of the highest.
    #[serde(default)]
    pub penalty_dice: u8,
    /// T4, C3: a building or bunker.
    #[serde(default)]
    pub structure: bool,
    /// T3: a depression.
    #[serde(default)]
    pub sunken: bool,
    /// M1: crossing it is an action of its own.
    #[serde(default)]
    pub obstacle: bool,
    /// It is crossed only at a crossing.
    #[serde(default)]
    pub impassable: bool,
    /// A bridge or ford.
    #[serde(default)]
    pub crossing: bool,
    /// AA5: mines cannot be hidden on it.
    #[serde(default)]
    pub paved: bool,
    /// O2: crossing it takes a roll.
    #[serde(default)]
    pub entangles: bool,
    /// G2: added to that roll.
    #[serde(default)]
    pub crossing_bonus: i8,
    /// O3: engineers can clear it.
    #[serde(default)]
    pub removable: bool,
    /// S3: closed to horses and vehicles.
    #[serde(default)]
    pub fortification: bool,
    /// S4: cavalry gets no bonus in it.
    #[serde(default)]
    pub breaks_charges: bool,
    /// FG13: it is difficult going, in which a vehicle may bog down.
    #[serde(default)]
    pub difficult: bool,
    /// FG13: a vehicle that follows it cannot bog down.
    #[serde(default)]
    pub road: bool,
    /// RF1: woods or a roof.
    #[serde(default)]
    pub canopy: bool,
    /// The width of a linear feature, in inches.
    #[serde(default)]
    pub width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainId(u16);

/// The terrain types of a ruleset, by name.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(transparent)]
pub struct Terrains(IndexMap<String, Terrain>);

impl Terrains {
    pub fn find(&self, name: &str) -> Option<TerrainId> {
        self.0.get_index_of(name).map(|index| TerrainId(index as u16))
    }

    pub fn name(&self, id: TerrainId) -> &str {
        self.0.get_index(usize::from(id.0)).map_or("", |(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl std::ops::Index<TerrainId> for Terrains {
    type Output = Terrain;
    #[inline]
    fn index(&self, id: TerrainId) -> &Terrain {
        &self.0[usize::from(id.0)]
    }
}

/// What the ground does for a stand that is shot at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C, align(4))]
pub struct Protection {
    pub cover: bool,
    /// The sources of cover besides the first.
    pub further_cover: u8,
    pub sixes_only: bool,
    pub penalty_dice: u8,
}

impl Protection {
    pub const OPEN: Self = Self { cover: false, further_cover: 0, sixes_only: false, penalty_dice: 0 };
    pub const COVER: Self = Self { cover: true, ..Self::OPEN };

    /// The same as [`Self::with`], but the two count as separate sources of cover.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        let further_cover = (self.further_cover + other.further_cover + u8::from(self.cover & other.cover)).min(16);
        Self { further_cover, ..self.with(other) }
    }

    /// F2, T5: layers combine, and the best of each kind counts.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self {
            cover: self.cover | other.cover,
            further_cover: self.further_cover.max(other.further_cover),
            sixes_only: self.sixes_only | other.sixes_only,
            penalty_dice: self.penalty_dice.max(other.penalty_dice),
        }
    }
}

impl Terrain {
    pub fn against_direct_fire(&self) -> Protection {
        Protection { cover: self.cover, further_cover: 0, sixes_only: self.sixes_only, penalty_dice: self.penalty_dice }
    }

    pub fn against_indirect_fire(&self) -> Protection {
        let penalty_dice = if self.cover_indirect { self.penalty_dice } else { 0 };
        Protection { cover: self.cover_indirect, penalty_dice, ..Protection::OPEN }
    }
}
