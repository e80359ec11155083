//! The screens as they look from one spot. A convex screen hides all that lies behind the chord between its outermost
//! corners, so those two are found once and serve for every move that is watched from there.

use fearless_simd::{f32x16, prelude::*};

use crate::{LANES, Point, Points, SpotId, Table};

/// Those of sixteen screens.
#[derive(Clone, Debug, Default)]
pub(crate) struct Silhouettes {
    /// The right and the left corner, each as its `x` and its `y`.
    corners: [[[f32; LANES]; 2]; 2],
    /// The screens that hide something from the spot, as one bit for each. The concave ones have no corners here.
    convex: u64,
    pub concave: u64,
}

impl Table {
    #[inline]
    pub(crate) fn silhouettes(&self, from: SpotId) -> &[Silhouettes] {
        self.silhouettes[from.index()].get_or_init(|| self.find_silhouettes(from))
    }

    #[inline(never)]
    fn find_silhouettes(&self, from: SpotId) -> Vec<Silhouettes> {
        let (eye, mut all) = (self[from].at, vec![Silhouettes::default(); self.screens.len().div_ceil(LANES)]);
        for (index, screen) in self.screens.iter().enumerate().filter(|(_, screen)| !screen.is_no_bar_to(from)) {
            let (vector, lane) = (&mut all[index / LANES], index % LANES);
            if screen.outline.is_concave() {
                vector.concave |= 1 << lane;
            } else if !self.is_inside(screen, from) {
                let [mut right, mut left] = [screen.outline.corners()[0] - eye; 2];
                for next in screen.outline.corners()[1..].iter().map(|&corner| corner - eye) {
                    right = if right.cross(next) < 0.0 { next } else { right };
                    left = if left.cross(next) > 0.0 { next } else { left };
                }
                let (right, left) = (eye + right, eye + left);
                let turn = (right - eye).cross(left - eye);
                let corners = if turn > 0.0 { [right, left] } else { [left, right] };
                for ([x, y], corner) in vector.corners.iter_mut().zip(corners) {
                    (x[lane], y[lane]) = (corner.x, corner.y);
                }
                vector.convex |= u64::from(turn != 0.0) << lane;
            }
        }
        all
    }
}

impl Silhouettes {
    /// The convex screens that hide any of a line from the eye, and for each the shares of the line between which it does.
    #[inline(always)]
    pub fn hiding<S: Simd>(&self, simd: S, eye: Point, line: [Point; 2]) -> (u64, [f32x16<S>; 2]) {
        let load = |lanes| f32x16::load_array_ref(simd, lanes);
        let [[right_x, right_y], [left_x, left_y]] = &self.corners;
        let right = Points { x: load(right_x), y: load(right_y) };
        let left = Points { x: load(left_x), y: load(left_y) };
        let eye = Points { x: f32x16::splat(simd, eye.x), y: f32x16::splat(simd, eye.y) };
        let (mut first, mut last, mut hiding) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0), self.convex);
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
