//! Any scenario file is loaded or refused.
#![no_main]

use fuego_scenario::{Changes, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(problem) = Scenario::from_text("fuzz", text, &Changes::default()) {
        assert!(!problem.summary().is_empty());
    }
});
