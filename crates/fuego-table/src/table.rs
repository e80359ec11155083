//! A compiled table: all that play needs to know about the ground.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::barriers::{Barriers, Screen};
use crate::bits::Relation;
use crate::silhouettes::Skyline;
use crate::structures::Bunker;
use crate::{
    Coordinates, Feature, FeatureId, FeatureSet, GroundRules, Heights, LANES, Layout, Point, Protection, Rect, Row,
    Spot, SpotId, SpotSet, Stream, TableRules, Terrains, bits_of, crossing, lines, segment_distance, spots,
};

/// In inches.
const DASH: f32 = 6.0;

/// A long wall or hedge is looked at in lengths of this many pieces, most of which a line of fire misses altogether.
const LENGTH: usize = 32;

fn box_round(strips: &[Rect]) -> Rect {
    let ends = || strips.iter().flat_map(|strip| strip.ends());
    let [least, most] = [f32::min, f32::max]
        .map(|end| ends().reduce(|a, b| Point::new(end(a.x, b.x), end(a.y, b.y))).unwrap_or_default());
    Rect::upright((least + most) * 0.5, most - least + Point::new(0.1, 0.1))
}

/// T4, T13: the fighting stands of one side that a feature holds.
fn capacity(feature: &Feature, rules: GroundRules) -> u16 {
    let (terrain, table) = (&rules.terrains[feature.terrain], rules.table);
    feature.capacity.unwrap_or(match feature.area() {
        _ if terrain.holds > 0 => terrain.holds,
        _ if terrain.structure => table.structure_capacity,
        Some(outline) => ((outline.area() / table.area_per_stand) as u16).max(table.crowd),
        None => u16::MAX,
    })
}

#[derive(Clone, Debug)]
pub struct Table {
    pub layout: Layout,
    pub(crate) spacing: f32,
    pub(crate) spots: Vec<Spot>,
    coordinates: Coordinates,
    /// The vector instructions that this processor has.
    level: Level,
    capacities: Vec<u16>,
    members: Relation,
    open_ground: SpotSet,
    outdoors: SpotSet,
    pub(crate) sight: Relation,
    pub(crate) moves: Relation,
    steps: Relation,
    around: Relation,
    pub(crate) near: Relation,
    pub(crate) adjoining: Relation,
    /// For each target, the firers whose shots cross a linear feature that it touches.
    across_lining: Relation,
    /// The same the other way round.
    behind_lining: Relation,
    pub(crate) bunkers: Vec<Bunker>,
    pub(crate) screens: Vec<Screen>,
    /// For each spot that has watched a move.
    pub(crate) skylines: Vec<OnceLock<Skyline>>,
    /// The contours with nothing on them.
    pub(crate) bare_heights: FeatureSet,
    contours: Vec<FeatureId>,
}

impl Table {
    /// With dice to scatter them, the spots lie off centre.
    pub fn compile(layout: Layout, rules: GroundRules, scatter: Option<Stream>) -> Self {
        Self::compile_with(Level::new(), layout, rules, scatter)
    }

    /// The same table comes out at every level.
    pub fn compile_with(level: Level, layout: Layout, rules: GroundRules, scatter: Option<Stream>) -> Self {
        let (terrains, heights) = (rules.terrains, Heights::new(&layout, rules.terrains));
        let laid = spots::lay(level, &layout, rules, &heights, scatter);
        let barriers = Barriers::new(&layout, rules, &heights, &laid);
        let lines = lines::trace(level, &layout, rules, &laid, &barriers);
        let count = laid.spots.len();
        let spots_where = |test: fn(&Spot) -> bool| {
            SpotSet::of(count, (0..count).filter(|&index| test(&laid.spots[index])).map(SpotId::new))
        };
        let mut table = Self {
            spacing: rules.table.spacing,
            capacities: layout.features.iter().map(|feature| capacity(feature, rules)).collect(),
            open_ground: spots_where(|spot| spot.feature.is_none()),
            outdoors: spots_where(|spot| !spot.structure),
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
            adjoining: Relation::empty(count, count),
            across_lining: Relation::empty(count, count),
            behind_lining: Relation::empty(count, count),
            skylines: vec![OnceLock::new(); count],
            bunkers: Vec::new(),
            screens: barriers.screens,
            bare_heights: FeatureSet::default(),
            contours: Vec::new(),
        };
        table.contours = table.feature_ids().filter(|&id| terrains[table[id].terrain].contour).collect();
        for &id in &table.contours {
            table.bare_heights.set(id, terrains[table.layout.features[id.index()].terrain].is_bare_height());
        }
        table.join_sectors(rules.table.stand_width);
        table.close_bunkers(terrains);
        dispatch!(level, simd => table.relate_neighbours(simd, rules.table));
        table.part_sectors();
        table.find_linings(terrains);
        table
    }

    #[inline(always)]
    fn relate_neighbours<S: Simd>(&mut self, simd: S, rules: &TableRules) {
        let (near, step) = (rules.near() * rules.near(), 2.25 * self.spacing * self.spacing);
        for from in self.spot_ids() {
            let (index, at) = (from.index(), self[from].at);
            for word in 0..self.coordinates.words() {
                let (sight, moves) = (self.sight(from).0[word], self.moves(from).0[word]);
                let [mut nears, mut dashes, mut steps] = [0, 0, self.adjoining(from).0[word]];
                for quarter in (0..4).filter(|quarter| (sight | moves) >> (LANES * quarter) & 0xffff != 0) {
                    let gap = self.coordinates.vector(simd, 4 * word + quarter).distance_squared(at);
                    nears |= gap.simd_lt(near).to_bitmask() << (LANES * quarter);
                    dashes |= gap.simd_le(DASH * DASH).to_bitmask() << (LANES * quarter);
                    steps |= gap.simd_le(step).to_bitmask() << (LANES * quarter);
                }
                *self.near.word_mut(index, word) = nears & sight;
                *self.around.word_mut(index, word) = dashes & moves;
                *self.steps.word_mut(index, word) = steps & moves;
            }
        }
    }

    fn find_linings(&mut self, terrains: &Terrains) {
        let heights = Heights::new(&self.layout, terrains);
        for (index, feature) in self.layout.features.iter().enumerate() {
            let terrain = &terrains[feature.terrain];
            if terrain.against_direct_fire() == Protection::OPEN {
                continue;
            }
            let strips = Vec::from_iter(feature.strips(0.0));
            let mut lengths = Vec::from_iter(strips.chunks(LENGTH).map(|strips| (box_round(strips), strips)));
            for target in self.members.row(index).iter() {
                let to = &self.spots[target.index()];
                // One crossing is enough, and it is likeliest to be near.
                lengths.sort_by_key(|(bounds, _)| bounds.centre.distance_squared(to.at).to_bits());
                for firer in self.sight.row(target.index()).iter() {
                    let from = &self.spots[firer.index()];
                    // T8: a crest that is seen over gives no cover.
                    let is_seen_over = |strip: &Rect| {
                        let level = |share: f32| heights.level_at(from.at + (to.at - from.at) * share);
                        let highest = from.level.max(to.level);
                        highest > 0
                            && crossing([from.at, to.at], strip.ends()).is_some_and(|share| level(share) < highest)
                    };
                    let covers =
                        |strip: &Rect| strip.meets(from.at, to.at) && !(terrain.open_from_above && is_seen_over(strip));
                    let is_across = lengths.iter().any(|(bounds, strips)| {
                        (strips.len() < LENGTH || bounds.meets(from.at, to.at)) && strips.iter().any(covers)
                    });
                    if is_across {
                        self.across_lining.insert(target.index(), firer);
                        self.behind_lining.insert(firer.index(), target);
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

    /// H1, T6: whether a feature is an area that stands can hide in, as a bare contour is not.
    #[inline]
    pub fn can_hide(&self, feature: FeatureId) -> bool {
        self.layout.features.get(feature.index()).is_some_and(|each| each.area().is_some())
            && !self.bare_heights.has(feature)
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

    /// The moves to a neighbouring spot.
    #[inline]
    pub fn steps(&self, from: SpotId) -> Row<'_> {
        self.steps.row(from.index())
    }

    /// The moves of a short dash, which means the same at any spacing.
    #[inline]
    pub fn around(&self, from: SpotId) -> Row<'_> {
        self.around.row(from.index())
    }

    /// Adds to a set all that is a step from any of these spots.
    pub fn step_from(&self, spots: &[SpotId], steps: &mut SpotSet) {
        self.steps.gather(self.level, spots, steps);
    }

    /// Adds to one set all that is a dash from any of these spots, and to another all that is a move away.
    pub fn spread_from(&self, spots: &[SpotId], dashes: &mut SpotSet, moves: &mut SpotSet) {
        self.around.gather(self.level, spots, dashes);
        self.moves.gather(self.level, spots, moves);
    }

    /// T2: the spots whose shots at this one cross a linear feature that it touches.
    #[inline]
    pub fn across_lining(&self, target: SpotId) -> Row<'_> {
        self.across_lining.row(target.index())
    }

    /// T2: the spots that touch a linear feature which shots at them from this one cross.
    #[inline]
    pub fn behind_lining(&self, firer: SpotId) -> Row<'_> {
        self.behind_lining.row(firer.index())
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
        let shelter = if spot.walled { self.shelter_of_bunker(firer, target) } else { spot.shelter };
        if spot.lining != Protection::OPEN && self.across_lining.has(target.index(), firer) {
            shelter.and(spot.lining)
        } else {
            shelter
        }
    }

    /// FG12: whether a target has cover from a linear feature that the firer does not touch too.
    pub fn is_behind_line(&self, firer: SpotId, target: SpotId, terrains: &Terrains) -> bool {
        let covers = |id: FeatureId| {
            let (terrain, mut strips) = (&terrains[self[id].terrain], self[id].strips(0.0));
            let is_across = |strip: Rect| {
                self.across_lining.has(target.index(), firer) && strip.meets(self[firer].at, self[target].at)
            };
            terrain.cover && (terrain.crossing || strips.any(is_across))
        };
        let is_only_targets = |&id: &FeatureId| self.spots_of(id).has(target) && !self.spots_of(id).has(firer);
        self.protection(firer, target).cover && self.feature_ids().filter(is_only_targets).any(covers)
    }

    /// T11: whether a target is higher than the firer, and within reach of an edge of a contour that the shot crosses.
    pub fn is_behind_brow(&self, firer: SpotId, target: SpotId, reach: f32) -> bool {
        let line = [self[firer].at, self[target].at];
        let under = self.contours.iter().filter(|&&contour| self.spots_of(contour).has(target));
        let mut edges = under.filter_map(|&contour| self[contour].area()).flat_map(|outline| outline.sides());
        self[target].level > self[firer].level
            && edges.any(|edge| crossing(line, edge).is_some() && segment_distance(edge, line[1]) <= reach)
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
