//! One module for each command.

pub mod balance;
pub mod check;
pub mod compare;
pub mod completions;
pub mod list;
pub mod merge;
pub mod new;
pub mod odds;
pub mod replay;
pub mod report;
pub mod rules;
pub mod run;
pub mod schema;
pub mod shard;
pub mod show;
pub mod study;
pub mod sweep;
pub mod worth;

use serde_json::{Map, Value};

/// What a command has to say, both for people and for programs.
pub struct Answer {
    text: String,
    json: Value,
    pub exit_code: u8,
}

impl Answer {
    pub fn new(text: String, json: Value) -> Self {
        Self { text, json, exit_code: 0 }
    }

    pub fn render(&self, json: bool) -> String {
        if !json {
            return self.text.clone();
        }
        let mut object = Map::from_iter([("format".to_owned(), fuego_report::FORMAT.into())]);
        object.extend(self.json.as_object().cloned().unwrap_or_default());
        Value::Object(object).to_string()
    }
}
