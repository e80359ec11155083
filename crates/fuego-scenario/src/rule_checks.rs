//! Checks that the settings of a ruleset are in range, and agree with each other.

use fuego_core::Rules;
use fuego_core::air::MAX_STORES;
use fuego_core::rules::{Levy, War};
use fuego_table::Form;
use toml::Value;

use crate::document::{Document, leaves};
use crate::{Problem, Problems, catalogue};

/// Each number that is out of range is patched with the least that is in it.
pub(crate) fn check_ranges(document: &mut Document, problems: &Problems) {
    let mut patches = Vec::new();
    for (steps, value) in leaves(&document.table) {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let mut numbers = items.iter().filter_map(number).peekable();
        if numbers.peek().is_some()
            && !problems.is_full()
            && let Some((least, most)) = catalogue::range(&steps)
            && let Some(wrong) = numbers.find(|number| !(least..=most).contains(number))
        {
            let (at, patch) = (Vec::from_iter(steps.iter().map(String::as_str)), Value::from(least.ceil() as i64));
            problems.add_patched(
                document.problem(&at, format!("`{}` must be from {least} to {most}, not {wrong}", at.join("."))),
            );
            patches.push((steps, if value.is_array() { vec![patch; items.len()].into() } else { patch }));
        }
    }
    for (steps, patch) in patches {
        *steps[1..].iter().fold(&mut document.table[&steps[0]], |holder, step| &mut holder[step]) = patch;
    }
}

pub(crate) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

pub(crate) fn civil_war_only(what: &str) -> String {
    format!("{what} belongs to the Spanish Civil War alone, and not to the Rif War")
}

/// Checks the settings that are each valid alone but must agree with others.
pub(crate) fn check_agreement(rules: &Rules, document: &Document, problems: &Problems) {
    let ensure = |holds: bool, at: &[&str], message: &str| {
        if !holds {
            problems.add(document.problem(at, message));
        }
    };
    let (fire, generator) = (&rules.fire, &rules.generator);
    ensure(
        fire.pin <= fire.suppress && fire.suppress <= fire.kill,
        &["fire"],
        "`fire.pin`, `fire.suppress` and `fire.kill` must not fall in that order",
    );
    for (key, [least, most]) in [("feature_size", generator.feature_size), ("structure_size", generator.structure_size)]
    {
        ensure(least <= most, &["generator", key], "the least size comes first");
    }
    ensure(generator.africa.features.is_sorted(), &["generator", "africa", "features"], "the least count comes first");
    ensure(generator.africa.mix.values().any(|&share| share > 0), &["generator", "africa", "mix"], "the mix is empty");
    let shape = |name: &str, at: &[&str]| {
        let unknown =
            || document.problem(at, format!("there is no terrain type `{name}`")).suggest(name, rules.terrain.names());
        problems.note(rules.terrain.find(name).map(|id| rules.terrain[id].shape).ok_or_else(unknown))
    };
    for name in generator.africa.mix.keys() {
        let at = ["generator", "africa", "mix", name];
        ensure(shape(name, &at) != Some(Form::Linear), &at, "the mix takes area features only");
    }
    ensure(generator.town.mix.values().any(|&share| share > 0), &["generator", "town", "mix"], "the mix is empty");
    generator.town.mix.keys().for_each(|name| _ = shape(name, &["generator", "town", "mix", name]));
    ensure(
        !generator.ring_houses || shape("cactus-hedge", &["terrain"]) != Some(Form::Area),
        &["terrain", "cactus-hedge", "shape"],
        "the rings round houses need this type to be linear",
    );
    for (name, row) in &generator.spain.row {
        let at = ["generator", "fuego-cruzado", "row", name, "types"];
        let Some(shapes) = row.types.iter().map(|name| shape(name, &at)).collect::<Option<Vec<_>>>() else { continue };
        ensure(
            !shapes.is_empty() && shapes.iter().all(|&each| each == shapes[0]),
            &at,
            "a row takes one or more types of one shape",
        );
    }
    for (name, aircraft) in &rules.aircraft {
        let at = ["aircraft", name, "load"];
        ensure(
            aircraft.load.len() <= MAX_STORES,
            &at,
            &format!("an aircraft carries {MAX_STORES} kinds of ordnance at most"),
        );
        if let Some(unknown) = aircraft.load.keys().find(|&store| !rules.ordnance.contains_key(store)) {
            problems.add(
                document
                    .problem(&at, format!("there is no ordnance `{unknown}`"))
                    .suggest(unknown, rules.ordnance.keys()),
            );
        }
    }
    ensure(
        rules.air.superior.keys().all(|year| year.parse::<u16>().is_ok()),
        &["air", "superior"],
        "its keys are years",
    );
    ensure(rules.politics.size.contains(&Levy::Bases), &["politics", "size"], "some roll must give `bases`");
    ensure(
        rules.war != War::Rif || rules.hand_of_fate.rolls == 0,
        &["hand_of_fate", "rolls"],
        &civil_war_only("the Hand of Fate (HF1)"),
    );
    for (name, form) in [("wire", Form::Linear), ("bunker", Form::Area), ("entrenchment", Form::Area)] {
        ensure(
            shape(name, &["terrain"]).is_none_or(|shape| shape == form),
            &["terrain", name, "shape"],
            "force lists need this type to keep its shape",
        );
    }
    for name in ["road", "crest", "bridge", "ford"] {
        ensure(
            shape(name, &["terrain"]) != Some(Form::Area),
            &["terrain", name, "shape"],
            "the generators need this type to be linear",
        );
    }
}

/// FG10: a stand with 0 moves has no limit on them, which is the opposite of what a designer may mean.
pub(crate) fn doubt_no_moves(document: &Document) -> Vec<Problem> {
    let types = document.get(&["stand"]).and_then(Value::as_table).into_iter().flat_map(|types| types.keys());
    let keys = types.flat_map(|name| ["moves", "towed_moves"].map(|key| ["stand", name, key]));
    let doubt = |at: [&str; 3]| {
        document
            .problem(&at, format!("`{} = 0` lets it move any number of times", at.join(".")))
            .help("for a stand that never moves, label it in its list and set `side.SIDE.unit.LABEL.immobile = true`")
    };
    keys.filter(|at| document.get(at).and_then(Value::as_integer) == Some(0)).map(doubt).collect()
}
