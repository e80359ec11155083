//! What a command has to say, both for people and for programs.

use std::io::{self, BufWriter, ErrorKind, Write};

use fuego_report::frames::Table;
use fuego_report::text::printable;
use serde_json::{Value, json};

use crate::failure::Failure;

pub struct Printout {
    text: String,
    json: Value,
    /// They follow in the JSON, each under its name. They can be large, so they are written a row at a time.
    tables: Vec<Table>,
    pub exit_code: u8,
}

/// JSON lets some control characters through, which a terminal would obey.
fn escaped(value: &Value) -> String {
    let text = value.to_string();
    match text.is_ascii() && !text.contains('\x7f') {
        true => text,
        false => String::from_iter(text.chars().map(|each| match each.is_control() {
            true => format!("\\u{:04x}", u32::from(each)),
            false => each.to_string(),
        })),
    }
}

impl Printout {
    pub fn new(text: String, json: Value) -> Self {
        Self { text, json, tables: Vec::new(), exit_code: 0 }
    }

    pub fn with_tables(self, tables: Vec<Table>) -> Self {
        Self { tables, ..self }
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
        let mut out = BufWriter::new(io::stdout().lock());
        let written = if json { self.write_json(&mut out) } else { writeln!(out, "{}", printable(&self.text)) };
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            _ => Ok(()),
        }
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\"format\":{}", fuego_report::FORMAT)?;
        let is_own = |key: &str| key != "format" && self.tables.iter().all(|table| table.name != key);
        for (key, value) in self.json.as_object().into_iter().flatten().filter(|(key, _)| is_own(key)) {
            write!(out, ",{}:{}", json!(key), escaped(value))?;
        }
        for table in &self.tables {
            write!(out, ",{}:[", json!(table.name))?;
            for (number, row) in table.rows().enumerate() {
                write!(out, "{}{}", if number == 0 { "" } else { "," }, escaped(&row.to_json()))?;
            }
            write!(out, "]")?;
        }
        writeln!(out, "}}")
    }
}
