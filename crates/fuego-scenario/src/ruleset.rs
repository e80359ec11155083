//! Builds a ruleset from its layers: the built-in one, the files that extend it, and house rules.

use std::path::{Path, PathBuf};

use fuego_core::Rules;
use toml::{Table, Value};

use crate::changes::rule_source;
use crate::document::{Assignment, Document, leaves};
use crate::format::{TYPE_TABLES, YOUNGER_TYPES};
use crate::modifier_checks::check_modifiers;
use crate::rule_checks::{check_agreement, check_ranges, doubt_no_moves, number};
use crate::source::{Origin, Source};
use crate::spelling::{find, fold};
use crate::syntax::{MAX_NESTING, too_deep};
use crate::{Change, Changes, Files, Problem, Problems, Setting, catalogue, library, references, schema};

const MOST_TYPES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Ruleset {
    /// The built-in ruleset underneath.
    pub base: String,
    pub rules: Rules,
    /// Every setting, with each `like` filled in.
    pub resolved: Table,
    built_in: Table,
    /// Where each modifier was written.
    pub(crate) modifier_origins: Vec<Origin>,
    /// The settings that differ from those of the built-in ruleset, and where each was given.
    pub(crate) changed: Vec<(String, Origin)>,
    pub(crate) warnings: Vec<Problem>,
}

/// A ruleset that more layers can still go on.
pub(crate) struct Layers {
    base: String,
    built_in: Document,
    document: Document,
    is_of_earlier_version: bool,
}

/// A rule file, and what it extends.
fn open(source: &Source, problems: &Problems) -> Option<(Document, Option<String>)> {
    let mut document = Document::open(source, &schema::RULES, problems)?;
    match document.table.remove("extends") {
        None => Some((document, None)),
        Some(Value::String(base)) => Some((document, Some(base))),
        Some(_) => problems.note(Err(document.problem(&["extends"], "`extends` names a ruleset, in quotes"))),
    }
}

impl Layers {
    /// Loads a built-in ruleset, or a rule file with all that it extends.
    pub fn named(files: &Files, name: &str, folder: &Path, named_at: &Origin, problems: &Problems) -> Option<Self> {
        Self::extending(files, name, folder, named_at, &mut Vec::new(), problems)
    }

    fn read(
        files: &Files,
        name: &str,
        file: &Path,
        named_at: &Origin,
        above: &mut Vec<PathBuf>,
    ) -> Result<Source, Problem> {
        if !files.is_file(file) {
            let problem = named_at.problem(format!("`{name}` is neither a built-in ruleset nor a file"));
            return Err(problem.suggest(name, library::names(library::RULESETS)));
        }
        let identity = files.identity(file);
        if above.contains(&identity) {
            let problem = named_at.problem(format!("`{name}` extends itself, directly or through other files"));
            return Err(problem.help("let one of them extend a built-in ruleset"));
        }
        above.push(identity);
        files.read(file)
    }

    fn extending(
        files: &Files,
        name: &str,
        folder: &Path,
        named_at: &Origin,
        above: &mut Vec<PathBuf>,
        problems: &Problems,
    ) -> Option<Self> {
        let (built_in, file) = (library::meant(files, library::RULESETS, name, folder), folder.join(name));
        let source = match built_in {
            Some((name, text)) => files.built_in("ruleset", name, text),
            None => problems.note(Self::read(files, name, &file, named_at, above))?,
        };
        let (document, extends) = open(&source, problems)?;
        let mut layers = match extends.as_deref().or(built_in.is_none().then_some("crossfire")) {
            Some(base) => Self::extending(
                files,
                base,
                file.parent().unwrap_or(folder),
                document.origin(&["extends"]),
                above,
                problems,
            )?,
            None => Self {
                base: String::new(),
                built_in: document.clone(),
                document: document.clone(),
                is_of_earlier_version: built_in.is_some_and(|(_, text)| text != source.text()),
            },
        };
        if built_in.is_some() {
            layers.document.layer(document)
        } else {
            layers.layer(document, problems)
        }
        if let Some((name, _)) = built_in {
            (layers.base, layers.built_in) = (name.to_owned(), layers.document.clone());
        }
        Some(layers)
    }

    pub fn layer(&mut self, mut house_rules: Document, problems: &Problems) {
        house_rules.respell(&schema::RULES, problems);
        // A modifier replaces an earlier one of its name, whose conditions it would otherwise inherit.
        let modifiers = house_rules.key_by_name("modifier", problems);
        modifiers.iter().for_each(|name| self.document.clear("modifier", name));
        if !modifiers.is_empty() {
            house_rules.respell(&schema::RULES, problems);
        }
        for (kind, name) in
            YOUNGER_TYPES.into_iter().flat_map(|(kind, names)| names.iter().map(move |name| (kind, name)))
        {
            let is_defined =
                ["like", "shape", "class", "load"].iter().any(|key| house_rules.get(&[kind, name, key]).is_some());
            // Fogo Cruzado has always had a bazooka.
            if is_defined && (*name != "bazooka" || self.base != "fogo-cruzado") {
                self.document.clear(kind, name);
            }
        }
        self.document.layer(house_rules);
    }

    /// Adds each rule file and each `rules.KEY`, and checks the whole.
    pub fn finish(mut self, files: &Files, changes: &Changes, problems: &Problems) -> Option<Ruleset> {
        let mut warnings = Vec::new();
        for change in &changes.0 {
            match change {
                Change::Rules(file) => {
                    let (house_rules, extends) = open(&problems.note(rule_source(files, file))?, problems)?;
                    if let Some(base) = extends.filter(|base| find(base, [&self.base[..], "crossfire"]).is_none()) {
                        let warning = house_rules.problem(
                            &["extends"],
                            format!("this changes nothing: the file is laid over {}, and not over {base}", self.base),
                        );
                        warnings.push(warning.help("to play by all that it extends, name the file as the `ruleset`"));
                    }
                    self.layer(house_rules, problems);
                }
                Change::Set(option, text) => {
                    problems
                        .note(Assignment::parse(option, text).and_then(|assignment| self.set(assignment, problems)));
                    self.document.respell(&schema::RULES, problems);
                }
            }
        }
        self.drop_removed_modifiers();
        check_ranges(&mut self.document, problems);
        self.document.proofread(&schema::RULES, problems);
        references::in_rules(&mut self.document.table);
        warnings.extend(doubt_no_moves(&self.document));
        problems.note(fill_in_likes(&mut self.document).and_then(|()| fill_in_likes(&mut self.built_in)))?;
        let rules: Rules = self.with_newer_settings().as_ref().unwrap_or(&self.document).read(problems)?;
        check_agreement(&rules, &self.document, problems);
        check_modifiers(&rules, &self.document, problems);
        let modifier_origins =
            rules.modifier.keys().map(|name| self.document.key_origin(&["modifier", name]).clone()).collect();
        let changed = leaves(&self.document.table).into_iter().filter_map(|(steps, value)| {
            let at = Vec::from_iter(steps.iter().map(String::as_str));
            let is_same = |usual: &Value| usual == value || number(usual).is_some() && number(usual) == number(value);
            (!self.built_in.get(&at).is_some_and(is_same))
                .then(|| (at.join("."), self.document.key_origin(&at).clone()))
        });
        Some(Ruleset {
            changed: changed.collect(),
            base: self.base,
            rules,
            resolved: self.document.table,
            built_in: self.built_in.table,
            modifier_origins,
            warnings,
        })
    }

    fn drop_removed_modifiers(&mut self) {
        let Some(Value::Table(modifiers)) = self.document.table.get_mut("modifier") else { return };
        modifiers.retain(|_, modifier| modifier.get("remove").and_then(Value::as_bool) != Some(true));
        for modifier in modifiers.iter_mut().filter_map(|(_, modifier)| modifier.as_table_mut()) {
            modifier.retain(|key, value| key != "remove" || !value.is_bool());
        }
    }

    /// Shards of an earlier version bring its built-in rules, which lack the settings added since. Those are filled in
    /// only to read the rules, so that what is recorded of them stays as it was.
    fn with_newer_settings(&self) -> Option<Document> {
        fn fill(own: &mut Table, newest: &Table) {
            for (key, value) in newest {
                if let (Value::Table(own), Value::Table(newest)) =
                    (own.entry(key).or_insert_with(|| value.clone()), value)
                {
                    fill(own, newest);
                }
            }
        }
        if !self.is_of_earlier_version {
            return None;
        }
        let mut newest =
            Document::parse(&Source::new("crossfire", library::find(library::RULESETS, "crossfire")?)).ok()?;
        fill_in_likes(&mut newest).ok()?;
        // Results count stands by the place of their type, so no type may come before the old ones.
        let mut filled = self.document.clone();
        fill(&mut filled.table, &newest.table);
        Some(filled)
    }

    fn set(&mut self, Assignment { steps, value, origin }: Assignment, problems: &Problems) -> Result<(), Problem> {
        let steps = Vec::from_iter(steps.iter().map(String::as_str));
        let key = match &steps[..] {
            ["rules"] => return Err(origin.problem("name one rule, as in rules.fire.hit_on=6")),
            ["rules", key @ ..] => key,
            _ => return Ok(()),
        };
        // A slip in a type's name would otherwise start a new type.
        if let [table, name, field] = key
            && let Some(table) = find(table, TYPE_TABLES)
            && fold(field) != "like"
            && let Some(types) = self.document.get(&[table]).and_then(Value::as_table)
            && find(name, types.keys().map(String::as_str)).is_none()
        {
            return Err(origin.problem(format!("there is no {table} type `{name}`")).suggest(name, types.keys()));
        }
        if let [table, name, field, ..] = key
            && fold(table) == "modifier"
            && fold(field) != "roll"
        {
            let known = Vec::from_iter(
                self.document.get(&["modifier"]).and_then(Value::as_table).into_iter().flat_map(Table::keys),
            );
            if find(name, known.iter().map(|name| name.as_str())).is_none() {
                return Err(origin.problem(format!("there is no modifier `{name}`")).suggest(name, known));
            }
        }
        self.document.set(key, value, &origin)?;
        self.document.key_by_name("modifier", problems);
        Ok(())
    }
}

/// Gives each type that is `like` another all the other's settings that it does not have, but not its names.
fn fill_in_likes(document: &mut Document) -> Result<(), Problem> {
    for kind in TYPE_TABLES {
        let Some(types) = document.get(&[kind]).and_then(Value::as_table).cloned() else { continue };
        if types.len() > MOST_TYPES {
            return Err(document.problem(&[kind], format!("this is over the limit of {MOST_TYPES} {kind} types")));
        }
        for (name, own) in types.iter().filter_map(|(name, own)| Some((name, own.as_table()?))) {
            let (mut filled, mut chain) = (own.clone(), vec![name.as_str()]);
            let mut like = own.get("like");
            while let Some(value) = like {
                let at = [kind, chain[chain.len() - 1], "like"];
                let other =
                    value.as_str().ok_or_else(|| document.problem(&at, "`like` names another type, in quotes"))?;
                let Some(model) = types.get(other).and_then(Value::as_table) else {
                    return Err(document
                        .problem(&at, format!("there is no {kind} type `{other}`"))
                        .suggest(other, types.keys()));
                };
                if chain.contains(&other) {
                    return Err(
                        document.problem(&at, format!("`{other}` is like itself, directly or through other types"))
                    );
                }
                for (key, value) in model.iter().filter(|(key, _)| *key != "names") {
                    filled.entry(key).or_insert_with(|| value.clone());
                }
                if chain.len() > MAX_NESTING {
                    return Err(document.problem(&at, too_deep()));
                }
                chain.push(other);
                like = model.get("like");
            }
            filled.remove("like");
            document.table[kind][name] = Value::Table(filled);
        }
    }
    Ok(())
}

impl Ruleset {
    /// Loads a built-in ruleset or a rule file on disk, with changes over it.
    pub fn load(name: &str, changes: &Changes) -> Result<Self, Problem> {
        for assignment in changes.assignments() {
            let Assignment { steps, origin, .. } = assignment?;
            if steps[0] != "rules" {
                return Err(origin.problem("with no scenario, only keys that start with `rules.` can be set"));
            }
        }
        let (origin, files) = (Source::argument(name).whole(), &Files::on_disk());
        Problems::gather(|problems| {
            Layers::named(files, name, Path::new(""), &origin, problems)?.finish(files, changes, problems)
        })
    }

    pub fn settings(&self) -> Vec<Setting> {
        let describe = |(steps, value): (Vec<String>, &Value)| {
            let first = self.built_in.get(&steps[0]);
            let built_in = steps[1..].iter().fold(first, |holder, step| holder?.get(step));
            let same =
                built_in.is_some_and(|old| old == value || number(old).is_some() && number(old) == number(value));
            catalogue::describe(&steps, value, !same)
        };
        leaves(&self.resolved).into_iter().filter_map(describe).collect()
    }

    /// What a setting is without any house rule.
    pub(crate) fn built_in_value(&self, key: &str) -> Option<&Value> {
        let mut steps = key.split('.');
        let first = self.built_in.get(steps.next()?)?;
        steps.try_fold(first, |holder, step| holder.get(step))
    }

    /// The settings that differ from the built-in ruleset.
    pub fn house_rules(&self) -> Vec<Setting> {
        self.settings().into_iter().filter(|setting| setting.basis == "house-rule").collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_has_a_rule_id_and_basis_and_every_number_a_range() {
        for name in library::names(library::RULESETS) {
            let ruleset = Ruleset::load(name, &Changes::default()).unwrap();
            // Through the typed form, so that settings left at their defaults count too.
            let typed = Table::try_from(&ruleset.rules).unwrap();
            for (steps, value) in leaves(&typed) {
                let setting = catalogue::describe(&steps, value, false).unwrap_or_else(|| panic!("{steps:?}"));
                assert!(["published", "reported", "assumed"].contains(&setting.basis));
                let first = value.as_array().and_then(|items| items.first()).unwrap_or(value);
                let is_number = first.is_integer() || first.is_float() || first.as_str() == Some("unlimited");
                assert_eq!(is_number, catalogue::range(&steps).is_some(), "{steps:?}");
            }
            assert!(ruleset.house_rules().is_empty());
        }
    }
}
