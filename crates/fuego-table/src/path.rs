//! The places along a move where the mover can be shot at, and where it stops if it is hit (X1, X2).

use fearless_simd::{dispatch, prelude::*};

use crate::spot_id::MAX_POINTS;
use crate::{Path, SpotId, Table, bits_of};

impl Table {
    /// The path of a legal move. It is cheaper to work out than to store.
    ///
    /// The open ground that the line crosses is stood in for by the open spots beside it which have a
    /// clear run to one of its ends.
    pub fn path(&self, from: SpotId, to: SpotId) -> Path {
        let mut path = Path::new();
        path.push(from);
        if from == to {
            return path;
        }
        if !self.steps(from).has(to) {
            dispatch!(self.level(), simd => self.waypoints(simd, from, to, &mut path));
        }
        path.push(to);
        path
    }

    #[inline(always)]
    pub(crate) fn waypoints<S: Simd>(&self, simd: S, from: SpotId, to: SpotId, path: &mut Path) {
        let (start, end) = (&self[from], &self[to]);
        if start.feature.is_some() && start.feature == end.feature {
            return;
        }
        let run = end.at - start.at;
        let length = run.length();
        // Both measures are scaled by the length, which saves a division for each spot.
        let corridor = 0.55 * self.spacing * length;
        let mut closest = (self.spacing * length, None);
        // A very long move keeps one spot for each of as many stretches as a path has room for.
        let (mut stretches, mut filled) = ([(corridor, from); MAX_POINTS - 2], 0);
        let scale = stretches.len() as f32 / (length * length);
        let rows = self.open_ground().0.iter().zip(self.moves(from).0).zip(self.moves(to).0);
        for (word, ((open, first), second)) in rows.enumerate() {
            let clear = open & (first | second);
            if clear == 0 {
                continue;
            }
            let beside = self.coordinates().passing(
                simd,
                word,
                #[inline(always)]
                |at| {
                    let offset = at.minus(start.at);
                    let along = offset.dot(run) * scale;
                    offset.cross(run).abs().simd_lt(self.spacing * length)
                        & along.simd_gt(0.0)
                        & along.simd_lt(stretches.len() as f32)
                },
            );
            for spot in bits_of(clear & beside).map(|bit| SpotId::new(64 * word + bit)) {
                let offset = self[spot].at - start.at;
                let (stretch, aside) = ((run.dot(offset) * scale) as u8, run.cross(offset).abs());
                let nearest = &mut stretches[usize::from(stretch)];
                filled |= u64::from(aside < corridor) << stretch;
                *nearest = if aside < nearest.0 { (aside, spot) } else { *nearest };
                closest = if aside < closest.0 { (aside, Some(spot)) } else { closest };
            }
        }
        bits_of(filled).for_each(|stretch| path.push(stretches[stretch].1));
        // Between two features there is always a gap, even if its spot lies a little to one side.
        if closest.0 >= corridor && start.feature.is_some() && end.feature.is_some() {
            path.extend(closest.1);
        }
    }
}
