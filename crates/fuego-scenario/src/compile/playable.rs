//! Checks that a battle can be played: its forces fit their zones, its objectives can be reached, and it can end.

use fuego_core::battle::{Garrison, Ground, MAX_MINEFIELDS, Reward, Task, Zone};
use fuego_core::roster::{Entry, State};
use fuego_core::{Battle, Field, Roster, Side};
use fuego_table::{FeatureId, MAX_SPOTS, SpotSet, Table};

use super::Compiler;
use super::sides::Units;
use crate::Problem;
use crate::file::ObjectiveKind;

impl Compiler<'_> {
    pub(super) fn check_ending(&mut self, battle: &Battle) {
        let victory = &battle.victory;
        let mut rewards =
            victory.holds.iter().map(|hold| hold.reward).chain(victory.goals.iter().map(|goal| goal.reward));
        let has_points = victory.fire_kill > 0 || victory.close_combat_kill > 0 || rewards.clone().next().is_some();
        let can_end = battle.clock.is_some()
            || victory.sudden_death.is_some() && has_points
            || victory.casualty_limits.iter().any(Option::is_some)
            || battle.rules.morale.heeds_each_loss()
            || rewards.any(|reward| reward == Reward::Win);
        if !can_end {
            let warning = self
                .document
                .key_origin(&["kind"])
                .problem("this game has no way to end, short of one side being wiped out");
            self.warnings.push(warning.help(
                "add a `[clock]`, a `casualty_limit`, `sudden_death` with points to score, or an objective that wins",
            ));
        }
    }

    /// A side's drawn minefields count toward its limit with those of its list.
    pub(super) fn check_minefields(&self, ground: &Ground, roster: &Roster) {
        for (side, name) in Side::BOTH.into_iter().zip(self.names) {
            let options = roster.options.iter().filter(|option| option.side == side);
            let listed: usize = options
                .filter_map(|option| option.alternatives.iter().map(|each| usize::from(each.minefields)).max())
                .sum();
            let all = listed + ground.minefields.iter().filter(|mines| mines.side == side).count();
            let message = format!("with those that are drawn, {name} is over the limit of {MAX_MINEFIELDS} minefields");
            self.check(all <= MAX_MINEFIELDS, &["side", name, "force"], message);
        }
    }

    pub(super) fn doubt_sides(&mut self, battle: &Battle) {
        let files = self.names.map(|name| &self.file.side[name]);
        let edges = files.map(|file| file.deploy.as_ref().and_then(|deploy| deploy.edge));
        if edges[0].is_some() && edges[0] == edges[1] {
            let at = ["side", self.names[1], "deploy", "edge"];
            self.warnings.push(self.document.problem(&at, "both sides deploy by this edge"));
        }
        for stand in battle.roster.stands.iter().filter(|stand| stand.entry == Entry::Unmanned && stand.deployment >= 2)
        {
            for label in &stand.labels {
                let at = ["side", self.names[stand.side], "unit", label, "deploy", "hidden"];
                let is_alone = battle.roster.stands.iter().all(|other| {
                    other.deployment != stand.deployment || matches!(other.entry, Entry::Unmanned | Entry::Spare)
                });
                self.idle_if(
                    is_alone && battle.deployments[stand.deployment].hidden,
                    &at,
                    "an unmanned piece is always in plain view",
                );
            }
        }
        for side in Side::BOTH {
            let Some(limit) = &battle.victory.casualty_limits[side] else { continue };
            let (name, counted) = (self.names[side], limit.counted.len());
            if usize::from(limit.stands) > counted && !limit.counted.iter().any(|each| battle.roster[each].human_wave) {
                let message = format!("this limit is never reached, as only {counted} of {name}'s stands count to it");
                self.warnings.push(self.document.problem(&["side", name, "casualty_limit", "stands"], message));
            }
        }
    }

    pub(super) fn check_size(&self, battle: &Battle) -> Result<(), Problem> {
        let message = format!("this table is over the limit of {MAX_SPOTS} spots where a stand can be");
        let help = "every hedge and wall has spots along both sides: draw less of them, or raise `rules.table.spacing`";
        self.ensure(battle.count_spots() <= MAX_SPOTS, &["table"], message).map_err(|problem| problem.help(help))
    }

    /// Tries the zones and objectives on the table, where it is the same in every game. On random tables
    /// a stand that finds its zone full goes as near as it can.
    pub(super) fn check_table(&mut self, battle: &Battle, units: &Units) {
        let named = |zone: &Zone| !matches!(zone, Zone::Polygon(_)) || !battle.ground.varies();
        if !battle
            .deployments
            .iter()
            .map(|each| &each.zone)
            .chain(battle.victory.holds.iter().map(|hold| &hold.zone))
            .any(named)
        {
            return;
        }
        let (field, roster) = (Field::new(battle, battle.table(0, 0)), &battle.roster);
        for (number, deployment) in battle.deployments.iter().enumerate().filter(|(_, each)| named(&each.zone)) {
            let name = self.names[deployment.side];
            let unit = units[deployment.side].iter().find(|(_, each)| *each == number);
            let at =
                unit.map_or(vec!["side", name, "deploy"], |&(label, _)| vec!["side", name, "unit", label, "deploy"]);
            let needed = (roster.listed(deployment.side) & roster.fighting)
                .filter(|stand| {
                    roster[stand].deployment == number
                        && roster[stand].entry == Entry::Deploys
                        && roster[stand].carrier.is_none_or(|tow| tow == stand)
                })
                .len();
            let (stands, zone) = (roster.listed(deployment.side) - roster.late, &field.zones[number]);
            let stands = stands.filter(|stand| roster[stand].deployment == number);
            let keeps_out =
                stands.iter().any(|stand| roster.vehicles.has(stand) || roster[stand].state == State::Mounted);
            let has_yard = zone.iter().any(|spot| !field.surface.closed.has(spot));
            self.check(has_yard || !keeps_out, &at, "vehicles and horses cannot deploy in buildings or fortifications");
            let is_sought = battle
                .victory
                .goals
                .iter()
                .any(|goal| goal.task == Task::Reveal && !goal.takes_any && goal.stands.meets(stands));
            let hides = |feature: FeatureId| {
                deployment.hides_in.is_empty() || deployment.hides_in.contains(&field.table[feature].terrain)
            };
            let may_get_cover = battle.ground.varies() || battle.works.iter().any(|work| work.deployment == number);
            let has_cover = zone.iter().any(|spot| field.table[spot].feature.is_some_and(hides))
                || may_get_cover && !matches!(deployment.zone, Zone::Features(_));
            self.check_garrisons(&field, number, &at);
            if let Zone::Place(point) = deployment.zone {
                let is_there = zone.iter().all(|spot| field.table[spot].structure || field.table[spot].at == point);
                self.check(is_there || battle.ground.varies(), &at, "no stand can be at this place");
            }
            self.check(
                has_cover || !is_sought,
                &at,
                "this zone has no feature to hide the target of a `reveal` objective",
            );
            self.idle_if(
                deployment.hidden && !has_cover,
                &[&at[..], &["hidden"]].concat(),
                "this zone has no feature to hide in (H1)",
            );
            let room = room_in(&field.table, zone, usize::from(self.rules.table.crowd));
            self.check(
                needed <= room,
                &at,
                format!("this zone has room for {room} fighting stands, and {needed} deploy in it"),
            );
        }
        for (index, hold) in battle.victory.holds.iter().enumerate().filter(|(_, hold)| named(&hold.zone)) {
            let at = ["victory", "objective", &self.objective_number(true, index)];
            let reachable = field.holds[index]
                .iter()
                .filter(|&&feature| field.table.spots_of(feature).iter().next().is_some())
                .count();
            let needed = hold.needed(field.holds[index].len());
            self.check(
                needed <= reachable,
                &at,
                format!("this objective needs {needed} features, and has {reachable} that a stand can hold"),
            );
        }
        if !battle.ground.varies() && !battle.is_ambush() {
            self.check_reach(&field);
        }
    }

    /// A zone must have the features that are to be occupied, and the stands to do it.
    fn check_garrisons(&mut self, field: &Field, number: usize, at: &[&str]) {
        let (battle, garrisons) = (field.battle, &field.garrisons[number]);
        for (index, (garrison, (features, needed))) in
            battle.deployments[number].occupy.iter().zip(garrisons).enumerate()
        {
            let placed = battle.works.iter().filter(|work| {
                work.deployment == number && matches!(garrison, Garrison::Type(terrain, _) if *terrain == work.terrain)
            });
            let has = features.len() + placed.count();
            let message = format!("this needs {} to occupy in the zone, which has {has}", needed.max(&1));
            self.check(
                has >= *needed.max(&1) || battle.ground.varies(),
                &[at, &["occupy", &(index + 1).to_string()]].concat(),
                message,
            );
        }
        let side = battle.deployments[number].side;
        let able = battle
            .roster
            .listed(side)
            .filter(|stand| battle.roster[stand].can_occupy() && battle.roster[stand].deployment == number)
            .len();
        let needed: usize = garrisons.iter().map(|(_, needed)| needed).sum();
        if needed > able {
            let message =
                format!("{needed} features are to be occupied, and only {able} fighting stands on foot set up here");
            self.warnings.push(self.document.problem(&[at, &["occupy"]].concat(), message));
        }
    }

    /// The place in the file of one of the battle's holds, or of its other goals.
    pub(super) fn objective_number(&self, is_hold: bool, index: usize) -> String {
        let listed = self.file.victory.iter().flat_map(|victory| &victory.objective).zip(1..);
        let mut alike = listed.filter(|(objective, _)| (objective.kind == ObjectiveKind::Hold) == is_hold);
        alike.nth(index).map_or(0, |(_, number)| number).to_string()
    }

    fn check_reach(&mut self, field: &Field) {
        let (battle, reach) = (field.battle, Side::BOTH.map(|side| reach(field, side)));
        let mut cut_off = Vec::new();
        for (index, (hold, features)) in battle.victory.holds.iter().zip(&field.holds).enumerate() {
            let sides = hold.party.map_or(Side::BOTH.to_vec(), |party| vec![party.side(Side::First)]);
            let can_hold = |side: Side| {
                let is_reached = |&feature: &_| field.table.spots_of(feature).meets(reach[side].row());
                hold.including.iter().all(is_reached)
                    && features.iter().filter(|each| is_reached(each)).count() >= hold.needed(features.len())
            };
            cut_off.extend((!sides.into_iter().any(can_hold)).then(|| self.objective_number(true, index)));
        }
        for (index, goal) in battle.victory.goals.iter().enumerate() {
            let side = goal.party.side(Side::First);
            let aim = match goal.task {
                Task::Exit(edge, _) => field.edge(edge),
                Task::Contact | Task::Capture(_) => &reach[side.enemy()],
                Task::Reveal | Task::Destroy(_) => continue,
            };
            cut_off.extend((!aim.row().meets(reach[side].row())).then(|| self.objective_number(false, index)));
        }
        for number in cut_off {
            let warning = self.document.problem(&["victory", "objective", &number], "this objective cannot be reached");
            self.warnings.push(
                warning.help("draw a `bridge` or `ford` across what is in the way; `fuego show --svg` draws the table"),
            );
        }
    }
}

/// Everywhere that a side's infantry could walk to, from wherever any of it comes on.
fn reach(field: &Field, side: Side) -> SpotSet {
    let (battle, table) = (field.battle, &field.table);
    let zones = battle.deployments.iter().zip(&field.zones).filter(|(each, _)| each.side == side).map(|(_, zone)| zone);
    let late = battle.roster.sides[side].iter().filter_map(|stand| match battle.roster[stand].entry {
        Entry::Arrives(_, edge) => Some(edge),
        _ => None,
    });
    let edges = late.chain(battle.reinforcements[side].as_ref().map(|offer| offer.edge)).map(|edge| field.edge(edge));
    let flags =
        battle.politics.iter().flat_map(|politics| &politics.factions).filter_map(|each| table.spot_nearest(each.flag));
    let mut waiting = Vec::from_iter(zones.chain(edges).flat_map(SpotSet::iter).chain(flags));
    let mut reached = SpotSet::of(table.spot_count(), waiting.iter().copied());
    while let Some(spot) = waiting.pop() {
        reached.absorb(table.moves(spot), table.moves(spot), |next| waiting.push(next));
    }
    reached
}

/// The most fighting stands that could be put on some spots.
fn room_in(table: &Table, spots: &SpotSet, crowd: usize) -> usize {
    let in_feature = |feature| {
        let own = || table.spots_of(feature).and(spots.row()).filter(move |&spot| table[spot].feature == Some(feature));
        let capacity = usize::from(table.capacity(feature));
        if own().any(|spot| table[spot].structure) { capacity } else { capacity.min(crowd * own().count()) }
    };
    crowd * spots.row().count_shared(table.open_ground()) as usize + table.feature_ids().map(in_feature).sum::<usize>()
}
