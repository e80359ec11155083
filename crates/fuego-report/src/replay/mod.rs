//! One game, told as a battle report or listed as JSON.

mod film;
mod json;
mod json_rare;
mod narrate;
mod narrate_rare;

use fuego_core::air::Aircraft;
use fuego_core::{Contest, Event, Side, StandId};
use fuego_table::{FeatureId, Point, SpotId, Table};

pub use film::Film;

pub struct Replay<'a> {
    pub contest: &'a Contest,
    /// Only a battle has one.
    pub table: Option<&'a Table>,
    pub events: &'a [Event],
}

fn inches(at: Point) -> String {
    format!("({:.0},{:.0})", at.x, at.y)
}

impl Replay<'_> {
    fn place(&self, spot: SpotId) -> Option<serde_json::Value> {
        self.table.map(|table| json::point(table[spot].at))
    }

    fn side(&self, side: Side) -> &str {
        &self.contest.roster().names[side]
    }

    fn stand(&self, stand: StandId) -> &str {
        &self.contest.roster()[stand].name
    }

    fn aircraft(&self, side: Side, kind: u8) -> Option<&Aircraft> {
        self.contest.battle()?.air.as_ref()?.fleets[side].get(usize::from(kind))
    }

    /// What an aircraft attacks with.
    fn store(&self, side: Side, kind: u8, store: Option<u8>) -> &str {
        self.aircraft(side, kind)
            .zip(store)
            .map_or("machine guns", |(aircraft, store)| &aircraft.stores[usize::from(store)].name)
    }

    fn menu_line(&self, side: Side, line: u8, kind: usize) -> &str {
        let offer = self.contest.battle().and_then(|battle| battle.reinforcements[side].as_ref());
        offer.map_or("", |offer| &offer.menu[usize::from(line)].names[kind])
    }

    fn faction(&self, faction: u8) -> &str {
        self.contest.politics().map_or("", |politics| &politics.factions[usize::from(faction)].name)
    }

    fn site(&self, site: u8) -> &str {
        self.contest.politics().map_or("", |politics| &politics.sites[usize::from(site)].name)
    }

    /// Its name if it has one, or else its type.
    fn feature_name(&self, feature: FeatureId) -> &str {
        self.table.map_or("", |table| {
            table[feature].name.as_deref().unwrap_or(self.contest.rules().terrain.name(table[feature].terrain))
        })
    }

    fn feature(&self, feature: FeatureId) -> String {
        self.table.map_or(String::new(), |table| {
            format!("{} {}", self.feature_name(feature), inches(table[feature].centre()))
        })
    }

    /// The feature that a spot is in or touches.
    fn ground(&self, spot: SpotId) -> &str {
        let Some(table) = self.table else { return "" };
        let touched = || table.feature_ids().find(|&feature| table.spots_of(feature).has(spot));
        table[spot].feature.or_else(touched).map_or("open ground", |feature| self.feature_name(feature))
    }

    fn spot(&self, spot: SpotId) -> String {
        self.table.map_or(String::new(), |table| format!("{} {}", self.ground(spot), inches(table[spot].at)))
    }
}
