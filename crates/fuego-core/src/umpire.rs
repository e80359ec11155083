//! The dice and the record of a game, as one argument for the rules to pass along.

use crate::{Dice, Event, Sink};

/// Rolls the dice and writes down what happens.
pub(crate) trait Umpire: Dice + Sink {}

pub(crate) struct DiceAndSink<'a, D, S>(pub &'a mut D, pub &'a mut S);

impl<D: Dice, S> Dice for DiceAndSink<'_, D, S> {
    #[inline]
    fn d6(&mut self) -> u8 {
        self.0.d6()
    }
}

impl<D, S: Sink> Sink for DiceAndSink<'_, D, S> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        self.1.record(event);
    }
}

impl<D: Dice, S: Sink> Umpire for DiceAndSink<'_, D, S> {}
