//! Learning by self-play. A choice is made likelier when the game then goes better than the evaluation expected, and the
//! evaluation moves toward what came to pass. This is the actor-critic method, with generalised advantages.

mod descent;

use std::sync::Arc;

use fuego_core::{Battle, Game, Seeded, Side, at_width};
use fuego_table::{Purpose, Stream};
use serde::Deserialize;

pub use descent::Descent;

use crate::evaluation::{Features, features};
use crate::judgement::{Lesson, MOST_TERMS, Question};
use crate::standard::Standard;
use crate::{Character, Judgement, Style, Temperament, fortified_field};

/// What one step of a set-up teaches the evaluation, beside one of play. There are many, and all look alike to it.
const SET_UP_SHARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Method {
    /// The share of an outcome that is taken from beyond the next initiative, and not from the evaluation then. The first
    /// is for judging a choice, where less is less noisy, and the second for judging the evaluation itself.
    pub foresight: [f32; 2],
    /// The score that a choice must gain for each unit of merit that it strays from the rules of thumb.
    pub restraint: f32,
    /// The score that a move costs, so that it does not fidget.
    pub effort: f32,
    /// It is lower than in play, so that moves which it does not yet like are tried too.
    pub haste: f32,
}

/// The change of weights that some games call for.
pub struct Gradient {
    change: Judgement,
    pub games: u64,
    /// The first side's score, summed over them.
    pub score: f32,
    pub decisions: u64,
    /// The squared misses of the evaluation, summed over the decisions.
    pub misses: f32,
}

impl Gradient {
    pub fn none() -> Self {
        Self { change: Judgement::zeroed(), games: 0, score: 0.0, decisions: 0, misses: 0.0 }
    }

    pub fn add(&mut self, other: &Self) {
        self.change.weights_mut().zip(other.change.weights()).for_each(|(sum, more)| *sum += more);
        (self.games, self.score) = (self.games + other.games, self.score + other.score);
        (self.decisions, self.misses) = (self.decisions + other.decisions, self.misses + other.misses);
    }
}

/// One decision of a side.
struct Step {
    features: Features,
    chance: f32,
    initiative: u32,
    /// The side's luck from here until its next step.
    luck: f32,
    lessons: Vec<Lesson>,
}

/// Some games on one table.
pub struct Practice<'a> {
    pub battle: &'a Battle,
    pub seed: u64,
    pub games: u64,
}

impl Practice<'_> {
    pub fn learn(&self, judgement: &Arc<Judgement>, method: &Method) -> Result<Gradient, String> {
        at_width!(self.battle.roster.stands.len(), W => self.learn_at::<W>(judgement, method))
    }

    fn learn_at<const W: usize>(&self, judgement: &Arc<Judgement>, method: &Method) -> Result<Gradient, String>
    where
        for<'g> Game<'g, W>: Seeded<'g, W>,
    {
        let field = fortified_field(self.battle, [&Style::Standard; 2], self.seed, 0);
        let temperament = Temperament { whim: 1.0, haste: method.haste, ..Temperament::STANDARD };
        let character = Character { temperament, judgement: judgement.clone() };
        let mut learners = Side::BOTH.map(|_| Standard::<W>::new(&character, &field));
        let (mut gradient, mut games, mut events) = (Gradient::none(), Vec::new(), Vec::new());
        for number in 0..self.games {
            let mut dice = Stream::new(self.seed, number, Purpose::Dice);
            let (mut game, mut steps) = (Game::<W>::start(&field, &mut dice, &mut events), [Vec::new(), Vec::new()]);
            learners.iter_mut().for_each(|learner| learner.begin(&mut dice));
            while game.outcome().is_none() {
                let side = game.decider();
                let choice = game.show(side, |view| {
                    let (choice, lessons) = learners[side].choose_and_note(view, &mut dice);
                    if !lessons.is_empty() {
                        let features = features(view);
                        let (chance, initiative) = (judgement.chance(&features), view.initiatives());
                        steps[side].push(Step { features, chance, initiative, luck: 0.0, lessons });
                    }
                    choice
                });
                let luck = judgement.play_for_luck(&mut game, choice, &mut dice, &mut events);
                events.clear();
                let luck = luck.map_err(|rule| format!("{choice:?}: {rule}"))?;
                for (steps, luck) in steps.iter_mut().zip([luck, -luck]) {
                    steps.last_mut().into_iter().for_each(|step: &mut Step| step.luck += luck);
                }
            }
            let scores = Side::BOTH.map(|side| judgement.prospects(&mut game, side));
            (gradient.games, gradient.score) = (gradient.games + 1, gradient.score + scores[0]);
            games.push((steps, scores));
        }
        for side in Side::BOTH {
            let [surprises, misjudgements] = method.foresight.map(|foresight| {
                Vec::from_iter(games.iter().map(|(steps, scores)| surprises(&steps[side], scores[side], foresight)))
            });
            for (number, (steps, _)) in games.iter().enumerate() {
                for ((step, surprise), misjudgement) in
                    steps[side].iter().zip(&surprises[number]).zip(&misjudgements[number])
                {
                    // The evaluation knows little of a table, so the other games on it give the par.
                    let others = games.iter().zip(&surprises).enumerate().filter(|&(other, _)| other != number);
                    let then = others.filter_map(|(_, ((steps, _), surprises))| {
                        surprises.get(steps[side].partition_point(|other| other.initiative < step.initiative))
                    });
                    let (sum, count) = then.fold((0.0, 1.0), |(sum, count), surprise| (sum + surprise, count + 1.0));
                    credit(step, surprise - sum / count, judgement, method, &mut gradient);
                    let share = if step.initiative == 0 { SET_UP_SHARE } else { 1.0 };
                    judgement.blame_evaluation(&step.features, share * misjudgement, &mut gradient.change);
                }
            }
        }
        Ok(gradient)
    }
}

/// For each of a side's steps in a game, how much better things then went than the evaluation expected, luck apart.
fn surprises(steps: &[Step], score: f32, foresight: f32) -> Vec<f32> {
    let (mut outcome, mut in_the_end, mut later) = (score, score, None::<&Step>);
    let mut surprises = vec![0.0; steps.len()];
    for (step, surprise) in steps.iter().zip(&mut surprises).rev() {
        if let Some(later) = later.replace(step).filter(|later| later.initiative > step.initiative) {
            outcome = foresight * outcome + (1.0 - foresight) * later.chance;
        }
        (outcome, in_the_end) = (outcome - step.luck, in_the_end - step.luck);
        // A set-up may show its worth only late in the game.
        *surprise = if step.initiative == 0 { in_the_end } else { outcome } - step.chance;
    }
    surprises
}

/// Adds the change that makes a step's choices likelier by their advantage.
fn credit(step: &Step, advantage: f32, judgement: &Judgement, method: &Method, to: &mut Gradient) {
    // The lesson of the action that was taken is the one that would make its own merit greater.
    let is_move = |lesson: &Lesson| lesson.facts.question == Question::Move && lesson.likelier[0] > 0.0;
    let advantage = advantage - if step.lessons.iter().any(is_move) { method.effort } else { 0.0 };
    for Lesson { situation, facts, likelier, anyway } in &step.lessons {
        let pushes: [f32; MOST_TERMS] =
            std::array::from_fn(|term| advantage * likelier[term] + method.restraint * anyway[term]);
        let (inputs, question) = ([&situation.values(), facts.values()].concat(), facts.question as usize);
        judgement.questions[question].blame(&inputs, &pushes, &mut to.change.questions[question]);
    }
    if step.initiative > 0 {
        (to.decisions, to.misses) = (to.decisions + 1, to.misses + advantage * advantage);
    }
}
