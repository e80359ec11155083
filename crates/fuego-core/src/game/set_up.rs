//! Setting up: who goes first, the options of the force lists, minefields and deployment.

use fuego_table::{Facing, FeatureId, Point, SpotId};

use super::Game;
use crate::battle::{Deployment, Goal, Opening, Task};
use crate::roster::{Entry, State};
use crate::umpire::Umpire;
use crate::{Choice, Decision, Event, Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    pub(super) fn open(&mut self, umpire: &mut impl Umpire) {
        let (Opening::Deploy { first: chosen } | Opening::Ambush { ambusher: chosen }) = self.battle.opening;
        let side = chosen.unwrap_or_else(|| if umpire.roll_off() { Side::First } else { Side::Second });
        self.turn.phasing = side;
        self.watch_the_light(umpire);
        self.lay_drawn_mines(umpire);
        if self.battle.is_ambush() {
            self.spring_ambush(side, umpire);
        }
        self.offer_option(umpire);
    }

    /// Takes one answer in the set-up, and asks the next question.
    pub(super) fn set_up(&mut self, step: Choice<W>, umpire: &mut impl Umpire) {
        match (self.turn.pending, step) {
            (Decision::Option(option), Choice::Pick(alternative)) => {
                self.pick(option, alternative, umpire);
                return self.offer_option(umpire);
            }
            (Decision::LayMines, Choice::Spot(at)) => self.lay_mines(at, umpire),
            (Decision::Deploy(_), Choice::Place { stand, at, facing }) => {
                if !self.in_zone(stand, at) {
                    umpire.record(Event::Overflow { stand });
                }
                let fixed = self.deployment_of(stand).and_then(|deployment| deployment.facing);
                self.put(stand, at, fixed.unwrap_or(facing), self.hides_at(stand, at), umpire);
            }
            _ => return self.set_up_ambush(step, umpire),
        }
        self.offer_deployment(umpire);
    }

    fn pick(&mut self, option: usize, alternative: usize, umpire: &mut impl Umpire) {
        let offer = &self.roster().options[option];
        self.forces.waiting |= offer.alternatives[alternative].stands.fit();
        self.set_up.mines_to_lay[offer.side] += offer.alternatives[alternative].minefields;
        umpire.record(Event::Picked { option, alternative });
    }

    fn offer_option(&mut self, umpire: &mut impl Umpire) {
        while let Some(offer) = self.roster().options.get(usize::from(self.set_up.next_option)) {
            let option = usize::from(self.set_up.next_option);
            self.set_up.next_option += 1;
            // AA5: only the ambusher lays mines.
            if self.battle.is_ambush() && offer.side != self.ambush.ambusher && offer.offers_mines() {
                continue;
            }
            if offer.alternatives.len() > 1 {
                return self.ask(offer.side, Decision::Option(option));
            }
            self.pick(option, 0, umpire);
        }
        self.fate.rolls = self.battle.hand_of_fate;
        Side::BOTH.into_iter().for_each(|side| _ = self.meet_frictions(side, self.waiting(side)));
        // V5, V8: those who start aboard go wherever their vehicle does.
        for stand in self.forces.waiting {
            if let Some(vehicle) = self.stand(stand).carrier.filter(|&vehicle| vehicle != stand) {
                self.place_mut(stand).carrier = vehicle;
                self.forces.carried.insert(stand);
            }
        }
        self.forces.waiting -= self.forces.carried;
        self.forces.coming = self.forces.waiting & self.roster().late.fit();
        self.forces.waiting -= self.forces.coming;
        if self.battle.is_ambush() {
            self.ask(self.ambush.ambusher, Decision::Zone)
        } else {
            self.offer_deployment(umpire)
        }
    }

    /// The side without the first initiative sets up first.
    pub(super) fn offer_deployment(&mut self, umpire: &mut impl Umpire) {
        for side in [self.turn.phasing.enemy(), self.turn.phasing] {
            if self.battle.is_ambush() && side == self.turn.phasing && self.turn.initiatives == 0 {
                return self.ask(side, Decision::NameHead);
            }
            if self.set_up.mines_to_lay[side] > 0 {
                return self.ask(side, Decision::LayMines);
            }
            let due = self.due_to_deploy(side);
            if let Some(stand) = (due & self.roster().squads.fit()).first().or(due.first()) {
                return self.ask(side, Decision::Deploy(stand));
            }
        }
        if self.turn.initiatives == 0 {
            self.begin_initiative(self.turn.phasing, umpire)
        } else {
            self.offer_air_roll(umpire)
        }
    }

    /// The stands of which a side may put down any next. Fighting stands go down before those that keep with them.
    pub fn due_to_deploy(&self, side: Side) -> Stands<W> {
        let (waiting, roster) = (self.waiting(side), self.roster());
        let fighting = waiting & roster.fighting.fit();
        let order = [self.most_confined(fighting - roster.supporters.fit()), fighting, waiting];
        order.into_iter().find(|stands| !stands.is_empty()).unwrap_or_default()
    }

    /// Those of some stands whose zone is the smallest. They go down first, or others might take the only room they have.
    fn most_confined(&self, stands: Stands<W>) -> Stands<W> {
        if self.battle.deployments.len() <= 2 || self.turn.initiatives > 0 {
            return stands;
        }
        let spots = |stand: StandId| self.field.zones[self.stand(stand).deployment].iter().count();
        let least = stands.iter().map(spots).min();
        stands.filter(|stand| Some(spots(stand)) == least)
    }

    /// H1, O4, K3: whether a stand that is put in a feature now starts hidden.
    pub fn may_hide(&self, stand: StandId) -> bool {
        let own = self.stand(stand);
        self.turn.initiatives == 0
            && (self.battle.is_ambush()
                || self.battle.deployments[own.deployment].hidden
                || own.state == State::Hidden
                || self.roster().snipers.has(stand))
    }

    /// The terms on which a stand sets up, before the game and outside an ambush.
    fn deployment_of(&self, stand: StandId) -> Option<&Deployment> {
        self.battle.deployments.get(self.stand(stand).deployment).filter(|_| self.turn.initiatives == 0)
    }

    /// H1: whether a stand that is put on a spot now starts hidden.
    pub fn hides_at(&self, stand: StandId, at: SpotId) -> bool {
        let Some(feature) = self.table[at].feature else { return false };
        let types = self.deployment_of(stand).map_or(&[][..], |deployment| &deployment.hides_in);
        let hides_anywhere =
            types.is_empty() || self.stand(stand).state == State::Hidden || self.roster().snipers.has(stand);
        // Those in a hidden fortification are hidden with it.
        self.may_hide(stand) && (hides_anywhere || types.contains(&self.table[feature].terrain))
            || self.ground.unfound.has(feature)
    }

    /// Whether a stand on a spot leaves enough others to occupy what its deployment must.
    fn leaves_garrisons(&self, stand: StandId, at: SpotId) -> bool {
        let (own, roster) = (self.stand(stand), self.roster());
        let Some(garrisons) = self.field.garrisons.get(own.deployment).filter(|all| !all.is_empty()) else {
            return true;
        };
        let can_occupy = |each: StandId| {
            self.stand(each).deployment == own.deployment && roster[each].can_occupy() && !roster.supporters.has(each)
        };
        if self.turn.initiatives > 0 || !can_occupy(stand) {
            return true;
        }
        let fighters = self.alive(own.side) & roster.fighting.fit();
        let is_empty =
            |&&feature: &&FeatureId| !fighters.iter().any(|each| self.table[self.spot(each)].feature == Some(feature));
        // For each garrison, how many more features it needs and how many it has to choose from.
        let lacks = garrisons.iter().map(|(features, needed)| {
            let empty = features.iter().filter(is_empty).count();
            (features, needed.saturating_sub(features.len() - empty).min(empty), empty)
        });
        let owed: usize = lacks.clone().map(|(_, lacking, _)| lacking).sum();
        let tightest = lacks.filter(|&(_, lacking, _)| lacking > 0).min_by_key(|&(_, lacking, empty)| empty - lacking);
        self.waiting(own.side).filter(can_occupy).len() > owed
            || tightest.is_none_or(|(features, ..)| {
                features.iter().filter(is_empty).any(|&feature| self.table[at].feature == Some(feature))
            })
    }

    pub(super) fn put(&mut self, stand: StandId, at: SpotId, facing: Facing, hidden: bool, umpire: &mut impl Umpire) {
        self.forces.waiting.remove(stand);
        (self.place_mut(stand).spot, self.place_mut(stand).facing) = (at, facing);
        let own = self.stand(stand);
        if own.entry == Entry::Unmanned {
            self.forces.parked.insert(stand);
            return umpire.record(Event::Parked { stand, at });
        }
        self.forces.alive.insert(stand);
        self.markers.hidden.set(stand, hidden);
        self.forces.hid |= self.markers.hidden;
        umpire.record(Event::Deployed { stand, at, facing, hidden });
        // V8: a gun with a tow of its own starts hitched, unless it is where no tow could go.
        let limbered = own.carrier.filter(|&tow| tow == stand && !self.field.surface.closed.has(at));
        for other in self.passengers(stand) | Stands::from_iter(limbered) {
            self.board(other, stand, self.stand(other).towed, umpire);
        }
        if let Some(feature) = self.table[at].feature.filter(|_| !hidden) {
            self.find(feature, umpire);
        }
        if matches!(own.state, State::Pinned | State::Suppressed | State::Mounted)
            && (!self.forces.dead.has(stand) || own.profile.charge != 0)
        {
            self.markers.pinned.set(stand, own.state == State::Pinned);
            self.markers.suppressed.set(stand, own.state == State::Suppressed);
            self.markers.mounted.set(stand, own.state == State::Mounted);
            umpire.record(Event::Starts {
                stand,
                condition: self.condition(stand),
                mounted: self.markers.mounted.has(stand),
            });
        }
        if self.turn.initiatives > 0 {
            self.join_in(stand, umpire);
        }
    }

    /// Whether a spot is in the zone where a stand sets up.
    #[inline(always)]
    pub fn in_zone(&self, stand: StandId, at: SpotId) -> bool {
        if let Some(edge) = self.entrance(stand) {
            self.field.edge(edge).has(at)
        } else if self.battle.is_ambush() {
            self.table[at].feature.is_some_and(|feature| self.ambush.zone.has(feature))
        } else {
            self.field.zones[self.stand(stand).deployment].has(at)
        }
    }

    /// The middle of the zone where a stand sets up.
    pub fn zone_centre(&self, stand: StandId) -> Point {
        match self.entrance(stand) {
            Some(edge) => edge.nearest(self.table.layout.size * 0.5, self.table.layout.size),
            None if self.battle.is_ambush() => self.ambush_centre(),
            None => self.field.centre_of(self.stand(stand).deployment),
        }
    }

    /// T4: whether a stand can be put down on a spot, wherever that is.
    pub(super) fn fits(&self, stand: StandId, at: SpotId) -> bool {
        let (side, own) = (self.stand(stand).side, self.stand(stand));
        let keeps_out = own.state == State::Mounted || self.roster().vehicles.has(stand);
        // A latecomer cannot know who is hidden in a building.
        let is_closed =
            keeps_out && self.field.surface.closed.has(at) || self.turn.initiatives > 0 && self.table[at].structure;
        !is_closed
            && !self.is_unknown_ground(side, at)
            && self.at(self.revealed(side.enemy()), at).is_empty()
            && (!self.stand(stand).is_fighting() || self.room(side, at, Stands::NONE) > 0)
    }

    /// FG3: false for a bazooka with no rifle team at hand.
    pub(super) fn keeps_company(&self, stand: StandId, at: SpotId) -> bool {
        !self.roster().supporters.has(stand) || self.escorted(stand, at, Stands::NONE)
    }

    /// O4, K2: the stand keeps company there, is hidden if it must be, and leaves no feature empty that must be occupied.
    fn suits(&self, stand: StandId, at: SpotId) -> bool {
        let is_sought = |goal: &Goal| goal.task == Task::Reveal && !goal.takes_any && goal.stands.has(stand);
        let must_hide = self.roster().snipers.has(stand) || self.battle.victory.goals.iter().any(is_sought);
        self.keeps_company(stand, at)
            && (!must_hide || self.hides_at(stand, at) || !self.may_hide(stand))
            && self.leaves_garrisons(stand, at)
    }

    fn has_place(&self, stand: StandId, at: SpotId) -> bool {
        self.in_zone(stand, at) && self.fits(stand, at)
    }

    /// Hands over every spot where a stand can start. There is always one.
    pub fn deployment_spots<T>(&self, stand: StandId, take: impl FnOnce(&mut dyn Iterator<Item = SpotId>) -> T) -> T {
        let places = || self.table.spot_ids().filter(|&spot| self.has_place(stand, spot));
        let mut suitable = places().filter(|&spot| self.suits(stand, spot)).peekable();
        if suitable.peek().is_some() {
            return take(&mut suitable);
        }
        if places().next().is_some() {
            return take(&mut places());
        }
        // AA6: the zone is full, so it goes as near as it can; in an ambush, into a feature.
        let concealing = |spot: SpotId| self.battle.is_ambush() && self.table[spot].feature.is_some();
        let rank = |spot| u8::from(!self.fits(stand, spot)) * 2 + u8::from(!concealing(spot));
        take(&mut std::iter::once(self.best_spot(self.zone_centre(stand), rank)))
    }

    pub fn may_deploy(&self, stand: StandId, at: SpotId) -> bool {
        let is_ideal = |spot| self.in_zone(stand, spot) && self.suits(stand, spot) && self.fits(stand, spot);
        at.index() < self.table.spot_count()
            && (is_ideal(at)
                || !self.table.spot_ids().any(is_ideal)
                    && self.deployment_spots(stand, |mut spots| Iterator::any(&mut spots, |spot| spot == at)))
    }

    /// The spot of the lowest rank that is nearest to a point.
    pub(super) fn best_spot(&self, to: Point, rank: impl Fn(SpotId) -> u8) -> SpotId {
        let mut best = ((u8::MAX, f32::INFINITY), SpotId::default());
        for spot in self.table.spot_ids() {
            let range = self.table[spot].at.distance_squared(to);
            // Ranking is costly, and most spots could not be the best at any rank.
            if (0, range) < best.0
                && let order = (rank(spot), range)
                && order < best.0
            {
                best = (order, spot);
            }
        }
        best.1
    }

    /// O1, AA5: whether the deciding side can centre a minefield on a spot.
    pub fn may_mine(&self, at: SpotId) -> bool {
        let in_zone = |spot: SpotId| match self.battle.is_ambush() {
            true => !self.rules().ambush.mines_in_zone || self.in_ambush_zone(spot),
            false => self.field.zones[self.turn.decider as usize].has(spot),
        };
        at.index() < self.table.spot_count() && (in_zone(at) || !self.table.spot_ids().any(in_zone))
    }
}
