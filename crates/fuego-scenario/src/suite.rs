//! Regression suites: the cases that `fuego check` plays.

use std::path::Path;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::{Table, Value};

use crate::document::{Document, leaves};
use crate::{Change, Changes, Files, Place, Problem, Problems, Scenario, library, schema};

const USUAL_GAMES: u64 = 50_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SuiteFile {
    games: Option<u64>,
    seed: Option<u64>,
    players: Option<String>,
    #[serde(default)]
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    tolerance: IndexMap<String, Value>,
    case: Vec<CaseFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    scenario: String,
    name: Option<String>,
    games: Option<u64>,
    players: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    set: Table,
    #[serde(default)]
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    tolerance: IndexMap<String, Value>,
    expect: Option<Expect>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Expect {
    pub side: Option<String>,
    /// In percent.
    pub score: [f64; 2],
}

pub struct SuiteCase {
    /// What its baseline is recorded under.
    pub name: String,
    pub place: Place,
    pub games: u64,
    pub players: Option<String>,
    /// Each metric with its tolerance as written. The suite's come first, and then the case's own.
    pub tolerances: Vec<(String, String, Place)>,
    pub expect: Option<Expect>,
    scenario: String,
    changes: Changes,
}

pub struct Suite {
    pub seed: Option<u64>,
    pub cases: Vec<SuiteCase>,
}

pub fn schema() -> serde_json::Value {
    schema::of::<SuiteFile>("A regression suite for Fuego")
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl SuiteCase {
    pub fn load(&self, files: &Files, later: &Changes) -> Result<Scenario, Problem> {
        Scenario::load_from(files, &self.scenario, &self.changes.then(later))
            .map_err(|problem| self.place.blame(problem))
    }
}

impl Suite {
    pub fn load(files: &Files, path: &Path) -> Result<Self, Problem> {
        let schema = schema();
        Problems::gather(|problems| {
            let mut document = Document::open(&problems.note(files.read(path))?, &schema, problems)?;
            document.proofread(&schema, problems);
            let file: SuiteFile = document.read(problems)?;
            if file.case.is_empty() {
                problems.add(document.problem(&["case"], "a suite needs a `[[case]]`"));
            }
            let cases =
                (0..file.case.len()).filter_map(|index| problems.note(file.compile(index, &document, files, path)));
            let (cases, mut names) = (Vec::from_iter(cases), std::collections::BTreeSet::new());
            for case in cases.iter().filter(|case| !names.insert(&case.name)) {
                problems.add(
                    case.place.0.problem(format!("two cases are named `{}`", case.name)).help("give one a `name`"),
                );
            }
            Some(Self { seed: file.seed, cases })
        })
    }
}

impl SuiteFile {
    fn compile(&self, index: usize, document: &Document, files: &Files, path: &Path) -> Result<SuiteCase, Problem> {
        let (case, number) = (&self.case[index], (index + 1).to_string());
        let at = |key| ["case", &number, key];
        let games = case.games.or(self.games).unwrap_or(USUAL_GAMES);
        if !(1..=1_000_000_000_000).contains(&games) {
            let place = if case.games.is_some() { &at("games")[..] } else { &["games"] };
            return Err(document.problem(place, "`games` is from 1 to a million million"));
        }
        if case
            .expect
            .as_ref()
            .is_some_and(|Expect { score: [low, high], .. }| !(0.0 <= *low && low < high && *high <= 100.0))
        {
            return Err(document.problem(&at("expect"), "`score` is a band in percent, such as [40, 60]"));
        }
        let settings: Vec<(String, &Value)> =
            leaves(&case.set).into_iter().map(|(steps, value)| (steps.join("."), value)).collect();
        let changes =
            case.rules.iter().map(|name| Change::Rules(library::or_beside(files, library::HOUSE_RULES, name, path)));
        let changes = changes.chain(settings.iter().map(|(key, value)| Change::Set("set", format!("{key}={value}"))));
        let typed =
            case.rules.iter().cloned().chain(settings.iter().map(|(key, value)| format!("{key}={}", plain(value))));
        let name = match Vec::from_iter(typed).join(";") {
            typed if typed.is_empty() => case.scenario.clone(),
            typed => format!("{} with {typed}", case.scenario),
        };
        let tolerances =
            [(&self.tolerance, &["tolerance"][..]), (&case.tolerance, &at("tolerance"))].map(|(table, at)| {
                let place = |metric: &str| Place(document.key_origin(&[at, &[metric]].concat()).clone());
                Vec::from_iter(table.iter().map(|(metric, value)| (metric.clone(), plain(value), place(metric))))
            });
        Ok(SuiteCase {
            name: case.name.clone().unwrap_or(name),
            place: Place(document.origin(&at("scenario")).clone()),
            games,
            players: case.players.clone().or_else(|| self.players.clone()),
            tolerances: tolerances.concat(),
            expect: case.expect.clone(),
            scenario: library::or_beside(files, library::SCENARIOS, &case.scenario, path)
                .to_string_lossy()
                .into_owned(),
            changes: Changes(changes.collect()),
        })
    }
}
