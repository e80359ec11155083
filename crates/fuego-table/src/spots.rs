//! Chooses the spots where stands can be: in each area feature, along both sides of each linear
//! feature, and over the open ground.

use fearless_simd::{Level, dispatch};

use crate::bits::Relation;
use crate::{
    Coordinates, Feature, FeatureId, Layout, Point, Protection, Rect, Shape, SpotId, Stream, TableRules, Terrain,
    Terrains, bits_of,
};

/// A patch of ground on which a few stands can be, all near one another.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub at: Point,
    /// The area feature it is in: the uppermost, where they are layered.
    pub feature: Option<FeatureId>,
    /// Against direct fire from any side.
    pub shelter: Protection,
    /// T2: against direct fire that crosses a linear feature which it touches.
    pub lining: Protection,
    pub overhead: Protection,
    pub structure: bool,
    pub paved: bool,
}

pub(crate) struct Spots {
    pub spots: Vec<Spot>,
    pub coordinates: Coordinates,
    /// For each feature, the spots that are in it or touch it.
    pub members: Relation,
}

struct Surveyor<'a> {
    level: Level,
    layout: &'a Layout,
    terrains: &'a Terrains,
    rules: &'a TableRules,
    /// Smallest first, which is the order from top to bottom where they are layered.
    areas: Vec<(FeatureId, Rect)>,
    water: Vec<Rect>,
    scatter: Option<Stream>,
    spots: Vec<Spot>,
}

pub(crate) fn lay(
    level: Level,
    layout: &Layout,
    terrains: &Terrains,
    rules: &TableRules,
    scatter: Option<Stream>,
) -> Spots {
    let numbered = || layout.features.iter().enumerate().map(|(index, feature)| (FeatureId::new(index), feature));
    let mut areas: Vec<_> = numbered().filter_map(|(id, feature)| Some((id, *feature.area()?))).collect();
    let order =
        |&(id, rect): &(FeatureId, Rect)| (!terrains[layout.features[id.index()].terrain].structure, rect.area());
    areas.sort_by(|a, b| order(a).0.cmp(&order(b).0).then(order(a).1.total_cmp(&order(b).1)));
    let water = layout
        .features
        .iter()
        .filter(|feature| terrains[feature.terrain].impassable)
        .flat_map(|feature| feature.strips(terrains[feature.terrain].width))
        .collect();
    let mut surveyor =
        Surveyor { level, layout, terrains, rules, areas, water, scatter, spots: Vec::with_capacity(320) };
    for (id, feature) in numbered() {
        match &feature.shape {
            Shape::Area(rect) => surveyor.fill(id, rect, &terrains[feature.terrain]),
            Shape::Line(_) => surveyor.line(feature, &terrains[feature.terrain]),
        }
    }
    surveyor.open_ground();
    surveyor.describe()
}

/// The place of one of a row of spots, from -1 to 1.
fn offset(step: usize, of: usize, shift: f32) -> f32 {
    2.0 * (step as f32 + 0.5 + shift) / of as f32 - 1.0
}

/// Tells of each point that is in a rectangle, or within reach of it.
fn for_each_within(level: Level, points: &Coordinates, rect: &Rect, reach: f32, mut each: impl FnMut(usize)) {
    dispatch!(level, simd => for word in 0..points.words() {
        let inside = points.passing(simd, word, #[inline(always)] |at| at.within(rect, reach));
        bits_of(inside).for_each(|bit| each(64 * word + bit));
    });
}

impl Surveyor<'_> {
    fn uppermost(&self, at: Point) -> Option<FeatureId> {
        self.areas.iter().find(|(_, rect)| rect.contains(at)).map(|&(id, _)| id)
    }

    fn on_table(&self, at: Point) -> bool {
        Rect::upright(self.layout.size * 0.5, self.layout.size).contains(at)
    }

    fn dry(&self, at: Point) -> bool {
        self.on_table(at) && !self.water.iter().any(|strip| strip.contains(at))
    }

    /// How far a grid of spots lies off centre, as a share of one of its squares.
    fn shift(&mut self) -> f32 {
        self.scatter.as_mut().map_or(0.0, |dice| dice.between(-0.35, 0.35))
    }

    fn push(&mut self, at: Point, feature: Option<FeatureId>) {
        self.spots.push(Spot { at, feature, ..Spot::default() });
    }

    fn fill(&mut self, id: FeatureId, rect: &Rect, terrain: &Terrain) {
        if terrain.structure {
            return self.push(rect.centre, Some(id));
        }
        let across = |half: f32| (2.0 * half / self.rules.spacing).round().max(1.0) as usize;
        let (columns, rows) = (across(rect.half.x), across(rect.half.y));
        let shift = Point::new(self.shift(), self.shift());
        let before = self.spots.len();
        for cell in 0..columns * rows {
            let local = Point::new(
                rect.half.x * offset(cell % columns, columns, shift.x),
                rect.half.y * offset(cell / columns, rows, shift.y),
            );
            let at = rect.world(local);
            if self.dry(at) && self.uppermost(at) == Some(id) {
                self.push(at, Some(id));
            }
        }
        // Something is layered over its middle, so look for room at a corner.
        if self.spots.len() == before {
            let corners = Rect { half: rect.half * 0.75, ..*rect }.corners();
            if let Some(at) = corners.into_iter().find(|&at| self.dry(at) && self.uppermost(at) == Some(id)) {
                self.push(at, Some(id));
            }
        }
    }

    fn line(&mut self, feature: &Feature, terrain: &Terrain) {
        for strip in feature.strips(terrain.width) {
            if terrain.crossing {
                for along in [-strip.half.x, 0.0, strip.half.x] {
                    self.push_beside(strip.world(Point::new(along, 0.0)));
                }
            } else if terrain.road && self.rules.spots_on_roads {
                let gaps = (2.0 * strip.half.x / self.rules.spacing).round().max(1.0) as usize;
                for step in 0..=gaps {
                    let at = strip.world(Point::new(strip.half.x * (2.0 * step as f32 / gaps as f32 - 1.0), 0.0));
                    if self.dry(at) && self.spots.last().is_none_or(|last| last.at.distance_squared(at) > 0.01) {
                        self.push_beside(at);
                    }
                }
            } else if !terrain.impassable && (terrain.obstacle || terrain.cover || terrain.blocks_sight) {
                let pairs = (2.0 * strip.half.x / self.rules.spacing + 0.25).max(1.0) as usize;
                let out = strip.half.y + 0.5 * self.rules.stand_width;
                let shift = self.shift();
                for pair in 0..pairs {
                    let along = strip.half.x * offset(pair, pairs, shift);
                    for at in [out, -out].map(|out| strip.world(Point::new(along, out))) {
                        if self.dry(at) {
                            self.push_beside(at);
                        }
                    }
                }
            }
        }
    }

    /// Adds a spot for a linear feature, unless it falls in a structure, which has only one.
    fn push_beside(&mut self, at: Point) {
        let feature = self.uppermost(at);
        let indoors = feature.is_some_and(|id| self.terrains[self.layout.features[id.index()].terrain].structure);
        if self.on_table(at) && !indoors {
            self.push(at, feature);
        }
    }

    /// One spot for each square of a grid that has open ground, so that the gaps between features get theirs.
    fn open_ground(&mut self) {
        const NUDGES: [(f32, f32); 4] = [(0.2, 0.0), (0.2, 0.2), (0.4, 0.0), (0.4, 0.4)];
        let (size, spacing) = (self.layout.size, self.rules.spacing);
        let across = |inches: f32| (inches / spacing).round().max(1.0) as usize;
        let (columns, rows) = (across(size.x), across(size.y));
        let cell = Point::new(size.x / columns as f32, size.y / rows as f32);
        let shift = Point::new(self.shift(), self.shift());
        let centres = Coordinates::new((0..rows * columns).map(|square| {
            let (row, column) = (square / columns, square % columns);
            Point::new((column as f32 + 0.5 + shift.x) * cell.x, (row as f32 + 0.5 + shift.y) * cell.y)
        }));
        // For each square, the areas and the open spots that could be in the way of its own.
        let mut close = Relation::empty(rows * columns, self.areas.len());
        for (number, (_, rect)) in self.areas.iter().enumerate() {
            for_each_within(self.level, &centres, rect, spacing, |square| {
                *close.word_mut(square, number / 64) |= 1 << (number % 64)
            });
        }
        let lining = Vec::from_iter(self.spots.iter().filter(|spot| spot.feature.is_none()).map(|spot| spot.at));
        let (mut open, mut taken) = (vec![None; rows * columns], Vec::new());
        for square in 0..rows * columns {
            let (row, column, centre) = (square / columns, square % columns, centres.get(square));
            // Only the row before and this one are near enough to matter.
            let earlier = open[square.saturating_sub(columns + 1)..square].iter().flatten();
            taken.clear();
            taken.extend(
                lining.iter().chain(earlier).filter(|at| at.distance_squared(centre) < 2.25 * spacing * spacing),
            );
            // Neighbouring squares search in opposite orders, so that no edge of the table is favoured.
            let flip = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let turns = NUDGES.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y), (-y, x), (y, -x)]);
            let found = std::iter::once((0.0, 0.0))
                .chain(turns)
                .map(|(x, y)| centre + Point::new(x * cell.x * flip(column), y * cell.y * flip(row)))
                .find(|&at| {
                    !close.row(square).iter().any(|area| self.areas[area.index()].1.contains(at))
                        && self.dry(at)
                        && taken.iter().all(|&other: &Point| other.distance_squared(at) > 0.16 * spacing * spacing)
                });
            if let Some(at) = found {
                open[square] = Some(at);
                self.push(at, None);
            }
        }
    }

    /// Gives each spot the protection of all that it is in or touches.
    fn describe(mut self) -> Spots {
        let mut members = Relation::empty(self.layout.features.len(), self.spots.len());
        let touch = self.rules.touch();
        let coordinates = Coordinates::new(self.spots.iter().map(|spot| spot.at));
        for (index, feature) in self.layout.features.iter().enumerate() {
            let terrain = &self.terrains[feature.terrain];
            let linear = feature.area().is_none();
            for piece in feature.pieces(terrain.width) {
                for_each_within(self.level, &coordinates, &piece, if linear { touch } else { 0.0 }, |number| {
                    let spot = &mut self.spots[number];
                    members.insert(index, SpotId::new(number));
                    let direct = if linear && !terrain.crossing { &mut spot.lining } else { &mut spot.shelter };
                    // Lines are made of pieces, so all those that a spot touches are one source of cover.
                    let combine = if linear { Protection::with } else { Protection::and };
                    *direct = combine(*direct, terrain.against_direct_fire());
                    spot.overhead = spot.overhead.with(terrain.against_indirect_fire());
                    spot.structure |= terrain.structure;
                    spot.paved |= terrain.paved;
                });
            }
        }
        Spots { spots: self.spots, coordinates, members }
    }
}
