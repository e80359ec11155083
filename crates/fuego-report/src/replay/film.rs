//! A game with all that the viewer needs to show it.

use fuego_batch::{Fault, Match};
use fuego_core::rules::Class;
use fuego_core::{Contest, Stand};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Replay;
use crate::Map;

/// An exchange between bunkers can run to millions of events, which nobody would watch.
const MOST_EVENTS: usize = 60_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Film {
    pub heading: String,
    pub caption: String,
    pub game: u64,
    pub map: Option<Map>,
    /// The replay as `--json` gives it, with the commentary and how to draw each stand.
    pub script: Value,
}

fn shape(stand: &Stand) -> &'static str {
    match stand.profile.class {
        Class::Squad => "squad",
        Class::Weapon => "weapon",
        Class::Vehicle => "vehicle",
        Class::Commander | Class::Observer | Class::Sniper => "staff",
    }
}

impl Film {
    pub fn shoot(played: &Match, game: u64, heading: &str, caption: String) -> Result<Self, Fault> {
        let ((field, mut events), contest) = (played.replay(game)?, played.contest);
        let is_cut = events.len() > MOST_EVENTS;
        if is_cut {
            events.drain(MOST_EVENTS..events.len() - 1);
        }
        let replay = Replay { contest, table: field.as_ref().map(|field| &field.table), events: &events };
        let (mut script, rules) = (Value::Object(replay.to_json()), contest.rules());
        for (index, says) in replay.commentary().into_iter().enumerate().filter(|(_, says)| says.is_some()) {
            script["events"][index]["says"] = json!(says);
        }
        for (index, stand) in contest.roster().stands.iter().enumerate() {
            let drawn = &mut script["stands"][index];
            (drawn["shape"], drawn["faces"]) = (json!(shape(stand)), json!(stand.profile.has_facing()));
            drawn["smoke"] = json!(stand.weapon.map(|weapon| weapon.smoke));
        }
        script["features"] = json!([]);
        script["sides"] = json!(contest.roster().names);
        script["size"] = json!(field.as_ref().map(|field| [field.table.layout.size.x, field.table.layout.size.y]));
        script["is_exchange"] = json!(matches!(contest, Contest::Exchange(_)));
        (script["stand_width"], script["mine_size"]) = (json!(rules.table.stand_width), json!(rules.mines.size));
        let cut = if is_cut { " It is so long that only its start and its result are shown." } else { "" };
        Ok(Self {
            heading: heading.to_owned(),
            caption: caption + cut,
            game,
            map: field.as_ref().map(Map::of_field),
            script,
        })
    }
}
