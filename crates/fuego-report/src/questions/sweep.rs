//! `fuego sweep`

use fuego_analysis::sweep::{Findings, Spread, Swept};
use fuego_analysis::{Answer, Summary};
use fuego_batch::{Band, Measure};

use crate::frames::{differences, of_runs};
use crate::terminal::cure_for_unfinished;
use crate::{Render, Rendering, text};

/// The cells that are printed, and that a sentence names.
const ROWS_SHOWN: usize = 100;
const CELLS_NAMED: usize = 6;

fn conclusion(spread: &Spread, runs: &[Summary], band: &Band) -> String {
    let score_at =
        |run: usize| format!("{} at {}", text::percent(runs[run].judged(band).score.value, 0), runs[run].variant);
    let mut fair = Vec::from_iter(spread.fair.iter().map(|&run| runs[run].variant.clone()));
    if fair.len() > CELLS_NAMED {
        let others = fair.split_off(CELLS_NAMED - 1).len();
        fair.push(format!("{others} more"));
    }
    let advice = match fair.is_empty() {
        true => format!(
            "None is surely fair. The nearest to {} is {}",
            text::percent(band.target, 0),
            score_at(spread.nearest_target)
        ),
        false => format!("It is fair at {}", text::list(fair)),
    };
    format!(
        "The score of {} runs from {} to {}.\n{advice}; `fuego balance` with the same --vary confirms the best on fresh games.",
        runs[0].name(band.party),
        score_at(spread.lowest),
        score_at(spread.highest)
    )
}

fn table(findings: &Findings, swept: &Swept, runs: &[Summary]) -> String {
    let (band, first) = (&findings.asked.band, &runs[swept.cells[0].run]);
    // Beside the judged party is the first of any other pair that the verdict rests on.
    let other = first.headlines().find(|rate| rate.group != first.judged(band).group).map(|rate| rate.party);
    let rows = swept.cells.iter().zip(&findings.values).enumerate().take(ROWS_SHOWN).map(|(index, (cell, values))| {
        let (run, mut row) = (&runs[cell.run], values.clone());
        let score = |party| run.rate_of(party).map_or(String::new(), |rate| text::estimate(&rate.score));
        let change = cell.differences.iter().find(|each| index > 0 && each.measure == Measure::score(band.party));
        row.extend([score(band.party), change.map_or(String::new(), |change| text::change(&change.test.estimate))]);
        row.extend(other.map(score));
        row.push(run.verdict.name().to_owned());
        row
    });
    let (score_of, mut headings) = (|party| format!(">score of {}", first.name(party)), findings.keys.clone());
    headings.extend([score_of(band.party), ">from the first".to_owned()]);
    headings.extend(other.map(score_of));
    headings.push("verdict".to_owned());
    text::table(&Vec::from_iter(headings.iter().map(String::as_str)), rows)
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, mut out) = (&findings.asked, Rendering::default());
        for swept in &findings.lineups {
            let own = Vec::from_iter(swept.cells.iter().map(|cell| &runs[cell.run]));
            out.introduce(asked, &own);
            out.say(table(findings, swept, runs));
            if own.len() > ROWS_SHOWN {
                out.say(format!("The other {} cells are in win_rates.parquet.", own.len() - ROWS_SHOWN));
            }
            let words = swept.verdict.as_ref().map(|spread| conclusion(spread, runs, &asked.band));
            let unfinished = format!("Most games are unfinished in every cell; {}.", cure_for_unfinished(own[0]));
            out.conclude_for(asked, &own[0].players, words.as_deref().unwrap_or(&unfinished));
        }
        let cells = findings.lineups.iter().flat_map(|swept| &swept.cells[1..]);
        let rows = cells.flat_map(|cell| cell.differences.iter().map(|row| (&runs[cell.run], *row)));
        out.tables.push(of_runs("differences", &runs[0], rows, |table| differences(table, |row| row)));
        out
    }
}
