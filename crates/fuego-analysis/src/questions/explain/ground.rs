//! Counts where things happen on the table: routes, fire and stalls, and what goes on in each drawn feature.

use std::collections::{BTreeMap, BTreeSet};

use fuego_batch::{Story, Watched};
use fuego_core::{Battle, Contest, Effect, Event, Side, StandId};
use fuego_scenario::Drawn;
use fuego_table::{FeatureId, SpotId};

use super::findings::{FeatureFate, Holding, Track, TrackKind};
use crate::map::Place;
use crate::words::type_name;

/// The squares across the table's longer side, by which tracks are gathered.
const SQUARES: f32 = 8.0;
/// The most tracks of one kind and side that are kept.
const MOST_TRACKS: usize = 40;

/// The squares that the two ends of a track lie in.
type Squares = [[u8; 2]; 2];

/// What one side did in one feature, over all the games. The first four count games.
#[derive(Clone, Default)]
struct Use {
    reached: u32,
    taken: u32,
    retaken: u32,
    held_at_end: u32,
    moves_into: u32,
    stands_lost: u32,
    /// The enemy stands that were suppressed or killed from it, by the type of the firer.
    hits: BTreeMap<usize, u32>,
}

pub(super) struct Ground<'a> {
    battle: &'a Battle,
    drawn: Vec<Drawn>,
    /// For each feature of the layout that the scenario draws, its place among those, which is the same for all its sectors.
    entries: Vec<usize>,
    uses: Vec<[Use; 2]>,
    objectives: BTreeSet<usize>,
    /// By the squares of their ends: how many there were, and the sum of those ends.
    tracks: BTreeMap<(TrackKind, Side, Squares), (u32, [Place; 2])>,
    games: u32,
}

impl<'a> Ground<'a> {
    pub fn new(battle: &'a Battle, drawn: Vec<Drawn>) -> Self {
        let entry = |feature: &fuego_table::Feature| {
            let (name, centre) = (feature.name.as_deref(), [feature.centre().x, feature.centre().y].map(f64::from));
            let whole = name.and_then(|name| Some(name.rsplit_once('.')?.0));
            let misfit = |each: &Drawn| {
                let is_named = each.name.as_deref() == name || whole.is_some() && each.name.as_deref() == whole;
                let is_of_type = battle.rules.terrain.find(&each.terrain) == Some(feature.terrain);
                each.distance(centre) + if is_named && is_of_type { 0.0 } else { 1000.0 }
            };
            (0..drawn.len()).min_by(|&a, &b| misfit(&drawn[a]).total_cmp(&misfit(&drawn[b])))
        };
        let (entries, uses) =
            (battle.ground.drawn.features.iter().filter_map(entry).collect(), vec![Default::default(); drawn.len()]);
        Self { battle, drawn, entries, uses, objectives: BTreeSet::new(), tracks: BTreeMap::new(), games: 0 }
    }

    fn entry(&self, feature: FeatureId) -> Option<usize> {
        self.entries.get(feature.index()).copied()
    }

    fn track(&mut self, block: &Watched, kind: TrackKind, side: Side, spots: [SpotId; 2]) {
        let (size, ends) = (block.table.layout.size, spots.map(|spot| block.table[spot].at));
        let squares = ends.map(|end| [end.x, end.y].map(|inches| (inches * SQUARES / size.x.max(size.y)) as u8));
        if kind >= TrackKind::Stall || squares[0] != squares[1] {
            let (count, sums) = self.tracks.entry((kind, side, squares)).or_default();
            *count += 1;
            *sums = [0, 1].map(|end| [sums[end][0] + f64::from(ends[end].x), sums[end][1] + f64::from(ends[end].y)]);
        }
    }

    pub fn count(&mut self, block: &Watched, story: &Story) {
        let (roster, mut places) = (&self.battle.roster, BTreeMap::<StandId, SpotId>::new());
        let (mut reached, mut taken, mut retaken, mut takers) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        let entry_at = |this: &Self, spot: SpotId| this.entry(block.table[spot].feature?);
        for event in &story.events {
            match *event {
                Event::Deployed { stand, at, .. } | Event::Shifts { stand, at } | Event::Alights { stand, at, .. } => {
                    places.insert(stand, at);
                    reached.extend(
                        entry_at(self, at)
                            .filter(|_| roster[stand].is_fighting())
                            .map(|entry| (entry, roster[stand].side)),
                    );
                }
                Event::SetsOff { stand, from, .. } => _ = places.insert(stand, from),
                Event::Stops { stand, at, arrived, .. } if roster[stand].is_fighting() => {
                    let (side, from) = (roster[stand].side, places.insert(stand, at).unwrap_or(at));
                    self.track(block, TrackKind::Route, side, [from, at]);
                    if !arrived {
                        self.track(block, TrackKind::Stall, side, [at; 2]);
                    }
                    if let Some(entry) = entry_at(self, at) {
                        reached.insert((entry, side));
                        self.uses[entry][side].moves_into += 1;
                    }
                }
                Event::Shot {
                    firer: Some(firer),
                    at: Some(at),
                    effect: Effect::Suppress | Effect::Kill,
                    cause: fuego_core::Cause::DirectFire | fuego_core::Cause::ReactiveFire,
                    ..
                }
                | Event::AntiTankShot { firer, at, destroyed: true, .. } => {
                    let Some(&from) = places.get(&firer) else { continue };
                    self.track(block, TrackKind::Fire, roster[firer].side, [from, at]);
                    if let Some(entry) = entry_at(self, from) {
                        *self.uses[entry][roster[firer].side].hits.entry(roster[firer].kind).or_default() += 1;
                    }
                }
                Event::Killed { stand, at: Some(at), .. } => {
                    self.track(block, TrackKind::Loss, roster[stand].side, [at; 2]);
                    entry_at(self, at)
                        .into_iter()
                        .for_each(|entry| self.uses[entry][roster[stand].side].stands_lost += 1);
                }
                Event::Takes { side, feature } => {
                    taken.extend(self.entry(feature).map(|entry| (entry, side)));
                    let was_lost = takers.insert(feature.index(), side) == Some(side.enemy());
                    retaken.extend(self.entry(feature).filter(|_| was_lost).map(|entry| (entry, side)));
                }
                _ => {}
            }
        }
        reached.into_iter().for_each(|(entry, side)| self.uses[entry][side].reached += 1);
        taken.into_iter().for_each(|(entry, side)| self.uses[entry][side].taken += 1);
        retaken.into_iter().for_each(|(entry, side)| self.uses[entry][side].retaken += 1);
        // A building in sectors is held by the side that has most of them.
        let mut sectors = BTreeMap::<usize, Vec<Option<Side>>>::new();
        for (&feature, &holder) in block.objectives.iter().zip(&story.holders) {
            self.entry(feature).into_iter().for_each(|entry| sectors.entry(entry).or_default().push(holder));
        }
        for (entry, holders) in sectors {
            self.objectives.insert(entry);
            for side in Side::BOTH {
                let held = holders.iter().filter(|&&holder| holder == Some(side)).count();
                self.uses[entry][side].held_at_end += u32::from(2 * held > holders.len());
            }
        }
        self.games += 1;
    }

    fn per_game(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.games.max(1))
    }

    pub fn tracks(&self) -> Vec<Track> {
        let track = |(&(kind, side, _), &(count, sums)): (&(TrackKind, Side, _), &(u32, [Place; 2]))| {
            let ends = sums.map(|sum| sum.map(|inches| (10.0 * inches / f64::from(count)).round() / 10.0));
            Track { kind, side, ends, per_game: self.per_game(count) }
        };
        let mut tracks = Vec::from_iter(self.tracks.iter().map(track));
        tracks.sort_by(|a, b| (a.kind, a.side).cmp(&(b.kind, b.side)).then(b.per_game.total_cmp(&a.per_game)));
        tracks
            .chunk_by(|a, b| (a.kind, a.side) == (b.kind, b.side))
            .flat_map(|alike| alike.iter().take(MOST_TRACKS))
            .cloned()
            .collect()
    }

    pub fn features(&self) -> Vec<FeatureFate> {
        let is_area = |&entry: &usize| {
            self.entries
                .iter()
                .zip(&self.battle.ground.drawn.features)
                .any(|(&each, feature)| each == entry && feature.area().is_some())
        };
        let fate = |entry: usize, side: Side| {
            let (feature, Use { reached, taken, retaken, held_at_end, stands_lost, .. }) =
                (&self.drawn[entry], &self.uses[entry][side]);
            let [reached, taken, retaken, held_at_end, stands_lost] =
                [reached, taken, retaken, held_at_end, stands_lost].map(|&count| self.per_game(count));
            let holding = self.objectives.contains(&entry).then_some(Holding { taken, retaken, held_at_end });
            FeatureFate { feature: feature.label(), at: feature.centre(), side, reached, stands_lost, holding }
        };
        (0..self.drawn.len()).filter(is_area).flat_map(|entry| Side::BOTH.map(|side| fate(entry, side))).collect()
    }

    fn uses_of(&self, feature: &Drawn) -> &[Use; 2] {
        &self.uses[self.drawn.iter().position(|each| each.number == feature.number).unwrap_or_default()]
    }

    /// How much of the fighting is in a feature or near it.
    pub fn bustle(&self, feature: &Drawn) -> f64 {
        let near = |each: &Drawn| 1.0 / (1.0 + (each.distance(feature.centre()) / 4.0).powi(2));
        let events = |uses: &[Use; 2]| {
            uses.iter().map(|each| each.moves_into + each.stands_lost + each.hits.values().sum::<u32>()).sum::<u32>()
        };
        self.drawn.iter().zip(&self.uses).map(|(each, uses)| near(each) * f64::from(events(uses))).sum()
    }

    /// How a feature was seen to help a side.
    pub fn tell(&self, contest: &Contest, feature: &Drawn, side: Side) -> String {
        let (names, title, own) = (&self.battle.roster.names, feature.title(), &self.uses_of(feature)[side]);
        let (us, them, terrains) = (&names[side], &names[side.enemy()], &self.battle.rules.terrain);
        let terrain = terrains.find(&feature.terrain).map(|id| &terrains[id]);
        let (hits, moves) = (self.per_game(own.hits.values().sum()), self.per_game(own.moves_into));
        let firer = own.hits.iter().max_by_key(|&(_, hits)| hits).map(|(&kind, _)| type_name(contest, kind));
        let enemy = &self.uses_of(feature)[side.enemy()];
        match (terrain, firer) {
            (None, _) => format!("the mines of {title} catch {them} on their way"),
            (_, Some(firer)) if hits >= 0.5 && hits >= moves / 2.0 => {
                let firer = if firer.len() <= 3 { firer.to_uppercase() } else { firer.to_owned() };
                format!(
                    "fire from {title} (mostly {firer}) covers the ground that {them} need: it suppresses or kills {hits:.1} stands a game"
                )
            }
            _ if moves >= 0.5 => {
                format!("{title} gives {us} a covered way forward, which {moves:.1} stands a game take")
            }
            _ if self.per_game(own.reached) >= 0.3 => format!("{title} shelters {us}"),
            _ if self.per_game(enemy.stands_lost) >= 0.2 => {
                format!(
                    "{title} draws {them} into a poor position, where they lose {:.1} stands a game",
                    self.per_game(enemy.stands_lost)
                )
            }
            (Some(terrain), _) if terrain.contour => format!("{title} gives {us} height, or dead ground"),
            (Some(terrain), _) if terrain.blocks_sight => format!("{title} screens {us} from the fire of {them}"),
            (Some(terrain), _) if terrain.cover && terrain.obstacle => {
                format!("{title} gives {us} cover, and is in the way of {them}")
            }
            (Some(terrain), _) if terrain.road || terrain.crossing => format!("{title} opens a way for {us}"),
            _ => format!("{title} holds up {them}"),
        }
    }
}
