//! Edits to a scenario's text. Each gives the new text, and saves nothing.

use std::sync::Arc;

use axum::Router;
use fuego_analysis::drawing;
use fuego_scenario::{Manuscript, Sketch, Splice, Tweak, splice};
use serde::Deserialize;
use serde_json::json;

use crate::scenarios::Text;
use crate::{Refusal, Reply, Workbench, posted};

fn edited(text: &str) -> Reply {
    Ok(json!({ "text": text, "keys": Sketch::keys_of(text) }))
}

#[derive(Deserialize)]
struct Edits {
    text: String,
    edits: Vec<Splice>,
}

#[derive(Deserialize)]
struct Change {
    #[serde(flatten)]
    scenario: Text,
    /// As `--with` takes it.
    change: String,
}

fn apply(bench: &Workbench, Change { scenario, change }: Change) -> Reply {
    let (files, path) = (scenario.files(bench)?, scenario.path());
    match Tweak::parse(&files, &change)? {
        Tweak { scenario: None, changes } => edited(&Manuscript::in_place(&files, &path)?.taking_in(&changes)?),
        _ => Err(Refusal::unfit("that is another scenario, and not a change to this one")),
    }
}

#[derive(Deserialize)]
struct Generate {
    #[serde(flatten)]
    scenario: Text,
    /// With none, it is the table that the scenario's own generator is shown to make.
    generator: Option<String>,
    seed: u64,
}

/// Draws a generated table into the text, so that it is the same in every game and can be edited.
fn generate(bench: &Workbench, Generate { scenario, generator, seed }: Generate) -> Reply {
    let files = scenario.files(bench)?;
    let alone = scenario.sketch(&files)?.table_alone(&files, generator.as_deref())?;
    let features = drawing::generated(alone.contest.battle().expect("it is made as a battle"), seed);
    let edits = ["generator", "feature_count", "seed"].map(|key| json!({ "remove": ["table", key] }));
    let edits = edits.into_iter().chain([json!({ "append": [["table", "feature"], features] })]);
    edited(&splice(&scenario.text, &serde_json::from_value::<Vec<Splice>>(edits.collect()).map_err(Refusal::fault)?)?)
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new()
        .route("/edit", posted(|_, Edits { text, edits }| edited(&splice(&text, &edits)?)))
        .route("/apply", posted(apply))
        .route("/generate", posted(generate))
}
