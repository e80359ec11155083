//! What the dice gave beyond their due. It is zero on average, so taking it off a score removes noise and nothing else.

use arrayvec::ArrayVec;
use fuego_core::{Choice, Event, Game, Illegal, Seeded, Side, Stands};
use fuego_table::{Purpose, Stream};

use super::features;
use crate::Judgement;

/// The further times that each roll is made, to find its due.
const REROLLS: usize = 7;

/// All that a roll can change that the evaluation makes much of.
type Upshot<const W: usize> = ([Stands<W>; 4], Side, u32, bool);

fn upshot<const W: usize>(game: &Game<W>) -> Upshot<W> {
    (
        [game.dead(), game.suppressed(), game.pinned(), game.hidden()],
        game.phasing(),
        game.minutes(),
        game.outcome().is_some(),
    )
}

impl Judgement {
    /// The score that a side can expect as it sees the game, or the one that it has made.
    pub(crate) fn prospects<const W: usize>(&self, game: &mut Game<W>, side: Side) -> f32 {
        match game.outcome() {
            Some(outcome) => outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == side))),
            None => self.chance(&game.show(side, features)),
        }
    }

    /// Plays a choice, and gives the first side's luck in it.
    pub(crate) fn play_for_luck<'a, const W: usize>(
        &self,
        game: &mut Game<'a, W>,
        choice: Choice<W>,
        dice: &mut Stream,
        events: &mut Vec<Event>,
    ) -> Result<f32, Illegal>
    where
        Game<'a, W>: Seeded<'a, W>,
    {
        let (before, unrolled) = (game.clone(), dice.clone());
        game.play(choice, dice, events)?;
        events.clear();
        if *dice == unrolled {
            return Ok(0.0);
        }
        let (actual, mut rerolls) =
            (upshot(game), Stream::new(dice.clone().word(), before.actions().into(), Purpose::SetUp));
        let (mut others, mut gap, mut prospects) = (ArrayVec::<(Upshot<W>, f32), REROLLS>::new(), 0.0, None);
        for _ in 0..REROLLS {
            let mut other = before.clone();
            other.play(choice, &mut rerolls, events)?;
            let upshot = upshot(&other);
            if upshot != actual {
                let known = others.iter().find(|(each, _)| *each == upshot).map(|&(_, prospects)| prospects);
                let instead = known.unwrap_or_else(|| self.prospects(&mut other, Side::First));
                others.push((upshot, instead));
                gap += *prospects.get_or_insert_with(|| self.prospects(game, Side::First)) - instead;
            }
        }
        events.clear();
        Ok(gap / (REROLLS + 1) as f32)
    }
}
