//! Plays fire exchanges from a chart. The drill is stepped once through every roll that can come up, by the
//! ordinary rules; a game is then a walk over the chart, with the same dice, at one draw and one look-up a roll.

use std::collections::BTreeMap;
use std::ops::Range;

use fuego_core::assumed::Assumptions;
use fuego_core::dice::Scripted;
use fuego_core::exchange::{CAP, Stage, Step};
use fuego_core::witness::Witness;
use fuego_core::{Contest, Ending, Event, Exchange, Side};
use fuego_table::{Purpose, Stream, bits_of};

use crate::Record;
use crate::counter::Counter;

/// Past this a chart would cost more than it saves.
const MOST_FALLS: usize = 1 << 19;
/// The games that are seeded together.
const AT_ONCE: usize = 64;

/// A stage, with all that its roll needs.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Where its falls start, or if the exchange is over the number of the stage.
    place: u32,
    /// The ways that its dice can fall. There are no dice if the exchange is over.
    ways: u16,
    dice: u8,
}

/// What follows from one way that the dice can fall.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Fall {
    next: Node,
    /// The number of its result.
    result: u32,
    turned_over: bool,
    began_action: bool,
    /// Which of the chart's sets of assumed rules it brings into play, as a bit.
    assumed: u16,
}

/// The winner, if any, and how.
type End = (Option<Side>, Ending);

pub(crate) struct Chart<'a> {
    exchange: &'a Exchange,
    stages: Vec<(Stage, Option<End>)>,
    nodes: BTreeMap<Stage, Node>,
    openings: [Node; 2],
    falls: Vec<Fall>,
    /// Those of the stages that are still to be charted too.
    falls_due: usize,
    /// Each roll's results that differ: a stage, and the hits or the rally's die less one.
    results: Vec<(Stage, u8)>,
    assumptions: Vec<Assumptions>,
}

/// Makes the roll at a stage have a result.
fn stage_roll(exchange: &Exchange, (stage, score): (Stage, u8)) -> (Step, Vec<Event>) {
    let faces = match exchange.shot_at(&stage) {
        Some(roll) => "6".repeat(score.into()) + &"1".repeat(usize::from(roll.dice + roll.penalty - score)),
        None => (score + 1).to_string(),
    };
    let mut events = Vec::new();
    (exchange.step(stage, &mut Scripted::new(&faces), &mut events), events)
}

impl<'a> Chart<'a> {
    /// There is none for an exchange that is very large, or has a roll of no dice or of many.
    pub fn new(contest: &'a Contest) -> Option<Self> {
        let Contest::Exchange(exchange) = contest else { return None };
        let (stages, nodes, openings, falls, falls_due, results, assumptions) = Default::default();
        let mut chart = Self { exchange, stages, nodes, openings, falls, falls_due, results, assumptions };
        for side in Side::BOTH {
            chart.openings[side] = chart.node(Stage::opening(side))?;
        }
        let mut charted = 0;
        while let Some(&(stage, end)) = chart.stages.get(charted) {
            if end.is_none() {
                chart.add_falls(contest, stage)?;
            }
            charted += 1;
        }
        Some(chart)
    }

    /// The node of a stage. A new one joins the queue to be charted.
    fn node(&mut self, stage: Stage) -> Option<Node> {
        if let Some(&known) = self.nodes.get(&stage) {
            return Some(known);
        }
        let end = self.exchange.end_at(&stage);
        let mut node = Node { place: self.stages.len() as u32, ..Node::default() };
        if end.is_none() {
            let dice = self.exchange.shot_at(&stage).map_or(1, |roll| roll.dice + roll.penalty);
            node.dice = (1..=Stream::MOST_AT_ONCE).contains(&dice).then_some(dice)?;
            (node.place, node.ways) = (self.falls_due as u32, 6u16.pow(dice.into()));
        }
        self.stages.push((stage, end));
        self.nodes.insert(stage, node);
        self.falls_due += usize::from(node.ways);
        (self.falls_due <= MOST_FALLS).then_some(node)
    }

    fn add_falls(&mut self, contest: &Contest, stage: Stage) -> Option<()> {
        let (dice, hit_on) = (self.nodes[&stage].dice, self.exchange.shot_at(&stage).map(|roll| roll.hit_on));
        let mut by_score = Vec::new();
        for score in 0..=hit_on.map_or(5, |_| dice) {
            let (step, events) = stage_roll(self.exchange, (stage, score));
            let mut witness = Witness::new(contest, None);
            events.into_iter().for_each(|event| witness.watch(event));
            let set = self.assumptions.iter().position(|&known| known == witness.seen).unwrap_or_else(|| {
                self.assumptions.push(witness.seen);
                self.assumptions.len() - 1
            });
            by_score.push(Fall {
                next: self.node(step.next)?,
                result: self.results.len() as u32,
                turned_over: step.turned_over,
                began_action: step.began_action,
                assumed: u16::from(witness.seen != Assumptions::default()).checked_shl(set as u32)?,
            });
            self.results.push((stage, score));
        }
        let score = |face: u8| hit_on.map_or(face - 1, |hit_on| u8::from(face >= hit_on));
        let with_die = |scores: Vec<u8>, _| {
            scores.iter().flat_map(|so_far| (1..=6).map(move |face| so_far + score(face))).collect()
        };
        self.falls.extend((0..dice).fold(vec![0], with_die).into_iter().map(|score| by_score[usize::from(score)]));
        Some(())
    }

    /// Plays some games, and counts how often each result comes up.
    #[inline]
    pub fn play(&self, seed: u64, games: Range<u64>, counts: &mut Vec<u64>, mut done: impl FnMut(Record)) {
        counts.resize(self.results.len(), 0);
        let (falls, counts) = (&self.falls[..], &mut counts[..]);
        let (mut cups, mut walks) = (Vec::with_capacity(AT_ONCE), Vec::with_capacity(AT_ONCE));
        // Seeding and counting have loops of their own, in which the processor can overlap one game with the next.
        for start in games.clone().step_by(AT_ONCE) {
            cups.extend((start..games.end).take(AT_ONCE).map(|game| Stream::new(seed, game, Purpose::Dice)));
            walks.extend(cups.drain(..).map(|mut dice| {
                let first = self.exchange.opener(&mut dice);
                let (mut node, mut initiatives, mut actions, mut sets) = (self.openings[first], 1, 0, 0);
                while node.dice > 0 && initiatives < CAP {
                    let fall = falls[node.place as usize + dice.roll(node.dice, node.ways)];
                    (node, sets) = (fall.next, sets | fall.assumed);
                    initiatives += u32::from(fall.turned_over);
                    actions += u32::from(fall.began_action);
                    counts[fall.result as usize] += 1;
                }
                (first, node, initiatives, actions, sets)
            }));
            for (game, (first, node, initiatives, actions, sets)) in (start..).zip(walks.drain(..)) {
                let (stage, end) = match node.dice {
                    0 => self.stages[node.place as usize],
                    _ => (self.results[falls[node.place as usize].result as usize].0, None),
                };
                let outcome = stage.outcome(end.unwrap_or((None, Ending::Unfinished)), initiatives, actions);
                let assumed = bits_of(sets.into()).fold(Assumptions::default(), |all, set| all | self.assumptions[set]);
                done(Record { game, outcome, first, ambush: None, options: Vec::new(), melee_losses: 0, assumed });
            }
        }
    }

    /// Counts the events of each result, as many times as it came up.
    pub fn retell(&self, counts: &[u64], counter: &mut Counter) {
        for (&result, &times) in self.results.iter().zip(counts).filter(|&(_, &times)| times > 0) {
            stage_roll(self.exchange, result).1.into_iter().for_each(|event| counter.note(event, times));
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
        let variants: [&[&str]; 5] = [
            &[],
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
            let (chart, mut counts) = (Chart::new(&contest).unwrap(), Vec::new());
            let [mut charted, mut plain] = [(); 2].map(|()| Counter::new(&contest, true));
            chart.play(7, 0..500, &mut counts, |record| charted.count(record, 500));
            chart.retell(&counts, &mut charted);
            let played = Match { contest: &contest, lineup: &Lineup::default(), seed: 7 };
            played.play(0..500, &mut plain).unwrap();
            assert_eq!(charted.finish(), plain.finish());
        }
    }

    #[test]
    fn a_large_exchange_or_roll_has_no_chart() {
        assert!(Chart::new(&duel(&["side.platoon.force=40 x Rifle", "side.gun.force=40 x Rifle"])).is_none());
        assert!(Chart::new(&duel(&["rules.stand.hmg.dice=6"])).is_none());
    }
}
