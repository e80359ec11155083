//! How one side's stands are placed to hurt the other's, from what can be seen of both.

use fuego_core::game::Melee;
use fuego_core::odds::close_combat_chance;
use fuego_core::{Condition, Side, StandId, Stands, View};
use fuego_table::SpotId;

use crate::standard::closeness;

/// A side's stands on one spot.
pub(super) struct Post<const W: usize> {
    pub at: SpotId,
    pub stands: Stands<W>,
    /// Those of them that are neither pinned nor suppressed.
    pub free: Stands<W>,
    /// The revealed enemies that they see, and those on the nearest spot that has a fighting stand, with its range squared.
    pub enemies: Stands<W>,
    nearest: (f32, Stands<W>),
}

/// The posts of both sides, the viewer's first.
pub(super) fn posts<const W: usize>(view: &View<W>) -> [Vec<Post<W>>; 2] {
    let [mut own, mut theirs] = [view.side(), view.side().enemy()].map(|side| {
        let (mut left, mut posts) = (view.alive(side) - view.unseen(), Vec::with_capacity(16));
        while let Some(at) = left.first().map(|first| view.spot(first)) {
            let stands = view.at(left, at);
            left -= stands;
            let free = stands - view.suppressed() - view.pinned();
            posts.push(Post { at, stands, free, enemies: Stands::NONE, nearest: (f32::MAX, Stands::NONE) });
        }
        posts
    });
    let notice = |post: &mut Post<W>, enemies: Stands<W>, range: f32| {
        let (enemies, fighting) = (enemies - view.hidden(), (enemies - view.hidden()) & view.roster().fighting.fit());
        post.enemies |= enemies;
        if range < post.nearest.0 && !fighting.is_empty() {
            post.nearest = (range, fighting);
        }
    };
    for one in &mut own {
        for other in theirs.iter_mut() {
            if view.sees(one.at, other.at) {
                let range = view.table.distance_squared(one.at, other.at);
                notice(one, other.stands, range);
                notice(other, one.stands, range);
            }
        }
    }
    [own, theirs]
}

#[derive(Default)]
pub(super) struct Firefight {
    /// The chances that its best platoon and its second best suppress or kill, if each stand fires at the nearest enemy.
    pub volleys: [f32; 2],
    /// The best chance that one platoon kills.
    pub kill: f32,
    /// Its stands that have an enemy to fire at, and the enemies that they see.
    pub firers: usize,
    pub targets: usize,
    /// Its observers who see an enemy.
    pub observers: usize,
    /// The enemies that its squads could reach in one move, and those of them that are suppressed.
    pub in_reach: [usize; 2],
    /// The best chance of winning such an assault, times the share of it that would get through the defenders' fire; and
    /// the same for an assault on an objective.
    pub assaults: [f32; 2],
    /// That of the nearest enemy in sight.
    pub closeness: f32,
}

impl Firefight {
    pub fn of<const W: usize>(view: &View<W>, side: Side, posts: &[Post<W>], enemies: &[Post<W>]) -> Self {
        let (roster, able, mut fight) = (view.roster(), view.able(side), Self::default());
        let (mut engaged, mut seen, mut range) = (Stands::NONE, Stands::NONE, f32::MAX);
        for post in posts.iter().filter(|post| !post.nearest.1.is_empty()) {
            (engaged, seen, range) = (engaged | post.stands, seen | post.enemies, range.min(post.nearest.0));
        }
        let mut firers = engaged & able & (roster.armed.fit() | roster.anti_tank.fit());
        while let Some(first) = firers.first() {
            let platoon = (firers & view.platoon(first)).with(first);
            fight.count_volley(view, platoon, posts);
            firers -= platoon;
        }
        fight.targets = (seen & roster.fighting.fit()).len();
        fight.observers = (engaged & able & roster.batteries.fit()).filter(|stand| view.missions(stand) > 0).len();
        fight.closeness = closeness(range.sqrt());
        for enemy in enemies.iter().filter(|enemy| (enemy.stands - view.hidden()).meets(roster.fighting.fit())) {
            fight.count_assault(view, side, posts, enemy);
        }
        fight
    }

    fn count_volley<const W: usize>(&mut self, view: &View<W>, platoon: Stands<W>, posts: &[Post<W>]) {
        // The chances that the target is neither suppressed nor killed, and that it is not killed.
        let (mut unshaken, mut spared) = (1.0, 1.0);
        for post in posts.iter().filter(|post| post.stands.meets(platoon)) {
            let targets = post.nearest.1;
            let Some(target) = (targets & view.suppressed()).first().or(targets.first()) else { continue };
            let mut last: Option<(usize, [f32; 2])> = None;
            for firer in (post.stands & platoon).iter().filter(|&firer| view.in_arc(firer, view.spot(target))) {
                let kind = view.stand(firer).kind;
                let (_, [stops, kills]) = *last.insert(last.filter(|&(same, _)| same == kind).unwrap_or_else(|| {
                    let odds = view.odds_of(view.aim(view.position(firer), view.position(target)));
                    (
                        kind,
                        [odds[Condition::Suppressed] + odds[Condition::Dead], odds[Condition::Dead]]
                            .map(|each| each as f32),
                    )
                }));
                let kills = if view.suppressed().has(target) { stops } else { kills };
                (unshaken, spared) = (unshaken * (1.0 - stops), spared * (1.0 - kills));
                self.firers += 1;
            }
        }
        let [best, second] = self.volleys;
        self.volleys = [best.max(1.0 - unshaken), second.max(best.min(1.0 - unshaken))];
        self.kill = self.kill.max(1.0 - spared);
    }

    fn count_assault<const W: usize>(&mut self, view: &View<W>, side: Side, posts: &[Post<W>], enemy: &Post<W>) {
        let (roster, moves, there) = (view.roster(), view.table.moves(enemy.at), enemy.stands - view.hidden());
        let close = posts.iter().filter(|post| moves.has(post.at)).fold(Stands::NONE, |all, post| all | post.free);
        let stormers = close & (roster.squads.fit() | roster.armour.fit());
        let party = |stand: StandId| (stormers & view.platoon(stand)) | (close & view.pcs_of(stand));
        let Some(attackers) = stormers.iter().map(party).max_by_key(Stands::len) else { return };
        let (there, ripe) = (there & roster.fighting.fit(), there & roster.fighting.fit() & view.suppressed());
        self.in_reach = [self.in_reach[0] + there.len(), self.in_reach[1] + ripe.len()];
        let defenders = view.defenders(ripe.first().or(there.first()).unwrap_or_default());
        let lead = view.modifiers(Melee { attackers, defenders }).map(|[attack, defence]| attack - defence);
        let alert = (view.revealed(side.enemy()) & roster.fighting.fit()) - view.suppressed() - view.no_fire();
        let chance = lead.map_or(1.0, close_combat_chance) / (1.0 + 0.5 * view.seeing(alert, enemy.at).len() as f32);
        self.assaults[0] = self.assaults[0].max(chance);
        if view.objectives_at(enemy.at).next().is_some() {
            self.assaults[1] = self.assaults[1].max(chance);
        }
    }
}
