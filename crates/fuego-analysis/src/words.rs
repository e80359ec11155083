//! The few turns of phrase that warnings and commentary share with reports.

use fuego_core::Contest;
use fuego_core::battle::Party;
pub use fuego_scenario::first_few;

/// A side by its name, or a role in an ambush.
pub fn party_name(sides: &[String; 2], party: Party) -> &str {
    match party {
        Party::Side(side) => &sides[side],
        Party::Ambusher => "ambusher",
        Party::Ambushed => "ambushed",
    }
}

/// The key of the stand type at this position in the rules.
pub fn type_name(contest: &Contest, kind: usize) -> &str {
    contest.rules().stand.get_index(kind).map_or("", |(key, _)| key)
}

/// The word that files use for a morale, an allegiance and the like.
pub fn word(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

pub fn percent(fraction: f64, places: usize) -> String {
    format!("{:.places$}%", 100.0 * fraction)
}

/// Such as `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        few => few.concat(),
    }
}

/// What a modifier does, such as `+1 die, on 6+`.
pub fn effects_of(modifier: &fuego_core::rules::Modifier) -> String {
    let dice = |count: i8, kind: &str| {
        (count != 0).then(|| format!("{count:+} {kind}{}", if count.abs() == 1 { "die" } else { "dice" }))
    };
    let effects = [
        dice(modifier.dice, ""),
        dice(modifier.penalty_dice, "penalty "),
        (modifier.add != 0).then(|| format!("{:+}", modifier.add)),
        modifier.hit_on.map(|needs| format!("on {needs}+")),
        modifier.forbid.then(|| "not allowed".to_owned()),
    ];
    Some(Vec::from_iter(effects.into_iter().flatten()).join(", "))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "no effect".to_owned())
}
