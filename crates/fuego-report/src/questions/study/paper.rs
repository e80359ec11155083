//! A study's report, in Markdown.

use std::collections::{BTreeMap, BTreeSet};

use fuego_analysis::study::{Findings, Objection, Section};
use fuego_analysis::{Answer, Summary, VERSION};

use super::display::show;
use super::quantity::{in_prose, prose};
use crate::terminal::doubts;
use crate::text;

pub struct Paper {
    pub markdown: String,
    /// Each with the name of its file.
    pub plots: Vec<(String, String)>,
    /// The opening prose.
    pub answer: String,
    /// The claims that the games do not bear out.
    pub objections: Vec<String>,
}

/// Text that Markdown will show as it is.
fn literal(text: &str) -> String {
    let escape = |each: char| match each {
        '<' => "&lt;".to_owned(),
        '\n' | '\r' => " ".to_owned(),
        _ if "\\`*_[]|&~$".contains(each) => format!("\\{each}"),
        _ => each.to_string(),
    };
    text.chars().map(escape).collect()
}

/// The first row is the headings, and only the first column is set to the left.
fn table(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| format!("| {} |", Vec::from_iter(row.iter().map(|cell| literal(cell))).join(" | "));
    let mut lines = Vec::from_iter(rows.iter().map(line));
    if let Some(headings) = rows.first() {
        lines.insert(1, format!("|---|{}", "--:|".repeat(headings.len() - 1)));
    }
    lines.join("\n")
}

/// Whose score a section gives, and from how many games.
fn basis(section: &Section, runs: &[Summary]) -> String {
    let played = Vec::from_iter(section.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.played));
    let games = BTreeSet::from_iter(played.iter().map(|&(run, _)| runs[run].games));
    let sides = BTreeSet::from_iter(played.iter().map(|&(run, party)| runs[run].name(party)));
    let whose = match Vec::from_iter(sides)[..] {
        [] => return String::new(),
        [side] => format!("The score is that of {side}, from"),
        _ => "Each score is from".to_owned(),
    };
    format!("{whose} {} games a cell.", Vec::from_iter(games.into_iter().map(text::count)).join(" or "))
}

fn method(findings: &Findings, runs: &[Summary], command: &str) -> Vec<String> {
    let mut paragraphs = vec![
        "## How this was made".to_owned(),
        format!(
            "Fuego {VERSION} played {} games with seed {}. A score counts a draw as half a win, and brackets hold 95% \
             intervals. They cover the luck of dice and tables, and not any fault in the rules or the players. Every cell \
             starts from the same seed, so differences are taken in pairs. This repeats the study:",
            text::count(findings.games),
            findings.seed
        ),
        format!("    {}", command.replace('\n', " ")),
    ];
    let assumed = BTreeSet::from_iter(runs.iter().flat_map(|run| &run.assumed).map(|(rule, _)| rule.name()));
    if !assumed.is_empty() {
        let ids = Vec::from_iter(assumed).join(", ");
        paragraphs.push(format!("These assumed rules came into play: {ids}. `fuego rules --find ID` explains one."));
    }
    let mut warnings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (run, of_scenario) in runs.iter().zip(&findings.scenario_warnings) {
        for warning in doubts(run).into_iter().chain(of_scenario.clone()) {
            warnings.entry(warning).or_default().push(&run.variant);
        }
    }
    if !warnings.is_empty() {
        let lines = warnings
            .iter()
            .map(|(warning, cells)| format!("- In {}: {}.", literal(&cells.join(", ")), literal(warning)));
        paragraphs.extend(["Some cells came with warnings.".to_owned(), Vec::from_iter(lines).join("\n")]);
    }
    paragraphs
}

impl Paper {
    /// `command` is what would repeat the study.
    pub fn write(Answer { findings, runs, .. }: &Answer<Findings>, command: &str) -> Self {
        let objections = Vec::from_iter(findings.objections.iter().map(|Objection { claim, found }| {
            format!("The games do not bear out the claim {claim}: the figure is {}.", in_prose(found))
        }));
        let answer = prose(&findings.opening);
        let (mut paragraphs, mut plots) = (vec![format!("# {}", literal(&findings.title))], Vec::new());
        paragraphs.extend(objections.iter().map(|objection| format!("> **Warning.** {}", literal(objection))));
        paragraphs.push(answer.clone());
        let mut heading = &findings.title;
        for section in &findings.sections {
            heading = section.title.as_ref().unwrap_or(heading);
            let display = show(section, runs);
            paragraphs.extend(section.title.iter().map(|title| format!("## {}", literal(title))));
            paragraphs.push(prose(&section.prose));
            if let Some(plot) = display.plot {
                let file = format!("{}.svg", section.id);
                paragraphs.push(format!("![{}]({file})", literal(heading)));
                plots.push((file, text::printable(&plot) + "\n"));
            }
            paragraphs.push(table(&display.table));
            let note = literal(format!("{} {}", basis(section, runs), display.note).trim());
            paragraphs.extend((!note.is_empty()).then(|| format!("*{note}*")));
        }
        paragraphs.extend(method(findings, runs, command));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Self { markdown: text::printable(&paragraphs.join("\n\n")) + "\n", plots, answer, objections }
    }
}
