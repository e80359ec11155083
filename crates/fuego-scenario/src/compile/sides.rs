//! Where and when the sides come on to the table.

use fuego_core::battle::{Clock, Deployment, Ground, Reward, Task, Zone};
use fuego_core::roster::{Entry, State, When};
use fuego_core::{Battle, Field, Side};
use fuego_table::{Edge, Point, SpotSet, Table};

use super::Compiler;
use super::victory::MIDNIGHT;
use crate::Problem;
use crate::file::DeployFile;

/// For each side, its labelled units that arrive late.
pub(super) type Arrivals<'a> = [Vec<(&'a str, Entry)>; 2];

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

    /// S5, RF5: each side's own edge, which is the nearest to its zone unless it names one.
    pub(super) fn edges(&self, deployments: &[Deployment], ground: &Ground) -> [Edge; 2] {
        Side::BOTH.map(|side| {
            let file = &self.file.side[self.names[side]];
            let points = match deployments.get(side as usize).map(|deployment| &deployment.zone) {
                Some(Zone::Polygon(corners)) => corners.clone(),
                Some(Zone::Features(ids)) => ids.iter().map(|id| ground.drawn.features[id.index()].centre()).collect(),
                None => return file.edge.unwrap_or([Edge::South, Edge::North][side]),
            };
            let gap =
                |edge: &Edge| points.iter().map(|&at| edge.distance(at, ground.drawn.size)).sum::<f32>().to_bits();
            let nearest = Edge::ALL.into_iter().min_by_key(gap).unwrap_or(Edge::South);
            file.edge.or(file.deploy.as_ref().and_then(|deploy| deploy.edge)).unwrap_or(nearest)
        })
    }

    /// K3
    pub(super) fn arrivals(&self, clock: Option<Clock>, edges: [Edge; 2]) -> Result<Arrivals<'a>, Problem> {
        let mut arrivals = Arrivals::default();
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            for (label, unit) in &self.file.side[name].unit {
                let Some(arrive) = &unit.arrive else { continue };
                let at = |key| ["side", name, "unit", label, "arrive", key];
                self.forbid(&["side", name, "unit", label, "deploy"], "has no place beside `arrive`")?;
                let when = match (&arrive.time, arrive.initiative, clock) {
                    (None, Some(initiative @ 1..), _) => When::Initiative(initiative),
                    (Some(time), None, Some(Clock { start: Some(start), length, step, .. })) => {
                        let minutes = (self.time_of_day(time, &at("time"))? + MIDNIGHT - start) % MIDNIGHT;
                        let is_in_time = minutes.next_multiple_of(step) < length;
                        self.ensure(
                            is_in_time,
                            &at("time"),
                            format!("the game is over before its clock shows {time} or later"),
                        )?;
                        When::Minutes(minutes)
                    }
                    (Some(_), None, _) => {
                        return Err(self.document.problem(&at("time"), "a time of day needs `clock.start`"));
                    }
                    _ => {
                        return Err(self
                            .document
                            .problem(&at("time"), "`arrive` takes a `time`, or an `initiative` from 1"));
                    }
                };
                arrivals[side].push((label.as_str(), Entry::Arrives(when, arrive.edge.unwrap_or(edges[side]))));
            }
        }
        Ok(arrivals)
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
                .filter(|stand| roster[stand].deployment == number && roster[stand].entry == Entry::Deploys)
                .len();
            let (stands, zone) = (roster.listed(deployment.side) - roster.late, &field.zones[number]);
            let stands = stands.filter(|stand| roster[stand].deployment == number);
            let keeps_out =
                stands.iter().any(|stand| roster.vehicles.has(stand) || roster[stand].state == State::Mounted);
            let has_yard = zone.iter().any(|spot| !field.surface.closed.has(spot));
            self.ensure(
                has_yard || !keeps_out,
                &at,
                "vehicles and horses cannot deploy in buildings or fortifications",
            )?;
            let is_sought =
                battle.victory.goals.iter().any(|goal| goal.task == Task::Reveal && goal.stands.meets(stands));
            let has_cover = zone.iter().any(|spot| field.table[spot].feature.is_some());
            self.ensure(
                has_cover || !is_sought,
                &at,
                "this zone has no feature to hide the target of a `reveal` objective",
            )?;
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
