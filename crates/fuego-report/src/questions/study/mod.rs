//! `fuego study`: a report in Markdown with its plots, the same as a page, and three tables.

mod display;
mod paper;
mod quantity;

use std::path::{Path, PathBuf};

use fuego_analysis::study::{Findings, Quantity, Unit};
use fuego_analysis::{Answer, Source};
use fuego_scenario::Problem;
use serde_json::{Value, json};

pub use paper::Paper;

use crate::files::{Folder, WriteError, files_of};
use crate::frames::{Builder, Table, assumptions, win_rates};
use crate::{Manifest, REPORT, html};

/// The name that a repository browser shows with the folder.
pub const PAPER: &str = "README.md";

pub fn tables(Answer { findings, runs, .. }: &Answer<Findings>, source: &Source) -> Vec<Table> {
    let rows = Vec::from_iter(&findings.figures);
    let bounded = |quantity: &Quantity| quantity.estimate.filter(|_| quantity.unit != Unit::Mean);
    let figures = Builder::new("figures", &rows)
        .text("name", |(name, _)| name)
        .text("kind", |(_, quantity)| match quantity.unit {
            Unit::Rate => "rate",
            Unit::Difference => "difference",
            Unit::Ratio => "ratio",
            Unit::Mean => "mean",
        })
        .optional_fraction("value", |(_, quantity)| Some(quantity.estimate?.value))
        .optional_fraction("low", |(_, quantity)| Some(bounded(quantity)?.low))
        .optional_fraction("high", |(_, quantity)| Some(bounded(quantity)?.high));
    let mut tables = vec![win_rates("win_rates", runs), assumptions(runs), figures.done()];
    tables.iter_mut().for_each(|table| table.mark_source(source));
    tables
}

/// Says where any earlier results were moved to.
pub fn save(
    answer: &Answer<Findings>,
    paper: &Paper,
    mut manifest: Manifest,
    folder: &Folder,
) -> Result<Option<PathBuf>, WriteError> {
    manifest.json["checksum"] = json!(answer.checksum);
    let page = html::from_markdown(&answer.findings.title, &paper.markdown, &paper.plots);
    let texts = [vec![(PAPER.to_owned(), paper.markdown.clone()), (REPORT.to_owned(), page)], paper.plots.clone()];
    folder.save(Vec::new(), &tables(answer, &manifest.source), &texts.concat(), manifest.json)
}

/// The page of a study that has been saved.
pub fn page_from(folder: &Path, manifest: &Value) -> Result<String, Problem> {
    let read = |name: &str| fuego_scenario::read_saved(&folder.join(name));
    let plots = files_of(manifest).filter(|name| name.ends_with(".svg")).map(|name| Ok((name.to_owned(), read(name)?)));
    let plots = plots.collect::<Result<Vec<_>, Problem>>()?;
    Ok(html::from_markdown(manifest["title"].as_str().unwrap_or_default(), &read(PAPER)?, &plots))
}
