//! What one side knows. A player is handed only this, so it cannot peek (H1, O1).

use std::borrow::Cow;

use fuego_table::{Facing, SpotId};

use super::{Decision, Game, Minefield};
use crate::{Side, StandId, Stands};

/// The game as a side sees it: a copy from which the places of the enemy's hidden stands and
/// minefields have been wiped. Which stands are still hidden is known, as from a force list.
#[derive(Debug)]
pub struct View<'g, 'a, const W: usize> {
    game: Cow<'g, Game<'a, W>>,
    side: Side,
    unseen_minefields: usize,
}

impl<'a, const W: usize> Game<'a, W> {
    #[inline]
    pub fn view(&self, side: Side) -> View<'_, 'a, W> {
        let unseen = self.alive(side.enemy()) & self.hidden;
        let is_unseen = |minefield: &Minefield| minefield.hidden && minefield.side != side;
        let unseen_minefields = self.minefields.iter().filter(|each| is_unseen(each)).count();
        let mut game = Cow::Borrowed(self);
        if !unseen.is_empty() || unseen_minefields > 0 || self.pending == Decision::Cards {
            let copy = game.to_mut();
            copy.courtship = self.courtship.face_down();
            copy.minefields.retain(|minefield| !is_unseen(minefield));
            for stand in unseen {
                (copy.place_mut(stand).spot, copy.place_mut(stand).facing) = Default::default();
            }
        }
        View { game, side, unseen_minefields }
    }
}

impl<'a, const W: usize> View<'_, 'a, W> {
    #[inline]
    pub fn side(&self) -> Side {
        self.side
    }

    /// The enemy's stands that are somewhere on the table.
    #[inline]
    pub fn unseen(&self) -> Stands<W> {
        self.alive(self.side.enemy()) & self.hidden
    }

    #[inline]
    pub fn unseen_minefields(&self) -> usize {
        self.unseen_minefields
    }

    /// A game that this view could be of, with the unseen stands and minefields where they are guessed to be.
    /// It can be played on only from between actions: a move under way has already been routed past the true mines.
    pub fn imagine(
        &self,
        mut stands: impl FnMut(&Game<'a, W>, StandId) -> (SpotId, Facing),
        minefields: impl IntoIterator<Item = SpotId>,
    ) -> Game<'a, W> {
        let mut game = Game::clone(&self.game);
        // Each guess sees only the guesses made before it.
        game.alive -= self.unseen();
        for stand in self.unseen() {
            (game.place_mut(stand).spot, game.place_mut(stand).facing) = stands(&game, stand);
            game.alive.insert(stand);
        }
        let side = self.side.enemy();
        let guessed = minefields.into_iter().take(self.unseen_minefields);
        game.minefields.extend(guessed.map(|centre| Minefield { side, centre, hidden: true }));
        game
    }
}

impl<'a, const W: usize> std::ops::Deref for View<'_, 'a, W> {
    type Target = Game<'a, W>;
    #[inline]
    fn deref(&self) -> &Game<'a, W> {
        &self.game
    }
}
