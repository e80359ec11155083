//! `standard` and the styles that are built on it, as a [`Player`].

use fuego_core::{Choice, Field, View};
use fuego_table::Stream;

use crate::standard::Standard;
use crate::{Player, Weights};

pub(crate) struct WeighingPlayer<const W: usize> {
    weights: Weights,
    /// It is made for a table, so not until the first is seen.
    standard: Option<Standard<W>>,
    is_new_game: bool,
}

impl<const W: usize> WeighingPlayer<W> {
    pub fn new(weights: Weights) -> Self {
        Self { weights, standard: None, is_new_game: false }
    }

    /// The player of the game under way.
    #[inline]
    pub fn at(&mut self, field: &Field, dice: &mut Stream) -> &mut Standard<W> {
        let standard = self.standard.get_or_insert_with(|| Standard::new(self.weights, field));
        if std::mem::take(&mut self.is_new_game) {
            standard.begin(dice);
        }
        standard
    }
}

impl<const W: usize> Player<W> for WeighingPlayer<W> {
    fn begin(&mut self) {
        self.is_new_game = true;
    }

    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        self.at(view.field, dice).choose(view, dice)
    }
}
