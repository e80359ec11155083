//! Works out, for every pair of spots, whether they see each other (T1-T3) and whether one move
//! joins them (M1).

use fearless_simd::{Level, dispatch, prelude::*};

use crate::bits::Relation;
use crate::spots::Spots;
use crate::{Coordinates, Layout, Point, Rect, Row, SpotId, SpotSet, TableRules, Terrains};

pub(crate) struct Lines {
    pub sight: Relation,
    pub moves: Relation,
}

/// A feature, or one straight piece of it, that may stop sight or movement.
struct Barrier<'a> {
    rect: Rect,
    blocks_sight: bool,
    stops_moves: bool,
    linear: bool,
    /// A spot in or touching the feature sees past it.
    members_see_past: bool,
    members: Row<'a>,
}

impl Barrier<'_> {
    /// Strikes out each line, from a spot to a later one, that this barrier cuts. `local` has the spots in its frame.
    #[inline(always)]
    fn cast_shadows<S: Simd>(&self, simd: S, local: &Coordinates, sides: &mut Vec<[u64; 5]>, lines: &mut Lines) {
        let half = self.rect.half;
        // For each word of spots: those beyond each of the four sides, then the members.
        sides.clear();
        for (word, &members) in self.members.0.iter().enumerate() {
            sides.push([
                local.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |at| at.x.simd_lt(-half.x),
                ),
                local.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |at| at.x.simd_gt(half.x),
                ),
                local.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |at| at.y.simd_lt(-half.y),
                ),
                local.passing(
                    simd,
                    word,
                    #[inline(always)]
                    |at| at.y.simd_gt(half.y),
                ),
                members,
            ]);
        }
        let all_if = |condition: bool| 0u64.wrapping_sub(condition.into());
        let [blocks_sight, stops_moves, members_see_past, is_area] =
            [self.blocks_sight, self.stops_moves, self.members_see_past, !self.linear].map(all_if);
        for (from, (seen, reached)) in lines.sight.rows_mut().zip(lines.moves.rows_mut()).enumerate() {
            let first = from / 64;
            let own: [u64; 5] = std::array::from_fn(|side| all_if(sides[first][side] >> (from % 64) & 1 != 0));
            if own[4] & is_area != 0 {
                continue;
            }
            let origin = local.get(from);
            for (index, ((word, seen), reached)) in sides.iter().zip(seen).zip(reached).enumerate().skip(first) {
                let same_side = own[0] & word[0] | own[1] & word[1] | own[2] & word[2] | own[3] & word[3];
                let hides = *seen & blocks_sight & !(members_see_past & (word[4] | own[4])) & !same_side;
                // A move ends in the area it enters, and crosses an obstacle only from one side to the other.
                let stops = *reached & stops_moves & !(word[4] & (own[4] | is_area)) & !same_side;
                if hides | stops == 0 {
                    continue;
                }
                let crossed = local.passing(
                    simd,
                    index,
                    #[inline(always)]
                    |to| {
                        let run = to.minus(origin);
                        run.cross(origin).abs().simd_le(run.y.abs() * half.x + run.x.abs() * half.y)
                    },
                );
                *seen &= !(crossed & hides);
                *reached &= !(crossed & stops);
            }
        }
    }
}

fn barriers<'a>(
    layout: &Layout,
    terrains: &Terrains,
    rules: &TableRules,
    laid: &'a Spots,
    on_crossings: Row<'a>,
) -> Vec<Barrier<'a>> {
    let mut barriers = Vec::with_capacity(2 * layout.features.len());
    for (index, feature) in layout.features.iter().enumerate() {
        let terrain = &terrains[feature.terrain];
        let linear = feature.area().is_none();
        let stops_moves = !linear || terrain.obstacle || terrain.impassable;
        if !stops_moves && !terrain.blocks_sight {
            continue;
        }
        let members = if terrain.impassable { on_crossings } else { laid.members.row(index) };
        let (blocks_sight, members_see_past) = (terrain.blocks_sight, !linear || rules.touching_sees_over);
        // The pieces overlap a little, so that no line slips through a joint.
        let strips =
            feature.strips(terrain.width).map(|strip| Rect { half: strip.half + Point::new(0.01, 0.0), ..strip });
        let pieces = feature.area().copied().into_iter().chain(strips);
        barriers.extend(pieces.map(|rect| Barrier {
            rect,
            blocks_sight,
            stops_moves,
            linear,
            members_see_past,
            members,
        }));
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

pub(crate) fn trace(level: Level, layout: &Layout, terrains: &Terrains, rules: &TableRules, laid: &Spots) -> Lines {
    let count = laid.spots.len();
    let mut on_crossings = SpotSet::empty(count);
    for (index, feature) in layout.features.iter().enumerate() {
        if terrains[feature.terrain].crossing {
            on_crossings.add(laid.members.row(index));
        }
    }
    let mut lines = Lines { sight: Relation::to_later(count), moves: Relation::to_later(count) };
    let (mut local, mut sides) = (laid.coordinates.clone(), Vec::new());
    for barrier in barriers(layout, terrains, rules, laid, on_crossings.row()) {
        dispatch!(level, simd => {
            local.localise(simd, &laid.coordinates, &barrier.rect);
            barrier.cast_shadows(simd, &local, &mut sides, &mut lines);
        });
    }
    for (inside, rim) in hollows(layout, terrains, rules, laid) {
        for (from, seen) in (0..count).map(SpotId::new).zip(lines.sight.rows_mut()) {
            for ((seen, inside_word), rim_word) in seen.iter_mut().zip(&inside.0).zip(&rim.0) {
                if inside.has(from) {
                    *seen &= rim_word;
                } else if !rim.has(from) {
                    *seen &= !inside_word;
                }
            }
        }
    }
    lines.sight.make_mutual();
    lines.moves.make_mutual();
    (0..count).for_each(|index| lines.sight.insert(index, SpotId::new(index)));
    lines
}
