//! The clock and the victory conditions.

use fuego_core::battle::{CasualtyLimit, Clock, Ground, Hold, MAX_HOLDS, Reward, SuddenDeath, TimeOut, Victory, Zone};
use fuego_core::{Roster, Side};

use super::Compiler;
use crate::file::{ObjectiveFile, VictoryFile};
use crate::{Problem, unsupported};

/// FG12: night runs from midnight to 05:00.
const DAWN: u32 = 5 * 60;
const MIDNIGHT: u32 = 24 * 60;

fn minutes(time: &str) -> Option<u32> {
    let (hours, minutes) = time.split_once(':')?;
    let (hours, minutes): (u8, u8) = (hours.parse().ok()?, minutes.parse().ok()?);
    (hours <= 24 && minutes < 60).then(|| (u32::from(hours) * 60 + u32::from(minutes)) % MIDNIGHT)
}

impl Compiler<'_> {
    pub(super) fn clock(&self) -> Result<Option<Clock>, Problem> {
        let Some(clock) = &self.file.clock else { return Ok(None) };
        self.ensure((1..=6).contains(&clock.on), &["clock", "on"], "`clock.on` is a face of a die, from 1 to 6")?;
        self.ensure(clock.step > 0, &["clock", "step"], "`clock.step` must be at least a minute")?;
        self.ensure(clock.length > 0, &["clock", "length"], "`clock.length` must be at least a minute")?;
        let at = ["clock", "start"];
        let unreadable = || self.document.problem(&at, "`clock.start` is a time of day such as \"09:30\"");
        let start = clock.start.as_deref().map(|time| minutes(time).ok_or_else(unreadable)).transpose()?;
        if start.is_some_and(|start| start < DAWN || start + u32::from(clock.length) > MIDNIGHT) {
            return Err(unsupported::refuse(self.document.origin(&at), "night, from 24:00 to 05:00 (FG12)"));
        }
        // AA10
        let usual = if self.file.ambush.is_some() { "ambusher" } else { "either" };
        let after = self.party(clock.after.as_deref().unwrap_or(usual), &["clock", "after"], &["either"], true)?;
        Ok(Some(Clock { after, on: clock.on, step: clock.step.into(), length: clock.length.into(), start }))
    }

    pub(super) fn victory(&mut self, ground: &Ground, roster: &Roster) -> Result<Victory, Problem> {
        let unstated = VictoryFile::default();
        let file = self.file.victory.as_ref().unwrap_or(&unstated);
        if self.file.clock.is_none() {
            self.forbid(&["victory", "time_out"], "needs a `[clock]`")?;
        }
        let stated = file.time_out.as_deref().unwrap_or("most-points");
        let time_out = match self.party(stated, &["victory", "time_out"], &["most-points", "draw"], true)? {
            Some(party) => TimeOut::Winner(party),
            None if stated == "draw" => TimeOut::Draw,
            None => TimeOut::MostPoints,
        };
        let sudden_death =
            file.sudden_death.as_ref().map(|rule| SuddenDeath { points: rule.points.into(), lead: rule.lead.into() });
        self.ensure(
            sudden_death.is_none_or(|rule| rule.points > 0),
            &["victory", "sudden_death"],
            "`points` must be at least 1",
        )?;
        self.ensure(
            file.objective.len() <= MAX_HOLDS,
            &["victory", "objective"],
            format!("this is over the limit of {MAX_HOLDS} objectives"),
        )?;
        let holds = file
            .objective
            .iter()
            .enumerate()
            .map(|(index, objective)| self.hold(objective, &(index + 1).to_string(), ground));
        let victory = Victory {
            fire_kill: file.fire_kill.into(),
            close_combat_kill: file.close_combat_kill.into(),
            sudden_death,
            time_out,
            casualty_limits: [self.casualty_limit(Side::First, roster)?, self.casualty_limit(Side::Second, roster)?],
            holds: holds.collect::<Result<_, _>>()?,
        };
        let scores = victory.fire_kill != 0 || victory.close_combat_kill != 0 || !victory.holds.is_empty();
        if self.file.clock.is_some() && time_out == TimeOut::MostPoints && !scores {
            let message = "nothing scores points, so a game that runs out of time is a draw";
            self.warnings.push(
                self.document
                    .key_origin(&["clock"])
                    .problem(message)
                    .help("set `victory.fire_kill` or `victory.time_out`"),
            );
        }
        Ok(victory)
    }

    fn casualty_limit(&self, side: Side, roster: &Roster) -> Result<Option<CasualtyLimit>, Problem> {
        let name = self.names[side];
        let Some(limit) = &self.file.side[name].casualty_limit else { return Ok(None) };
        let at = |key| ["side", name, "casualty_limit", key];
        self.ensure(limit.stands > 0, &at("stands"), "a casualty limit is at least 1")?;
        let mut counted = roster.sides[side] & roster.fighting;
        for kind in &limit.exclude {
            let unknown = || {
                self.document
                    .problem(&at("exclude"), format!("there is no stand type `{kind}`"))
                    .suggest(kind, self.rules.stand.keys())
            };
            let excluded = self.rules.stand.get_index_of(kind).ok_or_else(unknown)?;
            counted = counted.filter(|stand| roster[stand].kind != excluded);
        }
        Ok(Some(CasualtyLimit { stands: limit.stands, counted }))
    }

    fn hold(&self, file: &ObjectiveFile, number: &str, ground: &Ground) -> Result<Hold, Problem> {
        let at = |key| ["victory", "objective", number, key];
        let zone = match (&file.zone, &file.features) {
            (Some(zone), None) => self.zone(zone, &at("zone"), ground.drawn.size)?,
            (None, Some(names)) => Zone::Features(self.features(names, &at("features"), &ground.drawn)?),
            _ => {
                return Err(self
                    .document
                    .problem(&at("type"), "a `hold` objective takes either `features` or a `zone`"));
            }
        };
        let reward = match (file.points, file.result) {
            (Some(points), None) => Reward::PointsEach(points.into()),
            (None, Some(_)) => Reward::Win,
            _ => {
                return Err(self
                    .document
                    .problem(&at("type"), "an objective takes either `points` or `result = \"win\"`"));
            }
        };
        self.ensure(file.count != Some(0), &at("count"), "`count` must be at least 1")?;
        let settled = file.initiatives.is_some() || self.file.clock.is_some();
        self.ensure(settled, &at("type"), "an objective held at the end needs a `[clock]`; or give it `initiatives`")?;
        let party = file.side.as_deref().map(|name| self.party(name, &at("side"), &[], true)).transpose()?.flatten();
        let including = self.features(&file.including, &at("including"), &ground.drawn)?;
        let listed =
            !matches!(&zone, Zone::Features(features) if including.iter().any(|each| !features.contains(each)));
        self.ensure(listed, &at("including"), "`including` must name some of the objective's `features`")?;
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
