//! The Hand of Fate (HF1-HF5).

use fuego_table::Protection;

use super::Game;
use super::fire::Attack;
use crate::event::Turnover;
use crate::rules::FateMode;
use crate::umpire::Umpire;
use crate::{Action, Cause, Condition, Decision, Event, RallyResult, Roll, Side, Stands};

impl<const W: usize> Game<'_, W> {
    /// The rolls that a side has left.
    #[inline]
    pub fn fate_rolls(&self, side: Side) -> u8 {
        self.fate.rolls[side]
    }

    /// HF1: the Hand of Fate needs no firer, and ignores cover.
    pub fn fate_roll(&self) -> Roll {
        self.rules().fire.roll(self.rules().hand_of_fate.dice, 0, Protection::OPEN)
    }

    /// HF4: the same roll against the mover, which needs more hits if that is armoured.
    pub fn fate_roll_on_mover(&self) -> Roll {
        self.against(self.movement.mover, self.fate_roll())
    }

    /// HF4, HF5: whether the mover would shrug off a pin from the Hand of Fate.
    pub fn defies_fate(&self) -> bool {
        let rules = &self.rules().hand_of_fate;
        self.is_charging()
            && if rules.mode == FateMode::Fire { rules.reckless_ignore_pin } else { !rules.auto_pin_stops_reckless }
    }

    /// HF4: it comes after any reactive fire.
    pub(super) fn offer_fate(&mut self, umpire: &mut impl Umpire) {
        let side = self.turn.phasing.enemy();
        let rules = &self.rules().hand_of_fate;
        let futile = rules.mode == FateMode::AutoPin && self.defies_fate();
        if self.fate.rolls[side] > 0 && self.movement.fate_spent < rules.per_move && !futile {
            self.ask(side, Decision::HandOfFate);
        } else {
            self.arrive(umpire);
        }
    }

    pub(super) fn strike(&mut self, point: usize, umpire: &mut impl Umpire) {
        self.announce(Action::HandOfFate, Stands::NONE, umpire);
        self.fate.rolls[self.turn.decider] -= 1;
        self.movement.fate_spent += 1;
        let (target, cause) = (self.movement.mover, Cause::HandOfFate);
        let point = match self.rules().hand_of_fate.mode {
            FateMode::Fire => {
                self.reach(point);
                let (roll, charging) = (self.fate_roll_on_mover(), self.defies_fate());
                self.attack(
                    Attack { cause, firer: None, target, protection: Protection::OPEN, roll, charging },
                    umpire,
                );
                point
            }
            // HF5: it is caught before it goes any farther.
            FateMode::AutoPin => {
                let point = self.movement.leg().start;
                self.reach(point);
                self.mark(target, Condition::Pinned);
                umpire.record(Event::Shaken { stand: target, cause, after: Condition::Pinned });
                if self.roll_to_rally(target, false, umpire) != RallyResult::Rallied {
                    self.movement.failure.get_or_insert(Turnover::RallyFailed);
                }
                point
            }
        };
        if !self.halt_if_hit(point, umpire) {
            self.movement.leg.start = point as u8;
            self.offer_fate(umpire);
        }
    }
}
