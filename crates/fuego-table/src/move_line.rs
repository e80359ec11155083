//! Who sees the straight line of a move (X1). A lane of fire counts even if no spot lies in it.
//!
//! The line is looked at in 128 evenly spaced points, so that any part of it is a set of bits.

use arrayvec::ArrayVec;
use fearless_simd::dispatch;

use crate::barriers::Screen;
use crate::spot_id::MAX_POINTS;
use crate::{FeatureId, Path, Point, Rect, SpotId, Table, bits_of};

/// Some of the points on a line.
pub type Stretch = u128;

const POINTS: f32 = Stretch::BITS as f32;

/// The points that are past a share of the way.
#[inline]
fn beyond(share: f32) -> Stretch {
    Stretch::MAX.checked_shl((share * POINTS + 0.5) as u32).unwrap_or(0)
}

/// The line of a move.
pub struct MoveLine<'a> {
    table: &'a Table,
    path: &'a Path,
    start: Point,
    end: Point,
    /// For each spot of the path, the stretch that it stands for.
    stretches: ArrayVec<Stretch, MAX_POINTS>,
    /// The areas that it starts or ends in, each with the stretch inside it.
    areas: ArrayVec<(FeatureId, Stretch), 8>,
}

impl Table {
    pub(crate) fn is_inside(&self, screen: &Screen, spot: SpotId) -> bool {
        screen.touching.is_none() && self.spots_of(screen.feature).has(spot)
    }

    /// The areas that either of two spots is in, each with the stretch of the line between them that it holds.
    pub(crate) fn areas_on(&self, from: SpotId, to: SpotId) -> impl Iterator<Item = (FeatureId, Stretch)> + '_ {
        let (start, end) = (&self[from], &self[to]);
        let is_layered = start.layers > 1 || end.layers > 1;
        let holds_an_end = move |&id: &FeatureId| self.spots_of(id).has(from) || self.spots_of(id).has(to);
        let layers = self.feature_ids().take(if is_layered { usize::MAX } else { 0 }).filter(holds_an_end);
        let uppermost = [start.feature, end.feature.filter(|&id| Some(id) != start.feature)];
        let areas =
            layers.filter(|&id| self.can_hide(id)).chain(uppermost.into_iter().flatten().filter(move |_| !is_layered));
        areas.filter_map(move |id| {
            let at_first = if self.spots_of(id).has(from) { Stretch::MAX } else { 0 };
            Some((
                id,
                self[id].area()?.crossings(start.at, end.at).fold(at_first, |inside, share| inside ^ beyond(share)),
            ))
        })
    }

    /// `path` is that of the move, or its first part if the mover is stopped short of `to`.
    pub fn move_line<'a>(&'a self, path: &'a Path, to: SpotId) -> MoveLine<'a> {
        let (from, last) = (path[0], path.len() - 1);
        let (start, end) = (self[from].at, self[to].at);
        let mut line = MoveLine {
            table: self,
            path,
            start,
            end,
            stretches: path.iter().map(|_| 0).collect(),
            areas: ArrayVec::new(),
        };
        if from == to {
            return line;
        }
        line.areas.extend(self.areas_on(from, to).take(line.areas.capacity()));
        let mut open = Stretch::MAX;
        for &(id, inside) in &line.areas {
            let (point, spot) = if self.spots_of(id).has(from) { (0, from) } else { (last, to) };
            let is_shared = self.spots_of(id).has(from) && self.spots_of(id).has(to);
            let far = if is_shared { beyond(0.5) } else { 0 };
            for (point, spot, part) in [(point, spot, !far), (last, to, far)] {
                // Sight into a structure or a depression is that of its spot alone.
                if path[point] == spot && !self[spot].structure && !self[spot].sunken {
                    line.stretches[point] |= inside & part;
                }
            }
            open &= !inside;
        }
        let run = end - start;
        let share = |point: usize| (self[path[point]].at - start).dot(run) / run.dot(run);
        let mut owners: ArrayVec<usize, MAX_POINTS> =
            (0..=last).filter(|&point| self[path[point]].feature.is_none()).collect();
        if owners.is_empty() {
            owners.extend((0..=last).filter(|&point| !self[path[point]].structure));
        }
        for (index, &point) in owners.iter().enumerate() {
            let next = owners.get(index + 1).map_or(0, |&next| beyond(0.5 * (share(point) + share(next))));
            line.stretches[point] |= open & !next;
            open &= next;
        }
        line
    }
}

impl MoveLine<'_> {
    #[inline]
    pub fn path(&self) -> &Path {
        self.path
    }

    /// The points that lie on the left of each of some lines, which are given as a point and a direction.
    #[inline]
    fn left_of<const N: usize>(&self, fences: [(Point, Point); N]) -> Stretch {
        let (mut first, mut last) = (0.0f32, 1.0f32);
        for (through, direction) in fences {
            let (at_start, at_end) = (direction.cross(self.start - through), direction.cross(self.end - through));
            match (at_start >= 0.0, at_end >= 0.0) {
                (true, true) => {}
                (false, false) => return 0,
                (true, false) => last = last.min(at_start / (at_start - at_end)),
                (false, true) => first = first.max(at_start / (at_start - at_end)),
            }
        }
        beyond(first) & !beyond(last)
    }

    /// The stretch that a straight screen hides from a point.
    #[inline]
    pub fn behind(&self, eye: Point, [a, b]: [Point; 2]) -> Stretch {
        let turn = (a - eye).cross(b - eye);
        let (right, left) = if turn > 0.0 { (a, b) } else { (b, a) };
        if turn == 0.0 { 0 } else { self.left_of([(eye, right - eye), (eye, eye - left), (left, right - left)]) }
    }

    /// F8: the stretch within an arc, which is given as the heading of its left edge for a facing of east.
    pub fn within_arc(&self, eye: Point, forward: Point, edge: Point) -> Stretch {
        let [left, right] = [edge.y, -edge.y].map(|aside| forward * edge.x + forward.left() * aside);
        let [inside_left, inside_right] = [left * -1.0, right].map(|fence| self.left_of([(eye, fence)]));
        if edge.x >= 0.0 { inside_left & inside_right } else { inside_left | inside_right }
    }

    /// The stretch that the terrain lets a spot see.
    pub fn seen_from(&self, from: SpotId) -> Stretch {
        let (table, eye) = (self.table, self.table[from].at);
        // Such a stand sees in some directions only, and the table has that for each spot.
        if table[from].walled || table[from].sunken {
            return self.stretches_where(|spot| table.sees(from, spot));
        }
        let mut seen = self.stretches.iter().fold(0, |all, stretch| all | stretch);
        let skyline = table.skyline(from);
        dispatch!(table.level(), simd => for silhouettes in &skyline.convex {
            let (hiding, [first, last]) = silhouettes.hiding(simd, eye, [self.start, self.end]);
            for lane in bits_of(hiding) {
                let screen = &table.screens[silhouettes.screens[lane] as usize];
                seen &= !self.not_seen_over(screen, beyond(first[lane]) & !beyond(last[lane]) & !self.inside(screen));
                if seen == 0 {
                    return;
                }
            }
        });
        for screen in skyline.concave.iter().map(|&screen| &table.screens[screen as usize]) {
            if seen != 0 && self.may_be_in_the_way(screen, eye) {
                seen &= !self.hidden_by_concave(screen, from);
            }
        }
        seen
    }

    /// Whether a circle round a screen may reach into the triangle that a point makes with the line.
    fn may_be_in_the_way(&self, screen: &Screen, eye: Point) -> bool {
        let is_anticlockwise = (self.start - eye).cross(self.end - eye) >= 0.0;
        let [first, second] = if is_anticlockwise { [self.start, self.end] } else { [self.end, self.start] };
        let Rect { centre, half, .. } = *screen.outline.bounds();
        [(eye, first), (first, second), (second, eye)].into_iter().all(|(from, to)| {
            let outside = (centre - from).cross(to - from);
            outside <= 0.0 || outside * outside <= half.dot(half) * (to - from).dot(to - from)
        })
    }

    fn stretches_where(&self, test: impl Fn(SpotId) -> bool) -> Stretch {
        self.path
            .iter()
            .zip(&self.stretches)
            .filter(|&(&spot, _)| test(spot))
            .fold(0, |all, (_, stretch)| all | stretch)
    }

    /// The stretch that lies in a screen's own area.
    #[inline]
    fn inside(&self, screen: &Screen) -> Stretch {
        self.areas.iter().find(|(id, _)| *id == screen.feature).map_or(0, |&(_, inside)| inside)
    }

    /// T7, T8: the part of a stretch behind a screen that is too low to be seen over it. Each is as high as its spot.
    #[inline]
    fn not_seen_over(&self, screen: &Screen, behind: Stretch) -> Stretch {
        screen.above.as_ref().map_or(behind, |above| behind & !self.stretches_where(|spot| above.has(spot)))
    }

    /// T1: sight may cross its edge once for each end that is inside it.
    fn hidden_by_concave(&self, screen: &Screen, from: SpotId) -> Stretch {
        let (eye, free, mut crossed) = (self.table[from].at, usize::from(self.table.is_inside(screen, from)), [0; 3]);
        for behind in screen.outline.sides().map(|side| self.behind(eye, side)) {
            crossed = [crossed[0] | behind, crossed[1] | crossed[0] & behind, crossed[2] | crossed[1] & behind];
        }
        self.not_seen_over(screen, crossed[free] & !self.inside(screen) | crossed[free + 1])
    }

    /// The spots of the path that stand for any of a stretch, as one bit for each.
    #[inline]
    pub fn points_of(&self, stretch: Stretch) -> u32 {
        self.stretches
            .iter()
            .enumerate()
            .fold(0, |points, (point, own)| points | u32::from(own & stretch != 0) << point)
    }
}
