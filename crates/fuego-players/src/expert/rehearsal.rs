//! Finds each side's approaches by a double oracle: each in turn adds its best answer to the other's mixture, and the game
//! between all that they have found is solved.

use fuego_core::{Field, Game, Seeded, Side, at_width};
use fuego_table::{Purpose, Stream};

use super::{Approach, Course, Preparation, matrix};
use crate::standard::Standard;
use crate::{Judgement, Temperament};

/// The answers that each side adds, and the candidates from which each is picked.
const ROUNDS: usize = 2;
const CANDIDATES: usize = 8;
/// The games that a candidate plays before the worse half is dropped, and the games of each pair of answers.
const HEAT: usize = 3;
const MEETINGS: usize = 6;
/// A rehearsal stops after this share of a whole game's initiatives, and the evaluation gives its score.
const HORIZON: f32 = 0.45;
const TEMPERS: [f32; 4] = [0.0, 0.0, Temperament::CAUTIOUS.boldness, Temperament::AGGRESSIVE.boldness];

/// It follows from the field, the seed and the number of a block of games alone, and uses none of their dice.
pub fn prepare(field: &Field, seed: u64, block: u64) -> Preparation {
    let dice = Stream::new(seed, block, Purpose::Rehearsal);
    at_width!(field.battle.roster.stands.len(), W => Rehearsal::<W>::new(field, dice).prepare())
}

struct Rehearsal<'a, const W: usize> {
    field: &'a Field<'a>,
    players: [Standard<W>; 2],
    dice: Stream,
    horizon: u32,
}

impl<'a, const W: usize> Rehearsal<'a, W>
where
    Game<'a, W>: Seeded<'a, W>,
{
    fn new(field: &'a Field<'a>, dice: Stream) -> Self {
        let players = Side::BOTH.map(|_| Standard::new(&Temperament::STANDARD.into(), field));
        Self { field, players, dice, horizon: u32::MAX }
    }

    fn prepare(mut self) -> Preparation {
        let lengths = [(); 3].map(|()| self.dice.word()).map(|seed| self.play(Default::default(), seed).1);
        self.horizon = 2 + (HORIZON * lengths.iter().sum::<u32>() as f32 / lengths.len() as f32) as u32;
        let (mut preparation, mut found, mut scores) = (Preparation::default(), [Vec::new(), Vec::new()], Vec::new());
        let seeds = [(); MEETINGS].map(|()| self.dice.word());
        for _ in 0..ROUNDS {
            for side in Side::BOTH {
                found[side].push(self.best_answer(side, &preparation));
            }
            scores.resize(found[0].len(), Vec::new());
            for (row, &first) in scores.iter_mut().zip(&found[0]) {
                let meet = |&second| seeds.iter().map(|&seed| self.play([first, second], seed).0).sum::<f32>();
                row.extend(found[1][row.len()..].iter().map(meet).collect::<Vec<_>>());
            }
            let chances = matrix::solve(&scores);
            preparation.0 = [0, 1].map(|side| found[side].iter().copied().zip(chances[side].iter().copied()).collect());
        }
        preparation
    }

    /// The candidates all play the same games, and the worse half drops out after each heat.
    fn best_answer(&mut self, side: Side, so_far: &Preparation) -> Approach {
        // Where an ambush is sprung is diced for in each game, so no one set-up can be learnt.
        let learns_set_up = !self.field.battle.is_ambush();
        let candidate = |number| {
            let set_up = learns_set_up.then(|| self.dice.word());
            (Approach { set_up, boldness: TEMPERS[number % TEMPERS.len()] }, 0.0)
        };
        let mut candidates =
            Vec::from_iter(if learns_set_up { 0..CANDIDATES } else { 1..TEMPERS.len() }.map(candidate));
        while candidates.len() > 1 {
            for _ in 0..HEAT * if learns_set_up { 1 } else { 2 } {
                let (enemy, seed) = (so_far.draw(side.enemy(), &mut self.dice), self.dice.word());
                for (approach, score) in &mut candidates {
                    *score += match side {
                        Side::First => self.play([*approach, enemy], seed).0,
                        Side::Second => 1.0 - self.play([enemy, *approach], seed).0,
                    };
                }
            }
            candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].0
    }

    /// The first side's score, less its luck, and the initiatives that were played.
    fn play(&mut self, approaches: [Approach; 2], seed: u64) -> (f32, u32) {
        let (judgement, mut events, mut luck) = (Judgement::trained(), Vec::new(), 0.0);
        let [mut dice, first, second] =
            [Purpose::Dice, Purpose::FirstPlayer, Purpose::SecondPlayer].map(|purpose| Stream::new(seed, 0, purpose));
        let (mut game, mut whims) = (Game::<W>::start(self.field, &mut dice, &mut events), [first, second]);
        let mut courses =
            Side::BOTH.map(|side| Course::begin(&mut self.players[side], approaches[side], &mut whims[side]));
        while game.outcome().is_none() && game.initiatives() < self.horizon {
            let side = game.decider();
            let choice = game.show(side, |view| courses[side].choose(&mut self.players[side], view, &mut whims[side]));
            let played = judgement.play_for_luck(&mut game, choice, &mut dice, &mut events);
            luck += played.expect("`standard` makes only legal choices");
        }
        // Each side sees what the other cannot.
        let [first, second] = Side::BOTH.map(|side| judgement.prospects(&mut game, side));
        ((first + 1.0 - second) / 2.0 - luck, game.initiatives())
    }
}
