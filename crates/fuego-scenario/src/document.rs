//! TOML that remembers where each value came from, through any number of layers.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use crate::format::TYPE_TABLES;
use crate::source::{Origin, Source};
use crate::spelling::{Vocabulary, find, fold};
use crate::syntax::{self, MAX_NESTING, too_deep};
use crate::{FORMAT, Problem, Problems};

const LONGEST_KEY: usize = 200;

/// The steps to a value. Those into a list are numbers from 1.
type Path = Vec<String>;

/// Origins are filed under this, so that they outlast respelling.
fn path(steps: &[&str]) -> Path {
    steps.iter().map(|step| fold(step)).collect()
}

#[derive(Clone, Debug)]
struct Origins {
    key: Origin,
    value: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub table: Table,
    root: Origin,
    origins: BTreeMap<Path, Origins>,
}

impl Document {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        Self::parse_as(source, source.text())
            .or_else(|_| Self::parse_as(source, &syntax::lower_booleans(source.text())))
    }

    fn parse_as(source: &Source, text: &str) -> Result<Self, Problem> {
        let mut document = Self { table: Table::new(), root: source.at(0..0), origins: BTreeMap::new() };
        document.note_table(source, syntax::parse(source, text)?.get_ref(), &mut Path::new())?;
        let unfit = |error: toml::de::Error| source.at(error.span().unwrap_or(0..0)).problem(error.message().trim());
        document.table = text.parse().map_err(unfit)?;
        Ok(document)
    }

    /// Parses and respells a file, and takes out its `format`. A file that names none is in the first.
    pub fn open(source: &Source, schema: &serde_json::Value, problems: &Problems) -> Option<Self> {
        let mut document = problems.note(Self::parse(source))?;
        document.respell(schema, problems);
        match document.table.remove("format") {
            None | Some(Value::Integer(1..=FORMAT)) => Some(document),
            Some(other) => {
                problems.add(
                    document.problem(&["format"], format!("this version of Fuego reads format {FORMAT}, not {other}")),
                );
                None
            }
        }
    }

    fn note_table(&mut self, source: &Source, table: &DeTable, path: &mut Path) -> Result<(), Problem> {
        table.iter().try_for_each(|(key, value)| self.note(source, key.get_ref(), source.at(key.span()), value, path))
    }

    fn note(
        &mut self,
        source: &Source,
        step: &str,
        key: Origin,
        value: &Spanned<DeValue>,
        path: &mut Path,
    ) -> Result<(), Problem> {
        if path.len() >= MAX_NESTING {
            return Err(key.problem(too_deep()));
        }
        if step.len() > LONGEST_KEY {
            return Err(key.problem(format!("this is over the limit of {LONGEST_KEY} bytes for a key")));
        }
        path.push(fold(step));
        self.origins.insert(path.clone(), Origins { key, value: source.at(value.span()) });
        match value.get_ref() {
            DeValue::Table(table) => self.note_table(source, table, path)?,
            DeValue::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.note(source, &(index + 1).to_string(), source.at(item.span()), item, path)?;
                }
            }
            _ => {}
        }
        path.pop();
        Ok(())
    }

    fn origins_of(&self, path: &[String]) -> Option<&Origins> {
        (1..=path.len()).rev().find_map(|length| self.origins.get(&path[..length]))
    }

    /// Where a value was written; for one that is missing, the nearest table that holds it.
    pub fn origin(&self, steps: &[&str]) -> &Origin {
        self.origins_of(&path(steps)).map_or(&self.root, |origins| &origins.value)
    }

    pub fn key_origin(&self, steps: &[&str]) -> &Origin {
        self.origins_of(&path(steps)).map_or(&self.root, |origins| &origins.key)
    }

    pub fn problem(&self, steps: &[&str], message: impl Into<String>) -> Problem {
        self.origin(steps).problem(message)
    }

    pub fn missing(&self, steps: &[&str], key: &str) -> Problem {
        let holder = if steps.is_empty() { "the file".to_owned() } else { format!("`{}`", steps.join(".")) };
        let problem = self.key_origin(steps).problem(format!("{holder} needs the key `{key}`"));
        match steps {
            [table, _] if TYPE_TABLES.contains(table) => problem.help(format!(
                "this starts a new type, which can be `like` an old one; `fuego rules --find {table}` lists those"
            )),
            _ => problem,
        }
    }

    /// Items of a list are numbered from 1.
    pub fn get(&self, steps: &[&str]) -> Option<&Value> {
        let (first, rest) = steps.split_first()?;
        rest.iter().try_fold(self.table.get(*first)?, |holder, step| match holder {
            Value::Array(items) => items.get(step.parse::<usize>().ok()?.checked_sub(1)?),
            _ => holder.get(step),
        })
    }

    /// Removes a top-level table, as a document of its own.
    pub fn take(&mut self, key: &str) -> Result<Option<Self>, Problem> {
        let table = match self.table.remove(key) {
            None => return Ok(None),
            Some(Value::Table(table)) => table,
            Some(_) => return Err(self.problem(&[key], format!("`{key}` must be a table"))),
        };
        let inside = self.origins.iter().filter(|(path, _)| path.len() > 1 && path[0] == key);
        let origins = inside.map(|(path, origins)| (path[1..].to_vec(), origins.clone())).collect();
        Ok(Some(Self { table, root: self.key_origin(&[key]).clone(), origins }))
    }

    /// Turns a top-level list of tables into a table of them, each under its `name`. Gives the names.
    pub fn key_by_name(&mut self, key: &str, problems: &Problems) -> Vec<String> {
        let Some(Value::Array(items)) = self.table.get(key).cloned() else { return Vec::new() };
        let (mut named, mut origins) = (Table::new(), BTreeMap::new());
        for (mut item, number) in items.into_iter().zip((1usize..).map(|number| number.to_string())) {
            let spelt =
                item.as_table().and_then(|item| find("name", item.keys().map(String::as_str))).map(str::to_owned);
            let name = item.as_table_mut().zip(spelt).and_then(|(item, spelt)| item.remove(&spelt));
            let Some(Value::String(name)) =
                name.filter(|name| name.as_str().is_some_and(|name| !name.trim().is_empty()))
            else {
                problems.add(self.problem(&[key, &number], format!("each `[[{key}]]` needs a `name`, in quotes")));
                continue;
            };
            if named.keys().any(|other| fold(other) == fold(&name)) {
                problems.add(self.problem(&[key, &number, "name"], format!("another {key} is already named `{name}`")));
            }
            let own = path(&[key, &number]);
            let inside = self.origins.iter().filter(|(steps, _)| steps.starts_with(&own));
            origins.extend(
                inside.map(|(steps, origin)| ([path(&[key, &name]), steps[2..].to_vec()].concat(), origin.clone())),
            );
            named.insert(name, item);
        }
        self.origins.retain(|steps, _| steps.len() < 2 || steps[0] != key);
        self.origins.extend(origins);
        let names = named.keys().cloned().collect();
        self.table[key] = named.into();
        names
    }

    /// Empties a table inside a top-level one, if it is there, so that a later layer starts it afresh in the same place.
    pub fn clear(&mut self, key: &str, name: &str) {
        let Some(Value::Table(entries)) = self.table.get_mut(key) else { return };
        if let Some(known) = find(name, entries.keys().map(String::as_str)).map(str::to_owned) {
            // It goes last, as any new entry does.
            entries.remove(&known);
            entries.insert(known, Table::new().into());
            self.origins.retain(|steps, _| !steps.starts_with(&path(&[key, name])));
        }
    }

    /// Lays another document over this one. Tables merge, and everything else is replaced.
    pub fn layer(&mut self, over: Self) {
        merge(&mut self.table, over.table);
        self.origins.extend(over.origins);
    }

    /// Replaces or adds one value, which `origin` set.
    pub fn set(&mut self, steps: &[&str], value: Value, origin: &Origin) -> Result<(), Problem> {
        let starts_type = steps.last() == Some(&"like");
        within(&mut self.table, |root| {
            let slot =
                steps.iter().enumerate().try_fold(root, |holder, (depth, &step)| match holder {
                    Value::Table(table) => {
                        let known = find(step, table.keys().map(String::as_str))
                            .filter(|_| !starts_type || depth + 2 != steps.len());
                        Ok(table.entry(known.unwrap_or(step).to_owned()).or_insert_with(|| Value::Table(Table::new())))
                    }
                    Value::Array(items) => {
                        let count = items.len();
                        if value.is_table() && depth + 1 == steps.len() && step.parse() == Ok(count + 1) {
                            items.push(Value::Table(Table::new()));
                        }
                        let item = step.parse::<usize>().ok().and_then(|number| items.get_mut(number.checked_sub(1)?));
                        item.ok_or_else(|| {
                            origin.problem(format!(
                                "`{}` is a list; name an item from 1 to {count}",
                                steps[..depth].join(".")
                            ))
                        })
                    }
                    _ => Err(origin
                        .problem(format!("`{}` is a single value, with no `{step}` in it", steps[..depth].join(".")))),
                });
            slot.map(|slot| *slot = value)
        })?;
        let (full, origins) = (path(steps), Origins { key: origin.clone(), value: origin.clone() });
        self.origins.retain(|path, _| !path.starts_with(&full));
        for length in 1..=full.len() {
            self.origins.entry(full[..length].to_vec()).or_insert_with(|| origins.clone());
        }
        Ok(())
    }

    /// Reads a proofread document into a typed form.
    pub fn read<T: DeserializeOwned>(&self, problems: &Problems) -> Option<T> {
        let explain = |error: serde_path_to_error::Error<toml::de::Error>| {
            let step = |segment: &serde_path_to_error::Segment| match segment {
                serde_path_to_error::Segment::Seq { index } => (index + 1).to_string(),
                other => other.to_string(),
            };
            let (steps, message) = (Vec::from_iter(error.path().iter().map(step)), error.inner().message());
            let steps = Vec::from_iter(steps.iter().map(String::as_str));
            match message.strip_prefix("missing field ") {
                Some(key) => problems.add(self.missing(&steps, key.trim_matches('`'))),
                // It may well come of a patch.
                None if problems.any() => {}
                None => problems.add(self.problem(&steps, format!("`{}`: {message}", steps.join(".")))),
            }
        };
        serde_path_to_error::deserialize(Value::Table(self.table.clone())).map_err(explain).ok()
    }
}

/// Works on a table as the value that holds it, so that a walk can treat its root like any other step.
pub(crate) fn within<T>(table: &mut Table, work: impl FnOnce(&mut Value) -> T) -> T {
    let mut root = Value::Table(std::mem::take(table));
    let result = work(&mut root);
    if let Value::Table(changed) = root {
        *table = changed;
    }
    result
}

fn merge(base: &mut Table, over: Table) {
    let known = Vec::from_iter(base.keys().cloned());
    let vocabulary = std::cell::LazyCell::new(|| Vocabulary::new(known.iter().map(String::as_str)));
    for (key, value) in over {
        // A type that is `like` another is a new one, unless its name is exactly that of an old one.
        let is_kept = base.contains_key(&key) || value.get("like").is_some();
        let key = if is_kept { key } else { vocabulary.find(&key).map_or(key, str::to_owned) };
        match (base.get_mut(&key), value) {
            (Some(Value::Table(below)), Value::Table(above)) => merge(below, above),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

/// Every value that is not a table, with its dotted key.
pub(crate) fn leaves(table: &Table) -> Vec<(Path, &Value)> {
    let mut found = Vec::new();
    for (key, value) in table {
        match value {
            Value::Table(inner) => {
                found.extend(leaves(inner).into_iter().map(|(rest, leaf)| ([vec![key.clone()], rest].concat(), leaf)))
            }
            leaf => found.push((vec![key.clone()], leaf)),
        }
    }
    found
}

/// One `--set KEY=VALUE`.
pub(crate) struct Assignment {
    pub steps: Path,
    pub value: Value,
    pub origin: Origin,
}

impl Assignment {
    pub fn parse(option: &str, text: &str) -> Result<Self, Problem> {
        let origin = Source::argument(&format!("{option} {text}")).whole();
        let malformed =
            || origin.problem("expected KEY=VALUE").help(format!("for example {option} side.red.morale=green"));
        let (key, value) = text.split_once('=').ok_or_else(malformed)?;
        let mut steps: Path = key.split('.').map(|step| step.trim().to_owned()).collect();
        steps[0] = find(&steps[0], ["rules", "side", "vars"]).unwrap_or(&steps[0]).to_owned();
        if steps.iter().any(String::is_empty) || steps.len() > MAX_NESTING {
            return Err(malformed());
        }
        Ok(Self { steps, value: Self::value_of(value), origin })
    }

    /// Text needs no quotes on a command line.
    pub fn value_of(typed: &str) -> Value {
        let value = typed.trim().parse().ok().filter(|value: &Value| !value.is_datetime());
        value.or_else(|| fold(typed).parse().ok().map(Value::Boolean)).unwrap_or_else(|| typed.trim().into())
    }
}
