//! Ctrl-C. The first lets the games under way finish and be saved; the second does not wait.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::failure::{note, warn};

pub const EXIT_CODE: u8 = 130;

static HAS_COME: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let listening = ctrlc::set_handler(|| match HAS_COME.swap(true, Relaxed) {
        false => note("\nFinishing the games under way. Ctrl-C again stops at once."),
        true => std::process::exit(EXIT_CODE.into()),
    });
    if let Err(error) = listening {
        warn(format_args!("Ctrl-C will not save partial results: {error}"));
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}
