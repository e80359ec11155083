//! A scenario as its designer wrote it, from which an edited copy is made.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use toml::Value;

use crate::document::Assignment;
use crate::scenario::find_source;
use crate::source::Source;
use crate::spelling::{find, fold};
use crate::splice::splice;
use crate::{Change, Changes, Files, Problem, Problems, Scenario, template};

pub struct Manuscript<'a> {
    files: &'a Files,
    name: &'a str,
    /// With its own line ends, and any byte-order mark.
    text: String,
    encoding: &'static Encoding,
}

impl<'a> Manuscript<'a> {
    /// Checks that the copy can be saved as `copy`.
    pub fn open(files: &'a Files, name: &'a str, copy: &Path) -> Result<Self, Problem> {
        template::check_is_new(copy)?;
        let (id, source, folder) = find_source(files, name)?;
        template::check_rules_are_found(files, &id, &source, folder, copy)?;
        let is_own_file = source.name() == name && Path::new(name).is_file();
        let bytes = is_own_file.then(|| std::fs::read(name).ok()).flatten().unwrap_or(source.text().into());
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        Ok(Self { files, name, text: encoding.decode_without_bom_handling(&bytes).0.into_owned(), encoding })
    }

    fn read(&self, text: &str, changes: &Changes) -> Result<Scenario, Problem> {
        let (id, _, folder) = find_source(self.files, self.name)?;
        let source = Source::new(self.name, &text.replace("\r\n", "\n").replace('\r', "\n"));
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
        (steps, value)
    }

    /// The bytes of the file with some settings made in it. Rule files stay outside it.
    pub fn edited(&self, changes: &Changes) -> Result<Vec<u8>, Problem> {
        let (changed, mut text) = (Scenario::load_from(self.files, self.name, changes)?, self.text.clone());
        let cannot =
            || Problem::new(format!("cannot make the edit in the text of {}", self.name)).help("make it by hand");
        for assignment in changes.assignments() {
            let (steps, value) = self.by_number(assignment?, &changed);
            text = splice(&text, &Vec::from_iter(steps.iter().map(String::as_str)), &value).ok_or_else(cannot)?;
        }
        let rule_files = Changes(changes.0.iter().filter(|each| matches!(each, Change::Rules(_))).cloned().collect());
        if !self.read(&text, &rule_files).is_ok_and(|written| written.fingerprint() == changed.fingerprint()) {
            return Err(cannot());
        }
        Ok(match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;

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
