//! Loads a scenario, with the changes from the command line laid over it.

use std::collections::BTreeMap;
use std::path::Path;

use fuego_core::{Contest, Side};
use toml::{Table, Value};

use crate::document::{Assignment, Document, leaves};
use crate::file::{Prose, ScenarioFile};
use crate::ruleset::Layers;
use crate::source::{Origin, Source};
use crate::spelling::{find, fold};
use crate::{Changes, Files, Problem, Problems, Ruleset, compile, first_few, library, references, schema};

#[derive(Clone, Debug)]
pub struct Scenario {
    /// The built-in's name, or the file's without its extension.
    pub id: String,
    pub title: String,
    pub text: Prose,
    pub briefings: [Option<String>; 2],
    pub contest: Contest,
    pub ruleset: Ruleset,
    /// The scenario with every change applied, and without its rules.
    pub resolved: Table,
    /// What loads, but may not be what its writer meant.
    pub warnings: Vec<Problem>,
    /// Those of them that are about each side's force list, in brief.
    pub remarks: [Vec<String>; 2],
}

/// Turns the `run.json` of an earlier run back into the scenario file that it records.
fn recorded(source: &Source, name: &str) -> Result<(String, Source), Problem> {
    #[derive(serde::Deserialize)]
    struct Run {
        format: i64,
        scenario_id: String,
        scenario: Table,
        rules: Table,
    }
    let unreadable =
        |error: &dyn std::fmt::Display| Problem::new(format!("{name} is not the run.json of a run: {error}"));
    let mut run: Run = serde_json::from_str(source.text()).map_err(|error| unreadable(&error))?;
    run.scenario.insert("format".to_owned(), run.format.into());
    run.scenario.insert("rules".to_owned(), run.rules.into());
    let text = toml::to_string(&run.scenario).map_err(|error| unreadable(&error))?;
    Ok((run.scenario_id, Source::new(&format!("the scenario in {name}"), &text)))
}

/// A scenario's id and text, and the folder from which it names other files.
pub(crate) fn find_source<'n>(files: &Files, name: &'n str) -> Result<(String, Source, &'n Path), Problem> {
    if let Some((name, text)) = library::meant(files, library::SCENARIOS, name, Path::new("")) {
        return Ok((name.to_owned(), files.built_in("scenario", name, text), Path::new("")));
    }
    let path = Path::new(name);
    if !files.exists(path) {
        let problem = Problem::new(format!("`{name}` is neither a file nor a built-in scenario"));
        return Err(files.suggest(problem.suggest(name, library::names(library::SCENARIOS)), name));
    }
    if let Some(record) = Some(path.join("run.json")).filter(|record| files.is_file(record)) {
        let problem = Problem::new(format!("`{name}` is a folder of results"));
        return Err(problem.help(format!("did you mean `{}`?", record.display())));
    }
    let source = files.read(path)?;
    let (id, source) = match path.extension().is_some_and(|extension| extension == "json") {
        true => recorded(&source, name)?,
        false => (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), source),
    };
    Ok((id, source, path.parent().unwrap_or(Path::new(""))))
}

impl Scenario {
    /// Loads a built-in by its name, a scenario file, or the `run.json` of an earlier run.
    pub fn load_from(files: &Files, name: &str, changes: &Changes) -> Result<Self, Problem> {
        let (id, source, folder) = find_source(files, name)?;
        Problems::gather(|problems| Self::check(&id, &source, files, folder, changes, problems))
    }

    /// The same, from the disk.
    pub fn load(name: &str, changes: &Changes) -> Result<Self, Problem> {
        Self::load_from(&Files::on_disk(), name, changes)
    }

    pub fn from_text(id: &str, text: &str, changes: &Changes) -> Result<Self, Problem> {
        let (source, files) = (Source::new(id, text), Files::on_disk());
        Problems::gather(|problems| Self::check(id, &source, &files, Path::new(""), changes, problems))
    }

    /// A hash of all that decides its games, which is the same for a key left out and one set to its default.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        std::hash::Hash::hash(&format!("{:?}", self.contest), &mut hasher);
        std::hash::Hasher::finish(&hasher)
    }

    /// Its own warnings, and one for each of the changes that it was loaded with that alters nothing.
    pub fn warnings_with(&self, files: &Files, name: &str, changes: &Changes) -> Vec<String> {
        let all_of = |each: &Self| (each.fingerprint(), format!("{:?}", (&each.title, &each.text, &each.briefings)));
        let is_same =
            |others: &Changes| Self::load_from(files, name, others).is_ok_and(|it| all_of(&it) == all_of(self));
        let idle = changes.each_left_out().filter(|(_, others)| is_same(others));
        let idle = idle.map(|(typed, _)| format!("`{typed}` changes nothing in the games"));
        first_few(self.warnings.iter().map(Problem::summary)).into_iter().chain(idle).collect()
    }

    /// What the scenario gives for a key. The items of a list count from 1.
    pub(crate) fn value(&self, steps: &[&str]) -> Option<&Value> {
        steps[1..].iter().try_fold(self.resolved.get(steps[0])?, |holder, step| match holder {
            Value::Array(items) => items.get(step.parse::<usize>().ok()?.checked_sub(1)?),
            _ => holder.get(step),
        })
    }

    /// The same, if it is a number.
    pub(crate) fn number(&self, steps: &[&str]) -> Option<f64> {
        self.value(steps)?.clone().try_into().ok()
    }

    /// The names in one of its tables.
    pub(crate) fn names_in(&self, steps: &[&str]) -> Vec<&str> {
        self.value(steps).and_then(Value::as_table).into_iter().flat_map(Table::keys).map(String::as_str).collect()
    }

    pub(crate) fn side_name(&self, side: Side) -> &str {
        &self.contest.roster().names[side]
    }

    pub(crate) fn keys(&self) -> BTreeMap<String, &Value> {
        let rules = leaves(&self.ruleset.resolved)
            .into_iter()
            .map(|(steps, value)| (format!("rules.{}", steps.join(".")), value));
        leaves(&self.resolved).into_iter().map(|(steps, value)| (steps.join("."), value)).chain(rules).collect()
    }

    /// Each key whose value differs from that in another scenario, with the other's value and then its own.
    pub fn edits_from(&self, base: &Self) -> BTreeMap<String, [Option<Value>; 2]> {
        let both = [base.keys(), self.keys()];
        let values = |key: &String| (key.clone(), both.each_ref().map(|keys| keys.get(key).copied().cloned()));
        both.iter().flat_map(BTreeMap::keys).map(values).filter(|(_, [old, new])| old != new).collect()
    }

    pub(crate) fn check(
        id: &str,
        source: &Source,
        files: &Files,
        folder: &Path,
        changes: &Changes,
        problems: &Problems,
    ) -> Option<Self> {
        let mut document = Document::open(source, &schema::SCENARIO, problems)?;
        if holds_only_rules(&document) {
            let problem = document.problem(&[], "this is a rule file, and not a scenario");
            problems.add(problem.help("name a scenario, and lay this file over it with `--rules`"));
            return None;
        }
        let own_rules = problems.note(document.take("rules")).flatten();
        for assignment in changes.assignments() {
            problems.note(assignment.and_then(|assignment| apply(&mut document, assignment)));
            document.respell(&schema::SCENARIO, problems);
        }
        document.proofread(&schema::SCENARIO, problems);
        let name = document.get(&["ruleset"])?.as_str()?;
        let mut layers = Layers::named(files, name, folder, document.origin(&["ruleset"]), problems)?;
        own_rules.into_iter().for_each(|rules| layers.layer(rules, problems));
        let ruleset = layers.finish(files, changes, problems)?;
        references::in_scenario(&mut document.table, &ruleset.rules);
        let file: ScenarioFile = document.read(problems)?;
        let (contest, warnings, remarks) = compile::compile(&file, &document, &ruleset, problems)?;
        let mut resolved = document.table;
        resolved.insert("ruleset".to_owned(), ruleset.base.clone().into());
        Some(Self {
            id: id.to_owned(),
            title: file.name.unwrap_or_else(|| id.to_owned()),
            text: file.text,
            briefings: [0, 1].map(|side| file.side[side].briefing.clone()),
            contest,
            ruleset,
            resolved,
            warnings,
            remarks,
        })
    }
}

/// Some keys, such as `table`, are in both kinds of file, so at least one must be a rule file's alone.
fn holds_only_rules(document: &Document) -> bool {
    let known = |schema: &serde_json::Value, key: &str| schema["properties"].get(key).is_some();
    let keys = || document.table.keys();
    keys().any(|key| !known(&schema::SCENARIO, key)) && keys().all(|key| known(&schema::RULES, key))
}

/// A drawn feature's place in the list, which a key gives by that number or by the feature's name.
fn feature_number(document: &Document, name: &str, origin: &Origin) -> Result<String, Problem> {
    let features = document.get(&["table", "feature"]).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let named =
        || features.iter().zip(1usize..).filter_map(|(feature, number)| Some((feature.get("name")?.as_str()?, number)));
    let is_place = name.parse().is_ok_and(|number| (1..=features.len()).contains(&number));
    match find(name, named().map(|(name, _)| name)).and_then(|meant| named().find(|&(name, _)| name == meant)) {
        Some((_, number)) if !is_place => Ok(number.to_string()),
        _ if name.parse::<usize>().is_ok() => Ok(name.to_owned()),
        _ => Err(origin
            .problem(format!("no drawn feature is named `{name}`"))
            .suggest(name, named().map(|(name, _)| name))),
    }
}

/// Adds a feature, which the command line has given whole under a new name.
fn draw(document: &mut Document, name: &str, keys: &Table, origin: &Origin) -> Result<(), Problem> {
    let feature = Value::Table([("name".to_owned(), name.into())].into_iter().chain(keys.clone()).collect());
    match document.get(&["table", "feature"]).and_then(Value::as_array).map(Vec::len) {
        Some(count) => document.set(&["table", "feature", &(count + 1).to_string()], feature, origin),
        None => document.set(&["table", "feature"], vec![feature].into(), origin),
    }
}

fn apply(document: &mut Document, Assignment { steps, value, origin }: Assignment) -> Result<(), Problem> {
    let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
    match steps[..] {
        ["rules", ..] => return Ok(()),
        [table, feature, name, ref rest @ ..] if fold(table) == "table" && fold(feature) == "feature" => {
            let number = match (feature_number(document, name, &origin), &value, rest) {
                (Err(_), Value::Table(keys), []) => return draw(document, name, keys, &origin),
                (number, ..) => number?,
            };
            if rest.len() > 1 && rest[0].parse::<usize>().is_ok() {
                return Err(origin
                    .problem("the sectors of a building share its keys")
                    .help(format!("leave out the `.{}`", rest[0])));
            }
            return document.set(&[&["table", "feature", &number], rest].concat(), value, &origin);
        }
        // A new name here would be a slip that changes nothing, or makes a third side.
        [table @ ("side" | "vars"), name, ..] => {
            let names =
                Vec::from_iter(document.get(&[table]).and_then(Value::as_table).into_iter().flat_map(Table::keys));
            if find(name, names.iter().map(|name| name.as_str())).is_none() {
                return Err(origin.problem(format!("the scenario has no `{table}.{name}`")).suggest(name, names));
            }
        }
        _ => {}
    }
    document.set(&steps, value, &origin)
}
