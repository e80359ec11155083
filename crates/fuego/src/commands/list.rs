//! `fuego list`

use fuego_players::Style;
use fuego_report::text;
use fuego_scenario::library::{self, Shelf};
use serde_json::{Value, json};

use super::Answer;
use crate::failure::Failure;

pub fn run() -> Result<Answer, Failure> {
    let shelf = |shelf: Shelf| shelf.iter().map(|&(name, file)| (name, library::about(file))).collect::<Vec<_>>();
    let players = Style::ALL.map(|(_, name, about)| (name, about)).to_vec();
    let lists = [
        ("scenarios", shelf(library::SCENARIOS)),
        ("rulesets", shelf(library::RULESETS)),
        ("house_rules", shelf(library::HOUSE_RULES)),
        ("forces", library::FORCES.iter().map(|(name, force)| (&name[..], &force.about[..])).collect()),
        ("players", players),
    ];
    let table = |(kind, items): &(&str, Vec<(&str, &str)>)| {
        text::table(&[&kind.replace('_', " "), ""], items.iter().map(|&(name, about)| [name, about].map(str::to_owned)))
    };
    let entries = |items: &[(&str, &str)]| {
        Value::from_iter(items.iter().map(|(name, about)| json!({ "name": name, "about": about })))
    };
    Ok(Answer::new(
        lists.iter().map(table).collect::<Vec<_>>().join("\n\n"),
        Value::Object(lists.iter().map(|(kind, items)| (kind.to_string(), entries(items))).collect()),
    ))
}
