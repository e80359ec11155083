//! A vehicle's assault in two moves. With only one in mind, it would attack only when it happened to stand on a
//! straight line to the enemy, and that hangs on where the spots fall.

use arrayvec::ArrayVec;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, SpotId};

use super::Standard;
use super::exposure::Leg;
use super::journey::Journey;
use super::ways::Way;

/// The places to turn at whose risks are worked out in full.
const TURNS_TRIED: usize = 3;
/// The inches of driving that it is worth to turn out of sight of one anti-tank weapon.
const OUT_OF_SIGHT: f32 = 12.0;

impl<const W: usize> Standard<W> {
    /// The safest way for a vehicle to drive somewhere and assault from there.
    pub(super) fn way_round(&self, view: &View<W>, vehicle: StandId, assault: Leg<W>) -> Option<Way<W>> {
        let (table, Leg { movers, from, to, .. }) = (view.table, assault);
        let inches = |a, b| table.distance_squared(a, b).sqrt();
        let is_open = |turn| {
            !self.is_blind(view, vehicle, turn)
                && view.may_go(vehicle, turn, to, true)
                && view.check(Choice::Move { movers, to: turn, facing: Facing::default() }).is_ok()
        };
        let mut turns: ArrayVec<(f32, SpotId), TURNS_TRIED> = ArrayVec::new();
        for turn in table.moves(from).and(table.moves(to)).filter(|&turn| turn != from && turn != to) {
            let guns = self.threats.guns(turn) & view.roster().tank_killers.fit();
            let cost = inches(turn, to) + 0.5 * inches(from, turn) + OUT_OF_SIGHT * guns.len() as f32;
            let place = turns.partition_point(|other| other.0 <= cost);
            if place < TURNS_TRIED && is_open(turn) {
                turns.truncate(TURNS_TRIED - 1);
                turns.insert(place, (cost, turn));
            }
        }
        let way = |(_, launch)| {
            let drive = self.exposure(view, Leg { to: launch, assault: false, ..assault });
            Way {
                journey: Journey { movers, launch, to, assault: None },
                exposure: drive.then(self.exposure(view, Leg { from: launch, ..assault })),
                feet: (inches(from, launch) + inches(launch, to)) / 12.0,
                moves: 2,
            }
        };
        turns.into_iter().map(way).min_by(|a, b| a.exposure.risk().total_cmp(&b.exposure.risk()))
    }
}

/// The vehicle that some movers are, if it has the moves to go somewhere and then assault.
#[inline]
pub(super) fn with_two_moves<const W: usize>(view: &View<W>, movers: Stands<W>) -> Option<StandId> {
    (movers & view.roster().vehicles.fit()).first().filter(|&vehicle| view.moves_left(vehicle) >= 2)
}
