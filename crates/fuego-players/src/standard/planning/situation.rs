//! Takes stock: looks over the plan once in an initiative, and sums up the game for the networks before each decision.

use fuego_core::battle::{self, TimeOut};
use fuego_core::{Decision, Side, Stands, View};

use super::plan::Posture;
use crate::evaluation::features;
use crate::judgement::facts::{Situation, flag};
use crate::standard::knowledge::land::{Land, seat};
use crate::standard::knowledge::race;
use crate::standard::{Standard, Weights, reserves};

/// A place that sees this share of the approaches covers them.
const WATCHFUL: f32 = 0.1;

impl<const W: usize> Standard<W> {
    pub(crate) fn take_stock(&mut self, view: &View<W>) {
        if self.plan.revised_in.is_none() || view.pending() == Decision::Act {
            let has_only_to_hold = race::has_only_to_hold(view);
            let is_new = self.plan.revised_in.replace(view.initiatives()) != Some(view.initiatives());
            if is_new || has_only_to_hold != self.plan.posture.has_only_to_hold {
                self.revise_plan(view, has_only_to_hold);
            }
        }
        self.stakes.refresh(view, &self.w);
        // Experience is a guide to what pays in the long run. With only an initiative or two left, the odds say it all.
        let left = self.plan.posture.left.unwrap_or(f32::MAX).min(self.plan.posture.rounds);
        self.judge.face(self.situation(view), ((left - 2.0) / 2.0).clamp(0.0, 1.0));
    }

    fn revise_plan(&mut self, view: &View<W>, has_only_to_hold: bool) {
        let (side, usual) = (view.side(), Weights::USUAL);
        let defends = matches!(view.battle.victory.time_out, TimeOut::Winner(party) if view.side_of(party) == side);
        let left = race::initiatives_to_turn(view, side).filter(|_| !has_only_to_hold);
        // A defender who would now lose has to counter-attack, and an attacker who has what he came for has to defend it.
        let mood = if has_only_to_hold { Some(-1.0) } else { left.filter(|_| defends).map(|_| 1.0) };
        // Only the very last chance is worth a dash through fire that smoke or a volley might have eased first.
        let crisis = left.map_or(0.0, |left| 1.0 / left);
        self.w.win = usual.win * (1.0 + usual.last_chance * (crisis * crisis) * (crisis * crisis));
        self.w.caution = usual.caution / (1.0 + usual.abandon * crisis);
        let has_turned = left.is_some() != self.plan.posture.left.is_some();
        if std::mem::replace(&mut self.stakes.ordered_mood, mood) != mood || has_turned {
            self.hopes.doubt_all();
        }
        self.stakes.doubt();
        let (features, land) = (features(view), self.lands[seat(view)].get_or_insert_with(|| Land::new(view)));
        self.plan.posture = Posture { defends, left, rounds: race::rounds_left(view), has_only_to_hold };
        self.plan.chance = self.judge.judgement.chance(&features);
        self.plan.volleys = features.0.map(|side| side.best_volley);
        self.plan
            .revise(view, |spot| land.share(view.table.sight(spot).count_shared(land.approaches.row())) > WATCHFUL);
    }

    /// Judges places as the task of these stands' platoon would have it.
    #[inline]
    pub(crate) fn obey(&mut self, view: &View<W>, stands: Stands<W>) {
        let task = stands.first().and_then(|stand| self.plan.tasks.get(usize::from(view.stand(stand).platoon.0)));
        self.task = task.copied().unwrap_or_default();
    }

    fn situation(&self, view: &View<W>) -> Situation {
        let (side, enemy, plan) = (view.side(), view.side().enemy(), &self.plan);
        let fighting =
            |side| (view.alive(side) | view.waiting(side) | view.carried(side)) & view.roster().fighting.fit();
        let (own, enemies) = (fighting(side), fighting(enemy));
        let share = |part: Stands<W>, of: Stands<W>| (part & of).len() as f32 / of.len().max(1) as f32;
        let (points_count, lead) = (view.battle.victory.counts_points(), self.stakes.lead);
        let must_leave =
            |side: Side| flag(view.open_goals(side).any(|goal| matches!(goal.task, battle::Task::Exit(..))));
        Situation {
            constant: 1.0,
            mood: self.stakes.mood,
            elapsed: self.stakes.elapsed,
            must_attack: flag(plan.posture.left.is_some()),
            crisis: plan.posture.left.map_or(0.0, |left| 1.5 / left.sqrt()),
            has_only_to_hold: flag(plan.posture.has_only_to_hold),
            winning: 2.0 * plan.chance - 1.0,
            numbers: 2.0 * share(own, own | enemies) - 1.0,
            enemy_hidden: share(view.unseen(), enemies),
            night: flag(view.is_night()),
            ambusher: flag(view.ambush().is_some_and(|ambush| ambush.ambusher == side)),
            ambushed: flag(view.ambush().is_some_and(|ambush| ambush.ambusher != side)),
            points_count: flag(points_count),
            lead: 2.0 * lead / (3.0 + lead.abs()),
            frailty: 1.0 / reserves(view, side).sqrt(),
            enemy_frailty: 1.0 / reserves(view, enemy).sqrt(),
            fate_rolls: f32::from(view.fate_rolls(side)).sqrt() / 2.0,
            enemy_fate_rolls: f32::from(view.fate_rolls(enemy)).sqrt() / 2.0,
            enemy_no_fire: 2.0 * share(view.no_fire(), enemies),
            enemy_suppressed: 2.0 * share(view.suppressed(), enemies),
            own_suppressed: 2.0 * share(view.suppressed(), own),
            volley: plan.volleys[0],
            enemy_volley: plan.volleys[1],
            has_shells: flag(view.phasing() == side && !view.loaded().is_empty()),
            must_leave: must_leave(side),
            enemy_must_leave: must_leave(enemy),
            enemy_armour: flag(enemies.meets(view.roster().armour.fit())),
            enemy_shells: flag(view.alive(enemy).meets(view.roster().batteries.fit())),
            enemy_aircraft: flag(view.battle.air.as_ref().is_some_and(|air| !air.fleets[enemy].is_empty())),
        }
    }
}
