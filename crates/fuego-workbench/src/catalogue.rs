//! What the page offers to choose from: terrain, rules, companies and players.

use std::sync::Arc;

use axum::Router;
use fuego_analysis::map::{Look, Piece};
use fuego_players::Style;
use fuego_report::map::swatch;
use fuego_scenario::library;
use fuego_table::{Form, Terrain};
use serde_json::{Value, json};

use crate::scenarios::Text;
use crate::{Reply, Workbench, fetched, posted};

fn terrain(name: &str, terrain: &Terrain) -> Value {
    let is_area = terrain.shape == Form::Area;
    let points =
        if is_area { vec![[0.4, 0.4], [4.6, 0.4], [4.6, 2.8], [0.4, 2.8]] } else { vec![[0.0, 1.6], [5.0, 1.6]] };
    let width = (!is_area).then_some(f64::from(terrain.width).min(2.0));
    let piece = Piece { terrain: name.to_owned(), look: Look::of(terrain, is_area), points, width, ..Piece::default() };
    json!({
        "name": name,
        "is_area": is_area,
        "look": piece.look,
        "size": terrain.size,
        "is_structure": terrain.structure,
        "has_sides": terrain.sixes_only,
        "can_be_hidden": terrain.can_be_hidden(),
        "swatch": swatch(&piece, [5.0, 3.2]).into_string(),
    })
}

/// It depends on the scenario's rules.
fn of_rules(bench: &Workbench, scenario: Text) -> Reply {
    let ruleset = scenario.sketch(&scenario.files(bench)?)?.ruleset;
    let terrains = &ruleset.rules.terrain;
    let terrains = terrains.names().filter_map(|name| Some(terrain(name, &terrains[terrains.find(name)?])));
    Ok(
        json!({ "terrain": Value::from_iter(terrains), "settings": ruleset.settings(), "mine_size": ruleset.rules.mines.size, "sector": ruleset.rules.buildings.sector }),
    )
}

fn built_in(_: &Workbench, _: Value) -> Reply {
    let described = |built_ins: library::BuiltIns| {
        Value::from_iter(built_ins.iter().map(|(name, text)| json!([name, library::about(text)])))
    };
    Ok(json!({
        "rulesets": described(library::RULESETS),
        "house_rules": described(library::HOUSE_RULES),
        "companies": Value::from_iter(library::FORCES.iter().map(|(name, force)| json!([name, force.about]))),
        "players": Style::ALL.map(|(_, name, about)| [name, about]),
    }))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/catalogue", posted(of_rules)).route("/library", fetched(built_in))
}
