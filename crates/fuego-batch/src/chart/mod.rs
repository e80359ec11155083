//! Plays fire exchanges from a chart, with the same dice as the ordinary rules would have.
//!
//! The chart says what follows from three or six dice at once, however many rolls they make. Hundreds of games go forward
//! together, twelve dice at a time, so the processor never has to guess which way one of them will go.

mod drill;

use std::ops::Range;

use fuego_core::assumed::Assumptions;
use fuego_core::exchange::CAP;
use fuego_core::{Contest, Ending, Outcome, Side};
use fuego_table::{Purpose, Stream, bits_of};

use crate::counter::{Counter, Fingerprint};
use crate::tally::SAMPLES;
use crate::{BLOCK, Record, Totals};
use drill::{Drill, Fall};

/// The games that go forward together.
const AT_ONCE: usize = 256;
/// The most falls for steps of six dice, which must stay in the processor's cache, and for steps of three.
const MOST_FALLS: [usize; 2] = [1 << 14, 1 << 20];

pub(crate) struct Chart<'a> {
    drill: Drill<'a>,
    /// The dice in a step, and one face of each kind.
    dice: u32,
    faces: Vec<usize>,
    /// The kinds of any three dice, as the digits of a number.
    kinds: [u8; 256],
    /// For each node, and each way that the dice of a step can fall.
    falls: Vec<Fall>,
    /// For each node, the game that stops there, as if it had taken no time.
    ends: Vec<(Outcome, Totals, Fingerprint)>,
}

/// How often one thread's games have met each thing on the chart.
pub(crate) struct Counts {
    falls: Vec<u64>,
    /// For each node and face, the dice that fell one at a time.
    dice: Vec<[u64; 6]>,
    ends: Vec<u64>,
    assumed: [u64; 256],
}

/// One game under way.
#[derive(Clone)]
struct Walk {
    dice: Stream,
    node: u32,
    initiatives: u32,
    actions: u32,
    assumed: u8,
    first: Side,
}

impl Walk {
    #[inline(always)]
    fn take(&mut self, fall: Fall) {
        (self.node, self.assumed) = (fall.next, self.assumed | fall.assumed);
        self.initiatives += u32::from(fall.initiatives);
        self.actions += u32::from(fall.actions);
    }
}

impl<'a> Chart<'a> {
    /// There is none for an exchange that is very large, or has a step with no dice.
    pub fn new(contest: &'a Contest) -> Option<Self> {
        let Contest::Exchange(exchange) = contest else { return None };
        let drill = Drill::new(contest, exchange)?;
        let (faces, kinds) = drill.kinds_of_face();
        let fits = |&(dice, most): &(u32, usize)| drill.nodes.len() * faces.len().pow(dice) <= most;
        let (dice, _) = [6, 3].into_iter().zip(MOST_FALLS).find(fits)?;
        let kind_of = |triple: usize| {
            [triple / 36, triple / 6, triple].iter().fold(0, |number, die| faces.len() * number + kinds[die % 6])
        };
        let kinds = std::array::from_fn(|triple| kind_of(triple) as u8);
        let end = |&(stage, ..): &(fuego_core::exchange::Stage, u8, u8)| {
            let outcome = stage.outcome(exchange.end_at(&stage).unwrap_or((None, Ending::Unfinished)), 0, 0);
            (outcome, Totals::of_game(&outcome, None, 0), Fingerprint::of(&outcome))
        };
        let mut chart =
            Self { ends: drill.nodes.iter().map(end).collect(), drill, dice, faces, kinds, falls: Vec::new() };
        let join = |so_far: Fall, (node, face): (usize, usize)| {
            let next = chart.drill.falls[node][face].0;
            let (initiatives, actions) = (so_far.initiatives + next.initiatives, so_far.actions + next.actions);
            Fall { initiatives, actions, assumed: so_far.assumed | next.assumed, ..next }
        };
        let falls =
            (0..chart.drill.nodes.len() * chart.ways()).map(|fall| chart.dice_of(fall).fold(Fall::default(), join));
        chart.falls = falls.collect();
        Some(chart)
    }

    /// The ways that the dice of a step can fall.
    fn ways(&self) -> usize {
        self.faces.len().pow(self.dice)
    }

    /// The node and the face of each die of a fall.
    fn dice_of(&self, fall: usize) -> impl Iterator<Item = (usize, usize)> {
        let (kinds, mut node) = (self.faces.len(), fall / self.ways());
        (0..self.dice).rev().map(move |die| {
            let face = self.faces[fall / kinds.pow(die) % kinds];
            let next = self.drill.falls[node][face].0.next as usize;
            (std::mem::replace(&mut node, next), face)
        })
    }

    pub fn counts(&self) -> Counts {
        let nodes = self.drill.nodes.len();
        Counts { falls: vec![0; self.falls.len()], dice: vec![[0; 6]; nodes], ends: vec![0; nodes], assumed: [0; 256] }
    }

    /// Plays some games, from the start of a block. The counter has them all only once they have been [retold](Self::retell).
    pub fn play(&self, seed: u64, games: Range<u64>, counts: &mut Counts, counter: &mut Counter) {
        let mut walks = Vec::with_capacity(AT_ONCE);
        for start in games.clone().step_by(AT_ONCE) {
            let (numbers, first) =
                (start..games.end.min(start + AT_ONCE as u64), self.drill.exchange.first.unwrap_or_default());
            let walk = |game| Walk {
                dice: Stream::new(seed, game, Purpose::Dice),
                node: first as u32,
                initiatives: 1,
                actions: 0,
                assumed: 0,
                first,
            };
            walks.clear();
            walks.extend(numbers.map(walk));
            for walk in walks.iter_mut().filter(|_| self.drill.exchange.first.is_none()) {
                walk.first = self.drill.exchange.opener(&mut walk.dice);
                walk.node = walk.first as u32;
                self.walk_alone(walk, counts, Stream::is_between_words);
            }
            if self.dice == 6 {
                self.walk::<2>(&mut walks, counts)
            } else {
                self.walk::<1>(&mut walks, counts)
            }
            if start < SAMPLES || counter.keeps_records() {
                (start..).zip(&walks).for_each(|(game, walk)| counter.count(self.record(game, walk), games.end));
            } else {
                self.count(start, &walks, counts, counter);
            }
        }
    }

    /// Takes some games to their ends, by steps of so many triples of dice.
    fn walk<const TRIPLES: usize>(&self, walks: &mut [Walk], counts: &mut Counts) {
        let (ways, of_triple) = (self.ways(), self.faces.len().pow(3));
        let (falls, times) = (&self.falls[..], &mut counts.falls[..self.falls.len()]);
        let (mut going, mut count): ([u8; AT_ONCE], _) = (std::array::from_fn(|walk| walk as u8), walks.len());
        // Twelve dice cannot take a game past the cap in so many rounds.
        for _ in 0..CAP / 12 - 2 {
            let mut kept = 0;
            for place in 0..count {
                let (number, mut is_over) = (going[place % AT_ONCE], false);
                let mut walk = walks[usize::from(number)].clone();
                for step in walk.dice.triples().as_chunks::<TRIPLES>().0 {
                    let way = step
                        .iter()
                        .fold(0, |way, &triple| of_triple * way + usize::from(self.kinds[usize::from(triple)]));
                    let fall = walk.node as usize * ways + way;
                    walk.take(falls[fall]);
                    (times[fall], is_over) = (times[fall] + 1, falls[fall].is_over);
                }
                (walks[usize::from(number)], going[kept % AT_ONCE]) = (walk, number);
                kept += usize::from(!is_over);
            }
            count = kept;
            if count == 0 {
                return;
            }
        }
        going[..count].iter().for_each(|&number| self.walk_alone(&mut walks[usize::from(number)], counts, |_| false));
    }

    /// Takes one game on, a die at a time, until it is over and its dice are between words, or they pass a test.
    fn walk_alone(&self, walk: &mut Walk, counts: &mut Counts, is_done: impl Fn(&Stream) -> bool) {
        while !is_done(&walk.dice) && walk.initiatives < CAP {
            let (node, face) = (walk.node as usize, usize::from(walk.dice.d6() - 1));
            let fall = self.drill.falls[node][face].0;
            counts.dice[node][face] += 1;
            walk.take(fall);
            if fall.is_over && walk.dice.is_between_words() {
                return;
            }
        }
    }

    fn assumptions(&self, sets: u8) -> Assumptions {
        bits_of(sets.into()).fold(Assumptions::default(), |all, set| all | self.drill.assumptions[set])
    }

    fn record(&self, game: u64, &Walk { node, initiatives, actions, assumed, first, .. }: &Walk) -> Record {
        let (outcome, assumed) =
            (Outcome { initiatives, actions, ..self.ends[node as usize].0 }, self.assumptions(assumed));
        Record { game, outcome, first, ambush: None, options: Vec::new(), melee_losses: 0, assumed }
    }

    /// Counts only what differs from game to game. The rest follows from their ends.
    fn count(&self, start: u64, walks: &[Walk], counts: &mut Counts, counter: &mut Counter) {
        for (block, walks) in (start / BLOCK..).zip(walks.chunks(BLOCK as usize)) {
            let (mut totals, mut initiatives) = (Totals::default(), 0);
            for (game, walk) in (block * BLOCK..).zip(walks) {
                let (_, end, fingerprint) = &self.ends[walk.node as usize];
                totals.merge(&Totals { checksum: fingerprint.with(game, walk.initiatives, walk.actions), ..*end });
                initiatives += u64::from(walk.initiatives);
                counter.count_length(walk.initiatives);
                counts.ends[walk.node as usize] += 1;
                counts.assumed[usize::from(walk.assumed)] += 1;
            }
            counter.count_block(block, totals.with_initiatives(initiatives));
        }
    }

    /// Counts the events of each roll and the result of each game, as many times as they came up.
    pub fn retell(&self, mut counts: Counts, counter: &mut Counter) {
        for (fall, &times) in counts.falls.iter().enumerate().filter(|&(_, &times)| times > 0) {
            self.dice_of(fall).for_each(|(node, face)| counts.dice[node][face] += times);
        }
        for ((&(stage, ..), falls), times) in self.drill.nodes.iter().zip(&self.drill.falls).zip(counts.dice) {
            for (&(_, score), times) in falls.iter().zip(times).filter(|&(_, times)| times > 0) {
                let events =
                    score.and_then(|score| self.drill.roll(stage, score)).map_or(Vec::new(), |(_, events)| events);
                events.into_iter().for_each(|event| counter.note(event, times));
            }
        }
        for ((outcome, ..), times) in self.ends.iter().zip(counts.ends).filter(|&(_, times)| times > 0) {
            counter.count_result(outcome, times);
        }
        for (sets, times) in (0..=u8::MAX).zip(counts.assumed).filter(|&(_, times)| times > 0) {
            counter.count_assumed(self.assumptions(sets), times);
        }
    }
}

#[cfg(test)]
mod tests {
    use fuego_scenario::{Changes, Scenario};

    use super::*;
    use crate::{Lineup, Match};

    fn duel(settings: &[&str]) -> Contest {
        Scenario::load("duel", &Changes::set(settings)).unwrap().contest
    }

    #[test]
    fn a_chart_counts_just_what_the_rules_played_die_by_die_do() {
        let variants: [&[&str]; 7] = [
            &[],
            &["rules.stand.hmg.dice=6"],
            &["side.gun.force=Rifle", "side.platoon.force=Rifle"],
            &["first=random", "side.gun.cover=bunker", "side.platoon.force=5 x Rifle"],
            &[
                "ruleset=fuego-cruzado",
                "side.gun.force=Commissar (+2)\n2 x Rifle",
                "side.gun.allegiance=communist",
                "side.gun.morale=green",
            ],
            &["ruleset=fogo-cruzado", "side.platoon.force=3 x Rifle Teams\nBazooka"],
            &[
                "side.gun.force=Rifle",
                "side.platoon.force=Rifle",
                "rules.fire.second_suppression_kills=false",
                "side.platoon.cover=woods",
            ],
        ];
        for contest in variants.map(duel) {
            let (chart, played) =
                (Chart::new(&contest).unwrap(), Match { contest: &contest, lineup: &Lineup::default(), seed: 7 });
            for keeps_records in [false, true] {
                let (mut counts, games) = (chart.counts(), SAMPLES - 256..SAMPLES + 300);
                let [mut charted, mut plain] = [(); 2].map(|()| Counter::new(&contest, keeps_records));
                chart.play(7, games.clone(), &mut counts, &mut charted);
                chart.retell(counts, &mut charted);
                played.play(games, false, &mut plain).unwrap();
                assert_eq!(charted.finish(), plain.finish());
            }
        }
    }

    #[test]
    fn a_large_exchange_has_no_chart_and_nor_has_one_in_which_a_side_can_pass_without_a_die() {
        assert!(Chart::new(&duel(&["side.platoon.force=40 x Rifle", "side.gun.force=40 x Rifle"])).is_none());
        let no_rally =
            "rules.modifier=[{ name = 'broken', roll = 'rally', when = { actor = { side = 'gun' } }, forbid = true }]";
        assert!(Chart::new(&duel(&[no_rally])).is_none());
    }
}
