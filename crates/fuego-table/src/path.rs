//! The places along a move where the mover can be shot at, and where it stops if it is hit (X1, X2).

use arrayvec::ArrayVec;

use crate::{SpotId, Table};

const MAX_POINTS: usize = 20;

/// A move's start, the open spots that it passes, and its end.
pub type Path = ArrayVec<SpotId, MAX_POINTS>;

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
            self.waypoints(from, to, &mut path);
        }
        path.push(to);
        path
    }

    pub(crate) fn waypoints(&self, from: SpotId, to: SpotId, path: &mut Path) {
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
        let mut stretches = [(corridor, None); MAX_POINTS - 2];
        let scale = stretches.len() as f32 / (length * length);
        for spot in self.open_ground().and_either(self.moves(from), self.moves(to)) {
            let offset = self[spot].at - start.at;
            let (along, aside) = (run.dot(offset) * scale, run.cross(offset).abs());
            if aside >= self.spacing * length || along <= 0.0 {
                continue;
            }
            let Some(stretch) = stretches.get_mut(along as usize) else { continue };
            if aside < stretch.0 {
                *stretch = (aside, Some(spot));
            }
            if aside < closest.0 {
                closest = (aside, Some(spot));
            }
        }
        path.extend(stretches.iter().filter_map(|&(_, spot)| spot));
        // Between two features there is always a gap, even if its spot lies a little to one side.
        if closest.0 >= corridor && start.feature.is_some() && end.feature.is_some() {
            path.extend(closest.1);
        }
    }
}
