//! Prints the seconds from asking about a scenario to its first estimate, and to the end of its first 64 games.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fuego_analysis::{Estimates, Monitor, Question, Setup, run};
use fuego_batch::{Length, Lineup, Match};
use fuego_scenario::{Changes, Scenario};

struct Stopwatch {
    began: Instant,
    first_estimate: OnceLock<Duration>,
}

impl Monitor for Stopwatch {
    fn wants_estimates(&self) -> bool {
        true
    }

    fn estimates(&self, _: &Estimates) {
        self.first_estimate.get_or_init(|| self.began.elapsed());
    }

    fn is_cancelled(&self) -> bool {
        self.first_estimate.get().is_some()
    }
}

fn to_first_estimate(name: &str) -> Duration {
    let stopwatch = Stopwatch { began: Instant::now(), first_estimate: OnceLock::new() };
    run::Request { setup: Setup::of(name), ..Default::default() }.ask(&stopwatch).expect("it can be played");
    stopwatch.first_estimate.into_inner().expect("a run gives an estimate")
}

fn to_load_and_play(name: &str) -> Duration {
    let (began, scenario) = (Instant::now(), Scenario::load(name, &Changes::default()).expect("it can be loaded"));
    let played = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed: 0 };
    fuego_batch::run(&played, Length::Games(64), &mut ()).expect("it can be played");
    began.elapsed()
}

fn main() {
    let name = std::env::args().nth(1).expect("give a scenario");
    // The first load also reads what all later ones share.
    to_load_and_play(&name);
    println!("{} {}", to_first_estimate(&name).as_secs_f64(), to_load_and_play(&name).as_secs_f64());
}
