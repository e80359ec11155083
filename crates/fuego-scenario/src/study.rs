//! Studies: experiments written as grids of scenarios, with the prose that reports them.

use std::path::Path;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Table;

use crate::document::{Document, leaves};
use crate::source::Source;
use crate::{Change, Changes, Files, Place, Problem, Problems, Scenario, library, schema};

const USUAL_GAMES: u64 = 4000;
const MOST_CELLS: usize = 10_000;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Show {
    #[default]
    Scores,
    Differences,
    Trend,
    Matrix,
    Sectors,
    Exact,
    Figures,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StudyFile {
    title: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    claims: Vec<String>,
    #[serde(default)]
    figure: IndexMap<String, String>,
    #[serde(default)]
    base: ItemFile,
    section: Vec<SectionFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SectionFile {
    id: Option<String>,
    title: Option<String>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    show: Show,
    #[serde(default)]
    base: ItemFile,
    #[serde(default)]
    rows: Vec<ItemFile>,
    #[serde(default)]
    columns: Vec<ItemFile>,
    vary: Option<String>,
    #[serde(default)]
    values: Vec<i32>,
    #[serde(default)]
    headings: [String; 2],
}

/// What a row, a column or a `base` says about its cells.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ItemFile {
    id: Option<String>,
    label: Option<String>,
    scenario: Option<String>,
    side: Option<String>,
    players: Option<String>,
    games: Option<u64>,
    figure: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    #[schemars(with = "IndexMap<String, serde_json::Value>")]
    set: Table,
}

/// Prose or a formula, with where it was written.
#[derive(Clone)]
pub struct Passage {
    pub text: String,
    pub place: Place,
}

pub struct Setup {
    scenario: String,
    changes: Changes,
    pub side: Option<String>,
    pub players: Option<String>,
    pub games: u64,
}

pub enum Content {
    Games(Setup),
    Formula(String),
}

pub struct Cell {
    /// What formulas call it.
    pub name: String,
    pub place: Place,
    pub content: Content,
}

pub struct Row {
    pub name: String,
    pub label: String,
    /// One for each column, or just one if there are none.
    pub cells: Vec<Cell>,
}

pub struct Section {
    pub id: String,
    pub title: Option<String>,
    pub text: Passage,
    pub show: Show,
    pub rows: Vec<Row>,
    pub columns: Vec<String>,
    /// The number that each column of a trend stands for.
    pub values: Vec<i32>,
    /// What the rows are, and what the columns are.
    pub headings: [String; 2],
}

pub struct Study {
    pub title: String,
    pub text: Passage,
    pub seed: u64,
    pub claims: Vec<Passage>,
    pub figures: IndexMap<String, Passage>,
    pub sections: Vec<Section>,
    /// The file as it was written.
    pub source: String,
}

pub fn schema() -> serde_json::Value {
    schema::of::<StudyFile>("A study for Fuego")
}

impl Setup {
    pub fn load(&self, files: &Files) -> Result<Scenario, Problem> {
        Scenario::load_from(files, &self.scenario, &self.changes)
    }

    /// Each item overrides those before it.
    fn layered(items: &[&ItemFile], files: &Files, path: &Path) -> Result<Self, Problem> {
        let last = |pick: fn(&ItemFile) -> &Option<String>| items.iter().rev().find_map(|item| pick(item).clone());
        let scenario = last(|item| &item.scenario)
            .ok_or_else(|| Problem::new("this names no `scenario`").help("name one here, or in a `base`"))?;
        let games = items.iter().rev().find_map(|item| item.games).unwrap_or(USUAL_GAMES);
        if !(1..=1_000_000_000_000).contains(&games) {
            return Err(Problem::new("`games` is from 1 to a million million"));
        }
        let (side, mut changes) = (last(|item| &item.side), Vec::new());
        for item in items {
            let rules = item.rules.iter().map(|name| library::or_beside(files, library::HOUSE_RULES, name, path));
            changes.extend(rules.map(Change::Rules));
            for (mut steps, value) in leaves(&item.set) {
                for step in steps.iter_mut().filter(|step| *step == "SIDE") {
                    *step =
                        side.clone().ok_or_else(|| Problem::new("a key has `SIDE` in it, but no `side` is named"))?;
                }
                changes.push(Change::Set("set", format!("{}={value}", steps.join("."))));
            }
        }
        let scenario = library::or_beside(files, library::SCENARIOS, &scenario, path).to_string_lossy().into_owned();
        Ok(Self { scenario, changes: Changes(changes), side, players: last(|item| &item.players), games })
    }
}

/// Ids are parts of file names and of formulas.
fn is_id(text: &str) -> bool {
    !text.is_empty() && text.len() <= 60 && text.chars().all(|each| each.is_ascii_alphanumeric() || "-_".contains(each))
}

/// The id and the label of each item.
fn names(items: &[ItemFile], at: &[&str], document: &Document) -> Result<Vec<(String, String)>, Problem> {
    let mut names: Vec<(String, String)> = Vec::new();
    for (item, number) in items.iter().zip((1..).map(|number: usize| number.to_string())) {
        let problem = |message: &str| document.problem(&[at, &[&number]].concat(), message);
        let id = item.id.clone().unwrap_or_else(|| number.clone());
        if !is_id(&id) || id == "slope" || names.iter().any(|(earlier, _)| *earlier == id) {
            return Err(problem(
                "this needs an `id` of its own, made of letters, digits, `-` and `_`, and not `slope`",
            ));
        }
        let label =
            item.label.as_ref().or(item.id.as_ref()).ok_or_else(|| problem("this needs a `label` or an `id`"))?;
        names.push((id, label.clone()));
    }
    Ok(names)
}

impl SectionFile {
    /// Those that are listed, or those that `vary` stands for.
    fn all_columns(&self) -> Result<Vec<ItemFile>, &'static str> {
        let column = |key: &String, value: &i32| ItemFile {
            id: Some(value.to_string()),
            set: key
                .rsplit('.')
                .fold(toml::Value::from(*value), |inner, step| Table::from_iter([(step.to_owned(), inner)]).into())
                .try_into()
                .unwrap_or_default(),
            ..ItemFile::default()
        };
        match (&self.vary, self.show) {
            (Some(key), Show::Trend) if self.values.len() > 1 && self.columns.is_empty() => {
                Ok(self.values.iter().map(|value| column(key, value)).collect())
            }
            (_, Show::Trend) => Err("a trend needs `vary` and two or more `values`, in place of `columns`"),
            _ if self.vary.is_some() || !self.values.is_empty() => Err("`vary` and `values` need `show = \"trend\"`"),
            (_, Show::Matrix) if self.columns.is_empty() => Err("a matrix needs `columns`"),
            (_, Show::Exact | Show::Sectors) if !self.columns.is_empty() => {
                Err("this kind of section takes no `columns`")
            }
            (_, Show::Differences) if self.columns.len() == 1 || self.columns.is_empty() && self.rows.len() < 2 => {
                Err("differences need two or more `columns`, or else two or more `rows`")
            }
            _ if self.rows.is_empty() && !self.columns.is_empty() => Err("`columns` need `rows`"),
            _ => Ok(self.columns.clone()),
        }
    }

    fn compile(
        &self,
        number: &str,
        base: &ItemFile,
        document: &Document,
        files: &Files,
        path: &Path,
    ) -> Result<Section, Problem> {
        let at = |key| ["section", number, key];
        let wrong = |message: &str| document.key_origin(&["section", number]).problem(message);
        let id = self.id.clone().unwrap_or_else(|| format!("section-{number}"));
        let columns = self.all_columns().map_err(wrong)?;
        if !is_id(&id) {
            return Err(document.problem(&at("id"), "an `id` is made of letters, digits, `-` and `_`"));
        }
        let column_names = names(&columns, &at(if self.vary.is_some() { "values" } else { "columns" }), document)?;
        let mut rows = Vec::new();
        for (index, (row_id, label)) in names(&self.rows, &at("rows"), document)?.into_iter().enumerate() {
            let (row, name) = (&self.rows[index], format!("{id}.{row_id}"));
            let place = Place(document.origin(&["section", number, "rows", &(index + 1).to_string()]).clone());
            let cell = |name: String, column: &ItemFile| {
                let items = [base, &self.base, row, column];
                let content = match (self.show, items.iter().rev().find_map(|item| item.figure.as_ref())) {
                    (Show::Figures, Some(formula)) => Ok(Content::Formula(formula.replace("ROW", &row_id))),
                    (Show::Figures, None) => Err(Problem::new("this row, or each column, needs a `figure`")),
                    (_, Some(_)) => Err(Problem::new("`figure` needs `show = \"figures\"`")),
                    (_, None) => Setup::layered(&items, files, path).map(Content::Games),
                };
                Ok(Cell { name, place: place.clone(), content: content.map_err(|problem| place.blame(problem))? })
            };
            let cells: Result<Vec<Cell>, Problem> = match columns.is_empty() {
                true => cell(name.clone(), &ItemFile::default()).map(|cell| vec![cell]),
                false => columns
                    .iter()
                    .zip(&column_names)
                    .map(|(column, (id, _))| cell(format!("{name}.{id}"), column))
                    .collect(),
            };
            rows.push(Row { name, label, cells: cells? });
        }
        Ok(Section {
            id,
            title: self.title.clone(),
            text: passage(&self.text, &at("text"), document),
            show: self.show,
            rows,
            columns: column_names.into_iter().map(|(_, label)| label).collect(),
            values: self.values.clone(),
            headings: self.headings.clone(),
        })
    }
}

fn passage(text: &str, at: &[&str], document: &Document) -> Passage {
    Passage { text: text.to_owned(), place: Place(document.key_origin(at).clone()) }
}

impl Study {
    pub fn load(files: &Files, path: &Path) -> Result<Self, Problem> {
        let source = files.read(path)?;
        Problems::gather(|problems| Self::check(&source, files, path, problems))
    }

    fn check(source: &Source, files: &Files, path: &Path, problems: &Problems) -> Option<Self> {
        let schema = schema();
        let mut document = Document::open(source, &schema, problems)?;
        document.proofread(&schema, problems);
        let file: StudyFile = document.read(problems)?;
        let width = |section: &SectionFile| (section.columns.len() + section.values.len()).max(1);
        if file.section.iter().map(|section| section.rows.len().max(1) * width(section)).sum::<usize>() > MOST_CELLS {
            return problems.note(Err(document
                .key_origin(&["section"])
                .problem(format!("the study is over the limit of {MOST_CELLS} cells"))));
        }
        let mut sections: Vec<Section> = Vec::new();
        for (section, number) in file.section.iter().zip((1..).map(|number: usize| number.to_string())) {
            let Some(section) = problems.note(section.compile(&number, &file.base, &document, files, path)) else {
                continue;
            };
            if sections.iter().any(|earlier| earlier.id.eq_ignore_ascii_case(&section.id)) {
                problems.add(document.problem(&["section", &number, "id"], "two sections have this `id`"));
            }
            sections.push(section);
        }
        let claims = file
            .claims
            .iter()
            .zip(1..)
            .map(|(claim, number): (_, usize)| passage(claim, &["claims", &number.to_string()], &document));
        let figures =
            file.figure.iter().map(|(name, formula)| (name.clone(), passage(formula, &["figure", name], &document)));
        Some(Self {
            text: passage(&file.text, &["text"], &document),
            seed: file.seed,
            claims: claims.collect(),
            figures: figures.collect(),
            title: file.title,
            sections,
            source: source.text().to_owned(),
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.sections.iter().flat_map(|section| &section.rows).flat_map(|row| &row.cells)
    }
}
