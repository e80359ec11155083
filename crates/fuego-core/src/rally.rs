//! The roll to rally (R1, R2, S2), which is also made to dismount and to test morale.

use serde::{Deserialize, Serialize};

use crate::Condition;
use crate::rules::{Morale, Rules};

/// The terms of one attempt to rally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RallyRoll {
    pub needs: i8,
    pub bonus: i8,
    /// A die of this or less fails whatever the bonus.
    fails_on: u8,
    /// S2: a die of this or less makes the stand worse.
    backfires_on: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RallyResult {
    Rallied,
    Failed,
    Backfired,
}

impl RallyRoll {
    pub fn new(rules: &Rules, morale: Morale, condition: Condition, bonus: i8, commissar: bool) -> Self {
        Self {
            needs: rules.rally.needs(morale, condition),
            bonus,
            fails_on: u8::from(rules.rally.one_fails),
            backfires_on: if commissar { rules.commissar.backfire_on } else { 0 },
        }
    }

    #[inline]
    pub fn result(self, die: u8) -> RallyResult {
        match die {
            _ if die <= self.backfires_on => RallyResult::Backfired,
            _ if die > self.fails_on && die as i8 + self.bonus >= self.needs => RallyResult::Rallied,
            _ => RallyResult::Failed,
        }
    }

    #[inline]
    pub fn chance(self, result: RallyResult) -> f64 {
        (1..=6).filter(|&die| self.result(die) == result).count() as f64 / 6.0
    }
}
