//! Passengers and towed guns (V6, V8). They ride toward the fight, and get down as they come to it.

use fuego_core::battle::Task;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::SpotId;

use super::exposure::Leg;
use super::{Plan, Standard, best_by};

/// The inches from a goal at which passengers get down, and beyond which a gun is worth hitching.
const JOURNEYS_END: f32 = 12.0;
const LONG_HAUL: f32 = 24.0;
/// The share of a stand's worth that it gains by being on the ground, or by being hitched.
const READINESS: f32 = 0.4;
const HASTE: f32 = 0.05;

impl<const W: usize> Standard<W> {
    /// Whether a spot is in the fight, or within some inches of where the side is making for.
    fn is_at_the_front(&self, view: &View<W>, at: SpotId, inches: f32) -> bool {
        self.stakes.mood < 0.0
            || !self.w.moves
            || !self.threats.eyes(at).is_empty()
            || self.ground.goals.iter().any(|goal| goal.distance(view.table[at].at) < inches)
    }

    fn should_get_down(&self, view: &View<W>, stand: StandId) -> bool {
        let (vehicle, side) = (view.carrier(stand), view.side());
        let is_halted = vehicle != stand && (!view.ready_vehicles().has(vehicle) || view.bogged().has(vehicle));
        let is_leaving =
            view.open_goals(side).any(|goal| matches!(goal.task, Task::Exit(..)) && goal.stands.has(stand));
        // A vehicle that has had a whole initiative and not moved is going nowhere.
        let is_parked = self.halts[vehicle.index()]
            .is_some_and(|(at, since)| at == view.spot(vehicle) && view.initiatives() > since + 1);
        is_halted || is_parked || !is_leaving && self.is_at_the_front(view, view.spot(vehicle), JOURNEYS_END)
    }

    pub(super) fn consider_transport(&mut self, view: &View<W>) {
        let side = view.side();
        let towed = if self.has_tows { view.hitchable().filter(|gun| view.stand(gun).towed) } else { Stands::NONE };
        let riding = view.aboard(side) | (view.hitched() & view.alive(side));
        if (riding | towed).is_empty() {
            return;
        }
        self.study_ground(view);
        for vehicle in riding.iter().map(|stand| view.carrier(stand)) {
            let halt = &mut self.halts[vehicle.index()];
            *halt = halt.filter(|&(at, _)| at == view.spot(vehicle)).or(Some((view.spot(vehicle), view.initiatives())));
        }
        let mut passengers = view.alighters().filter(|stand| self.should_get_down(view, stand));
        while let Some(first) = passengers.first() {
            let movers = (passengers & view.passengers(view.carrier(first)))
                .filter(|other| view.stand(other).platoon == view.stand(first).platoon);
            passengers -= movers;
            if !self.offer_to_alight(view, movers) {
                self.offer_to_alight(view, Stands::one(first));
            }
        }
        for gun in view.unhitchable().filter(|gun| self.should_get_down(view, gun)) {
            let facing = self.facing_for(view, Stands::one(gun), view.whereabouts(gun));
            self.offer_ride(
                view,
                Choice::Unhitch { gun, facing },
                Leg::walk(Stands::one(gun), view.whereabouts(gun), view.whereabouts(gun)),
                READINESS,
            );
        }
        for gun in towed.filter(|gun| !self.is_at_the_front(view, view.spot(gun), LONG_HAUL)) {
            let Some(tow) = view.stand(gun).carrier.filter(|&tow| view.check(Choice::Hitch { gun, tow }).is_ok())
            else {
                continue;
            };
            // It does not go back on a tow that it has left for being no use here.
            if self.halts[tow.index()].is_none_or(|(at, _)| at != view.spot(tow)) {
                self.offer_ride(
                    view,
                    Choice::Hitch { gun, tow },
                    Leg::walk(Stands::one(gun), view.spot(gun), view.spot(gun)),
                    HASTE,
                );
            }
        }
    }

    /// Says whether there is anywhere for them to get off.
    fn offer_to_alight(&mut self, view: &View<W>, movers: Stands<W>) -> bool {
        let from = view.whereabouts(movers.first().unwrap_or_default());
        let alight = |to| Choice::Alight { movers, to, facing: self.facing_for(view, movers, to) };
        let scale = self.scale(self.troop(view, movers));
        let spots = view.table.near(from).iter().filter(|&to| view.check(alight(to)).is_ok());
        let best =
            best_by(spots, |to| self.arrival(&self.post(view, to, false), &scale)).map(|(to, _)| (to, alight(to)));
        best.inspect(|&(to, choice)| self.offer_ride(view, choice, Leg::walk(movers, from, to), READINESS)).is_some()
    }

    fn offer_ride(&mut self, view: &View<W>, choice: Choice<W>, leg: Leg<W>, share: f32) {
        // Under fire they are no safer where they are.
        let gain = share * self.stakes.mean_worth(leg.movers) * leg.movers.len() as f32;
        self.shortlist.offer(Plan::Now(choice), gain, self.exposure(view, leg).keep);
    }
}
