//! Watches some games, for how they open, how soon they are decided, and who takes part.

use std::collections::{BTreeMap, BTreeSet};

use fuego_batch::stats::{BlockSums, Estimate};
use fuego_batch::{BLOCK, Story, Watched};
use fuego_core::battle::Party;
use fuego_core::{Action, Battle, Event, Side};
use fuego_table::Edge;

use super::findings::{Chance, Course, Flag, Plan, TrackKind};
use super::ground::Ground;
use crate::{Error, Monitor, Pairing};

/// The blocks that are kept in memory at once.
const AT_ONCE: u64 = 8;
/// A game is as good as over once the side that goes on to win has this chance for good.
const SETTLED: f32 = 0.8;
/// The initiatives that count as the first few rolls.
const EARLY: usize = 4;
/// A plan that is taken in a smaller share of games is lumped with the other rare ones.
const RARE: f64 = 0.03;
/// The most initiatives for which chances are given.
const MOST_CHANCES: usize = 200;

/// What is kept of one game.
struct Sketch {
    ambusher: Side,
    /// The first side's, with its score at the end.
    chances: Vec<f32>,
    plans: [String; 2],
    idle: [f64; 2],
}

/// A side's opening is its first moves, as many as it has fighting stands. Later ones would tell of how the game was going.
fn plan(battle: &Battle, block: &Watched, story: &Story, side: Side) -> String {
    let (roster, size) = (&battle.roster, block.table.layout.size);
    let (strength, faces_east) =
        ((roster.listed(side) & roster.fighting).len(), matches!(battle.edges[side], Edge::East | Edge::West));
    let mut across = Vec::new();
    let mut lays_smoke = false;
    for event in &story.events {
        match *event {
            _ if across.len() >= strength => break,
            Event::SetsOff { stand, to, .. } if roster[stand].side == side && roster[stand].is_fighting() => {
                across.push(if faces_east { block.table[to].at.y / size.y } else { block.table[to].at.x / size.x });
            }
            Event::Action { side: actor, action: Action::Smoke } => lays_smoke |= actor == side,
            _ => {}
        }
    }
    let thirds = if faces_east { ["south", "centre", "north"] } else { ["west", "centre", "east"] };
    let share_in = |third: usize| {
        across.iter().filter(|&&each| ((3.0 * each) as usize).min(2) == third).count() as f32 / across.len() as f32
    };
    let way = match (0..3).find(|&third| share_in(third) > 0.6) {
        _ if 2 * across.len() < strength => return "stay put, and shoot".to_owned(),
        _ if battle.is_ambush() => "manoeuvre".to_owned(),
        Some(third) => format!("move in the {}", thirds[third]),
        None => "move on a broad front".to_owned(),
    };
    way + if lays_smoke { ", behind smoke" } else { "" }
}

/// The share of each side's fighting stands that were set up, and then never fired, fought, were fired on or left the table.
fn idle(battle: &Battle, story: &Story) -> [f64; 2] {
    let (mut present, mut engaged) = (BTreeSet::new(), BTreeSet::new());
    for event in &story.events {
        match *event {
            Event::Deployed { stand, .. } if battle.roster[stand].is_fighting() => _ = present.insert(stand),
            Event::Shot { firer, target, .. } => engaged.extend(firer.into_iter().chain([target])),
            Event::AntiTankShot { firer, target, .. } => engaged.extend([firer, target]),
            Event::Fights { stand } | Event::Exits { stand, .. } => _ = engaged.insert(stand),
            _ => {}
        }
    }
    Side::BOTH.map(|side| {
        let own = present.iter().filter(|&&stand| battle.roster[stand].side == side);
        own.clone().filter(|stand| !engaged.contains(stand)).count() as f64 / own.count().max(1) as f64
    })
}

impl Sketch {
    fn new(battle: &Battle, block: &Watched, story: &Story) -> Self {
        let score = story.outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == Side::First)));
        Self {
            ambusher: story.ambusher.unwrap_or_default(),
            chances: [&story.chances[..], &[score]].concat(),
            plans: Side::BOTH.map(|side| plan(battle, block, story, side)),
            idle: idle(battle, story),
        }
    }

    /// After so many initiatives.
    fn chance(&self, party: Party, initiatives: usize) -> f32 {
        let first = self.chances[initiatives.min(self.chances.len() - 1)];
        [first, 1.0 - first][party.side(self.ambusher)]
    }

    /// The initiatives after which the result was never again in doubt.
    fn settled_after(&self) -> usize {
        let (last, score) = (self.chances.len() - 1, self.chances[self.chances.len() - 1]);
        let is_open = |chance: &f32| score == 0.5 || (chance - score).abs() > 1.0 - SETTLED;
        self.chances[..last].iter().rposition(is_open).map_or(0, |open| open + 1)
    }
}

fn quantile<T: Copy + PartialOrd>(values: impl Iterator<Item = T>, share: f64) -> T {
    let mut values = Vec::from_iter(values);
    values.sort_by(|a, b| a.partial_cmp(b).expect("they are all numbers"));
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn plans(sketches: &[Sketch], party: Party, shares_tables: bool) -> Vec<Plan> {
    let own = |sketch: &Sketch| sketch.plans[party.side(sketch.ambusher)].clone();
    let mut counts = BTreeMap::new();
    sketches.iter().for_each(|sketch| *counts.entry(own(sketch)).or_insert(0) += 1);
    let name = |sketch: &Sketch| {
        Some(own(sketch))
            .filter(|plan| f64::from(counts[plan]) >= RARE * sketches.len() as f64)
            .unwrap_or("other".to_owned())
    };
    let mut sums = BTreeMap::<String, (u64, BlockSums)>::new();
    for block in sketches.chunks(BLOCK as usize) {
        for plan in BTreeSet::from_iter(block.iter().map(name)) {
            let halves = Vec::from_iter(
                block
                    .iter()
                    .filter(|&each| name(each) == plan)
                    .map(|each| (2.0 * each.chance(party, usize::MAX)) as u64),
            );
            let (games, total) = sums.entry(plan).or_default();
            *games += halves.len() as u64;
            total.merge(&BlockSums::of_block(halves.iter().sum(), halves.len() as u64));
        }
    }
    let plan = |(plan, (games, total)): (String, (u64, BlockSums))| Plan {
        party,
        plan,
        share: games as f64 / sketches.len() as f64,
        score: total.by_blocks(2, shares_tables),
    };
    let mut plans = Vec::from_iter(sums.into_iter().map(plan));
    plans.sort_by(|a, b| b.share.total_cmp(&a.share));
    plans
}

fn chances(sketches: &[Sketch], party: Party) -> impl Iterator<Item = Chance> {
    let last = quantile(sketches.iter().map(|sketch| sketch.chances.len()), 0.9).min(MOST_CHANCES);
    (0..last).map(move |gone| {
        let [low, value, high] = [0.25, 0.5, 0.75]
            .map(|share| quantile(sketches.iter().map(|sketch| sketch.chance(party, gone)), share).into());
        Chance { party, initiative: gone + 1, spread: Estimate { value, low, high } }
    })
}

fn flags(sketches: &[Sketch]) -> Vec<Flag> {
    let mean = |of: &dyn Fn(&Sketch) -> f64| sketches.iter().map(of).sum::<f64>() / sketches.len() as f64;
    // One that was lost before it began was not settled by its rolls.
    let share = mean(&|sketch| f64::from(u8::from((1..=EARLY).contains(&sketch.settled_after()))));
    let idle =
        Side::BOTH.map(|side| (side, mean(&|sketch| sketch.idle[side]))).into_iter().filter(|&(_, share)| share >= 0.5);
    let early = (share >= 0.5).then_some(Flag::SettledEarly { share, initiatives: EARLY });
    early.into_iter().chain(idle.map(|(side, share)| Flag::NeverEngaged { side, share })).collect()
}

/// Plays the first blocks of a battle's run again, and counts them into `ground` too.
pub(super) fn watch(
    monitor: &dyn Monitor,
    pairing: &Pairing,
    battle: &Battle,
    blocks: u64,
    parties: &[Party],
    ground: &mut Ground,
) -> Result<(Course, Vec<Flag>), Error> {
    let (played, mut sketches) = (pairing.as_match(), Vec::new());
    monitor.begin_stage("watching games");
    monitor.expect(blocks * BLOCK);
    for first in (0..blocks).step_by(AT_ONCE as usize) {
        if monitor.is_cancelled() {
            return Err(Error::Cancelled);
        }
        for block in played.watch(first..blocks.min(first + AT_ONCE))? {
            block.stories.iter().for_each(|story| ground.count(&block, story));
            sketches.extend(block.stories.iter().map(|story| Sketch::new(battle, &block, story)));
            monitor.played(BLOCK);
        }
    }
    let course = Course {
        games: sketches.len(),
        features: ground.features(),
        plans: parties.iter().flat_map(|&party| plans(&sketches, party, played.blocks_vary())).collect(),
        chances: parties.iter().flat_map(|&party| chances(&sketches, party)).collect(),
        // An ambush is in another place in every game.
        tracks: if battle.is_ambush() {
            Vec::new()
        } else {
            ground.tracks().into_iter().filter(|track| track.kind != TrackKind::Loss).collect()
        },
        settled_after: quantile(sketches.iter().map(Sketch::settled_after), 0.5),
    };
    Ok((course, flags(&sketches)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sketch(chances: &[f32], idle: f64) -> Sketch {
        Sketch { ambusher: Side::Second, chances: chances.to_vec(), plans: Default::default(), idle: [0.0, idle] }
    }

    #[test]
    fn a_game_is_settled_once_its_winner_stays_well_ahead() {
        let settled = |chances: &[f32]| sketch(chances, 0.0).settled_after();
        assert_eq!(
            [settled(&[0.5, 0.9, 0.6, 0.9, 0.95, 1.0]), settled(&[0.5, 0.9, 0.9, 0.0]), settled(&[0.1, 0.1, 0.0])],
            [3, 3, 0]
        );
        assert_eq!(sketch(&[0.25, 1.0], 0.0).chance(Party::Ambusher, 0), 0.75);
    }

    #[test]
    fn early_results_and_idle_stands_are_flagged_but_not_a_game_that_was_never_open() {
        let found = flags(&[sketch(&[0.5, 0.9, 1.0], 0.6)]);
        assert!(matches!(found[..], [Flag::SettledEarly { .. }, Flag::NeverEngaged { side: Side::Second, .. }]));
        assert!(flags(&[sketch(&[0.9, 0.9, 1.0], 0.4), sketch(&[0.5; 9], 0.4)]).is_empty());
    }
}
