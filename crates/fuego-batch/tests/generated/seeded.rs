//! Property tests try the same few cases every time, unless they are asked for more.

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub fn config(usual_cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 300, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        (config.cases, config.rng_seed) = (usual_cases, RngSeed::Fixed(1));
    }
    config
}
