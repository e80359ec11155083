//! Plays games: a batch of them into a counter, or one as a [`Session`]. Tests hold the two, and the chart of
//! an exchange, to the same results.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use fuego_core::politics::CampaignGame;
use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Campaign, Contest, Decision, Field, Game, Illegal, Seeded, Session, Side, at_width};
use fuego_players::{Judgement, NewPlayer, Player, Style, decide, fortified_field, prepare};
use fuego_table::{Purpose, Stream};

use crate::counter::Counter;
use crate::record::Recorder;
use crate::replayed::{intentions, note_changes};
use crate::{BLOCK, Lineup, Replayed};

/// The events that may wait to be counted, which is quicker done many at a time.
const MOST_EVENTS_WAITING: usize = 256;

/// All that decides the games of a run. Game `n` is a pure function of this and `n`.
#[derive(Clone, Copy, Debug)]
pub struct Match<'a> {
    pub contest: &'a Contest,
    pub lineup: &'a Lineup,
    pub seed: u64,
}

/// A player broke the rules, which is a fault in Fuego.
#[derive(Clone, Debug, thiserror::Error)]
#[error("in game {game} a player made an illegal choice ({rule}): {choice}")]
pub struct Fault {
    pub game: u64,
    pub rule: Illegal,
    pub choice: String,
}

impl Fault {
    pub fn new(game: u64, rule: Illegal, choice: impl Debug) -> Self {
        Self { game, rule, choice: format!("{choice:?}") }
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

    /// Whether the games of a block share any luck: that of a layout, or of `expert`'s preparation.
    pub fn blocks_vary(&self) -> bool {
        self.tables_vary() || self.is_prepared()
    }

    pub(crate) fn is_prepared(&self) -> bool {
        self.contest.battle().is_some() && self.lineup.styles.contains(&Style::Expert)
    }

    /// The players of a block of battles. `expert` prepares afresh for each block, so the luck of that is in the intervals.
    pub(crate) fn players_of<const W: usize>(&self, field: Option<&Field>, block: u64) -> [Box<dyn Player<W>>; 2]
    where
        Style: NewPlayer<W>,
    {
        let mut players = self.lineup.styles.each_ref().map(Style::player);
        if let Some(field) = field.filter(|_| self.is_prepared()) {
            let preparation = Arc::new(prepare(field, self.seed, block));
            players.iter_mut().for_each(|player| player.study(&preparation));
        }
        players
    }

    /// The field that a game of a battle is played on.
    pub fn field(&self, game: u64) -> Option<Field<'a>> {
        Some(fortified_field(self.contest.battle()?, self.lineup.styles.each_ref(), self.seed, game / BLOCK))
    }

    /// Who plays, as `--players` takes it. It is the `players` column of the results.
    pub fn players(&self) -> String {
        match self.contest {
            Contest::Battle(battle) => self.lineup.describe(&battle.roster.names),
            Contest::Exchange(_) => "drill".to_owned(),
            Contest::Politics(campaign) => {
                let play = |side: Side| match self.lineup.styles[side] {
                    Style::Random => "random",
                    _ => campaign.politics.card_play[side].name(),
                };
                match (Side::BOTH.map(play), &campaign.roster.names) {
                    ([first, second], _) if first == second => first.to_owned(),
                    ([first, second], [one, other]) => format!("{one}={first},{other}={second}"),
                }
            }
        }
    }

    /// The luck of each side's player in a game.
    pub fn players_dice(&self, game: u64) -> [Stream; 2] {
        [Purpose::FirstPlayer, Purpose::SecondPlayer].map(|purpose| Stream::new(self.seed, game, purpose))
    }

    /// One game, played to its end.
    pub fn replay(&self, game: u64) -> Result<Replayed, Fault> {
        let (mut session, mut plans) = (Session::new(self.contest, self.seed, game), Vec::new());
        let field = self.is_prepared().then(|| self.field(game)).flatten();
        let mut players = self.players_of::<WIDEST>(field.as_ref(), game / BLOCK);
        players.iter_mut().for_each(|player| player.begin());
        let (mut dice, mut for_works) = (self.players_dice(game), Stream::new(self.seed, game / BLOCK, Purpose::Works));
        while let Some((side, decision)) = session.pending() {
            // Works stay for a whole block, so their places cannot hang on one game's dice.
            let dice = if matches!(decision, Decision::Work(_)) { &mut for_works } else { &mut dice[side] };
            let player = &mut *players[self.lineup.seat(side, session.ambusher())];
            let choice = decide(player, &session, dice).expect("a decision is pending");
            note_changes(&mut plans, intentions(player, &session));
            session.apply(choice).map_err(|rule| Fault::new(game, rule, choice))?;
        }
        Ok(Replayed { session, plans })
    }

    /// Plays and counts some games. Those of a battle must be of one block, and only they have luck that can be weighed.
    pub(crate) fn play(&self, games: Range<u64>, weighs_luck: bool, counter: &mut Counter) -> Result<(), Fault> {
        match self.contest {
            Contest::Exchange(exchange) => {
                for game in games.clone() {
                    let mut recorder = Recorder::new(self.contest, None, counter);
                    let outcome = exchange.play(&mut Stream::new(self.seed, game, Purpose::Dice), &mut recorder);
                    let record = recorder.finish(game, outcome);
                    counter.count(record, games.end);
                }
                Ok(())
            }
            Contest::Politics(campaign) => self.play_politics(campaign, games, counter),
            Contest::Battle(battle) => {
                let field = fortified_field(battle, self.lineup.styles.each_ref(), self.seed, games.start / BLOCK);
                at_width!(battle.roster.stands.len(), W => self.play_battles::<W>(&field, games, weighs_luck, counter))?;
                counter.leave(&field.table);
                Ok(())
            }
        }
    }

    fn play_politics(&self, campaign: &Arc<Campaign>, games: Range<u64>, counter: &mut Counter) -> Result<(), Fault> {
        let players: [Box<dyn Player<1>>; 2] = self.lineup.styles.each_ref().map(Style::player);
        for number in games.clone() {
            let (mut dice, mut players_dice) =
                (Stream::new(self.seed, number, Purpose::Dice), self.players_dice(number));
            let mut recorder = Recorder::new(self.contest, None, counter);
            let mut game = CampaignGame::new(campaign.clone(), &mut dice, &mut recorder);
            while let Some(side) = game.decider() {
                let lay = players[side].lay_cards(campaign, &game.view(side), &mut players_dice[side]);
                game.apply(lay, &mut dice, &mut recorder).map_err(|rule| Fault::new(number, rule, lay))?;
            }
            let record = recorder.finish(number, game.outcome().expect("it plays on until a seat has cards"));
            counter.count(record, games.end);
        }
        Ok(())
    }

    fn play_battles<const W: usize>(
        &self,
        field: &Field,
        games: Range<u64>,
        weighs_luck: bool,
        counter: &mut Counter,
    ) -> Result<(), Fault>
    where
        Style: NewPlayer<W>,
        for<'g> Game<'g, W>: Seeded<'g, W>,
    {
        let (mut players, mut events) = (self.players_of::<W>(Some(field), games.start / BLOCK), Vec::new());
        for number in games.clone() {
            let stream = |purpose| Stream::new(self.seed, number, purpose);
            let mut recorder = Recorder::new(self.contest, Some(field), counter);
            let mut game = Game::<W>::start(field, &mut stream(Purpose::SetUp), &mut events);
            let seats = Side::BOTH.map(|side| self.lineup.seat(side, game.ambush().map(|ambush| ambush.ambusher)));
            players.iter_mut().for_each(|player| player.begin());
            let (mut dice, mut players_dice, mut luck) = (stream(Purpose::Dice), self.players_dice(number), 0.0);
            let outcome = loop {
                if let Some(outcome) = game.outcome() {
                    break outcome;
                }
                let side = game.decider();
                let choice = game.show(side, |view| players[seats[side]].choose(view, &mut players_dice[side]));
                let played = match weighs_luck {
                    true => Judgement::trained().play_for_luck(&mut game, choice, &mut dice, &mut events),
                    false => game.play(choice, &mut dice, &mut events).map(|()| 0.0),
                };
                luck += played.map_err(|rule| Fault::new(number, rule, choice))?;
                if events.len() > MOST_EVENTS_WAITING {
                    recorder.take(&mut events);
                }
            };
            recorder.take(&mut events);
            let record = recorder.finish(number, outcome);
            if weighs_luck {
                counter.count_luck(&record, luck);
            }
            counter.count(record, games.end);
        }
        Ok(())
    }
}
