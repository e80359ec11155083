//! Closer looks at one run: by role and sector, and beside a club's own games.

use fuego_analysis::Summary;
use fuego_analysis::run::Luck;
use fuego_batch::{Group, Likelihood, Observed, Rate};
use fuego_core::battle::Party;

use crate::text;

/// The ambusher's score when he is each side, and in each sector.
pub(crate) fn breakdown(run: &Summary) -> String {
    let row = |rate: &Rate| {
        let label = match (rate.group, rate.party) {
            (Group::Ambusher(side), party) if party == Party::Side(side) => format!("{} ambushing", run.name(party)),
            (Group::Sector(number), Party::Ambusher) => format!("in sector {number}"),
            _ => return None,
        };
        Some([label, text::count(rate.games()), text::estimate(&rate.score)])
    };
    text::table(&["", ">games", ">score of the ambusher"], run.rates.iter().filter_map(row))
}

/// How likely the record of the party with this name is.
pub(crate) fn real_games(name: &str, record: &Observed, weighed: Option<(Likelihood, Luck)>) -> String {
    let Some((found, luck)) = weighed else {
        return "No simulated game was decided, so your record cannot be weighed.".to_owned();
    };
    let chance = |chance: f64| {
        if chance < 0.001 { "under 0.1%".to_owned() } else { text::percent(chance, usize::from(chance < 0.1)) }
    };
    let counts = [Some(record.wins), record.draws, Some(record.losses)].into_iter().flatten();
    let advice = match luck {
        Luck::HardlyExplainsScore => {
            "Luck hardly explains that: look for a difference in the rules, the table or the players."
        }
        Luck::HardlyExplainsDraws => {
            "Luck hardly explains so many draws: check that the victory conditions are the ones you play."
        }
        Luck::Unusual => "That is unusual, but luck can explain it. Play a few more before you change anything.",
        Luck::Explains => {
            "Luck can explain that, so it is no reason to doubt the simulation or to change the scenario."
        }
    };
    format!(
        "If the simulated rate is right, {name} gets exactly {} in {} of runs of {} {}games, and does that {} in {}.\n{advice}",
        Vec::from_iter(counts.map(|count| count.to_string())).join("-"),
        chance(found.exactly),
        record.games(),
        if record.draws.is_none() { "decided " } else { "" },
        if found.is_better { "well or better" } else { "badly or worse" },
        chance(found.as_extreme),
    )
}
