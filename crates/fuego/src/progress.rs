//! Shows how far the games have got: as a bar on a terminal, and otherwise as a line now and then.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fuego_report::text;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::note;

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new(label: String) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left")
            .expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_message(label).with_finish(ProgressFinish::AndClear);
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub fn expect(&self, games: u64) {
        self.bar.set_length(games);
    }

    /// Counts games that this process does not have to play, and that so say nothing of its speed.
    pub fn spare(&self, games: u64) {
        self.bar.inc(games);
        self.bar.reset_eta();
    }

    pub fn played(&self, games: u64) {
        self.bar.inc(games);
        if self.bar.is_hidden()
            && let Ok(mut last_line) = self.last_line.try_lock()
            && last_line.elapsed() >= BETWEEN_LINES
        {
            *last_line = Instant::now();
            let [done, all] = [self.bar.position(), self.bar.length().unwrap_or(0)].map(text::count);
            note(format_args!("{}: {done} of about {all} games", self.bar.message()));
        }
    }
}
