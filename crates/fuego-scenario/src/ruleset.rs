//! Builds a ruleset from its layers: the built-in one, the files that extend it, and house rules.

use std::path::{Path, PathBuf};

use fuego_core::Rules;
use fuego_core::air::MAX_STORES;
use fuego_core::rules::{Levy, War};
use fuego_table::Form;
use toml::{Table, Value};

use crate::changes::rule_source;
use crate::document::{Assignment, Document, leaves};
use crate::problem::{Origin, Source};
use crate::{Change, Changes, Problem, Setting, catalogue, library, scenario};

/// The tables whose entries are types, which may be `like` one another.
const TYPE_TABLES: [&str; 5] = ["terrain", "stand", "weapon", "ordnance", "aircraft"];

#[derive(Clone, Debug)]
pub struct Ruleset {
    /// The built-in ruleset underneath.
    pub base: String,
    pub rules: Rules,
    /// Every setting, with each `like` filled in.
    pub resolved: Table,
    built_in: Table,
}

/// A ruleset that more layers can still go on.
pub(crate) struct Layers {
    base: String,
    built_in: Document,
    document: Document,
}

fn parse_rule_file(source: &Source) -> Result<(Document, Option<String>), Problem> {
    let mut document = Document::parse(source)?;
    scenario::take_format(&mut document)?;
    match document.table.remove("extends") {
        None => Ok((document, None)),
        Some(Value::String(base)) => Ok((document, Some(base))),
        Some(_) => Err(document.problem(&["extends"], "`extends` names a ruleset, in quotes")),
    }
}

impl Layers {
    /// Loads a built-in ruleset, or a rule file with all that it extends.
    pub fn named(name: &str, folder: &Path, named_at: &Origin) -> Result<Self, Problem> {
        Self::extending(name, folder, named_at, &mut Vec::new())
    }

    fn extending(name: &str, folder: &Path, named_at: &Origin, above: &mut Vec<PathBuf>) -> Result<Self, Problem> {
        let (text, file) = (library::find(library::RULESETS, name), folder.join(name));
        let source = match text {
            Some(text) => Source::new(&format!("built-in ruleset {name}"), text),
            None if crate::shelf::is_file(&file) => Source::read(&file)?,
            None => {
                let problem = named_at.problem(format!("`{name}` is neither a built-in ruleset nor a file"));
                return Err(problem.suggest(name, library::names(library::RULESETS)));
            }
        };
        if text.is_none() {
            let identity = file.canonicalize().unwrap_or_else(|_| file.clone());
            if above.contains(&identity) {
                return Err(named_at.problem(format!("`{name}` extends itself, directly or through other files")));
            }
            above.push(identity);
        }
        let (document, extends) = parse_rule_file(&source)?;
        let mut layers = match extends.as_deref().or(text.is_none().then_some("crossfire")) {
            Some(base) => Self::extending(base, file.parent().unwrap_or(folder), document.origin(&["extends"]), above)?,
            None => Self { base: String::new(), built_in: document.clone(), document: document.clone() },
        };
        layers.document.layer(document);
        if text.is_some() {
            (layers.base, layers.built_in) = (name.to_owned(), layers.document.clone());
        }
        Ok(layers)
    }

    pub fn layer(&mut self, house_rules: Document) {
        self.document.layer(house_rules);
    }

    /// Adds each rule file and each `rules.KEY`, and checks the whole.
    pub fn finish(mut self, changes: &Changes) -> Result<Ruleset, Problem> {
        for change in &changes.0 {
            let Assignment { steps, value, origin } = match change {
                Change::Set(option, text) => Assignment::parse(option, text)?,
                Change::Rules(file) => {
                    self.document.layer(parse_rule_file(&rule_source(file)?)?.0);
                    continue;
                }
            };
            match &steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["rules"] => return Err(origin.problem("name one rule, as in rules.fire.hit_on=6")),
                ["rules", key @ ..] => self.set(key, value, &origin)?,
                _ => {}
            }
        }
        fill_in_likes(&mut self.document)?;
        fill_in_likes(&mut self.built_in)?;
        check_ranges(&self.document)?;
        let rules = self.document.read()?;
        check_agreement(&rules, &self.document)?;
        Ok(Ruleset { base: self.base, rules, resolved: self.document.table, built_in: self.built_in.table })
    }

    fn set(&mut self, key: &[&str], value: Value, origin: &Origin) -> Result<(), Problem> {
        // A slip in a type's name would otherwise start a new type.
        if let [table, name, field] = key
            && TYPE_TABLES.contains(table)
            && *field != "like"
            && let Some(types) = self.document.get(&[table]).and_then(Value::as_table)
            && !types.contains_key(*name)
        {
            return Err(origin.problem(format!("there is no {table} type `{name}`")).suggest(name, types.keys()));
        }
        self.document.set(key, value, origin)
    }
}

/// Gives each type that is `like` another all the other's settings that it does not have, but not its names.
fn fill_in_likes(document: &mut Document) -> Result<(), Problem> {
    for kind in TYPE_TABLES {
        let Some(types) = document.get(&[kind]).and_then(Value::as_table).cloned() else { continue };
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
                chain.push(other);
                like = model.get("like");
            }
            filled.remove("like");
            document.table[kind][name] = Value::Table(filled);
        }
    }
    Ok(())
}

fn check_ranges(document: &Document) -> Result<(), Problem> {
    for (steps, value) in leaves(&document.table) {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let mut numbers =
            items.iter().filter_map(|item| item.as_float().or(item.as_integer().map(|whole| whole as f64))).peekable();
        if numbers.peek().is_some()
            && let Some((least, most)) = catalogue::range(&steps)
            && let Some(wrong) = numbers.find(|number| !(least..=most).contains(number))
        {
            let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
            return Err(
                document.problem(&steps, format!("`{}` must be from {least} to {most}, not {wrong}", steps.join(".")))
            );
        }
    }
    Ok(())
}

pub(crate) fn civil_war_only(what: &str) -> String {
    format!("{what} belongs to the Spanish Civil War alone, and not to the Rif War")
}

/// Checks the settings that are each valid alone but must agree with others.
fn check_agreement(rules: &Rules, document: &Document) -> Result<(), Problem> {
    let ensure =
        |holds: bool, at: &[&str], message: &str| if holds { Ok(()) } else { Err(document.problem(at, message)) };
    let (fire, generator) = (&rules.fire, &rules.generator);
    ensure(
        fire.pin <= fire.suppress && fire.suppress <= fire.kill,
        &["fire"],
        "`fire.pin`, `fire.suppress` and `fire.kill` must not fall in that order",
    )?;
    for (key, [least, most]) in [("feature_size", generator.feature_size), ("structure_size", generator.structure_size)]
    {
        ensure(least <= most, &["generator", key], "the least size comes first")?;
    }
    ensure(generator.africa.features.is_sorted(), &["generator", "africa", "features"], "the least count comes first")?;
    ensure(generator.africa.mix.values().any(|&share| share > 0), &["generator", "africa", "mix"], "the mix is empty")?;
    let shape = |name: &str, at: &[&str]| {
        let unknown =
            || document.problem(at, format!("there is no terrain type `{name}`")).suggest(name, rules.terrain.names());
        rules.terrain.find(name).map(|id| rules.terrain[id].shape).ok_or_else(unknown)
    };
    for name in generator.africa.mix.keys() {
        let at = ["generator", "africa", "mix", name];
        ensure(shape(name, &at)? == Form::Area, &at, "the mix takes area features only")?;
    }
    for (name, row) in &generator.spain.row {
        let at = ["generator", "fuego-cruzado", "row", name, "types"];
        let shapes = row.types.iter().map(|name| shape(name, &at)).collect::<Result<Vec<_>, _>>()?;
        ensure(
            !shapes.is_empty() && shapes.iter().all(|&each| each == shapes[0]),
            &at,
            "a row takes one or more types of one shape",
        )?;
    }
    for (name, aircraft) in &rules.aircraft {
        let at = ["aircraft", name, "load"];
        ensure(
            aircraft.load.len() <= MAX_STORES,
            &at,
            &format!("an aircraft carries {MAX_STORES} kinds of ordnance at most"),
        )?;
        if let Some(unknown) = aircraft.load.keys().find(|&store| !rules.ordnance.contains_key(store)) {
            return Err(document
                .problem(&at, format!("there is no ordnance `{unknown}`"))
                .suggest(unknown, rules.ordnance.keys()));
        }
    }
    ensure(
        rules.air.superior.keys().all(|year| year.parse::<u16>().is_ok()),
        &["air", "superior"],
        "its keys are years",
    )?;
    ensure(rules.politics.size.contains(&Levy::Bases), &["politics", "size"], "some roll must give `bases`")?;
    ensure(
        rules.war != War::Rif || rules.hand_of_fate.rolls == 0,
        &["hand_of_fate", "rolls"],
        &civil_war_only("the Hand of Fate (HF1)"),
    )?;
    for (name, form) in [("wire", Form::Linear), ("bunker", Form::Area), ("entrenchment", Form::Area)] {
        ensure(
            shape(name, &["terrain"])? == form,
            &["terrain", name, "shape"],
            "force lists need this type to keep its shape",
        )?;
    }
    for name in ["road", "crest", "bridge", "ford"] {
        ensure(
            shape(name, &["terrain"])? == Form::Linear,
            &["terrain", name, "shape"],
            "the generators need this type to be linear",
        )?;
    }
    Ok(())
}

impl Ruleset {
    /// Loads a built-in ruleset or a rule file, with changes over it.
    pub fn load(name: &str, changes: &Changes) -> Result<Self, Problem> {
        for assignment in changes.assignments() {
            let Assignment { steps, origin, .. } = assignment?;
            if steps[0] != "rules" {
                return Err(origin.problem("with no scenario, only keys that start with `rules.` can be set"));
            }
        }
        Layers::named(name, Path::new(""), &Source::argument(name).whole())?.finish(changes)
    }

    pub fn settings(&self) -> Vec<Setting> {
        let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let describe = |(steps, value): (Vec<String>, &Value)| {
            let first = self.built_in.get(&steps[0]);
            let built_in = steps[1..].iter().fold(first, |holder, step| holder?.get(step));
            let same =
                built_in.is_some_and(|old| old == value || number(old).is_some() && number(old) == number(value));
            catalogue::describe(&steps, value, !same)
        };
        leaves(&self.resolved).into_iter().filter_map(describe).collect()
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
                assert_eq!(first.is_integer() || first.is_float(), catalogue::range(&steps).is_some(), "{steps:?}");
            }
            assert!(ruleset.house_rules().is_empty());
        }
    }
}
