//! `fuego list`

use fuego_players::Style;
use fuego_report::text;
use fuego_scenario::library::{self, BuiltIns};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::printout::Printout;

pub fn run() -> Result<Printout, Failure> {
    let described =
        |built_ins: BuiltIns| built_ins.iter().map(|&(name, file)| (name, library::about(file))).collect::<Vec<_>>();
    let players = Style::ALL.map(|(_, name, about)| (name, about)).to_vec();
    let lists = [
        ("scenarios", described(library::SCENARIOS)),
        ("rulesets", described(library::RULESETS)),
        ("house_rules", described(library::HOUSE_RULES)),
        ("forces", library::FORCES.iter().map(|(name, force)| (&name[..], &force.about[..])).collect()),
        ("players", players),
    ];
    let table = |(kind, items): &(&str, Vec<(&str, &str)>)| {
        text::table(&[&kind.replace('_', " "), ""], items.iter().map(|&(name, about)| [name, about].map(str::to_owned)))
    };
    let entries = |items: &[(&str, &str)]| {
        Value::from_iter(items.iter().map(|(name, about)| json!({ "name": name, "about": about })))
    };
    Ok(Printout::new(
        lists.iter().map(table).collect::<Vec<_>>().join("\n\n"),
        Value::Object(lists.iter().map(|(kind, items)| (kind.to_string(), entries(items))).collect()),
    ))
}
