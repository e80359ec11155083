//! Closer looks at one run: by role and sector, by table, and beside a club's own games.

use fuego_batch::stats::RISK;
use fuego_batch::{Group, Observed, Rate, TableEffect, table_effects};
use fuego_core::battle::Party;

use crate::{Run, Sheet, text};

impl Run<'_> {
    /// The ambusher's score when he is each side, and in each sector. `None` if there is no ambush.
    pub fn breakdown(&self) -> Option<String> {
        let row = |rate: &Rate| {
            let label = match (rate.group, rate.party) {
                (Group::Ambusher(side), party) if party == Party::Side(side) => {
                    format!("{} ambushing", self.name(party))
                }
                (Group::Sector(number), Party::Ambusher) => format!("in sector {number}"),
                _ => return None,
            };
            Some([label, text::count(rate.games()), text::estimate(&rate.score)])
        };
        self.rate_of(Party::Ambusher)
            .map(|_| text::table(&["", ">games", ">score of the ambusher"], self.rates.iter().filter_map(row)))
    }

    pub(crate) fn table_effects(&self) -> Vec<String> {
        let line = |TableEffect { party, share, spread }| {
            format!(
                "Tables: they cause {} of the variation in the score of {}; a typical one moves it {:.0} points.",
                text::estimate(&share),
                self.name(party),
                100.0 * spread
            )
        };
        table_effects(&self.played, &self.tally).into_iter().map(line).collect()
    }

    /// How likely a party's record on a real table is, as a sheet and in words.
    pub fn beside_record(&self, party: Party, record: &Observed) -> (Sheet, String) {
        let (name, found) = (self.name(party), self.rate_of(party).and_then(|rate| record.likelihood(&rate.results)));
        let sheet = self
            .sheet("observed", &[()])
            .text("side", |_| name)
            .whole("wins", |_| record.wins)
            .optional_whole("draws", |_| record.draws)
            .whole("losses", |_| record.losses)
            .optional_fraction("probability", |_| Some(found?.exactly))
            .optional_fraction("as_extreme", |_| Some(found?.as_extreme))
            .done();
        let Some(found) = found else {
            return (sheet, "No simulated game was decided, so your record cannot be weighed.".to_owned());
        };
        let chance = |chance: f64| {
            if chance < 0.001 { "under 0.1%".to_owned() } else { text::percent(chance, usize::from(chance < 0.1)) }
        };
        let typed = Vec::from_iter(
            [Some(record.wins), record.draws, Some(record.losses)].into_iter().flatten().map(|count| count.to_string()),
        );
        // A record can be odd in either direction, so each gets half the risk.
        let advice = match found.as_extreme {
            chance if chance < RISK / 2.0 => {
                "Luck hardly explains that: look for a difference in the rules, the table or the players."
            }
            _ if found.as_drawish < RISK / 5.0 => {
                "Luck hardly explains so many draws: check that the victory conditions are the ones you play."
            }
            chance if chance < 2.0 * RISK => {
                "That is unusual, but luck can explain it. Play a few more before you change anything."
            }
            _ => "Luck can explain that, so it is no reason to doubt the simulation or to change the scenario.",
        };
        let words = format!(
            "If the simulated rate is right, {name} gets exactly {} in {} of runs of {} {}games, and does that {} in {}.\n{advice}",
            typed.join("-"),
            chance(found.exactly),
            record.games(),
            if record.draws.is_none() { "decided " } else { "" },
            if found.is_better { "well or better" } else { "badly or worse" },
            chance(found.as_extreme),
        );
        (sheet, words)
    }
}
