//! Parts of the game that Fuego does not play. They are refused by name, because a result with one of
//! them ignored would be wrong.

use toml::Value;

use crate::Problem;
use crate::document::{Document, leaves};
use crate::problem::Origin;

/// Keys of a scenario, with `*` for any name, and what each asks for.
const KEYS: [(&str, &str); 8] = [
    ("politics", "the political game (P1-P13)"),
    ("reinforcements", "reinforcements on call (RF1-RF8)"),
    ("year", "air superiority (A3)"),
    ("side.*.aircraft", "aircraft (A1-A8)"),
    ("side.*.seats", "the political game (P1-P13)"),
    ("side.*.library", "the library of forces"),
    ("side.*.unit.*.arrive", "timed arrivals (K3)"),
    ("side.*.unit.*.state", "starting states (K3)"),
];

/// Words in a line of a force list, as `force::names::plain` writes them.
const TROOPS: [(&[&str], &str); 6] = [
    (&["wire"], "wire (O2)"),
    (&["sniper"], "snipers (O4)"),
    (&["bunker", "hard point", "entrenchment", "trench", "trenche"], "fortifications that their owner places"),
    (&["cavalry", "mounted"], "mounted troops (S3, S4)"),
    (&["anti tank gun", "at gun", "field gun", "anti aircraft", "unmanned"], "guns (V1, V2)"),
    (&["tank", "t 26", "bt 5", "panzer", "cv 33", "ft 17", "ba 6", "truck", "armoured car"], "vehicles (V1-V3)"),
];

pub(crate) fn refuse(origin: &Origin, what: &str) -> Problem {
    origin.problem(format!("this version of Fuego does not play {what}"))
}

pub(crate) fn check_keys(document: &Document) -> Result<(), Problem> {
    if document.get(&["kind"]).and_then(Value::as_str) == Some("politics") {
        return Err(refuse(document.origin(&["kind"]), KEYS[0].1));
    }
    let objectives = document.get(&["victory", "objective"]).and_then(Value::as_array);
    for (index, objective) in objectives.into_iter().flatten().enumerate() {
        if let Some(kind @ ("exit" | "contact" | "reveal")) = objective.get("type").and_then(Value::as_str) {
            let origin = document.origin(&["victory", "objective", &(index + 1).to_string(), "type"]);
            return Err(refuse(origin, &format!("`{kind}` objectives (K2)")));
        }
    }
    for (steps, _) in leaves(&document.table) {
        for (pattern, what) in KEYS {
            let length = pattern.split('.').count();
            if steps.len() >= length && pattern.split('.').zip(&steps).all(|(part, step)| part == "*" || part == step) {
                let steps: Vec<&str> = steps[..length].iter().map(String::as_str).collect();
                return Err(refuse(document.key_origin(&steps), what).help(format!("remove `{}`", steps.join("."))));
            }
        }
    }
    Ok(())
}

pub(crate) fn troops(plain_name: &str) -> Option<&'static str> {
    let padded = format!(" {plain_name} ");
    TROOPS
        .iter()
        .find(|(words, _)| words.iter().any(|word| padded.contains(&format!(" {word} "))))
        .map(|&(_, what)| what)
}

pub(crate) fn terrain(name: &str) -> Option<&'static str> {
    match name {
        "wire" => Some("wire (O2)"),
        "cactus-hedge" => Some("cactus hedges (G2)"),
        _ => None,
    }
}
