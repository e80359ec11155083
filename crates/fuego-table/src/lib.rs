//! The wargames table: geometry, terrain generators, and the compiler that turns a layout into
//! spots, lines of sight and legal moves.
//!
//! This crate is internal to Fuego and may change in any release.

mod barriers;
mod bits;
mod fords;
pub mod generate;
mod geometry;
mod heights;
mod layout;
mod lines;
mod move_line;
mod outline;
mod path;
mod points;
mod random;
mod rim;
mod rules;
mod shadows;
mod silhouettes;
mod spot_id;
mod spots;
mod structures;
mod table;
mod terrain;
mod walls;

pub use bits::{Row, SpotSet, bits_of};
pub use fords::unforded_strips;
pub use geometry::{Facing, Point, Rect, cosine, crossing, polygon_contains, segment_distance, segments_cross};
pub use heights::Heights;
pub use layout::{Edge, Feature, FeatureId, FeatureSet, Layout, MAX_FEATURES, Sector, Shape};
pub use move_line::MoveLine;
pub use outline::{Flaw, Outline};
pub use points::{Coordinates, LANES, Points};
pub use random::{Purpose, Stream, mix};
pub use rules::{ContourRules, GroundRules, TableRules};
pub use spot_id::{MAX_POINTS, Path, SpotId};
pub use spots::{MAX_SPOTS, Spot, count_spots};
pub use table::Table;
pub use terrain::{Form, Protection, Terrain, TerrainId, Terrains};
pub use walls::{Wall, Walls};
