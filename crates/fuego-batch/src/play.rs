//! Plays single games. Batches and replays both come through here, but for batches of charted exchanges, which a
//! test holds to the same results.

use std::ops::Range;

use fuego_core::assumed::{Assumptions, Witness};
use fuego_core::politics::CampaignGame;
use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Campaign, Cause, Contest, Event, Field, Game, Illegal, Outcome, Side, Sink};
use fuego_players::{Player, Style, fortified_field, lay_cards};
use fuego_table::{Purpose, Sector, Stream};

use crate::Lineup;

/// The games that share one random table, which costs several games' time to make.
pub const BLOCK: u64 = 16;

/// All that decides the games of a run. Game `n` is a pure function of this and `n`.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    pub contest: &'a Contest,
    pub lineup: &'a Lineup,
    pub seed: u64,
}

/// One game in brief.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub game: u64,
    pub outcome: Outcome,
    /// The side that had the first initiative.
    pub first: Side,
    pub ambush: Option<(Side, Sector)>,
    /// The alternative taken for each option of the force lists, where it was offered.
    pub options: Vec<Option<u16>>,
    /// The stands of both sides that were killed in close combat.
    pub melee_losses: u16,
    pub assumed: Assumptions,
}

/// A player broke the rules, which is a fault in Fuego.
#[derive(Clone, Debug, thiserror::Error)]
#[error("in game {game} a player made an illegal choice ({rule}): {choice}")]
pub struct Fault {
    pub game: u64,
    pub rule: Illegal,
    pub choice: String,
}

/// Notes what a [`Record`] needs, and passes every event on.
struct Recorder<'s, S> {
    sink: &'s mut S,
    first: Side,
    ambush: Option<(Side, Sector)>,
    options: Vec<Option<u16>>,
    melee_losses: u16,
    witness: Witness<'s>,
}

impl<S: Sink> Sink for Recorder<'_, S> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        match event {
            Event::Initiative { side, number: 1 } => self.first = side,
            Event::Ambush { ambusher, sector } => self.ambush = Some((ambusher, sector)),
            Event::Picked { option, alternative } => self.options[option] = Some(alternative as u16),
            Event::Killed { cause: Cause::CloseCombat, .. } => self.melee_losses += 1,
            _ => {}
        }
        self.witness.watch(event);
        self.sink.record(event);
    }
}

impl<'s, S> Recorder<'s, S> {
    #[inline]
    fn new(contest: &'s Contest, field: Option<&'s Field>, sink: &'s mut S) -> Self {
        let (options, witness) = (vec![None; contest.roster().options.len()], Witness::new(contest, field));
        Self { sink, first: Side::First, ambush: None, options, melee_losses: 0, witness }
    }

    #[inline]
    fn finish(self, game: u64, outcome: Outcome) -> Record {
        let Self { first, ambush, options, melee_losses, witness, .. } = self;
        Record { game, outcome, first, ambush, options, melee_losses, assumed: witness.seen }
    }
}

impl<'a> Match<'a> {
    /// The number of the layout that a game is played on.
    pub fn table_of(&self, game: u64) -> u64 {
        if self.tables_vary() { game / BLOCK } else { 0 }
    }

    /// Whether each block has a layout of its own.
    pub fn tables_vary(&self) -> bool {
        self.contest.battle().is_some_and(Battle::layouts_vary)
    }

    /// The field that a game of a battle is played on.
    pub fn field(&self, game: u64) -> Option<Field<'a>> {
        Some(fortified_field(self.contest.battle()?, self.lineup.styles.each_ref(), self.seed, game / BLOCK))
    }

    /// One game with all its events.
    pub fn replay(&self, game: u64) -> Result<(Option<Field<'a>>, Vec<Event>), Fault> {
        let (field, mut events) = (self.field(game), Vec::new());
        self.play(field.as_ref(), game..game + 1, &mut events, |_, _| {})?;
        Ok((field, events))
    }

    /// Plays some games on one field.
    pub(crate) fn play<S: Sink>(
        &self,
        field: Option<&Field>,
        games: Range<u64>,
        sink: &mut S,
        mut done: impl FnMut(&mut S, Record),
    ) -> Result<(), Fault> {
        match (self.contest, field) {
            (Contest::Exchange(exchange), _) => {
                for game in games {
                    let mut recorder = Recorder::new(self.contest, None, sink);
                    let outcome = exchange.play(&mut Stream::new(self.seed, game, Purpose::Dice), &mut recorder);
                    let record = recorder.finish(game, outcome);
                    done(sink, record);
                }
                Ok(())
            }
            (Contest::Politics(campaign), _) => games.into_iter().try_for_each(|game| {
                let record = self.court(campaign, game, sink)?;
                done(sink, record);
                Ok(())
            }),
            (Contest::Battle(battle), Some(field)) if battle.roster.stands.len() <= 64 => {
                self.fight::<1, S>(field, games, sink, done)
            }
            (Contest::Battle(battle), Some(field)) if battle.roster.stands.len() <= 256 => {
                self.fight::<4, S>(field, games, sink, done)
            }
            (Contest::Battle(_), Some(field)) => self.fight::<WIDEST, S>(field, games, sink, done),
            (Contest::Battle(_), None) => unreachable!("a battle is given its field"),
        }
    }

    fn court<S: Sink>(&self, campaign: &Campaign, index: u64, sink: &mut S) -> Result<Record, Fault> {
        let stream = |purpose| Stream::new(self.seed, index, purpose);
        let (mut dice, mut whims) = (stream(Purpose::Dice), [Purpose::FirstPlayer, Purpose::SecondPlayer].map(stream));
        let mut recorder = Recorder::new(self.contest, None, sink);
        let mut game = CampaignGame::new(campaign, &mut dice, &mut recorder);
        loop {
            let (view, politics) = (game.view(), &campaign.politics);
            match (game.outcome(), view.dealt_to(politics)) {
                (None, Some((side, _))) => {
                    let at_random = self.lineup.styles[side] == Style::Random;
                    let lay = lay_cards(&view, politics, &campaign.rules.politics, at_random, &mut whims[side]);
                    let fault = |rule| Fault { game: index, rule, choice: format!("{lay:?}") };
                    game.apply(lay, &mut dice, &mut recorder).map_err(fault)?;
                }
                (outcome, _) => return Ok(recorder.finish(index, outcome.expect("it plays on until a seat has cards"))),
            }
        }
    }

    fn fight<const W: usize, S: Sink>(
        &self,
        field: &Field,
        games: Range<u64>,
        sink: &mut S,
        mut done: impl FnMut(&mut S, Record),
    ) -> Result<(), Fault> {
        let mut players = self.lineup.styles.each_ref().map(|style| Player::<W>::new(style, field));
        for index in games {
            let stream = |purpose| Stream::new(self.seed, index, purpose);
            let mut recorder = Recorder::new(self.contest, Some(field), sink);
            let mut game = Game::<W>::new(field, &mut stream(Purpose::SetUp), &mut recorder);
            let seats = Side::BOTH.map(|side| self.lineup.seat(side, game.ambush().map(|ambush| ambush.ambusher)));
            players[seats[0]].begin(stream(Purpose::FirstPlayer));
            players[seats[1]].begin(stream(Purpose::SecondPlayer));
            let mut dice = stream(Purpose::Dice);
            let outcome = loop {
                if let Some(outcome) = game.outcome() {
                    break outcome;
                }
                let side = game.decider();
                let choice = game.show(side, |view| players[seats[side]].choose(view));
                if let Err(rule) = game.apply(choice, &mut dice, &mut recorder) {
                    return Err(Fault { game: index, rule, choice: format!("{choice:?}") });
                }
            };
            let record = recorder.finish(index, outcome);
            done(sink, record);
        }
        Ok(())
    }
}
