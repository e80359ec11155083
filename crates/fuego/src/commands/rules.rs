//! `fuego rules`

use fuego_report::text;
use fuego_scenario::rulebook::{self, Rule};
use fuego_scenario::{Changes, Problem, Ruleset, Setting, library};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::Answer;
use crate::failure::Failure;
use crate::options::Layers;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in ruleset or a rule file.
    #[arg(default_value = "crossfire")]
    ruleset: String,
    /// Only the rules and settings with this text in their key, or with this id or basis (rally, HF5, assumed).
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    /// Print every rule, with its values in all the built-in rulesets, as a Markdown page.
    #[arg(long, conflicts_with_all = ["ruleset", "find", "rule_files", "settings"])]
    markdown: bool,
    #[command(flatten)]
    layers: Layers,
}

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

fn in_words(rule: &Rule, separator: &str) -> String {
    rule.assumed.as_ref().map_or(rule.text.clone(), |assumed| format!("{}{separator}Assumed: {assumed}", rule.text))
}

/// Every rule with its settings. The settings of one type of stand, terrain or aircraft share a line.
fn page() -> Result<String, Problem> {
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

pub fn run(args: &Args) -> Result<Answer, Failure> {
    if args.markdown {
        let page = page()?;
        return Ok(Answer::new(page.clone(), json!({ "markdown": page })));
    }
    let mut settings = Ruleset::load(&args.ruleset, &args.layers.changes())?.settings();
    let mut rules = Vec::from_iter(rulebook::rules());
    if let Some(text) = args.find.as_deref().map(str::to_lowercase) {
        let is_id = rules.iter().any(|(id, _)| id.eq_ignore_ascii_case(&text));
        settings.retain(|setting| {
            !is_id && setting.key.contains(&text) || setting.rule.eq_ignore_ascii_case(&text) || setting.basis == text
        });
        rules.retain(|(id, rule)| {
            id.eq_ignore_ascii_case(&text) || rule.basis == text || text == "assumed" && rule.assumed.is_some()
        });
        if settings.is_empty() && rules.is_empty() {
            return Err(Problem::new(format!("no rule or setting of {} matches `{text}`", args.ruleset)).into());
        }
    }
    let rows = rules.iter().map(|(id, rule)| [id.to_string(), rule.basis.clone(), in_words(rule, "\n")]);
    let legend = "Change a setting with --set rules.KEY=VALUE, or in a file given to --rules.\n\
        Basis: published by the variant's author, reported by players, or assumed by Fuego.";
    let parts = [
        (!rules.is_empty()).then(|| text::table(&["rule", "basis", ""], rows)),
        (!settings.is_empty()).then(|| table(&settings)),
        Some(legend.to_owned()),
    ];
    let rules = rules
        .iter()
        .map(|(id, rule)| json!({ "id": id, "basis": rule.basis, "text": rule.text, "assumed": rule.assumed }));
    Ok(Answer::new(
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        json!({ "ruleset": args.ruleset, "rules": Value::from_iter(rules), "settings": settings }),
    ))
}
