//! Scenario files for a designer to start from.

use std::path::Path;

use crate::source::Source;
use crate::{Changes, FORMAT, Files, Problem, Scenario, library, pattern, scenario};

pub const STARTER: &str = include_str!("../library/starter.toml");
const ADVICE: &str =
    "# Distances are inches from the south-west corner. Paste a force list as it is published, with its indentation.
# `fuego show FILE` says what was understood, `fuego list` what is built in, and `fuego rules` what else can change.";

/// A scenario file that Fuego writes never replaces another.
pub fn check_is_new(file: &Path) -> Result<(), Problem> {
    let name = file.display();
    if file.symlink_metadata().is_ok() {
        return Err(Problem::new(format!("{name} already exists")).help("choose another name, or delete it first"));
    }
    if file.extension().is_some_and(|extension| extension == "json") {
        return Err(Problem::new(format!("{name} would be taken for a saved run")).help("end its name in .toml"));
    }
    Ok(())
}

/// `folder` is that from which a scenario names its rule file.
pub(crate) fn check_rules_are_found(
    files: &Files,
    id: &str,
    source: &Source,
    folder: &Path,
    copy: &Path,
) -> Result<(), Problem> {
    let names_rule_file = source.text().parse::<toml::Table>().into_iter().flatten().any(|(key, name)| {
        key.eq_ignore_ascii_case("ruleset")
            && library::meant(files, library::RULESETS, name.as_str().unwrap_or_default(), folder).is_none()
    });
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
    if names_rule_file && real(folder) != copy.parent().and_then(real) {
        let problem =
            Problem::new(format!("{id} names a rule file from beside itself, which a copy elsewhere would not find"));
        return Err(problem.help("write the new file in the same folder"));
    }
    Ok(())
}

/// The text of a new scenario that is to be saved as `file`.
pub fn text(from: Option<&str>, file: &Path) -> Result<String, Problem> {
    check_is_new(file)?;
    let Some(from) = from else { return Ok(STARTER.to_owned()) };
    let files = &Files::on_disk();
    Scenario::load_from(files, from, &Changes::default())?;
    let (id, source, folder) = scenario::find_source(files, from)?;
    check_rules_are_found(files, &id, &source, folder, file)?;
    let has_format = pattern!(r"(?im)^\s*format\s*=").is_match(source.text());
    let format = if has_format { String::new() } else { format!("format = {FORMAT}\n") };
    Ok(format!("{ADVICE}\n{format}\n{}", source.text()))
}
