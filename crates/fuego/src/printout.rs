//! What a command has to say, both for people and for programs.

use serde_json::{Map, Value};

pub struct Printout {
    text: String,
    json: Value,
    pub exit_code: u8,
}

impl Printout {
    pub fn new(text: String, json: Value) -> Self {
        Self { text, json, exit_code: 0 }
    }

    pub fn with_exit_code(self, exit_code: u8) -> Self {
        Self { exit_code, ..self }
    }

    /// Adds a last paragraph, and a key to the JSON.
    pub fn and(mut self, paragraph: &str, key: &str, value: Value) -> Self {
        self.json[key] = value;
        Self { text: format!("{}\n\n{paragraph}", self.text), ..self }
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
