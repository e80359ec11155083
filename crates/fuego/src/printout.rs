//! What a command has to say, both for people and for programs.

use std::io::{ErrorKind, Write};

use serde_json::{Map, Value};

use crate::failure::Failure;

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

    pub fn print(&self, json: bool) -> Result<(), Failure> {
        match writeln!(std::io::stdout(), "{}", self.render(json)) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            _ => Ok(()),
        }
    }

    fn render(&self, json: bool) -> String {
        if !json {
            return self.text.clone();
        }
        let mut object = Map::from_iter([("format".to_owned(), fuego_report::FORMAT.into())]);
        object.extend(self.json.as_object().cloned().unwrap_or_default());
        Value::Object(object).to_string()
    }
}
