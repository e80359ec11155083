//! Notes and warnings.

use std::fmt::Display;
use std::io::Write;

/// If standard error is closed there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}
