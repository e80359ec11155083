//! The features that a scenario draws, as its designer knows them.

use serde::Deserialize;

use crate::Scenario;

/// One entry of `table.feature`.
#[derive(Clone, Debug, Deserialize)]
pub struct Drawn {
    /// Its place in the list, from 1.
    #[serde(skip)]
    pub number: usize,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub terrain: String,
    pub owner: Option<String>,
    at: Option<[f64; 2]>,
    size: Option<[f64; 2]>,
    #[serde(default, alias = "polygon")]
    path: Vec<[f64; 2]>,
    #[serde(default)]
    remove: bool,
}

impl Drawn {
    /// The least and the greatest of its points along one axis.
    fn limits(&self, axis: usize) -> [f64; 2] {
        let along = self.path.iter().chain(&self.at).map(|point| point[axis]);
        [along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max)]
    }

    pub fn centre(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.limits(axis).iter().sum::<f64>() / 2.0)
    }

    /// Its width and depth, before it is turned.
    pub fn size(&self) -> [f64; 2] {
        self.size.unwrap_or([0, 1].map(|axis| self.limits(axis)[1] - self.limits(axis)[0]))
    }

    pub fn distance(&self, [x, y]: [f64; 2]) -> f64 {
        (self.centre()[0] - x).hypot(self.centre()[1] - y)
    }

    /// As `--set` names it.
    pub fn key(&self) -> String {
        let is_plain = |name: &&String| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|each| each.is_alphanumeric() || each == '-')
        };
        format!("table.feature.{}", self.name.as_ref().filter(is_plain).cloned().unwrap_or(self.number.to_string()))
    }

    /// Its name, or else such as `woods at (31, 16)`.
    pub fn label(&self) -> String {
        let [x, y] = self.centre();
        self.name.clone().unwrap_or_else(|| format!("{} at ({x:.0}, {y:.0})", self.terrain.replace('-', " ")))
    }

    /// The same within a sentence.
    pub fn title(&self) -> String {
        let label = self.label();
        if label.to_lowercase().starts_with("the ") { label } else { format!("the {label}") }
    }

    /// The changes that take it away, best first. One that an objective or a deployment names must stay, as bare ground.
    pub fn removals(&self) -> [String; 2] {
        let key = self.key();
        [
            format!("{key}.remove=true"),
            format!("rules.terrain.bare-ground={{ shape = \"area\" }};{key}.type=bare-ground"),
        ]
    }
}

impl Scenario {
    pub fn drawn(&self) -> Vec<Drawn> {
        let listed = self.value(&["table", "feature"]).and_then(|list| list.clone().try_into::<Vec<Drawn>>().ok());
        let numbered = listed.into_iter().flatten().zip(1..).map(|(feature, number)| Drawn { number, ..feature });
        numbered.filter(|feature| !feature.remove).collect()
    }

    pub(crate) fn table_size(&self) -> Option<[f64; 2]> {
        self.value(&["table", "size"])?.clone().try_into().ok()
    }

    /// The drawn features that have no twin across the table, and so could favour a side.
    pub fn lopsided_features(&self) -> Vec<Drawn> {
        let (features, [width, depth]) = (self.drawn(), self.table_size().unwrap_or_default());
        let faces_north = self.contest.battle().is_some_and(|battle| crate::levers::forward(battle.edges[0])[1] != 0.0);
        let without_twin = |turned: bool| {
            let has_twin = |feature: &Drawn| {
                let [x, y] = feature.centre();
                let across = match (turned, faces_north) {
                    (true, _) => [width - x, depth - y],
                    (false, true) => [x, depth - y],
                    (false, false) => [width - x, y],
                };
                features.iter().any(|other| {
                    let is_one_size = (0..2).all(|axis| (other.size()[axis] - feature.size()[axis]).abs() < 0.1);
                    let is_even = other.owner.is_none() || other.owner != feature.owner;
                    other.terrain == feature.terrain && is_one_size && is_even && other.distance(across) < 0.1
                })
            };
            Vec::from_iter(features.iter().filter(|feature| !has_twin(feature)).cloned())
        };
        // Only a table that is mostly symmetrical has twins that cancel.
        let odd_ones = std::cmp::min_by_key(without_twin(false), without_twin(true), Vec::len);
        if 2 * odd_ones.len() <= features.len() { odd_ones } else { features }
    }
}
