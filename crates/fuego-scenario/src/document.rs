//! TOML that remembers where each value came from, through any number of layers.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table, Value};

use crate::Problem;
use crate::problem::{Origin, Source};

pub(crate) const MAX_NESTING: usize = 16;

/// The steps to a value. Those into a list are numbers from 1.
type Path = Vec<String>;

pub(crate) fn path(steps: &[&str]) -> Path {
    steps.iter().map(|&step| step.to_owned()).collect()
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
        let syntax = |error: toml::de::Error| source.at(error.span().unwrap_or(0..0)).problem(error.message().trim());
        let spanned = DeTable::parse(source.text()).map_err(syntax)?;
        let mut document = Self { table: Table::new(), root: source.at(0..0), origins: BTreeMap::new() };
        document.note_table(source, spanned.get_ref(), &mut Path::new())?;
        document.table = source.text().parse().map_err(syntax)?;
        Ok(document)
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
            return Err(key.problem(format!("this is over the limit of {MAX_NESTING} levels of nesting")));
        }
        path.push(step.to_owned());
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

    /// Lays another document over this one. Tables merge, and everything else is replaced.
    pub fn layer(&mut self, over: Self) {
        merge(&mut self.table, over.table);
        self.origins.extend(over.origins);
    }

    /// Replaces or adds one value, which `origin` set.
    pub fn set(&mut self, steps: &[&str], value: Value, origin: &Origin) -> Result<(), Problem> {
        let mut root = Value::Table(std::mem::take(&mut self.table));
        let slot = steps.iter().enumerate().try_fold(&mut root, |holder, (depth, &step)| match holder {
            Value::Table(table) => Ok(table.entry(step).or_insert_with(|| Value::Table(Table::new()))),
            Value::Array(items) => {
                let count = items.len();
                let item = step.parse::<usize>().ok().and_then(|number| items.get_mut(number.checked_sub(1)?));
                item.ok_or_else(|| {
                    origin.problem(format!("`{}` is a list; name an item from 1 to {count}", steps[..depth].join(".")))
                })
            }
            _ => {
                Err(origin.problem(format!("`{}` is a single value, with no `{step}` in it", steps[..depth].join("."))))
            }
        });
        *slot? = value;
        if let Value::Table(table) = root {
            self.table = table;
        }
        let (full, origins) = (path(steps), Origins { key: origin.clone(), value: origin.clone() });
        self.origins.retain(|path, _| !path.starts_with(&full));
        for length in 1..=full.len() {
            self.origins.entry(full[..length].to_vec()).or_insert_with(|| origins.clone());
        }
        Ok(())
    }

    /// Reads the document into a typed form, with any failure put in the writer's terms.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        serde_path_to_error::deserialize(Value::Table(self.table.clone())).map_err(|error| {
            let step = |segment: &serde_path_to_error::Segment| match segment {
                serde_path_to_error::Segment::Seq { index } => (index + 1).to_string(),
                other => other.to_string(),
            };
            let steps: Path = error.path().iter().map(step).collect();
            self.explain(&steps.iter().map(String::as_str).collect::<Vec<_>>(), error.inner().message())
        })
    }

    fn explain(&self, steps: &[&str], message: &str) -> Problem {
        let key = steps.join(".");
        let mut quoted = message.split('`').skip(1).step_by(2);
        let first = quoted.next().unwrap_or_default();
        if message.starts_with("unknown field") {
            self.key_origin(steps).problem(format!("unknown key `{key}`")).suggest(first, quoted)
        } else if message.starts_with("unknown variant") {
            self.problem(steps, format!("`{key}` cannot be \"{first}\"")).suggest(first, quoted)
        } else if message.starts_with("missing field") {
            let holder = if key.is_empty() { "the file".to_owned() } else { format!("`{key}`") };
            self.key_origin(steps).problem(format!("{holder} needs the key `{first}`"))
        } else {
            const PLAIN_WORDS: [(&str, &str); 11] = [
                ("invalid type: ", "found "),
                ("invalid value: ", "found "),
                ("expected u8", "expected a whole number from 0 to 255"),
                ("expected i8", "expected a small whole number"),
                ("expected u16", "expected a whole number from 0 to 65535"),
                ("expected i16", "expected a whole number"),
                ("expected u32", "expected a whole number, 0 or more"),
                ("expected u64", "expected a whole number, 0 or more"),
                ("expected f32", "expected a number"),
                ("a sequence", "a list in square brackets"),
                ("a boolean", "true or false"),
            ];
            let message = message
                .split(", expected struct")
                .next()
                .filter(|head| *head != message)
                .map_or_else(|| message.to_owned(), |head| format!("{head}, expected a table"));
            let plain = PLAIN_WORDS.iter().fold(message, |text, (jargon, plain)| text.replace(jargon, plain));
            self.problem(steps, format!("`{key}`: {}", plain.trim()))
        }
    }
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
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
        let steps: Path = key.split('.').map(|step| step.trim().to_owned()).collect();
        if steps.iter().any(String::is_empty) || steps.len() > MAX_NESTING {
            return Err(malformed());
        }
        // Text needs no quotes on a command line.
        let value = value
            .trim()
            .parse()
            .ok()
            .filter(|value: &Value| !value.is_datetime())
            .unwrap_or_else(|| value.trim().into());
        Ok(Self { steps, value, origin })
    }
}
