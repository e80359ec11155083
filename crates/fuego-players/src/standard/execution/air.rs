//! Using an aircraft, and firing at the enemy's (A2, A4-A7).

use fuego_core::odds::fewer_than;
use fuego_core::{AirStrike, Choice, Condition, Odds, Roll, Stands, View};
use fuego_table::Facing;

use crate::judgement::facts::Chore;
use crate::standard::{Plan, Standard, best_by};

/// What a bomb might do in a later attack, and an aircraft if it is not driven off now.
const BOMB: f32 = 0.08;
const SORTIE: f32 = 0.2;

/// A2: it holds the roll down only to keep its own aircraft over the table.
pub(crate) fn use_superiority<const W: usize>(view: &View<W>) -> Choice<W> {
    Choice::Superiority { added: view.sortie(view.side()).is_none() }
}

impl<const W: usize> Standard<W> {
    /// A7: revealed guns fire first. A hidden one fires only if that gives little away.
    pub(crate) fn fire_at_aircraft(&mut self, view: &View<W>) -> Choice<W> {
        self.look(view);
        let cost =
            |gun| self.w.hold_fire * self.exposed_by(view, Stands::one(gun)) + self.flash(view, Stands::one(gun));
        let best = best_by(view.flak_at_strike(), |gun| SORTIE - cost(gun));
        best.filter(|&(_, gain)| gain > 0.0 || view.must_fire_flak())
            .map_or(Choice::Pass, |(gun, _)| Choice::Stand(gun))
    }

    pub(crate) fn consider_air_attack(&mut self, view: &View<W>) {
        let targets = view.air_targets();
        let Some((_, aircraft)) = view.sortie(view.side()).filter(|_| !targets.is_empty()) else { return };
        let (rules, guns) = (view.rules(), view.flak() & self.threats.known);
        let hits = rules.air.flak_drives_off.min(rules.air.flak_shoots_down);
        let Roll { dice, hit_on, .. } = view.flak_roll();
        let escapes = fewer_than(hits.into(), dice.into(), f64::from(7 - hit_on) / 6.0) as f32;
        let left = 1.0 - self.stakes.elapsed;
        let mut best = None;
        for target in targets {
            let (at, before) = (view.spot(target), view.condition(target));
            // Half the compass gives every path.
            let headings = Facing::all().take(if guns.is_empty() { 1 } else { usize::from(Facing::COUNT / 2) });
            let survival = |heading| view.seeing_path(guns, at, heading).iter().fold(1.0, |chance, _| chance * escapes);
            let Some((heading, survives)) = best_by(headings, survival) else { continue };
            let neighbours = view.near(self.threats.known - view.roster().armour.fit(), at).without(target).len();
            for store in (0..aircraft.stores.len() as u8).map(Some).chain([None]) {
                let (roll, _, eff) = view.air_roll(target, store);
                let mut odds = Odds::certain(before);
                for count in 1..=store.map_or(1, |store| view.releasable(store)) {
                    odds = odds.then(view.battle.odds.of(roll), &rules.fire);
                    let blast = odds[Condition::Dead] as f32 * neighbours.min(eff.into()) as f32 * self.w.suppress;
                    let spent = if store.is_some() { BOMB * left * f32::from(count) } else { 0.0 };
                    let harm = self.stakes.harm(target, before, &odds, &self.w) + blast - spent;
                    let gain = survives * harm - (1.0 - survives) * SORTIE * left;
                    if best.is_none_or(|(_, most)| gain > most) {
                        best = Some((AirStrike { target, heading, store, count }, gain));
                    }
                }
            }
        }
        if let Some((strike, gain)) = best {
            let chore = Chore { air_attack: 1.0, ..Chore::default() };
            self.offer_chore(Plan::Now(Choice::AirAttack(strike)), gain, 1.0, chore);
        }
    }
}
