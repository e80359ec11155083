//! Checks a scenario file against its rules and compiles it, so that play never has to check again.

mod air;
mod between;
mod clock;
mod deployment;
mod features;
mod forces;
mod goals;
mod ground;
mod idle;
mod idle_rules;
mod modifiers;
mod passengers;
mod placing;
mod playable;
mod politics;
mod reinforcements;
mod sides;
mod victory;

use std::sync::Arc;

use fuego_core::battle::{Ground, MAX_SEATS, Opening, Party};
use fuego_core::odds::OddsChart;
use fuego_core::{Battle, Contest, Exchange, Modifiers, Rules, Side};
use fuego_table::{Edge, MAX_FEATURES, Protection};

use crate::document::Document;
use crate::file::{Kind, ScenarioFile};
use crate::force::{Coming, Force, Lexicon, Outline};
use crate::format::RESERVED;
use crate::source::Origin;
use crate::{Problem, Problems, Ruleset};

struct Compiler<'a> {
    file: &'a ScenarioFile,
    document: &'a Document,
    rules: &'a Rules,
    modifier_origins: &'a [Origin],
    problems: &'a Problems,
    names: [&'a str; 2],
    lexicon: Lexicon<'a>,
    force: Force,
    /// What was remarked on in each side's list.
    remarks: [Vec<String>; 2],
    /// Each side's force list, whose default lines also serve for those who join it.
    lists: [Outline; 2],
    warnings: Vec<Problem>,
    /// For each drawn feature, the number of its entry, unless it only stands in for a bad one.
    sound_entries: Vec<Option<usize>>,
}

fn rules_in_play(ruleset: &Ruleset) -> Rules {
    let mut rules = ruleset.rules.clone();
    if rules.contours.hills_rise {
        rules.terrain.raise_hills();
    }
    rules
}

/// The sound features of a table, and the number of the entry that each comes from.
pub(crate) fn ground_alone(
    file: &ScenarioFile,
    document: &Document,
    ruleset: &Ruleset,
) -> Option<(Ground, Vec<usize>)> {
    let (rules, problems) = (rules_in_play(ruleset), Problems::default());
    let names = [0, 1].map(|side| file.side.get_index(side).map_or("", |(name, _)| name));
    let mut compiler = Compiler::new(file, document, (ruleset, &rules), &problems, names);
    let mut ground = compiler.ground().ok()?;
    let mut entries = compiler.sound_entries.iter();
    ground.drawn.features.retain(|_| entries.next().is_some_and(Option::is_some));
    Some((ground, compiler.sound_entries.into_iter().flatten().collect()))
}

pub(crate) fn compile(
    file: &ScenarioFile,
    document: &Document,
    ruleset: &Ruleset,
    problems: &Problems,
) -> Option<(Contest, Vec<Problem>, [Vec<String>; 2])> {
    let listed: Vec<&str> = file.side.keys().map(String::as_str).collect();
    let Ok(names) = <[&str; 2]>::try_from(&listed[..]) else {
        let at = document.key_origin(&["side", listed.get(2).unwrap_or(&"")]);
        return problems
            .note(Err(at.problem(format!("a scenario has exactly two sides, and this one has {}", listed.len()))));
    };
    if let Some(name) = names.into_iter().find(|name| RESERVED.contains(name) || name.is_empty()) {
        problems.add(document.key_origin(&["side", name]).problem(format!("a side cannot be named `{name}`")));
    }
    let rules = rules_in_play(ruleset);
    let mut compiler = Compiler::new(file, document, (ruleset, &rules), problems, names);
    problems.note(compiler.check_war());
    let contest = match file.kind {
        Kind::Battle => Contest::Battle(Arc::new(compiler.battle()?)),
        Kind::Exchange => Contest::Exchange(Arc::new(compiler.exchange()?)),
        Kind::Politics => Contest::Politics(Arc::new(problems.note(compiler.campaign())?)),
    };
    compiler.doubt_idle_keys(&contest);
    compiler.doubt_idle_rules(&ruleset.changed, &contest);
    compiler.doubt_modifiers(&contest);
    compiler.warnings.append(&mut compiler.force.warnings);
    Some((contest, compiler.warnings, compiler.remarks))
}

impl<'a> Compiler<'a> {
    fn new(
        file: &'a ScenarioFile,
        document: &'a Document,
        (ruleset, rules): (&'a Ruleset, &'a Rules),
        problems: &'a Problems,
        names: [&'a str; 2],
    ) -> Self {
        Self {
            file,
            document,
            rules,
            modifier_origins: &ruleset.modifier_origins,
            problems,
            names,
            lexicon: Lexicon::new(rules),
            force: Force::default(),
            remarks: Default::default(),
            lists: Default::default(),
            warnings: ruleset.warnings.clone(),
            sound_entries: Vec::new(),
        }
    }

    fn ensure(&self, holds: bool, at: &[&str], message: impl Into<String>) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.document.problem(at, message)) }
    }

    /// The same, where checking can go on if it fails.
    fn check(&self, holds: bool, at: &[&str], message: impl Into<String>) {
        self.problems.note(self.ensure(holds, at, message));
    }

    /// Refuses a key that means nothing here, so that it is not silently ignored.
    fn forbid(&self, at: &[&str], reason: &str) {
        if self.document.get(at).is_some() {
            self.problems.add(self.document.key_origin(at).problem(format!("`{}` {reason}", at.join("."))));
        }
    }

    /// Warns that a key changes nothing, if it is given and that is so.
    fn idle_if(&mut self, is_idle: bool, at: &[&str], reason: &str) {
        if is_idle && self.document.get(at).is_some() {
            self.warnings
                .push(self.document.key_origin(at).problem(format!("`{}` changes nothing: {reason}", at.join("."))));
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
    fn side_or_random(&self, name: Option<&str>, at: &[&str]) -> Option<Side> {
        Some(self.problems.note(self.party(name.unwrap_or("random"), at, &["random"], false))??.side(Side::First))
    }

    /// P1, RF8: the players on each side.
    fn seats(&self) -> [u8; 2] {
        let seats = self
            .names
            .map(|name| self.file.side[name].seats.unwrap_or(if self.file.politics.is_some() { 3 } else { 1 }));
        for (name, seats) in self.names.into_iter().zip(seats) {
            let fits = (1..=MAX_SEATS).contains(&seats.into());
            self.check(fits, &["side", name, "seats"], format!("a side has from 1 to {MAX_SEATS} seats"));
            if self.file.politics.is_none() {
                self.forbid(&["side", name, "cards"], "needs a `[politics]` section");
                if !self.file.reinforcements.contains_key(name) {
                    self.forbid(&["side", name, "seats"], "needs `[politics]`, or reinforcements for this side");
                }
            }
        }
        seats
    }

    fn battle(&mut self) -> Option<Battle> {
        let problems = self.problems;
        let opening = match &self.file.ambush {
            None => Opening::Deploy { first: self.side_or_random(self.file.first.as_deref(), &["first"]) },
            Some(ambush) => {
                self.forbid(&["first"], "has no place in an ambush, where the ambushed side goes first (AA9)");
                Opening::Ambush { ambusher: self.side_or_random(ambush.ambusher.as_deref(), &["ambush", "ambusher"]) }
            }
        };
        for name in self.names {
            self.forbid(&["side", name, "cover"], "belongs to an exchange; in a battle the table gives cover");
        }
        let (ground, clock, seats) = (problems.note(self.ground()), problems.note(self.clock()), self.seats());
        let (deployments, units) = ground.as_ref().map(|ground| self.deployments(ground)).unwrap_or_default();
        let edges = ground.as_ref().map_or([Edge::South; 2], |ground| self.edges(&deployments, ground));
        let arrivals = clock.and_then(|clock| problems.note(self.arrivals(clock, edges))).unwrap_or_default();
        let is_mustered = self.muster(Side::BOTH.map(|side| Coming {
            deployments: &units[side],
            arrivals: &arrivals[side],
            clock: clock.flatten(),
            edge: Some(edges[side]),
        }));
        // A chart with no limit on its calls takes all the room for stands that is left, so it comes last.
        let mut reinforcements = Side::BOTH.map(|side| {
            if self.calls_for_ever(side) {
                None
            } else {
                problems.note(self.reinforcements(side, seats, edges)).flatten()
            }
        });
        let (ground, air) = (ground?, problems.note(self.air()).flatten());
        let politics = clock.and_then(|clock| problems.note(self.politics_over_battle(&ground, clock))).flatten();
        for side in Side::BOTH {
            if self.calls_for_ever(side) {
                reinforcements[side] = problems.note(self.reinforcements(side, seats, edges)).flatten();
            }
            problems.note(
                reinforcements[side].as_mut().map_or(Ok(()), |offer| self.add_green_companies(side, seats, offer)),
            );
        }
        let mut roster = is_mustered.then(|| problems.note(self.roster())).flatten();
        roster.iter_mut().for_each(|roster| self.keep_off_table(roster, &deployments));
        let victory = self.victory(&ground, roster.as_ref(), &deployments);
        let mut roster = roster?;
        problems.note(self.seat_passengers(&mut roster));
        self.check_minefields(&ground, &roster);
        problems.note(self.check_battle_forces(&roster));
        let wave_pools = problems.note(self.wave_pools(&roster))?;
        let generated = ground
            .generator
            .map_or(0, |each| each.most_features(ground.drawn.size, &self.rules.generator, &self.rules.terrain));
        let features = ground.drawn.features.len() + generated + self.force.works.len();
        self.check(
            features <= MAX_FEATURES,
            &["table"],
            format!("with wire and fortifications, up to {features} features is over the limit of {MAX_FEATURES}"),
        );
        // What follows builds the table, which only a sound scenario can do.
        if problems.any() {
            return None;
        }
        let mut rules = self.with_modifiers_spelt(&mut roster);
        rules.table.spots_on_roads = rules.bogging.on && !roster.vehicles.is_empty();
        let battle = Battle {
            odds: OddsChart::new(&rules.fire, if roster.armour.is_empty() { 0 } else { rules.armour.extra_hits }),
            modifiers: Modifiers::new(&rules, &roster),
            rules,
            opening,
            hand_of_fate: self
                .names
                .map(|name| self.file.side[name].hand_of_fate.unwrap_or(self.rules.hand_of_fate.rolls)),
            victory,
            wave_pools,
            works: std::mem::take(&mut self.force.works),
            air,
            deployments,
            clock: clock?,
            seats,
            edges,
            reinforcements,
            politics,
            ground,
            roster,
        };
        problems.note(self.check_size(&battle))?;
        self.check_table(&battle, &units);
        self.check_ending(&battle);
        self.doubt_sides(&battle);
        problems.note(self.check_prices(&battle));
        Some(battle)
    }

    fn exchange(&mut self) -> Option<Exchange> {
        let reason = "has no place in an exchange, where nobody moves";
        ["table", "zone", "line", "ambush", "clock", "victory", "year", "reinforcements", "politics"]
            .into_iter()
            .for_each(|key| self.forbid(&[key], reason));
        let (mut cover, mut terrains) = ([Protection::OPEN; 2], [None; 2]);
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
                self.forbid(&["side", name, key], reason);
            }
            self.forbid(&["side", name, "adjust", "command"], reason);
            for unit in self.file.side[name].unit.keys() {
                ["deploy", "arrive", "aboard", "immobile"]
                    .into_iter()
                    .for_each(|key| self.forbid(&["side", name, "unit", unit, key], reason));
            }
            cover[side] = match self.file.side[name].cover.as_deref().unwrap_or("open") {
                "open" => Protection::OPEN,
                "cover" => Protection::COVER,
                terrain => {
                    let known = self.terrain(terrain, &["side", name, "cover"], &["open", "cover"]);
                    terrains[side] = self.problems.note(known);
                    terrains[side].map_or(Protection::OPEN, |id| self.rules.terrain[id].against_direct_fire())
                }
            };
        }
        let first = self.side_or_random(self.file.first.as_deref(), &["first"]);
        self.muster(Default::default()).then_some(())?;
        let mut roster = self.problems.note(self.roster())?;
        let indoors = terrains
            .map(|id| id.is_some_and(|id| self.rules.terrain[id].structure && self.rules.terrain[id].blocks_sight));
        for stand in &mut roster.stands {
            stand.morale = self.rules.morale.where_it_is(stand.morale, indoors[stand.side]);
        }
        if self.rules.morale.test_below > 0 || self.rules.morale.heeds_each_loss() {
            self.warnings
                .push(self.document.problem(&["kind"], "an exchange follows a fixed drill, which has no morale tests"));
        }
        self.problems.note(self.check_exchange_forces(&roster));
        let rules = self.with_modifiers_spelt(&mut roster);
        (!self.problems.any()).then(|| Exchange::new(rules, roster, first, cover, terrains))
    }
}
