//! A compiled table: all that play needs to know about the ground.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::bits::Relation;
use crate::{
    Coordinates, Feature, FeatureId, Layout, Path, Point, Protection, Rect, Row, Spot, SpotId, SpotSet, Stream,
    TableRules, Terrains, bits_of, lines, spots,
};

/// In inches.
const DASH: f32 = 6.0;

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    pub(crate) spacing: f32,
    spots: Vec<Spot>,
    coordinates: Coordinates,
    /// The vector instructions that this processor has.
    level: Level,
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
        Self::compile_with(Level::new(), layout, terrains, rules, scatter)
    }

    /// The same table comes out at every level.
    pub fn compile_with(
        level: Level,
        layout: Layout,
        terrains: &Terrains,
        rules: &TableRules,
        scatter: Option<Stream>,
    ) -> Self {
        let laid = spots::lay(level, &layout, terrains, rules, scatter);
        let lines = lines::trace(level, &layout, terrains, rules, &laid);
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
            coordinates: laid.coordinates,
            level,
            members: laid.members,
            sight: lines.sight,
            moves: lines.moves,
            steps: Relation::empty(count, count),
            around: Relation::empty(count, count),
            near: Relation::empty(count, count),
            across_lining: Relation::empty(count, count),
        };
        dispatch!(level, simd => table.relate_neighbours(simd, rules));
        table.find_linings(terrains);
        table
    }

    #[inline(always)]
    fn relate_neighbours<S: Simd>(&mut self, simd: S, rules: &TableRules) {
        let (near, step) = (rules.near() * rules.near(), 2.25 * self.spacing * self.spacing);
        for from in self.spot_ids() {
            let (index, at) = (from.index(), self[from].at);
            for word in 0..self.coordinates.words() {
                let (points, moves) = (&self.coordinates, self.moves(from).0[word]);
                let near = points.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |to| to.distance_squared(at).simd_lt(near),
                );
                let dash = points.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |to| to.distance_squared(at).simd_le(DASH * DASH),
                );
                let step = points.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |to| to.distance_squared(at).simd_le(step),
                );
                *self.near.word_mut(index, word) = near & self.sight(from).0[word];
                *self.around.word_mut(index, word) = dash & moves;
                for to in bits_of(step & moves).map(|bit| SpotId::new(64 * word + bit)).filter(|&to| to > from) {
                    let mut between = Path::new();
                    if self[from].feature.is_some() && self[to].feature.is_some() {
                        self.waypoints(simd, from, to, &mut between);
                    }
                    if between.is_empty() {
                        self.steps.join(from, to);
                    }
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

    #[inline]
    pub fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }

    /// The spots that lie in a rectangle.
    pub fn spots_within(&self, rect: Rect) -> impl Iterator<Item = SpotId> + '_ {
        (0..self.coordinates.words()).flat_map(move |word| {
            let inside = dispatch!(self.level, simd => self.coordinates.passing(simd, word, #[inline(always)] |at| at.within(&rect, 0.0)));
            bits_of(inside).map(move |bit| SpotId::new(64 * word + bit))
        })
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

    /// Adds to one set all that is a dash from any of these spots, and to another all that is a move away.
    pub fn spread_from(&self, spots: &[SpotId], dashes: &mut SpotSet, moves: &mut SpotSet) {
        self.around.gather(spots, dashes);
        self.moves.gather(spots, moves);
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
    #[inline(always)]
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
