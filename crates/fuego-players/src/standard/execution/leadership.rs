//! Keeping commanders where they help, and out of harm's way.

use fuego_core::{StandId, Stands, View};
use fuego_table::SpotId;

use crate::standard::{Standard, greater};

/// The initiatives left at which even a lone commander will risk anything.
const LAST_CHANCE: f32 = 1.5;

/// R2: the best rally rating among some commanders.
pub(crate) fn best_rally<const W: usize>(view: &View<W>, leaders: Stands<W>) -> i8 {
    leaders.iter().map(|leader| view.rating(leader).rally).max().unwrap_or(0)
}

impl<const W: usize> Standard<W> {
    /// The fighting stands whose leadership changes when these move.
    pub(crate) fn affected(&self, view: &View<W>, movers: Stands<W>) -> Stands<W> {
        let fighting = view.alive(view.side()) & view.roster().fighting.fit();
        fighting & (movers | self.ours.under((movers & view.roster().leaders.fit()) - view.suppressed()))
    }

    /// Whether commanders are alone, or have a stand somewhere else that is shaken or cannot see a PC.
    pub(crate) fn is_wanted_elsewhere(&self, view: &View<W>, commanders: Stands<W>, at: SpotId) -> bool {
        let (led, shaken) = (self.affected(view, commanders), view.pinned() | view.suppressed());
        let away = led - self.ours.on(at);
        let adrift = |stand| {
            view.pcs_of(stand).meets(commanders) && view.seeing(view.pcs_of(stand), view.spot(stand)).is_empty()
        };
        away == led || away.meets(shaken) || away.iter().any(adrift)
    }

    /// R2: whether these commanders would better the rally of a suppressed stand on a spot, and leave none behind.
    pub(crate) fn would_help_rally(&self, view: &View<W>, commanders: Stands<W>, at: SpotId) -> bool {
        let gains = |stand: StandId| {
            let chain = view.superiors(stand);
            best_rally(view, chain & commanders) > best_rally(view, view.within_call(chain, at))
        };
        let is_needed =
            |leader| (self.ours.on(view.spot(leader)) & self.ours.under(commanders)).meets(view.suppressed());
        (self.ours.on(at) & view.suppressed()).iter().any(gains) && !commanders.iter().any(is_needed)
    }

    /// Commanders with no troops gain too little by running through fire, or by an even fight, unless it is a last chance.
    pub(crate) fn must_take_care(&self, view: &View<W>, movers: Stands<W>) -> bool {
        movers.within(view.roster().leaders.fit() - view.roster().fighting.fit())
            && self.plan.posture.left.is_none_or(|left| left > LAST_CHANCE)
    }

    /// The worth of commanders being where they can lead and rally `led`, if `movers` were at `to`.
    pub(crate) fn cohesion(&self, view: &View<W>, led: Stands<W>, movers: Stands<W>, to: SpotId) -> f32 {
        let place = |stand: StandId| if movers.has(stand) { to } else { view.spot(stand) };
        let shaken = view.pinned() | view.suppressed();
        let of_stand = |stand: StandId| {
            let (at, pcs) = (place(stand), view.pcs_of(stand));
            let (sight, near) = (view.table.sight(at), view.table.near(at));
            // On his own spot a PC can also take the stand along with him.
            let (mut control, mut help) = (if pcs.has(stand) { 1.0f32 } else { 0.0 }, 0.0f32);
            for leader in view.superiors(stand).iter().filter(|&leader| sight.has(place(leader))) {
                if pcs.has(leader) {
                    control = greater(control, if place(leader) == at { 1.0 } else { 0.6 });
                }
                if near.has(place(leader)) {
                    help = greater(help, 0.2 + f32::from(view.rating(leader).rally));
                }
            }
            let need = if view.roster().led.has(stand) { 1.0 } else { 0.4 };
            self.w.command * need * control + self.w.help * help * if shaken.has(stand) { 1.0 } else { 0.15 }
        };
        led.iter().map(of_stand).sum()
    }

    /// The loss to expect for commanders on a spot, who are safe only among squads in a feature (F9).
    pub(crate) fn peril(&self, view: &View<W>, commanders: Stands<W>, spot: SpotId) -> f32 {
        let squads = view.alive(view.side()) & view.roster().squads.fit();
        let alone = if !self.ours.near(spot).meets(squads) { self.w.cover } else { 0.0 };
        let concealed = commanders.meets(view.hidden()) && commanders.within(self.ours.on(spot));
        if concealed || self.ours.within(view.table[spot].feature).meets(squads) {
            return alone;
        }
        let worth: f32 = commanders.iter().map(|stand| self.stakes.worth(stand)).sum();
        alone + self.w.danger * worth * self.post(view, spot, false).outlook.danger
    }
}
