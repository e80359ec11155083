//! Direct fire, recon by fire, barrages and smoke.

use arrayvec::ArrayVec;
use fuego_core::{Choice, Condition, Odds, StandId, Stands, View};
use fuego_table::{Facing, SpotId};

use super::options::{Offer, promise};
use crate::judgement::facts::{Chore, Volley, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::posts::closeness;
use crate::standard::{Plan, Standard, best_by};

/// A volley whose merit is this far below the best would hardly ever be chosen.
const OUT_OF_THE_RUNNING: f32 = 2.0;

impl<const W: usize> Standard<W> {
    pub(crate) fn consider_fire(&mut self, view: &View<W>) {
        let (roster, crossfires) = (view.roster(), self.temperament.is_schooled);
        let has_quarry = self.threats.known.meets(roster.vehicles.fit() | view.hitched());
        let killers = if has_quarry { view.gunners(view.side()) & roster.tank_killers.fit() } else { Stands::NONE };
        let shooters = (view.shooters() | killers).filter(|stand| self.may_see_enemy(view, stand));
        let mut leads = shooters;
        // Several leads are often of one crossfire, which need only be weighed once.
        let mut weighed: ArrayVec<[Stands<W>; 2], 8> = ArrayVec::new();
        while let Some(lead) = leads.first() {
            let (from, mates) = (view.spot(lead), shooters & view.company(lead));
            let alike = view.at((leads & view.platoon(lead) & roster.squads.fit()) - killers, from);
            leads -= if alike.has(lead) { alike } else { Stands::one(lead) };
            let own = view.choosable(lead, self.threats.eyes(from));
            // F11: a crossfire goes at the enemy nearest to its commander.
            let mut targets =
                own | if crossfires && mates.len() > 1 { view.crossfire_targets(lead) } else { Stands::NONE };
            while let Some(first) = targets.first() {
                let at = view.whereabouts(first);
                let able = view.able_to_harm(mates.with(lead), first, at);
                let is_alike = |other| {
                    view.whereabouts(other) == at
                        && own.has(other) == own.has(first)
                        && view.able_to_harm(mates.with(lead), other, at) == able
                };
                let there = targets.without(first).filter(is_alike).with(first);
                targets -= there;
                let able = view.with_clear_shot(able, at);
                if !able.has(lead) {
                    continue;
                }
                let all = view.volley_at(lead, own, able, first, crossfires);
                if !weighed.contains(&[all, there]) {
                    _ = weighed.try_push([all, there]);
                    self.offer_volley(view, all, there);
                }
                // Those still hidden may do better to stay so.
                if all.meets(view.hidden()) && !view.hidden().has(lead) {
                    self.offer_volley(view, view.volley_at(lead, own, able - view.hidden(), first, crossfires), there);
                }
            }
        }
    }

    /// B8: shells can reach those in a bunker who cannot see out.
    #[inline]
    fn may_see_enemy(&self, view: &View<W>, stand: StandId) -> bool {
        !self.threats.eyes(view.spot(stand)).is_empty() || view.table.has_walled_bunkers()
    }

    /// Offers a volley at each different kind of target on one spot.
    fn offer_volley(&mut self, view: &View<W>, firers: Stands<W>, mut targets: Stands<W>) {
        let reveals = if firers.meets(view.hidden()) { self.exposed_by(view, firers) } else { 0.0 };
        let cost = self.w.hiding * reveals + self.flash(view, firers);
        let first = targets.first();
        while let Some(target) = targets.first().filter(|_| !firers.is_empty()) {
            let is_rider = !view.alive(view.side().enemy()).has(target);
            let (before, hugging) =
                (if is_rider { Condition::Ready } else { view.condition(target) }, view.hugging().has(target));
            let twin = |other| {
                view.condition(other) == before
                    && view.hugging().has(other) == hugging
                    && self.stakes.worth(other) == self.stakes.worth(target)
            };
            targets = (targets - targets.filter(twin)).without(target);
            let odds = view.fire_odds(firers, target);
            let keep =
                odds[Condition::Dead] + if before == Condition::Suppressed { 0.0 } else { odds[Condition::Suppressed] };
            let gain = self.stakes.harm(target, before, &odds, &self.w) - cost;
            let volley = Volley { reveals: eased(reveals) / 2.0, ..self.volley(view, firers, target, &odds) };
            let facts = Facts::new(Question::Volley, &[&promise(gain, keep as f32).values(), &volley.values()]);
            let (fire, merit) = (Choice::Fire { firers, target }, self.merit(&facts, volley.reveals));
            // The group was formed for the first target. Whether it may choose another is costly to ask.
            let is_legal =
                || Some(target) == first || merit + OUT_OF_THE_RUNNING > self.options.best && view.check(fire).is_ok();
            if keep > 0.0 && is_legal() {
                self.options.add(Offer { plan: Plan::Now(fire), facts, merit });
            }
        }
    }

    fn volley(&self, view: &View<W>, firers: Stands<W>, target: StandId, odds: &Odds) -> Volley {
        let (roster, table, at) = (view.roster(), view.table, view.whereabouts(target));
        let (able, from) = (view.able(view.side()) & roster.armed.fit(), view.spot(firers.first().unwrap_or_default()));
        let stalkers =
            ((able & roster.squads.fit()) - view.pinned()).filter(|squad| table.moves(at).has(view.spot(squad)));
        Volley {
            kills: 4.0 * odds[Condition::Dead] as f32,
            suppresses: 2.0 * odds[Condition::Suppressed] as f32,
            pins: odds[Condition::Pinned] as f32,
            worth: eased(self.stakes.worth(target)) / 2.0,
            firers: firers.len() as f32 / 3.0,
            target_suppressed: flag(view.suppressed().has(target)),
            target_pinned: flag(view.pinned().has(target)),
            target_alert: flag(self.threats.alert.has(target)),
            target_crew: flag(roster.fighting.has(target) && !roster.squads.has(target)),
            target_commander: flag(!roster.fighting.has(target)),
            target_in_objective: flag(view.objectives_at(at).next().is_some()),
            target_in_cover: flag(table[at].shelter.cover),
            stalkers: stalkers.len().min(6) as f32 / 3.0,
            guns: view.seeing(able, at).len().min(8) as f32 / 4.0,
            closeness: closeness(table.distance_squared(from, at).sqrt()),
            ..Volley::default()
        }
    }

    /// FG12: what it costs these stands to give up the safety of the dark.
    #[inline(always)]
    pub(crate) fn flash(&self, view: &View<W>, firers: Stands<W>) -> f32 {
        let watched = view.shrouded(firers).filter(|stand| !self.threats.guns(view.spot(stand)).is_empty());
        self.w.hiding * watched.len() as f32
    }

    /// H2: spots the nearest suspect feature, and an objective before any other.
    pub(crate) fn consider_recon(&mut self, view: &View<W>) {
        if self.threats.density == 0.0 {
            return;
        }
        let (table, shooters) = (view.table, view.searchers());
        let mut leads = shooters.filter(|stand| self.threats.lurking(view.spot(stand)) > 0.0);
        let mut tried = None;
        while let Some(lead) = leads.first() {
            let from = view.spot(lead);
            leads -= view.at(leads, from);
            let stake = |spot: SpotId| {
                table[spot].feature.map_or(0.0, |feature| self.stakes.features[feature.index()].min(1.0))
            };
            let suspects = table
                .sight(from)
                .and(self.threats.suspects.row())
                .filter(|&spot| view.sees(from, spot) && (view.only_looks() || view.in_arc(lead, spot)));
            let Some((spot, interest)) =
                best_by(suspects, |spot| 1.0 + stake(spot) - table.distance_squared(from, spot).sqrt() / 48.0)
            else {
                continue;
            };
            let Some(feature) = table[spot].feature.filter(|&feature| {
                tried.replace((feature, view.stand(lead).platoon)) != Some((feature, view.stand(lead).platoon))
            }) else {
                continue;
            };
            let able = view.covering_feature((shooters & view.company(lead)).with(lead), feature);
            if !able.has(lead) {
                continue;
            }
            let firers = view
                .volley(lead, able, |director| self.temperament.is_schooled && view.sees_feature(director, feature));
            let keep = view.recon_chance(firers, feature);
            let expected = self.threats.lurking_in(spot);
            let gain = keep * self.w.recon * interest.max(0.2) * expected.min(1.5)
                + keep * self.worth_of_finding(view, feature)
                - if view.only_looks() { 0.0 } else { self.flash(view, firers) }
                - self.w.hiding * self.exposed_by(view, firers);
            let chore = Chore { recon: 1.0, reveals: eased(self.exposed_by(view, firers)), ..Chore::default() };
            self.offer_chore(Plan::Now(Choice::Recon { firers, feature }), gain, keep, chore);
        }
    }

    pub(crate) fn consider_barrages(&mut self, view: &View<W>) {
        for weapon in view.loaded() {
            let eff = view.stand(weapon).weapon.map_or(0, |weapon| usize::from(weapon.eff));
            for observer in view.observers(weapon).filter(|observer| self.may_see_enemy(view, observer)) {
                let reveals = self.exposed_by(view, Stands::one(observer).with(weapon));
                let mut targets = view.barrage_targets(observer, weapon);
                // One target on each spot is enough to weigh.
                while let Some(at) = targets.first().map(|first| view.spot(first)) {
                    let odds = |target| {
                        let roll = view.battle.odds.of(view.barrage_roll(weapon, target));
                        Odds::certain(view.condition(target)).then(roll, &view.rules().fire)
                    };
                    let caught = (view.near(self.threats.known, at).len() - 1).min(eff) as f32 * self.w.suppress;
                    let gain = |target| {
                        let odds = odds(target);
                        self.stakes.harm(target, view.condition(target), &odds, &self.w)
                            + odds[Condition::Dead] as f32 * caught
                    };
                    let Some((target, gain)) = best_by(view.at(targets, at), gain) else { break };
                    targets -= view.at(targets, at);
                    let volley = Volley {
                        indirect: 1.0,
                        missions_left: f32::from(view.missions(weapon).min(16)) / 8.0,
                        reveals: eased(reveals) / 2.0,
                        ..self.volley(view, Stands::one(observer), target, &odds(target))
                    };
                    let promise = promise(gain - self.w.mission - self.w.hiding * reveals, 1.0);
                    let facts = Facts::new(Question::Volley, &[&promise.values(), &volley.values()]);
                    self.offer(Plan::Now(Choice::Barrage { observer, weapon, target }), facts, volley.reveals);
                }
            }
        }
    }

    /// Lists the ways to call for smoke.
    pub(crate) fn ready_smoke(&mut self, view: &View<W>) {
        let loaded =
            if self.temperament.is_schooled && !view.only_the_head_moves() { view.loaded() } else { Stands::NONE };
        self.has_smoke = !loaded.is_empty();
        self.missions.clear();
        loaded
            .iter()
            .for_each(|weapon| self.missions.extend(view.observers(weapon).iter().map(|observer| (observer, weapon))));
    }

    /// A way to put smoke in front of a spot, with the weapon whose shells would be least missed.
    pub(crate) fn smoke_on(&self, view: &View<W>, at: SpotId, facing: Facing) -> Option<Choice<W>> {
        let missions = self.missions.iter().copied().filter(|&(observer, _)| view.table.sees(view.spot(observer), at));
        let smoke = |(observer, weapon)| Choice::Smoke { observer, weapon, at, facing };
        let lightness = |(_, weapon)| view.stand(weapon).weapon.map_or(0.0, |weapon| -f32::from(weapon.he));
        best_by(missions.filter(|&mission| view.check(smoke(mission)).is_ok()), lightness)
            .map(|(mission, _)| smoke(mission))
    }
}
