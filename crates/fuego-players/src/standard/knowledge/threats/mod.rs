//! What the enemy covers: who sees each spot, and how much hidden fire may be waiting there.

mod suspects;

use fuego_core::game::Screen;
use fuego_core::modifiers::Change;
use fuego_core::rules::RollKind;
use fuego_core::{Field, Game, Odds, StandId, Stands, View};
use fuego_table::{Facing, FeatureSet, LANES, Protection, Row, SpotId, SpotSet};

use super::posts::in_vectors;
use crate::standard::Weights;
pub(crate) use suspects::fellows;
use suspects::share;

/// The chances of one stand's roll.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shot {
    pub miss: f32,
    /// It suppresses or kills.
    pub stop: f32,
    pub kill: f32,
}

impl From<&Odds> for Shot {
    #[inline]
    fn from(&Odds([miss, _, suppress, kill]): &Odds) -> Self {
        Self { miss: miss as f32, stop: (suppress + kill) as f32, kill: kill as f32 }
    }
}

#[cold]
#[inline(never)]
fn hard_shot<const W: usize>(game: &Game<W>, firer: StandId, protection: Protection) -> Shot {
    game.battle.odds.of(game.roll(firer, 0, protection)).into()
}

#[inline(never)]
fn modified_shot<const W: usize>(game: &Game<W>, firer: StandId, protection: Protection, change: Change) -> Shot {
    let roll = change.of_roll(game.roll(firer, 0, protection));
    if change.forbids { Shot { miss: 1.0, ..Shot::default() } } else { game.battle.odds.of(roll).into() }
}

/// Who sees a spot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Watch<const W: usize> {
    pub eyes: Stands<W>,
    /// Those of them that could fire on it.
    pub guns: Stands<W>,
}

pub(crate) struct Threats<const W: usize> {
    /// Each stand's roll into the open and into cover, and its platoon.
    arms: Vec<([Shot; 2], u16)>,
    watches: Vec<Watch<W>>,
    /// The enemies whose sight is marked in `watches`, and from where.
    marked: Stands<W>,
    marked_from: Vec<(SpotId, Facing)>,
    /// For each marked enemy, the spots that it sees, and those that it could fire on.
    views: Vec<SpotSet>,
    lanes: Vec<SpotSet>,
    smoke: Vec<Screen>,
    /// The revealed enemies.
    pub known: Stands<W>,
    /// Those of them that could react now.
    pub alert: Stands<W>,
    /// Those of them that rifles cannot harm: armour, and stands that the night hides.
    pub immune: Stands<W>,
    /// The spots where hidden enemies may be.
    pub suspects: SpotSet,
    /// For each spot, how likely a hiding place it is. A feature's share is split among its spots, so
    /// that their spacing does not matter.
    shares: Vec<u16>,
    /// For each spot, the share of its whole feature.
    pub likelihoods: Vec<[f32; LANES]>,
    /// For each spot, the shares of the suspect features that see it. They are whole numbers, so their sums are exact.
    pub overlooked: Vec<[f32; LANES]>,
    /// The hidden firers to expect for each share.
    pub density: f32,
    /// The roll of a typical hidden firer, into the open and into cover.
    pub lurker: [Shot; 2],
    /// The enemies that have changed, since whoever looks after them last cleared this.
    pub news: Stands<W>,
    /// One of our own stands, which stands for the rest when a house rule asks who fires or is fired at.
    pub typical: StandId,
    /// What the suspects were worked out for.
    searched: Option<(Stands<W>, FeatureSet)>,
    surveyed: bool,
    status: [Stands<W>; 6],
    /// Counts the changes to any of this.
    pub version: u32,
}

impl<const W: usize> Threats<W> {
    pub fn new(field: &Field) -> Self {
        let (battle, spots) = (field.battle, field.table.spot_count());
        let arms = battle.roster.stands.iter().map(|stand| {
            let roll = |protection| battle.rules.fire.roll(stand.profile.dice, stand.profile.least_dice, protection);
            (
                [Protection::OPEN, Protection::COVER].map(|protection| battle.odds.of(roll(protection)).into()),
                stand.platoon.0,
            )
        });
        Self {
            arms: arms.collect(),
            watches: vec![Watch::default(); spots],
            marked: Stands::NONE,
            marked_from: vec![Default::default(); battle.roster.stands.len()],
            views: vec![SpotSet::empty(spots); battle.roster.stands.len()],
            lanes: vec![SpotSet::empty(spots); battle.roster.stands.len()],
            smoke: Vec::with_capacity(8),
            known: Stands::NONE,
            alert: Stands::NONE,
            immune: Stands::NONE,
            suspects: SpotSet::empty(spots),
            shares: field.table.spot_ids().map(|spot| share(field, spot)).collect(),
            likelihoods: in_vectors(
                field.table.spot_ids().map(|spot| f32::from(share(field, spot)) * f32::from(fellows(field, spot))),
            ),
            overlooked: in_vectors(field.table.spot_ids().map(|_| 0.0)),
            density: 0.0,
            lurker: Default::default(),
            news: Stands::NONE,
            typical: field.battle.roster.squads.first().unwrap_or_default(),
            searched: None,
            surveyed: false,
            status: [Stands::NONE; 6],
            version: 0,
        }
    }

    pub fn forget(&mut self) {
        self.unmark_all();
        self.suspects.clear();
        self.overlooked.fill([0.0; LANES]);
        (self.surveyed, self.searched, self.density) = (false, None, 0.0);
        self.version = self.version.wrapping_add(1);
    }

    fn unmark_all(&mut self) {
        self.watches.fill(Watch::default());
        self.marked = Stands::NONE;
    }

    #[inline]
    pub fn eyes(&self, spot: SpotId) -> Stands<W> {
        self.watches[spot.index()].eyes & self.known
    }

    #[inline]
    pub fn guns(&self, spot: SpotId) -> Stands<W> {
        self.watches[spot.index()].guns & self.known
    }

    #[inline]
    pub fn last_seen(&self, enemy: StandId) -> SpotId {
        self.marked_from[enemy.index()].0
    }

    #[inline]
    pub fn view(&self, enemy: StandId) -> Row<'_> {
        self.views[enemy.index()].row()
    }

    #[inline]
    pub fn lane(&self, gun: StandId) -> Row<'_> {
        self.lanes[gun.index()].row()
    }

    #[inline]
    pub fn platoon(&self, stand: StandId) -> u16 {
        self.arms[stand.index()].1
    }

    #[inline]
    pub fn shots(&self, stand: StandId) -> &[Shot; 2] {
        &self.arms[stand.index()].0
    }

    #[inline(always)]
    pub fn shot(&self, game: &Game<W>, firer: StandId, protection: Protection) -> Shot {
        if (Protection { cover: false, ..protection }) != Protection::OPEN {
            hard_shot(game, firer, protection)
        } else {
            self.shots(firer)[usize::from(protection.cover)]
        }
    }

    /// A stand's fire from where it is at another on a spot, with the house rules that would apply there.
    #[inline(always)]
    pub fn shot_at(&self, game: &Game<W>, firer: StandId, target: StandId, at: SpotId) -> Shot {
        self.shot_between(game, (firer, game.spot(firer)), (target, at), game.cover(game.spot(firer), at))
    }

    #[inline(always)]
    pub fn shot_between(
        &self,
        game: &Game<W>,
        (firer, from): (StandId, SpotId),
        (target, at): (StandId, SpotId),
        protection: Protection,
    ) -> Shot {
        let change = game.change(RollKind::Fire, game.position_at(firer, from), game.position_at(target, at));
        if change.applied == 0 {
            self.shot(game, firer, protection)
        } else {
            modified_shot(game, firer, protection, change)
        }
    }

    pub fn refresh(&mut self, view: &View<W>, w: &Weights) {
        let (own, listed, squads) =
            (view.alive(view.side()), view.roster().sides[view.side()].fit(), view.roster().squads.fit());
        self.typical = [own & squads, own, listed & squads, listed].iter().find_map(Stands::first).unwrap_or_default();
        let enemy = view.side().enemy();
        self.known = view.revealed(enemy);
        self.alert = view.alert(enemy) & self.known;
        self.immune = (self.known & view.roster().armour.fit()) | view.shrouded(self.known);
        // The night counts as cover for all, as hugging the ground does.
        let low = if view.is_night() { view.alive(view.side()) | self.known } else { view.hugging() & self.known };
        let status = [self.known, self.alert, view.suppressed() & self.known, low, view.unseen(), self.immune];
        let before = std::mem::replace(&mut self.status, status);
        let mut changed = before != status;
        if changed {
            let altered =
                before.iter().zip(status).fold(Stands::NONE, |all, (&old, new)| all | (old - new) | (new - old));
            self.news |= altered & self.marked;
        }
        if self.smoke != view.smoke() {
            view.smoke().clone_into(&mut self.smoke);
            self.unmark_all();
        }
        for stand in self.known {
            if !self.marked.has(stand) || self.marked_from[stand.index()] != (view.spot(stand), view.facing(stand)) {
                self.mark(view, stand);
                changed = true;
            }
        }
        changed |= self.suspect(view, w);
        self.version = self.version.wrapping_add(changed.into());
    }

    fn mark(&mut self, view: &View<W>, stand: StandId) {
        let (from, only) = (view.spot(stand), Stands::one(stand));
        if self.marked.has(stand) {
            for spot in self.views[stand.index()].iter() {
                let watch = &mut self.watches[spot.index()];
                (watch.eyes, watch.guns) = (watch.eyes - only, watch.guns - only);
            }
        }
        self.marked |= only;
        self.news |= only;
        self.marked_from[stand.index()] = (from, view.facing(stand));
        let (lane, profile) = (&mut self.lanes[stand.index()], &view.stand(stand).profile);
        lane.copy_from(view.table.sight(from));
        if !self.smoke.is_empty() {
            lane.retain(|spot| view.sees(from, spot));
        }
        self.views[stand.index()].copy_from(lane.row());
        let gun = if profile.dice > 0 && !profile.arc { only } else { Stands::NONE };
        for spot in lane.iter() {
            let watch = &mut self.watches[spot.index()];
            (watch.eyes, watch.guns) = (watch.eyes | only, watch.guns | gun);
        }
        if profile.dice > 0 && profile.arc {
            lane.retain(|spot| view.bears(from, view.facing(stand), spot));
            lane.iter().for_each(|spot| self.watches[spot.index()].guns |= only);
        }
    }
}
