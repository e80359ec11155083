//! The players of version 0.4.0, as a yardstick for the present ones. Only `fuego-lab` offers them.
#![allow(dead_code, unused_imports)]

mod cards;
mod fortify;
mod player;
mod standard;
mod style;
mod weighing;

use fuego_core::stands::WIDEST;

pub use player::Player;
pub use standard::Weights;
pub use style::Classic;

use cards::lay_cards;

pub trait NewPlayer<const W: usize> {
    fn player(&self) -> Box<dyn Player<W>>;
}

macro_rules! compile_for {
    ($($width:expr),*) => {$(
        impl NewPlayer<{ $width }> for Classic {
            #[inline(never)]
            fn player(&self) -> Box<dyn Player<{ $width }>> {
                Box::new(weighing::WeighingPlayer::new(self.weights()))
            }
        }
    )*};
}

compile_for!(1, 2, 4, WIDEST);
