//! What a run says of the political game: the factions, and the sites.

use fuego_analysis::summary::{PoliticalSummary, Site};
use fuego_batch::Joining;
use fuego_core::politics::SiteKind;

use crate::text;

pub(crate) fn political_tables(politics: &PoliticalSummary, sides: &[String; 2]) -> Vec<String> {
    let joined = |joining: &Joining| {
        [text::estimate(&joining.rate), joining.turn.map_or(String::new(), |turn| format!("{turn:.1}"))]
    };
    let faction = |(name, rows): (&String, &[Joining])| {
        let neither = text::percent(rows[2].rate.value, text::places(&rows[2].rate));
        [name.clone()].into_iter().chain(joined(&rows[0])).chain(joined(&rows[1])).chain([neither])
    };
    let [first, second] = sides.each_ref().map(|name| format!(">joins {name}"));
    let factions = politics.factions.iter().zip(politics.joinings.chunks(3)).map(faction);
    let mut tables = vec![text::table(&["faction", &first, ">in turn", &second, ">in turn", ">neither"], factions)];
    let site = |site: &Site| {
        let held = site.holdings.each_ref().map(|holding| {
            let supplied =
                if site.kind == SiteKind::Supply { format!("{:.1}", holding.strength) } else { String::new() };
            [format!("{:.1}", holding.turns), supplied]
        });
        [site.name.clone()].into_iter().chain(held.into_iter().flatten())
    };
    if !politics.sites.is_empty() {
        let [first, second] = sides.each_ref().map(|name| format!(">turns held by {name}"));
        let headings = ["site", &first, ">strength supplied", &second, ">strength supplied"];
        let sites = text::table(&headings, politics.sites.iter().map(site));
        tables.push(format!("{sites}\n`fuego worth` says what each site is worth in points of score."));
    }
    tables
}
