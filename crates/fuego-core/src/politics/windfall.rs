//! What a side gains in a political phase (P8, P11), and its strength (P12).

use serde::{Deserialize, Serialize};

use crate::rules::{Levy, PoliticsRules, Supply};
use crate::{Dice, Side};

/// P8: a faction's platoon, besides its commander.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size {
    pub bases: u8,
    pub lmgs: u8,
    pub hmgs: u8,
    pub trucks: u8,
}

impl Size {
    pub fn roll(rules: &PoliticsRules, dice: &mut impl Dice) -> Self {
        let mut size = Self::default();
        loop {
            let roll = dice.d6() + dice.d6();
            let (count, most) = match rules.size[usize::from(roll - 2)] {
                Levy::Bases => return Self { bases: roll, ..size },
                Levy::Lmg => (&mut size.lmgs, rules.most_lmgs),
                Levy::Hmg => (&mut size.hmgs, rules.most_hmgs),
                Levy::Truck => (&mut size.trucks, rules.most_trucks),
            };
            *count = most.min(*count + 1);
        }
    }

    pub fn strength(self, rules: &PoliticsRules) -> i32 {
        let each = &rules.strength;
        [
            (1, each.commander),
            (self.bases, each.base),
            (self.lmgs, each.lmg),
            (self.hmgs, each.hmg),
            (self.trucks, each.truck),
        ]
        .into_iter()
        .map(|(count, strength)| i32::from(count) * i32::from(strength))
        .sum()
    }
}

/// P11: an HMG, a truck, a gun, or one of the six tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item(pub u8);

impl Item {
    pub const COUNT: u8 = 9;

    pub fn roll(rules: &PoliticsRules, dice: &mut impl Dice) -> Option<Self> {
        (dice.d6() >= rules.supply_on).then(|| match rules.supplies[usize::from(dice.d6() - 1)] {
            Supply::Tank => Self(Supply::Tank as u8 + dice.d6() - 1),
            other => Self(other as u8),
        })
    }

    pub fn kind(self) -> Supply {
        [Supply::Hmg, Supply::Truck, Supply::Gun, Supply::Tank][usize::from(self.0.min(3))]
    }

    /// The chance that one supply point gives it in one turn.
    pub fn chance(self, rules: &PoliticsRules) -> f64 {
        let faces = rules.supplies.iter().filter(|&&each| each == self.kind()).count() as f64;
        f64::from(7 - rules.supply_on) / 6.0 * faces / if self.kind() == Supply::Tank { 36.0 } else { 6.0 }
    }

    /// The key of its stand type.
    pub fn key(self, rules: &PoliticsRules) -> &str {
        match self.kind() {
            Supply::Hmg => "hmg",
            Supply::Truck => "armoured-truck",
            Supply::Gun => &rules.gun,
            Supply::Tank => &rules.tanks[usize::from(self.0 - Supply::Tank as u8)],
        }
    }

    pub fn strength(self, rules: &PoliticsRules) -> i32 {
        let each = &rules.strength;
        [each.hmg, each.truck, each.gun, each.tank][self.kind() as usize].into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Windfall {
    Recruits { faction: u8, side: Side, size: Size },
    Supplies { site: u8, side: Side, item: Item },
}

impl Windfall {
    pub fn side(self) -> Side {
        let (Self::Recruits { side, .. } | Self::Supplies { side, .. }) = self;
        side
    }

    pub fn strength(self, rules: &PoliticsRules) -> i32 {
        match self {
            Self::Recruits { size, .. } => size.strength(rules),
            Self::Supplies { item, .. } => item.strength(rules),
        }
    }
}
