//! Unsaved work, kept in the folder so that it outlasts the page and the server.
//!
//! A draft is named for its text, and is removed only by the one that follows from it. So two tabs never overwrite each other's.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Router;
use fuego_scenario::encoding::MOST_SAVED;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::{own_file, stamp};
use crate::{Reply, Workbench, posted};

#[derive(Serialize, Deserialize)]
struct Draft {
    text: String,
    /// That of the file which it is an edit of.
    stamp: Option<String>,
}

#[derive(Deserialize)]
struct Update {
    name: String,
    /// With none, there is no unsaved work any more.
    draft: Option<Draft>,
    /// The id of the draft that it follows from.
    follows: Option<u64>,
}

fn path(name: &str, id: u64) -> Reply<String> {
    own_file(name, &format!("{id}.draft"))
}

/// The scenario and the id of each, newest first.
fn all(bench: &Workbench) -> impl Iterator<Item = (String, u64)> {
    bench.folder.own_files().filter_map(|path| {
        let (name, id) = path.split_once('/')?.1.strip_suffix(".draft")?.rsplit_once('.')?;
        Some((name.to_owned(), id.parse().ok()?))
    })
}

pub(crate) fn scenarios_with_drafts(bench: &Workbench) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(all(bench).map(|(name, _)| name)))
}

pub(crate) fn newest(bench: &Workbench, name: &str) -> Option<Value> {
    all(bench).filter(|(each, _)| each == name).find_map(|(_, id)| {
        let Draft { text, stamp } =
            serde_json::from_slice(&bench.folder.read(&path(name, id).ok()?, MOST_SAVED).ok()??).ok()?;
        Some(json!({ "id": id, "text": text, "stamp": stamp }))
    })
}

fn update(bench: &Workbench, Update { name, draft, follows }: Update) -> Reply {
    let bytes = draft.map(|draft| json!(draft).to_string().into_bytes());
    // It must be a whole number to JavaScript too.
    let id =
        bytes.as_deref().map(|bytes| u64::from_str_radix(&stamp(bytes)[..13], 16).expect("a stamp is hexadecimal"));
    if let Some((bytes, id)) = bytes.zip(id) {
        bench.folder.write(&path(&name, id)?, &bytes)?;
    }
    if let Some(earlier) = follows.filter(|_| follows != id) {
        bench.folder.remove(&path(&name, earlier)?);
    }
    Ok(json!(id))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/draft", posted(update))
}
