//! The political game alone (P12).

use std::sync::Arc;

use super::{Courtship, Lay, Politics};
use crate::umpire::DiceAndSink;
use crate::{Dice, Ending, Event, Illegal, Outcome, Roster, Rules, Side, Sink};

#[derive(Clone, Debug)]
pub struct Campaign {
    pub rules: Rules,
    /// It has the sides' names, and no stands.
    pub roster: Roster,
    pub politics: Politics,
}

/// One game. Its only decision is where a seat lays its cards.
#[derive(Clone, Debug)]
pub struct CampaignGame {
    campaign: Arc<Campaign>,
    courtship: Courtship,
    strength: [i32; 2],
    hands: u32,
    outcome: Option<Outcome>,
}

impl CampaignGame {
    pub fn new(campaign: Arc<Campaign>, dice: &mut impl Dice, sink: &mut impl Sink) -> Self {
        let mut courtship = Courtship::new(&campaign.politics);
        let umpire = &mut DiceAndSink(dice, sink);
        courtship.open_turn(&campaign.politics, &campaign.rules.politics, |_| None, umpire);
        let mut game = Self { campaign, courtship, strength: [0; 2], hands: 0, outcome: None };
        game.play_on(umpire);
        game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The side that must lay cards, until the game is over.
    pub fn decider(&self) -> Option<Side> {
        self.courtship.dealt_to(&self.campaign.politics).filter(|_| self.outcome.is_none()).map(|(side, _)| side)
    }

    pub fn view(&self, side: Side) -> Courtship {
        self.courtship.seen_by(side, &self.campaign.politics)
    }

    pub fn apply(&mut self, lay: Lay, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<(), Illegal> {
        if self.outcome.is_some() || !self.courtship.allows(lay) {
            return Err(Illegal("P3: cards go on factions that are still unaligned"));
        }
        let umpire = &mut DiceAndSink(dice, sink);
        self.courtship.lay(lay, &self.campaign.politics, &self.campaign.rules.politics, umpire);
        self.hands += 1;
        self.play_on(umpire);
        Ok(())
    }

    fn play_on(&mut self, umpire: &mut (impl Dice + Sink)) {
        let (politics, rules) = (&self.campaign.politics, &self.campaign.rules.politics);
        while self.courtship.dealt_to(politics).is_none() {
            for windfall in self.courtship.close_turn(politics, rules, umpire) {
                self.strength[windfall.side()] += windfall.strength(rules);
            }
            if self.courtship.turn() >= politics.turns {
                let points = self.strength;
                let winner = Side::BOTH.into_iter().find(|&side| points[side] > points[side.enemy()]);
                let (ending, initiatives, actions) = (Ending::TimeOut, politics.turns.into(), self.hands);
                let outcome = Outcome { winner, ending, initiatives, actions, points, losses: [0; 2] };
                self.outcome = Some(outcome);
                return umpire.record(Event::Over(outcome));
            }
            self.courtship.open_turn(politics, rules, |_| None, umpire);
        }
    }
}
