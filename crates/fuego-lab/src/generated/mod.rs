//! Battles that nobody designed, each made from its number. A player that has never met them cannot have been fitted to them.

mod forces;
mod kinds;
mod table;

use fuego_table::{Purpose, Stream};

/// The side of the squares that each hold at most one feature.
const PLOT: usize = 7;

struct Designer {
    dice: Stream,
    /// The table's width and depth, in plots.
    plots: [usize; 2],
    ruleset: &'static str,
}

/// The text of a scenario file. Any thirty numbers in a row have the same kinds of battle.
pub fn battle(number: u64) -> String {
    let mut dice = Stream::new(number, 0, Purpose::SetUp);
    let mut designer = Designer { plots: [5 + dice.below(3), 5 + dice.below(2)], dice, ruleset: "" };
    designer.ruleset = designer.one_of(["crossfire", "fuego-cruzado", "fuego-cruzado"]);
    let (kind, terms) = match number % 10 {
        5 if number % 30 == 15 => ("Convoy", designer.convoy()),
        0 | 5 => ("Ambush", designer.ambush()),
        6 if number % 30 != 26 => ("Push", designer.push()),
        1 | 2 | 6 => ("Attack", designer.attack()),
        3 | 8 => ("Meeting", designer.meeting()),
        4 => ("Breakthrough", designer.breakthrough()),
        7 => ("Raid", designer.raid()),
        _ => ("Last chance", designer.last_chance()),
    };
    format!("kind = \"battle\"\nname = \"{kind} {number}\"\nruleset = \"{}\"\n{terms}", designer.ruleset)
}

impl Designer {
    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.dice.below(N)]
    }

    /// The text one time in so many, and otherwise none.
    fn one_in(&mut self, times: usize, text: &str) -> String {
        if self.dice.below(times) == 0 { text.to_owned() } else { String::new() }
    }

    fn depth(&self) -> usize {
        PLOT * self.plots[1]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fuego_scenario::{Changes, Scenario};

    #[test]
    fn each_number_gives_another_battle_that_loads_without_a_warning() {
        let fingerprints = BTreeSet::from_iter((0..60).map(|number| {
            let loaded = Scenario::from_text("test", &super::battle(number), &Changes::default());
            let scenario = loaded.unwrap_or_else(|problem| panic!("{number}: {}", problem.summary()));
            assert!(scenario.warnings.is_empty(), "{number}: {}", scenario.warnings[0].summary());
            scenario.fingerprint()
        }));
        assert_eq!(fingerprints.len(), 60);
    }
}
