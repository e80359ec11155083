//! What it is worth to be somewhere: the shots to be had, the fire to be taken, cover, and progress
//! toward the next goal.

use fearless_simd::{dispatch, f32x16, prelude::*};
use fuego_core::battle::Task;
use fuego_core::{Field, StandId, Stands, View};
use fuego_table::{FeatureId, Point, SpotId, SpotSet, Table};

use super::land::{Land, seat};
use super::outlook::Outlook;
use super::outlooks::{Lookout, Shelters};
use super::posts::{Part, Post, Posts, Scale, Troop};
use super::threats::fellows;
use crate::judgement::facts::flag;
use crate::standard::{Standard, greater, lesser};

/// The square inches of open ground that count as one piece, as a feature does.
const PIECE: f32 = 64.0;

pub(crate) struct Ground {
    /// The spots worth going to: all cover, and open ground that has none close by.
    pub destinations: SpotSet,
    pub posts: Posts,
    pub shelters: Shelters,
    pub lookout: Lookout,
    /// For each feature, how much this game's player happens to like it.
    pub likings: Vec<f32>,
    /// The open ground that the enemy has to cross.
    pub approaches: SpotSet,
    /// K2: the way that he is expected to take off the table, if he must.
    pub escape_route: Vec<SpotId>,
    /// Where the enemy is expected from.
    pub front: Point,
    pub goals: Vec<Point>,
    pub next_goals: Vec<Point>,
    /// Where wire, cactus, a cliff or a drawn river makes the straight line a poor guide, the inches from each spot to a goal.
    detours: Option<Vec<f32>>,
    /// The weight of progress, which follows the clock.
    pub advance: f32,
    surveyed: bool,
    surveyed_for: Option<usize>,
    threats_version: Option<u32>,
}

impl Ground {
    pub fn new(field: &Field) -> Self {
        let (table, count) = (&field.table, field.table.spot_count());
        let sheltered = SpotSet::of(
            count,
            table.spot_ids().filter(|&spot| table[spot].feature.is_some() || table[spot].lining.cover),
        );
        let mut destinations =
            SpotSet::of(count, table.spot_ids().filter(|&spot| !table.around(spot).meets(sheltered.row())));
        destinations.add(sheltered.row());
        // T8: the high ground has no cover, but is worth having for what it sees.
        table.spot_ids().filter(|&spot| table[spot].level > 0).for_each(|spot| destinations.insert(spot));
        field.objectives.iter().for_each(|&feature| destinations.add(table.spots_of(feature)));
        let battle = field.battle;
        for goal in &battle.victory.goals {
            match goal.task {
                Task::Exit(edge, _) => destinations.add(field.edge(edge).row()),
                Task::Contact => destinations.add(table.outdoors()),
                Task::Reveal | Task::Destroy(_) | Task::Capture(_) => {}
            }
        }
        if !battle.roster.prizes.is_empty() || !battle.roster.engineers.is_empty() {
            destinations.add(table.outdoors());
        }
        destinations.add(field.surface.tangled.row());
        let has_river = battle
            .ground
            .drawn
            .features
            .iter()
            .map(|feature| &battle.rules.terrain[feature.terrain])
            .any(|terrain| terrain.impassable || terrain.cliff);
        let (mut posts, in_the_open) = (Posts::new(count), PIECE / (table.spacing() * table.spacing()));
        for spot in table.spot_ids() {
            let crowd = if table[spot].feature.is_some() { fellows(field, spot).into() } else { in_the_open };
            *posts.part(spot, Part::Crowding) = libm::logf(crowd.max(1.0));
        }
        Self {
            escape_route: Vec::new(),
            detours: (has_river || !field.surface.entanglements.is_empty()).then(Vec::new),
            destinations,
            posts,
            shelters: Shelters::new(table),
            lookout: Lookout::default(),
            likings: vec![0.0; table.layout.features.len()],
            approaches: SpotSet::empty(count),
            front: Point::default(),
            goals: Vec::new(),
            next_goals: Vec::new(),
            advance: 0.0,
            surveyed: false,
            surveyed_for: None,
            threats_version: None,
        }
    }

    pub fn forget(&mut self) {
        (self.surveyed, self.threats_version) = (false, None);
        self.forget_goals();
        self.posts.clear(Part::Unclaimed);
    }

    pub fn forget_goals(&mut self) {
        self.goals.clear();
        self.detours.iter_mut().for_each(Vec::clear);
    }

    /// The square feet of the approaches that a spot sees.
    #[inline]
    pub fn lanes<const W: usize>(&self, view: &View<W>, spot: SpotId) -> f32 {
        view.table.sight(spot).count_shared(self.approaches.row()) as f32 * view.table.spacing() * view.table.spacing()
            / 144.0
    }

    fn measure_remoteness(&mut self, table: &Table) {
        if self.detours.is_some() {
            for spot in self.destinations.iter() {
                *self.posts.part(spot, Part::Remoteness) = self.remoteness(spot, table[spot].at);
            }
            return;
        }
        dispatch!(table.level(), simd => for (index, posts) in self.posts.vectors.iter_mut().enumerate() {
            let (at, mut nearest) = (table.coordinates().vector(simd, index), f32x16::splat(simd, f32::MAX));
            for &goal in &self.goals {
                nearest = nearest.min(at.distance_squared(goal));
            }
            (nearest.sqrt().max(3.0) / 12.0).store_array(&mut posts[Part::Remoteness as usize]);
        });
    }

    #[inline]
    fn remoteness(&self, spot: SpotId, at: Point) -> f32 {
        let straight = || self.goals.iter().map(|goal| goal.distance_squared(at)).fold(f32::MAX, f32::min).sqrt();
        let inches = self
            .detours
            .as_ref()
            .and_then(|detours| detours.get(spot.index()))
            .map_or_else(straight, |inches| inches.min(straight() + 48.0));
        inches.max(3.0) / 12.0
    }
}

impl<const W: usize> Standard<W> {
    /// Once a game: where the enemy will come from, and what each spot sees of the way.
    pub(crate) fn survey(&mut self, view: &View<W>) {
        if std::mem::replace(&mut self.ground.surveyed, true) {
            return;
        }
        let (table, side, ground) = (view.table, view.side(), &mut self.ground);
        ground.approaches.copy_from(table.open_ground());
        if let Some(ambush) = view.ambush() {
            let sector = ambush.sector.rect(table.layout.size);
            ground.front = if side == ambush.ambusher { sector.centre } else { view.ambush_centre() };
            ground.approaches.retain(|spot| sector.within(table[spot].at, 4.0));
        } else {
            let [home, front] = [side, side.enemy()].map(|each| view.field.centre_of(each as usize));
            ground.front = front;
            ground.approaches.retain(|spot| {
                (0.1..0.9)
                    .contains(&((table[spot].at - home).dot(front - home) / front.distance_squared(home).max(1.0)))
            });
        }
        self.ground.escape_route = super::distances::escape_route(view, self.ground.front);
        for spot in self.ground.destinations.iter() {
            *self.ground.posts.part(spot, Part::Setting) = self.setting(view, spot);
        }
        if self.ground.surveyed_for.replace(seat(view)) != Some(seat(view)) {
            self.mark_the_land(view);
        }
    }

    /// Notes what is the same in every game that the side plays on this table.
    fn mark_the_land(&mut self, view: &View<W>) {
        let (table, land) = (view.table, self.lands[seat(view)].get_or_insert_with(|| Land::new(view)));
        for spot in table.spot_ids() {
            for (part, value) in [
                (Part::Cover, flag(table[spot].shelter.cover) + flag(table[spot].shelter.sixes_only)),
                (Part::Indoors, flag(table[spot].indoors)),
                (Part::Objective, flag(land.objectives.has(spot))),
                (Part::Covering, 3.0 * land.share(table.sight(spot).count_shared(land.approaches.row()))),
                (Part::Watching, flag(table.sight(spot).meets(land.objectives.row()))),
                (Part::Overlooked, land.overlooked[spot.index()]),
            ] {
                *self.ground.posts.part(spot, part) = value;
            }
        }
    }

    fn setting(&self, view: &View<W>, spot: SpotId) -> f32 {
        let place = &view.table[spot];
        // T2: a wall is cover only on the side away from the enemy.
        let table = view.table;
        let forward = self.ground.front - place.at;
        let in_front = |other: SpotId| {
            table[other].lining.cover && (table[other].at - place.at).dot(forward) > 0.9 * forward.length()
        };
        let cover =
            if place.shelter.cover || place.lining.cover && table.near(spot).iter().any(in_front) { 1.0 } else { 0.0 };
        let bunker = if place.shelter.sixes_only { 1.0 } else { 0.0 };
        let is_bombed = view.battle.air.as_ref().is_some_and(|air| !air.fleets[view.side().enemy()].is_empty());
        let roof = if is_bombed && place.overhead.cover { 0.3 } else { 0.0 };
        let liking = place.feature.map_or(0.0, |feature| self.ground.likings[feature.index()]);
        self.w.cover * cover
            + liking
            + self.w.lanes * self.ground.lanes(view, spot).min(2.5)
            + self.w.cover * (bunker + roof)
            + self.overwatch_of_route(view, spot)
    }

    /// Brings every destination up to date.
    pub(crate) fn study_ground(&mut self, view: &View<W>) {
        self.survey(view);
        self.ground.advance = self.w.advance * (1.0 + self.w.urgency * self.stakes.pressure).max(0.15);
        let (table, own) = (view.table, view.alive(view.side()));
        self.ground.posts.vacate();
        for stand in own {
            self.ground.posts.occupy(view.spot(stand), self.alone(view, stand));
        }
        self.ground.posts.mark_friends(table);
        self.claim_objectives(view);
        if self.ground.goals != self.ground.next_goals {
            std::mem::swap(&mut self.ground.goals, &mut self.ground.next_goals);
            if let Some(detours) = &mut self.ground.detours {
                super::distances::on_foot(view, &self.ground.goals, detours);
            }
            self.ground.measure_remoteness(table);
            self.mark_gateways(view);
        }
        if self.ground.threats_version.replace(self.threats.version) != Some(self.threats.version) {
            self.refresh_outlooks(view);
        }
    }

    /// Marks the spots from which one move leads into an objective that is a goal.
    fn mark_gateways(&mut self, view: &View<W>) {
        let (table, mut gateways) = (view.table, SpotSet::empty(view.table.spot_count()));
        for feature in view.objectives().filter(|&feature| self.ground.goals.contains(&table[feature].centre())) {
            table.spots_of(feature).iter().for_each(|spot| gateways.add(table.moves(spot)));
        }
        self.ground.posts.mark(table, gateways.row(), Part::Gateway);
    }

    /// Marks the objectives that are there to be had, and lists the goals to head for.
    fn claim_objectives(&mut self, view: &View<W>) {
        let (table, ground) = (view.table, &mut self.ground);
        let own = view.contesting(view.alive(view.side()) & view.roster().fighting.fit());
        let enemies = view.contesting(self.threats.known);
        ground.next_goals.clear();
        ground.posts.clear(Part::Unclaimed);
        for feature in view.objectives().filter(|feature| self.stakes.features[feature.index()] > 0.0) {
            let vacant = view.inside(own, feature).is_empty();
            if vacant && view.inside(enemies, feature).is_empty() {
                table.spots_of(feature).iter().for_each(|spot| {
                    *ground.posts.part(spot, Part::Unclaimed) += self.stakes.features[feature.index()]
                });
            }
            let is_target = self.plan.targets.is_empty() || self.plan.targets.contains(&feature);
            if vacant && is_target || self.stakes.mood <= -1.0 {
                ground.next_goals.push(table[feature].centre());
            }
        }
        self.mark_errands(view);
        let ground = &mut self.ground;
        if ground.next_goals.is_empty() {
            for at in self.threats.known.iter().map(|enemy| table[view.spot(enemy)].at) {
                if ground.next_goals.last() != Some(&at) {
                    ground.next_goals.push(at);
                }
            }
        }
        if ground.next_goals.is_empty() {
            ground.next_goals.extend(self.threats.suspects.iter().map(|spot| table[spot].at).take(16));
        }
        if ground.next_goals.is_empty() {
            ground.next_goals.push(ground.front);
        }
    }

    #[inline]
    fn alone(&self, view: &View<W>, stand: StandId) -> Troop {
        let fighter = f32::from(u8::from(view.roster().fighting.has(stand)));
        let mut punch = self.threats.shots(stand).map(|shot| shot.stop);
        let calls_fire = view.roster().batteries.has(stand) && view.missions(stand) > 0;
        if calls_fire || view.roster().supporters.has(stand) {
            punch = [0.25, 0.15];
        }
        let vigour = if (view.suppressed() | view.mounted()).has(stand) { self.w.dormant } else { 1.0 };
        let weight = if calls_fire || view.roster().snipers.has(stand) { fighter.max(0.5) } else { fighter };
        Troop { punch: punch.map(|chance| chance * vigour), fighters: fighter, weight }
    }

    pub(crate) fn troop(&self, view: &View<W>, stands: Stands<W>) -> Troop {
        stands.iter().fold(Troop::default(), |troop, stand| troop.plus(self.alone(view, stand)))
    }

    /// A strong volley kills outright and keeps the initiative, so it is worth more than its parts.
    #[inline]
    pub(crate) fn volley_value(&self, punch: f32) -> f32 {
        punch * (1.0 + self.w.volley * lesser(punch, 1.0))
    }

    #[inline]
    pub(crate) fn scale(&self, troop: Troop) -> Scale {
        let (w, manner) = (&self.w, self.task.manner());
        let (first, further) = (lesser(troop.weight, 1.0), greater(troop.weight - 1.0, 0.0));
        Scale {
            troop,
            prize: troop.punch.map(|punch| w.fire * self.volley_value(punch) * manner.fire),
            danger: w.danger * self.stakes.squad * (first + w.bunching * further) * manner.danger,
            remoteness: troop.weight * self.ground.advance * manner.advance,
            mass: w.mass * further,
        }
    }

    /// The gain from a troop's arrival at a post.
    #[inline(always)]
    pub(crate) fn arrival(&self, post: &Post, scale: &Scale) -> f32 {
        let claim = (post.unclaimed + post.outlook.discovery) * scale.troop.fighters.min(1.0);
        claim
            + if post.present.weight > 0.0 {
                self.joining(post, post.present, scale.troop)
            } else {
                scale.worth_at(post)
            }
    }

    /// What a troop adds to the stands that are at a post already.
    #[inline]
    fn joining(&self, post: &Post, present: Troop, troop: Troop) -> f32 {
        self.scale(present.plus(troop)).worth_at(post) - self.scale(present).worth_at(post)
    }

    /// Any spot as a post, whether or not it is one of the usual destinations.
    pub(crate) fn post(&self, view: &View<W>, spot: SpotId, hugging: bool) -> Post {
        let outlook =
            if hugging { self.outlook(view, spot, true, Stands::NONE) } else { self.ground.posts.get(spot).outlook };
        self.post_with(view, spot, outlook)
    }

    #[inline]
    pub(crate) fn post_with(&self, view: &View<W>, spot: SpotId, outlook: Outlook) -> Post {
        let post = Post { outlook, ..self.ground.posts.get(spot) };
        match self.ground.destinations.has(spot) {
            true => post,
            false => Post {
                setting: self.setting(view, spot),
                remoteness: self.ground.remoteness(spot, view.table[spot].at),
                ..post
            },
        }
    }

    /// What is lost when some stands leave the spot that they are on, and how much of that is for objectives.
    pub(crate) fn departure(&self, view: &View<W>, movers: Stands<W>, from: SpotId, troop: Troop) -> [f32; 2] {
        let own = view.alive(view.side());
        let mut post = self.post(view, from, movers.meets(view.hugging()));
        let concealed = movers.meets(view.hidden());
        if concealed {
            post.outlook.danger = 0.0;
        }
        let others = (own & view.roster().fighting.fit()) - movers;
        let is_left_empty = |feature: &FeatureId| view.inside(others, *feature).is_empty();
        // The last stand in an objective is where it should be, however far off the next one is.
        if troop.fighters == 1.0 && view.objectives_at(from).any(|each| is_left_empty(&each)) {
            post.remoteness = 0.0;
        }
        let staying = self.troop(view, self.ours.on(from) - movers);
        let mut lost =
            self.joining(&post, staying, troop) + self.calling_of(view, self.specialists(view, movers), from);
        if concealed {
            lost += self.w.hiding * self.exposed_by(view, movers);
        }
        let held = view.objectives_at(from).filter(|feature| troop.fighters > 0.0 && is_left_empty(feature));
        let abandoned = held.fold(0.0, |sum, feature| sum + self.stakes.features[feature.index()]);
        [lost + abandoned, abandoned]
    }

    /// H1: how many hidden stands these give away by acting, counted for less the more we must attack.
    pub(crate) fn exposed_by(&self, view: &View<W>, stands: Stands<W>) -> f32 {
        let hidden = view.hidden() & view.alive(view.side());
        let features = (stands & hidden).iter().map(|stand| self.ours.within(view.table[view.spot(stand)].feature));
        let given_away = hidden & features.fold(Stands::NONE, |all, more| all | more);
        given_away.len() as f32 * (1.0 - 0.7 * self.stakes.pressure).clamp(0.0, 1.5) + self.secrecy(view, given_away)
    }
}
