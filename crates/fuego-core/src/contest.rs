//! The three kinds of game that a scenario can be.

use std::sync::Arc;

use crate::shared::share_types;
use crate::{Battle, Campaign, Exchange, Politics, Roster, Rules};

/// A scenario that has been checked and is ready to play. A copy shares its contents.
#[derive(Clone, Debug)]
pub enum Contest {
    Battle(Arc<Battle>),
    Exchange(Arc<Exchange>),
    Politics(Arc<Campaign>),
}

impl Contest {
    /// Gives up its own copy of each large part that is the same in another. No game is changed by it.
    pub fn share_with(&mut self, base: &Self) {
        let rules = match self {
            Self::Battle(battle) => Arc::get_mut(battle).map(|battle| {
                base.battle().into_iter().for_each(|base| battle.odds.share_with(&base.odds));
                &mut battle.rules
            }),
            Self::Exchange(exchange) => Arc::get_mut(exchange).map(|exchange| &mut exchange.rules),
            Self::Politics(campaign) => Arc::get_mut(campaign).map(|campaign| &mut campaign.rules),
        };
        if let Some(rules) = rules {
            share_types(&mut rules.stand, &base.rules().stand);
            share_types(&mut rules.aircraft, &base.rules().aircraft);
        }
    }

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

    /// Only a battle has a table.
    pub fn battle(&self) -> Option<&Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::Exchange(_) | Self::Politics(_) => None,
        }
    }

    pub fn is_ambush(&self) -> bool {
        self.battle().is_some_and(Battle::is_ambush)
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
