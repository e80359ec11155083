//! Races candidates, and confirms the best on fresh games.

use fuego_batch::{Length, Lineup};
use serde_json::Value;

use super::findings::{Candidate, Conclusion, Round};
use crate::cells::Labels;
use crate::loaded::LoadedSetup;
use crate::runner::Runner;
use crate::summary::Run;
use crate::variant::Variant;
use crate::{Error, Pairing, Summary};

/// The search may be this much rougher than the confirmation.
const ROUGHER: f64 = 1.4;
/// The most candidates that are named as being about as near as the best.
const MOST_RIVALS: usize = 5;

/// Seeds are hashed, so any other gives fresh games.
pub(super) fn confirmation_seed(seed: u64) -> u64 {
    seed.wrapping_add(1_000_000)
}

/// The search of one line-up.
pub(super) struct Searcher<'s, 'r> {
    pub loaded: &'s LoadedSetup<'s>,
    pub runner: &'s mut Runner<'r>,
    lineup: &'s Lineup,
    pub rounds: Vec<Round>,
    pub confirmations: Vec<Summary>,
}

/// A candidate after its race.
pub(super) struct Placing {
    /// Its place among the variants.
    pub variant: usize,
    pub candidate: Candidate,
    /// The score less the target.
    pub miss: f64,
    is_close: bool,
}

impl<'s, 'r> Searcher<'s, 'r> {
    pub fn new(loaded: &'s LoadedSetup<'s>, runner: &'s mut Runner<'r>, lineup: &'s Lineup) -> Self {
        Self { loaded, runner, lineup, rounds: Vec::new(), confirmations: Vec::new() }
    }

    /// Races the variants, each known by its words, and gives them back nearest first. Where they are made of
    /// edits, any that may be fair stays in the race.
    pub fn race(
        &mut self,
        variants: &[Variant],
        words: &[String],
        labels: &[Labels],
        edits: Option<usize>,
    ) -> Result<Vec<Placing>, Error> {
        let (band, pairings) = (&self.loaded.band, self.loaded.pairings(variants, self.lineup));
        let length = match self.loaded.length {
            Length::Precision(precision) => Length::Precision(ROUGHER * precision),
            games => games,
        };
        self.runner.monitor.begin_stage(&format!("{} candidates", variants.len()));
        let raced = self
            .runner
            .play(&pairings, |matches, relay| fuego_batch::race(matches, band, length, edits.is_some(), relay))?;
        let mut placings = Vec::new();
        for (variant, (fuego_batch::Candidate { tally, miss, is_close }, pairing)) in
            raced.into_iter().zip(pairings).enumerate()
        {
            let run = Run::new(&variants[variant].id, pairing, tally, band);
            let run = self.runner.record(&run, labels.get(variant).map_or(&[], Vec::as_slice))?;
            placings.push(Placing {
                variant,
                candidate: Candidate { words: words[variant].clone(), run },
                miss,
                is_close,
            });
        }
        placings.sort_by(|a, b| b.is_close.cmp(&a.is_close).then(a.miss.abs().total_cmp(&b.miss.abs())));
        self.rounds.push(Round { edits, candidates: placings.iter().map(|each| each.candidate.clone()).collect() });
        Ok(placings)
    }

    /// Plays a choice on games that had no part in choosing it.
    pub fn confirm(&mut self, variant: &Variant, labels: &[(String, Value)]) -> Result<Run, Error> {
        let pairing = variant.paired(self.lineup, confirmation_seed(self.loaded.setup.seed));
        // The rows of `games` must tell these from the games of the race.
        let marked = Pairing { variant: format!("{} (confirmation)", variant.label), ..pairing.clone() };
        self.runner.monitor.begin_stage(&marked.variant);
        let tally = self.runner.play_one(&marked, self.loaded.length)?;
        let run = Run::new(&variant.id, pairing, tally, &self.loaded.band);
        self.confirmations.push(Summary { labels: labels.to_vec(), ..run.summary.clone() });
        Ok(run)
    }

    pub fn choose_among(&mut self, variants: &[Variant], labels: &[Labels]) -> Result<Conclusion, Error> {
        let words = Vec::from_iter(variants.iter().map(|variant| variant.label.clone()));
        let placings = self.race(variants, &words, labels, None)?;
        self.confirm(&variants[placings[0].variant], &labels[placings[0].variant])?;
        let rivals = placings.into_iter().skip(1).filter(|placing| placing.is_close).take(MOST_RIVALS);
        Ok(Conclusion::Nearest { rivals: rivals.map(|placing| placing.candidate.words).collect() })
    }
}
