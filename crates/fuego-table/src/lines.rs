//! Works out, for every pair of spots, whether they see each other (T1-T3) and whether one move
//! joins them (M1).

use crate::bits::Relation;
use crate::spots::Spots;
use crate::{Layout, Point, Rect, SpotId, SpotSet, TableRules, Terrains};

pub(crate) struct Lines {
    pub sight: Relation,
    pub moves: Relation,
}

/// A feature, or one straight piece of it, that may stop sight or movement.
struct Barrier {
    rect: Rect,
    blocks_sight: bool,
    stops_moves: bool,
    linear: bool,
    /// A spot in or touching the feature sees past it.
    members_see_past: bool,
    /// Each spot in the rectangle's own frame.
    local: Vec<Point>,
    /// For each word of spots: those beyond each of the four sides, then the members.
    words: Vec<[u64; 5]>,
}

impl Barrier {
    /// Strikes from `seen` and `reached` the later spots that this barrier hides from `from`.
    #[inline]
    fn cast_shadow(&self, from: usize, seen: &mut [u64], reached: &mut [u64]) {
        let first = from / 64;
        let own = self.words[first].map(|word| 0u64.wrapping_sub(word >> (from % 64) & 1));
        let member = own[4] != 0;
        if member && !self.linear {
            return;
        }
        let (origin, half) = (self.local[from], self.rect.half);
        for (index, word) in self.words.iter().enumerate().skip(first) {
            let same_side = own[0] & word[0] | own[1] & word[1] | own[2] & word[2] | own[3] & word[3];
            let see_past = if self.members_see_past { word[4] | own[4] } else { 0 };
            // A move ends in the area it enters, and crosses an obstacle only from one side to the other.
            let move_past = if self.linear { word[4] & own[4] } else { word[4] };
            let hides = if self.blocks_sight { seen[index] & !see_past } else { 0 };
            let stops = if self.stops_moves { reached[index] & !move_past } else { 0 };
            let (mut open, mut crossed) = ((hides | stops) & !same_side, 0);
            while open != 0 {
                let bit = open.trailing_zeros();
                open &= open - 1;
                let run = self.local[index * 64 + bit as usize] - origin;
                crossed |= u64::from(run.cross(origin).abs() <= half.x * run.y.abs() + half.y * run.x.abs()) << bit;
            }
            seen[index] &= !(crossed & hides);
            reached[index] &= !(crossed & stops);
        }
    }
}

fn barriers(layout: &Layout, terrains: &Terrains, rules: &TableRules, laid: &Spots) -> Vec<Barrier> {
    let count = laid.spots.len();
    let mut on_crossings = SpotSet::empty(count);
    for (index, feature) in layout.features.iter().enumerate() {
        if terrains[feature.terrain].crossing {
            on_crossings.add(laid.members.row(index));
        }
    }
    let mut barriers = Vec::new();
    for (index, feature) in layout.features.iter().enumerate() {
        let terrain = &terrains[feature.terrain];
        let linear = feature.area().is_none();
        let stops_moves = !linear || terrain.obstacle || terrain.impassable;
        if !stops_moves && !terrain.blocks_sight {
            continue;
        }
        let members = if terrain.impassable { on_crossings.row() } else { laid.members.row(index) };
        // The pieces overlap a little, so that no line slips through a joint.
        let strips =
            feature.strips(terrain.width).map(|strip| Rect { half: strip.half + Point::new(0.01, 0.0), ..strip });
        for rect in feature.area().copied().into_iter().chain(strips) {
            let local: Vec<Point> = laid.spots.iter().map(|spot| rect.local(spot.at)).collect();
            let sides = |(chunk, &members): (&[Point], &u64)| {
                let mut word = [0, 0, 0, 0, members];
                for (bit, at) in chunk.iter().enumerate() {
                    word[0] |= u64::from(at.x < -rect.half.x) << bit;
                    word[1] |= u64::from(at.x > rect.half.x) << bit;
                    word[2] |= u64::from(at.y < -rect.half.y) << bit;
                    word[3] |= u64::from(at.y > rect.half.y) << bit;
                }
                word
            };
            let words = local.chunks(64).zip(members.0).map(sides).collect();
            let members_see_past = !linear || rules.touching_sees_over;
            let blocks_sight = terrain.blocks_sight;
            barriers.push(Barrier { rect, blocks_sight, stops_moves, linear, members_see_past, local, words });
        }
    }
    barriers
}

/// T3: for each depression, the spots inside it and the spots that can look in.
fn hollows(layout: &Layout, terrains: &Terrains, rules: &TableRules, laid: &Spots) -> Vec<(SpotSet, SpotSet)> {
    let count = laid.spots.len();
    let sunken = layout.features.iter().enumerate().filter(|(_, feature)| terrains[feature.terrain].sunken);
    sunken
        .filter_map(|(index, feature)| {
            let rect = feature.area()?;
            let rim = (0..count).filter(|&spot| rect.within(laid.spots[spot].at, rules.rim)).map(SpotId::new);
            Some((SpotSet::of(count, laid.members.row(index).iter()), SpotSet::of(count, rim)))
        })
        .collect()
}

pub(crate) fn trace(layout: &Layout, terrains: &Terrains, rules: &TableRules, laid: &Spots) -> Lines {
    let count = laid.spots.len();
    let barriers = barriers(layout, terrains, rules, laid);
    let hollows = hollows(layout, terrains, rules, laid);
    let mut lines = Lines { sight: Relation::empty(count, count), moves: Relation::empty(count, count) };
    let mut later = SpotSet::of(count, (0..count).map(SpotId::new));
    let (mut seen, mut reached) = (later.clone(), later.clone());
    let mut far = Vec::with_capacity(barriers.len());
    for (index, spot) in laid.spots.iter().enumerate() {
        let from = SpotId::new(index);
        later.remove(from);
        seen.copy_from(later.row());
        reached.copy_from(later.row());
        // Close barriers cast the widest shadows, and leave the rest little to test.
        far.clear();
        for barrier in &barriers {
            if barrier.rect.centre.distance_squared(spot.at) < 100.0 {
                barrier.cast_shadow(index, &mut seen.0, &mut reached.0);
            } else {
                far.push(barrier);
            }
        }
        far.iter().for_each(|barrier| barrier.cast_shadow(index, &mut seen.0, &mut reached.0));
        for (inside, rim) in &hollows {
            for ((seen, inside_word), rim_word) in seen.0.iter_mut().zip(&inside.0).zip(&rim.0) {
                if inside.has(from) {
                    *seen &= rim_word;
                } else if !rim.has(from) {
                    *seen &= !inside_word;
                }
            }
        }
        lines.sight.join(from, from);
        seen.iter().for_each(|to| lines.sight.join(from, to));
        reached.iter().for_each(|to| lines.moves.join(from, to));
    }
    lines
}
