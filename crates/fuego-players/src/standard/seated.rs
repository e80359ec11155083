//! `standard` and its temperaments as a [`Player`].

use fuego_core::{Choice, Field, View};
use fuego_table::Stream;

use super::{Intention, Standard};
use crate::{Character, Player};

pub(crate) struct Seated<const W: usize> {
    character: Character,
    /// It is made for a table, so not until the first is seen.
    standard: Option<Standard<W>>,
    is_new_game: bool,
}

impl<const W: usize> Seated<W> {
    pub fn new(character: Character) -> Self {
        Self { character, standard: None, is_new_game: false }
    }

    /// The player of the game under way.
    #[inline]
    pub fn at(&mut self, field: &Field, dice: &mut Stream) -> &mut Standard<W> {
        let standard = self.standard.get_or_insert_with(|| Standard::new(&self.character, field));
        if std::mem::take(&mut self.is_new_game) {
            standard.begin(dice);
        }
        standard
    }
}

impl<const W: usize> Player<W> for Seated<W> {
    fn begin(&mut self) {
        self.is_new_game = true;
    }

    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        self.at(view.field, dice).choose(view, dice)
    }

    fn intentions(&self, view: &View<W>) -> Vec<Intention> {
        self.standard.as_ref().map_or(Vec::new(), |standard| standard.intentions(view))
    }
}
