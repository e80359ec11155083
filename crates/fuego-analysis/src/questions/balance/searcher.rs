//! Races candidates, and confirms the best on fresh games.

use fuego_batch::{Length, Lineup, Measure};
use fuego_players::Style;
use serde_json::Value;

use super::findings::{Candidate, Conclusion, Round};
use crate::cells::Labels;
use crate::loaded::LoadedSetup;
use crate::paired::{other_seed, rougher};
use crate::runner::Runner;
use crate::summary::Run;
use crate::variant::Variant;
use crate::{Error, Pairing, Summary};

/// The search may be this much rougher than the confirmation.
const ROUGHER: f64 = 1.4;
/// The same for the other players.
const WITH_OTHERS: f64 = 2.0;
/// The most candidates that are named as being about as near as the best.
const MOST_RIVALS: usize = 5;

/// The search of one line-up.
pub(super) struct Searcher<'s, 'r> {
    pub loaded: &'s LoadedSetup<'s>,
    pub runner: &'s mut Runner<'r>,
    pub lineup: &'s Lineup,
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
    pub games: u64,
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
            let (games, run) = (tally.games, Run::new(&variants[variant].id, pairing, tally, band));
            let run = self.runner.record(&run, labels.get(variant).map_or(&[], Vec::as_slice))?;
            placings.push(Placing {
                variant,
                candidate: Candidate { words: words[variant].clone(), run },
                miss,
                games,
                is_close,
            });
        }
        placings.sort_by(|a, b| b.is_close.cmp(&a.is_close).then(a.miss.abs().total_cmp(&b.miss.abs())));
        self.rounds.push(Round { edits, candidates: placings.iter().map(|each| each.candidate.clone()).collect() });
        Ok(placings)
    }

    /// Plays a choice on games that had no part in choosing it.
    pub fn confirm(&mut self, variant: &Variant, labels: &[(String, Value)]) -> Result<Run, Error> {
        let pairing = variant.paired(self.lineup, other_seed(self.loaded.setup.seed));
        // The rows of `games` must tell these from the games of the race.
        let marked = Pairing { variant: format!("{} (confirmation)", variant.label), ..pairing.clone() };
        self.runner.monitor.begin_stage(&marked.variant);
        let tally = self.runner.play_one(&marked, self.loaded.length)?;
        let run = Run::new(&variant.id, pairing, tally, &self.loaded.band);
        self.confirmations.push(Summary { labels: labels.to_vec(), ..run.summary.clone() });
        Ok(run)
    }

    /// The least and the greatest score of a choice with the other sound players. There is none where players were named.
    pub fn with_other_players(&mut self, variant: &Variant) -> Result<Option<[f64; 2]>, Error> {
        if self.loaded.setup.players.is_some() || variant.contest.battle().is_none() {
            return Ok(None);
        }
        let (band, mut scores) = (&self.loaded.band, Vec::new());
        for lineup in Style::SOUND.map(Lineup::both).iter().filter(|lineup| lineup.styles != self.lineup.styles) {
            let pairing = variant.paired(lineup, self.loaded.setup.seed).for_screening(1);
            self.runner.monitor.begin_stage(&format!("{} with {}", variant.label, pairing.as_match().players()));
            let tally = self.runner.play_one(&pairing, rougher(self.loaded.length, WITH_OTHERS))?;
            scores.push(tally.series.mean(Measure::score(band.party)).value);
        }
        Ok(Some([scores.iter().copied().fold(1.0, f64::min), scores.iter().copied().fold(0.0, f64::max)]))
    }

    pub fn choose_among(&mut self, variants: &[Variant], labels: &[Labels]) -> Result<Conclusion, Error> {
        let words = Vec::from_iter(variants.iter().map(|variant| variant.label.clone()));
        let placings = self.race(variants, &words, labels, None)?;
        self.confirm(&variants[placings[0].variant], &labels[placings[0].variant])?;
        let rivals = placings.into_iter().skip(1).filter(|placing| placing.is_close).take(MOST_RIVALS);
        Ok(Conclusion::Nearest { rivals: rivals.map(|placing| placing.candidate.words).collect() })
    }
}
