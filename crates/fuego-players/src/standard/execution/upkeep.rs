//! Looking after one's own: rallying, replacing PCs, hugging the ground and other chores.

use fuego_core::{Choice, Condition, RallyResult, StandId, Stands, View};

use super::leadership::best_rally;
use super::options::promise;
use crate::judgement::facts::{Chore, Rally, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::exposure::Leg;
use crate::standard::knowledge::posts::closeness;
use crate::standard::knowledge::stakes::strength;
use crate::standard::{Plan, Rated, Standard, best_by};

/// S2: a commissar's help is taken if it adds more to the chance of rallying than it risks.
pub(crate) fn takes_commissar<const W: usize>(view: &View<W>, stand: StandId) -> bool {
    let [alone, helped] = [false, true].map(|commissar| view.rally_roll(stand, commissar));
    helped.chance(RallyResult::Rallied) - alone.chance(RallyResult::Rallied) > helped.chance(RallyResult::Backfired)
}

/// HF5: a mover whom the Hand of Fate has pinned rallies at once.
pub(crate) fn rally_mover<const W: usize>(view: &View<W>) -> Choice<W> {
    let stand = view.movement().mover;
    Choice::Rally { stand, commissar: takes_commissar(view, stand) }
}

/// The merit that clearing an obstacle has besides, when others are waiting at it. One roll then serves them all.
const BEFORE_CROSSING: f32 = 10.0;

impl<const W: usize> Standard<W> {
    /// MO2: a shaken stand gets out of the enemy's sight, and leaves the table unless that would count against its side.
    pub(crate) fn consider_retreats(&mut self, view: &View<W>) {
        if view.wavering().is_empty() {
            return;
        }
        let edge = view.battle.edges[view.side()];
        for stand in view.retreaters() {
            let (movers, from, may_leave) =
                (Stands::one(stand), view.spot(stand), view.losses_to_spare(view.side()).is_none());
            let walk = |to| Choice::Move { movers, to, facing: view.facing(stand) };
            let is_wanted = may_leave || !self.threats.guns(from).is_empty();
            let refuges = view
                .table
                .moves(from)
                .iter()
                .filter(|&to| is_wanted && self.threats.guns(to).is_empty() && view.check(walk(to)).is_ok());
            let best = best_by(refuges, |to| -edge.distance(view.table[to].at, view.table.layout.size))
                .map(|(to, _)| (to, walk(to)));
            let exit =
                Some((from, Choice::Exit(movers, edge))).filter(|&(_, exit)| may_leave && view.check(exit).is_ok());
            if let Some((to, choice)) = exit.or(best) {
                let exposure = self.exposure(view, Leg::walk(movers, from, to));
                self.offer_upkeep(choice, self.stakes.worth(stand) * (0.1 - exposure.harm), exposure.keep);
            }
        }
    }

    pub(crate) fn consider_rallies(&mut self, view: &View<W>) {
        let w = self.w;
        for stand in
            (view.alive(view.side()) & (view.pinned() | view.suppressed())).filter(|stand| view.may_rally(stand))
        {
            let (spot, worth) = (view.spot(stand), self.stakes.worth(stand));
            let under_fire = !self.threats.guns(spot).is_empty();
            // A pin matters to a stand that has somewhere to go: forward, or out of the open.
            let restless = (1.0 + w.eagerness * self.stakes.pressure).max(0.05)
                + f32::from(u8::from(under_fire && !view.table[spot].shelter.cover));
            let (relief, worsening) = match view.condition(stand) {
                // A vehicle that cannot move is half of one.
                Condition::Pinned if view.roster().vehicles.has(stand) => (0.4 * w.recover, w.recover),
                Condition::Pinned => (w.unpin * restless, w.recover),
                _ => (w.recover * if under_fire { 1.0 } else { 0.7 }, 1.0 - w.recover),
            };
            let has_commissar =
                view.superiors(stand).with(stand).iter().any(|leader| view.stand(leader).profile.commissar);
            for commissar in [false, true].into_iter().take(1 + usize::from(has_commissar)) {
                let roll = view.rally_roll(stand, commissar);
                let [rallies, backfires] =
                    [RallyResult::Rallied, RallyResult::Backfired].map(|result| roll.chance(result) as f32);
                let promise = promise(worth * (rallies * relief - backfires * worsening), rallies);
                let rally =
                    Rally { backfires: 3.0 * backfires, under_fire: flag(under_fire), ..self.rally(view, stand) };
                if rallies > 0.0 {
                    let facts = Facts::new(Question::Rally, &[&promise.values(), &rally.values()]);
                    self.offer(Plan::Now(Choice::Rally { stand, commissar }), facts, 0.0);
                }
            }
        }
    }

    fn rally(&self, view: &View<W>, stand: StandId) -> Rally {
        let (roster, spot) = (view.roster(), view.spot(stand));
        let nearest = self.threats.known.iter().map(|enemy| view.table.distance_squared(spot, view.spot(enemy)));
        let (leaders, mates) = (view.superiors(stand), view.platoon(stand) & self.ours.on(spot) & view.mobile());
        Rally {
            suppressed: flag(view.suppressed().has(stand)),
            worth: eased(self.stakes.worth(stand)) / 2.0,
            cover: flag(view.table[spot].shelter.cover),
            objective: flag(view.objectives_at(spot).next().is_some()),
            commander: flag(roster.leaders.has(stand)),
            crew: flag(!roster.leaders.has(stand) && !roster.squads.has(stand)),
            vehicle: flag(roster.vehicles.has(stand)),
            closeness: closeness(nearest.fold(f32::MAX, f32::min).sqrt()),
            mates_waiting: mates.len() as f32 / 3.0,
            help_elsewhere: f32::from(
                (best_rally(view, leaders - view.pinned()) - best_rally(view, view.within_call(leaders, spot))).max(0),
            ),
            ..Rally::default()
        }
    }

    /// M6: the CC takes over if he can. A squad is given up only when the platoon is stuck without a PC.
    pub(crate) fn consider_new_pcs(&mut self, view: &View<W>) {
        for pc in view.dead() & view.roster().pcs.fit() & view.roster().sides[view.side()].fit() {
            let stuck = (view.platoon(pc) & view.roster().led.fit()).len() as f32;
            let gain = |by: StandId| match view.roster().fighting.has(by) {
                false => self.w.succession * (0.5 + stuck),
                true => {
                    self.w.succession * (stuck - 1.0) * self.stakes.pressure.min(1.5)
                        - self.stakes.worth(by) * self.w.leader
                }
            };
            if let Some((by, gain)) = best_by(view.successors(pc), gain) {
                let chore = Chore { new_pc: 1.0, ..Chore::default() };
                self.offer_chore(Plan::Now(Choice::ReplacePc { pc, by }), gain, 1.0, chore);
            }
        }
    }

    /// S3, O3, FG13: dismounting, clearing obstacles, freeing vehicles and crewing unmanned ones.
    pub(crate) fn consider_chores(&mut self, view: &View<W>) {
        let own = view.alive(view.side());
        if (view.mounted() | view.sappers() | view.bogged() | view.parked()).is_empty() {
            return;
        }
        self.survey(view);
        for stand in (own & view.mounted()).filter(|stand| view.may_dismount(stand)) {
            let keep = view.dismount_roll(stand).chance(RallyResult::Rallied) as f32;
            // With nothing to shoot at yet, it can wait until the rest have had their turn.
            let is_wanted = view.roster().armed.has(stand) && !self.threats.eyes(view.spot(stand)).is_empty();
            let urgency = if is_wanted { 0.5 * self.w.recover } else { self.w.unpin };
            self.offer_upkeep(Choice::Dismount(stand), keep * urgency * self.stakes.worth(stand), keep);
        }
        for stand in view.sappers() {
            let keep = f32::from(7 - view.rules().wire.clear_on) / 6.0;
            let has_followers = self.ours.on(view.spot(stand)).without(stand).meets(view.roster().fighting.fit());
            for obstacle in view.obstacles_at(view.spot(stand)) {
                let gain = keep * self.worth_of_clearing(view, obstacle)
                    - self.w.hiding * self.exposed_by(view, Stands::one(stand));
                let urgency = if has_followers { BEFORE_CROSSING } else { 0.0 };
                self.offer_urgent_chore(
                    Plan::Now(Choice::Clear { stand, obstacle }),
                    gain,
                    keep,
                    Chore::default(),
                    urgency,
                );
            }
        }
        for stand in (own & view.bogged()).filter(|stand| view.may_unbog(stand)) {
            let (movers, at) = (Stands::one(stand), view.spot(stand));
            let exposure = self.exposure(view, Leg::walk(movers, at, at));
            // Under the guns it is in as much danger if it sits still.
            let gain = self.stakes.worth(stand) * (0.15 - 0.3 * exposure.harm);
            self.offer_upkeep(Choice::Unbog(stand), gain, exposure.keep);
        }
        for prize in view.parked() {
            let gain = |squad| self.worth_of_crewing(view, prize) + 1.0 - strength(view, squad, &self.w);
            if let Some((squad, gain)) = best_by(view.possible_crews(prize), gain) {
                let facing = self.facing_for(view, Stands::one(view.crewed_by(prize, view.side())), view.spot(prize));
                self.offer_upkeep(Choice::Crew { squad, prize, facing }, gain, 1.0);
            }
        }
    }

    /// M4: before the initiative is put at risk, stands left in the open under fire get down.
    pub(crate) fn should_hug(&self, view: &View<W>, next: Option<&Rated<W>>) -> Option<StandId> {
        let keep = next.map_or(0.0, |rated| rated.keep);
        if keep > 0.9 || view.only_the_head_moves() || view.actions_left() < 4 {
            return None;
        }
        let moving = match next.map(|rated| rated.plan) {
            Some(Plan::Go(journey) | Plan::Screened(_, journey)) => journey.movers,
            Some(
                Plan::Now(Choice::Exit(movers, _) | Choice::StandUp(movers)) | Plan::Feint(Choice::Move { movers, .. }),
            ) => movers,
            _ => Stands::NONE,
        };
        let exposed = |&stand: &StandId| {
            let spot = view.spot(stand);
            let unprotected = |gun| !view.cover(view.spot(gun), spot).cover;
            !view.is_night() && view.sortie(view.side().enemy()).is_some()
                || self.threats.guns(spot).iter().any(unprotected)
                || self.threats.lurking(spot) * self.threats.lurker[0].stop > 2.0 * self.w.wariness
        };
        (view.able(view.side()) - moving - view.hidden())
            .iter()
            .filter(|&stand| view.may_hug_ground(stand))
            .find(exposed)
    }
}
