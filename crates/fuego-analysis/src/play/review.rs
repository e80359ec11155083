//! A finished game looked over, and played again from any of its moments.

use fuego_batch::stats::{Estimate, wilson};
use fuego_batch::{Moment, play_out};
use fuego_core::{Decision, Session, Side, Transcript};
use fuego_scenario::Problem;
use serde::Serialize;

use super::{LiveGame, Progress, Terms};
use crate::Error;

const PLAYOUTS: u64 = 1000;
/// The most turning points, and the least that each moves the chance of winning.
const TURNING_POINTS: (usize, f32) = (4, 0.08);

/// Its figures are of the first side's chance of winning.
#[derive(Debug, Serialize)]
pub struct Review {
    pub actions: Vec<Swing>,
    /// The places among the actions of those that moved it most.
    pub turning_points: Vec<usize>,
    pub luck: f32,
    /// What each side's choices did to it.
    pub choices: [f32; 2],
}

/// An action, with all the reactions to it.
#[derive(Debug, Serialize)]
pub struct Swing {
    /// The choices and the events that came before it.
    pub moment: usize,
    pub event: usize,
    pub before: f32,
    pub after: f32,
    pub luck: f32,
}

#[derive(Debug, Serialize)]
pub struct PlayedOut {
    pub games: u64,
    /// The first side's.
    pub score: Estimate,
}

impl LiveGame {
    /// All of this would give secrets away during a game.
    fn finished(&self) -> Result<&Transcript, Problem> {
        self.is_over().then(|| self.session().transcript()).ok_or_else(|| Problem::new("the game is not over yet"))
    }

    fn until(&self, moment: usize) -> Result<Transcript, Problem> {
        let whole = self.finished()?;
        let choices = whole.choices.get(..moment).ok_or_else(|| Problem::new("the game has no such moment"))?;
        Ok(Transcript { seed: whole.seed, game: whole.game, choices: choices.to_vec(), events: Vec::new() })
    }

    pub fn review(&self) -> Result<Review, Problem> {
        let moments =
            fuego_batch::review(&self.scenario.contest, self.finished()?).expect("these choices were accepted");
        let swing = |moments: &[Moment]| {
            let (Moment { number, event, chance_before: before, .. }, luck) =
                (moments[0], moments.iter().map(|each| each.luck).sum());
            Swing {
                moment: number,
                event,
                before,
                after: before + luck + moments.iter().map(|each| each.choice).sum::<f32>(),
                luck,
            }
        };
        let actions = Vec::from_iter(moments.chunk_by(|_, next| next.decision != Decision::Act).map(swing));
        let (size, (most, least)) =
            (|&number: &usize| (actions[number].after - actions[number].before).abs(), TURNING_POINTS);
        let mut turning_points = Vec::from_iter((0..actions.len()).filter(|number| size(number) >= least));
        turning_points.sort_by(|a, b| size(b).total_cmp(&size(a)));
        turning_points.truncate(most);
        turning_points.sort_unstable();
        Ok(Review {
            turning_points,
            luck: moments.iter().map(|each| each.luck).sum(),
            choices: Side::BOTH
                .map(|side| moments.iter().filter(|each| each.side == side).map(|each| each.choice).sum()),
            actions,
        })
    }

    /// Has `standard` play both sides on from a moment, many times.
    pub fn play_out(&self, moment: usize) -> Result<PlayedOut, Error> {
        let session =
            Session::replay(&self.scenario.contest, &self.until(moment)?).expect("these choices were accepted");
        let position = session.game().filter(|game| game.pending() == Decision::Act);
        let winners =
            play_out(position.ok_or_else(|| Problem::new("a game is played out from between two actions"))?, PLAYOUTS)?;
        let score = winners
            .iter()
            .map(|winner| winner.map_or(0.5, |side| f64::from(u8::from(side == Side::First))))
            .sum::<f64>();
        Ok(PlayedOut { games: PLAYOUTS, score: wilson(score / PLAYOUTS as f64, PLAYOUTS) })
    }

    /// A practice game that starts at a moment of this one.
    pub fn play_on_from(&self, moment: usize, players: [Option<String>; 2]) -> Result<Self, Error> {
        let (terms, progress) =
            (Terms { players, ..self.terms.clone() }, Progress { practice: true, ..Progress::default() });
        Self::resume(terms, progress, &self.until(moment)?.choices)?.played_on()
    }
}
