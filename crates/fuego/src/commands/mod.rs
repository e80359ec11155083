//! One module for each command.

pub mod list;
pub mod odds;
pub mod replay;
pub mod rules;
pub mod run;
pub mod show;

use serde_json::{Map, Value};

/// What a command has to say, both for people and for programs.
pub struct Answer {
    text: String,
    json: Value,
}

impl Answer {
    pub fn render(self, json: bool) -> String {
        if !json {
            return self.text;
        }
        let mut object = Map::from_iter([("format".to_owned(), fuego_report::FORMAT.into())]);
        if let Value::Object(fields) = self.json {
            object.extend(fields);
        }
        Value::Object(object).to_string()
    }
}

/// The word that files use for a morale, an allegiance and the like.
fn word(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}
