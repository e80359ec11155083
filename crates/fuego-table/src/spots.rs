//! Chooses the spots where stands can be: in each area feature, along both sides of each linear
//! feature, and over the open ground.

use fearless_simd::Level;

use crate::bits::Relation;
use crate::{
    Coordinates, Feature, FeatureId, GroundRules, Heights, LANES, Layout, Outline, Point, Protection, Rect, Shape,
    Stream, TableRules, Terrain, Terrains, rim,
};

/// A patch of ground on which a few stands can be, all near one another.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub at: Point,
    /// Against direct fire from any side.
    pub shelter: Protection,
    /// T2: against direct fire that crosses a linear feature which it touches.
    pub lining: Protection,
    pub overhead: Protection,
    /// The area feature it is in: the uppermost, where they are layered. A bare contour does not count.
    pub feature: Option<FeatureId>,
    /// The area features that it is in.
    pub layers: u8,
    /// T6: the contours round it.
    pub level: u8,
    /// It is the one place in a sector of a building, a bunker or a trench.
    pub structure: bool,
    /// The same, but not a trench.
    pub indoors: bool,
    /// B7: it is in a bunker whose sides differ.
    pub walled: bool,
    /// T3: it is in a depression.
    pub sunken: bool,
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
    areas: Vec<(FeatureId, &'a Outline)>,
    water: Vec<Rect>,
    scatter: Option<Stream>,
    spots: Vec<Spot>,
}

/// A table keeps a byte for each pair of spots, and this many take a third of a gigabyte.
pub const MAX_SPOTS: usize = 18_000;

/// How many spots a layout has. The count stops soon after it is over [`MAX_SPOTS`].
pub fn count_spots(layout: &Layout, rules: GroundRules) -> usize {
    survey(Level::new(), layout, rules, None, MAX_SPOTS).spots.len()
}

pub(crate) fn lay(
    level: Level,
    layout: &Layout,
    rules: GroundRules,
    heights: &Heights,
    scatter: Option<Stream>,
) -> Spots {
    let mut surveyor = survey(level, layout, rules, scatter, usize::MAX);
    surveyor.put_in_order();
    surveyor.describe(heights)
}

fn survey<'a>(
    level: Level,
    layout: &'a Layout,
    rules: GroundRules<'a>,
    scatter: Option<Stream>,
    most: usize,
) -> Surveyor<'a> {
    let terrains = rules.terrains;
    let numbered = || layout.features.iter().enumerate().map(|(index, feature)| (FeatureId::new(index), feature));
    let solid = numbered().filter(|(_, feature)| !terrains[feature.terrain].is_bare_height());
    let mut areas: Vec<_> = solid.filter_map(|(id, feature)| Some((id, feature.area()?))).collect();
    areas.sort_by_key(|(id, outline)| {
        (!terrains[layout.features[id.index()].terrain].structure, outline.area().to_bits())
    });
    let water = layout
        .features
        .iter()
        .filter(|feature| terrains[feature.terrain].impassable)
        .flat_map(|feature| feature.strips(terrains[feature.terrain].width))
        .collect();
    let mut surveyor =
        Surveyor { level, layout, terrains, rules: rules.table, areas, water, scatter, spots: Vec::with_capacity(512) };
    for (id, feature) in numbered().filter(|(_, feature)| !feature.is_hidden_wire()) {
        match (&feature.shape, &terrains[feature.terrain]) {
            (Shape::Area(outline), terrain) if terrain.structure => surveyor.push(outline.centre(), Some(id)),
            (Shape::Area(outline), terrain) if terrain.is_bare_height() => surveyor.brow(outline),
            (Shape::Area(outline), _) => surveyor.fill(id, outline),
            (Shape::Line(_), terrain) => surveyor.line(feature, terrain),
        }
        if surveyor.spots.len() > most {
            return surveyor;
        }
    }
    if rules.table.corner_spots {
        let is_seen_structure = |feature: &&Feature| terrains[feature.terrain].structure && feature.hidden_by.is_none();
        layout
            .features
            .iter()
            .filter(is_seen_structure)
            .filter_map(Feature::area)
            .for_each(|each| surveyor.doorsteps(each));
    }
    layout.marks.iter().for_each(|&at| surveyor.mark(at));
    surveyor.open_ground();
    surveyor
}

/// The place of one of a row of spots, from -1 to 1.
fn offset(step: usize, of: usize, shift: f32) -> f32 {
    2.0 * (step as f32 + 0.5 + shift) / of as f32 - 1.0
}

impl Surveyor<'_> {
    fn uppermost(&self, at: Point) -> Option<FeatureId> {
        self.areas.iter().find(|(_, outline)| outline.contains(at)).map(|&(id, _)| id)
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

    /// The places for stands whose bases just lie inside an outline.
    fn rim(&mut self, outline: &Outline) -> Vec<Point> {
        let inset = self.rules.stand_width * (0.55 + 0.5 * self.shift());
        rim::places(outline, inset, self.rules.spacing, 0.5 + self.shift())
    }

    fn fill(&mut self, id: FeatureId, outline: &Outline) {
        let (before, bounds) = (self.spots.len(), outline.bounds());
        let &TableRules { spacing, stand_width, .. } = self.rules;
        let above = self.areas.iter().take_while(|&&(other, _)| other != id);
        let above =
            Vec::from_iter(above.map(|&(_, other)| other).filter(|other| other.bounds().overlaps(bounds, 0.01)));
        let offer = |surveyor: &mut Self, at: Point, room: f32| {
            if surveyor.spots[before..].iter().all(|other| other.at.distance_squared(at) >= room * room)
                && outline.contains(at)
                && surveyor.dry(at)
                && !above.iter().any(|other| other.contains(at))
            {
                surveyor.push(at, Some(id));
            }
        };
        let has_rim = self.rules.corner_spots && bounds.half.x.max(bounds.half.y) > stand_width;
        if has_rim {
            self.rim(outline).into_iter().for_each(|at| offer(self, at, 0.8 * stand_width));
        }
        let across = |half: f32| (2.0 * half / spacing).round().max(1.0) as usize;
        let (columns, rows) = (across(bounds.half.x), across(bounds.half.y));
        let shift = Point::new(self.shift(), self.shift());
        for cell in 0..columns * rows {
            let local = Point::new(
                bounds.half.x * offset(cell % columns, columns, shift.x),
                bounds.half.y * offset(cell / columns, rows, shift.y),
            );
            offer(self, bounds.world(local), if has_rim { 0.65 * spacing } else { 0.0 });
        }
        // Something is layered over its middle, or it is very thin, so look for room anywhere.
        if self.spots.len() == before {
            let toward_corners = outline.corners().iter().map(|&corner| corner * 0.75 + outline.centre() * 0.25);
            toward_corners.chain([outline.centre()]).for_each(|at| offer(self, at, f32::MAX));
        }
    }

    /// The edge of a contour, from which a stand looks down and where armour is hull down (T11).
    fn brow(&mut self, contour: &Outline) {
        let before = self.spots.len();
        if self.rules.corner_spots {
            for at in self.rim(contour) {
                if contour.contains(at) && self.dry(at) && self.uppermost(at).is_none() {
                    self.push(at, None);
                }
            }
        }
        // The lattice could miss a small one altogether.
        let is_small = contour.area() < 2.0 * self.rules.spacing * self.rules.spacing;
        if self.spots.len() == before && is_small && self.dry(contour.centre()) {
            self.push_beside(contour.centre());
        }
    }

    /// The open ground before each outer wall, so that every one can be entered and assaulted (B3).
    fn doorsteps(&mut self, structure: &Outline) {
        let room = 0.5 * self.rules.spacing;
        for [from, to] in structure.sides() {
            let at = (from + to) * 0.5 - (to - from).left() * (self.rules.touch() / from.distance(to));
            let is_crowded = || {
                self.spots.iter().any(|other| other.feature.is_none() && other.at.distance_squared(at) < room * room)
            };
            if self.dry(at) && self.uppermost(at).is_none() && !is_crowded() {
                self.push(at, None);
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
                self.road(strip);
            } else if !terrain.impassable
                && (terrain.obstacle || terrain.cover || terrain.blocks_sight || terrain.cliff)
            {
                // With corner spots, the first and last pairs are at the very ends.
                let reach = strip.half.x - 0.5 * self.rules.stand_width;
                let to_the_ends = self.rules.corner_spots && reach > self.rules.stand_width;
                let pairs = match to_the_ends {
                    true => (2.0 * reach / self.rules.spacing).round().max(1.0) as usize + 1,
                    false => (2.0 * strip.half.x / self.rules.spacing + 0.25).max(1.0) as usize,
                };
                let out = strip.half.y + 0.5 * self.rules.stand_width;
                let shift = self.shift();
                for pair in 0..pairs {
                    let along = match to_the_ends {
                        true => reach * (2.0 * pair as f32 / (pairs - 1) as f32 - 1.0) + shift * self.rules.stand_width,
                        false => strip.half.x * offset(pair, pairs, shift),
                    };
                    for at in [out, -out].map(|out| strip.world(Point::new(along, out))) {
                        if self.dry(at) {
                            self.push_beside(at);
                        }
                    }
                }
            }
        }
    }

    /// FG13: a vehicle that can bog has only the road to stand on. With corner spots it can stop at either verge, at
    /// every stand's length, whatever the spacing.
    fn road(&mut self, strip: Rect) {
        let &TableRules { spacing, stand_width, corner_spots, .. } = self.rules;
        let (step, verge) = if corner_spots { (stand_width.min(spacing), strip.half.y) } else { (spacing, 0.0) };
        let (gaps, verge) = ((2.0 * strip.half.x / step).round().max(1.0) as usize, verge.copysign(self.shift()));
        for step in 0..=gaps {
            let aside = if step % gaps == 0 { 0.0 } else { [verge, -verge][step % 2] };
            let at = strip.world(Point::new(strip.half.x * (2.0 * step as f32 / gaps as f32 - 1.0), aside));
            if self.dry(at) && self.spots.last().is_none_or(|last| last.at.distance_squared(at) > 0.01) {
                self.push_beside(at);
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

    /// A spot just there, in place of any that is all but on top of it. A structure has only its own.
    fn mark(&mut self, at: Point) {
        let (feature, marks, room) = (self.uppermost(at), &self.layout.marks, 0.5 * self.rules.stand_width);
        if feature.is_none_or(|id| !self.terrains[self.layout.features[id.index()].terrain].structure) && self.dry(at) {
            let is_replaced = |spot: &Spot| spot.at == at || spot.at.distance(at) < room && !marks.contains(&spot.at);
            self.spots.retain(|spot| spot.feature != feature || !is_replaced(spot));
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
        for (number, (_, outline)) in self.areas.iter().enumerate() {
            for square in centres.within(self.level, outline.bounds(), 0.7 * spacing).iter() {
                *close.word_mut(square.index(), number / 64) |= 1 << (number % 64);
            }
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

    /// Numbers the spots along strips that run to and fro, so that those of one vector lie close together.
    fn put_in_order(&mut self) {
        let size = self.layout.size;
        let depth = (LANES as f32 * size.x * size.y / self.spots.len().max(1) as f32).sqrt();
        let strips = (size.y / depth).round().max(1.0);
        let place = |(spot, index): (&Spot, u64)| {
            let strip = (spot.at.y / size.y * strips).min(strips - 1.0) as u64;
            let along = if strip.is_multiple_of(2) { spot.at.x } else { size.x - spot.at.x };
            strip << 48 | ((along * 256.0) as u64) << 24 | index
        };
        let mut order = Vec::from_iter(self.spots.iter().zip(0..).map(place));
        order.sort_unstable();
        self.spots = order.into_iter().map(|place| self.spots[place as usize & 0xff_ffff].clone()).collect();
    }

    /// Gives each spot its level, and the protection of all that it is in or touches.
    fn describe(mut self, heights: &Heights) -> Spots {
        let mut members = Relation::empty(self.layout.features.len(), self.spots.len());
        let coordinates = Coordinates::new(self.spots.iter().map(|spot| spot.at));
        self.spots.iter_mut().for_each(|spot| spot.level = heights.level_at(spot.at));
        for (index, feature) in self.layout.features.iter().enumerate().filter(|(_, each)| !each.is_hidden_wire()) {
            let (terrain, area) = (&self.terrains[feature.terrain], feature.area());
            let reach = if area.is_some() { 0.0 } else { self.rules.touch() };
            for piece in feature.pieces(terrain.width) {
                for id in coordinates.within(self.level, &piece, reach).iter() {
                    let spot = &mut self.spots[id.index()];
                    let is_own = spot.feature == Some(FeatureId::new(index));
                    if is_own || area.is_none_or(|outline| outline.contains(spot.at)) {
                        members.insert(index, id);
                        spot.take_on(terrain, area.is_some());
                        spot.walled |= is_own && feature.walls.is_some();
                    }
                }
            }
        }
        Spots { spots: self.spots, coordinates, members }
    }
}

impl Spot {
    fn take_on(&mut self, terrain: &Terrain, is_area: bool) {
        let direct = if is_area || terrain.crossing { &mut self.shelter } else { &mut self.lining };
        // Lines are made of pieces, so all those that a spot touches are one source of cover.
        let combine = if is_area { Protection::and } else { Protection::with };
        *direct = combine(*direct, terrain.against_direct_fire());
        self.overhead = self.overhead.with(terrain.against_indirect_fire());
        self.layers = self.layers.saturating_add(u8::from(is_area && !terrain.is_bare_height()));
        self.structure |= terrain.structure;
        self.indoors |= terrain.structure && terrain.blocks_sight;
        self.sunken |= terrain.sunken;
        self.paved |= terrain.paved;
    }
}
