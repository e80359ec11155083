//! The schemas as editors get them. They also say what the loader checks or allows only after proofreading.

use fuego_core::battle::MAX_SEATS;
use serde_json::{Value, json};

use crate::{schema, study, suite};

/// The bounds of some keys, by the end of their paths. A `*` stands for any name, and a `#` for any item.
fn bounds() -> Vec<(&'static str, Value)> {
    let (from_one, on_table) = (json!({ "minimum": 1 }), json!({ "minimum": 0, "maximum": 144 }));
    let mut bounds = vec![
        ("vars.*", json!({ "type": ["integer", "string"] })),
        ("table.size.#", json!({ "minimum": 12, "maximum": 144 })),
        ("feature.#.size.#", json!({ "minimum": 0.5, "maximum": 144 })),
        ("deploy.depth", json!({ "exclusiveMinimum": 0, "maximum": 144 })),
        ("clock.on", json!({ "minimum": 1, "maximum": 6 })),
        ("side.*.seats", json!({ "minimum": 1, "maximum": MAX_SEATS })),
        ("politics.turns", json!({ "minimum": 1, "maximum": 200 })),
        ("reinforcements.*.calls", json!({ "maximum": 20 })),
        ("menu", json!({ "minItems": 1, "maxItems": 16 })),
        ("menu.#.roll.#", json!({ "minimum": 1, "maximum": 6 })),
        ("path", json!({ "minItems": 2 })),
        ("polygon", json!({ "minItems": 3 })),
        ("expect.score.#", json!({ "minimum": 0, "maximum": 100 })),
        ("case", json!({ "minItems": 1 })),
    ];
    let counts = "clock.step clock.length sudden_death.points casualty_limit.stands objective.#.count arrive.initiative \
        feature.#.capacity feature.#.storeys sectors.# occupy.#.count levels.* games";
    bounds.extend(counts.split(' ').map(|key| (key, from_one.clone())));
    bounds.extend(["at.#", "area.#.#", "path.#.#", "polygon.#.#"].map(|key| (key, on_table.clone())));
    bounds
}

/// `path` is that of the keys of a file, and `pointer` that of the schema.
fn complete(part: &mut Value, path: &str, pointer: &str, bounds: &[(&str, Value)]) {
    let is_here = |end: &str| path.strip_suffix(end).is_some_and(|start| start.ends_with('.'));
    for (_, more) in bounds.iter().filter(|(end, _)| is_here(end) && !path.starts_with(".rules")) {
        // An empty schema is written as `true`.
        *part = if part.is_object() { part.take() } else { json!({}) };
        more.as_object().into_iter().flatten().for_each(|(key, value)| part[key] = value.clone());
    }
    for (word, inner) in part.as_object_mut().into_iter().flatten() {
        let pointer = format!("{pointer}/{word}");
        match (&word[..], inner) {
            ("properties", Value::Object(keys)) => keys
                .iter_mut()
                .for_each(|(key, each)| complete(each, &format!("{path}.{key}"), &format!("{pointer}/{key}"), bounds)),
            ("anyOf", Value::Array(choices)) => (choices.iter_mut().zip(0..))
                .for_each(|(each, number)| complete(each, path, &format!("{pointer}/{number}"), bounds)),
            ("additionalProperties", each) if *each != false => complete(each, &format!("{path}.*"), &pointer, bounds),
            ("items", each) => complete(each, &format!("{path}.#"), &pointer, bounds),
            _ => {}
        }
    }
    let may_be_listed = !path.is_empty() && part["maxItems"].is_u64() && pointer.rsplit('/').nth(1) != Some("anyOf");
    if let Some(keys) = part["properties"].as_object().filter(|_| may_be_listed) {
        let in_order =
            Value::from_iter(keys.keys().map(|key| json!({ "$ref": format!("{pointer}/properties/{key}") })));
        (part["type"], part["items"]) = (json!(["object", "array"]), in_order);
    }
}

fn completed(mut schema: Value, bounds: &[(&str, Value)]) -> Value {
    complete(&mut schema, "", "#", bounds);
    schema
}

pub fn scenario() -> Value {
    let mut schema = completed(schema::scenario(), &bounds());
    let sides = &mut schema["properties"]["side"];
    (sides["minProperties"], sides["maxProperties"]) = (json!(2), json!(2));
    schema
}

pub fn rules() -> Value {
    completed(schema::rules(), &[])
}

pub fn suite() -> Value {
    completed(suite::schema(), &bounds())
}

pub fn study() -> Value {
    completed(study::schema(), &bounds())
}
