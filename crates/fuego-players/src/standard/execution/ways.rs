//! How to get somewhere: straight, round by dead ground, or behind smoke.

use arrayvec::ArrayVec;
use fuego_core::rules::FateMode;
use fuego_core::{Condition, RallyResult, View};
use fuego_table::{Facing, SpotId};

use super::journey::Journey;
use super::manoeuvre::{Candidate, Group};
use super::options::{Offer, promise};
use crate::judgement::facts::{Passage, Promise, eased};
use crate::standard::knowledge::exposure::{Exposure, Leg};
use crate::standard::knowledge::threats::Shot;
use crate::standard::{Plan, Standard};

/// The least chance of not being stopped with which a commander sets out alone.
const LONE_COMMANDER: f32 = 0.8;

pub(crate) struct Way<const W: usize> {
    pub journey: Journey<W>,
    pub exposure: Exposure,
    pub feet: f32,
    /// A guess at the move actions that it takes.
    pub moves: usize,
}

/// A way, with all that is expected of taking it.
pub(crate) struct Appraisal<const W: usize> {
    pub way: Way<W>,
    pub gain: f32,
    pub keep: f32,
}

impl<const W: usize> Appraisal<W> {
    pub fn passage(&self) -> Passage {
        let Way { journey, exposure, feet, .. } = &self.way;
        let (harm, arriving) = (eased(exposure.harm), exposure.arriving(journey.movers.len()));
        Passage { harm, arriving, feet: feet.min(6.0) / 2.0, ..Passage::default() }
    }
}

impl<const W: usize> Standard<W> {
    /// The safest way for a group to make a last move.
    pub(crate) fn safest_way(&self, view: &View<W>, group: &Group<W>, last: Leg<W>) -> Option<Way<W>> {
        let (table, Group { movers, from, .. }, to) = (view.table, *group, last.to);
        let way = |launch: SpotId, steps: usize, exposure| Way {
            journey: Journey { movers, launch, to, assault: None },
            exposure,
            // One straight move does for about three steps.
            moves: 1 + (steps - usize::from(launch == to && steps > 0)).div_ceil(3),
            feet: (steps as f32 * table.spacing() + table.distance_squared(launch, to).sqrt()) / 12.0,
        };
        let leads_there =
            |from| if last.assault { table.can_assault(from, to) } else { from == to || table.moves(from).has(to) };
        let straight = leads_there(from) && view.in_command(last.movers, to);
        let mut best = straight.then(|| way(from, 0, self.exposure(view, last)));
        let region = group.region.filter(|_| best.as_ref().is_none_or(|best| best.exposure.keep < 1.0));
        if let Some(region) = region.map(|region| &self.regions[region]) {
            let safe_all_the_way = region.inside.has(to);
            let mut launches: ArrayVec<(f32, SpotId), 2> = ArrayVec::new();
            if safe_all_the_way {
                launches.push((0.0, to));
            }
            let starts = if table[to].walled { table.outdoors() } else { table.moves(to) };
            for launch in starts
                .and(region.inside.row())
                .filter(|&launch| !safe_all_the_way && launch != from && leads_there(launch))
            {
                let entry = (table.distance_squared(launch, to), launch);
                let place = launches.partition_point(|other| other.0 <= entry.0);
                if place < launches.capacity() {
                    launches.truncate(launches.capacity() - 1);
                    launches.insert(place, entry);
                }
            }
            for (_, launch) in launches {
                if (self.ours.room(view, launch, movers) as f32) < group.troop.fighters {
                    continue;
                }
                let steps = region.steps_to(launch);
                let out = if region.inside.has(from) {
                    Exposure::NONE
                } else {
                    self.exposure(view, Leg { movers, to: region.exit_for(table, launch), assault: false, ..last })
                };
                let exposure =
                    if safe_all_the_way { out } else { out.then(self.exposure(view, Leg { from: launch, ..last })) };
                if best.as_ref().is_none_or(|safest| exposure.risk() < safest.exposure.risk() - 0.005) {
                    best = Some(way(launch, steps, exposure));
                }
                if table.steps(to).has(launch) {
                    break;
                }
            }
        }
        let mut best = best?;
        if movers.meets(view.hugging()) {
            let standing_up = Leg { movers: movers & view.hugging(), to: from, assault: false, ..last };
            best.exposure = self.exposure(view, standing_up).then(best.exposure);
        }
        Some(best)
    }

    /// Offers a candidate as it stands, and behind smoke or after a feint if that would make it better.
    pub(crate) fn offer_journey(
        &mut self,
        view: &View<W>,
        candidate: usize,
        leg: Leg<W>,
        appraise: impl Fn(&Self, Leg<W>) -> Option<Appraisal<W>>,
    ) {
        let appraise = |standard: &Self, leg| appraise(standard, leg).map(|found| standard.under_fate(view, found));
        let Some(open) = appraise(self, leg) else { return };
        if open.way.exposure.keep < LONE_COMMANDER && self.must_take_care(view, leg.movers) {
            return;
        }
        self.offer_way(candidate, Plan::Go(open.way.journey), promise(open.gain, open.keep), open.passage());
        if self.temperament.is_schooled {
            self.offer_feint(view, candidate, leg, &open, appraise);
        }
        let Some((gun, point)) = open.way.exposure.worst.filter(|_| self.has_smoke) else { return };
        let (at, table) = (view.spot(gun), view.table);
        let facing = Facing::toward(table[point].at - table[at].at);
        let Some(smoke) = self.smoke_on(view, at, facing).filter(|_| at != point) else { return };
        let screened = appraise(self, Leg { blinded: view.at(self.threats.known, at), ..leg });
        if let Some(screened) = screened.filter(|screened| screened.gain > open.gain) {
            let lands = f32::from(7u8.saturating_sub(view.rules().indirect.smoke_on)) / 6.0;
            let shooters = view.covering(view.shooters(), at);
            let spoilt = self.w.blinding
                * self.stakes.worth(gun)
                * self.troop(view, shooters).punch[usize::from(table[at].shelter.cover)].min(1.0);
            let gain = lands * screened.gain - spoilt - self.w.mission;
            let passage = Passage { screened: 1.0, relief: screened.keep - open.keep, ..screened.passage() };
            self.offer_way(
                candidate,
                Plan::Screened(smoke, screened.way.journey),
                promise(gain, screened.keep),
                passage,
            );
        }
    }

    /// HF1: while the enemy has rolls left no move is safe, and a journey may be cut short.
    fn under_fate(&self, view: &View<W>, Appraisal { way, gain, keep }: Appraisal<W>) -> Appraisal<W> {
        let (rolls, each) = (usize::from(view.fate_rolls(view.side().enemy())), 1.0 - self.dread);
        let spared = |moves: usize| (0..moves.min(rolls)).fold(1.0, |chance, _| chance * each);
        Appraisal { gain: gain.min(gain * spared(way.moves - 1)), keep: keep * spared(way.moves), way }
    }

    /// The chance that the Hand of Fate ends the initiative on any one move. The enemy is expected to
    /// spend a roll the more surely, the more the initiative is worth.
    pub(crate) fn dread_of_fate(&self, view: &View<W>) -> f32 {
        let Some(stand) = view.alive(view.side()).first().filter(|_| view.fate_rolls(view.side().enemy()) > 0) else {
            return 0.0;
        };
        let stops = match view.rules().hand_of_fate.mode {
            FateMode::Fire => Shot::from(view.battle.odds.of(view.fate_roll())).stop,
            FateMode::AutoPin => {
                view.rally_roll_at(stand, view.spot(stand), Condition::Pinned, false).chance(RallyResult::Failed) as f32
            }
        };
        stops * (self.w.dread * self.stakes.initiative).min(1.0)
    }

    pub(crate) fn offer_way(&mut self, candidate: usize, plan: Plan<W>, promise: Promise, passage: Passage) {
        let Candidate { mut facts, daring, drill, look, .. } = self.candidates[candidate];
        facts.replace_first(&[&promise.values(), &passage.values()]);
        let merit = self.merit(&facts, daring) + if promise.keep == 1.0 { drill } else { 0.0 };
        self.options.add(Offer { plan, facts, merit });
        self.hopes.raise(look, merit);
    }
}
