//! The firefight that a stand would be in on each spot.

use fuego_core::rules::RollKind;
use fuego_core::{StandId, Stands, View};
use fuego_table::{Protection, SpotId};

use crate::standard::Standard;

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

/// The part of an [`Outlook`] that changes only when an enemy in sight of the spot does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    danger: f32,
    hazard: f32,
    /// Whom it would fire at, and two factors of the worth of doing so.
    target: Option<(StandId, [f32; 2])>,
    in_cover: bool,
}

impl Sighting {
    pub fn target(&self) -> Option<StandId> {
        self.target.map(|(target, _)| target)
    }
}

impl<const W: usize> Standard<W> {
    /// Brings the outlook of every destination up to date.
    pub(crate) fn refresh_outlooks(&mut self, view: &View<W>) {
        for spot in self.ground.destinations.row().and(self.threats.stale.row()) {
            self.ground.sightings[spot.index()] = self.sighting(view, spot, false, Stands::NONE);
        }
        self.threats.stale.clear();
        for spot in self.ground.destinations.iter() {
            let outlook = self.complete(view, spot, false, self.ground.sightings[spot.index()]);
            self.ground.posts.set_outlook(spot, outlook);
        }
        self.ground.posts.mark_enemies(view, self.threats.known & view.roster().fighting.fit());
    }

    /// The firefight at a spot, leaving out the enemies that would be `gone`.
    pub(crate) fn outlook(&self, view: &View<W>, spot: SpotId, hugging: bool, gone: Stands<W>) -> Outlook {
        self.complete(view, spot, hugging, self.sighting(view, spot, hugging, gone))
    }

    /// Adds the hidden enemies and the stakes.
    #[inline(always)]
    fn complete(&self, view: &View<W>, spot: SpotId, hugging: bool, sighting: Sighting) -> Outlook {
        let Sighting { danger, hazard, target, in_cover } = sighting;
        let prize =
            target.map_or(0.0, |(target, [hardness, ripeness])| self.stakes.worth(target) * hardness * ripeness);
        let (threats, known) =
            (&self.threats, Outlook { prize, prize_in_cover: in_cover, danger, hazard, discovery: 0.0 });
        if threats.density == 0.0 {
            return known;
        }
        let hidden = threats.lurking(spot)
            * threats.lurker[usize::from(hugging | view.table[spot].shelter.cover | view.is_night())].stop;
        let discovery = self.w.probe * threats.lurking_in(spot).min(1.0) * (1.0 + self.stakes.pressure).max(0.0);
        Outlook { danger: danger + 0.5 * hidden, hazard: hazard.max(hidden), discovery, ..known }
    }

    #[inline(always)]
    fn sighting(&self, view: &View<W>, spot: SpotId, hugging: bool, gone: Stands<W>) -> Sighting {
        let (threats, table, w) = (&self.threats, view.table, &self.w);
        let (eyes, guns) = (threats.eyes(spot) - gone, threats.guns(spot) - gone);
        if eyes.is_empty() {
            return Sighting::default();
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
        let eyes = eyes - threats.immune;
        let fighting = eyes & view.roster().fighting.fit();
        let nearness = |enemy| {
            0.001 * f32::from(u8::from(view.suppressed().has(enemy))) - table.distance_squared(spot, view.spot(enemy))
        };
        let stalkers = ((guns & view.roster().squads.fit()) - view.suppressed())
            .filter(|gun| table.moves(spot).has(view.spot(gun)));
        let danger =
            self.volley_value(strongest[0]) + w.others * (total - strongest[0]) + w.stalked * stalkers.len() as f32;
        let unrewarding = Sighting { danger, hazard: strongest[1], ..Sighting::default() };
        let Some((target, _)) = crate::standard::best_by(if fighting.is_empty() { eyes } else { fighting }, nearness)
        else {
            return unrewarding;
        };
        let protection = view.protection(spot, target);
        let mut hardness = if protection.sixes_only || protection.penalty_dice > 0 { 0.3 } else { 1.0 };
        if view.battle.modifiers.may_change(RollKind::Fire) {
            let modified = threats.shot_between(view, (threats.typical, spot), (target, view.spot(target)), protection);
            hardness *= modified.stop.max(0.01) / threats.shot(view, threats.typical, protection).stop.max(0.01);
        }
        let ripeness = if view.suppressed().has(target) { w.finish() / w.suppress } else { 1.0 };
        Sighting { target: Some((target, [hardness, ripeness])), in_cover: protection.cover, ..unrewarding }
    }
}
