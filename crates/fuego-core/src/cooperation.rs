//! Political Cooperation (PC1-PC3): the Hand of Fate rolls that a force gives its enemy.

use crate::rules::{Allegiance, CooperationRules};
use crate::{Roster, Stands};

/// A line of the chart in PC2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Friction {
    Party(Allegiance),
    Language,
}

impl Friction {
    /// Its place in a set of lines.
    pub(crate) fn bit(self) -> u8 {
        match self {
            Self::Party(party) => 1 << party as u8,
            Self::Language => 1 << 7,
        }
    }
}

/// Each line of the chart that these stands meet, with the rolls that it gives their enemy.
pub fn frictions<const W: usize>(
    rules: &CooperationRules,
    roster: &Roster,
    force: Stands<W>,
) -> impl Iterator<Item = (Friction, u8)> + use<W> {
    let present = force.iter().fold(0u8, |parties, stand| parties | 1 << roster[stand].allegiance as u8);
    let foreign = force.filter(|stand| roster[stand].foreign).len();
    let barrier = 100 * foreign > usize::from(rules.foreign_percent) * force.len();
    [
        (Allegiance::RegularArmy, rules.regular_army),
        (Allegiance::Communist, rules.communist),
        (Allegiance::Socialist, rules.socialist),
        (Allegiance::Basque, rules.basque),
        (Allegiance::Marxist, rules.marxist),
        (Allegiance::RepublicanParty, rules.republican_party),
        (Allegiance::Anarchist, rules.anarchist),
    ]
    .into_iter()
    .filter(move |&(party, _)| present >> party as u8 & 1 != 0)
    .map(|(party, rolls)| (Friction::Party(party), rolls))
    .chain(barrier.then_some((Friction::Language, rules.language)))
    .filter(|&(_, rolls)| rolls > 0)
}
