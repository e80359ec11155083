//! Scenario files for a designer to start from.

use std::path::Path;

use crate::{Changes, FORMAT, Files, Problem, Scenario, library, pattern, scenario};

const STARTER: &str = include_str!("../library/starter.toml");
const ADVICE: &str =
    "# Distances are inches from the south-west corner. Paste a force list as it is published, with its indentation.
# `fuego show FILE` says what was understood, `fuego list` what is built in, and `fuego rules` what else can change.";

/// The text of a new scenario that is to be saved as `file`.
pub fn text(from: Option<&str>, file: &Path) -> Result<String, Problem> {
    let Some(from) = from else { return Ok(STARTER.to_owned()) };
    let files = &Files::on_disk();
    let (model, (_, source, folder)) =
        (Scenario::load_from(files, from, &Changes::default())?, scenario::find_source(files, from)?);
    let names_rule_file = source.text().parse::<toml::Table>().into_iter().flatten().any(|(key, name)| {
        key.eq_ignore_ascii_case("ruleset")
            && library::meant(files, library::RULESETS, name.as_str().unwrap_or_default(), folder).is_none()
    });
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
    if names_rule_file && real(folder) != file.parent().and_then(real) {
        let problem = Problem::new(format!(
            "{} names a rule file from beside itself, which a copy elsewhere would not find",
            model.id
        ));
        return Err(problem.help("write the new file in the same folder"));
    }
    let has_format = pattern!(r"(?im)^\s*format\s*=").is_match(source.text());
    let format = if has_format { String::new() } else { format!("format = {FORMAT}\n") };
    Ok(format!("{ADVICE}\n{format}\n{}", source.text()))
}
