//! Chooses the spots where stands can be: in each area feature, along both sides of each linear
//! feature, and over the open ground.

use crate::bits::Relation;
use crate::{Feature, FeatureId, Layout, Point, Protection, Rect, Shape, Stream, TableRules, Terrain, Terrains};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpotId(u16);

impl SpotId {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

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
    /// For each feature, the spots that are in it or touch it.
    pub members: Relation,
}

struct Surveyor<'a> {
    layout: &'a Layout,
    terrains: &'a Terrains,
    rules: &'a TableRules,
    /// Smallest first, which is the order from top to bottom where they are layered.
    areas: Vec<(FeatureId, Rect)>,
    water: Vec<Rect>,
    scatter: Option<Stream>,
    spots: Vec<Spot>,
}

pub(crate) fn lay(layout: &Layout, terrains: &Terrains, rules: &TableRules, scatter: Option<Stream>) -> Spots {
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
    let mut surveyor = Surveyor { layout, terrains, rules, areas, water, scatter, spots: Vec::with_capacity(320) };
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
        let (mut close, mut taken) = (Vec::new(), Vec::new());
        let mut open: Vec<Point> =
            self.spots.iter().filter(|spot| spot.feature.is_none()).map(|spot| spot.at).collect();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let centre = Point::new((column as f32 + 0.5 + shift.x) * cell.x, (row as f32 + 0.5 + shift.y) * cell.y);
            close.clear();
            close.extend(self.areas.iter().map(|&(_, rect)| rect).filter(|rect| rect.within(centre, spacing)));
            taken.clear();
            taken.extend(open.iter().filter(|at| at.distance_squared(centre) < 2.25 * spacing * spacing));
            // Neighbouring squares search in opposite orders, so that no edge of the table is favoured.
            let flip = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let turns = NUDGES.into_iter().flat_map(|(x, y)| [(x, y), (-x, -y), (-y, x), (y, -x)]);
            let found = std::iter::once((0.0, 0.0))
                .chain(turns)
                .map(|(x, y)| centre + Point::new(x * cell.x * flip(column), y * cell.y * flip(row)))
                .find(|&at| {
                    !close.iter().any(|rect| rect.contains(at))
                        && self.dry(at)
                        && taken.iter().all(|&other: &Point| other.distance_squared(at) > 0.16 * spacing * spacing)
                });
            if let Some(at) = found {
                open.push(at);
                self.push(at, None);
            }
        }
    }

    /// Gives each spot the protection of all that it is in or touches.
    fn describe(mut self) -> Spots {
        let mut members = Relation::empty(self.layout.features.len(), self.spots.len());
        let touch = 0.55 * self.rules.stand_width;
        for (index, feature) in self.layout.features.iter().enumerate() {
            let terrain = &self.terrains[feature.terrain];
            let pieces = feature.area().copied().into_iter().chain(feature.strips(terrain.width));
            let linear = feature.area().is_none();
            for piece in pieces {
                for (number, spot) in self.spots.iter_mut().enumerate() {
                    if !(if linear { piece.within(spot.at, touch) } else { piece.contains(spot.at) }) {
                        continue;
                    }
                    members.insert(index, SpotId::new(number));
                    let direct = if linear && !terrain.crossing { &mut spot.lining } else { &mut spot.shelter };
                    // Lines are made of pieces, so all those that a spot touches are one source of cover.
                    let combine = if linear { Protection::with } else { Protection::and };
                    *direct = combine(*direct, terrain.against_direct_fire());
                    spot.overhead = spot.overhead.with(terrain.against_indirect_fire());
                    spot.structure |= terrain.structure;
                    spot.paved |= terrain.paved;
                }
            }
        }
        Spots { spots: self.spots, members }
    }
}
