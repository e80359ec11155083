//! Notes and warnings.

use std::fmt::Display;
use std::io::Write;

use fuego_report::text::printable;

/// For text that has Fuego's own colours in it. If standard error is closed there is nobody left to tell.
pub fn note_as_it_is(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub fn note(message: impl Display) {
    note_as_it_is(&printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
