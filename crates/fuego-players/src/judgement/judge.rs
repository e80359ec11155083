//! Puts one player's questions to the networks, and while it is being trained notes each answer as a lesson.

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};

use fuego_table::{LANES, Purpose, Stream};

use super::facts::Situation;
use super::network::Units;
use super::{Judgement, QUESTIONS, Question};

const MOST_FACTS: usize = 64;
pub(crate) const MOST_TERMS: usize = 26;
/// An answer that is this much worse than the best is as good as never given.
const HOPELESS: f32 = 7.0;
/// The share of looks for a place that become lessons, and the merit that a place must gain for each unit of correction.
const SAMPLED: f32 = 0.04;
const TETHER: f32 = 0.5;
/// The weight of the pull toward the rules of thumb that holds however certain a choice has become.
const RECALL: f32 = 0.3;
/// How far below the best option a move may be and still count as some gain, and the most gain that counts.
const SOFTNESS: f32 = 0.6;
const MOST_GAIN: f32 = 4.0;
/// The share of its whim that it keeps for the last few initiatives.
const IN_EARNEST: f32 = 0.4;
const WHIMS: usize = 4096;

/// Gumbel's distribution. To add a draw from it to each merit, and take the highest, is to choose by the softmax.
static GUMBEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let quantile = |rank: usize| -libm::logf(-libm::logf((rank as f32 + 0.5) / WHIMS as f32));
    let mut draws = Vec::from_iter((0..WHIMS).map(quantile));
    Stream::new(0, 0, Purpose::SetUp).shuffle(&mut draws);
    draws.extend_from_within(..LANES);
    draws
});

/// The facts of one question, in the order of its lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub question: Question,
    length: usize,
    values: [f32; MOST_FACTS],
}

impl Facts {
    #[inline(always)]
    pub fn new(question: Question, lists: &[&[f32]]) -> Self {
        let length = lists.iter().map(|list| list.len()).sum();
        let mut facts = Self { question, length, values: [0.0; MOST_FACTS] };
        facts.replace_first(lists);
        debug_assert_eq!(facts.length, QUESTIONS[question as usize].1.iter().map(|list| list.len()).sum::<usize>());
        facts
    }

    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values[..self.length]
    }

    #[inline]
    pub fn replace_first(&mut self, lists: &[&[f32]]) {
        let mut start = 0;
        for list in lists {
            self.values[start..][..list.len()].copy_from_slice(list);
            start += list.len();
        }
    }
}

/// How one network's outputs bore on a choice.
#[derive(Clone, Copy)]
pub(crate) struct Lesson {
    pub situation: Situation,
    pub facts: Facts,
    /// For each output, the change that would make the choice likelier, and the one that is called for however the game goes.
    pub likelier: [f32; MOST_TERMS],
    pub anyway: [f32; MOST_TERMS],
}

/// The chances of some answers with these merits.
fn softmax(merits: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut chances = Vec::from_iter(merits);
    let best = chances.iter().copied().fold(f32::MIN, f32::max);
    chances.iter_mut().for_each(|each| *each = if *each < best - HOPELESS { 0.0 } else { libm::expf(*each - best) });
    let total: f32 = chances.iter().sum();
    chances.into_iter().map(|chance| chance / total).collect()
}

/// Each answer has a prior and a correction. This gives, for each that matters, its number and two slopes in its merit:
/// that of the chosen answer's log chance, and the one that leads back toward the chances that the priors alone give.
fn slopes(answers: &[[f32; 2]], chosen: usize) -> impl Iterator<Item = (usize, f32, f32)> {
    let plain = softmax(answers.iter().map(|[prior, _]| *prior));
    let chances = softmax(answers.iter().map(|[prior, correction]| prior + correction));
    let mean: f32 = chances.iter().zip(answers).map(|(chance, [_, correction])| chance * correction).sum();
    let slopes = chances.into_iter().zip(plain).zip(answers).enumerate().map(
        move |(answer, ((chance, plain), [_, correction]))| {
            // The first part is the slope of the divergence. It vanishes as a choice becomes certain, and the second does not.
            let back = chance * (mean - correction) + RECALL * (plain - chance);
            (answer, f32::from(u8::from(answer == chosen)) - chance, back)
        },
    );
    slopes.filter(|&(_, toward, back)| toward.abs() + back.abs() > 0.002)
}

pub(crate) struct Judge {
    pub judgement: Arc<Judgement>,
    /// How far it strays from the best answer. At 1 it chooses as it does in training.
    whim: f32,
    pub lessons: Option<Vec<Lesson>>,
    situation: Situation,
    /// How much of the networks' corrections it takes, from 0 to 1.
    trust: f32,
    /// For each question, what the situation adds to its network's sums.
    primed: [OnceCell<Units>; QUESTIONS.len()],
    dice: Stream,
}

impl Judge {
    pub fn new(judgement: Arc<Judgement>, whim: f32) -> Self {
        let dice = Stream::new(0, 0, Purpose::SetUp);
        Self {
            judgement,
            whim,
            lessons: None,
            situation: Situation::default(),
            trust: 1.0,
            primed: Default::default(),
            dice,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.dice = Stream::new(seed, 0, Purpose::SetUp);
    }

    pub fn face(&mut self, situation: Situation, trust: f32) {
        (self.situation, self.trust) = (situation, trust);
        self.primed.iter_mut().for_each(|sums| _ = sums.take());
    }

    /// Whether the game may end so soon that no slip could be made good. Training takes no such care, since it learns little then.
    #[inline]
    pub fn is_in_earnest(&self) -> bool {
        self.trust < 1.0 && self.lessons.is_none()
    }

    #[inline]
    pub fn whim(&self) -> f32 {
        if self.is_in_earnest() { IN_EARNEST * self.whim } else { self.whim }
    }

    pub fn set_whim(&mut self, whim: f32) {
        self.whim = whim;
    }

    /// Draws for sixteen answers, each to be multiplied by `whim`.
    #[inline]
    pub fn draws(&mut self) -> &'static [f32; LANES] {
        GUMBEL[self.dice.word() as usize % WHIMS..].first_chunk().expect("the table runs on for a vector")
    }

    pub fn any_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.dice.pick(items)
    }

    /// What chance adds to one answer's merit.
    #[inline]
    pub fn fancy(&mut self) -> f32 {
        self.whim() * self.draws()[0]
    }

    #[inline]
    fn outputs(&self, facts: &Facts) -> impl Iterator<Item = f32> {
        let network = &self.judgement.questions[facts.question as usize];
        let prime = || network.sums(Units::default(), 0, &self.situation.values());
        let primed = *self.primed[facts.question as usize].get_or_init(prime);
        network.outputs(network.sums(primed, Situation::NAMES.len(), facts.values())).map(|output| self.trust * output)
    }

    /// The merit of an action, beside that of doing nothing, which is zero. Its first fact is its prior.
    #[inline(never)]
    pub fn merit(&self, facts: &Facts) -> f32 {
        facts.values[0] + self.outputs(facts).sum::<f32>()
    }

    /// The weight of each term, from those of a rule of thumb.
    #[inline(never)]
    pub fn weigh<const N: usize>(&self, facts: &Facts, mut weights: [f32; N]) -> [f32; N] {
        weights.iter_mut().zip(self.outputs(facts)).for_each(|(weight, correction)| *weight += correction);
        weights
    }

    /// One of some answers, each with its terms, of which the first is its prior.
    pub fn pick<T: Copy, const N: usize>(&mut self, facts: &Facts, answers: &[(T, [f32; N])]) -> Option<T> {
        let plain: [f32; N] = std::array::from_fn(|term| if term == 0 { 1.0 } else { 0.0 });
        let weights = self.weigh(facts, plain);
        let mut best = (f32::MIN, None);
        for (index, (_, terms)) in answers.iter().enumerate() {
            let merit = dot(&weights, terms) + self.fancy();
            best = if merit > best.0 { (merit, Some(index)) } else { best };
        }
        self.note_terms(facts, plain, answers, best.1?);
        Some(answers[best.1?].0)
    }

    /// Notes that one of some answers was picked by its terms, whose weights by rule of thumb are `plain`.
    fn note_terms<T, const N: usize>(
        &mut self,
        facts: &Facts,
        plain: [f32; N],
        answers: &[(T, [f32; N])],
        chosen: usize,
    ) {
        if self.lessons.is_none() || answers.len() == 1 {
            return;
        }
        let (corrections, mut pushes) = (self.weigh(facts, [0.0; N]), [[0.0; MOST_TERMS]; 2]);
        let merits = Vec::from_iter(answers.iter().map(|(_, terms)| [dot(&plain, terms), dot(&corrections, terms)]));
        for (answer, toward, back) in slopes(&merits, chosen) {
            for (term, value) in answers[answer].1.into_iter().enumerate() {
                pushes[0][term] += self.trust * toward * value;
                pushes[1][term] += self.trust * back * value;
            }
        }
        self.note(facts, pushes);
    }

    /// Whether to take this chance of a lesson that needs extra work.
    #[inline]
    pub fn takes_a_sample(&mut self) -> bool {
        self.lessons.is_some() && self.dice.fraction() < SAMPLED
    }

    /// Notes the merits that some answers turned out to have, which were drawn by their terms. There is no luck in those,
    /// so they teach far more than the result of a game could.
    pub fn note_merits<const N: usize>(&mut self, facts: &Facts, answers: &[(f32, [f32; N])]) {
        let corrections = self.weigh(facts, [0.0; N]);
        let gain = |(merit, terms): &(f32, [f32; N])| merit - TETHER * dot(&corrections, terms);
        let (mean, mut better) = (answers.iter().map(gain).sum::<f32>() / answers.len() as f32, [0.0; MOST_TERMS]);
        for answer in answers {
            let lead = self.trust * (gain(answer) - mean).clamp(-4.0, 4.0);
            better.iter_mut().zip(answer.1).for_each(|(push, term)| *push += lead * term);
        }
        self.note(facts, [[0.0; MOST_TERMS], better]);
    }

    /// Notes how far the best move of a look was above all other options, beside the logarithm that was expected.
    #[inline]
    pub fn note_gain(&mut self, facts: &Facts, expected: f32, lead: f32) {
        if self.lessons.is_some() {
            let gain = SOFTNESS * libm::log1pf(libm::expf(lead.min(MOST_GAIN) / SOFTNESS));
            let mut push = [0.0; MOST_TERMS];
            push[0] = self.trust * (gain - libm::expf(expected).min(MOST_GAIN));
            self.note(facts, [[0.0; MOST_TERMS], push]);
        }
    }

    /// Notes which of some actions was taken. Each has its merit, and passing comes after the last.
    pub fn note_actions<'f>(&mut self, actions: impl Iterator<Item = (&'f Facts, f32)>, may_pass: bool, chosen: usize) {
        if self.lessons.is_none() {
            return;
        }
        let actions = Vec::from_iter(actions);
        let merits = actions.iter().map(|(facts, merit)| [facts.values[0], merit - facts.values[0]]);
        let merits = Vec::from_iter(merits.chain(may_pass.then_some([0.0; 2])));
        for (action, toward, back) in slopes(&merits, chosen).filter(|&(action, ..)| action < actions.len()) {
            let only = |slope| std::array::from_fn(|output| if output == 0 { self.trust * slope } else { 0.0 });
            self.note(actions[action].0, [toward, back].map(only));
        }
    }

    fn note(&mut self, facts: &Facts, [likelier, anyway]: [[f32; MOST_TERMS]; 2]) {
        let lesson = Lesson { situation: self.situation, facts: *facts, likelier, anyway };
        self.lessons.iter_mut().filter(|_| self.trust > 0.0).for_each(|lessons| lessons.push(lesson));
    }
}

#[inline(always)]
fn dot<const N: usize>(weights: &[f32; N], terms: &[f32; N]) -> f32 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_a_whim_of_one_it_picks_by_the_softmax_and_with_none_it_picks_the_best() {
        let share_of_the_better = |whim| {
            let (mut judge, facts) =
                (Judge::new(Arc::new(Judgement::zeroed()), whim), Facts::new(Question::Berth, &[]));
            (0..4000).filter(|_| judge.pick(&facts, &[(false, [0.0]), (true, [1.0])]).unwrap()).count() as f32 / 4000.0
        };
        let chance = softmax([0.0, 1.0].into_iter())[1];
        assert!((chance - 0.731).abs() < 0.001 && (share_of_the_better(1.0) - chance).abs() < 0.02);
        assert_eq!(share_of_the_better(0.0), 1.0);
    }
}
