//! Dice, which live outside the game so that a test can script them and a search can bring its own.

use std::collections::VecDeque;

use fuego_table::Stream;
use serde::{Deserialize, Serialize};

pub trait Dice {
    fn d6(&mut self) -> u8;

    /// A number from 0 up to, but not including, `bound`, each as likely as the next. The dice are its
    /// digits in base six, and are rolled again if they overshoot.
    fn below(&mut self, bound: usize) -> usize {
        loop {
            let (mut number, mut range) = (0, 1);
            while range < bound {
                (number, range) = (6 * number + usize::from(self.d6() - 1), 6 * range);
            }
            if number < range - range % bound {
                return number % bound;
            }
        }
    }

    /// AA2: one die each, ties rolled again. True if the first is higher.
    fn roll_off(&mut self) -> bool {
        loop {
            let (first, second) = (self.d6(), self.d6());
            if first != second {
                return first > second;
            }
        }
    }
}

impl Dice for Stream {
    #[inline]
    fn d6(&mut self) -> u8 {
        Stream::d6(self)
    }
}

/// Dice that fall as they are told to, and panic when asked for one more.
#[derive(Debug, Default)]
pub struct Scripted(VecDeque<u8>);

impl Scripted {
    /// Takes the digits of a text such as `"561 22"`.
    pub fn new(faces: &str) -> Self {
        Self(faces.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect())
    }

    pub fn left_over(&self) -> usize {
        self.0.len()
    }
}

impl Dice for Scripted {
    fn d6(&mut self) -> u8 {
        self.0.pop_front().expect("the game rolled more dice than the script holds")
    }
}

/// The dice of one stand's attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub dice: u8,
    pub hit_on: u8,
    /// Extra dice to roll; as many of the highest are then discarded.
    pub penalty: u8,
    /// S6, V3: hits that armour shrugs off.
    pub absorbed: u8,
}

impl Roll {
    /// The ranges of the rule settings keep every roll in a game within these.
    pub const MAX_DICE: u8 = 17;
    pub const MAX_PENALTY: u8 = 4;

    #[inline]
    pub fn throw(self, dice: &mut impl Dice) -> Thrown {
        let (mut faces, mut hits) = (0, 0u8);
        for _ in 0..self.dice + self.penalty {
            let face = dice.d6();
            faces = faces << 3 | u64::from(face);
            hits += u8::from(face >= self.hit_on);
        }
        Thrown { faces, hits: hits.saturating_sub(self.penalty + self.absorbed) }
    }
}

const MOST_THROWN: usize = (Roll::MAX_DICE + Roll::MAX_PENALTY) as usize;

/// A roll as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Faces", try_from = "Faces")]
pub struct Thrown {
    faces: u64,
    pub hits: u8,
}

impl Thrown {
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (0..MOST_THROWN).rev().map(move |die| (self.faces >> (3 * die) & 7) as u8).filter(|&face| face != 0)
    }
}

/// How a [`Thrown`] is written down.
#[derive(Serialize, Deserialize)]
struct Faces {
    dice: Vec<u8>,
    hits: u8,
}

impl From<Thrown> for Faces {
    fn from(thrown: Thrown) -> Self {
        Self { dice: thrown.faces().collect(), hits: thrown.hits }
    }
}

impl TryFrom<Faces> for Thrown {
    type Error = &'static str;
    fn try_from(Faces { dice, hits }: Faces) -> Result<Self, Self::Error> {
        if dice.len() > MOST_THROWN || dice.iter().any(|face| !(1..=6).contains(face)) {
            return Err("a roll is of up to 21 dice, each from 1 to 6");
        }
        Ok(Self { faces: dice.into_iter().fold(0, |faces, face| faces << 3 | u64::from(face)), hits })
    }
}
