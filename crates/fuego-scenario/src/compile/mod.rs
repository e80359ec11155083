//! Checks a scenario file against its rules and compiles it, so that play never has to check again.

mod air;
mod forces;
mod ground;
mod politics;
mod reinforcements;
mod sides;
mod victory;

use fuego_core::battle::{MAX_SEATS, Opening, Party};
use fuego_core::odds::OddsChart;
use fuego_core::{Battle, Contest, Exchange, Rules, Side};
use fuego_table::{MAX_FEATURES, Protection};

use crate::Problem;
use crate::document::Document;
use crate::file::{Kind, ScenarioFile};
use crate::force::{Force, Outline};

/// Words that stand in for a side in some key or option, and so cannot name one.
const RESERVED: [&str; 8] = ["random", "either", "draw", "most-points", "ambusher", "ambushed", "all", "none"];

struct Compiler<'a> {
    file: &'a ScenarioFile,
    document: &'a Document,
    rules: &'a Rules,
    names: [&'a str; 2],
    force: Force,
    /// Each side's force list, whose default lines also serve for those who join it.
    lists: [Outline; 2],
    warnings: Vec<Problem>,
}

pub(crate) fn compile(
    file: &ScenarioFile,
    document: &Document,
    rules: &Rules,
) -> Result<(Contest, Vec<Problem>), Problem> {
    let listed: Vec<&str> = file.side.keys().map(String::as_str).collect();
    let Ok(names) = <[&str; 2]>::try_from(&listed[..]) else {
        let at = document.key_origin(&["side", listed.get(2).unwrap_or(&"")]);
        return Err(at.problem(format!("a scenario has exactly two sides, and this one has {}", listed.len())));
    };
    if let Some(name) = names.into_iter().find(|name| RESERVED.contains(name) || name.is_empty()) {
        return Err(document.key_origin(&["side", name]).problem(format!("a side cannot be named `{name}`")));
    }
    let mut compiler = Compiler {
        file,
        document,
        rules,
        names,
        force: Force::default(),
        lists: Default::default(),
        warnings: Vec::new(),
    };
    compiler.check_war()?;
    let contest = match file.kind {
        Kind::Battle => Contest::Battle(Box::new(compiler.battle()?)),
        Kind::Exchange => Contest::Exchange(Box::new(compiler.exchange()?)),
        Kind::Politics => Contest::Politics(Box::new(compiler.campaign()?)),
    };
    compiler.warnings.append(&mut compiler.force.warnings);
    Ok((contest, compiler.warnings))
}

impl Compiler<'_> {
    fn ensure(&self, holds: bool, at: &[&str], message: impl Into<String>) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.document.problem(at, message)) }
    }

    /// Refuses a key that means nothing here, so that it is not silently ignored.
    fn forbid(&self, at: &[&str], reason: &str) -> Result<(), Problem> {
        match self.document.get(at) {
            Some(_) => Err(self.document.key_origin(at).problem(format!("`{}` {reason}", at.join(".")))),
            None => Ok(()),
        }
    }

    /// Reads a side's name, a role, or one of the other `words`, which gives `None`.
    fn party(&self, name: &str, at: &[&str], words: &[&str], roles: bool) -> Result<Option<Party>, Problem> {
        let mut parties: Vec<(&str, Party)> = Side::BOTH.map(|side| (self.names[side], Party::Side(side))).to_vec();
        if roles && self.file.ambush.is_some() {
            parties.extend([("ambusher", Party::Ambusher), ("ambushed", Party::Ambushed)]);
        }
        let found = parties.iter().find(|(each, _)| *each == name).map(|&(_, party)| party);
        if found.is_none() && !words.contains(&name) {
            let problem = self.document.problem(at, format!("`{}` cannot be \"{name}\"", at.join(".")));
            return Err(problem.suggest(name, parties.iter().map(|(each, _)| each).chain(words)));
        }
        Ok(found)
    }

    /// Reads a side's name; `random`, or no key at all, leaves it to the dice.
    fn side_or_random(&self, name: Option<&str>, at: &[&str]) -> Result<Option<Side>, Problem> {
        Ok(self.party(name.unwrap_or("random"), at, &["random"], false)?.map(|party| party.side(Side::First)))
    }

    /// P1, RF8: the players on each side.
    fn seats(&self) -> Result<[u8; 2], Problem> {
        let seats = self
            .names
            .map(|name| self.file.side[name].seats.unwrap_or(if self.file.politics.is_some() { 3 } else { 1 }));
        for (name, seats) in self.names.into_iter().zip(seats) {
            let fits = (1..=MAX_SEATS).contains(&seats.into());
            self.ensure(fits, &["side", name, "seats"], format!("a side has from 1 to {MAX_SEATS} seats"))?;
            if self.file.politics.is_none() {
                self.forbid(&["side", name, "cards"], "needs a `[politics]` section")?;
                if !self.file.reinforcements.contains_key(name) {
                    self.forbid(&["side", name, "seats"], "needs `[politics]`, or reinforcements for this side")?;
                }
            }
        }
        Ok(seats)
    }

    fn battle(&mut self) -> Result<Battle, Problem> {
        let opening = match &self.file.ambush {
            None => Opening::Deploy { first: self.side_or_random(self.file.first.as_deref(), &["first"])? },
            Some(ambush) => {
                self.forbid(&["first"], "has no place in an ambush, where the ambushed side goes first (AA9)")?;
                Opening::Ambush { ambusher: self.side_or_random(ambush.ambusher.as_deref(), &["ambush", "ambusher"])? }
            }
        };
        for name in self.names {
            self.forbid(&["side", name, "cover"], "belongs to an exchange; in a battle the table gives cover")?;
        }
        let ground = self.ground()?;
        let (deployments, units) = self.deployments(&ground)?;
        let (clock, seats, edges) = (self.clock()?, self.seats()?, self.edges(&deployments, &ground));
        self.muster(&units, &self.arrivals(clock, edges)?)?;
        let reinforcements =
            [self.reinforcements(Side::First, seats, edges)?, self.reinforcements(Side::Second, seats, edges)?];
        let politics = self.politics_over_battle(&ground, clock)?;
        let roster = self.roster()?;
        self.check_battle_forces(&roster)?;
        let generated = ground
            .generator
            .map_or(0, |each| each.most_features(ground.drawn.size, &self.rules.generator, &self.rules.terrain));
        let features = ground.drawn.features.len() + generated + self.force.works.len();
        self.ensure(
            features <= MAX_FEATURES,
            &["table"],
            format!("with wire and fortifications, up to {features} features is over the limit of {MAX_FEATURES}"),
        )?;
        let mut rules = self.rules.clone();
        rules.table.spots_on_roads = rules.bogging.on && !roster.vehicles.is_empty();
        let battle = Battle {
            odds: OddsChart::new(&rules.fire, if roster.armour.is_empty() { 0 } else { rules.armour.extra_hits }),
            rules,
            opening,
            hand_of_fate: self
                .names
                .map(|name| self.file.side[name].hand_of_fate.unwrap_or(self.rules.hand_of_fate.rolls)),
            victory: self.victory(&ground, &roster, &deployments)?,
            wave_pools: self.wave_pools(&roster)?,
            works: std::mem::take(&mut self.force.works),
            air: self.air()?,
            deployments,
            clock,
            seats,
            edges,
            reinforcements,
            politics,
            ground,
            roster,
        };
        self.check_table(&battle, &units)?;
        self.check_prices(&battle)?;
        Ok(battle)
    }

    fn exchange(&mut self) -> Result<Exchange, Problem> {
        let reason = "has no place in an exchange, where nobody moves";
        ["table", "zone", "ambush", "clock", "victory", "year", "reinforcements", "politics"]
            .into_iter()
            .try_for_each(|key| self.forbid(&[key], reason))?;
        let (mut cover, mut indoors) = ([Protection::OPEN; 2], [false; 2]);
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            for key in [
                "command",
                "deploy",
                "casualty_limit",
                "hand_of_fate",
                "edge",
                "wave_pool",
                "aircraft",
                "seats",
                "cards",
            ] {
                self.forbid(&["side", name, key], reason)?;
            }
            self.forbid(&["side", name, "adjust", "command"], reason)?;
            for unit in self.file.side[name].unit.keys() {
                ["deploy", "arrive"]
                    .into_iter()
                    .try_for_each(|key| self.forbid(&["side", name, "unit", unit, key], reason))?;
            }
            cover[side] = match self.file.side[name].cover.as_deref().unwrap_or("open") {
                "open" => Protection::OPEN,
                "cover" => Protection::COVER,
                terrain => {
                    let terrain =
                        &self.rules.terrain[self.terrain(terrain, &["side", name, "cover"], &["open", "cover"])?];
                    indoors[side] = terrain.structure;
                    terrain.against_direct_fire()
                }
            };
        }
        self.muster(&Default::default(), &Default::default())?;
        let mut roster = self.roster()?;
        for stand in &mut roster.stands {
            stand.morale = self.rules.morale.where_it_is(stand.morale, indoors[stand.side]);
        }
        if self.rules.morale.test_below > 0 {
            self.warnings
                .push(self.document.problem(&["kind"], "an exchange follows a fixed drill, which has no morale tests"));
        }
        self.check_exchange_forces(&roster)?;
        Ok(Exchange::new(
            self.rules.clone(),
            roster,
            self.side_or_random(self.file.first.as_deref(), &["first"])?,
            cover,
        ))
    }
}
