//! Wire, bunkers and entrenchments that a force list lets its owner place.
//!
//! They are terrain like any other, so they go down before the table is compiled for play.

use fuego_table::{Facing, Feature, Point, Rect, Shape, SpotId, TerrainId};

use crate::{Field, Side};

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

    /// The spots of a bare field that it may be centred on: in its zone, and clear of structures and of
    /// the works already placed. If there are none, it goes as near to the zone as it can.
    pub fn sites(&self, field: &Field, placed: &[Feature]) -> Vec<SpotId> {
        let (table, clearance) = (&field.table, field.battle.rules.table.near());
        let is_clear = |&spot: &SpotId| {
            let structures = field.surface.closed.iter().map(|closed| table[closed].at);
            let mut others = structures.chain(placed.iter().map(Feature::centre));
            others.all(|other| other.distance(table[spot].at) > clearance)
        };
        let sites: Vec<SpotId> = field.zones[self.deployment].iter().filter(is_clear).collect();
        if !sites.is_empty() {
            return sites;
        }
        let centre = field.centre_of(self.deployment);
        let order = |spot: &SpotId| (!is_clear(spot), table[*spot].at.distance_squared(centre).to_bits());
        Vec::from_iter(table.spot_ids().min_by_key(order))
    }
}
