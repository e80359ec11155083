//! The rules, compiled once for each width of game.
//!
//! [`Game::apply`] is generic, so each crate that called it would compile all the rules again.

use fuego_table::Stream;

use super::Game;
use crate::stands::WIDEST;
use crate::umpire::DiceAndSink;
use crate::{Choice, Event, Field, Illegal};

/// A game that rolls seeded dice, and adds its events to a list.
pub trait Seeded<'a, const W: usize> {
    /// See [`Game::new`].
    fn start(field: &'a Field<'a>, dice: &mut Stream, events: &mut Vec<Event>) -> Self;

    /// See [`Game::apply`].
    fn play(&mut self, choice: Choice<W>, dice: &mut Stream, events: &mut Vec<Event>) -> Result<(), Illegal>;

    /// The same on a copy of a game that has accepted the choice, which need not check it again.
    fn play_again(&mut self, choice: Choice<W>, dice: &mut Stream, events: &mut Vec<Event>);
}

macro_rules! compile_for {
    ($($width:expr),*) => {$(
        impl<'a> Seeded<'a, { $width }> for Game<'a, { $width }> {
            #[inline(never)]
            fn start(field: &'a Field<'a>, dice: &mut Stream, events: &mut Vec<Event>) -> Self {
                Self::new(field, dice, events)
            }

            #[inline(never)]
            fn play(&mut self, choice: Choice<{ $width }>, dice: &mut Stream, events: &mut Vec<Event>) -> Result<(), Illegal> {
                self.check(choice).map(|()| self.play_again(choice, dice, events))
            }

            #[inline(never)]
            fn play_again(&mut self, choice: Choice<{ $width }>, dice: &mut Stream, events: &mut Vec<Event>) {
                self.carry_out(choice, &mut DiceAndSink(dice, events));
            }
        }
    )*};
}

compile_for!(1, 2, 4, WIDEST);
