//! The sides: their forces and where they deploy.

use fuego_core::battle::{Deployment, Ground, Reward, Zone};
use fuego_core::rules::Allegiance;
use fuego_core::{Battle, Field, Roster, Side, StandList};
use fuego_table::{Point, SpotSet, Table};

use super::Compiler;
use crate::file::{Army, DeployFile, Edge};
use crate::force::{self, Force, Orders};
use crate::{Problem, unsupported};

/// For each side, its labelled units that deploy on their own, with the number of each one's deployment.
pub(super) type Units<'a> = [Vec<(&'a str, usize)>; 2];

impl<'a> Compiler<'a> {
    pub(super) fn deployments(&self, ground: &Ground) -> Result<(Vec<Deployment>, Units<'a>), Problem> {
        let (mut deployments, mut units) = (Vec::new(), Units::default());
        let reason = "has no place in an ambush, which has its own set-up (AA4-AA8)";
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            let at = ["side", name, "deploy"];
            match &self.file.side[name].deploy {
                _ if self.file.ambush.is_some() => self.forbid(&at, reason)?,
                Some(deploy) => deployments.push(self.deployment(side, deploy, None, &at, ground)?),
                None => {
                    let problem =
                        self.document.key_origin(&at).problem(format!("`side.{name}` needs the key `deploy`"));
                    return Err(problem.help("for example deploy = { edge = \"south\", depth = 12 }"));
                }
            }
        }
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            for (label, unit) in &self.file.side[name].unit {
                let at = ["side", name, "unit", label, "deploy"];
                let Some(deploy) = &unit.deploy else { continue };
                if self.file.ambush.is_some() {
                    self.forbid(&at, reason)?;
                }
                let own = self.deployment(side, deploy, Some(&deployments[side as usize]), &at, ground)?;
                units[side].push((label, deployments.len()));
                deployments.push(own);
            }
        }
        Ok((deployments, units))
    }

    /// A unit takes from its side's deployment whatever it does not say itself.
    fn deployment(
        &self,
        side: Side,
        file: &DeployFile,
        above: Option<&Deployment>,
        at: &[&str],
        ground: &Ground,
    ) -> Result<Deployment, Problem> {
        let (size, within) = (ground.drawn.size, |key| [at, &[key]].concat());
        let zone = match (file.edge, file.depth, &file.zone, &file.features, above) {
            (Some(edge), Some(depth), None, None, _) => {
                let across = if matches!(edge, Edge::North | Edge::South) { size.y } else { size.x };
                self.ensure(
                    depth > 0.0 && depth <= across,
                    &within("depth"),
                    format!("`depth` must be above 0 and at most {across}"),
                )?;
                let [west, south, east, north] = match edge {
                    Edge::North => [0.0, size.y - depth, size.x, size.y],
                    Edge::South => [0.0, 0.0, size.x, depth],
                    Edge::East => [size.x - depth, 0.0, size.x, size.y],
                    Edge::West => [0.0, 0.0, depth, size.y],
                };
                Zone::Polygon([[west, south], [east, south], [east, north], [west, north]].map(Point::from).to_vec())
            }
            (None, None, Some(zone), None, _) => self.zone(zone, &within("zone"), size)?,
            (None, None, None, Some(names), _) if !names.is_empty() => {
                Zone::Features(self.features(names, &within("features"), &ground.drawn)?)
            }
            (None, None, None, None, Some(above)) => above.zone.clone(),
            _ => return Err(self.document.problem(at, "`deploy` takes `edge` with `depth`, or `zone`, or `features`")),
        };
        Ok(Deployment { side, zone, hidden: file.hidden.unwrap_or(above.is_some_and(|above| above.hidden)) })
    }

    pub(super) fn roster(&mut self, units: &Units) -> Result<Roster, Problem> {
        let (document, mut force) = (self.document, Force::default());
        for (name, value) in &self.file.vars {
            self.ensure(value.is_integer() || value.is_str(), &["vars", name], "a variable is a whole number or text")?;
            if !self.file.side.values().any(|side| side.force.contains(&format!("{{{name}}}"))) {
                force.warnings.push(document.problem(&["vars", name], format!("no force list uses {{{name}}}")));
            }
        }
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            let file = &self.file.side[name];
            if file.army == Some(Army::Nationalist)
                && file.allegiance.is_some_and(|party| party != Allegiance::RegularArmy)
            {
                let message = "this changes nothing: all Nationalist troops count as Regular Army (PC1)";
                force.warnings.push(document.problem(&["side", name, "allegiance"], message));
            }
            let list = force::read(
                &file.force,
                document.origin(&["side", name, "force"]),
                &self.file.vars,
                &mut force.warnings,
            )?;
            let ambush = self.file.ambush.is_some();
            force::muster(
                &list,
                &Orders { side, name, file, document, rules: self.rules, ambush, deployments: &units[side] },
                &mut force,
            )?;
        }
        self.warnings.append(&mut force.warnings);
        Ok(Roster::new(self.names.map(str::to_owned), force.stands, force.options))
    }

    fn names_of(roster: &Roster, stands: StandList) -> String {
        stands.iter().map(|stand| &roster[stand].name[..]).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn check_battle_forces(&mut self, roster: &Roster) -> Result<(), Problem> {
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            let (own, origin) = (roster.sides[side], self.document.key_origin(&["side", name, "force"]));
            let options = || roster.options.iter().filter(|option| option.side == side);
            let always_fights =
                options().any(|option| option.alternatives.iter().all(|each| each.stands.meets(roster.fighting)));
            if !always_fights && !(own & roster.certain).meets(roster.fighting) {
                return Err(origin
                    .problem(format!("{name} needs a squad or weapon, or it has lost before the game starts (K2)")));
            }
            let engineer = self.rules.stand.get_index_of("engineer");
            let faces_mines = roster.options.iter().any(|option| option.side != side && option.offers_mines());
            if faces_mines && own.iter().any(|stand| Some(roster[stand].kind) == engineer) {
                return Err(unsupported::refuse(origin, "engineers clearing mines (O3)"));
            }
            let unguided = |stand| {
                let mates = self.rules.command.section_mates && !roster[stand].section_mates.is_empty();
                !mates && !roster.platoons[usize::from(roster[stand].platoon.0)].meets(roster.pcs)
            };
            let stuck = (own & roster.led).filter(unguided);
            if !stuck.is_empty() {
                let warning =
                    origin.problem(format!("with no PC, these can never move (M5): {}", Self::names_of(roster, stuck)));
                self.warnings.push(warning.help("list a PC with them, or give them good command"));
            }
        }
        Ok(())
    }

    pub(super) fn check_exchange_forces(&mut self, roster: &Roster) -> Result<(), Problem> {
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            let (own, origin) = (roster.sides[side], self.document.key_origin(&["side", name, "force"]));
            if let Some(option) = roster.options.iter().find(|option| option.side == side) {
                let problem = origin
                    .problem(format!("an exchange has no mines, and no player to settle the option `{}`", option.name));
                return Err(problem.help("remove it, or label the line and fix it with `choose` or `count`"));
            }
            if !own.meets(roster.armed) {
                return Err(origin.problem(format!("{name} has no stand with fire dice")));
            }
            let idle = own - roster.armed - roster.leaders - roster.supporters;
            if !idle.is_empty() {
                let message =
                    format!("an exchange is direct fire only, so these take no part: {}", Self::names_of(roster, idle));
                self.warnings.push(origin.problem(message));
            }
        }
        Ok(())
    }

    /// Tries the zones and objectives on the table, where it is the same in every game. On random tables
    /// a stand that finds its zone full goes as near as it can.
    pub(super) fn check_table(&self, battle: &Battle, units: &Units) -> Result<(), Problem> {
        let named = |zone: &Zone| matches!(zone, Zone::Features(_)) || !battle.ground.varies();
        if !battle
            .deployments
            .iter()
            .map(|each| &each.zone)
            .chain(battle.victory.holds.iter().map(|hold| &hold.zone))
            .any(named)
        {
            return Ok(());
        }
        let (field, roster) = (Field::new(battle, battle.table(0, 0)), &battle.roster);
        for (number, deployment) in battle.deployments.iter().enumerate().filter(|(_, each)| named(&each.zone)) {
            let name = self.names[deployment.side];
            let unit = units[deployment.side].iter().find(|(_, each)| *each == number);
            let at =
                unit.map_or(vec!["side", name, "deploy"], |&(label, _)| vec!["side", name, "unit", label, "deploy"]);
            let needed = (roster.listed(deployment.side) & roster.fighting)
                .filter(|stand| roster[stand].deployment == number)
                .len();
            let room = room_in(&field.table, &field.zones[number], usize::from(self.rules.table.crowd));
            self.ensure(
                needed <= room,
                &at,
                format!("this zone has room for {room} fighting stands, and {needed} deploy in it"),
            )?;
        }
        for (index, hold) in battle.victory.holds.iter().enumerate().filter(|(_, hold)| named(&hold.zone)) {
            let at = ["victory", "objective", &(index + 1).to_string()];
            let reachable = field.holds[index]
                .iter()
                .filter(|&&feature| field.table.spots_of(feature).iter().next().is_some())
                .count();
            let needed = hold
                .count
                .map_or(if hold.reward == Reward::Win { field.holds[index].len() } else { 1 }, usize::from)
                .max(1);
            self.ensure(
                needed <= reachable,
                &at,
                format!("this objective needs {needed} features, and has {reachable} that a stand can hold"),
            )?;
        }
        Ok(())
    }
}

/// The most fighting stands that could be put on some spots.
fn room_in(table: &Table, spots: &SpotSet, crowd: usize) -> usize {
    let in_feature = |feature| {
        let own = || spots.iter().filter(move |&spot| table[spot].feature == Some(feature));
        let capacity = usize::from(table.capacity(feature));
        if own().any(|spot| table[spot].structure) { capacity } else { capacity.min(crowd * own().count()) }
    };
    crowd * spots.row().count_shared(table.open_ground()) as usize + table.feature_ids().map(in_feature).sum::<usize>()
}
