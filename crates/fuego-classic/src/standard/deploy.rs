//! Setting up: options, deployment and minefields.

use fuego_core::roster::Alternative;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, FeatureId, SpotId, Stream, Table, mix};

use super::posts::Scale;
use super::stakes::strength;
use super::{Standard, best_by};

/// A chance liking for a spot. Most of it is one draw for each feature, so that those with many spots are not favoured.
pub(crate) fn fancy_for(table: &Table, spot: SpotId, whim: u64, dice: &mut Stream) -> f32 {
    let place = table[spot].feature.map_or(spot.index() << 16, FeatureId::index);
    let chance = (mix(whim ^ place as u64) >> 40) as f32 / (1 << 24) as f32;
    chance + 0.2 * dice.fraction()
}

impl<const W: usize> Standard<W> {
    pub(super) fn pick_option(&mut self, view: &View<W>, option: usize) -> Choice<W> {
        let value = |stand| strength(view, stand, &self.w);
        // AA5
        let price =
            if view.ambush().is_some() { view.mine_buyers().iter().map(value).fold(f32::MAX, f32::min) } else { 0.0 };
        let worth = |alternative: &Alternative| {
            let mines = if alternative.minefields > 0 {
                f32::from(alternative.minefields) * (self.w.mines - price)
            } else {
                0.0
            };
            alternative.stands.iter().map(value).sum::<f32>() + mines
        };
        let alternatives = &view.roster().options[option].alternatives;
        Choice::Pick(best_by(0..alternatives.len(), |index| worth(&alternatives[index])).map_or(0, |(index, _)| index))
    }

    /// K3: brings on those who wait off the table, a platoon at a time, where its first stand would set up.
    pub fn enter(&mut self, view: &View<W>, dice: &mut Stream) -> Option<Choice<W>> {
        let (entering, roster) = (view.entering(), view.roster());
        let first = [roster.squads, roster.fighting]
            .into_iter()
            .find_map(|kind| (entering & kind.fit()).first())
            .or(entering.first())?;
        let (to, facing) = self.place_for(view, first, dice);
        let enter = |movers| Choice::Enter { movers, to, facing };
        let mates = roster.platoons[usize::from(view.stand(first).platoon.0)].fit() & entering;
        let fits = |movers: &Stands<W>| view.check(enter(*movers)).is_ok();
        let movers = mates
            .iter()
            .fold(Stands::one(first), |movers, mate| Some(movers.with(mate)).filter(fits).unwrap_or(movers));
        self.settled = Default::default();
        self.threats.version = self.threats.version.wrapping_add(1);
        self.ground.forget_goals();
        fits(&movers).then(|| enter(movers))
    }

    pub(super) fn deploy(&mut self, view: &View<W>, stand: StandId, dice: &mut Stream) -> Choice<W> {
        let (at, facing) = self.place_for(view, stand, dice);
        Choice::Place { stand, at, facing }
    }

    fn place_for(&mut self, view: &View<W>, stand: StandId, dice: &mut Stream) -> (SpotId, Facing) {
        self.look(view);
        self.study_ground(view);
        if view.ambush().is_some() && view.initiatives() == 0 {
            self.pick_killing_ground(view);
        }
        if view.roster().vehicles.has(stand) {
            self.study_roads(view, stand);
        }
        self.obey(view, Stands::one(stand));
        let post = self.orders.posts.get(usize::from(view.stand(stand).platoon.0)).copied().flatten();
        let post = post.filter(|_| view.stand(stand).is_fighting() && view.initiatives() == 0);
        let mut best = (f32::MIN, None);
        let scale = self.scale(self.troop(view, Stands::one(stand)));
        let whim = dice.word();
        let spots =
            if view.roster().vehicles.has(stand) { view.table.outdoors() } else { self.ground.destinations.row() };
        for spot in spots.iter().filter(|&spot| view.in_zone(stand, spot)) {
            let merit =
                self.merit(view, stand, &scale, spot) + self.w.variety * fancy_for(view.table, spot, whim, dice);
            let merit = if post == Some(spot) { f32::MAX } else { merit };
            if merit > best.0
                && self.ours.room(view, spot, Stands::NONE) >= usize::from(view.stand(stand).is_fighting())
                && view.may_deploy(stand, spot)
            {
                best = (merit, Some(spot));
            }
        }
        let anywhere = || {
            view.deployment_spots(stand, |spots| best_by(spots, |spot| self.merit(view, stand, &scale, spot)))
                .map(|(spot, _)| spot)
        };
        let at = best.1.or_else(anywhere).unwrap_or_default();
        let facing = if view.stand(stand).profile.has_facing() {
            self.ambush.facing(view, at).unwrap_or_else(|| self.facing_from(view, at))
        } else {
            Default::default()
        };
        (at, facing)
    }

    /// How good a spot is for a stand to start on.
    pub(super) fn merit(&self, view: &View<W>, stand: StandId, scale: &Scale, spot: SpotId) -> f32 {
        let (w, table) = (&self.w, view.table);
        let placed = view.alive(view.side());
        let outlook = w.overwatch * self.ambush.field_of_fire(view, stand, spot);
        if scale.troop.weight == 0.0 {
            let led = placed & view.roster().fighting.fit() & self.ours.under(Stands::one(stand));
            let seen = led.filter(|other| table.sees(spot, view.spot(other))).len() as f32;
            // Commanders spread themselves over the stands that have none.
            let lacking = !self.ours.near(spot).meets(view.roster().leaders.fit());
            let with = (led & self.ours.on(spot)).len() as f32 * if lacking { 1.0 } else { 0.3 };
            return w.together * (seen + with) + 3.0 * outlook;
        }
        if view.roster().vehicles.has(stand) {
            return self.worth_to_vehicle(view, stand, spot) + outlook;
        }
        let mut post = self.post(view, spot, false);
        let hidden = view.hides_at(stand, spot);
        if hidden {
            post.outlook.danger *= 0.3;
        }
        post.unclaimed *= w.garrison;
        let mates = view.roster().platoons[usize::from(view.stand(stand).platoon.0)].fit() & placed;
        let company = match mates.first().map(|first| view.spot(first)) {
            None => 0.0,
            Some(_) if mates.meets(self.ours.on(spot)) => 1.0,
            Some(anchor) if table.sees(anchor, spot) => 0.7,
            Some(_) => 0.0,
        };
        // A platoon that has to move needs room for the squads still to come.
        let to_come = view.roster().platoons[usize::from(view.stand(stand).platoon.0)].fit()
            & (view.waiting(view.side()) | view.entering())
            & view.roster().led.fit();
        let must_move = self.stakes.mood >= 0.0 && view.ambush().is_none() && view.roster().led.has(stand);
        let left_out =
            if must_move { to_come.len().min(3).saturating_sub(self.ours.room(view, spot, Stands::NONE)) } else { 0 };
        let strangers = (self.ours.near(spot) - mates).len() as f32;
        let watching = if self.stakes.mood < 0.0 || view.stand(stand).profile.arc || view.roster().snipers.has(stand) {
            self.ground.lanes(view, spot).min(2.5)
        } else {
            0.0
        };
        self.arrival(&post, scale) + outlook + w.together * company - w.apart * strangers - w.cramped * left_out as f32
            + w.sentry * watching
            + if hidden { w.concealment } else { 0.0 }
            + self.seclusion(view, stand, spot)
    }

    /// Mines go where the enemy will want to be: the cover by the killing ground, or the way to an objective or off the table.
    pub(super) fn lay_mines(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        self.look(view);
        self.study_ground(view);
        let table = view.table;
        let lure = if view.ambush().is_some() { table[self.pick_killing_ground(view)].at } else { self.ground.front };
        let mut best = (f32::MIN, SpotId::default());
        for spot in table.spot_ids() {
            let at = table[spot].at;
            let mined = view.minefields().iter().any(|minefield| view.mined_area(minefield).within(at, 2.0));
            let objective = view
                .field
                .objectives
                .iter()
                .map(|&feature| table[feature].centre().distance(at))
                .fold(f32::MAX, f32::min);
            let approach = if view.field.objectives.is_empty() { 0.0 } else { -(objective - 5.0).abs() / 6.0 };
            let cover = f32::from(u8::from(table[spot].shelter.cover && !table[spot].structure));
            let merit =
                0.3 * cover + approach - lure.distance(at) / 12.0 - f32::from(u8::from(mined || table[spot].paved))
                    + self.w.variety * dice.fraction();
            let merit = merit + if !mined && self.ground.escape_route.contains(&spot) { 3.0 } else { 0.0 };
            if merit > best.0 && view.may_mine(spot) {
                best = (merit, spot);
            }
        }
        Choice::Spot(best.1)
    }
}
