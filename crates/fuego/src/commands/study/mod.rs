//! `fuego study`

mod display;
mod findings;
mod formula;
mod paper;
mod play;

use std::path::{Path, PathBuf};

use fuego_report::{REPORT, files_of, html};
use fuego_scenario::Problem;
use fuego_scenario::study::{Content, Study};
use serde_json::{Value, json};

use super::Answer;
use crate::failure::{Failure, note};
use crate::output::{Destination, Output};
use findings::Findings;
use paper::Paper;
use play::Trial;

/// The name that a repository browser shows with the folder.
const PAPER: &str = "README.md";

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("The folder for the report [default: reports/NAME]")))]
#[command(mut_arg("resume", |resume| resume.help("Keep the games of every cell that has been played in that folder and is unchanged")))]
pub struct Args {
    /// A study file.
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

fn trials(study: &Study) -> Result<Vec<Trial<'_>>, Problem> {
    let mut trials = Vec::new();
    for cell in study.cells() {
        let Content::Games(setup) = &cell.content else { continue };
        trials.push(Trial::new(cell, setup, study.seed).map_err(|problem| cell.place.blame(problem))?);
    }
    if trials.is_empty() {
        Err(Problem::new("the study plays no games").help("give a section some `rows`"))
    } else {
        Ok(trials)
    }
}

pub fn run(Args { file, destination }: &Args) -> Result<Answer, Failure> {
    let study = Study::load(file)?;
    let trials = trials(&study)?;
    // A slip in a formula is found now, and not after the games.
    let unplayed = Vec::from_iter(trials.iter().map(Trial::unplayed));
    Paper::write(&study, &Findings::new(&study, &trials, &unplayed)?, "")?;

    let keys = Vec::from_iter(trials.iter().map(|trial| &trial.key));
    let inputs = json!({ "title": study.title, "seed": study.seed, "study": study.source, "cells": keys });
    let output = Output { destination: destination.clone(), keep_games: false, errand: None };
    let (mut manifest, order) = output.order("study", inputs)?;
    let usual = || Path::new("reports").join(file.file_stem().unwrap_or_default());
    let folder = destination.folder(usual)?;
    let runs = play::play(&trials, &study.title, &folder, destination)?;
    let findings = Findings::new(&study, &trials, &runs)?;
    let Paper { markdown, plots, answer, objections } = Paper::write(&study, &findings, &order.command())?;

    let checksum = format!("{:016x}", runs.iter().fold(0u64, |sum, run| sum.rotate_left(1) ^ run.tally.checksum));
    manifest["checksum"] = json!(checksum);
    let page = html::from_markdown(&study.title, &markdown, &plots);
    let (sheets, texts) =
        (findings.sheets(), [vec![(PAPER.to_owned(), markdown), (REPORT.to_owned(), page)], plots].concat());
    if let Some(earlier) = folder.save(&sheets, None, &texts, manifest)? {
        note(format_args!("The earlier results in that folder are now in {}", earlier.display()));
    }
    let mut json = json!({ "checksum": checksum, "out": folder.path.to_string_lossy(), "conclusion": answer, "objections": objections });
    sheets.iter().for_each(|sheet| json[sheet.name] = sheet.to_json());
    let place = format!("The report is in {} (checksum {checksum}).", folder.path.join(PAPER).display());
    let mut answer =
        Answer::new([vec![study.title.clone(), answer, place], objections.clone()].concat().join("\n\n"), json);
    answer.exit_code = (!objections.is_empty()).into();
    Ok(answer)
}

/// The page of a study that has been saved.
pub fn page_from(folder: &Path, manifest: &Value) -> Result<String, Problem> {
    let read = |name: &str| {
        let path = folder.join(name);
        std::fs::read_to_string(&path).map_err(|cause| Problem::new(format!("cannot read {}: {cause}", path.display())))
    };
    let plots = files_of(manifest).filter(|name| name.ends_with(".svg")).map(|name| Ok((name.to_owned(), read(name)?)));
    let plots = plots.collect::<Result<Vec<_>, Problem>>()?;
    Ok(html::from_markdown(manifest["title"].as_str().unwrap_or_default(), &read(PAPER)?, &plots))
}
