//! What a study found. The answer has one run for each cell that plays games.

use fuego_batch::stats::Estimate;
use fuego_core::battle::Party;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub title: String,
    pub seed: u64,
    /// Those that cells share are counted once.
    pub games: u64,
    /// The opening prose, which gives the answer.
    pub opening: Vec<Piece>,
    /// The verdict: with none, the games bear out every claim.
    pub objections: Vec<Objection>,
    pub figures: IndexMap<String, Quantity>,
    pub sections: Vec<Section>,
    /// For each run, what its scenario was warned of as it loaded.
    pub scenario_warnings: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    Rate,
    /// Between rates.
    Difference,
    Ratio,
    /// A count for each game, with no interval.
    Mean,
}

/// A figure of a study. Rates and their differences are fractions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Quantity {
    pub unit: Unit,
    /// A ratio has none if its divisor cannot be told from nothing.
    pub estimate: Option<Estimate>,
}

impl Quantity {
    /// In the units that it is written in, which for fractions are points.
    pub fn as_written(&self) -> Option<Estimate> {
        let scale = if matches!(self.unit, Unit::Rate | Unit::Difference) { 100.0 } else { 1.0 };
        self.estimate.map(|estimate| estimate.times(scale))
    }
}

/// A part of a passage: the writer's words, or what one of his formulas came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Text(String),
    Figure(Quantity),
}

/// A claim that the whole interval of its figure does not bear out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objection {
    pub claim: String,
    pub found: Quantity,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub id: String,
    pub title: Option<String>,
    pub prose: Vec<Piece>,
    /// What the rows are, and what the columns are.
    pub headings: [String; 2],
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub presentation: Presentation,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    /// One for each column, or just one if there are none.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    pub figure: Quantity,
    /// The run that the figure is a score of, and whose. A formula has none.
    pub played: Option<(usize, Party)>,
}

/// How a section is to be shown, with any further figures that this needs for each row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Presentation {
    Scores,
    Figures,
    Matrix,
    /// Each row's run is an ambush.
    Sectors,
    /// Each cell less its base, which is the first column, or else the first row. A base has none.
    Differences(Vec<Vec<Option<Quantity>>>),
    /// The number that each column stands for, and the slope of each row's fitted line.
    Trend {
        values: Vec<i32>,
        slopes: Vec<Quantity>,
    },
    Exact(Vec<ExactRow>),
}

/// A fire exchange, solved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactRow {
    pub score: f64,
    pub is_in_interval: bool,
    /// The mean initiatives of the games that were played.
    pub length: Quantity,
}
