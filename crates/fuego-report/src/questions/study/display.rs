//! The table and the plot of one section of a study.

use fuego_analysis::Summary;
use fuego_analysis::study::{ExactRow, Presentation, Quantity, Row, Section, Unit};
use fuego_batch::Group;
use fuego_core::battle::Party;

use super::quantity::in_table;
use crate::plot::{Axis, Curve, Tree, curves, forest, heat};
use crate::text;

/// The most figures that are worth drawing one above another.
const MOST_TREES: usize = 30;

#[derive(Default)]
pub(super) struct Shown {
    /// The first row is the headings.
    pub table: Vec<Vec<String>>,
    pub plot: Option<String>,
    pub note: String,
}

fn score_axis(title: &str) -> Axis {
    Axis { title: title.to_owned(), mark: Some(50.0), band: Some([45.0, 55.0]) }
}

fn points_axis(title: &str) -> Axis {
    Axis { title: title.to_owned(), mark: Some(0.0), band: None }
}

fn tree(section: &Section, row: &Row, column: usize, quantity: &Quantity, colour: usize) -> Option<Tree> {
    let label =
        section.columns.get(column).map_or_else(|| row.label.clone(), |column| format!("{}: {column}", row.label));
    Some(Tree { label, estimate: quantity.as_written()?, note: in_table(quantity), colour })
}

fn forest_if_useful(trees: &[Tree], axis: &Axis) -> Option<String> {
    (2..=MOST_TREES).contains(&trees.len()).then(|| forest(trees, axis).into_string())
}

/// Each line gets the label of its row.
fn table(section: &Section, headings: Vec<String>, lines: impl IntoIterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let rows = section.rows.iter().zip(lines).map(|(row, line)| [vec![row.label.clone()], line].concat());
    [[vec![section.headings[0].clone()], headings].concat()].into_iter().chain(rows).collect()
}

/// Every cell as it is.
fn plain_table(section: &Section, only_heading: &str) -> Vec<Vec<String>> {
    let headings = if section.columns.is_empty() { vec![only_heading.to_owned()] } else { section.columns.clone() };
    table(
        section,
        headings,
        section.rows.iter().map(|row| row.cells.iter().map(|cell| in_table(&cell.figure)).collect()),
    )
}

fn plain_forest(section: &Section, axis: &Axis) -> Option<String> {
    let cells = section.rows.iter().flat_map(|row| row.cells.iter().enumerate().map(move |each| (row, each)));
    let trees = cells.filter_map(|(row, (column, cell))| tree(section, row, column, &cell.figure, column));
    forest_if_useful(&Vec::from_iter(trees), axis)
}

fn figures(section: &Section) -> Shown {
    let are_points = section.rows.iter().flat_map(|row| &row.cells).all(|cell| cell.figure.unit == Unit::Difference);
    let plot = plain_forest(section, &points_axis("Points of score")).filter(|_| are_points);
    Shown { table: plain_table(section, &section.headings[1]), plot, ..Shown::default() }
}

fn differences(section: &Section, gaps: &[Vec<Option<Quantity>>]) -> Shown {
    let (mut trees, mut lines) = (Vec::new(), Vec::new());
    for (row, gaps) in section.rows.iter().zip(gaps) {
        let mut line = vec![in_table(&row.cells[0].figure)];
        for (column, gap) in gaps.iter().enumerate().skip(usize::from(!section.columns.is_empty())) {
            line.push(gap.as_ref().map_or(String::new(), in_table));
            trees.extend(gap.and_then(|gap| tree(section, row, column, &gap, column.saturating_sub(1))));
        }
        lines.push(line);
    }
    let (headings, base) = match section.columns.first() {
        None => (vec!["Score".to_owned(), "Change".to_owned()], &section.rows[0].label),
        Some(first) => (section.columns.clone(), first),
    };
    Shown {
        table: table(section, headings, lines),
        plot: forest_if_useful(&trees, &points_axis("Change in score, points")),
        note: format!("Changes are in points, from \"{base}\"."),
    }
}

fn trend(section: &Section, values: &[i32], slopes: &[Quantity]) -> Shown {
    let mut table = plain_table(section, "");
    table[0].push("Points for each step".to_owned());
    table[1..].iter_mut().zip(slopes).for_each(|(line, slope)| line.push(in_table(slope)));
    let curve = |row: &Row| {
        let points = values.iter().zip(&row.cells).filter_map(|(&x, cell)| Some((x.into(), cell.figure.as_written()?)));
        Curve { label: row.label.clone(), points: points.collect() }
    };
    let plot = curves(&Vec::from_iter(section.rows.iter().map(curve)), &section.headings[1], &score_axis("Score, %"));
    Shown { table, plot: Some(plot.into_string()), note: "The last column is the slope of a fitted line.".to_owned() }
}

fn matrix(Section { rows, columns, headings, .. }: &Section) -> Shown {
    let scores = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.figure.as_written());
    let widest = scores.map(|score| score.margin()).fold(0.0, f64::max);
    let labels = Vec::from_iter(rows.iter().map(|row| row.label.clone()));
    let score = |row: usize, column: usize| Some(rows[row].cells[column].figure.as_written()?.value);
    let plot = heat([&labels, columns], [&headings[0], &headings[1]], &score_axis("Score of the row, %"), score);
    let note = format!("Each score is good to {widest:.1} points either way.");
    Shown { table: Vec::new(), plot: Some(plot.into_string()), note }
}

fn sectors(section: &Section, runs: &[Summary]) -> Shown {
    let mut trees = Vec::new();
    for row in &section.rows {
        for rate in row.cells[0].played.iter().flat_map(|&(run, _)| &runs[run].rates) {
            let (Group::Sector(number), Party::Ambusher) = (rate.group, rate.party) else { continue };
            let (label, estimate) = (format!("{} {number}", row.label), rate.score.times(100.0));
            trees.push(Tree { label, estimate, note: text::estimate(&rate.score), colour: 0 });
        }
    }
    let axis = Axis { title: "Score of the ambusher, %".to_owned(), ..Axis::default() };
    Shown { plot: Some(forest(&trees, &axis).into_string()), ..Shown::default() }
}

fn exact(section: &Section, solved: &[ExactRow]) -> Shown {
    let line = |(row, exact): (&Row, &ExactRow)| {
        vec![text::percent(exact.score, 2), in_table(&row.cells[0].figure), in_table(&exact.length)]
    };
    let inside = solved.iter().filter(|exact| exact.is_in_interval).count();
    let headings = ["Exact", "Played", "Initiatives"].map(str::to_owned).to_vec();
    Shown {
        table: table(section, headings, section.rows.iter().zip(solved).map(line)),
        plot: None,
        note: format!("The interval holds the exact figure in {inside} of {} rows.", solved.len()),
    }
}

pub(super) fn show(section: &Section, runs: &[Summary]) -> Shown {
    match &section.presentation {
        _ if section.rows.is_empty() => Shown::default(),
        Presentation::Scores => Shown {
            table: plain_table(section, "Score"),
            plot: plain_forest(section, &score_axis("Score, %")),
            ..Shown::default()
        },
        Presentation::Differences(gaps) => differences(section, gaps),
        Presentation::Trend { values, slopes } => trend(section, values, slopes),
        Presentation::Matrix => matrix(section),
        Presentation::Sectors => sectors(section, runs),
        Presentation::Exact(solved) => exact(section, solved),
        Presentation::Figures => figures(section),
    }
}
