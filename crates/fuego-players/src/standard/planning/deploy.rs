//! Setting up: options, deployment and minefields.

use fuego_core::roster::Alternative;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, SpotId, SpotSet, Stream};

use crate::judgement::facts::{self, Minefield, Recruit, Site, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::Standard;
use crate::standard::knowledge::land::seat;
use crate::standard::knowledge::posts::{Part, Scale};
use crate::standard::knowledge::stakes::strength;

/// The merit of a place or an option that is worth one squad by rule of thumb.
const MERIT_OF_A_SQUAD: f32 = 4.0;

impl<const W: usize> Standard<W> {
    pub(crate) fn pick_option(&mut self, view: &View<W>, option: usize) -> Choice<W> {
        self.take_stock(view);
        let (roster, value) = (view.roster(), |stand| strength(view, stand, &self.w));
        // AA5: in an ambush, a minefield costs a stand.
        let price = view.mine_buyers().iter().map(value).reduce(f32::min).filter(|_| view.ambush().is_some());
        let terms = |(index, alternative): (usize, &Alternative)| {
            let (stands, minefields) = (alternative.stands, f32::from(alternative.minefields));
            let worth = stands.iter().map(value).sum::<f32>() + minefields * (self.w.mines - price.unwrap_or(0.0));
            let count = |kind| (stands & kind).len() as f32;
            let rating = |stand| f32::from(view.rating(stand).close_combat + view.rating(stand).rally);
            let terms = facts::Alternative {
                prior: 0.5 * MERIT_OF_A_SQUAD * worth,
                fighters: count(roster.fighting),
                commanders: count(roster.leaders),
                commissars: stands.iter().filter(|&stand| view.stand(stand).profile.commissar).count() as f32,
                ratings: (stands & roster.leaders).iter().map(rating).sum::<f32>() / 2.0,
                shells: count(roster.batteries),
                armour: count(roster.armour),
                minefields,
            };
            (index, terms.values())
        };
        let alternatives = Vec::from_iter(roster.options[option].alternatives.iter().enumerate().map(terms));
        Choice::Pick(self.judge.pick(&Facts::new(Question::Alternative, &[]), &alternatives).unwrap_or(0))
    }

    /// K3: brings on those who wait off the table, a platoon at a time, where its first stand would set up.
    pub fn enter(&mut self, view: &View<W>) -> Option<Choice<W>> {
        let (mut entering, roster) = (view.entering(), view.roster());
        while !entering.is_empty() {
            let order = [entering & roster.squads.fit(), entering & roster.fighting.fit(), entering];
            let first = order.into_iter().find_map(|stands| self.judge.any_of(stands))?;
            if let Some(choice) = self.enter_with(view, first) {
                return Some(choice);
            }
            entering.remove(first);
        }
        None
    }

    fn enter_with(&mut self, view: &View<W>, first: StandId) -> Option<Choice<W>> {
        let (to, facing) = self.place_for(view, first);
        let enter = |movers| Choice::Enter { movers, to, facing };
        let mates = view.roster().platoons[usize::from(view.stand(first).platoon.0)].fit() & view.entering();
        let fits = |movers: &Stands<W>| view.check(enter(*movers)).is_ok();
        let movers = mates
            .iter()
            .fold(Stands::one(first), |movers, mate| Some(movers.with(mate)).filter(fits).unwrap_or(movers));
        self.rethink();
        fits(&movers).then(|| enter(movers))
    }

    /// Sets up a platoon at a time, each in answer to those that are down. The list says nothing of which should go first.
    pub(crate) fn deploy(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        let (due, roster) = (view.due_to_deploy(view.side()), view.roster());
        let begun = due.filter(|stand| view.platoon(stand).meets(roster.fighting.fit()));
        let order = [begun & roster.squads.fit(), begun, due & roster.squads.fit(), due & roster.pcs.fit(), due];
        let stand = order.into_iter().find_map(|stands| dice.pick(stands)).unwrap_or_default();
        let (at, facing) = self.place_for(view, stand);
        Choice::Place { stand, at, facing }
    }

    fn place_for(&mut self, view: &View<W>, stand: StandId) -> (SpotId, Facing) {
        self.look(view);
        self.study_ground(view);
        if view.ambush().is_some() && view.initiatives() == 0 {
            self.pick_killing_ground(view);
        }
        let is_vehicle = view.roster().vehicles.has(stand);
        if is_vehicle {
            self.study_roads(view, stand);
        }
        self.obey(view, Stands::one(stand));
        let scale = self.scale(self.troop(view, Stands::one(stand)));
        let spots = if is_vehicle { view.table.outdoors() } else { self.ground.destinations.row() };
        // A commander goes with some of those that he commands.
        let hosts = view.alive(view.side()) & self.ours.under(Stands::one(stand)) & view.roster().fighting.fit();
        let is_commander = scale.troop.weight == 0.0 && hosts.iter().any(|host| view.in_zone(stand, view.spot(host)));
        let is_likely = |&spot: &SpotId| {
            view.in_zone(stand, spot)
                && (!is_commander || self.ours.on(spot).meets(hosts))
                && self.ours.room(view, spot, Stands::NONE) >= usize::from(view.stand(stand).is_fighting())
        };
        let gaps = self.gaps(view);
        let site = |spot| (spot, self.site(view, stand, &scale, spot, &gaps).values());
        let mut sites = Vec::from_iter(spots.iter().filter(is_likely).map(site));
        let facts = Facts::new(Question::Site, &[&self.recruit(view, stand, &scale).values()]);
        let mut at = self.judge.pick(&facts, &sites);
        // The terms of a deployment seldom rule a place out, and are costly to ask about for all.
        if at.is_none_or(|at| !view.may_deploy(stand, at)) {
            let site = |spot| (spot, self.site(view, stand, &scale, spot, &gaps).values());
            sites = view.deployment_spots(stand, |spots| spots.map(site).collect());
            at = self.judge.pick(&facts, &sites);
        }
        let at = at.unwrap_or_default();
        let facing = if view.stand(stand).profile.has_facing() {
            self.ambush.facing(view, at).unwrap_or_else(|| self.facing_from(view, at))
        } else {
            Default::default()
        };
        (at, facing)
    }

    /// The approaches that none of the side's stands sees yet, and those that stands on just one spot do.
    fn gaps(&self, view: &View<W>) -> [SpotSet; 2] {
        let land = self.lands[seat(view)].as_ref().map(|land| &land.approaches);
        let approaches = land.filter(|spots| spots.iter().next().is_some()).unwrap_or(&self.ground.approaches);
        let (mut unseen, mut seen_once) = (approaches.clone(), approaches.clone());
        for post in self.ground.posts.occupied.iter() {
            let words = seen_once.0.iter_mut().zip(&unseen.0).zip(view.table.sight(post).0);
            words.for_each(|((seen_once, unseen), sight)| *seen_once &= unseen | !sight);
            unseen.subtract(view.table.sight(post));
        }
        seen_once.subtract(unseen.row());
        [unseen, seen_once]
    }

    fn recruit(&self, view: &View<W>, stand: StandId, scale: &Scale) -> Recruit {
        let roster = view.roster();
        Recruit {
            squad: flag(roster.squads.has(stand)),
            crew: flag(roster.arcs.has(stand)),
            anti_tank: flag(view.stand(stand).profile.anti_tank),
            observer: flag(roster.batteries.has(stand)),
            commander: flag(scale.troop.weight == 0.0),
            vehicle: flag(roster.vehicles.has(stand)),
            led: flag(roster.led.has(stand)),
            punch: 4.0 * scale.troop.punch[1],
            mates_down: view.platoon(stand).len().min(4) as f32 / 2.0,
            to_come: ((view.waiting(view.side()) & roster.fighting.fit()).len() as f32).sqrt() / 2.0,
            late: flag(view.initiatives() > 0),
        }
    }

    #[inline]
    fn site(&self, view: &View<W>, stand: StandId, scale: &Scale, spot: SpotId, gaps: &[SpotSet; 2]) -> Site {
        let (table, of) = (view.table, |part| self.ground.posts.of(spot, part));
        let (mates, field) = (view.platoon(stand), self.ambush.field_of_fire(view, stand, spot));
        let square_feet = |spots: &SpotSet| {
            (table.sight(spot).count_shared(spots.row()) as f32 * table.spacing() * table.spacing() / 144.0).min(2.5)
        };
        Site {
            prior: MERIT_OF_A_SQUAD * (self.worth_of_site(view, stand, scale, spot) + self.w.overwatch * field)
                - self.temperament.whim * of(Part::Crowding),
            prize: eased(of(Part::OpenPrize) + of(Part::CoveredPrize)),
            danger: eased(2.0 * of(Part::Danger)),
            remoteness: of(Part::Remoteness).min(6.0),
            unclaimed: eased(of(Part::Unclaimed)),
            cover: of(Part::Cover),
            indoors: of(Part::Indoors),
            objective: of(Part::Objective),
            covering: of(Part::Covering),
            uncovered: 2.0 * square_feet(&gaps[0]),
            crossing: 2.0 * square_feet(&gaps[1]),
            watching: of(Part::Watching),
            lanes: square_feet(&self.ground.approaches),
            overlooked: of(Part::Overlooked),
            depth: table[spot].at.distance(self.ground.front) / 12.0,
            hidden: flag(view.hides_at(stand, spot)),
            with_mates: flag(self.ours.on(spot).meets(mates)),
            sees_mates: flag(!view.seeing(mates, spot).is_empty()),
            strangers: (self.ours.within(table[spot].feature) - mates).len().min(4) as f32 / 2.0,
            support: of(Part::Support).min(6.0) / 4.0,
            room: self.ours.room(view, spot, Stands::NONE).min(4) as f32 / 2.0,
            killing_ground: field,
            gateway: of(Part::Gateway),
            company: of(Part::Company) / 2.0,
        }
    }

    /// How good a spot is for a stand to start on, by rule of thumb.
    fn worth_of_site(&self, view: &View<W>, stand: StandId, scale: &Scale, spot: SpotId) -> f32 {
        let (w, table) = (&self.w, view.table);
        let placed = view.alive(view.side());
        if scale.troop.weight == 0.0 {
            let led = placed & view.roster().fighting.fit() & self.ours.under(Stands::one(stand));
            let seen = led.filter(|other| table.sees(spot, view.spot(other))).len() as f32;
            // Commanders spread themselves over the stands that have none.
            let lacking = !self.ours.near(spot).meets(view.roster().leaders.fit());
            let with = (led & self.ours.on(spot)).len() as f32 * if lacking { 1.0 } else { 0.3 };
            return w.together * (seen + with);
        }
        if view.roster().vehicles.has(stand) {
            return self.worth_to_vehicle(view, stand, spot);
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
        self.arrival(&post, scale) + w.together * company - w.apart * strangers - w.cramped * left_out as f32
            + w.sentry * watching
            + if hidden { w.concealment } else { 0.0 }
            + self.seclusion(view, stand, spot)
    }

    /// Mines go where the enemy will want to be: the cover by the killing ground, or the way to an objective or off the table.
    pub(crate) fn lay_mines(&mut self, view: &View<W>) -> Choice<W> {
        self.look(view);
        self.study_ground(view);
        let table = view.table;
        let lure = if view.ambush().is_some() { table[self.pick_killing_ground(view)].at } else { self.ground.front };
        let terms = |spot: SpotId| {
            let at = table[spot].at;
            let is_mined = view.minefields().iter().any(|minefield| view.mined_area(minefield).within(at, 2.0));
            let objectives = view.field.objectives.iter().map(|&feature| table[feature].centre().distance(at));
            let astray = objectives.reduce(f32::min).map_or(0.0, |inches| (inches - 5.0).abs() / 12.0);
            let terms = Minefield {
                prior: 0.0,
                cover: flag(table[spot].shelter.cover && !table[spot].structure),
                open_lane: flag(self.ground.approaches.has(spot)),
                feet_from_enemy: lure.distance(at) / 12.0,
                feet_from_objective: astray,
                on_exit_route: flag(!is_mined && self.ground.escape_route.contains(&spot)),
                gateway: self.ground.posts.of(spot, Part::Gateway),
            };
            let worth = 0.3 * terms.cover - 2.0 * astray - terms.feet_from_enemy + 3.0 * terms.on_exit_route
                - flag(is_mined || table[spot].paved);
            (spot, Minefield { prior: MERIT_OF_A_SQUAD * worth, ..terms }.values())
        };
        let sites = Vec::from_iter(table.spot_ids().filter(|&spot| view.may_mine(spot)).map(terms));
        Choice::Spot(self.judge.pick(&Facts::new(Question::Minefield, &[]), &sites).unwrap_or_default())
    }
}
