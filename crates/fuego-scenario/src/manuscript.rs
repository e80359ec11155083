//! A scenario as its designer wrote it, from which an edited copy is made.

use std::path::Path;

use toml::Value;

use crate::changes::rule_source;
use crate::document::{Assignment, Document, leaves};
use crate::encoding::encode_like;
use crate::scenario::find_source;
use crate::source::Source;
use crate::spelling::{find, fold};
use crate::splice::{Splice, splice};
use crate::{Change, Changes, Files, Problem, Problems, Scenario, template};

pub struct Manuscript<'a> {
    files: &'a Files,
    name: &'a str,
    text: String,
    bytes: Vec<u8>,
}

impl<'a> Manuscript<'a> {
    /// Checks that the copy can be saved as `copy`.
    pub fn open(files: &'a Files, name: &'a str, copy: &Path) -> Result<Self, Problem> {
        template::check_is_new(copy)?;
        let (id, source, folder) = find_source(files, name)?;
        template::check_rules_are_found(files, &id, &source, folder, copy)?;
        let is_own_file = source.name() == name && Path::new(name).is_file();
        let bytes = is_own_file.then(|| std::fs::read(name).ok()).flatten().unwrap_or(source.text().into());
        Ok(Self { files, name, text: source.text().to_owned(), bytes })
    }

    /// For a text that is edited where it is.
    pub fn in_place(files: &'a Files, name: &'a str) -> Result<Self, Problem> {
        let text = find_source(files, name)?.1.text().to_owned();
        Ok(Self { files, name, bytes: text.clone().into(), text })
    }

    fn read(&self, text: &str, changes: &Changes) -> Result<Scenario, Problem> {
        let (id, _, folder) = find_source(self.files, self.name)?;
        let source = Source::new(self.name, text);
        Problems::gather(|problems| Scenario::check(&id, &source, self.files, folder, changes, problems))
    }

    /// A file lists its features, where a setting may name one, or draw a new one.
    fn by_number(
        &self,
        Assignment { mut steps, mut value, .. }: Assignment,
        changed: &Scenario,
    ) -> (Vec<String>, Value) {
        let listed = changed.value(&["table", "feature"]).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let is_named = |feature: &Value| find(&steps[2], feature.get("name").and_then(Value::as_str)).is_some();
        if steps.len() > 2
            && fold(&steps[1]) == "feature"
            && let Some(index) = listed.iter().position(is_named)
        {
            steps[2] = (index + 1).to_string();
            value = if steps.len() == 3 { listed[index].clone() } else { value };
        }
        // A name such as 1936 was typed with no quotes, and needs them in a file.
        let taken = changed.value(&Vec::from_iter(steps.iter().map(String::as_str)));
        let text = taken.filter(|taken| taken.is_str() && !value.is_str()).cloned();
        (steps, text.unwrap_or(value))
    }

    /// The bytes of the file with some settings made in it. Rule files stay outside it.
    pub fn edited(&self, changes: &Changes) -> Result<Vec<u8>, Problem> {
        let rule_files = Changes(changes.0.iter().filter(|each| matches!(each, Change::Rules(_))).cloned().collect());
        Ok(encode_like(&self.bytes, &self.with_settings(self.text.clone(), changes, &rule_files)?))
    }

    /// Its text with some changes made in it. What a rule file says is copied into its own `[rules]`.
    pub fn taking_in(&self, changes: &Changes) -> Result<String, Problem> {
        let mut copies = Vec::new();
        for change in &changes.0 {
            let Change::Rules(file) = change else { continue };
            let rules = Document::parse(&rule_source(self.files, file)?)?.table;
            for (steps, value) in
                leaves(&rules).into_iter().filter(|(steps, _)| !["format", "extends"].contains(&&fold(&steps[0])[..]))
            {
                let key = [vec!["rules".to_owned()], steps].concat();
                copies.push(match value.as_array().filter(|_| key.len() == 2) {
                    Some(modifiers) => Splice::Append(key, modifiers.clone()),
                    None => Splice::Set(key, value.clone()),
                });
            }
        }
        self.with_settings(splice(&self.text, &copies)?, changes, &Changes::default())
    }

    /// `outside` is those of the changes that the text is to be played with.
    fn with_settings(&self, mut text: String, changes: &Changes, outside: &Changes) -> Result<String, Problem> {
        let changed = Scenario::load_from(self.files, self.name, changes)?;
        let cannot =
            || Problem::new(format!("cannot make the edit in the text of {}", self.name)).help("make it by hand");
        for assignment in changes.assignments() {
            let (key, value) = self.by_number(assignment?, &changed);
            text = splice(&text, &[Splice::Set(key, value)]).map_err(|_| cannot())?;
        }
        if !self.read(&text, outside).is_ok_and(|written| written.fingerprint() == changed.fingerprint()) {
            return Err(cannot());
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;

    #[test]
    fn every_built_in_house_rule_can_be_copied_into_a_scenario() {
        let files = &Files::default();
        for rule in crate::library::names(crate::library::HOUSE_RULES) {
            let text =
                Manuscript::in_place(files, "mirror").unwrap().taking_in(&Changes(vec![Change::Rules(rule.into())]));
            assert!(text.unwrap().contains("\n[rules"), "{rule}");
        }
    }

    #[test]
    fn every_edit_that_balance_can_make_is_written_by_changing_or_adding_one_line() {
        let files = &Files::default();
        for name in ["village", "raid"] {
            let scenario = Scenario::load_from(files, name, &Changes::default()).unwrap();
            let manuscript = Manuscript::open(files, name, Path::new("not-there.toml")).unwrap();
            let edits =
                scenario.balancing_levers().into_iter().flat_map(|lever| [1, -1].map(|steps| Edit { lever, steps }));
            for (setting, _) in edits.filter_map(|edit| scenario.spell(edit)).step_by(2) {
                let edited = match manuscript.edited(&Changes::set([&setting])) {
                    Ok(bytes) => String::from_utf8(bytes).unwrap(),
                    Err(_) if Scenario::load_from(files, name, &Changes::set([&setting])).is_err() => continue,
                    Err(problem) => panic!("{setting}: {problem}"),
                };
                let (old, new) = (Vec::from_iter(manuscript.text.lines()), Vec::from_iter(edited.lines()));
                let before = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
                assert!(new.len() >= old.len() && old.ends_with(&new[before + 1..]), "{setting}");
            }
        }
    }
}
