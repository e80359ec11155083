//! Shows how far the games have got, as a bar on a terminal and otherwise as a line now and then, and listens for Ctrl-C.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use fuego_analysis::{Estimates, Monitor};
use fuego_report::text;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::end_as_interrupted;
use crate::stderr::{note, warn};

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct ProgressMonitor {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
    is_interrupted: Arc<AtomicBool>,
    /// The bar has gone over from the base's score to the doubt in the differences.
    shows_differences: AtomicBool,
}

impl ProgressMonitor {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {human_pos}/{human_len} games, {eta} left{msg}")
            .expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            last_line: Mutex::new(Instant::now()),
            is_interrupted: Arc::default(),
            shows_differences: false.into(),
        }
    }

    /// From now on, a first Ctrl-C lets the games under way finish and be saved. A second does not wait.
    pub fn listen_for_ctrl_c(&self) {
        let flag = self.is_interrupted.clone();
        let listening = ctrlc::set_handler(move || match flag.swap(true, Relaxed) {
            false => note("\nFinishing the games under way. Ctrl-C again stops at once."),
            true => end_as_interrupted(),
        });
        if let Err(error) = listening {
            warn(format_args!("Ctrl-C will not save partial results: {error}"));
        }
    }
}

impl Monitor for ProgressMonitor {
    fn begin_stage(&self, label: &str) {
        self.bar.reset();
        self.bar.set_prefix(text::printable(label));
        self.bar.set_message("");
        self.shows_differences.store(false, Relaxed);
    }

    fn expect(&self, games: u64) {
        self.bar.set_length(games);
    }

    fn played(&self, games: u64) {
        self.bar.inc(games);
        if self.bar.is_hidden()
            && let Ok(mut last_line) = self.last_line.try_lock()
            && last_line.elapsed() >= BETWEEN_LINES
        {
            *last_line = Instant::now();
            let [done, all] = [self.bar.position(), self.bar.length().unwrap_or(0)].map(text::count);
            note(format_args!("{}: {done} of about {all} games", self.bar.prefix()));
        }
    }

    fn skipped(&self, games: u64) {
        self.bar.inc(games);
        self.bar.reset_eta();
    }

    fn wants_estimates(&self) -> bool {
        !self.bar.is_hidden()
    }

    /// One line has room only for the scenario as it stands.
    fn estimates(&self, so_far: &Estimates) {
        let is_base = so_far.variant == "base" && so_far.case.is_none() && !self.shows_differences.load(Relaxed);
        if let Some((side, score)) = so_far.scores.first().filter(|_| is_base) {
            self.bar.set_message(format!("; {} {}", text::printable(side), text::estimate(score)));
        }
    }

    fn narrowed(&self, margin: f64) {
        self.shows_differences.store(true, Relaxed);
        self.bar.set_message(format!("; differences within {:.1} points", 100.0 * margin));
    }

    fn is_cancelled(&self) -> bool {
        self.is_interrupted.load(Relaxed)
    }
}
