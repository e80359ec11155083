//! Games that people play. Each is saved before its page hears of a choice, and the file is the truth.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use fuego_analysis::play::{Heading, LiveGame, Order, SavedGame, Terms};
use fuego_analysis::{Question, Setup, run};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_report::map::{Detail, draw};
use fuego_scenario::encoding::{MOST_SAVED, decode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::{check_name, stamp};
use crate::questions::on_own_threads;
use crate::scenarios::Text;
use crate::{Refusal, Reply, Workbench, fresh_seed, posted};

/// How the name of a saved game ends.
pub const SAVED_GAME: &str = ".game.json";
/// How that of a game between two programs starts. It is only watched, and has no file.
const WATCHED: &str = "watched/";
const MOST_OPEN: usize = 8;
/// The games behind the simulated score that is set beside a person's record.
const SIMULATED: u64 = 1600;

struct Open {
    name: String,
    /// That of its file, as this server last read or wrote it.
    stamp: Option<String>,
    game: LiveGame,
}

/// It saves playing a game again from its file for every request.
#[derive(Default)]
pub(crate) struct OpenGames(Mutex<VecDeque<Open>>);

fn load(bench: &Workbench, name: &str, known: Option<Open>) -> Reply<Open> {
    if name.starts_with(WATCHED) {
        return known.ok_or_else(|| Refusal::missing("that game is no longer kept; watch another"));
    }
    let bytes = bench.folder.read(check_name(name, SAVED_GAME)?, MOST_SAVED)?;
    let bytes =
        bytes.ok_or_else(|| Refusal::missing(format!("there is no {name} in {}", bench.folder.path.display())))?;
    let stamp = Some(stamp(&bytes));
    match known.filter(|known| known.stamp == stamp) {
        Some(known) => Ok(known),
        None => Ok(Open {
            name: name.to_owned(),
            stamp,
            game: SavedGame::read(name, &decode(name, &bytes)?)?.resume(name)?,
        }),
    }
}

/// If the work fails, the game is forgotten, and is next read from its file.
fn with_open<T>(bench: &Workbench, name: &str, work: impl FnOnce(&mut Open) -> Reply<T>) -> Reply<T> {
    let mut games = bench.games.0.lock().unwrap_or_else(PoisonError::into_inner);
    let known = games.iter().position(|open| open.name == name).and_then(|place| games.remove(place));
    let mut open = load(bench, name, known)?;
    let done = work(&mut open);
    if done.is_ok() || open.stamp.is_none() {
        games.push_front(open);
        games.truncate(MOST_OPEN);
    }
    done
}

pub(crate) fn with<T>(bench: &Workbench, name: &str, work: impl FnOnce(&mut LiveGame) -> Reply<T>) -> Reply<T> {
    with_open(bench, name, |open| Ok(work(&mut open.game)))?
}

/// It takes the first name that is free.
pub(crate) fn keep_new(bench: &Workbench, game: LiveGame) -> Reply<String> {
    let (id, mut open) =
        (game.scenario().id.trim_start_matches('.').to_owned(), Open { name: String::new(), stamp: None, game });
    if Side::BOTH.iter().any(|&side| open.game.is_person(side)) {
        let text = SavedGame::of(&open.game).to_text();
        for number in 1.. {
            open.name = if number == 1 { format!("{id}{SAVED_GAME}") } else { format!("{id}-{number}{SAVED_GAME}") };
            match bench.folder.update(check_name(&open.name, SAVED_GAME)?, None, |_| text.clone().into()) {
                Err(refusal) if refusal.is_conflict() => continue,
                stamp => open.stamp = Some(stamp?),
            }
            break;
        }
    } else {
        open.name = format!("{WATCHED}{}", fresh_seed()?);
    }
    let (name, mut games) = (open.name.clone(), bench.games.0.lock().unwrap_or_else(PoisonError::into_inner));
    games.push_front(open);
    games.truncate(MOST_OPEN);
    Ok(name)
}

/// The saved games, newest first. One that cannot be read has only its name.
pub(crate) fn headings(bench: &Workbench) -> Value {
    let heading = |name: &str| {
        serde_json::from_str::<Heading>(&decode(name, &bench.folder.read(name, MOST_SAVED).ok()??).ok()?).ok()
    };
    bench.folder.names(SAVED_GAME).into_iter().map(|name| json!({ "heading": heading(&name), "name": name })).collect()
}

#[derive(Deserialize)]
struct NewGame {
    #[serde(flatten)]
    scenario: Text,
    players: [Option<String>; 2],
    /// With these it has the dice of that game of a run.
    seed: Option<u64>,
    #[serde(default)]
    game: u32,
}

fn start(bench: &Workbench, NewGame { scenario, players, seed, game }: NewGame) -> Reply {
    let (files, seed) = (scenario.files(bench)?, seed.map_or_else(fresh_seed, Ok)?);
    let terms = Terms { files, scenario: scenario.path(), seed, game: game.into(), players, ..Terms::default() };
    Ok(json!(keep_new(bench, LiveGame::start(terms)?)?))
}

/// Each route reads the keys that it needs.
#[derive(Deserialize)]
struct About {
    game: String,
    /// By default, that of the person who must decide.
    side: Option<usize>,
    /// The turn that the page last saw.
    turn: Option<u64>,
    #[serde(default)]
    picked: Vec<usize>,
    #[serde(default)]
    at: [f32; 2],
    order: Option<Order>,
    #[serde(default)]
    moment: usize,
    #[serde(default)]
    players: [Option<String>; 2],
}

impl About {
    fn side(&self, game: &LiveGame) -> Side {
        self.side.map_or(game.side_to_show(), |side| Side::BOTH[side.min(1)])
    }

    /// The side, if the page is up to date.
    fn current(&self, game: &LiveGame) -> Reply<Side> {
        let stale = || Refusal::conflict("the game has moved on since this page last saw it, so nothing was done");
        (self.turn == Some(game.progress.turn)).then(|| self.side(game)).ok_or_else(stale)
    }
}

fn view(game: &LiveGame, side: Side) -> Reply {
    let (view, progress, scenario) = (game.view(side)?, &game.progress, game.scenario());
    Ok(json!({
        "title": scenario.title,
        "scenario_id": scenario.id,
        "side": side as usize,
        "players": game.terms.players,
        "turn": progress.turn,
        "is_over": game.is_over(),
        "is_practice": progress.practice,
        "reacts_unasked": progress.reacts_unasked[side],
        "can_take_back": !progress.orders.is_empty(),
        "briefing": fuego_report::html::briefing(scenario, side).into_string(),
        "map": draw(&view.map, "The table", Detail::Zones, maud::html! {}).into_string(),
        "view": view,
    }))
}

fn obey(bench: &Workbench, about: About) -> Reply {
    let order = about.order.as_ref().ok_or_else(|| Refusal::unfit("there is no order"))?;
    let side = with(bench, &about.game, |game| about.current(game))?;
    with_open(bench, &about.game, |Open { name, stamp, game }| {
        game.obey(about.current(game)?, order)?;
        *stamp = Some(
            bench
                .folder
                .update(check_name(name, SAVED_GAME)?, stamp.as_deref(), |_| SavedGame::of(game).to_text().into())?,
        );
        view(game, side)
    })
}

/// What the program scores in a game's scenario, as each side.
fn simulate(bench: &Workbench, about: About) -> Reply {
    let Terms { files, scenario, layers, .. } = with(bench, &about.game, |game| Ok(game.terms.clone()))?;
    let request = run::Request {
        setup: Setup { files, layers, games: Some(SIMULATED), ..Setup::of(&scenario) },
        ..Default::default()
    };
    let answer = on_own_threads(|| Ok(request.ask(&())?))?;
    Ok(json!(Side::BOTH.map(|side| answer.runs[0].rate_of(Party::Side(side)).map(|rate| rate.score))))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new()
        .route("/games", crate::fetched(|bench, _: Value| Ok(headings(bench))))
        .route("/game/start", posted(start))
        .route("/game/order", posted(obey))
        .route("/game/simulate", posted(simulate))
        .route(
            "/game/view",
            posted(|bench, about: About| with(bench, &about.game, |game| view(game, about.side(game)))),
        )
        .route(
            "/game/offers",
            posted(|bench, about: About| {
                with(bench, &about.game, |game| Ok(json!(game.offers(about.current(game)?, &about.picked)?)))
            }),
        )
        .route(
            "/game/bar",
            posted(|bench, about: About| {
                with(bench, &about.game, |game| {
                    Ok(json!(game.bar_to(about.current(game)?, &about.picked, about.at)?))
                })
            }),
        )
        .route(
            "/game/hint",
            posted(|bench, about: About| with(bench, &about.game, |game| Ok(json!(game.hint(about.current(game)?)?)))),
        )
        .route("/game/review", posted(|bench, about: About| with(bench, &about.game, |game| Ok(json!(game.review()?)))))
        .route(
            "/game/play-out",
            posted(|bench, about: About| {
                with(bench, &about.game, |game| on_own_threads(move || Ok(json!(game.play_out(about.moment)?))))
            }),
        )
        .route(
            "/game/play-on",
            posted(|bench, about: About| {
                let practice =
                    with(bench, &about.game, |game| Ok(game.play_on_from(about.moment, about.players.clone())?))?;
                Ok(json!(keep_new(bench, practice)?))
            }),
        )
}
