//! Where along a move the enemy would fire. The answer holds until the enemy changes, and the same moves
//! are thought of again and again, so the latest are remembered.

use std::cell::Cell;

use fuego_core::{StandId, Stands, View};
use fuego_table::{SpotId, Table};

use super::Standard;
use super::exposure::Leg;

/// The moves that are remembered.
const REMEMBERED: usize = 128;

/// The worst places on a move. The enemy fires once at each mover, at the point and with the platoon that suits him best.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane<const W: usize> {
    pub volley: Volley<W>,
    pub volley_at: SpotId,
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
    /// FG12: the guns that can fire at a point on a group, of which `unlit` is one if the dark hides them all.
    #[inline(always)]
    pub(super) fn guns_on(&self, view: &View<W>, point: SpotId, unlit: Option<StandId>) -> Stands<W> {
        match unlit.is_some_and(|stand| view.is_shrouded(stand, point)) {
            true => view.sharing_feature(self.threats.guns(point), point),
            false => self.threats.guns(point),
        }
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
        for (index, &point) in view.path(from, to, assault).iter().enumerate() {
            let guns = self.guns_on(view, point, unlit) & (threats.alert - blinded);
            let lurking =
                if unlit.is_some_and(|stand| view.is_shrouded(stand, point)) { 0.0 } else { threats.lurking(point) };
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
                    (lane.volley, lane.volley_at) = (volley, point);
                }
            }
        }
        lane
    }

    fn strongest_volley(&self, view: &View<W>, mut guns: Stands<W>, point: SpotId) -> Volley<W> {
        let (threats, mut strongest) = (&self.threats, Volley::default());
        while let Some(first) = guns.first() {
            let firers = guns & view.roster().platoons[usize::from(threats.platoon(first))].fit();
            let stop = firers.iter().map(|gun| threats.shot(view, gun, view.cover(view.spot(gun), point)).stop).sum();
            if stop > strongest.stop {
                strongest = Volley { firers, stop };
            }
            guns -= firers;
        }
        strongest
    }
}
