//! Where along a move the enemy would fire. The answer holds until the enemy changes, and the same moves
//! are thought of again and again, so the latest are remembered.

use std::cell::Cell;

use fuego_core::{StandId, Stands, View};
use fuego_table::{MAX_POINTS, Path, SpotId, Table};

use super::Standard;
use super::exposure::Leg;

/// The moves that are remembered.
const REMEMBERED: usize = 128;

/// The hiding places from which a move is looked at.
const SAMPLED: usize = 4;

/// The worst places on a move. The enemy fires once at each mover, at the point and with the platoon that suits him best.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane<const W: usize> {
    pub volley: Volley<W>,
    pub volley_at: SpotId,
    /// All who could fire there.
    pub guns: Stands<W>,
    /// The chance of being stopped by hidden firers, summed over them.
    pub ambush: f32,
    pub ambush_at: SpotId,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Volley<const W: usize> {
    pub firers: Stands<W>,
    /// Their summed chances to suppress or kill.
    pub stop: f32,
}

/// The version of the threats, and the enemies that could fire.
type Era<const W: usize> = (u32, Stands<W>);
type Memo<Key, Value> = Vec<Cell<(Key, Value)>>;

pub(super) struct Lanes<const W: usize> {
    moves: Memo<(Era<W>, SpotId, SpotId, bool), Lane<W>>,
    /// For each spot.
    volleys: Memo<Era<W>, Volley<W>>,
}

impl<const W: usize> Lanes<W> {
    pub fn new(table: &Table) -> Self {
        Self { moves: vec![Cell::default(); REMEMBERED], volleys: vec![Cell::default(); table.spot_count()] }
    }
}

/// What a cell holds if it has this key, or else a new value, which it keeps.
#[inline(always)]
fn recall<K: Copy + PartialEq, V: Copy>(cell: &Cell<(K, V)>, key: K, work_out: impl FnOnce() -> V) -> V {
    if cell.get().0 != key {
        cell.set((key, work_out()));
    }
    cell.get().1
}

impl<const W: usize> Standard<W> {
    /// X1: for each point of a path, those of some enemies that could fire on a mover there.
    pub(super) fn watchers(view: &View<W>, path: &Path, to: SpotId, enemies: Stands<W>) -> [Stands<W>; MAX_POINTS] {
        let mut watchers = [Stands::NONE; MAX_POINTS];
        if !enemies.is_empty() {
            view.add_watchers(&view.table.move_line(path, to), enemies, &mut watchers);
        }
        watchers
    }

    #[inline]
    pub(super) fn lane(&self, view: &View<W>, leg: Leg<W>, unlit: Option<StandId>) -> Lane<W> {
        let Leg { from, to, assault, blinded, .. } = leg;
        let alert = self.threats.alert - blinded;
        if alert.is_empty() && self.threats.density == 0.0 {
            return Lane::default();
        }
        if unlit.is_some() {
            return self.survey_lane(view, leg, unlit);
        }
        let slot = (from.index() * 37 + to.index() + 64 * usize::from(!blinded.is_empty())) % REMEMBERED;
        recall(&self.lanes.moves[slot], ((self.threats.version, alert), from, to, assault), || {
            self.survey_lane(view, leg, None)
        })
    }

    #[inline(never)]
    fn survey_lane(
        &self,
        view: &View<W>,
        Leg { from, to, assault, blinded, .. }: Leg<W>,
        unlit: Option<StandId>,
    ) -> Lane<W> {
        let (threats, mut lane) = (&self.threats, Lane { ambush_at: to, ..Lane::default() });
        let path = view.path(from, to, assault);
        let watchers = Self::watchers(view, &path, to, threats.alert - blinded);
        let glimpses = self.glimpses(view, &path, to);
        for (index, &point) in path.iter().enumerate() {
            // FG12: `unlit` is one of the group, if the dark hides them all.
            let guns = unlit.map_or(watchers[index], |stand| {
                watchers[index].filter(|gun| !view.is_safe_from(stand, point, view.spot(gun)))
            });
            let lurking = if unlit.is_some_and(|stand| view.is_shrouded(stand, point)) {
                0.0
            } else {
                threats.lurking(point).max(glimpses[index])
            };
            if index == 0
                && (!guns.is_empty() || lurking > 0.0)
                && !assault
                && from != to
                && view.is_retreat(view.side(), from, to)
            {
                continue;
            }
            if threats.density > 0.0 {
                let lurker = threats.lurker[usize::from(view.table[point].shelter.cover || view.is_night())];
                let hidden = (lurking + threats.lurking_in(point)) * lurker.stop;
                if hidden > lane.ambush {
                    (lane.ambush, lane.ambush_at) = (hidden, point);
                }
            }
            if !guns.is_empty() {
                let memo = &self.lanes.volleys[point.index()];
                let volley = recall(memo, (threats.version, guns), || self.strongest_volley(view, guns, point));
                if volley.stop > lane.volley.stop {
                    (lane.volley, lane.volley_at, lane.guns) = (volley, point, guns);
                }
            }
        }
        lane
    }

    /// X1: the hidden firers to expect at the points next to each end of a move, which stand for more ground than their own
    /// spots. Those who might see an end are sampled, to tell how many of them would see that ground too.
    fn glimpses(&self, view: &View<W>, path: &Path, to: SpotId) -> [f32; MAX_POINTS] {
        let (threats, last, mut glimpses) = (&self.threats, path.len() - 1, [0.0f32; MAX_POINTS]);
        let mut line = None;
        for (end, next) in [(0, 1), (last, last.saturating_sub(1))].into_iter().filter(|_| last > 0) {
            let (lurking, sight) = (threats.lurking(path[end]), view.table.sight(path[end]));
            if lurking <= threats.lurking(path[next]) {
                continue;
            }
            let line = line.get_or_insert_with(|| view.table.move_line(path, to));
            let stride = (sight.count_shared(threats.suspects.row()) as usize).div_ceil(SAMPLED).max(1);
            let (mut sampled, mut seeing) = (0.0, 0.0);
            for suspect in sight.and(threats.suspects.row()).skip(stride / 2).step_by(stride) {
                sampled += 1.0;
                seeing += (line.points_of(line.seen_from(suspect)) >> next & 1) as f32;
            }
            glimpses[next] = glimpses[next].max(lurking * seeing / f32::max(sampled, 1.0));
        }
        glimpses
    }

    fn strongest_volley(&self, view: &View<W>, mut guns: Stands<W>, point: SpotId) -> Volley<W> {
        let (threats, mut strongest) = (&self.threats, Volley::default());
        while let Some(first) = guns.first() {
            let firers = guns & view.roster().platoons[usize::from(threats.platoon(first))].fit();
            let stop = firers.iter().map(|gun| threats.shot_at(view, gun, threats.typical, point).stop).sum();
            if stop > strongest.stop {
                strongest = Volley { firers, stop };
            }
            guns -= firers;
        }
        strongest
    }
}
