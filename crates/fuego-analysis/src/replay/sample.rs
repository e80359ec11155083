//! A game with all that the viewer needs to show it.

use fuego_batch::Replayed;
use fuego_core::rules::Class;
use fuego_core::{Contest, Stand};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::log::GameLog;
use crate::map::Map;

/// An exchange between bunkers can run to millions of events, which nobody would watch.
const MOST_EVENTS: usize = 60_000;

/// `report.json` stores it, so its keys must not change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SampleGame {
    pub heading: String,
    pub caption: String,
    pub game: u64,
    pub map: Option<Map>,
    /// The replay as `--json` gives it, with the commentary and how to draw each stand. Only the viewer looks inside it.
    pub script: Box<RawValue>,
}

fn shape(stand: &Stand) -> &'static str {
    match stand.profile.class {
        Class::Squad => "squad",
        Class::Weapon => "weapon",
        Class::Vehicle => "vehicle",
        Class::Commander | Class::Observer | Class::Sniper => "staff",
    }
}

impl GameLog<'_> {
    /// See [`SampleGame::script`].
    pub(crate) fn script(&self) -> Value {
        let (mut script, contest, rules) = (Value::Object(self.to_json()), self.contest, self.contest.rules());
        for (index, says) in self.commentary().into_iter().enumerate().filter(|(_, says)| says.is_some()) {
            script["events"][index]["says"] = json!(says);
        }
        for (index, plan) in self.plans.iter().enumerate() {
            script["plans"][index]["says"] = json!(self.tell_plan(plan));
        }
        for (index, stand) in contest.roster().stands.iter().enumerate() {
            let drawn = &mut script["stands"][index];
            (drawn["shape"], drawn["faces"]) = (json!(shape(stand)), json!(stand.profile.has_facing()));
            drawn["smoke"] = json!(stand.weapon.map(|weapon| weapon.smoke));
        }
        script["features"] = json!([]);
        script["sides"] = json!(contest.roster().names);
        script["size"] = json!(self.table.map(|table| [table.layout.size.x, table.layout.size.y]));
        script["is_exchange"] = json!(matches!(contest, Contest::Exchange(_)));
        (script["stand_width"], script["mine_size"]) = (json!(rules.table.stand_width), json!(rules.mines.size));
        script
    }
}

impl SampleGame {
    pub(super) fn new(contest: &Contest, replayed: &Replayed, heading: &str, caption: String) -> Self {
        let session = &replayed.session;
        let all = &session.transcript().events;
        let is_cut = all.len() > MOST_EVENTS;
        let events = if is_cut { &[&all[..MOST_EVENTS], &all[all.len() - 1..]].concat() } else { all };
        let script = GameLog { events, ..GameLog::of(contest, replayed) }.script();
        let cut = if is_cut { " It is so long that only its start and its result are shown." } else { "" };
        let (game, map) = (session.transcript().game, session.field().map(Map::of_field));
        Self::of_script(heading, caption + cut, game, map, &script)
    }

    pub(crate) fn of_script(heading: &str, caption: String, game: u64, map: Option<Map>, script: &Value) -> Self {
        let script = RawValue::from_string(script.to_string()).expect("it was written as JSON");
        Self { heading: heading.to_owned(), caption, game, map, script }
    }
}
