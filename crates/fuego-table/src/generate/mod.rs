//! Random terrain. A generator first rolls an [`Order`] of features, and then all of it is fitted
//! around whatever is already drawn.

mod africa;
mod fit;
mod order;
mod rules;
mod spain;

pub use africa::Africa;
pub use order::{AreaOrder, LineOrder, Order};
pub use rules::GeneratorRules;
pub use spain::{Spain, TableRow};

use crate::{Layout, Point, Stream, Terrains};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    /// AA1, with the least and greatest number of features.
    Africa([u16; 2]),
    /// G3, G4: it is rolled row by row on a chart, and crests make up the count.
    Spain,
}

impl Generator {
    pub fn roll(self, size: Point, rules: &GeneratorRules, terrains: &Terrains, dice: &mut Stream) -> Order {
        match self {
            Self::Africa(count) => rules.africa.roll(count, size, terrains, dice),
            Self::Spain => rules.spain.roll(size, terrains, dice),
        }
    }

    /// The most features that it can ever add to a table of this size.
    pub fn most_features(self, size: Point, rules: &GeneratorRules, terrains: &Terrains) -> usize {
        match self {
            Self::Africa([_, most]) => usize::from(most) + usize::from(rules.africa.roads),
            Self::Spain => rules.spain.most_features(size, terrains),
        }
    }

    pub fn generate(self, drawn: &Layout, rules: &GeneratorRules, terrains: &Terrains, dice: &mut Stream) -> Layout {
        let order = self.roll(drawn.size, rules, terrains, dice);
        fit::fit(drawn, &order, rules, terrains, dice)
    }
}
