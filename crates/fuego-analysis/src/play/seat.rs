//! The program's part in one side of a game: as its player, or as the adviser of the person who plays it.

use std::sync::Arc;

use fuego_core::stands::WIDEST;
use fuego_core::{Choice, Decision, Session, Side};
use fuego_players::{NewPlayer, Player, Style, decide, prepare};
use fuego_scenario::Problem;
use fuego_table::{Purpose, Stream};

use super::Terms;

pub(super) struct Seat {
    player: Box<dyn Player<WIDEST>>,
    /// `expert` rehearses as soon as the table is complete.
    must_rehearse: bool,
    first_dice: Stream,
    dice: Stream,
    /// What it has chosen for the pending decision.
    chosen: Option<Choice<WIDEST>>,
}

impl Seat {
    pub fn new(terms: &Terms, side: Side) -> Result<Self, Problem> {
        let style = terms.players[side].as_deref().map_or(Ok(Style::Standard), crate::players::style)?;
        let dice = Stream::new(terms.seed, terms.game, [Purpose::FirstPlayer, Purpose::SecondPlayer][side]);
        let mut player = style.player();
        player.begin();
        Ok(Self { player, must_rehearse: style == Style::Expert, first_dice: dice.clone(), dice, chosen: None })
    }

    pub fn player(&self) -> &dyn Player<WIDEST> {
        &*self.player
    }

    pub fn advice(&mut self, session: &Session, seed: u64, block: u64) -> Option<Choice<WIDEST>> {
        let decision = session.pending()?.1;
        if !matches!(decision, Decision::Work(_)) && std::mem::take(&mut self.must_rehearse) {
            self.player.study(&Arc::new(prepare(session.field()?, seed, block)));
            self.player.begin();
        }
        self.chosen = self.chosen.or_else(|| decide(&mut *self.player, session, &mut self.dice));
        self.chosen
    }

    /// If its side has done something else, what it had in mind no longer holds.
    pub fn follow(&mut self, choice: Choice<WIDEST>) {
        if self.chosen.take() != Some(choice) {
            self.player.begin();
            self.dice = self.first_dice.clone();
        }
    }
}
