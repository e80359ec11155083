//! The table and the plots of one section of a study.

use fuego_batch::Group;
use fuego_batch::stats::Estimate;
use fuego_core::Contest;
use fuego_core::battle::Party;
use fuego_report::plot::{Axis, Curve, Tree, curves, forest, heat};
use fuego_report::text;
use fuego_scenario::Problem;
use fuego_scenario::study::{Cell, Row, Section, Show};

use super::findings::Findings;
use super::formula::Quantity;

/// The most figures that are worth drawing one above another.
const MOST_TREES: usize = 30;

#[derive(Default)]
pub struct Display {
    /// The first row is the headings.
    pub table: Vec<Vec<String>>,
    pub plot: Option<String>,
    pub note: String,
}

fn score_axis(title: &str) -> Axis {
    Axis { title: title.to_owned(), mark: Some(50.0), band: Some([45.0, 55.0]) }
}

fn tree(label: String, quantity: &Quantity, colour: usize) -> Option<Tree> {
    Some(Tree { label, estimate: quantity.as_written()?, note: quantity.in_table(), colour })
}

fn wood(trees: &[Tree], axis: &Axis) -> Option<String> {
    (2..=MOST_TREES).contains(&trees.len()).then(|| forest(trees, axis).into_string())
}

pub struct View<'a> {
    pub section: &'a Section,
    pub findings: &'a Findings<'a>,
}

impl View<'_> {
    fn figure(&self, cell: &Cell) -> &Quantity {
        &self.findings.figures.0[&cell.name]
    }

    fn label(&self, row: &Row, column: usize) -> String {
        self.section.columns.get(column).map_or_else(|| row.label.clone(), |column| format!("{}: {column}", row.label))
    }

    fn table(&self, headings: Vec<String>, mut cells: impl FnMut(&Row) -> Vec<String>) -> Vec<Vec<String>> {
        let rows = self.section.rows.iter().map(|row| [vec![row.label.clone()], cells(row)].concat());
        [[vec![self.section.headings[0].clone()], headings].concat()].into_iter().chain(rows).collect()
    }

    /// Every cell as it is.
    fn plain_table(&self, only_heading: &str) -> Vec<Vec<String>> {
        let columns = &self.section.columns;
        let headings = if columns.is_empty() { vec![only_heading.to_owned()] } else { columns.clone() };
        self.table(headings, |row| row.cells.iter().map(|cell| self.figure(cell).in_table()).collect())
    }

    fn trees(&self) -> Vec<Tree> {
        let cells = self.section.rows.iter().flat_map(|row| row.cells.iter().enumerate().map(move |each| (row, each)));
        cells.filter_map(|(row, (column, cell))| tree(self.label(row, column), self.figure(cell), column)).collect()
    }

    fn figures(&self) -> Display {
        let mut all = self.section.rows.iter().flat_map(|row| &row.cells).map(|cell| self.figure(cell));
        let axis = Axis { title: "Points of score".to_owned(), mark: Some(0.0), band: None };
        let plot = all.all(|each| matches!(each, Quantity::Points(_))).then(|| wood(&self.trees(), &axis)).flatten();
        Display { table: self.plain_table(&self.section.headings[1]), plot, ..Display::default() }
    }

    fn differences(&self) -> Result<Display, Problem> {
        let Section { rows, columns, .. } = self.section;
        let (mut trees, mut lines) = (Vec::new(), Vec::new());
        for (number, row) in rows.iter().enumerate() {
            let base = if columns.is_empty() { &rows[0].cells[0] } else { &row.cells[0] };
            let mut line = vec![self.figure(&row.cells[0]).in_table()];
            for (column, cell) in row.cells.iter().enumerate().skip(usize::from(!columns.is_empty())) {
                if columns.is_empty() && number == 0 {
                    line.push(String::new());
                    continue;
                }
                let gap = Quantity::Points(self.figure(cell).figure()?.minus(self.figure(base).figure()?));
                line.push(gap.in_table());
                trees.extend(tree(self.label(row, column), &gap, column.saturating_sub(1)));
            }
            lines.push(line);
        }
        let (headings, base) = match columns.first() {
            None => (vec!["Score".to_owned(), "Change".to_owned()], &rows[0].label),
            Some(first) => (columns.clone(), first),
        };
        let (mut lines, axis) =
            (lines.into_iter(), Axis { title: "Change in score, points".to_owned(), mark: Some(0.0), band: None });
        let table = self.table(headings, |_| lines.next().unwrap_or_default());
        Ok(Display { table, plot: wood(&trees, &axis), note: format!("Changes are in points, from \"{base}\".") })
    }

    fn trend(&self) -> Display {
        let Section { rows, values, headings, .. } = self.section;
        let mut table = self.plain_table("");
        table[0].push("Points for each step".to_owned());
        for (line, row) in table[1..].iter_mut().zip(rows) {
            line.push(self.findings.figures.0[&format!("{}.slope", row.name)].in_table());
        }
        let curve = |row: &Row| {
            let points = values
                .iter()
                .zip(&row.cells)
                .filter_map(|(&x, cell)| Some((x.into(), self.figure(cell).as_written()?)));
            Curve { label: row.label.clone(), points: points.collect() }
        };
        let plot = curves(&Vec::from_iter(rows.iter().map(curve)), &headings[1], &score_axis("Score, %"));
        Display {
            table,
            plot: Some(plot.into_string()),
            note: "The last column is the slope of a fitted line.".to_owned(),
        }
    }

    fn matrix(&self) -> Display {
        let Section { rows, columns, headings, .. } = self.section;
        let score = |cell| self.figure(cell).as_written();
        let widest =
            rows.iter().flat_map(|row| &row.cells).filter_map(|cell| Some(score(cell)?.margin())).fold(0.0, f64::max);
        let labels = Vec::from_iter(rows.iter().map(|row| row.label.clone()));
        let plot = heat(
            [&labels, columns],
            [&headings[0], &headings[1]],
            &score_axis("Score of the row, %"),
            |row, column| Some(score(&rows[row].cells[column])?.value),
        );
        Display {
            table: Vec::new(),
            plot: Some(plot.into_string()),
            note: format!("Each score is good to {widest:.1} points either way."),
        }
    }

    fn sectors(&self) -> Result<Display, Problem> {
        let mut trees = Vec::new();
        for row in &self.section.rows {
            let found = self.findings.of(&row.cells[0].name);
            let Some((_, run)) =
                found.filter(|(_, run)| run.played.contest.battle().is_some_and(|battle| battle.is_ambush()))
            else {
                return Err(row.cells[0].place.blame(Problem::new("only an ambush has sectors")));
            };
            for rate in run.rates.iter().filter(|rate| rate.party == Party::Ambusher) {
                let Group::Sector(number) = rate.group else { continue };
                let Estimate { value, low, high } = rate.score;
                let estimate = Estimate { value: 100.0 * value, low: 100.0 * low, high: 100.0 * high };
                trees.push(Tree {
                    label: format!("{} {number}", row.label),
                    estimate,
                    note: text::estimate(&rate.score),
                    colour: 0,
                });
            }
        }
        let axis = Axis { title: "Score of the ambusher, %".to_owned(), ..Axis::default() };
        Ok(Display { plot: Some(forest(&trees, &axis).into_string()), ..Display::default() })
    }

    fn exact(&self) -> Result<Display, Problem> {
        let (mut lines, mut inside) = (Vec::new(), 0);
        for Row { cells, .. } in &self.section.rows {
            let found = self.findings.of(&cells[0].name).map(|(trial, run)| (trial.party, run.played.contest));
            let Some((Party::Side(side), Contest::Exchange(exchange))) = found else {
                return Err(cells[0].place.blame(Problem::new("only a fire exchange can be solved exactly")));
            };
            let (chances, played) = (exchange.solve(), self.figure(&cells[0]));
            let exact = chances.wins[side] + chances.draw / 2.0;
            inside += usize::from(played.estimate().is_some_and(|found| (found.low..=found.high).contains(&exact)));
            let length = self.findings.figures.0[&format!("{}:length", cells[0].name)].in_table();
            lines.push(vec![text::percent(exact, 2), played.in_table(), length]);
        }
        let note = format!("The interval holds the exact figure in {inside} of {} rows.", lines.len());
        let mut lines = lines.into_iter();
        let headings = ["Exact", "Played", "Initiatives"].map(str::to_owned).to_vec();
        Ok(Display { table: self.table(headings, |_| lines.next().unwrap_or_default()), plot: None, note })
    }

    pub fn display(&self) -> Result<Display, Problem> {
        match self.section.show {
            _ if self.section.rows.is_empty() => Ok(Display::default()),
            Show::Scores => {
                let plot = wood(&self.trees(), &score_axis("Score, %"));
                Ok(Display { table: self.plain_table("Score"), plot, ..Display::default() })
            }
            Show::Differences => self.differences(),
            Show::Trend => Ok(self.trend()),
            Show::Matrix => Ok(self.matrix()),
            Show::Sectors => self.sectors(),
            Show::Exact => self.exact(),
            Show::Figures => Ok(self.figures()),
        }
    }
}
