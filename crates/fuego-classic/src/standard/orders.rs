//! What a plan asks of the layer that picks each action. With no orders, every stand looks after itself.

use fuego_core::{StandId, Stands, View};
use fuego_table::{FeatureId, SpotId};

use super::{Standard, Weights};

/// How a task shifts a platoon's judgement of places, as factors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Manner {
    pub fire: f32,
    pub danger: f32,
    pub advance: f32,
    /// What it costs to leave a place at all, which is added and is no factor.
    pub staying: f32,
}

impl Default for Manner {
    fn default() -> Self {
        Self { fire: 1.0, danger: 1.0, advance: 1.0, staying: 0.0 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Orders {
    /// For each platoon.
    pub manners: Vec<Manner>,
    /// For each platoon, where it sets up.
    pub posts: Vec<Option<SpotId>>,
    /// For each spot, what the lie of the land adds to its worth.
    pub settings: Vec<f32>,
    /// The objectives to head for, if not all.
    pub targets: Vec<FeatureId>,
    /// The inches of walking that it is worth to avoid an inch under fire that is sure to stop a stand.
    pub detour: f32,
    /// Drawing NO FIRE, beside the move that it opens.
    pub feint: f32,
    /// The danger from each enemy squad that could assault a place in one move.
    pub stalked: f32,
    /// A shot, as far as it beats the best of the rest of the side; and a danger, as far as it is worse than their worst.
    pub best_shot: f32,
    pub worst_danger: f32,
}

/// The best shot and the worst danger of the rest of a side. An initiative seldom lasts beyond a volley or two, so a
/// second good shot adds little, and a second good target for the enemy costs little.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rivals {
    pub shot: f32,
    pub danger: f32,
}

/// A place where a platoon could set up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub at: SpotId,
    /// Its worth to the platoon, whatever the others do.
    pub merit: f32,
    /// What it adds, if no other platoon is in the same objective.
    pub claim: f32,
}

impl<const W: usize> Standard<W> {
    /// Takes new weights for a new game.
    pub fn retrain(&mut self, weights: Weights) {
        self.usual = weights;
    }

    /// Shifts this game's weights, and perhaps its mood, until they are shifted again.
    pub fn shift(&mut self, mood: Option<f32>, shifted: impl FnOnce(Weights) -> Weights) {
        (self.w, self.is_posed, self.stakes.ordered_mood) = (shifted(self.tempered), true, mood);
        self.stakes.doubt();
        self.settled = Default::default();
    }

    #[inline]
    pub(super) fn has_orders(&self) -> bool {
        !self.orders.manners.is_empty()
    }

    /// Judges places as this stand's task would have it.
    #[inline]
    pub(super) fn obey(&mut self, view: &View<W>, stands: Stands<W>) {
        let platoon = |stand: StandId| usize::from(view.stand(stand).platoon.0);
        if let Some(&manner) = stands.first().and_then(|stand| self.orders.manners.get(platoon(stand))) {
            (self.manner, self.rivals) = (manner, self.rivals_of(view, stands));
        }
    }

    fn rivals_of(&self, view: &View<W>, stands: Stands<W>) -> Rivals {
        let (posts, mut rivals) = (&self.ground.posts, Rivals::default());
        for spot in posts.occupied.iter().filter(|&spot| !self.ours.on(spot).meets(stands)) {
            let post = posts.get(spot);
            let punch = post.present.punch[usize::from(post.outlook.prize_in_cover)];
            rivals.shot = rivals.shot.max(post.outlook.prize * self.w.fire * self.volley_value(punch));
            if !self.ours.on(spot).within(view.hidden()) {
                rivals.danger = rivals.danger.max(post.outlook.danger);
            }
        }
        rivals
    }

    /// Where some stands of one platoon could set up together, before any of their side has.
    pub fn sites(&mut self, view: &View<W>, stands: Stands<W>) -> Vec<Site> {
        self.look(view);
        self.study_ground(view);
        if view.ambush().is_some() {
            self.pick_killing_ground(view);
        }
        self.obey(view, stands);
        let Some(lead) = (stands & view.roster().squads.fit()).first().or(stands.first()) else { return Vec::new() };
        let scale = self.scale(self.troop(view, stands));
        let site = |at| {
            let claim = self.w.garrison * self.ground.posts.get(at).unclaimed;
            Site { at, merit: self.merit(view, lead, &scale, at) - claim, claim }
        };
        let is_open = |&at: &SpotId| view.in_zone(lead, at) && view.may_go(lead, at, at, false);
        self.ground.destinations.iter().filter(is_open).map(site).collect()
    }
}
