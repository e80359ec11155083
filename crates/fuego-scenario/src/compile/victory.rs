//! The victory conditions.

use std::collections::BTreeSet;

use fuego_core::battle::{
    CasualtyLimit, Deployment, Ground, Hold, MAX_OBJECTIVES, Reward, SuddenDeath, TimeOut, Victory, Zone,
};
use fuego_core::{Roster, Side, StandList};

use super::Compiler;
use crate::Problem;
use crate::file::{ObjectiveFile, ObjectiveKind, VictoryFile};
use crate::spelling::fold;

impl Compiler<'_> {
    /// With no `roster`, because a list is wrong, it checks what it can.
    pub(super) fn victory(&mut self, ground: &Ground, roster: Option<&Roster>, deployments: &[Deployment]) -> Victory {
        let unstated = VictoryFile::default();
        let file = self.file.victory.as_ref().unwrap_or(&unstated);
        if self.file.clock.is_none() {
            self.forbid(&["victory", "time_out"], "needs a `[clock]`");
        }
        let stated = file.time_out.as_deref().unwrap_or("most-points");
        let time_out = match self
            .problems
            .note(self.party(stated, &["victory", "time_out"], &["most-points", "draw"], true))
            .flatten()
        {
            Some(party) => TimeOut::Winner(party),
            None if stated == "draw" => TimeOut::Draw,
            None => TimeOut::MostPoints,
        };
        let sudden_death =
            file.sudden_death.as_ref().map(|rule| SuddenDeath { points: rule.points.into(), lead: rule.lead.into() });
        self.check(
            sudden_death.is_none_or(|rule| rule.points > 0),
            &["victory", "sudden_death"],
            "`points` must be at least 1",
        );
        self.check(
            file.objective.len() <= MAX_OBJECTIVES,
            &["victory", "objective"],
            format!("this is over the limit of {MAX_OBJECTIVES} objectives"),
        );
        let (mut holds, mut goals) = (Vec::new(), Vec::new());
        for (index, objective) in file.objective.iter().take(MAX_OBJECTIVES).enumerate() {
            let number = (index + 1).to_string();
            let (name, keys): (_, &[&str]) = match objective.kind {
                ObjectiveKind::Hold => ("hold", &["features", "zone", "count", "including", "initiatives", "occupy"]),
                ObjectiveKind::Exit => ("exit", &["edge", "units", "count"]),
                ObjectiveKind::Contact => ("contact", &["target", "each"]),
                ObjectiveKind::Reveal => ("reveal", &["target", "each"]),
                ObjectiveKind::Destroy => ("destroy", &["target", "each", "count"]),
                ObjectiveKind::Capture => ("capture", &["target", "edge", "count"]),
            };
            let all =
                ["features", "zone", "count", "including", "initiatives", "occupy", "edge", "units", "target", "each"];
            for key in all.into_iter().filter(|key| !keys.contains(key)) {
                self.forbid(
                    &["victory", "objective", &number, key],
                    &format!("has no place in an objective of type `{name}`"),
                );
            }
            match (objective.kind, roster) {
                (ObjectiveKind::Hold, _) => holds.extend(self.problems.note(self.hold(objective, &number, ground))),
                (_, Some(roster)) => {
                    goals.extend(self.problems.note(self.goal(objective, &number, roster, deployments)))
                }
                (_, None) => {}
            }
        }
        let victory = Victory {
            fire_kill: file.fire_kill.into(),
            close_combat_kill: file.close_combat_kill.into(),
            sudden_death,
            time_out,
            casualty_limits: Side::BOTH.map(|side| self.problems.note(self.casualty_limit(side, roster?))?),
            holds,
            goals,
            levels: self.levels(file, time_out),
        };
        let scores = victory.fire_kill != 0 || victory.close_combat_kill != 0 || !file.objective.is_empty();
        if self.file.clock.is_some() && time_out == TimeOut::MostPoints && !scores {
            let message = "nothing scores points, so a game that runs out of time is a draw";
            self.warnings.push(
                self.document
                    .key_origin(&["clock"])
                    .problem(message)
                    .help("set `victory.fire_kill` or `victory.time_out`"),
            );
        }
        victory
    }

    fn levels(&self, file: &VictoryFile, time_out: TimeOut) -> Vec<(String, i32)> {
        if self.file.clock.is_none() || time_out != TimeOut::MostPoints {
            self.forbid(&["victory", "levels"], "needs a `[clock]`, and a `time_out` of \"most-points\"");
        }
        let mut levels = Vec::from_iter(file.levels.iter().map(|(name, &lead)| (name.clone(), i32::from(lead))));
        levels.sort_by_key(|&(_, lead)| -lead);
        for (index, (name, lead)) in levels.iter().enumerate() {
            let at = ["victory", "levels", name];
            self.check(*lead > 0, &at, "a level needs a lead of at least 1; less than the least is a draw");
            self.check(index == 0 || levels[index - 1].1 != *lead, &at, "two levels cannot need the same lead");
            let is_taken = ["draw", "outright", "unfinished"].contains(&&fold(name)[..]);
            self.check(!is_taken, &at, format!("a level cannot be named `{name}`, as the results use that word"));
        }
        levels
    }

    fn casualty_limit(&self, side: Side, roster: &Roster) -> Result<Option<CasualtyLimit>, Problem> {
        let name = self.names[side];
        let Some(limit) = &self.file.side[name].casualty_limit else { return Ok(None) };
        let at = |key| ["side", name, "casualty_limit", key];
        self.check(limit.stands > 0, &at("stands"), "a casualty limit is at least 1");
        let of_types = |key, types: &[String]| {
            let find = |name: &String| {
                let unknown = || {
                    self.document
                        .problem(&at(key), format!("there is no stand type `{name}`"))
                        .suggest(name, self.rules.stand.keys())
                };
                self.rules.stand.get_index_of(name).or_else(|| self.lexicon.kind_named(name)).ok_or_else(unknown)
            };
            let kinds = types.iter().map(find).collect::<Result<Vec<usize>, Problem>>()?;
            Ok::<_, Problem>(roster.sides[side].filter(|stand| kinds.contains(&roster[stand].kind)))
        };
        let counted = ((roster.sides[side] & roster.fighting) | of_types("include", &limit.include)?)
            - of_types("exclude", &limit.exclude)?;
        Ok(Some(CasualtyLimit { stands: limit.stands, counted }))
    }

    pub(super) fn reward(&self, file: &ObjectiveFile, number: &str) -> Result<Reward, Problem> {
        match (file.points, file.result) {
            (Some(points), None) => Ok(Reward::PointsEach(points.into())),
            (None, Some(_)) => Ok(Reward::Win),
            _ => Err(self.document.problem(
                &["victory", "objective", number, "type"],
                "an objective takes either `points` or `result = \"win\"`",
            )),
        }
    }

    /// The stands of some sides' lists that have a label.
    pub(super) fn labelled(
        &self,
        label: &str,
        among: StandList,
        roster: &Roster,
        at: &[&str],
    ) -> Result<StandList, Problem> {
        let among = among - roster.spare;
        let found = among.filter(|stand| roster[stand].labels.iter().any(|each| each == label));
        if found.is_empty() {
            let mut all = (roster.sides[0] | roster.sides[1]) - roster.spare;
            all = all.filter(|stand| roster[stand].labels.iter().any(|each| each == label));
            if let Some(side) = all.first().map(|stand| roster[stand].side) {
                let (owner, other) = (self.names[side], self.names[side.enemy()]);
                let message = format!("[#{label}] is in the force of {owner}, and this needs a unit of {other}");
                return Err(self.document.problem(at, message));
            }
            let labels = BTreeSet::from_iter(among.iter().flat_map(|stand| &roster[stand].labels));
            let problem = self.document.problem(at, format!("no line of a force list is labelled [#{label}]"));
            return Err(problem.help(format!("write [#{label}] after the unit in its list")).suggest(label, labels));
        }
        Ok(found)
    }

    fn hold(&self, file: &ObjectiveFile, number: &str, ground: &Ground) -> Result<Hold, Problem> {
        let at = |key| ["victory", "objective", number, key];
        let zone = match (&file.zone, &file.features) {
            (Some(zone), None) => self.zone(zone, &at("zone"), ground.drawn.size)?,
            (None, Some(names)) if names.is_empty() => {
                return Err(self.document.problem(&at("features"), "this objective names no feature"));
            }
            (None, Some(names)) => Zone::Features(self.features(names, &at("features"), &ground.drawn)?),
            _ => {
                return Err(self
                    .document
                    .problem(&at("type"), "a `hold` objective takes either `features` or a `zone`"));
            }
        };
        let is_hidden = |id: &fuego_table::FeatureId| ground.drawn.features[id.index()].hidden_by.is_some();
        self.ensure(
            !matches!(&zone, Zone::Features(ids) if ids.iter().any(is_hidden)),
            &at("features"),
            "an objective is known to both sides, so it cannot be hidden",
        )?;
        let reward = self.reward(file, number)?;
        self.check(file.count != Some(0), &at("count"), "`count` must be at least 1");
        let settled = file.initiatives.is_some() || self.file.clock.is_some();
        self.check(settled, &at("type"), "an objective held at the end needs a `[clock]`; or give it `initiatives`");
        let party = file.side.as_deref().map(|name| self.party(name, &at("side"), &[], true)).transpose()?.flatten();
        let including = self.features(&file.including, &at("including"), &ground.drawn)?;
        let listed =
            !matches!(&zone, Zone::Features(features) if including.iter().any(|each| !features.contains(each)));
        self.check(listed, &at("including"), "`including` must name some of the objective's `features`");
        Ok(Hold {
            party,
            zone,
            count: file.count,
            including,
            initiatives: file.initiatives,
            occupy: file.occupy,
            reward,
        })
    }
}
