//! The rules as data, the dice, and the game itself. Nothing here reads files or starts threads.
//!
//! This crate is internal to Fuego and may change in any release.

pub mod air;
pub mod assumed;
pub mod battle;
pub mod cooperation;
pub mod dice;
pub mod event;
pub mod exchange;
pub mod field;
pub mod game;
pub mod odds;
pub mod politics;
pub mod reinforcements;
pub mod roster;
pub mod rules;
pub mod stands;
pub mod surface;
pub mod works;

pub use battle::Battle;
pub use dice::{Dice, Roll};
pub use event::{Action, Cause, Ending, Event, Outcome, Sink};
pub use exchange::Exchange;
pub use field::Field;
pub use game::{Choice, Decision, Game, Illegal, View};
pub use odds::{Condition, Effect, Odds};
pub use politics::{Campaign, Politics};
pub use roster::{Roster, Stand};
pub use rules::Rules;
pub use stands::{Side, StandId, StandList, Stands};

/// A scenario that has been checked and is ready to play.
#[derive(Clone, Debug)]
pub enum Contest {
    Battle(Box<Battle>),
    Exchange(Box<Exchange>),
    Politics(Box<Campaign>),
}

impl Contest {
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Battle(battle) => &battle.rules,
            Self::Exchange(exchange) => &exchange.rules,
            Self::Politics(campaign) => &campaign.rules,
        }
    }

    pub fn roster(&self) -> &Roster {
        match self {
            Self::Battle(battle) => &battle.roster,
            Self::Exchange(exchange) => &exchange.roster,
            Self::Politics(campaign) => &campaign.roster,
        }
    }

    pub fn battle(&self) -> Option<&Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::Exchange(_) | Self::Politics(_) => None,
        }
    }

    /// The political game, alone or over a battle.
    pub fn politics(&self) -> Option<&Politics> {
        match self {
            Self::Battle(battle) => battle.politics.as_ref(),
            Self::Exchange(_) => None,
            Self::Politics(campaign) => Some(&campaign.politics),
        }
    }
}
