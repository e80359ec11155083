//! A whole experiment: a grid of scenarios, the figures that their games give, and whether those bear out its claims.

mod figures;
mod findings;
mod formula;
mod sections;
mod trial;

use std::collections::BTreeSet;
use std::path::PathBuf;

use fuego_batch::{Length, Tally};
use fuego_scenario::study::{Content, Study};
use fuego_scenario::{Files, Problem};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use findings::{Cell, ExactRow, Findings, Objection, Piece, Presentation, Quantity, Row, Section, Unit};

use crate::runner::Runner;
use crate::summary::Run;
use crate::{Error, Job, Outline, Question};
use sections::PlayedStudy;
use trial::Trial;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub files: Files,
    pub study: PathBuf,
}

fn trials(study: &Study, files: &Files, warnings: &mut Vec<String>) -> Result<Vec<Trial>, Problem> {
    let mut trials = Vec::new();
    for cell in study.cells() {
        let Content::Games(setup) = &cell.content else { continue };
        trials.push(
            Trial::new(&cell.name, setup, files, study.seed, warnings).map_err(|problem| cell.place.blame(problem))?,
        );
    }
    match trials.is_empty() {
        true => Err(Problem::new("the study plays no games").help("give a section some `rows`")),
        false => Ok(trials),
    }
}

/// The games of some trials, counting those that are shared once.
fn games_of(trials: &[Trial]) -> u64 {
    let mut seen = BTreeSet::new();
    trials.iter().filter(|trial| seen.insert(&trial.key)).map(|trial| trial.games).sum()
}

/// Each trial is handed to the store as it ends, so a study that is resumed plays only what is new or changed.
fn play(runner: &mut Runner, trials: &[Trial]) -> Result<Vec<Run>, Error> {
    let mut runs: Vec<Run> = Vec::new();
    for trial in trials {
        let tally = if let Some(twin) = trials[..runs.len()].iter().position(|earlier| earlier.key == trial.key) {
            runs[twin].tally.clone()
        } else if let Some(tally) = runner.store.recall_cell(&trial.key) {
            runner.monitor.skipped(tally.games);
            tally
        } else {
            let tally = runner.play_one(&trial.pairing, Length::Games(trial.games))?;
            runner.store.keep_cell(&trial.key, &tally)?;
            tally
        };
        let run = trial.run(tally);
        runner.record(&run, &[])?;
        runs.push(run);
    }
    Ok(runs)
}

impl Question for Request {
    const NAME: &str = "study";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let (study, mut warnings) = (Study::load(&self.files, &self.study)?, Vec::new());
        let trials = trials(&study, &self.files, &mut warnings)?;
        let games = games_of(&trials);
        // A slip in a formula is found now, and not after the games.
        let unplayed = Vec::from_iter(trials.iter().map(|trial| trial.run(Tally::new(trial.pairing.contest.roster()))));
        PlayedStudy::new(&study, &trials, &unplayed)?.findings(games)?;
        let keys = Vec::from_iter(trials.iter().map(|trial| &trial.key));
        let outline = Outline {
            subject: self.study.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            title: study.title.clone(),
            source: crate::Source { seed: study.seed, settings: String::new() },
            inputs: json!({ "title": study.title, "seed": study.seed, "study": study.source, "cells": keys }),
            warnings,
            stages: vec![trials.iter().map(|trial| trial.pairing.clone()).collect()],
            length: None,
        };
        Ok(Job::new(outline, move |runner| {
            runner.begin_stage_of(&study.title, games);
            let runs = play(runner, &trials)?;
            Ok(PlayedStudy::new(&study, &trials, &runs)?.findings(games)?)
        }))
    }
}
