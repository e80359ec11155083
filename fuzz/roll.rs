//! Any roll is refused, or has odds that add up to 1.
#![no_main]

use std::sync::LazyLock;

use fuego_scenario::{Changes, Ruleset, Throw, parse_volley};

static RULESET: LazyLock<Ruleset> = LazyLock::new(|| Ruleset::load("crossfire", &Changes::default()).unwrap());

libfuzzer_sys::fuzz_target!(|roll: &str| {
    let rules = &RULESET.rules.fire;
    if let Ok(volley) = parse_volley(roll, rules) {
        let odds = Throw::odds(&volley, rules).0;
        assert!((odds.iter().sum::<f64>() - 1.0).abs() < 1e-9 && odds.iter().all(|&chance| chance > -1e-9));
    }
});
