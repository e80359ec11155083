//! What self-play has taught `standard`: a small network for each kind of question, and the evaluation.
//!
//! Rules of thumb give each answer a first merit, and the network corrects it. So an untrained player already plays.

pub(crate) mod facts;
mod judge;
mod network;

use std::sync::{Arc, LazyLock};

use fuego_table::Stream;

pub(crate) use judge::{Facts, Judge, Lesson, MOST_TERMS};
pub(crate) use network::{Network, Units};

use crate::evaluation;
use facts::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Move,
    Assault,
    Volley,
    Rally,
    Chore,
    Reaction,
    Glance,
    Destination,
    Site,
    Halt,
    Berth,
    Minefield,
    Alternative,
}

type Names = &'static [&'static str];

/// For each question, its name, its facts and its outputs. The first six give the merit of one action, and the next the
/// logarithm of the merit that a look would gain. The others give a weight for each term of a place or an alternative, so that hundreds can be compared at once.
const QUESTIONS: [(&str, &[Names], Names); 13] = [
    ("move", &[Promise::NAMES, Passage::NAMES, Movers::NAMES, Place::NAMES, Shift::NAMES], &["merit"]),
    ("assault", &[Promise::NAMES, Passage::NAMES, Movers::NAMES, Assault::NAMES], &["merit"]),
    ("volley", &[Promise::NAMES, Volley::NAMES], &["merit"]),
    ("rally", &[Promise::NAMES, Rally::NAMES], &["merit"]),
    ("chore", &[Promise::NAMES, Chore::NAMES], &["merit"]),
    ("reaction", &[Promise::NAMES, Reaction::NAMES], &["merit"]),
    ("glance", &[Glance::NAMES], &["gain"]),
    ("destination", &[Movers::NAMES], Place::NAMES),
    ("site", &[Recruit::NAMES], Site::NAMES),
    ("halt", &[Driver::NAMES], Halt::NAMES),
    ("berth", &[], Berth::NAMES),
    ("minefield", &[], Minefield::NAMES),
    ("alternative", &[], Alternative::NAMES),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub(crate) questions: [Network; QUESTIONS.len()],
    pub(crate) evaluation: Network,
}

/// The names of a question's rows of weights. The number tells apart facts of one name from two lists.
fn row_names(question: usize) -> impl Iterator<Item = String> {
    let (name, facts, outputs) = QUESTIONS[question];
    let lists = [Situation::NAMES].into_iter().chain(facts.iter().copied()).enumerate();
    let inputs = lists.flat_map(move |(list, facts)| facts.iter().map(move |fact| format!("{name}.{list}.{fact}")));
    inputs.chain(outputs.iter().map(move |output| format!("{name}.out.{output}")))
}

impl Judgement {
    pub(crate) fn zeroed() -> Self {
        let network = |(_, facts, outputs): (&str, &[Names], Names)| {
            Network::zeroed(Situation::NAMES.len() + facts.iter().map(|list| list.len()).sum::<usize>(), outputs.len())
        };
        Self { questions: QUESTIONS.map(network), evaluation: Network::zeroed(evaluation::INPUTS, 1) }
    }

    /// It plays by the rules of thumb alone, and thinks every game even.
    pub fn untrained(dice: &mut Stream) -> Self {
        let mut judgement = Self::zeroed();
        judgement.questions.iter_mut().chain([&mut judgement.evaluation]).for_each(|network| network.scatter(dice));
        judgement
    }

    /// The one that `fuego-lab train` made.
    pub fn trained() -> &'static Arc<Self> {
        static TRAINED: LazyLock<Arc<Judgement>> = LazyLock::new(|| {
            let files = [include_str!("../../weights/choices.txt"), include_str!("../../weights/evaluation.txt")];
            Arc::new(Judgement::read(files).expect("a test reads these weights"))
        });
        &TRAINED
    }

    /// The names of the files that hold the weights.
    pub const FILES: [&str; 2] = ["choices.txt", "evaluation.txt"];

    pub fn read(files: [&str; 2]) -> Result<Self, String> {
        let lines = files.iter().flat_map(|text| text.lines()).filter_map(|line| line.split_once(' ')).collect();
        let mut judgement = Self::zeroed();
        for (question, network) in judgement.questions.iter_mut().enumerate() {
            network.read(row_names(question), &lines)?;
        }
        judgement.evaluation.read(evaluation::row_names(), &lines)?;
        Ok(judgement)
    }

    pub fn write(&self) -> [String; 2] {
        let choices = self.questions.iter().enumerate().map(|(question, network)| network.write(row_names(question)));
        [choices.collect(), self.evaluation.write(evaluation::row_names())]
    }

    pub(crate) fn layers(&mut self) -> impl Iterator<Item = &mut [Units]> {
        self.questions.iter_mut().chain([&mut self.evaluation]).flat_map(Network::layers)
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = &f32> {
        self.questions.iter().chain([&self.evaluation]).flat_map(|network| network.rows.as_flattened())
    }

    pub(crate) fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.questions.iter_mut().chain([&mut self.evaluation]).flat_map(|network| network.rows.as_flattened_mut())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_hold_every_weight_and_no_other() {
        let files = [include_str!("../../weights/choices.txt"), include_str!("../../weights/evaluation.txt")];
        assert!(Judgement::trained().write() == files);
    }
}
