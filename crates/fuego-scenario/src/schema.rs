//! JSON Schemas of scenarios and rule files, and the making of others. Editors use them, and so does [`crate::proofread`].

use std::sync::LazyLock;

use fuego_core::Rules;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::file::ScenarioFile;
use crate::format::TYPE_TABLES;
use crate::{FORMAT, catalogue};

/// A table with fixed keys may be written as the list of its values. Only those with a default can be left off its end.
fn note_length_as_list(schema: &mut serde_json::Map<String, Value>) {
    let Some(keys) = schema.get("properties").and_then(Value::as_object) else { return };
    let has_null = |choices: &Value| {
        choices.as_array().is_some_and(|each| each.iter().any(|choice| choice == "null" || choice["type"] == "null"))
    };
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let is_needed = |(key, part): (&String, &Value)| {
        required.contains(&json!(key)) || has_null(&part["type"]) || has_null(&part["anyOf"])
    };
    let (least, most) = (keys.iter().rposition(is_needed).map_or(0, |last| last + 1), keys.len());
    schema.extend([("minItems".to_owned(), json!(least)), ("maxItems".to_owned(), json!(most))]);
}

/// TOML has no null, and a choice of words is one list however its variants are documented.
fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    note_length_as_list(schema);
    _ = (schema.shift_remove("format"), schema.shift_remove("default"));
    for key in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| !choice.is_null() && choice != "null" && choice["type"] != "null");
        }
    }
    if let Some([only]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        schema.insert("type".to_owned(), only.clone());
    }
    if let Some([Value::Object(only)]) = schema.get("anyOf").and_then(Value::as_array).cloned().as_deref() {
        schema.shift_remove("anyOf");
        only.iter().for_each(|(key, value)| _ = schema.entry(key).or_insert_with(|| value.clone()));
    }
    if let Some(Value::Array(choices)) = schema.shift_remove("oneOf") {
        let words =
            |choice: &Value| choice["enum"].as_array().cloned().unwrap_or_else(|| vec![choice["const"].clone()]);
        schema.insert("type".to_owned(), json!("string"));
        schema.insert("enum".to_owned(), choices.iter().flat_map(words).collect());
    }
}

/// Calls `visit` on each part of a schema, with the keys that lead to it and `*` for any name.
fn walk(schema: &mut Value, steps: &mut Vec<String>, visit: &mut impl FnMut(&mut Value, &[String])) {
    visit(schema, steps);
    for (key, inner) in schema.as_object_mut().into_iter().flatten() {
        let parts = match (key.as_str(), inner) {
            ("properties", Value::Object(parts)) => {
                Vec::from_iter(parts.iter_mut().map(|(key, part)| (key.clone(), part)))
            }
            ("additionalProperties", part @ Value::Object(_)) => vec![("*".to_owned(), part)],
            _ => continue,
        };
        for (step, part) in parts {
            steps.push(step);
            walk(part, steps, visit);
            steps.pop();
        }
    }
}

pub(crate) fn of<T: JsonSchema>(title: &str) -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema =
        settings.with_transform(RecursiveTransform(simplify)).into_generator().into_root_schema_for::<T>().to_value();
    (schema["title"], schema["description"]) = (json!(title), json!(format!("{title}, in format {FORMAT}")));
    schema["properties"]["format"] =
        json!({ "description": "The version of this format", "type": "integer", "minimum": 1, "maximum": FORMAT });
    schema
}

/// A layer of rules, in which every setting may be left out.
pub(crate) static RULES: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = of::<Rules>("A rule file for Fuego");
    walk(&mut schema, &mut Vec::new(), &mut |part, _| {
        _ = part.as_object_mut().map(|part| part.shift_remove("required"))
    });
    schema["properties"]["extends"] =
        json!({ "description": "The ruleset or rule file that this changes", "type": "string" });
    schema["properties"]["modifier"]["additionalProperties"]["properties"]["remove"] =
        json!({ "description": "Takes the modifier away", "type": "boolean" });
    for kind in TYPE_TABLES {
        schema["properties"][kind]["additionalProperties"]["properties"]["like"] =
            json!({ "description": "The type that gives every setting that this one leaves out", "type": "string" });
    }
    schema
});
pub(crate) static SCENARIO: LazyLock<Value> = LazyLock::new(|| of::<ScenarioFile>("A scenario for Fuego"));

/// With each setting's meaning and range from the catalogue.
pub fn rules() -> Value {
    let mut schema = RULES.clone();
    walk(&mut schema, &mut Vec::new(), &mut |part, steps| {
        let Some(setting) = catalogue::describe(steps, &false.into(), false) else { return };
        part["description"] = json!(format!("{} ({})", setting.about, setting.rule));
        let part = if part.get("items").is_some() { &mut part["items"] } else { part };
        if let (Some((least, most)), Some("integer" | "number")) = (catalogue::range(steps), part["type"].as_str()) {
            (part["minimum"], part["maximum"]) = (json!(least), json!(most));
        }
    });
    // A file lists its modifiers, each with a name. They are kept by those names, and may be written so too.
    let by_name = schema["properties"]["modifier"].take();
    let mut item = by_name["additionalProperties"].clone();
    (item["properties"]["name"], item["required"]) = (json!({ "type": "string" }), json!(["name", "roll"]));
    schema["properties"]["modifier"] =
        json!({ "description": "Conditional house rules", "anyOf": [{ "type": "array", "items": item }, by_name] });
    schema
}

pub fn scenario() -> Value {
    let (mut schema, mut rules) = (SCENARIO.clone(), rules()["properties"].take());
    rules.as_object_mut().into_iter().for_each(|rules| rules.retain(|key, _| key != "format" && key != "extends"));
    let own = &mut schema["properties"]["rules"];
    (own["properties"], own["additionalProperties"]) = (rules, json!(false));
    schema
}
