//! A view as numbers. None names a scenario or a type of stand, and all odds come from the rules in force.

use fuego_core::battle::{Reward, Task};
use fuego_core::reinforcements::Policy;
use fuego_core::{Condition, RallyResult, Side, StandId, Stands, View};
use fuego_table::{FeatureId, Protection};

use super::firefight::{Firefight, Post, posts};
use crate::judgement::facts::{eased, facts, flag};
use crate::standard::race::{self, Race};
use crate::standard::{lead, reserves};

facts! {
    /// One side of a view. Most counts are square roots, and most of the rest are shares of its fighting stands.
    Standing {
        firepower,
        fighting_stands,
        suppressed,
        pinned,
        in_cover,
        hidden,
        still_to_come,
        armour,
        anti_tank,
        shellfire,
        commanders,
        /// The suppressed stands that one roll each would rally.
        rallies_to_come,
        losses_to_spare,
        fate_rolls,
        has_initiative,
        ambusher,
        exposed,
        morale,
        free_to_move,
        night,
        alone,
        out_of_command,
        no_fire,
        stands_suppressed,
        fortified,
        reckless,
        /// S5: they would come back if they were killed.
        wave,
        minefields,
        aircraft,
        /// RF1, P5: it can call for help, and the factions that have joined nobody lean its way.
        calls,
        leaning,

        wins_on_time,
        time_to_wait,
        last_initiatives,
        shortness_of_time,
        /// The clock is rolled as its initiatives end.
        rolls_the_clock,
        goal_share,
        about_to_win,
        must_leave,
        lead,
        late_lead,
        /// The lead, with the objectives that it has just walked into.
        lead_to_come,
        near_sudden_death,
        points_at_stake,

        distance_to_goal,
        least_distance_to_goal,
        garrison,
        ready_garrison,
        objectives_manned,
        objectives_just_taken,
        /// Those that it lacks, that no enemy is known to be in, and that one move would reach.
        objectives_open,

        best_volley,
        second_volley,
        best_kill,
        firers,
        targets,
        observers,
        enemies_in_reach,
        suppressed_enemies_in_reach,
        best_assault,
        objective_assault,
        closeness,
    }
}

/// Both sides of a view, the viewer's first.
#[derive(Clone, Copy, Debug)]
pub struct Features(pub(crate) [Standing; 2]);

pub fn features<const W: usize>(view: &View<W>) -> Features {
    let (side, enemy) = (view.side(), view.side().enemy());
    let ([own, theirs], lead) = (&posts(view), lead(view, side));
    let of = |side: Side, posts: &[Post<W>], enemies: &[Post<W>], lead: i32| {
        let mut standing = Standing::default();
        standing.count_forces(view, side, posts);
        standing.read_the_race(view, side, lead);
        standing.survey_objectives(view, side, posts, lead);
        standing.weigh(Firefight::of(view, side, posts, enemies));
        standing
    };
    Features([of(side, own, theirs, lead), of(enemy, theirs, own, -lead)])
}

fn root(count: usize) -> f32 {
    (count as f32).sqrt()
}

impl Standing {
    fn count_forces<const W: usize>(&mut self, view: &View<W>, side: Side, posts: &[Post<W>]) {
        let (roster, table, rounds) = (view.roster(), view.table, race::rounds_left(view));
        let to_come = view.coming(side) | view.waiting(side) | view.entering();
        let all = (view.alive(side) | to_come | view.carried(side)) & roster.sides[side].fit();
        let (fighting, seen) = (all & roster.fighting.fit(), view.alive(side) - view.unseen());
        let each = 1.0 / fighting.len().max(1) as f32;
        let share = |stands: Stands<W>| (stands & fighting).len() as f32 * each;
        let (mut stops, mut morale) = (0.0, 0.0);
        for stand in fighting {
            let odds = view.battle.odds.of(view.roll(stand, 0, Protection::COVER));
            stops += (odds[Condition::Suppressed] + odds[Condition::Dead]) as f32 * flag(!view.suppressed().has(stand));
            morale += f32::from(view.morale(stand) as u8) - 1.0;
            self.reckless += each * flag(view.stand(stand).reckless);
        }
        for post in posts {
            let (shelter, here) = (table[post.at].shelter, share(post.stands));
            let is_watched = post.enemies.meets(roster.fighting.fit());
            let is_adrift = |stand| !view.guides(stand).iter().any(|guide| table.sees(post.at, view.spot(guide)));
            self.in_cover += here * flag(shelter.cover);
            self.fortified += here * flag(shelter.sixes_only || table[post.at].structure);
            self.exposed += 2.0 * here * flag(!shelter.cover && is_watched);
            self.alone += each * flag((post.stands & fighting).len() == 1);
            self.out_of_command += share((post.stands & roster.led.fit()).filter(is_adrift));
        }
        let shells = |stand: StandId| {
            let weapon = view.stand(stand).weapon;
            weapon.map_or(0.0, |weapon| f32::from(weapon.he) * f32::from(view.missions(stand)).min(rounds) / 24.0)
        };
        let rallies = |stand| {
            view.rally_roll_at(stand, view.spot(stand), Condition::Suppressed, false).chance(RallyResult::Rallied)
                as f32
        };
        let unseen_mines = if side == view.side() { 0 } else { view.unseen_minefields() };
        let leaning = view.battle.politics.as_ref().map_or(0, |politics| {
            let courtship = view.courtship();
            courtship.unaligned().map(|faction| (politics.sign(side) * courtship.leaning(faction)).max(0)).sum()
        });
        let has_fleet = view.battle.air.as_ref().is_some_and(|air| !air.fleets[side].is_empty());
        let is_wave = view.battle.wave_pools[side] > 0;
        self.firepower = (8.0 * stops).sqrt() / 2.0;
        self.fighting_stands = root(fighting.len()) / 2.0;
        self.suppressed = 2.0 * share(view.suppressed());
        self.pinned = 2.0 * share(view.pinned());
        self.in_cover += share(view.unseen());
        self.hidden = share(view.hidden());
        self.still_to_come = share(to_come);
        self.armour = root((fighting & roster.armour.fit()).len());
        self.anti_tank = root((fighting & roster.anti_tank.fit()).len());
        self.shellfire = (all & roster.batteries.fit()).iter().map(shells).sum::<f32>().sqrt();
        self.commanders = (all & roster.leaders.fit()).len() as f32 / (1 + fighting.len()) as f32;
        self.rallies_to_come = (seen & fighting & view.suppressed()).iter().map(rallies).sum();
        self.losses_to_spare = 1.0 / reserves(view, side).sqrt();
        self.fate_rolls = f32::from(view.fate_rolls(side)).sqrt() / 2.0;
        self.has_initiative = flag(view.phasing() == side);
        self.ambusher = flag(view.ambush().is_some_and(|ambush| ambush.ambusher == side));
        self.morale = morale * each;
        self.free_to_move = share(fighting - roster.led.fit());
        self.night = flag(view.is_night());
        self.no_fire = 2.0 * share(view.no_fire());
        self.stands_suppressed = root((seen & fighting & view.suppressed()).len());
        self.wave = if is_wave { share(fighting.filter(|stand| view.would_return_to_life(stand))) } else { 0.0 };
        self.minefields = root(view.minefields().iter().filter(|mines| mines.side == side).count() + unseen_mines);
        self.aircraft = 0.5 * (flag(has_fleet) + flag(has_fleet && view.sortie(side).is_some()));
        self.calls =
            flag(view.reinforcements(side).is_some_and(|offer| offer.policy != Policy::Never)) * rounds.sqrt() / 5.0;
        self.leaning = eased(leaning as f32 / 10.0);
    }

    fn read_the_race<const W: usize>(&mut self, view: &View<W>, side: Side, lead: i32) {
        let (race, rounds, points) = (Race::of(view, side, lead), race::rounds_left(view), lead as f32);
        let rolls = |clock: fuego_core::battle::Clock| clock.after.is_none_or(|party| view.side_of(party) == side);
        self.wins_on_time = flag(race.wins_on_time);
        self.time_to_wait = self.wins_on_time * 3.0 / (1.0 + rounds).sqrt();
        self.last_initiatives = self.wins_on_time * 3.0 / (1.0 + rounds);
        self.shortness_of_time = 1.5 / rounds.sqrt();
        self.rolls_the_clock =
            flag(view.battle.clock.is_some_and(rolls)) * self.has_initiative * self.shortness_of_time;
        self.goal_share = race.share;
        self.about_to_win = race.initiatives_to_win.map_or(0.0, |left| 1.0 / f32::from(left.max(1)));
        self.must_leave = flag(view.open_goals(side).any(|goal| matches!(goal.task, Task::Exit(..))));
        self.lead = points / (2.0 + points.abs());
        self.late_lead = (points / (1.0 + rounds).sqrt()).clamp(-3.0, 3.0);
        self.near_sudden_death = view
            .battle
            .victory
            .sudden_death
            .map_or(0.0, |rule| 1.0 / (rule.points - view.points(side)).max(rule.lead - lead).max(1) as f32);
    }

    fn survey_objectives<const W: usize>(&mut self, view: &View<W>, side: Side, posts: &[Post<W>], lead: i32) {
        let (table, fighting) = (view.table, view.roster().fighting.fit());
        let own = view.contesting((view.alive(side) - view.unseen()) & fighting);
        let foes = view.contesting(view.revealed(side.enemy()) & fighting);
        let points_for = |feature: FeatureId| {
            let holds = view.battle.victory.holds.iter().zip(&view.field.holds);
            let mut holds = holds.filter(|(_, features)| features.contains(&feature));
            holds.find_map(|(hold, _)| if let Reward::PointsEach(points) = hold.reward { Some(points) } else { None })
        };
        let (mut garrison, mut manned, mut taken, mut open, mut gained) = (Stands::NONE, 0, 0, 0, 0);
        let mut goals = arrayvec::ArrayVec::<_, 32>::new();
        for feature in view.objectives() {
            let inside = view.inside(own, feature);
            (garrison, manned) = (garrison | inside, manned + usize::from(!inside.is_empty()));
            if view.holds(side, feature) {
                continue;
            }
            _ = goals.try_push(table[feature].centre());
            if !view.inside(foes, feature).is_empty() {
                continue;
            }
            if inside.is_empty() {
                let can_reach =
                    |post: &Post<W>| post.free.meets(fighting) && table.moves(post.at).meets(table.spots_of(feature));
                open += usize::from(posts.iter().any(can_reach));
            } else {
                let swing = 1 + i32::from(view.holds(side.enemy(), feature));
                (taken, gained) = (taken + 1, gained + swing * points_for(feature).unwrap_or(0));
            }
        }
        view.parked().iter().for_each(|prize| _ = goals.try_push(table[view.spot(prize)].at));
        let (mut sum, mut count, mut least) = (0.0, 0.0f32, f32::MAX);
        for post in posts.iter().filter(|post| post.stands.meets(fighting)) {
            let (at, stands) = (table[post.at].at, (post.stands & fighting).len() as f32);
            let exits = view.open_goals(side).filter_map(|goal| match goal.task {
                Task::Exit(edge, _) if post.stands.meets(goal.stands.fit()) => {
                    Some(edge.distance(at, table.layout.size))
                }
                _ => None,
            });
            let nearest = goals.iter().map(|goal| goal.distance_squared(at)).reduce(f32::min).map(f32::sqrt);
            if let Some(inches) = nearest.into_iter().chain(exits).reduce(f32::min) {
                (sum, count, least) = (sum + stands * inches, count + stands, least.min(inches));
            }
        }
        let most_points =
            view.objectives().next().and_then(points_for).unwrap_or(0).max(0) as usize * view.field.objectives.len();
        [self.distance_to_goal, self.least_distance_to_goal] =
            [sum / count.max(1.0), least.min(sum)].map(|inches| inches / 18.0);
        self.garrison = root(garrison.len()) / 2.0;
        self.ready_garrison = root((garrison - view.suppressed()).len()) / 2.0;
        self.objectives_manned = 2.0 * manned as f32 / view.objectives().count().max(1) as f32;
        self.objectives_just_taken = root(taken);
        self.objectives_open = root(open);
        self.points_at_stake = root(most_points.min(64)) / 3.0;
        self.lead_to_come = eased((lead + gained) as f32 / (1.0 + race::rounds_left(view)).sqrt());
    }

    fn weigh(&mut self, fight: Firefight) {
        [self.best_volley, self.second_volley] = fight.volleys.map(|chance| 2.0 * chance);
        self.best_kill = 3.0 * fight.kill;
        self.firers = root(fight.firers) / 2.0;
        self.targets = root(fight.targets) / 2.0;
        self.observers = root(fight.observers);
        self.enemies_in_reach = root(fight.in_reach[0]) / 2.0;
        self.suppressed_enemies_in_reach = root(fight.in_reach[1]);
        [self.best_assault, self.objective_assault] = fight.assaults.map(|chance| 2.0 * chance);
        self.closeness = fight.closeness;
    }
}
