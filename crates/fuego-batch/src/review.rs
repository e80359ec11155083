//! Looks back over one battle: how the chance of winning moved, and how it might have gone from any moment.

use fuego_core::stands::WIDEST;
use fuego_core::{Contest, Decision, Game, Illegal, Seeded, Session, Side, Transcript};
use fuego_players::{Judgement, NewPlayer, Style};
use fuego_table::{Purpose, Stream};
use rayon::prelude::*;

use crate::Fault;

/// The times that each choice is rolled, to find what was due from it.
const ROLLS: u64 = 24;

/// One choice. Its figures are of the first side's chance of winning, and `choice` and `luck` add up to the change in that.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// The choices and the events that came before it.
    pub number: usize,
    pub event: usize,
    pub side: Side,
    pub decision: Decision,
    pub chance_before: f32,
    pub choice: f32,
    pub luck: f32,
}

/// The first side's chance, as the mean of what the two sides think.
pub(crate) fn chance<const W: usize>(game: &mut Game<W>) -> f32 {
    let [first, second] = Side::BOTH.map(|side| Judgement::trained().prospects(game, side));
    first.midpoint(1.0 - second)
}

/// Every choice from the first initiative on.
pub fn review(contest: &Contest, transcript: &Transcript) -> Result<Vec<Moment>, Illegal> {
    let (mut session, mut moments) = (Session::new(contest, transcript.seed, transcript.game), Vec::new());
    for (number, &choice) in transcript.choices.iter().enumerate() {
        let (event, pending) = (session.transcript().events.len(), session.pending());
        let expected = session.game().filter(|game| game.initiatives() > 0 && game.check(choice).is_ok()).map(|game| {
            let rolled = |roll| {
                let (mut other, mut dice) = (game.clone(), Stream::new(number as u64, roll, Purpose::Rehearsal));
                other.play_again(choice, &mut dice, &mut Vec::new());
                (chance(&mut other), dice != Stream::new(number as u64, roll, Purpose::Rehearsal))
            };
            let due = match rolled(0) {
                (first, true) => {
                    (1..ROLLS).map(|roll| rolled(roll).0).fold(first, |sum, each| sum + each) / ROLLS as f32
                }
                (certain, false) => certain,
            };
            (chance(&mut game.clone()), due)
        });
        session.apply(choice)?;
        if let (Some((chance_before, due)), Some((side, decision)), Some(game)) = (expected, pending, session.game()) {
            let luck = chance(&mut game.clone()) - due;
            moments.push(Moment { number, event, side, decision, chance_before, choice: due - chance_before, luck });
        }
    }
    Ok(moments)
}

/// The winner of each of so many games that `standard` plays on from a position, with fresh dice.
pub fn play_out(position: &Game<WIDEST>, games: u64) -> Result<Vec<Option<Side>>, Fault> {
    let players = || [(); 2].map(|()| NewPlayer::<WIDEST>::player(&Style::Standard));
    let outcomes = (0..games).into_par_iter().map_init(players, |players, number| {
        let stream = |purpose| Stream::new(position.actions().into(), number, purpose);
        let (mut game, mut dice, mut whims, mut events) =
            (position.clone(), stream(Purpose::Dice), stream(Purpose::FirstPlayer), Vec::new());
        players.iter_mut().for_each(|player| player.begin());
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome.winner);
            }
            let choice = game.show(game.decider(), |view| players[view.side()].choose(view, &mut whims));
            game.play(choice, &mut dice, &mut events).map_err(|rule| Fault::new(number, rule, choice))?;
            events.clear();
        }
    });
    outcomes.collect()
}
