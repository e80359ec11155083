//! The local server behind `fuego open` and `fuego play`, and its page. It holds no rule of the game: it reads and writes
//! the files of one folder, and hands every question to the analysis.
//!
//! This crate and its routes are internal to Fuego, and may change in any release.

mod catalogue;
mod drafts;
mod editing;
mod folder;
mod games;
mod guard;
mod page;
mod pictures;
mod questions;
mod reading;
mod refusal;
mod results;
mod scenarios;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use fuego_analysis::play::Terms;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use games::SAVED_GAME;
pub use refusal::Refusal;

use folder::Folder;
use guard::Guard;

/// The most bytes in a request, other than a picture. A scenario at its limit fits, however it is escaped.
const MOST_BYTES: usize = 8 << 20;

/// What every route can reach.
pub(crate) struct Workbench {
    folder: Arc<Folder>,
    guard: Guard,
    results: results::Results,
    games: games::OpenGames,
}

type Shared = State<Arc<Workbench>>;
type Reply<T = Value> = Result<T, Refusal>;

/// Does some work off the thread that answers requests.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::fault)?
}

fn posted<T: DeserializeOwned + Send + 'static>(answer: fn(&Workbench, T) -> Reply) -> MethodRouter<Arc<Workbench>> {
    post(move |State(bench): Shared, Json(request)| aside(move || answer(&bench, request).map(Json)))
}

fn fetched<T: DeserializeOwned + Send + 'static>(answer: fn(&Workbench, T) -> Reply) -> MethodRouter<Arc<Workbench>> {
    get(move |State(bench): Shared, Query(request)| aside(move || answer(&bench, request).map(Json)))
}

fn routes(bench: Arc<Workbench>) -> Router {
    let api = [
        scenarios::routes,
        drafts::routes,
        reading::routes,
        editing::routes,
        catalogue::routes,
        pictures::routes,
        questions::routes,
        results::routes,
        games::routes,
    ];
    page::routes()
        .nest("/api", api.into_iter().fold(Router::new(), |all, routes| all.merge(routes())))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(bench.clone(), guard::guard))
        .with_state(bench)
}

/// What the page shows first.
pub enum Opening {
    Folder,
    /// The name of a file in the folder, or of a built-in.
    Scenario(String),
    Game(String),
}

pub struct Server {
    listener: TcpListener,
    bench: Arc<Workbench>,
}

impl Server {
    /// With port 0 it takes any that is free. Only this machine can connect.
    pub fn bind(folder: &Path, port: u16) -> Reply<Self> {
        let unbound = |error| {
            Refusal::unfit(format!("cannot listen on port {port}: {error}; leave out --port to take a free one"))
        };
        let (folder, listener) =
            (Folder::open(folder)?, TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unbound)?);
        let guard = Guard::new(listener.local_addr().map_err(unbound)?.port())?;
        let bench =
            Workbench { folder: Arc::new(folder), guard, results: Default::default(), games: Default::default() };
        Ok(Self { listener, bench: Arc::new(bench) })
    }

    /// It fails if what is to be opened cannot be.
    pub fn address(&self, opening: &Opening) -> Reply<String> {
        let escaped = |name: &str| {
            String::from_iter(name.bytes().map(|byte| {
                if byte.is_ascii_alphanumeric() || b"-.".contains(&byte) {
                    char::from(byte).to_string()
                } else {
                    format!("%{byte:02X}")
                }
            }))
        };
        let place = match opening {
            Opening::Folder => String::new(),
            Opening::Scenario(name) => {
                scenarios::source(&self.bench, name).map(|_| format!("#scenario={}", escaped(name)))?
            }
            Opening::Game(name) => games::with(&self.bench, name, |_| Ok(format!("#game={}", escaped(name))))?,
        };
        Ok(self.bench.guard.address() + &place)
    }

    /// Starts a game and saves it, and gives the name of its file.
    pub fn start_game(&self, terms: Terms) -> Reply<String> {
        games::keep_new(&self.bench, fuego_analysis::play::LiveGame::start(terms)?)
    }

    /// It returns only if it fails.
    pub fn serve(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener =
                axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(self.listener)?, |stream| {
                    _ = stream.set_nodelay(true)
                });
            axum::serve(listener, routes(self.bench)).await
        })
    }
}

/// A seed that a person cannot guess the dice from, and that a reader of JSON does not round.
pub fn fresh_seed() -> Reply<u64> {
    getrandom::u64().map(|bits| bits >> 11).map_err(Refusal::fault)
}
