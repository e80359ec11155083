//! Holds a document against its schema. Keys and words get their usual spelling, and every mistake is noted and
//! patched over, so that the rest can still be checked.

use serde_json::Value as Schema;
use toml::{Table, Value};

use crate::document::{Assignment, Document};
use crate::spelling::{find, likeness, nearest};
use crate::syntax::USE_A_POINT;
use crate::{Problem, Problems, pattern};

/// Two words this alike are taken to be one, misspelt.
const SLIP: f64 = 0.7;

fn words(schema: &Schema) -> impl Iterator<Item = &str> + Clone {
    schema["enum"].as_array().into_iter().flatten().filter_map(Schema::as_str)
}

fn keys(schema: &Schema) -> impl Iterator<Item = &str> + Clone {
    schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys()).map(String::as_str)
}

fn is_of_type(value: &Value, schema: &Schema) -> bool {
    let Some(kind) = schema["type"].as_str() else {
        return schema["anyOf"].as_array().is_none_or(|choices| choices.iter().any(|each| is_of_type(value, each)));
    };
    match value {
        Value::String(_) => kind == "string",
        Value::Integer(_) => kind == "integer" || kind == "number",
        Value::Float(_) => kind == "number",
        Value::Boolean(_) => kind == "boolean",
        // A table with fixed keys may be written as the list of its values.
        Value::Array(_) => kind == "array" || schema["properties"].is_object(),
        Value::Table(_) => kind == "object",
        Value::Datetime(_) => false,
    }
}

/// What a value should be, in words, and a value that is.
fn expected(schema: &Schema) -> (String, Value) {
    if let Some(choices) = schema["anyOf"].as_array() {
        let (words, values): (Vec<_>, Vec<_>) = choices.iter().map(expected).unzip();
        return (words.join(", or "), values[0].clone());
    }
    let plain = |words: &str, value: Value| (words.to_owned(), value);
    match (schema["type"].as_str().unwrap_or_default(), schema["minimum"].as_i64(), schema["maximum"].as_i64()) {
        ("integer", Some(least), Some(most)) => (format!("a whole number from {least} to {most}"), 1.into()),
        ("integer", Some(least), None) => (format!("a whole number, {least} or more"), 1.into()),
        ("integer", ..) => plain("a whole number", 1.into()),
        ("number", ..) => plain("a number", 1.into()),
        ("boolean", ..) => plain("true or false", false.into()),
        ("string", ..) => plain("text in quotes", words(schema).next().unwrap_or_default().into()),
        ("array", ..) => match schema["minItems"].as_u64() {
            Some(length) => (
                format!("a list of {length} in square brackets"),
                vec![expected(&schema["items"]).1; length as usize].into(),
            ),
            None => plain("a list in square brackets", Value::Array(Vec::new())),
        },
        _ => plain("a table", Table::new().into()),
    }
}

fn fits(value: &Value, schema: &Schema) -> bool {
    let within = |number: i64, [least, most]: [&str; 2]| {
        schema[least].as_i64().is_none_or(|least| number >= least)
            && schema[most].as_i64().is_none_or(|most| number <= most)
    };
    is_of_type(value, schema)
        && value.as_integer().is_none_or(|number| within(number, ["minimum", "maximum"]))
        && value.as_array().is_none_or(|items| within(items.len() as i64, ["minItems", "maxItems"]))
}

/// Puts together two tables whose names were spelt differently. Gives a key that both have.
fn join(table: &mut Table, key: String, value: Value) -> Option<String> {
    match (table.get_mut(&key), value) {
        (None, value) => table.insert(key, value).and(None),
        (Some(Value::Table(first)), Value::Table(second)) => {
            second.into_iter().find_map(|(key, value)| join(first, key, value))
        }
        _ => Some(key),
    }
}

struct Reader<'a> {
    document: &'a Document,
    problems: &'a Problems,
    /// Otherwise it only respells, since a later layer may yet replace what is wrong.
    is_final: bool,
    steps: Vec<String>,
}

impl Reader<'_> {
    fn at(&self) -> Vec<&str> {
        self.steps.iter().map(String::as_str).collect()
    }

    fn complain(&self, problem: impl FnOnce(&[&str]) -> Problem) {
        if !self.problems.is_full() {
            self.problems.add_patched(problem(&self.at()));
        }
    }

    fn inside<T>(&mut self, step: String, work: impl FnOnce(&mut Self) -> T) -> T {
        self.steps.push(step);
        let result = work(self);
        self.steps.pop();
        result
    }

    fn value(&mut self, value: &mut Value, schema: &Schema) {
        if let Some(whole) = self.as_whole(value).filter(|whole| !is_of_type(value, schema) && fits(whole, schema)) {
            *value = whole;
        }
        let choices = schema["anyOf"].as_array().into_iter().flatten();
        let chosen = choices.into_iter().find(|choice| is_of_type(value, choice)).unwrap_or(schema);
        if chosen["type"] == "string" && !value.is_str() {
            self.take_as_typed(value);
        }
        if !fits(value, chosen) {
            return self.misfit(value, schema);
        }
        match value {
            Value::String(word) if chosen["enum"].is_array() => self.word(word, chosen),
            Value::Table(table) if chosen["type"] == "object" => self.table(table, chosen),
            Value::Array(items) if chosen["items"].is_object() => {
                for (item, number) in items.iter_mut().zip(1..) {
                    self.inside(format!("{number}"), |reader| reader.value(item, &chosen["items"]));
                }
            }
            _ => {}
        }
    }

    /// `5.0` is 5. But `5.000` may be 5000, so it is left to be refused.
    fn as_whole(&self, value: &Value) -> Option<Value> {
        let number = value.as_float().filter(|number| number.fract() == 0.0 && number.abs() < 1e15)?;
        (!pattern!(r"\.000\b").is_match(self.document.origin(&self.at()).text())).then(|| (number as i64).into())
    }

    /// Text needs no quotes on a command line, even if it looks like a number.
    fn take_as_typed(&self, value: &mut Value) {
        let origin = self.document.origin(&self.at());
        if let Some((_, typed)) = origin.text().split_once('=').filter(|_| origin.is_argument())
            && !value.is_table()
            && Assignment::value_of(typed) == *value
        {
            *value = typed.trim().into();
        }
    }

    fn misfit(&self, value: &mut Value, schema: &Schema) {
        if !self.is_final {
            return;
        }
        let (wanted, patch) = expected(schema);
        self.complain(|at| {
            let origin = self.document.origin(at);
            let problem = origin.problem(format!("`{}`: expected {wanted}, not {value}", at.join(".")));
            match schema["description"].as_str() {
                _ if pattern!("[0-9],[0-9]").is_match(origin.text()) => problem.help(USE_A_POINT),
                _ if pattern!(r"[0-9]\.[0-9]{3}$").is_match(origin.text()) => {
                    problem.help("if the point marks thousands, leave it out")
                }
                Some(meaning) => problem.help(meaning),
                None => problem,
            }
        });
        *value = patch;
    }

    fn word(&self, word: &mut String, schema: &Schema) {
        if words(schema).any(|known| known == word) {
            return;
        }
        if let Some(known) = find(word, words(schema)) {
            *word = known.to_owned();
        } else if self.is_final && !self.problems.is_full() {
            self.complain(|at| {
                self.document
                    .problem(at, format!("`{}` cannot be \"{word}\"", at.join(".")))
                    .suggest(word, words(schema))
            });
            *word = nearest(word, words(schema)).unwrap_or_default().to_owned();
        }
    }

    /// The key that is meant by one that a table does not know, if the value is to be kept.
    fn stray(&mut self, key: String, schema: &Schema, is_free: impl Fn(&str) -> bool) -> Option<String> {
        if self.problems.is_full() {
            return None;
        }
        if let Some(known) = find(&key, keys(schema)) {
            return Some(known.to_owned());
        }
        if !self.is_final {
            return Some(key);
        }
        self.inside(key.clone(), |reader| {
            let unknown =
                |at: &[&str]| reader.document.key_origin(at).problem(format!("unknown key `{}`", at.join(".")));
            reader.complain(|at| match at {
                ["rules"] if schema["properties"]["fire"].is_object() => {
                    unknown(at).help("a rule file has no `[rules]` heading; start with the settings themselves")
                }
                ["kind"] => unknown(at).help("only a scenario has it; is this the file that you meant?"),
                _ => unknown(at).suggest(&key, keys(schema)),
            });
        });
        nearest(&key, keys(schema)).filter(|known| likeness(&key, known) > SLIP && is_free(known)).map(str::to_owned)
    }

    fn table(&mut self, table: &mut Table, schema: &Schema) {
        let is_stray = |key: &str| schema["additionalProperties"] == false && schema["properties"].get(key).is_none();
        let mut misspelt = Vec::new();
        if table.keys().any(|key| is_stray(key)) {
            let written = std::mem::take(table);
            let taken = Vec::from_iter(keys(schema).filter(|&key| written.contains_key(key)));
            for (key, value) in written {
                let is_free = |known: &str| !taken.contains(&known) && !table.contains_key(known);
                let meant = if is_stray(&key) { self.stray(key.clone(), schema, is_free) } else { Some(key.clone()) };
                let Some(meant) = meant else { continue };
                misspelt.extend((self.is_final && meant != key).then(|| meant.clone()));
                if let Some(twice) = join(table, meant, value) {
                    let origin = self.inside(key, |reader| reader.document.key_origin(&reader.at()));
                    self.problems.add_patched(
                        origin
                            .problem(format!("`{twice}` is given twice, spelt in two ways"))
                            .help("keep to one spelling"),
                    );
                }
            }
        }
        for (key, value) in table.iter_mut().filter(|(key, _)| !misspelt.contains(key)) {
            let inner = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            self.inside(key.clone(), |reader| reader.value(value, inner));
        }
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Schema::as_str);
        for key in required.filter(|&key| self.is_final && !table.contains_key(key)) {
            self.complain(|at| {
                let problem = self.document.missing(at, key);
                schema["properties"][key]["description"]
                    .as_str()
                    .map_or(problem.clone(), |meaning| problem.help(meaning))
            });
        }
    }
}

impl Document {
    fn hold_against(&mut self, schema: &Schema, is_final: bool, problems: &Problems) {
        let mut table = std::mem::take(&mut self.table);
        Reader { document: self, problems, is_final, steps: Vec::new() }.table(&mut table, schema);
        self.table = table;
    }

    pub fn respell(&mut self, schema: &Schema, problems: &Problems) {
        self.hold_against(schema, false, problems);
    }

    /// Call it once the document has been respelt.
    pub fn proofread(&mut self, schema: &Schema, problems: &Problems) {
        self.hold_against(schema, true, problems);
    }
}
