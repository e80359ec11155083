//! The files that a command reads. They are noted as they are read, so that the command can be carried on
//! where they do not exist: on another machine, or by `fuego merge`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

/// The text of each file, by its path as it was opened.
pub type Files = BTreeMap<String, String>;

static READ: Mutex<Files> = Mutex::new(Files::new());
static LENT: OnceLock<Files> = OnceLock::new();

/// All that this process has read.
pub fn read_so_far() -> Files {
    READ.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// From now on these are the only files that there are. Only the first call counts.
pub fn lend(files: Files) {
    LENT.get_or_init(|| files);
}

pub(crate) fn lent(path: &Path) -> Option<&'static str> {
    LENT.get()?.get(&*path.to_string_lossy()).map(String::as_str)
}

pub(crate) fn note(path: &Path, text: &str) {
    READ.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_string_lossy().into_owned(), text.to_owned());
}

pub(crate) fn exists(path: &Path) -> bool {
    if LENT.get().is_some() { lent(path).is_some() } else { path.exists() }
}

pub(crate) fn is_file(path: &Path) -> bool {
    if LENT.get().is_some() { lent(path).is_some() } else { path.is_file() }
}
