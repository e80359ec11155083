//! Listing, opening and saving the scenarios of the folder.

use std::sync::Arc;

use axum::Router;
use fuego_analysis::Setup;
use fuego_scenario::encoding::{MOST_WRITTEN, decode, encode_like};
use fuego_scenario::{Changes, Files, Problem, Scenario, Sketch, library};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::{check_name, stamp};
use crate::{Refusal, Reply, Workbench, drafts, fetched, games, pictures, posted};

const ENDING: &str = ".toml";

/// A scenario as the page has it, which need not be as it is saved.
#[derive(Clone, Deserialize)]
pub(crate) struct Text {
    /// That of a file in the folder, or of a built-in.
    pub name: String,
    pub text: String,
}

impl Text {
    pub fn path(&self) -> String {
        if is_built_in(&self.name) { format!("{}{ENDING}", self.name) } else { self.name.clone() }
    }

    /// It can name rule files of the folder, and no others.
    pub fn files(&self, bench: &Workbench) -> Reply<Files> {
        check_name(&self.path(), ENDING)?;
        self.check_size()?;
        Ok(Files::from_iter([(self.path(), &self.text)]).over(bench.folder.clone()))
    }

    fn check_size(&self) -> Reply<()> {
        let too_large = || Refusal::unfit(format!("{} is over the limit of {MOST_WRITTEN} MiB for a file", self.name));
        (self.text.len() as u64 <= MOST_WRITTEN << 20).then_some(()).ok_or_else(too_large)
    }

    pub fn load(&self, files: &Files) -> Result<Scenario, Problem> {
        Scenario::load_from(files, &self.path(), &Changes::default())
    }

    pub fn sketch(&self, files: &Files) -> Reply<Sketch> {
        Sketch::of(files, &self.text).ok_or_else(|| Refusal::unfit("mend the scenario's text first"))
    }

    pub fn setup(&self, bench: &Workbench) -> Reply<Setup> {
        Ok(Setup { files: self.files(bench)?, ..Setup::of(&self.path()) })
    }
}

#[derive(Deserialize)]
pub(crate) struct Named {
    pub name: String,
}

fn is_built_in(name: &str) -> bool {
    library::find(library::SCENARIOS, name).is_some()
}

fn on_disk(bench: &Workbench, name: &str) -> Reply<Option<Vec<u8>>> {
    if is_built_in(name) { Ok(None) } else { bench.folder.read(check_name(name, ENDING)?, MOST_WRITTEN) }
}

/// A scenario's text, and the stamp of its file if it has one.
pub(crate) fn source(bench: &Workbench, name: &str) -> Reply<(String, Option<String>)> {
    match (on_disk(bench, name)?, library::find(library::SCENARIOS, name)) {
        (Some(bytes), _) => Ok((decode(name, &bytes)?, Some(stamp(&bytes)))),
        (None, Some(text)) => Ok((text.to_owned(), None)),
        (None, None) => Err(Refusal::missing(format!("there is no {name} in {}", bench.folder.path.display()))),
    }
}

/// Rule files, suites and studies are left out, but a file that cannot be read may be a scenario in need of mending.
fn card(bench: &Workbench, name: &str, unsaved: &[String]) -> Option<Value> {
    let (text, _) = source(bench, name).unwrap_or_default();
    let keys = Sketch::keys_of(&text).filter(|keys| !keys.is_empty());
    if keys.as_ref().is_some_and(|keys| !keys.contains_key("kind") && !keys.contains_key("side")) {
        return None;
    }
    let word = |key: &str| keys.as_ref()?.get(key)?.as_str();
    let about = is_built_in(name).then(|| library::about(&text));
    Some(
        json!({ "name": name, "title": word("name"), "kind": word("kind"), "about": about, "is_unsaved": unsaved.iter().any(|each| each == name) }),
    )
}

fn list(bench: &Workbench, _: Value) -> Reply {
    let (unsaved, names) = (drafts::scenarios_with_drafts(bench), bench.folder.names(ENDING));
    // The work on a file that has since been deleted can still be opened.
    let orphans = unsaved.iter().filter(|name| !is_built_in(name) && !names.contains(name));
    Ok(json!({
        "folder": bench.folder.path.to_string_lossy(),
        "scenarios": Value::from_iter(names.iter().chain(orphans).filter_map(|name| card(bench, name, &unsaved))),
        "built_ins": Value::from_iter(library::names(library::SCENARIOS).filter_map(|name| card(bench, name, &unsaved))),
        "games": games::headings(bench),
    }))
}

fn open(bench: &Workbench, Named { name }: Named) -> Reply {
    let draft = drafts::newest(bench, &name);
    let (text, stamp) = match source(bench, &name) {
        Err(_) if draft.is_some() && on_disk(bench, &name)?.is_none() => (String::new(), None),
        source => source?,
    };
    Ok(
        json!({ "text": text, "stamp": stamp, "is_built_in": is_built_in(&name), "draft": draft, "picture": pictures::placing(bench, &name) }),
    )
}

fn current_stamp(bench: &Workbench, Named { name }: Named) -> Reply {
    Ok(json!(on_disk(bench, &name)?.as_deref().map(stamp)))
}

#[derive(Deserialize)]
struct Save {
    #[serde(flatten)]
    scenario: Text,
    /// That of the file which the text is an edit of. With none, the file must be new.
    stamp: Option<String>,
}

fn save(bench: &Workbench, Save { scenario, stamp }: Save) -> Reply {
    let name = check_name(&scenario.name, ENDING)?;
    // It must be possible to open it again.
    scenario.check_size()?;
    decode(name, scenario.text.as_bytes())?;
    Ok(json!({ "stamp": bench.folder.update(name, stamp.as_deref(), |old| encode_like(old, &scenario.text))? }))
}

pub(crate) fn routes() -> Router<Arc<Workbench>> {
    Router::new()
        .route("/scenarios", fetched(list))
        .route("/open", fetched(open))
        .route("/stamp", fetched(current_stamp))
        .route("/save", posted(save))
        .route("/alive", fetched(|_, _: Value| Ok(json!(true))))
        .route("/blank", fetched(|_, _: Value| Ok(json!(include_str!("blank.toml")))))
}
