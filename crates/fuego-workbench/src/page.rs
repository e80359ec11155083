//! The files of the page, which are built into the program.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::get;

use crate::{Refusal, Reply, Shared, Workbench};

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = built_in!(
    "style.css",
    "main.js",
    "api.js",
    "dom.js",
    "fields.js",
    "marked-text.js",
    "start.js",
    "editor.js",
    "scenario.js",
    "saving.js",
    "verdict.js",
    "map/view.js",
    "map/shapes.js",
    "map/items.js",
    "map/drawing-board.js",
    "map/gestures.js",
    "map/commands.js",
    "map/handles.js",
    "map/toolbar.js",
    "map/overlays.js",
    "map/picture.js",
    "map/export.js",
    "panels/terrain.js",
    "panels/inspector.js",
    "panels/forces.js",
    "panels/deployment.js",
    "panels/terms.js",
    "panels/rules.js",
    "panels/text.js",
    "panels/questions.js",
    "play/invitation.js",
    "play/table.js",
    "play/stage.js",
    "play/orders.js",
    "play/review.js",
    "play/record.js"
);

async fn file(Path((_token, name)): Path<(String, String)>) -> Reply<impl IntoResponse> {
    let viewer = name.strip_prefix("viewer/").map(|name| (name, &fuego_report::html::VIEWER[..]));
    let (name, files) = viewer.unwrap_or((&name, FILES));
    let (_, text) =
        files.iter().find(|(each, _)| *each == name).ok_or_else(|| Refusal::missing("the page has no such file"))?;
    let kind = if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" };
    Ok(([(CONTENT_TYPE, kind)], *text))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    let index = |State(bench): Shared| async move {
        Html(include_str!("../page/index.html").replace("TOKEN", &bench.guard.token))
    };
    Router::new().route("/", get(index)).route("/page/{token}/{*name}", get(file))
}
