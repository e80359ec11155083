//! The firefight that a stand would be in on one spot.

use fuego_core::rules::RollKind;
use fuego_core::{StandId, Stands, View};
use fuego_table::{Protection, SpotId};

use crate::judgement::facts::flag;
use crate::standard::{Standard, best_by};

/// The danger from hidden firers, as a share of their chance to stop a stand.
pub(super) const HIDDEN_DANGER: f32 = 0.5;
/// The square inches by which a suppressed enemy counts as nearer, so that he is chosen from those on his spot.
pub(super) const RIPE_FIRST: f32 = 0.001;

/// The firefight that a stand on a spot would be in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    /// The worth of the enemy that it would have to shoot at (F9), or 0.
    pub prize: f32,
    pub prize_in_cover: bool,
    /// The harm to expect from the enemy's own initiative.
    pub danger: f32,
    /// The chance of being stopped by reactive fire on arriving.
    pub hazard: f32,
    /// The gain from walking into a feature that may hide enemies.
    pub discovery: f32,
}

impl<const W: usize> Standard<W> {
    /// The firefight at a spot, leaving out the enemies that would be `gone`.
    pub(crate) fn outlook(&self, view: &View<W>, spot: SpotId, hugging: bool, gone: Stands<W>) -> Outlook {
        let (threats, known) = (&self.threats, self.against_known(view, spot, hugging, gone));
        if threats.density == 0.0 {
            return known;
        }
        let hidden = threats.lurking(spot)
            * threats.lurker[usize::from(hugging | view.table[spot].shelter.cover | view.is_night())].stop;
        let discovery = self.worth_of_probing() * threats.lurking_in(spot).min(1.0);
        Outlook { danger: known.danger + HIDDEN_DANGER * hidden, hazard: known.hazard.max(hidden), discovery, ..known }
    }

    pub(super) fn worth_of_probing(&self) -> f32 {
        self.w.probe * (1.0 + self.stakes.pressure).max(0.0)
    }

    /// F9: the one of some enemies that a stand on a spot would fire at.
    pub(crate) fn target_from(&self, view: &View<W>, spot: SpotId, eyes: Stands<W>) -> Option<StandId> {
        let (eyes, fighting) = (eyes - self.threats.immune, view.roster().fighting.fit());
        let nearness = |enemy| {
            RIPE_FIRST * flag(view.suppressed().has(enemy)) - view.table.distance_squared(spot, view.spot(enemy))
        };
        best_by(if eyes.meets(fighting) { eyes & fighting } else { eyes }, nearness).map(|(target, _)| target)
    }

    /// The worth of having an enemy to fire at.
    pub(super) fn prize(&self, view: &View<W>, target: StandId, protection: Protection) -> f32 {
        let hardness = if protection.sixes_only || protection.penalty_dice > 0 { 0.3 } else { 1.0 };
        let ripeness = if view.suppressed().has(target) { self.w.finish() / self.w.suppress } else { 1.0 };
        self.stakes.worth(target) * hardness * ripeness
    }

    #[inline(always)]
    fn against_known(&self, view: &View<W>, spot: SpotId, hugging: bool, gone: Stands<W>) -> Outlook {
        let (threats, table, w) = (&self.threats, view.table, &self.w);
        let (eyes, guns) = (threats.eyes(spot) - gone, threats.guns(spot) - gone);
        if eyes.is_empty() {
            return Outlook::default();
        }
        // Fire comes one platoon at a time, so the strongest counts most. Each pair is danger, then hazard.
        let (mut strongest, mut total, mut running, mut platoon) = ([0.0f32; 2], 0.0, [0.0f32; 2], u16::MAX);
        for gun in guns {
            let ground = view.cover(view.spot(gun), spot);
            let stop = threats
                .shot_between(
                    view,
                    (gun, view.spot(gun)),
                    (threats.typical, spot),
                    Protection { cover: ground.cover | hugging, ..ground },
                )
                .stop;
            let share =
                [if view.suppressed().has(gun) { w.dormant } else { 1.0 }, f32::from(u8::from(threats.alert.has(gun)))];
            let carried = f32::from(u8::from(std::mem::replace(&mut platoon, threats.platoon(gun)) == platoon));
            for kind in 0..2 {
                running[kind] = running[kind] * carried + stop * share[kind];
                strongest[kind] = if running[kind] > strongest[kind] { running[kind] } else { strongest[kind] };
            }
            total += stop * share[0];
        }
        let stalkers = ((guns & view.roster().squads.fit()) - view.suppressed())
            .filter(|gun| table.moves(spot).has(view.spot(gun)));
        let danger =
            self.volley_value(strongest[0]) + w.others * (total - strongest[0]) + w.stalked * stalkers.len() as f32;
        let unrewarding = Outlook { danger, hazard: strongest[1], ..Outlook::default() };
        let Some(target) = self.target_from(view, spot, eyes) else { return unrewarding };
        let protection = view.protection(spot, target);
        let mut prize = self.prize(view, target, protection);
        if view.battle.modifiers.may_change(RollKind::Fire) {
            let modified = threats.shot_between(view, (threats.typical, spot), (target, view.spot(target)), protection);
            prize *= modified.stop.max(0.01) / threats.shot(view, threats.typical, protection).stop.max(0.01);
        }
        Outlook { prize, prize_in_cover: protection.cover, ..unrewarding }
    }
}
