//! `expert` plays as `standard` does, but first rehearses the scenario on its table, as a designer's regular opponents
//! have, to find the set-ups and the temper that suit each side.

mod matrix;
mod rehearsal;

use std::sync::Arc;

use fuego_core::{Choice, Side, View};
use fuego_table::Stream;

pub use rehearsal::prepare;

use crate::standard::{Intention, Seated, Standard};
use crate::{Player, Temperament};

/// One way to go about a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Approach {
    /// The seed of its options, its set-up and its likings for the ground. With none, they are new in each game.
    set_up: Option<u64>,
    boldness: f32,
}

/// For each side, some approaches and the chance of taking each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preparation([Vec<(Approach, f32)>; 2]);

impl Preparation {
    fn draw(&self, side: Side, dice: &mut Stream) -> Approach {
        let mut left = dice.fraction();
        let drawn = self.0[side].iter().find(|(_, chance)| {
            left -= chance;
            left <= 0.0
        });
        drawn.map_or(Approach::default(), |&(approach, _)| approach)
    }
}

/// A player's way through one game, by an approach.
struct Course {
    approach: Approach,
    /// The dice of its set-up, until that is over.
    set_up: Option<Stream>,
}

/// A set-up is drawn more freely than `standard`'s, so that there are some unusual ones to rehearse.
const INVENTIVENESS: f32 = 0.8;

impl Course {
    fn begin<const W: usize>(standard: &mut Standard<W>, approach: Approach, dice: &mut Stream) -> Self {
        let mut set_up = approach.set_up.map(|seed| Stream::new(seed, 0, fuego_table::Purpose::SetUp));
        let whim = if set_up.is_some() { INVENTIVENESS } else { Temperament::STANDARD.whim };
        standard.begin(set_up.as_mut().unwrap_or(dice));
        standard.take_on(Temperament { whim, ..Temperament::STANDARD });
        Self { approach, set_up }
    }

    fn choose<const W: usize>(&mut self, standard: &mut Standard<W>, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        if view.initiatives() > 0 {
            standard.take_on(Temperament { boldness: self.approach.boldness, ..Temperament::STANDARD });
            self.set_up.take().into_iter().for_each(|_| standard.reseed(dice.word()));
        }
        standard.choose(view, self.set_up.as_mut().unwrap_or(dice))
    }
}

pub(crate) struct Expert<const W: usize> {
    seated: Seated<W>,
    preparation: Arc<Preparation>,
    course: Option<Course>,
}

impl<const W: usize> Expert<W> {
    /// Until it has been given a preparation, it is `standard`.
    pub fn new() -> Self {
        Self { seated: Seated::new(Temperament::STANDARD.into()), preparation: Arc::default(), course: None }
    }
}

impl<const W: usize> Player<W> for Expert<W> {
    fn study(&mut self, preparation: &Arc<Preparation>) {
        self.preparation = preparation.clone();
    }

    fn begin(&mut self) {
        self.course = None;
    }

    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        let standard = self.seated.at(view.field, dice);
        let begin = || Course::begin(standard, self.preparation.draw(view.side(), dice), dice);
        self.course.get_or_insert_with(begin).choose(standard, view, dice)
    }

    fn intentions(&self, view: &View<W>) -> Vec<Intention> {
        self.seated.intentions(view)
    }
}
