//! The screens as they look from one spot. A convex screen hides all that lies behind the chord between its outermost
//! corners, so those two are found once and serve for every move that is watched from there.

use fearless_simd::{f32x16, prelude::*};

use crate::{LANES, Point, Points, SpotId, Table};

/// Those of sixteen convex screens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Silhouettes {
    /// The right and the left corner, each as its `x` and its `y`.
    corners: [[[f32; LANES]; 2]; 2],
    /// Their numbers, and the lanes that are in use.
    pub screens: [u32; LANES],
    used: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Skyline {
    /// The nearest come first, since they hide most.
    pub convex: Vec<Silhouettes>,
    pub concave: Vec<u32>,
}

impl Table {
    #[inline]
    pub(crate) fn skyline(&self, from: SpotId) -> &Skyline {
        self.skylines[from.index()].get_or_init(|| self.find_skyline(from))
    }

    #[inline(never)]
    fn find_skyline(&self, from: SpotId) -> Skyline {
        let (eye, mut skyline, mut chords) = (self[from].at, Skyline::default(), Vec::new());
        for (number, screen) in (0..).zip(&self.screens).filter(|(_, screen)| !screen.is_no_bar_to(from)) {
            if screen.outline.is_concave() {
                skyline.concave.push(number);
            } else if !self.is_inside(screen, from) {
                let [mut right, mut left] = [screen.outline.corners()[0] - eye; 2];
                for next in screen.outline.corners()[1..].iter().map(|&corner| corner - eye) {
                    right = if right.cross(next) < 0.0 { next } else { right };
                    left = if left.cross(next) > 0.0 { next } else { left };
                }
                let (right, left) = (eye + right, eye + left);
                let turn = (right - eye).cross(left - eye);
                chords
                    .extend((turn != 0.0).then_some((number, if turn > 0.0 { [right, left] } else { [left, right] })));
            }
        }
        // The bits of a float that is not negative are in the same order as its value.
        chords.sort_unstable_by_key(|(_, [right, _])| right.distance_squared(eye).to_bits());
        for chords in chords.chunks(LANES) {
            let mut vector = Silhouettes { used: (1 << chords.len()) - 1, ..Silhouettes::default() };
            for (lane, &(number, corners)) in chords.iter().enumerate() {
                vector.screens[lane] = number;
                for ([x, y], corner) in vector.corners.iter_mut().zip(corners) {
                    (x[lane], y[lane]) = (corner.x, corner.y);
                }
            }
            skyline.convex.push(vector);
        }
        skyline
    }
}

impl Silhouettes {
    /// The screens that hide any of a line from the eye, and for each the shares of the line between which it does.
    #[inline(always)]
    pub fn hiding<S: Simd>(&self, simd: S, eye: Point, line: [Point; 2]) -> (u64, [f32x16<S>; 2]) {
        let load = |lanes| f32x16::load_array_ref(simd, lanes);
        let [[right_x, right_y], [left_x, left_y]] = &self.corners;
        let right = Points { x: load(right_x), y: load(right_y) };
        let left = Points { x: load(left_x), y: load(left_y) };
        let eye = Points { x: f32x16::splat(simd, eye.x), y: f32x16::splat(simd, eye.y) };
        let (mut first, mut last, mut hiding) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0), self.used);
        // What is hidden lies on the left of three fences, each through a point and along the way from one corner to another.
        for (through, tail, head) in [(eye, eye, right), (eye, left, eye), (left, left, right)] {
            let (x, y) = (head.x - tail.x, head.y - tail.y);
            let at_start = y * (through.x - line[0].x) - x * (through.y - line[0].y);
            let at_end = y * (through.x - line[1].x) - x * (through.y - line[1].y);
            let (starts_out, ends_out, share) =
                (at_start.simd_lt(0.0), at_end.simd_lt(0.0), at_start / (at_start - at_end));
            hiding &= !(starts_out & ends_out).to_bitmask();
            first = (starts_out & share.simd_gt(first)).select(share, first);
            last = (ends_out & share.simd_lt(last)).select(share, last);
        }
        (hiding & first.simd_lt(last).to_bitmask(), [first, last])
    }
}
