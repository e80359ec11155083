//! Numbers as users type them.

use fuego_analysis::MOST_GAMES;
use fuego_analysis::run::MOST_OBSERVED;
use fuego_batch::Observed;

/// The digits of a number that has this mark between its thousands.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let is_grouped = (1..=3).contains(&first.len()) && rest.split(mark).all(|group| group.len() == 3);
    Some(text.replace(mark, "")).filter(|digits| is_grouped && digits.bytes().all(|digit| digit.is_ascii_digit()))
}

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1M` or `50k`.
pub fn game_count(text: &str) -> Result<u64, String> {
    let text = text.trim();
    if let (Some(thousands), Ok(decimal)) = (ungrouped(text, '.'), text.parse::<f64>()) {
        return Err(format!("this could mean {thousands} or {decimal}; write the number with no point in it"));
    }
    let whole = [',', '.', ' '].into_iter().find_map(|mark| ungrouped(text, mark));
    let plain = whole.unwrap_or_else(|| text.replace('_', "").to_lowercase());
    let (digits, scale) = [("k", 1e3), ("m", 1e6)]
        .into_iter()
        .find_map(|(suffix, scale)| Some((plain.strip_suffix(suffix)?, scale)))
        .unwrap_or((&plain, 1.0));
    let games = digits.parse::<f64>().map(|number| number * scale).unwrap_or(f64::NAN);
    match (1.0..=MOST_GAMES as f64).contains(&games) && (games - games.round()).abs() < 1e-6 {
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
        .filter(|record| (1..=MOST_OBSERVED).contains(&record.games()))
        .ok_or_else(|| format!("expected WINS-LOSSES or WINS-DRAWS-LOSSES, of 1 to {MOST_OBSERVED} games, such as 0-4"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_counts_read_as_people_write_them() {
        for text in ["1000000", "1_000_000", "1M", "1000k", "1m", "1,000,000", "1.000.000", "1 000 000"] {
            assert_eq!(game_count(text), Ok(1_000_000));
        }
        assert_eq!(game_count("2.5k"), Ok(2500));
        assert!(["0", "-5", "1.5", "lots", "", "nan", "1e30", "10,00"].iter().all(|text| game_count(text).is_err()));
    }

    #[test]
    fn a_point_that_could_mark_thousands_is_not_guessed_at() {
        assert!(game_count("10.000").unwrap_err().contains("could mean 10000 or 10;"));
        assert!(game_count("2.500").unwrap_err().contains("could mean 2500 or 2.5;"));
    }
}
