//! Makes the player of a style, and the field on which two players meet.

use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Field, Fortifying};
use fuego_table::{Purpose, Stream};

use crate::planner::Planner;
use crate::random::RandomPlayer;
use crate::search::SearchPlayer;
use crate::weighing::WeighingPlayer;
use crate::{Player, Style};

/// It is a trait with one implementation for each width of game, so that the players are compiled here and only here.
pub trait NewPlayer<const W: usize> {
    fn player(&self) -> Box<dyn Player<W>>;
}

macro_rules! compile_for {
    ($($width:expr),*) => {$(
        impl NewPlayer<{ $width }> for Style {
            #[inline(never)]
            fn player(&self) -> Box<dyn Player<{ $width }>> {
                match (self, self.weights()) {
                    (Self::Search(budget), _) => Box::new(SearchPlayer::new(*budget)),
                    (Self::Planner(doctrine), _) => Box::new(Planner::new(doctrine.clone())),
                    (_, Some(weights)) => Box::new(WeighingPlayer::new(weights)),
                    (_, None) => Box::new(RandomPlayer),
                }
            }
        }
    )*};
}

compile_for!(1, 2, 4, WIDEST);

/// The field with this number, with the works that each side's player has placed on it.
pub fn fortified_field<'a>(battle: &'a Battle, styles: [&Style; 2], seed: u64, table: u64) -> Field<'a> {
    let bare = Field::new(battle, battle.table(seed, table));
    if battle.works.is_empty() {
        return bare;
    }
    let (players, mut works) = (styles.map(NewPlayer::<1>::player), Fortifying::default());
    let mut dice = Stream::new(seed, table, Purpose::Works);
    while let Some((_, work)) = works.next(battle) {
        let (at, facing) = players[work.side].place_work(&bare, &works, &mut dice);
        works.place(&bare, at, facing).expect("our players choose among the sites");
    }
    Field::new(battle, battle.compile(works.layout(&bare), seed, table))
}
