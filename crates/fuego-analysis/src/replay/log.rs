//! The events of one game, with what is needed to name the things in them.

use fuego_batch::{NewPlan, Replayed};
use fuego_core::air::Aircraft;
use fuego_core::rules::Modifier;
use fuego_core::{Contest, Event, Side, StandId};
use fuego_table::{FeatureId, Point, SpotId, Table};

pub(crate) struct GameLog<'a> {
    pub contest: &'a Contest,
    /// Only a battle has one.
    pub table: Option<&'a Table>,
    pub events: &'a [Event],
    pub plans: &'a [NewPlan],
    /// The hidden works that the reader has not found, and must not be told of.
    pub unknown: &'a [FeatureId],
}

pub(super) fn inches(at: Point) -> String {
    format!("({:.0},{:.0})", at.x, at.y)
}

impl<'a> GameLog<'a> {
    pub fn of(contest: &'a Contest, Replayed { session, plans }: &'a Replayed) -> Self {
        Self {
            contest,
            table: session.field().map(|field| &field.table),
            events: &session.transcript().events,
            plans,
            unknown: &[],
        }
    }

    pub fn side(&self, side: Side) -> &str {
        &self.contest.roster().names[side]
    }

    pub fn stand(&self, stand: StandId) -> &str {
        &self.contest.roster()[stand].name
    }

    pub fn aircraft(&self, side: Side, kind: u8) -> Option<&Aircraft> {
        self.contest.battle()?.air.as_ref()?.fleets[side].get(usize::from(kind))
    }

    /// What an aircraft attacks with.
    pub fn store(&self, side: Side, kind: u8, store: Option<u8>) -> &str {
        self.aircraft(side, kind)
            .zip(store)
            .map_or("machine guns", |(aircraft, store)| &aircraft.stores[usize::from(store)].name)
    }

    pub fn menu_line(&self, side: Side, line: u8, kind: usize) -> &str {
        let offer = self.contest.battle().and_then(|battle| battle.reinforcements[side].as_ref());
        offer.map_or("", |offer| &offer.menu[usize::from(line)].names[kind])
    }

    pub fn modifier(&self, number: u8) -> Option<(&'a String, &'a Modifier)> {
        self.contest.rules().modifier.get_index(number.into())
    }

    pub fn faction(&self, faction: u8) -> &str {
        self.contest.politics().map_or("", |politics| &politics.factions[usize::from(faction)].name)
    }

    pub fn site(&self, site: u8) -> &str {
        self.contest.politics().map_or("", |politics| &politics.sites[usize::from(site)].name)
    }

    /// Its name if it has one, or else its type.
    pub fn feature_name(&self, feature: FeatureId) -> &str {
        self.table.map_or("", |table| {
            table[feature].name.as_deref().unwrap_or(self.contest.rules().terrain.name(table[feature].terrain))
        })
    }

    pub fn feature(&self, feature: FeatureId) -> String {
        self.table.map_or(String::new(), |table| {
            format!("{} {}", self.feature_name(feature), inches(table[feature].centre()))
        })
    }

    /// The feature that a spot is in or touches.
    pub fn ground(&self, spot: SpotId) -> &str {
        let Some(table) = self.table else { return "" };
        let under = || {
            table.feature_ids().filter(|&feature| table.spots_of(feature).has(spot) && !self.unknown.contains(&feature))
        };
        let touched = || under().find(|&feature| table[feature].area().is_none()).or(under().last());
        table[spot].feature.or_else(touched).map_or("open ground", |feature| self.feature_name(feature))
    }

    pub fn spot(&self, spot: SpotId) -> String {
        self.table.map_or(String::new(), |table| format!("{} {}", self.ground(spot), inches(table[spot].at)))
    }
}
