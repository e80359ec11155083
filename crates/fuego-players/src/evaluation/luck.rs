//! What the dice gave beyond their due. It is zero on average, so taking it off a score removes noise and nothing else.

use arrayvec::ArrayVec;
use fuego_core::{Choice, Event, Game, Illegal, Seeded, Side, Stands};
use fuego_table::{Purpose, Stream};

use super::features;
use crate::Judgement;

/// The further times that each roll is made, to find its due.
const REROLLS: usize = 7;

/// All that a roll can change that the evaluation makes much of.
type Upshot<const W: usize> = ([Stands<W>; 3], Side, u32, bool);

fn upshot<const W: usize>(game: &Game<W>) -> Upshot<W> {
    ([game.dead(), game.suppressed(), game.hidden()], game.phasing(), game.minutes(), game.outcome().is_some())
}

impl Judgement {
    /// The score that a side can expect as it sees the game, or the one that it has made.
    pub fn prospects<const W: usize>(&self, game: &mut Game<W>, side: Side) -> f32 {
        match game.outcome() {
            Some(outcome) => outcome.winner.map_or(0.5, |winner| f32::from(u8::from(winner == side))),
            None => self.chance(&game.show(side, features)),
        }
    }

    /// Plays a choice just as [`Seeded::play`] does, and gives the first side's luck in it.
    pub fn play_for_luck<'a, const W: usize>(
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
        if *dice == unrolled {
            return Ok(0.0);
        }
        let happened = events.len();
        let (actual, mut rerolls) =
            (upshot(game), Stream::new(dice.clone().word(), before.actions().into(), Purpose::SetUp));
        let (mut others, mut gap, mut prospects) = (ArrayVec::<(Upshot<W>, f32), REROLLS>::new(), 0.0, None);
        for _ in 0..REROLLS {
            let mut other = before.clone();
            other.play_again(choice, &mut rerolls, events);
            let upshot = upshot(&other);
            if upshot != actual {
                let known = others.iter().find(|(each, _)| *each == upshot).map(|&(_, prospects)| prospects);
                let instead = known.unwrap_or_else(|| self.prospects(&mut other, Side::First));
                others.push((upshot, instead));
                gap += *prospects.get_or_insert_with(|| self.prospects(game, Side::First)) - instead;
            }
        }
        events.truncate(happened);
        Ok(gap / (REROLLS + 1) as f32)
    }
}

#[cfg(test)]
mod tests {
    use fuego_core::Field;
    use fuego_scenario::{Changes, Scenario};

    use super::*;
    use crate::{NewPlayer, Style};

    #[test]
    fn luck_is_nothing_on_average_and_accounts_for_some_of_each_result() {
        let scenario = Scenario::load("village", &Changes::default()).unwrap();
        let battle = scenario.contest.battle().unwrap();
        let (field, judgement) = (Field::new(battle, battle.table(0, 0)), Judgement::trained());
        let mut players = [(); 2].map(|()| NewPlayer::<1>::player(&Style::Standard));
        let games = Vec::from_iter((0..200).map(|number| {
            let (mut dice, mut events, mut luck) = (Stream::new(0, number, Purpose::Dice), Vec::new(), 0.0);
            let mut game = Game::<1>::start(&field, &mut dice, &mut events);
            players.iter_mut().for_each(|player| player.begin());
            while game.outcome().is_none() {
                let choice = game.show(game.decider(), |view| players[view.side()].choose(view, &mut dice));
                luck += judgement.play_for_luck(&mut game, choice, &mut dice, &mut events).unwrap();
            }
            (judgement.prospects(&mut game, Side::First), luck)
        }));
        let mean =
            |of: &dyn Fn(f32, f32) -> f32| games.iter().map(|&(score, luck)| of(score, luck)).sum::<f32>() / 200.0;
        let par = mean(&|score, _| score);
        assert!(mean(&|_, luck| luck).abs() < 3.0 * (mean(&|_, luck| luck * luck) / 200.0).sqrt());
        assert!(mean(&|score, luck| (score - luck - par).powi(2)) < 0.7 * mean(&|score, _| (score - par).powi(2)));
    }
}
