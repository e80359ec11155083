//! Any force list is counted or refused.
#![no_main]

use std::sync::LazyLock;

use fuego_scenario::{Changes, Ruleset, count_force};

static RULESET: LazyLock<Ruleset> = LazyLock::new(|| Ruleset::load("fuego-cruzado", &Changes::default()).unwrap());

libfuzzer_sys::fuzz_target!(|list: &str| {
    match count_force(list, &RULESET.rules) {
        Ok(stands) => assert!(stands <= fuego_core::stands::MAX_STANDS_PER_SIDE),
        Err(problem) => assert!(problem.summary().contains("of the force list")),
    }
});
