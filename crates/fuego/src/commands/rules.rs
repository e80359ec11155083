//! `fuego rules`

use fuego_report::terminal::rules::{in_words, page, table};
use fuego_report::text;
use fuego_scenario::{Problem, Ruleset, rulebook};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::options::Layers;
use crate::printout::Printout;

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

pub fn run(args: &Args) -> Result<Printout, Failure> {
    if args.markdown {
        let page = page()?;
        return Ok(Printout::new(page.clone(), json!({ "markdown": page })));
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
    Ok(Printout::new(
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"),
        json!({ "ruleset": args.ruleset, "rules": Value::from_iter(rules), "settings": settings }),
    ))
}
