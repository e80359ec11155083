//! A picture of a map to trace over, and where it lies on the table.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::own_file;
use crate::scenarios::Named;
use crate::{Refusal, Reply, Shared, Workbench, aside, posted};

const MOST_MEGABYTES: u64 = 20;
/// None of these can hold a script.
const KINDS: [&str; 4] = ["image/png", "image/jpeg", "image/webp", "image/gif"];

/// In inches and degrees, as a feature has them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Placing {
    at: [f64; 2],
    size: [f64; 2],
    angle: f64,
    opacity: f64,
}

fn kind(bytes: &[u8]) -> Reply<&'static str> {
    let kind = infer::get(bytes).map(|kind| kind.mime_type()).filter(|kind| KINDS.contains(kind));
    kind.ok_or_else(|| Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a picture must be a PNG, JPEG, WebP or GIF"))
}

async fn keep(State(bench): Shared, Query(Named { name }): Query<Named>, body: Body) -> Reply<Json<()>> {
    let too_large = |_| {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the picture is over the limit of {MOST_MEGABYTES} MB; save it smaller"),
        )
    };
    let bytes = to_bytes(body, (MOST_MEGABYTES << 20) as usize).await.map_err(too_large)?;
    aside(move || kind(&bytes).and_then(|_| bench.folder.write(&own_file(&name, "picture")?, &bytes)).map(Json)).await
}

async fn show(State(bench): Shared, Query(Named { name }): Query<Named>) -> Reply<impl IntoResponse> {
    let bytes = aside(move || bench.folder.read(&own_file(&name, "picture")?, MOST_MEGABYTES)).await?;
    let bytes = bytes.ok_or_else(|| Refusal::missing("this scenario has no picture"))?;
    Ok(([(CONTENT_TYPE, kind(&bytes)?), (CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox")], bytes))
}

pub(crate) fn placing(bench: &Workbench, name: &str) -> Option<Placing> {
    serde_json::from_slice(&bench.folder.read(&own_file(name, "placing").ok()?, 1).ok()??).ok()
}

#[derive(Deserialize)]
struct Place {
    name: String,
    /// With none, the picture is taken away.
    placing: Option<Placing>,
}

fn place(bench: &Workbench, Place { name, placing }: Place) -> Reply {
    let (path, picture) = (own_file(&name, "placing")?, own_file(&name, "picture")?);
    match placing {
        Some(placing) => bench.folder.write(&path, json!(placing).to_string().as_bytes())?,
        None => [path, picture].iter().for_each(|path| bench.folder.remove(path)),
    }
    Ok(Value::Null)
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/picture", get(show).post(keep)).route("/picture/placing", posted(place))
}
