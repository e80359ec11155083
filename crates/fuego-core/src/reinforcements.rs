//! What a side can call for (RF1-RF8).

use fuego_table::Edge;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::StandList;

#[derive(Clone, Debug)]
pub struct Reinforcements {
    pub scheme: Scheme,
    pub calls: u8,
    /// RF8: the calls and the menu are shared among the side's seats, and not each one's own.
    pub common_pool: bool,
    pub policy: Policy,
    /// RF5
    pub edge: Edge,
    pub menu: Vec<MenuLine>,
}

#[derive(Clone, Debug)]
pub enum Scheme {
    /// RF1, with the faces of the reinforcement die (RF3) and the company of its fifth result.
    Chart { die: [u8; 6], green_company: StandList },
    /// RF7
    Purchase(Pricing),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pricing {
    #[default]
    Known,
    /// Paid at the end. Until then the buyer knows only the mean price on the menu.
    Secret,
    /// A price is the number of dice rolled at the end.
    Diced,
}

/// When the side's player calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Policy {
    Never,
    Always,
    WhenLosing,
    #[default]
    Judgement,
}

#[derive(Clone, Debug)]
pub struct MenuLine {
    /// Its force, or each type on its list.
    pub names: Vec<String>,
    /// RF4: the faces of the die that give it.
    pub faces: Vec<u8>,
    /// RF7
    pub price: u8,
    /// For each type on its list, every copy that could come.
    pub types: Vec<Vec<StandList>>,
    /// RF4: the HQ of each company, if it gives platoons.
    pub hqs: Vec<StandList>,
}

impl Reinforcements {
    /// RF7: the price of a line, as far as its buyer can tell.
    pub fn expected_price(&self, line: usize) -> f32 {
        let price = |line: &MenuLine| f32::from(line.price);
        match self.scheme {
            Scheme::Purchase(Pricing::Secret) => self.menu.iter().map(price).sum::<f32>() / self.menu.len() as f32,
            Scheme::Purchase(Pricing::Diced) => 3.5 * price(&self.menu[line]),
            _ => price(&self.menu[line]),
        }
    }
}
