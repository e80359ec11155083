//! The wargames table: geometry, terrain generators, and the compiler that turns a layout into
//! spots, lines of sight and legal moves.
//!
//! This crate is internal to Fuego and may change in any release.

mod bits;
pub mod generate;
mod geometry;
mod layout;
mod lines;
mod path;
mod points;
mod random;
mod rules;
mod spot_id;
mod spots;
mod table;
mod terrain;

pub use bits::{Row, SpotSet, bits_of};
pub use geometry::{Facing, Point, Rect, cosine, polygon_contains, segments_cross};
pub use layout::{Edge, Feature, FeatureId, FeatureSet, Layout, MAX_FEATURES, Sector, Shape};
pub use points::{Coordinates, LANES, Points};
pub use random::{Purpose, Stream, mix};
pub use rules::TableRules;
pub use spot_id::{Path, SpotId};
pub use spots::Spot;
pub use table::Table;
pub use terrain::{Form, Protection, Terrain, TerrainId, Terrains};
