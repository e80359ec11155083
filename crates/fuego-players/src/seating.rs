//! Makes the player of a style, and the field on which two players meet.

use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Field, Fortifying};
use fuego_table::{Purpose, Stream};

use crate::expert::Expert;
use crate::random::RandomPlayer;
use crate::script::{Script, Scripted};
use crate::search::SearchPlayer;
use crate::standard::Seated;
use crate::{Player, Style, Temperament};

/// It is a trait with one implementation for each width of game, so that the players are compiled here and only here.
pub trait NewPlayer<const W: usize> {
    fn player(&self) -> Box<dyn Player<W>>;
}

macro_rules! compile_for {
    ($($width:expr),*) => {$(
        impl NewPlayer<{ $width }> for Style {
            #[inline(never)]
            fn player(&self) -> Box<dyn Player<{ $width }>> {
                let tempered = |temperament: Temperament| Box::new(Seated::new(temperament.into()));
                let scripted = |script| Box::new(Scripted::new(script, Temperament::STANDARD.into()));
                match self {
                    Self::Standard => tempered(Temperament::STANDARD),
                    Self::Cautious => tempered(Temperament::CAUTIOUS),
                    Self::Aggressive => tempered(Temperament::AGGRESSIVE),
                    Self::Expert => Box::new(Expert::new()),
                    Self::Novice => tempered(Temperament::NOVICE),
                    Self::Custom(character) => Box::new(Seated::new(character.clone())),
                    Self::Search(budget) => Box::new(SearchPlayer::new(*budget)),
                    Self::Random => Box::new(RandomPlayer),
                    Self::Turtle => scripted(Script::Turtle),
                    Self::Rush => scripted(Script::Rush),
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
