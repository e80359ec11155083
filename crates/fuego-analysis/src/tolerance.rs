//! How far a metric can move and still be the same, as a request or a suite says it.

use fuego_batch::{Metric, Tolerance, Tolerances};
use fuego_scenario::Problem;
use fuego_scenario::spelling::fold;

/// Sets one metric's tolerance from `3` or `15%`.
pub(crate) fn set_tolerance(tolerances: &mut Tolerances, metric: &str, amount: &str) -> Result<(), Problem> {
    let unknown =
        || Problem::new(format!("there is no metric `{metric}`")).suggest(metric, Metric::ALL.map(Metric::name));
    let metric = Metric::ALL.into_iter().find(|each| fold(each.name()) == fold(metric)).ok_or_else(unknown)?;
    let wrong = || Problem::new(format!("a tolerance is above 0, as in 2.5 or \"15%\", and cannot be `{amount}`"));
    let number = amount
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| *number > 0.0 && *number < 1e100)
        .ok_or_else(wrong)?;
    tolerances.0[metric as usize] =
        if amount.ends_with('%') { Tolerance::Percent(number) } else { Tolerance::Points(number) };
    Ok(())
}

/// Applies each `METRIC=AMOUNT`.
pub(crate) fn with_tolerances(mut tolerances: Tolerances, settings: &[String]) -> Result<Tolerances, Problem> {
    for text in settings {
        let malformed = || Problem::new(format!("`--tolerance {text}` is not METRIC=AMOUNT"));
        let (metric, amount) = text.split_once('=').ok_or_else(malformed)?;
        set_tolerance(&mut tolerances, metric.trim(), amount.trim())?;
    }
    Ok(tolerances)
}
