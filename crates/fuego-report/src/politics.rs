//! What a run says of the political game: the factions, and the sites.

use fuego_batch::Joining;
use fuego_core::politics::{Item, SiteKind};
use fuego_core::{Politics, Side};

use crate::{Run, Sheet, text};

/// What one side had of one site, in the mean game.
struct Holding {
    site: usize,
    side: Side,
    turns: f64,
    items: f64,
    strength: f64,
}

fn kind_name(kind: SiteKind) -> &'static str {
    ["radio", "church", "supply"][kind as usize]
}

impl Run<'_> {
    fn side_name(&self, side: Option<Side>) -> &str {
        side.map_or("none", |side| &self.played.contest.roster().names[side])
    }

    fn holdings(&self, politics: &Politics) -> Vec<Holding> {
        let (courting, rules) = (&self.tally.courting, &self.played.contest.rules().politics);
        let per_game = |total: u64| total as f64 / self.tally.games.max(1) as f64;
        let holding = |(site, side): (usize, Side)| {
            let supplied = |item| per_game(courting.supplies.get(&(site as u8, side, item)).copied().unwrap_or(0));
            Holding {
                turns: per_game(courting.tenures.get(&(site as u8, Some(side))).copied().unwrap_or(0)),
                items: (0..Item::COUNT).map(supplied).sum(),
                strength: (0..Item::COUNT).map(|item| supplied(item) * f64::from(Item(item).strength(rules))).sum(),
                site,
                side,
            }
        };
        (0..politics.sites.len()).flat_map(|site| Side::BOTH.map(|side| (site, side))).map(holding).collect()
    }

    pub(crate) fn political_sheets(&self) -> Vec<Sheet> {
        let Some(politics) = self.played.contest.politics() else { return Vec::new() };
        let (courting, faction) = (&self.tally.courting, |faction: u8| &politics.factions[usize::from(faction)].name);
        vec![
            self.sheet("factions", &courting.joinings(&self.played, self.tally.games))
                .text("faction", |row| faction(row.faction))
                .text("side", |row| self.side_name(row.side))
                .whole("games", |row| row.games)
                .fraction("rate", |row| row.rate.value)
                .fraction("rate_low", |row| row.rate.low)
                .fraction("rate_high", |row| row.rate.high)
                .optional_fraction("mean_turn", |row| row.turn)
                .optional_fraction("mean_strength", |row| row.strength)
                .done(),
            self.sheet("joins", &Vec::from_iter(&courting.joins))
                .text("faction", |row| faction(row.0.0))
                .text("side", |row| self.side_name(Some(row.0.1)))
                .whole("turn", |row| row.0.2)
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("sites", &self.holdings(politics))
                .text("site", |row| &politics.sites[row.site].name)
                .text("type", |row| kind_name(politics.sites[row.site].kind))
                .text("side", |row| self.side_name(Some(row.side)))
                .fraction("turns_held", |row| row.turns)
                .fraction("items", |row| row.items)
                .fraction("strength", |row| row.strength)
                .done(),
        ]
    }

    /// Two tables for the terminal, if there is a political game.
    pub fn political_tables(&self) -> Vec<String> {
        let Some(politics) = self.played.contest.politics() else { return Vec::new() };
        let names = &self.played.contest.roster().names;
        let joined = |joining: &Joining| {
            [text::estimate(&joining.rate), joining.turn.map_or(String::new(), |turn| format!("{turn:.1}"))]
        };
        let faction = |rows: &[Joining]| {
            let name = politics.factions[usize::from(rows[0].faction)].name.clone();
            let neither = text::percent(rows[2].rate.value, text::places(&rows[2].rate));
            [name].into_iter().chain(joined(&rows[0])).chain(joined(&rows[1])).chain([neither])
        };
        let joinings = self.tally.courting.joinings(&self.played, self.tally.games);
        let [first, second] = names.each_ref().map(|name| format!(">joins {name}"));
        let factions = text::table(
            &["faction", &first, ">in turn", &second, ">in turn", ">neither"],
            joinings.chunks(3).map(faction),
        );
        let site = |rows: &[Holding]| {
            let site = &politics.sites[rows[0].site];
            let supplied = |row: &Holding| {
                if site.kind == SiteKind::Supply { format!("{:.1}", row.strength) } else { String::new() }
            };
            [
                site.name.clone(),
                format!("{:.1}", rows[0].turns),
                supplied(&rows[0]),
                format!("{:.1}", rows[1].turns),
                supplied(&rows[1]),
            ]
        };
        let [first, second] = names.each_ref().map(|name| format!(">turns held by {name}"));
        let headings = ["site", &first, ">strength supplied", &second, ">strength supplied"];
        let sites = text::table(&headings, self.holdings(politics).chunks(2).map(site));
        let mut tables = vec![factions];
        tables.extend(
            (!politics.sites.is_empty())
                .then(|| format!("{sites}\n`fuego worth` says what each site is worth in points of score.")),
        );
        tables
    }
}
