//! Numbers as users type them.

use fuego_batch::{Metric, Observed, Tolerance, Tolerances};
use fuego_scenario::Problem;
use fuego_scenario::spelling::fold;

/// Reads `1000000`, `1_000_000`, `1M` or `50k`.
pub fn game_count(text: &str) -> Result<u64, String> {
    let plain = text.replace('_', "").to_lowercase();
    let (digits, scale) = [("k", 1e3), ("m", 1e6)]
        .into_iter()
        .find_map(|(suffix, scale)| Some((plain.strip_suffix(suffix)?, scale)))
        .unwrap_or((&plain, 1.0));
    let games = digits.parse::<f64>().map(|number| number * scale).unwrap_or(f64::NAN);
    match (1.0..=1e12).contains(&games) && (games - games.round()).abs() < 1e-6 {
        true => Ok(games.round() as u64),
        false => {
            Err("expected a whole number of games from 1 to a million million, such as 1000, 50k or 1M".to_owned())
        }
    }
}

/// Reads a percentage as a fraction.
pub fn percentage(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse::<f64>().ok().filter(|points| (0.0..=100.0).contains(points));
    points
        .map(|points| points / 100.0)
        .ok_or_else(|| "expected a percentage from 0 to 100, with a point for decimals and not a comma".to_owned())
}

/// Reads `0-4` or `1-1-2`.
pub fn record(text: &str) -> Result<Observed, String> {
    let counts: Option<Vec<u16>> = text.split(['-', '–']).map(|count| count.trim().parse().ok()).collect();
    let record = match counts.as_deref() {
        Some(&[wins, losses]) => Some(Observed { wins: wins.into(), draws: None, losses: losses.into() }),
        Some(&[wins, draws, losses]) => {
            Some(Observed { wins: wins.into(), draws: Some(draws.into()), losses: losses.into() })
        }
        _ => None,
    };
    record
        .filter(|record| (1..=1000).contains(&record.games()))
        .ok_or_else(|| "expected WINS-LOSSES or WINS-DRAWS-LOSSES, of 1 to 1000 games, such as 0-4".to_owned())
}

/// Sets one metric's tolerance from `3` or `15%`.
pub fn set_tolerance(tolerances: &mut Tolerances, metric: &str, amount: &str) -> Result<(), Problem> {
    let unknown =
        || Problem::new(format!("there is no metric `{metric}`")).suggest(metric, Metric::ALL.map(Metric::name));
    let metric = Metric::ALL.into_iter().find(|each| fold(each.name()) == fold(metric)).ok_or_else(unknown)?;
    let wrong = || Problem::new(format!("a tolerance is above 0, as in 2.5 or \"15%\", and cannot be `{amount}`"));
    let number = amount
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| *number > 0.0 && number.is_finite())
        .ok_or_else(wrong)?;
    tolerances.0[metric as usize] =
        if amount.ends_with('%') { Tolerance::Percent(number) } else { Tolerance::Points(number) };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_counts_read_as_people_write_them() {
        for text in ["1000000", "1_000_000", "1M", "1000k", "1m"] {
            assert_eq!(game_count(text), Ok(1_000_000));
        }
        assert_eq!(game_count("2.5k"), Ok(2500));
        assert!(["0", "-5", "1.5", "lots", "", "nan", "1e30"].iter().all(|text| game_count(text).is_err()));
    }
}
