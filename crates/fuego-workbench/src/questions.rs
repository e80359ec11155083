//! Puts questions to the analysis, and streams their progress as lines of JSON. A question is cancelled by hanging up.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use fuego_analysis::explain::TrackKind;
use fuego_analysis::map::Map;
use fuego_analysis::{
    Answer, Error, Estimates, Monitor, Question, Setup, VERSION, audit, balance, compare, explain, run, worth,
};
use fuego_core::Side;
use fuego_report::{Manifest, Render, ResultFiles, html, text};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::results::Kept;
use crate::scenarios::Text;
use crate::{Refusal, Reply, Shared, Workbench, aside};

const BETWEEN_REPORTS: Duration = Duration::from_millis(150);

#[derive(Deserialize)]
struct Asking {
    #[serde(flatten)]
    scenario: Text,
    #[serde(flatten)]
    question: Kind,
    players: Option<String>,
    precision: Option<f64>,
}

#[derive(Deserialize)]
#[serde(tag = "question", rename_all = "kebab-case")]
enum Kind {
    Run,
    Explain,
    Audit,
    Balance {
        lock: Vec<String>,
    },
    Worth {
        terrain: bool,
    },
    Compare {
        with: Vec<String>,
    },
    /// What the overlays show.
    Survey,
}

struct Listener {
    lines: UnboundedSender<Result<String, Infallible>>,
    wants_estimates: bool,
    played: AtomicU64,
    expected: AtomicU64,
    last_told: Mutex<Instant>,
}

impl Listener {
    fn tell(&self, news: Value) {
        _ = self.lines.send(Ok(format!("{news}\n")));
    }
}

impl Monitor for Listener {
    fn begin_stage(&self, label: &str) {
        self.played.store(0, Relaxed);
        self.tell(json!({ "stage": label }));
    }

    fn expect(&self, games: u64) {
        self.expected.store(games, Relaxed);
    }

    fn played(&self, games: u64) {
        let played = self.played.fetch_add(games, Relaxed) + games;
        if let Some(mut last) = self.last_told.try_lock().ok().filter(|last| last.elapsed() > BETWEEN_REPORTS) {
            *last = Instant::now();
            self.tell(json!({ "played": played, "expected": self.expected.load(Relaxed) }));
        }
    }

    fn wants_estimates(&self) -> bool {
        self.wants_estimates
    }

    fn estimates(&self, so_far: &Estimates) {
        self.tell(json!({ "estimates": so_far }));
    }

    fn is_cancelled(&self) -> bool {
        self.lines.is_closed()
    }
}

/// An edit that the page can make with one click.
fn suggestion(words: &str, figure: String, change: &str) -> Value {
    json!({ "words": words, "figure": figure, "change": change })
}

fn fixes(Answer { findings, .. }: &Answer<balance::Findings>) -> Vec<Value> {
    let (search, band) = (&findings.searches[0], &findings.asked.band);
    let balance::Conclusion::Fixes(fixes) = &search.conclusion else { return Vec::new() };
    let fix = |fix: &balance::Fix| {
        let run = &search.confirmations[fix.confirmation];
        suggestion(
            &fix.words,
            format!("The score of {} becomes {}.", run.name(band.party), text::estimate(&run.judged(band).score)),
            &run.variant,
        )
    };
    fixes.iter().map(fix).collect()
}

fn causes(Answer { findings, runs, .. }: &Answer<explain::Findings>) -> Vec<Value> {
    let cause = |reason: &explain::Reason| {
        let figure = format!(
            "Without it, the score of {} moves by {}.",
            runs[0].name(reason.party),
            text::points(&reason.difference)
        );
        suggestion(&text::sentence(&reason.text, &runs[0].sides), figure, &reason.change)
    };
    findings.reasons.iter().map(cause).collect()
}

fn variants(Answer { findings, runs, .. }: &Answer<compare::Findings>) -> Vec<Value> {
    let band = &findings.asked.band;
    let score = |run: &fuego_analysis::Summary| {
        format!("The score of {} becomes {}.", run.name(band.party), text::estimate(&run.judged(band).score))
    };
    runs.iter().skip(1).map(|run| suggestion(&run.variant, score(run), &run.variant)).collect()
}

struct Inquiry<'a> {
    bench: &'a Workbench,
    name: &'a str,
    /// What the command line would add to the command.
    options: Vec<String>,
    listener: &'a Listener,
}

impl Inquiry<'_> {
    fn ask<Q: Question<Findings: Render>>(
        &self,
        request: &Q,
        suggest: fn(&Answer<Q::Findings>) -> Vec<Value>,
    ) -> Reply {
        let job = request.prepare()?;
        let outline = job.outline.clone();
        let answer = job.play(self.listener, &mut ())?;
        if answer.is_partial {
            return Err(Error::Cancelled.into());
        }
        let words = ["fuego", Q::NAME, self.name].into_iter().chain(self.options.iter().map(String::as_str));
        let command = shlex::try_join(words).unwrap_or_default();
        let files = ResultFiles::new(&answer, Manifest::new(Q::NAME, VERSION, &outline), &outline.title, &command);
        let rendering = &files.rendering;
        let mut done = json!({
            "conclusion": rendering.conclusion,
            "details": rendering.paragraphs,
            "warnings": rendering.warnings,
            "verdict": rendering.json.get("verdict"),
            "tables": Vec::from_iter(files.saved.tables.iter().map(|table| &table.name)),
            "suggestions": suggest(&answer),
            "checksum": answer.checksum,
        });
        done["id"] =
            json!(self.bench.results.keep(format!("{} {}", Q::NAME, self.name), Kept::Answer(Box::new(files))));
        Ok(done)
    }
}

fn overlays(setup: &Setup, scenario: &Text, listener: &Listener) -> Reply {
    let (tracks, contest) = (explain::survey(setup, listener)?, scenario.load(&setup.files)?.contest);
    let Some(map) = contest.battle().map(|battle| Map::of_ground(&battle.ground, &battle.rules)) else {
        return Ok(json!({}));
    };
    let layer = |kind: TrackKind| {
        (kind.name(), Side::BOTH.map(|side| html::layer(&map, &tracks, kind, side).into_string()).concat())
    };
    Ok([TrackKind::Route, TrackKind::Stall, TrackKind::Fire, TrackKind::Loss].map(layer).into_iter().collect())
}

fn answer(bench: &Workbench, Asking { scenario, question, players, precision }: Asking, listener: &Listener) -> Reply {
    let each = |option: &str, values: &[String]| {
        Vec::from_iter(values.iter().flat_map(|value| [option.to_owned(), value.clone()]))
    };
    let own = match &question {
        Kind::Balance { lock } => each("--lock", lock),
        Kind::Compare { with } => each("--with", with),
        Kind::Worth { terrain: true } => vec!["--terrain".to_owned()],
        _ => Vec::new(),
    };
    let points = precision.map(|precision| (100.0 * precision).to_string());
    let options = [own, each("--players", players.as_slice()), each("--precision", points.as_slice())].concat();
    let (inquiry, setup) = (
        Inquiry { bench, name: &scenario.name, options, listener },
        Setup { players, precision, ..scenario.setup(bench)? },
    );
    match question {
        Kind::Run => inquiry.ask(&run::Request { setup, ..Default::default() }, |_| Vec::new()),
        Kind::Explain => inquiry.ask(&explain::Request { setup }, causes),
        Kind::Audit => inquiry.ask(&audit::Request { setup }, |_| Vec::new()),
        Kind::Balance { lock } => inquiry.ask(&balance::Request { setup, lock, vary: Vec::new() }, fixes),
        Kind::Worth { terrain } => {
            inquiry.ask(&worth::Request { setup, terrain, tolerance: Vec::new() }, |_| Vec::new())
        }
        Kind::Compare { with } => inquiry.ask(&compare::Request { setup, with, tolerance: Vec::new() }, variants),
        Kind::Survey => overlays(&setup, &scenario, listener),
    }
}

/// Each question has threads of its own, so that a long one does not hold up the verdict.
pub(crate) fn on_own_threads<T: Send>(work: impl FnOnce() -> Reply<T> + Send) -> Reply<T> {
    rayon::ThreadPoolBuilder::new().build().map_err(Refusal::fault)?.install(work)
}

async fn ask(State(bench): Shared, Json(asking): Json<Asking>) -> impl IntoResponse {
    let (lines, heard) = unbounded_channel();
    let (wants_estimates, last_told) = (matches!(asking.question, Kind::Run), Mutex::new(Instant::now()));
    let listener = Arc::new(Listener { lines, wants_estimates, played: 0.into(), expected: 0.into(), last_told });
    tokio::spawn(async move {
        let following = listener.clone();
        listener.tell(match aside(move || on_own_threads(|| answer(&bench, asking, &following))).await {
            Ok(done) => json!({ "done": done }),
            Err(refusal) => json!({ "error": refusal.to_string() }),
        });
    });
    ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(UnboundedReceiverStream::new(heard)))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new().route("/ask", post(ask))
}
