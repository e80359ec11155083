//! A player with its own dice.

use fuego_core::{Choice, View};
use fuego_players::{NewPlayer, Player, Style};
use fuego_table::{Purpose, Stream};

pub struct Seat<const W: usize> {
    player: Box<dyn Player<W>>,
    dice: Stream,
}

impl<const W: usize> Seat<W> {
    pub fn new(style: &Style) -> Self
    where
        Style: NewPlayer<W>,
    {
        Self { player: style.player(), dice: Stream::new(0, 0, Purpose::FirstPlayer) }
    }

    pub fn begin(&mut self, dice: Stream) {
        self.dice = dice;
        self.player.begin();
    }

    pub fn choose(&mut self, view: &View<W>) -> Choice<W> {
        self.player.choose(view, &mut self.dice)
    }
}
