//! Plays battles to keep all that happens in them, where a tally keeps only counts.

use std::ops::Range;

use fuego_core::{Event, Field, Game, Outcome, Seeded, Side, at_width};
use fuego_players::{NewPlayer, Style};
use fuego_table::{FeatureId, Purpose, Stream, Table};
use rayon::prelude::*;

use crate::{BLOCK, Fault, Match};

/// The games of one block.
pub struct Watched {
    pub table: Table,
    pub objectives: Vec<FeatureId>,
    pub stories: Vec<Story>,
}

pub struct Story {
    pub events: Vec<Event>,
    pub outcome: Outcome,
    pub ambusher: Option<Side>,
    /// The score that the first side can expect as each initiative opens. It is the mean of what the two sides think.
    pub chances: Vec<f32>,
    /// Who holds each of the objectives at the end.
    pub holders: Vec<Option<Side>>,
}

impl Match<'_> {
    /// These are the same games as a run has. Only a battle has any.
    pub fn watch(&self, blocks: Range<u64>) -> Result<Vec<Watched>, Fault> {
        let watch = |block| {
            let field = self.field(block * BLOCK)?;
            let stories = at_width!(field.battle.roster.stands.len(), W => self.stories::<W>(&field, block));
            Some(stories.map(|stories| Watched { table: field.table, objectives: field.objectives, stories }))
        };
        blocks.into_par_iter().filter_map(watch).collect()
    }

    fn stories<const W: usize>(&self, field: &Field, block: u64) -> Result<Vec<Story>, Fault>
    where
        Style: NewPlayer<W>,
        for<'g> Game<'g, W>: Seeded<'g, W>,
    {
        let mut players = self.players_of::<W>(Some(field), block);
        let story = |number| {
            let (mut events, mut chances, mut dice) =
                (Vec::new(), Vec::new(), Stream::new(self.seed, number, Purpose::Dice));
            let mut game = Game::<W>::start(field, &mut Stream::new(self.seed, number, Purpose::SetUp), &mut events);
            let (ambusher, mut players_dice) = (game.ambush().map(|ambush| ambush.ambusher), self.players_dice(number));
            players.iter_mut().for_each(|player| player.begin());
            loop {
                if let Some(outcome) = game.outcome() {
                    let holder = |&feature| Side::BOTH.into_iter().find(|&side| game.holds(side, feature));
                    let holders = field.objectives.iter().map(holder).collect();
                    return Ok(Story { events, outcome, ambusher, chances, holders });
                }
                if chances.len() < game.initiatives() as usize {
                    chances.resize(game.initiatives() as usize, crate::review::chance(&mut game));
                }
                let side = game.decider();
                let player = &mut players[self.lineup.seat(side, ambusher)];
                let choice = game.show(side, |view| player.choose(view, &mut players_dice[side]));
                game.play(choice, &mut dice, &mut events).map_err(|rule| Fault::new(number, rule, choice))?;
            }
        };
        (block * BLOCK..(block + 1) * BLOCK).map(story).collect()
    }
}
