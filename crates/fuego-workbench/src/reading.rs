//! What Fuego makes of the text that is being edited: its keys, its problems, its map and its forces.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use fuego_analysis::drawing;
use fuego_analysis::map::Map;
use fuego_core::Side;
use fuego_report::{html, map};
use fuego_scenario::{Files, Problem, Scenario, Sketch, spans_of};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scenarios::{Named, Text, source};
use crate::{Refusal, Reply, Shared, Workbench, aside, posted};

/// With faults in the scenario, it is only of the features that are sound.
pub(crate) fn map_of(scenario: Option<&Scenario>, sketch: Option<&Sketch>) -> Option<Map> {
    match scenario {
        Some(scenario) => Some(Map::before_play(scenario.contest.battle()?, 0)),
        None => Some(Map::of_ground(sketch?.ground.as_ref()?, &sketch?.ruleset.rules)),
    }
}

fn sides(sketch: &Sketch) -> Vec<&String> {
    sketch
        .keys
        .get("side")
        .and_then(|sides| sides.as_table())
        .into_iter()
        .flat_map(|sides| sides.keys())
        .take(2)
        .collect()
}

/// Places in the text are counted as JavaScript counts them.
fn problems(scenario: &Text, sketch: Option<&Sketch>, found: Vec<Problem>, are_errors: bool) -> Value {
    let (text, sides) = (&scenario.text, sketch.map(sides).unwrap_or_default());
    let lists = match found.is_empty() {
        true => Vec::new(),
        false => spans_of(
            text,
            &Vec::from_iter(sides.iter().map(|&side| ["side", side, "force"].map(str::to_owned).to_vec())),
        ),
    };
    let units = |bytes: usize| text.get(..bytes).unwrap_or(text).encode_utf16().count();
    let tell = |problem: Problem| {
        let Some(span) = problem.span_in(&scenario.path()) else {
            return json!({ "text": problem.summary(), "is_error": are_errors });
        };
        let list = sides
            .iter()
            .zip(&lists)
            .find_map(|(side, list)| Some((side, list.clone().filter(|list| list.contains(&span.start))?)));
        // A table or a list may run for pages.
        let words = text.get(span.clone()).and_then(|words| words.lines().next()).unwrap_or_default();
        json!({
            "text": problem.cause(),
            "is_error": are_errors,
            "line": text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1,
            "start": units(span.start),
            "words": words,
            "list": list.map(|(side, list)| json!({ "side": side, "start": units(span.start) - units(list.start) })),
        })
    };
    found.into_iter().map(tell).collect()
}

fn forces(files: &Files, sketch: &Sketch, scenario: Option<&Scenario>) -> Value {
    let reading = |(side, name): (Side, &String)| match scenario {
        Some(scenario) => Some(html::force(&scenario.contest, side).into_string()),
        None => sketch.force_alone(files, name).map(|alone| html::force(&alone.contest, Side::First).into_string()),
    };
    Side::BOTH.into_iter().zip(sides(sketch)).map(reading).collect()
}

fn read(bench: &Workbench, text: Text) -> Reply {
    let files = text.files(bench)?;
    let (loaded, sketch) = (text.load(&files), Sketch::of(&files, &text.text));
    let (scenario, sketch) = (loaded.as_ref().ok(), sketch.as_ref());
    let found = loaded.as_ref().map_or_else(|problem| problem.clone().each(), |scenario| scenario.warnings.clone());
    Ok(json!({
        "keys": sketch.map(|sketch| &sketch.keys),
        "loads": scenario.is_some(),
        "problems": problems(&text, sketch, found, scenario.is_none()),
        "map": map_of(scenario, sketch).map(|map| map::draw(&map, "The table", map::Detail::Zones, maud::html! {}).into_string()),
        "entries": sketch.map_or(&[][..], |sketch| &sketch.entries),
        "forces": sketch.map_or(json!([]), |sketch| forces(&files, sketch, scenario)),
    }))
}

fn picture_of(bench: &Workbench, text: &Text) -> Reply<(Map, String)> {
    let files = text.files(bench)?;
    let scenario = text.load(&files).ok();
    let map = map_of(scenario.as_ref(), scenario.is_none().then(|| Sketch::of(&files, &text.text)).flatten().as_ref());
    Ok((
        map.ok_or_else(|| Refusal::unfit("it has no table to draw"))?,
        scenario.map_or(text.name.clone(), |scenario| scenario.title),
    ))
}

async fn thumbnail(State(bench): Shared, Query(Named { name }): Query<Named>) -> Reply<impl IntoResponse> {
    let svg = aside(move || {
        let drawn = source(&bench, &name).and_then(|(text, _)| picture_of(&bench, &Text { name, text }));
        let blank = maud::html! { svg xmlns="http://www.w3.org/2000/svg" {} };
        Ok(drawn
            .map_or(blank, |(map, title)| map::draw(&map, &title, map::Detail::Terrain, maud::html! {}))
            .into_string())
    });
    Ok(([(CONTENT_TYPE, "image/svg+xml"), (CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox")], svg.await?))
}

#[derive(Deserialize)]
struct Look {
    #[serde(flatten)]
    scenario: Text,
    from: [f32; 2],
}

fn sight(bench: &Workbench, Look { scenario, from }: Look) -> Reply {
    let files = scenario.files(bench)?;
    let sight = match scenario.load(&files).ok().as_ref().and_then(|scenario| scenario.contest.battle()) {
        Some(battle) => drawing::sight(battle.table(0, 0).layout, &battle.rules, from.into()),
        None => {
            let Sketch { ground, ruleset, .. } = scenario.sketch(&files)?;
            ground.and_then(|ground| drawing::sight(ground.drawn, &ruleset.rules, from.into()))
        }
    };
    Ok(json!(sight.ok_or_else(|| Refusal::unfit("no stand could be on this table"))?))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/read", posted(read)).route("/sight", posted(sight)).route("/thumbnail", get(thumbnail)).route(
        "/map",
        posted(|bench, text: Text| picture_of(bench, &text).map(|(map, title)| json!(map::to_svg(&map, &title)))),
    )
}
