//! Wire, bunkers and entrenchments that a force list lets its owner place.

use fuego_table::{Facing, Feature, Point, Rect, Shape, TerrainId};

use crate::Side;

#[derive(Clone, Debug)]
pub struct Work {
    pub side: Side,
    pub terrain: TerrainId,
    /// Its length and its depth, which is 0 for wire.
    pub size: Point,
    pub capacity: Option<u16>,
    /// Its entry among the battle's deployments.
    pub deployment: usize,
}

impl Work {
    pub fn is_wire(&self) -> bool {
        self.size.y == 0.0
    }

    /// The feature that it makes, lying across a facing.
    pub fn built(&self, at: Point, facing: Facing) -> Feature {
        let half = facing.direction().left() * (0.5 * self.size.x);
        let shape = match self.is_wire() {
            true => Shape::Line(vec![at - half, at + half]),
            false => Shape::Area(Rect::strip(at - half, at + half, self.size.y)),
        };
        Feature { capacity: self.capacity, ..Feature::unnamed(self.terrain, shape) }
    }
}
