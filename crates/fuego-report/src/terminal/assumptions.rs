//! The assumed rules that came into play in a run.

use fuego_analysis::Summary;
use fuego_core::assumed::Assumed;

use crate::text;

/// A rule is common if it came into play in this share of the games.
const COMMON: f64 = 0.1;

pub(crate) fn assumptions(run: &Summary) -> String {
    let (common, rare): (Vec<_>, Vec<_>) =
        run.assumed.iter().partition(|&&(_, games)| games as f64 >= COMMON * run.games as f64);
    let ids = |rules: &[(Assumed, u64)]| Vec::from_iter(rules.iter().map(|(rule, _)| rule.name())).join(", ");
    let seldom = format!("in under {} of games, {}", text::percent(COMMON, 0), ids(&rare));
    let listed = match (common.is_empty(), rare.is_empty()) {
        (true, true) => return "No assumed rule came into play.".to_owned(),
        (false, true) => ids(&common),
        (true, false) => seldom,
        (false, false) => format!("{}; and {seldom}", ids(&common)),
    };
    format!(
        "Assumed rules that came into play: {listed}.\n`fuego rules --find ID` explains one. `fuego audit` says how far they, and the players, could move the verdict."
    )
}
