//! The latest answers and pages, kept for the page to show and to download.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use fuego_report::{REPORT, ResultFiles, html};
use serde_json::json;

use crate::scenarios::Text;
use crate::{Refusal, Reply, Shared, Workbench, aside, posted};

const MOST_KEPT: usize = 24;

pub(crate) enum Kept {
    Answer(Box<ResultFiles>),
    /// It has no script.
    Sheet(String),
}

/// Each has its id, and what it is of.
#[derive(Default)]
pub(crate) struct Results(Mutex<VecDeque<(u64, String, Arc<Kept>)>>);

impl Results {
    /// It takes the place of any earlier one of its subject, so that editing does not fill the memory.
    pub fn keep(&self, subject: String, result: Kept) -> u64 {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let id = kept.front().map_or(1, |(id, ..)| id + 1);
        kept.retain(|(_, other, _)| *other != subject);
        kept.push_front((id, subject, Arc::new(result)));
        kept.truncate(MOST_KEPT);
        id
    }

    fn get(&self, id: u64) -> Option<Arc<Kept>> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .find(|(each, ..)| *each == id)
            .map(|(.., kept)| kept.clone())
    }
}

fn file(kept: &Kept, name: &str) -> Option<Response> {
    // A report's scripts run, but as a stranger to the workbench. A sheet has none, so the workbench may print it.
    let page = |sandbox: &str, page: String| {
        (
            [(CONTENT_SECURITY_POLICY, format!("{}; frame-ancestors 'self'; sandbox {sandbox}", html::POLICY))],
            Html(page),
        )
            .into_response()
    };
    match kept {
        Kept::Sheet(sheet) => Some(page("allow-same-origin allow-modals", sheet.clone())),
        Kept::Answer(files) if name == REPORT => Some(page("allow-scripts", html::report(&files.saved))),
        Kept::Answer(files) => {
            let (table, ending) = name.split_once('.')?;
            let bytes = files.saved.tables.iter().find(|each| each.name == table)?.to_file(ending)?;
            Some(([(CONTENT_TYPE, "application/octet-stream")], bytes).into_response())
        }
    }
}

async fn download(State(bench): Shared, Path((id, name)): Path<(u64, String)>) -> Reply<Response> {
    let gone = || Refusal::missing("that result is no longer kept; ask the question again");
    aside(move || bench.results.get(id).and_then(|kept| file(&kept, &name)).ok_or_else(gone)).await
}

fn sheet(bench: &Workbench, text: Text) -> Reply {
    let sheet = html::sheet(&text.load(&text.files(bench)?)?, 0);
    Ok(json!(bench.results.keep(format!("sheet {}", text.name), Kept::Sheet(sheet))))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/results/{id}/{name}", get(download)).route("/sheet", posted(sheet))
}
