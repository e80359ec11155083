//! Moves for vehicles, which fear other things than infantry does and have only a few moves to spend.

use fuego_core::battle::{Goal, Reward, Task};
use fuego_core::game::{Melee, Minefield, Position};
use fuego_core::odds::close_combat_chance;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Edge, Facing, SpotId};

use super::journey::Journey;
use crate::judgement::facts::{Chore, Driver, Halt, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::distances;
use crate::standard::knowledge::exposure::{Exposure, FILE, Leg};
use crate::standard::knowledge::posts::{Part, closeness};
use crate::standard::knowledge::threats::Shot;
use crate::standard::{Plan, Standard, best_by, lesser};

/// The share of the enemy's best shot at a vehicle that it expects to take for being in his sight.
const UNDER_GUNS: f32 = 0.7;
/// The same for an assault that his infantry could make.
const STALKED: f32 = 0.2;
/// The share of the game for which a vehicle leaves the scouting to the infantry.
const PATIENCE: f32 = 0.6;
/// The chance that a hidden anti-tank weapon destroys what it fires at, and that a machine gun stops it.
const AMBUSHED: [f32; 2] = [0.35, 0.1];

/// The worth of having friendly squads close by, for each unit of closeness.
const ESCORT: f32 = 0.05;
/// How much keener than infantry a vehicle is to get forward in an attack, and to have a shot.
const SPEARHEAD: f32 = 2.0;
const GUNNERY: f32 = 2.0;
/// The most places whose way is worked out for one look, which ends at one with this chance of keeping the initiative.
const HALTS_TRIED: usize = 6;
const SAFE_ENOUGH: f32 = 0.95;

/// The merit of an assault for which no drive is worth giving it up.
const SURE_ASSAULT: f32 = 4.0;
/// The merit that a drive has besides, if it is toward an exit that wins the game.
const DASH: f32 = 4.0;

/// How many move actions each spot is from some goals, for one type of vehicle.
pub(crate) struct Roadmap {
    kind: usize,
    goals: Vec<SpotId>,
    minefields: Vec<Minefield>,
    moves: Vec<f32>,
    /// The vehicle that last used it.
    driver: StandId,
}

impl<const W: usize> Standard<W> {
    /// The edge that a vehicle has to leave by, and the gain if it does.
    fn way_out(&self, view: &View<W>, vehicle: StandId) -> Option<(Edge, f32)> {
        view.open_goals(view.side()).find_map(|goal| match goal.task {
            Task::Exit(edge, _) if view.passengers(vehicle).with(vehicle).meets(goal.stands.fit()) => {
                Some((edge, self.stakes.goal(goal)))
            }
            _ => None,
        })
    }

    /// One that only scores by leaving also costs points if it is lost, so it takes more care.
    fn wins_by_leaving(&self, view: &View<W>, vehicle: StandId) -> bool {
        let is_decisive = |goal: &Goal| goal.reward == Reward::Win && matches!(goal.task, Task::Exit(..));
        view.open_goals(view.side()).any(|goal| is_decisive(goal) && goal.stands.has(vehicle))
    }

    /// A vehicle that wins by leaving has few moves in an initiative, and must not wait behind volleys that will end it.
    pub(crate) fn must_dash(&self, view: &View<W>, stand: StandId) -> bool {
        view.roster().vehicles.has(stand) && self.wins_by_leaving(view, stand)
    }

    /// Puts a vehicle's roadmap first.
    pub(crate) fn study_roads(&mut self, view: &View<W>, vehicle: StandId) {
        let nearest = || self.ground.goals.iter().filter_map(|&goal| view.table.spot_nearest(goal)).collect();
        let (kind, goals) = (
            view.stand(vehicle).kind,
            self.way_out(view, vehicle)
                .map_or_else(nearest, |(edge, _)| view.field.edge(edge).iter().collect::<Vec<_>>()),
        );
        let known = self
            .roadmaps
            .iter()
            .position(|map| map.kind == kind && map.goals == goals && map.minefields == view.minefields());
        let place = known.or(self.roadmaps.iter().position(|map| map.driver == vehicle)).unwrap_or_else(|| {
            self.roadmaps.push(Roadmap {
                kind,
                goals: Vec::new(),
                minefields: Vec::new(),
                moves: Vec::new(),
                driver: vehicle,
            });
            self.roadmaps.len() - 1
        });
        self.roadmaps.swap(0, place);
        if known.is_none() {
            distances::by_road(view, vehicle, &goals, &mut self.roadmaps[0].moves);
            (self.roadmaps[0].kind, self.roadmaps[0].goals) = (kind, goals);
            view.minefields().clone_into(&mut self.roadmaps[0].minefields);
        }
    }

    /// One enemy's fire at a vehicle on a spot.
    fn shot_at_vehicle(&self, view: &View<W>, gun: StandId, (vehicle, at, facing): (StandId, SpotId, Facing)) -> Shot {
        (&view.odds_of(view.aim(view.position(gun), Position { stand: vehicle, at, facing }))).into()
    }

    /// The chance that hidden fire stops armour on a spot.
    fn lurking_for_armour(&self, view: &View<W>, at: SpotId) -> f32 {
        let (unseen, roster) = (view.unseen(), view.roster());
        let menace = |gun: StandId| AMBUSHED[usize::from(!view.stand(gun).profile.anti_tank)];
        let menace: f32 = (unseen & roster.tank_killers.fit()).iter().map(menace).sum();
        (self.threats.lurking(at) / self.w.lurking.max(0.1) * menace
            / (unseen & roster.armed.fit()).len().max(1) as f32)
            .min(0.6)
    }

    pub(crate) fn exposure_of_armour(&self, view: &View<W>, vehicle: StandId, leg: Leg<W>) -> Exposure {
        let (table, Leg { from, to, .. }) = (view.table, leg);
        let facing = if from == to { view.facing(vehicle) } else { Facing::toward(table[to].at - table[from].at) };
        let alert = view.gunners(view.side().enemy()) - view.no_fire() - leg.blinded;
        let (mut worst, mut most) = (None, Shot::default());
        let path = view.path(from, to, leg.assault);
        let watchers = Self::watchers(view, &path, to, self.threats.known & alert & view.roster().tank_killers.fit());
        for (index, &point) in path.iter().enumerate() {
            if index == 0 && from != to && !leg.assault && view.is_retreat(view.side(), from, to) {
                continue;
            }
            let hidden = self.lurking_for_armour(view, point);
            if hidden > most.stop && !view.is_shrouded(vehicle, point) {
                (worst, most) = (None, Shot { miss: 1.0 - hidden, stop: hidden, kill: 0.8 * hidden });
            }
            for gun in view.able_to_harm(watchers[index], vehicle, point) {
                let shot = self.shot_at_vehicle(view, gun, (vehicle, point, facing));
                if shot.stop > most.stop {
                    (worst, most) = (Some((gun, point)), shot);
                }
            }
        }
        let exposure = |shot: Shot, worst| Exposure {
            keep: 1.0 - shot.stop,
            through: [if shot.stop > 0.0 { shot.miss } else { 1.0 }; FILE],
            harm: shot.kill + (shot.stop - shot.kill) * self.w.stopped,
            worst,
        };
        let mines = |minefield| view.battle.odds.of(view.mine_roll(minefield, vehicle)).into();
        let crossed = view.minefields().iter().filter(|minefield| view.sets_off(minefield, vehicle, from, to));
        // FG13: one that bogs makes no contact.
        let bogging = if leg.assault { distances::bogging(view, vehicle, from, to) } else { Default::default() };
        let mired = Exposure { through: [1.0 - bogging.chance; FILE], harm: bogging.stuck, ..Exposure::NONE };
        crossed
            .fold(exposure(most, worst).then(mired), |so_far, minefield| so_far.then(exposure(mines(minefield), None)))
    }

    /// The gain that a vehicle on a spot can expect from its next shot.
    fn gunnery(&self, view: &View<W>, vehicle: StandId, at: SpotId) -> f32 {
        let targets = view.nearest(view.unshielded(view.open_to(vehicle, at, self.threats.eyes(at))), at);
        let gain = |target: StandId| {
            let shot = Shot::from(&view.odds_of(view.aim(view.position_at(vehicle, at), view.position(target))));
            self.stakes.worth(target) * shot.stop
        };
        best_by(targets, gain).map_or(0.0, |(_, gain)| gain)
    }

    /// The share of its worth that a vehicle on a spot can expect to lose in the enemy's initiative.
    fn peril_to_vehicle(&self, view: &View<W>, vehicle: StandId, at: SpotId) -> f32 {
        let (alone, able) = (Stands::one(vehicle), view.gunners(view.side().enemy()));
        let guns = view.able_to_harm(self.threats.eyes(at) & able, vehicle, at);
        let facing = if guns.is_empty() { Facing::default() } else { self.facing_for(view, alone, at) };
        let harm = |gun: StandId| {
            let shot = self.shot_at_vehicle(view, gun, (vehicle, at, facing));
            (shot.kill + (shot.stop - shot.kill) * self.w.suppress) * if view.in_arc(gun, at) { 1.0 } else { 0.5 }
        };
        let stalkers = ((self.threats.known & able) - view.pinned()).filter(|enemy| {
            (view.spot(enemy) == at || view.table.around(at).has(view.spot(enemy))) && view.may_assault(enemy, vehicle)
        });
        let lead =
            (!stalkers.is_empty()).then(|| view.modifiers(Melee { attackers: stalkers, defenders: alone })).flatten();
        let stalked = lead.map_or(0.0, |[attack, defence]| close_combat_chance(attack + 1 - defence));
        UNDER_GUNS * guns.iter().map(harm).sum::<f32>().min(1.0) + STALKED * stalked
    }

    /// The worth of being one move action nearer to its goal.
    fn haste(&self, view: &View<W>, vehicle: StandId) -> f32 {
        let lateness = self.lateness(view, vehicle);
        match self.way_out(view, vehicle) {
            Some((_, gain)) => {
                gain * (if self.wins_by_leaving(view, vehicle) { 0.2 } else { 0.03 } + 0.3 * lateness * lateness)
            }
            None if view.roster().armed.has(vehicle) || !view.passengers(vehicle).is_empty() => {
                self.ground.advance * (1.0 + SPEARHEAD * self.stakes.mood.max(0.0))
            }
            None => 0.0,
        }
    }

    /// From 0 to 1, as time runs out. There is nothing to wait for once no squad is left to clear the way.
    fn lateness(&self, view: &View<W>, vehicle: StandId) -> f32 {
        let side = view.stand(vehicle).side;
        if (view.alive(side) | view.waiting(side)).meets(view.roster().squads.fit()) {
            self.stakes.elapsed
        } else {
            1.0
        }
    }

    /// A vehicle does not go first into cover that infantry may be hiding in.
    #[inline]
    pub(crate) fn is_blind(&self, view: &View<W>, vehicle: StandId, to: SpotId) -> bool {
        self.threats.suspects.has(to) && self.lateness(view, vehicle) < PATIENCE
    }

    /// What a spot is worth to the vehicle whose roadmap is first.
    pub(crate) fn worth_to_vehicle(&self, view: &View<W>, vehicle: StandId, at: SpotId) -> f32 {
        self.halt(view, vehicle, at).0
    }

    /// The same, with what it is made of.
    fn halt(&self, view: &View<W>, vehicle: StandId, at: SpotId) -> (f32, Halt) {
        let (w, posts, roster) = (&self.w, &self.ground.posts, view.roster());
        let others = (view.alive(view.side()) & roster.fighting.fit()).without(vehicle);
        let vacancy = 1.0 - self.threats.lurking_in(at).min(1.0);
        let claims =
            view.objectives_at(at).filter(|&feature| view.inside(others | self.threats.known, feature).is_empty());
        let claims = vacancy * claims.fold(0.0, |sum, feature| sum + self.stakes.features[feature.index()]);
        let (is_seen, squads) = (!self.threats.eyes(at).is_empty(), others & roster.squads.fit());
        let nearest =
            squads.iter().map(|squad| view.table.distance_squared(at, view.spot(squad))).fold(f32::MAX, lesser);
        let halt = Halt {
            gunnery: if is_seen { self.gunnery(view, vehicle, at) } else { 0.0 },
            peril: self.peril_to_vehicle(view, vehicle, at),
            lurking: self.threats.lurking(at).min(2.0),
            moves_to_go: self.roadmaps[0].moves[at.index()].min(30.0) / 4.0,
            cover: posts.of(at, Part::Cover),
            objective: posts.of(at, Part::Objective),
            support: posts.of(at, Part::Support).min(6.0) / 4.0,
            escort: closeness(nearest.sqrt()),
            closeness: posts.of(at, Part::Closeness),
            overlooked: posts.of(at, Part::Overlooked),
            ..Halt::default()
        };
        let fight = GUNNERY * w.fire * halt.gunnery - self.stakes.worth(vehicle) * halt.peril + ESCORT * halt.escort;
        let worth = self.dread_of_loss(view, vehicle) * fight + claims + 0.3 * w.cover * halt.cover;
        (worth - 4.0 * self.haste(view, vehicle) * halt.moves_to_go, halt)
    }

    fn driver(&self, view: &View<W>, vehicle: StandId) -> Driver {
        let roster = view.roster();
        Driver {
            armoured: flag(roster.armour.has(vehicle)),
            armed: flag(roster.armed.has(vehicle)),
            leaving: flag(self.way_out(view, vehicle).is_some()),
            lateness: self.lateness(view, vehicle),
            worth: eased(self.stakes.worth(vehicle)) / 2.0,
            enemy_anti_tank: flag(view.alive(view.side().enemy()).meets(roster.anti_tank.fit())),
            last_move: flag(view.moves_left(vehicle) == 1),
        }
    }

    pub(crate) fn consider_driving(&mut self, view: &View<W>, vehicle: StandId) {
        let (movers, from, worth) = (Stands::one(vehicle), view.spot(vehicle), self.stakes.worth(vehicle));
        self.consider_exit(view, movers, from);
        self.study_roads(view, vehicle);
        // One that has to get away does not stop to fight at close quarters.
        if self.way_out(view, vehicle).is_none() {
            let earlier = self.candidates.len();
            self.consider_assaults(view, &self.group(view, movers, from, None));
            (earlier..self.candidates.len()).for_each(|candidate| self.work_out(view, candidate));
            // It has few moves, so a drive would cost it an assault that it has now.
            if self.hopes.best_so_far() > SURE_ASSAULT {
                return;
            }
        }
        let stay = self.worth_to_vehicle(view, vehicle, from);
        let hurdle = stay + self.w.inertia + self.w.hiding * self.exposed_by(view, movers);
        let is_open = |&to: &SpotId| {
            to != from
                && view.may_go(vehicle, from, to, false)
                && !self.is_blind(view, vehicle, to)
                && !self.route.has_failed(view, movers, to)
                && self.ours.room(view, to, movers) > 0
        };
        let halt = |to| {
            let bogging = distances::bogging(view, vehicle, from, to);
            let mired = self.haste(view, vehicle) * bogging.delay + worth * bogging.stuck;
            let (worth, halt) = self.halt(view, vehicle, to);
            let gain = worth - hurdle - mired;
            ((to, gain), Halt { prior: 6.0 * gain, mired: bogging.chance, ..halt }.values())
        };
        let mut halts = Vec::from_iter(
            view.table.moves(from).iter().filter(is_open).map(halt).filter(|&((_, gain), _)| gain > 0.0),
        );
        let facts = Facts::new(Question::Halt, &[&self.driver(view, vehicle).values()]);
        for _ in 0..HALTS_TRIED {
            let Some((to, gain)) = self.judge.pick(&facts, &halts) else { break };
            halts.retain(|&((other, _), _)| other != to);
            if view.check(Choice::Move { movers, to, facing: Facing::default() }).is_ok() {
                let exposure = self.exposure(view, Leg::walk(movers, from, to));
                let gain = gain * exposure.through[0] - worth * exposure.harm * self.dread_of_loss(view, vehicle);
                let drive = Plan::Go(Journey { movers, launch: from, to, assault: None });
                let urgency = if self.must_dash(view, vehicle) { DASH } else { 0.0 };
                self.offer_urgent_chore(drive, gain, exposure.keep, Chore { drive: 1.0, ..Chore::default() }, urgency);
                if exposure.keep > SAFE_ENOUGH {
                    break;
                }
            }
        }
    }

    /// A vehicle that has to leave the table is of no use if it is only kept safe.
    fn dread_of_loss(&self, view: &View<W>, vehicle: StandId) -> f32 {
        let at_first = if self.wins_by_leaving(view, vehicle) { 0.5 } else { 1.0 };
        self.way_out(view, vehicle).map_or(1.0, |_| (at_first - 1.3 * self.lateness(view, vehicle)).max(0.0))
    }
}
