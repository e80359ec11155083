//! The drill of an exchange, stepped once by the ordinary rules through every way that each die can fall.

use std::collections::BTreeMap;

use fuego_core::assumed::Assumptions;
use fuego_core::dice::Scripted;
use fuego_core::exchange::{Stage, Step};
use fuego_core::witness::Witness;
use fuego_core::{Contest, Event, Exchange, Side};

/// Past this a chart would cost more than it saves.
const MOST_NODES: usize = 1 << 15;

/// A stage, with the dice of its roll that have fallen, and their hits.
type Node = (Stage, u8, u8);

/// What follows from some dice.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(8))]
pub(super) struct Fall {
    /// The number of the next node.
    pub next: u32,
    pub initiatives: u8,
    pub actions: u8,
    /// The sets of assumed rules that it brings into play, as one bit for each.
    pub assumed: u8,
    pub is_over: bool,
}

pub(super) struct Drill<'a> {
    pub exchange: &'a Exchange,
    /// The first two are each side's opening.
    pub nodes: Vec<Node>,
    numbers: BTreeMap<Node, u32>,
    /// For each node and face, what follows, and the hits or the rally's die less one if that ends the roll.
    pub falls: Vec<[(Fall, Option<u8>); 6]>,
    pub assumptions: Vec<Assumptions>,
}

impl<'a> Drill<'a> {
    /// There is none for an exchange that is very large, or has a step with no dice.
    pub fn new(contest: &Contest, exchange: &'a Exchange) -> Option<Self> {
        let (nodes, numbers, falls, assumptions) = Default::default();
        let mut drill = Self { exchange, nodes, numbers, falls, assumptions };
        for side in Side::BOTH {
            drill.number((Stage::opening(side), 0, 0))?;
        }
        while let Some(&node) = drill.nodes.get(drill.falls.len()) {
            let mut falls = [(Fall { next: drill.falls.len() as u32, is_over: true, ..Fall::default() }, None); 6];
            for face in (0..6).filter(|_| exchange.end_at(&node.0).is_none()) {
                let fall = drill.fall(contest, node, face as u8)?;
                // Faces that rally alike are one result, so that fewer kinds of face need be told apart.
                let is_rally = exchange.shot_at(&node.0).is_none();
                falls[face] = falls[..face].iter().copied().find(|other| is_rally && other.0 == fall.0).unwrap_or(fall);
            }
            drill.falls.push(falls);
        }
        Some(drill)
    }

    /// A new node joins the queue to be charted.
    fn number(&mut self, node: Node) -> Option<u32> {
        let number = *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        });
        (self.nodes.len() <= MOST_NODES).then_some(number)
    }

    fn fall(&mut self, contest: &Contest, (stage, fallen, hits): Node, face: u8) -> Option<(Fall, Option<u8>)> {
        let roll = self.exchange.shot_at(&stage);
        let score = roll.map_or(face, |roll| hits + u8::from(face + 1 >= roll.hit_on));
        if roll.is_some_and(|roll| fallen + 1 < roll.dice + roll.penalty) {
            return Some((Fall { next: self.number((stage, fallen + 1, score))?, ..Fall::default() }, None));
        }
        let (step, events) = self.roll(stage, score)?;
        let mut witness = Witness::new(contest, None);
        events.into_iter().for_each(|event| witness.watch(event));
        let mut assumed = 0;
        if witness.seen != Assumptions::default() {
            self.assumptions.extend((!self.assumptions.contains(&witness.seen)).then_some(witness.seen));
            assumed = 1u8.checked_shl(self.assumptions.iter().position(|&known| known == witness.seen)? as u32)?;
        }
        let fall = Fall {
            next: self.number((step.next, 0, 0))?,
            initiatives: step.turned_over.into(),
            actions: step.began_action.into(),
            assumed,
            is_over: self.exchange.end_at(&step.next).is_some(),
        };
        Some((fall, Some(score)))
    }

    /// Makes the roll at a stage have a result. There is none if it takes no dice.
    pub fn roll(&self, stage: Stage, score: u8) -> Option<(Step, Vec<Event>)> {
        let faces = match self.exchange.shot_at(&stage).map(|roll| roll.dice + roll.penalty) {
            Some(0) => return None,
            Some(dice) => "6".repeat(score.into()) + &"1".repeat(usize::from(dice - score)),
            None => (score + 1).to_string(),
        };
        let (mut dice, mut events) = (Scripted::new(&faces), Vec::new());
        let step = self.exchange.step(stage, &mut dice, &mut events);
        (dice.left_over() == 0).then_some((step, events))
    }

    /// One face of each kind that some roll tells apart, and the kind of each face.
    pub fn kinds_of_face(&self) -> (Vec<usize>, [usize; 6]) {
        let mut faces = Vec::new();
        let kinds = std::array::from_fn(|face| {
            let is_alike = |&other: &usize| self.falls.iter().all(|falls| falls[face] == falls[other]);
            faces.iter().position(is_alike).unwrap_or_else(|| {
                faces.push(face);
                faces.len() - 1
            })
        });
        (faces, kinds)
    }
}
