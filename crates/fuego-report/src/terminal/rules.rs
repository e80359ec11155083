//! The rules and their settings, as a table and as a page of Markdown.

use fuego_scenario::rulebook::{self, Rule};
use fuego_scenario::{Changes, Problem, Ruleset, Setting, library};
use indexmap::IndexMap;

use crate::text;

pub fn table(settings: &[Setting]) -> String {
    let row = |setting: &Setting| {
        [
            format!("{} = {}", setting.key, setting.value),
            setting.rule.into(),
            setting.basis.into(),
            setting.about.into(),
        ]
    };
    // Lists of names would push every other row's meaning off the screen.
    let short = |[pair, rule, basis, about]: [String; 4]| [pair.replace("\", \"", "\",\n    \""), rule, basis, about];
    text::table(&["setting", "rule", "basis", "meaning"], settings.iter().map(row).map(short))
}

pub fn in_words(rule: &Rule, separator: &str) -> String {
    rule.assumed.as_ref().map_or(rule.text.clone(), |assumed| format!("{}{separator}Assumed: {assumed}", rule.text))
}

/// Every rule with its settings. The settings of one type of stand, terrain or aircraft share a line.
pub fn page() -> Result<String, Problem> {
    let mut values: IndexMap<&str, IndexMap<String, Vec<String>>> = IndexMap::new();
    let base = Ruleset::load("crossfire", &Changes::default())?.settings();
    for name in library::names(library::RULESETS) {
        let is_new = |setting: &Setting| {
            name == "crossfire" || !base.iter().any(|old| old.key == setting.key && old.value == setting.value)
        };
        for setting in Ruleset::load(name, &Changes::default())?.settings().into_iter().filter(is_new) {
            let (group, key) = setting.key.rsplit_once('.').unwrap_or(("", &setting.key));
            let place = [
                (!group.is_empty()).then(|| format!("`{group}`")),
                (name != "crossfire").then(|| format!("in `{name}`")),
            ];
            let mark = if setting.basis == "assumed" { "†" } else { "" };
            if key != "names" {
                let line = values
                    .entry(setting.rule)
                    .or_default()
                    .entry(place.into_iter().flatten().collect::<Vec<_>>().join(" "));
                line.or_default().push(format!("{key} = {}{mark}", setting.value));
            }
        }
    }
    let mut lines = vec![
        "# Every rule\n".to_owned(),
        "`fuego rules --markdown` writes this page from the data that the program plays by. Values are those of `crossfire` unless".to_owned(),
        "another ruleset is named, and † marks one that is assumed. [Rules](rules.md) explains the bases and gives the credits.".to_owned(),
    ];
    for (topic, rules) in rulebook::TOPICS.iter() {
        lines.push(format!("\n## {topic}\n"));
        for (id, rule) in rules {
            lines.push(format!("- **{id}** ({}) {}", rule.basis, in_words(rule, " ")));
            let groups = values.get(id.as_str()).into_iter().flatten();
            lines.extend(groups.map(|(group, pairs)| {
                format!("  - {group}{}{}", if group.is_empty() { "" } else { ": " }, pairs.join(", "))
            }));
        }
    }
    Ok(lines.join("\n"))
}
