//! `fuego rules`

use fuego_report::text;
use fuego_scenario::{Problem, Ruleset, Setting};
use serde_json::json;

use super::Answer;
use crate::failure::Failure;
use crate::options::Layers;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in ruleset or a rule file.
    #[arg(default_value = "crossfire")]
    ruleset: String,
    /// Only the settings with this text in their key, or with this rule id or basis (rally, HF5, assumed).
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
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

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let mut settings = Ruleset::load(&args.ruleset, &args.layers.changes())?.settings();
    if let Some(text) = args.find.as_deref().map(str::to_lowercase) {
        settings.retain(|setting| {
            setting.key.contains(&text) || setting.rule.eq_ignore_ascii_case(&text) || setting.basis == text
        });
        if settings.is_empty() {
            return Err(Problem::new(format!("no setting of {} matches `{text}`", args.ruleset)).into());
        }
    }
    let legend = "Change one with --set rules.KEY=VALUE, or in a file given to --rules.\n\
        Basis: published by the variant's author, reported by players, or assumed by Fuego.";
    Ok(Answer::new(
        format!("{}\n\n{legend}", table(&settings)),
        json!({ "ruleset": args.ruleset, "settings": settings }),
    ))
}
