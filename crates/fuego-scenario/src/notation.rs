//! Rolls as players write them: `3d6`, `3d6(6)`, `3d6+1P`, `2.5d6` and `3d6+3d6+4d6`.

use fuego_core::rules::FireRules;
use fuego_core::{Condition, Odds, Roll};

use crate::{Problem, pattern};

const MOST_DICE: u8 = 100;

/// One stand's roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub roll: Roll,
    /// One more die, which hits only on a 6.
    pub half_die: bool,
}

impl Throw {
    /// F7: a fresh target's condition after all of these.
    pub fn odds(volley: &[Self], rules: &FireRules) -> Odds {
        let after = |odds: Odds, throw: &Self| odds.then(&Odds::of_roll(throw.roll, throw.half_die, rules), rules);
        volley.iter().fold(Odds::certain(Condition::Ready), after)
    }
}

pub fn parse_volley(text: &str, rules: &FireRules) -> Result<Vec<Throw>, Problem> {
    let term = pattern!(r"^(?:([0-9]+)([.,]5)?d6(?:\(([1-6])\))?|([0-9]+)p)$");
    let problem = |cause: String| {
        Problem::new(format!("cannot read the roll `{text}`: {cause}"))
            .help("rolls look like 3d6, 3d6(6), 3d6+1P, 2.5d6 or 3d6+3d6+4d6")
    };
    let count = |digits: &str| {
        let dice = digits.parse().ok().filter(|&dice| dice <= MOST_DICE);
        dice.ok_or_else(|| problem(format!("{digits} is over the limit of {MOST_DICE} dice")))
    };
    let plain = text.to_lowercase().replace(char::is_whitespace, "").replace("+)", ")");
    let mut volley: Vec<Throw> = Vec::new();
    for part in plain.split('+') {
        let parts =
            term.captures(part).ok_or_else(|| problem(format!("`{part}` is not a number of six-sided dice")))?;
        if let Some(dice) = parts.get(1) {
            let hit_on = parts.get(3).map_or(rules.hit_on, |face| face.as_str().as_bytes()[0] - b'0');
            let roll = Roll { dice: count(dice.as_str())?, hit_on, penalty: 0, absorbed: 0 };
            volley.push(Throw { roll, half_die: parts.get(2).is_some() });
            continue;
        }
        match volley.last_mut() {
            Some(throw) if throw.half_die => {
                return Err(problem("a half die and a penalty die cannot be mixed".to_owned()));
            }
            Some(throw) if throw.roll.penalty == 0 => throw.roll.penalty = count(&parts[4])?,
            _ => return Err(problem("penalty dice follow a roll, once".to_owned())),
        }
    }
    Ok(volley)
}
