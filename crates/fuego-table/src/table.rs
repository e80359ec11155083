//! A compiled table: all that play needs to know about the ground.

use serde::{Deserialize, Serialize};

use crate::bits::Relation;
use crate::{
    Feature, FeatureId, Layout, Path, Point, Protection, Row, Spot, SpotId, SpotSet, Stream, Terrains, lines, spots,
};

/// In inches.
const DASH: f32 = 6.0;

/// The settings that turn geometry into spots.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TableRules {
    /// Inches between spots.
    pub spacing: f32,
    pub stand_width: f32,
    /// The most fighting stands of a side that can be near one spot.
    pub crowd: u16,
    /// T4
    pub structure_capacity: u16,
    /// T4: the square inches of an area feature that one fighting stand takes up.
    pub area_per_stand: f32,
    /// T2
    pub touching_sees_over: bool,
    /// T3: how far the rim of a depression reaches, in inches.
    pub rim: f32,
    /// FG13: roads get spots of their own, which only a vehicle that can bog has a use for.
    #[serde(skip)]
    pub spots_on_roads: bool,
}

impl TableRules {
    /// Stands are near when the gap between their bases is under a stand's width.
    pub fn near(&self) -> f32 {
        2.0 * self.stand_width
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    pub(crate) spacing: f32,
    spots: Vec<Spot>,
    capacities: Vec<u16>,
    members: Relation,
    open_ground: SpotSet,
    outdoors: SpotSet,
    sight: Relation,
    moves: Relation,
    steps: Relation,
    around: Relation,
    near: Relation,
    /// For each target, the firers whose shots cross a linear feature that it touches.
    across_lining: Relation,
}

impl Table {
    /// With dice to scatter them, the spots lie off centre.
    pub fn compile(layout: Layout, terrains: &Terrains, rules: &TableRules, scatter: Option<Stream>) -> Self {
        let laid = spots::lay(&layout, terrains, rules, scatter);
        let lines = lines::trace(&layout, terrains, rules, &laid);
        let count = laid.spots.len();
        let capacity = |feature: &Feature| {
            feature.capacity.unwrap_or(match feature.area() {
                _ if terrains[feature.terrain].structure => rules.structure_capacity,
                Some(rect) => ((rect.area() / rules.area_per_stand) as u16).max(rules.crowd),
                None => u16::MAX,
            })
        };
        let open = (0..count).filter(|&index| laid.spots[index].feature.is_none()).map(SpotId::new);
        let mut table = Self {
            spacing: rules.spacing,
            capacities: layout.features.iter().map(capacity).collect(),
            open_ground: SpotSet::of(count, open),
            outdoors: SpotSet::of(count, (0..count).filter(|&index| !laid.spots[index].structure).map(SpotId::new)),
            layout,
            spots: laid.spots,
            members: laid.members,
            sight: lines.sight,
            moves: lines.moves,
            steps: Relation::empty(count, count),
            around: Relation::empty(count, count),
            near: Relation::empty(count, count),
            across_lining: Relation::empty(count, count),
        };
        table.relate_neighbours(rules);
        table.find_linings(terrains);
        table
    }

    fn relate_neighbours(&mut self, rules: &TableRules) {
        let (near, step) = (rules.near() * rules.near(), 2.25 * self.spacing * self.spacing);
        for from in self.spot_ids() {
            let start = &self.spots[from.index()];
            for to in self.sight.row(from.index()).iter() {
                if start.at.distance_squared(self.spots[to.index()].at) < near {
                    self.near.insert(from.index(), to);
                }
            }
            for to in self.moves.row(from.index()).iter().filter(|&to| to > from) {
                let end = &self.spots[to.index()];
                if start.at.distance_squared(end.at) <= DASH * DASH {
                    self.around.join(from, to);
                }
                if start.at.distance_squared(end.at) > step {
                    continue;
                }
                let mut between = Path::new();
                if start.feature.is_some() && end.feature.is_some() {
                    self.waypoints(from, to, &mut between);
                }
                if between.is_empty() {
                    self.steps.join(from, to);
                }
            }
        }
    }

    fn find_linings(&mut self, terrains: &Terrains) {
        for (index, feature) in self.layout.features.iter().enumerate() {
            if terrains[feature.terrain].against_direct_fire() == Protection::OPEN {
                continue;
            }
            for strip in feature.strips(0.0) {
                for target in self.members.row(index).iter() {
                    for firer in self.sight.row(target.index()).iter() {
                        if strip.meets(self.spots[firer.index()].at, self.spots[target.index()].at) {
                            self.across_lining.insert(target.index(), firer);
                        }
                    }
                }
            }
        }
    }

    #[inline]
    pub fn spot_count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub fn spot_ids(&self) -> impl Iterator<Item = SpotId> + use<> {
        (0..self.spots.len()).map(SpotId::new)
    }

    #[inline]
    pub fn feature_ids(&self) -> impl Iterator<Item = FeatureId> + use<> {
        (0..self.layout.features.len()).map(FeatureId::new)
    }

    #[inline]
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    pub fn spot_nearest(&self, at: Point) -> Option<SpotId> {
        self.spot_ids().min_by(|&a, &b| self[a].at.distance_squared(at).total_cmp(&self[b].at.distance_squared(at)))
    }

    /// The spots in an area feature, or touching a linear one.
    #[inline]
    pub fn spots_of(&self, feature: FeatureId) -> Row<'_> {
        self.members.row(feature.index())
    }

    /// T4: the fighting stands of one side that a feature holds.
    #[inline]
    pub fn capacity(&self, feature: FeatureId) -> u16 {
        self.capacities[feature.index()]
    }

    /// The spots outside every area feature.
    #[inline]
    pub fn open_ground(&self) -> Row<'_> {
        self.open_ground.row()
    }

    /// The spots outside every structure.
    #[inline]
    pub fn outdoors(&self) -> Row<'_> {
        self.outdoors.row()
    }

    /// The spots seen from one, itself included. Sight is mutual.
    #[inline]
    pub fn sight(&self, from: SpotId) -> Row<'_> {
        self.sight.row(from.index())
    }

    #[inline]
    pub fn sees(&self, from: SpotId, to: SpotId) -> bool {
        self.sight.has(from.index(), to)
    }

    /// M1: where one move action can end. Every move can be made backwards too.
    #[inline]
    pub fn moves(&self, from: SpotId) -> Row<'_> {
        self.moves.row(from.index())
    }

    /// The moves to an adjoining spot, which pass no other.
    #[inline]
    pub fn steps(&self, from: SpotId) -> Row<'_> {
        self.steps.row(from.index())
    }

    /// The moves of a short dash, which means the same at any spacing.
    #[inline]
    pub fn around(&self, from: SpotId) -> Row<'_> {
        self.around.row(from.index())
    }

    /// The spots whose stands are near a stand on this one, itself included.
    #[inline]
    pub fn near(&self, spot: SpotId) -> Row<'_> {
        self.near.row(spot.index())
    }

    #[inline]
    pub fn distance_squared(&self, a: SpotId, b: SpotId) -> f32 {
        self[a].at.distance_squared(self[b].at)
    }

    /// What the ground gives a target against direct fire from a spot that sees it.
    #[inline]
    pub fn protection(&self, firer: SpotId, target: SpotId) -> Protection {
        let spot = &self[target];
        if spot.lining != Protection::OPEN && self.across_lining.has(target.index(), firer) {
            spot.shelter.and(spot.lining)
        } else {
            spot.shelter
        }
    }
}

impl std::ops::Index<SpotId> for Table {
    type Output = Spot;
    #[inline]
    fn index(&self, spot: SpotId) -> &Spot {
        &self.spots[spot.index()]
    }
}

impl std::ops::Index<FeatureId> for Table {
    type Output = Feature;
    #[inline]
    fn index(&self, feature: FeatureId) -> &Feature {
        &self.layout.features[feature.index()]
    }
}
