//! Warns of each key that is accepted, but that can change nothing in the scenario that it is in.

use std::collections::BTreeMap;

use fuego_core::battle::{Reward, Zone};
use fuego_core::roster::{Entry, State};
use fuego_core::rules::{Allegiance, AnyOf, Army, CooperationRules, Trait, War};
use fuego_core::{Battle, Contest, Side, Stand};
use fuego_table::{Flaw, Outline, polygon_contains};

use super::Compiler;
use crate::file::{DeployFile, Pool, SchemeName};
use crate::spelling::fold;

impl<'a> Compiler<'a> {
    pub(super) fn doubt_idle_keys(&mut self, contest: &Contest) {
        if let Some(battle) = contest.battle() {
            self.doubt_year(battle);
            self.doubt_zones(battle);
            self.doubt_points(battle);
            self.doubt_holds(battle);
            self.doubt_twin_names();
        }
        for side in Side::BOTH {
            self.doubt_army(side, contest);
            self.doubt_allegiance(side, contest);
            self.doubt_traits(side, contest);
            contest.battle().into_iter().for_each(|battle| self.doubt_set_up(side, battle));
        }
        for name in self.file.politics.iter().flat_map(|politics| politics.unaligned.keys()) {
            let at = ["politics", "unaligned", name, "allegiance"];
            self.idle_if(contest.battle().is_none(), &at, "a faction's party matters only over a battle");
        }
    }

    /// Warns of something that a side's list may give as well as its keys. The keys are blamed if they are there.
    fn doubt_quality(&mut self, side: Side, keys: &[&[&str]], what: &str, reason: &str) {
        let (name, before) = (self.names[side], self.warnings.len());
        for key in keys {
            self.idle_if(true, &[&["side", name], *key].concat(), reason);
            for label in self.file.side[name].unit.keys() {
                self.idle_if(true, &[&["side", name, "unit", label], *key].concat(), reason);
            }
        }
        if self.warnings.len() == before {
            let list = if self.file.side[name].force.is_some() { "force" } else { "library" };
            self.warnings.push(
                self.document
                    .key_origin(&["side", name, list])
                    .problem(format!("{what} in {name}'s force changes nothing: {reason}")),
            );
        }
    }

    fn has_listed(side: Side, contest: &Contest, test: impl Fn(&Stand) -> bool) -> bool {
        contest.roster().stands.iter().any(|stand| stand.side == side && stand.entry != Entry::Spare && test(stand))
    }

    fn doubt_year(&mut self, battle: &Battle) {
        let rules = self.rules;
        let is_dated = !rules.air.superior.is_empty() || rules.aircraft.values().any(|aircraft| aircraft.from > 0);
        self.idle_if(
            battle.air.is_none() || !is_dated,
            &["year"],
            "it decides only air superiority, and which aircraft were flying",
        );
    }

    fn doubt_army(&mut self, side: Side, contest: &Contest) {
        let file = &self.file.side[self.names[side]];
        let is_of_this_war = match self.rules.war {
            War::Any => false,
            War::Colonial => matches!(file.army, Some(Army::Portuguese | Army::Insurgent)),
            War::Civil | War::Rif => true,
        };
        let is_used = contest.politics().is_some() || !file.aircraft.is_empty() && !self.rules.air.superior.is_empty();
        self.idle_if(!is_of_this_war && !is_used, &["side", self.names[side], "army"], "this ruleset has no such army");
    }

    /// PC2, S2: a party matters for Political Cooperation, and to a commissar.
    fn doubt_allegiance(&mut self, side: Side, contest: &Contest) {
        let CooperationRules {
            regular_army, communist, socialist, basque, marxist, republican_party, anarchist, ..
        } = self.rules.cooperation;
        let gives_rolls = [regular_army, communist, socialist, basque, marxist, republican_party, anarchist] != [0; 7];
        let has_commissar =
            !self.rules.commissar.all_communist && Self::has_listed(side, contest, |stand| stand.profile.commissar);
        let file = &self.file.side[self.names[side]];
        let is_given = file.allegiance.is_some()
            || file.unit.values().any(|unit| unit.allegiance.is_some())
            || file.library.is_none()
                && Self::has_listed(side, contest, |stand| stand.allegiance != Allegiance::RegularArmy);
        if is_given && !has_commissar && !(gives_rolls && contest.battle().is_some()) {
            let reason =
                "a party matters only to a commissar, and for Political Cooperation in a battle of the Civil War";
            self.doubt_quality(side, &[&["allegiance"]], "an allegiance", reason);
        }
    }

    fn doubt_traits(&mut self, side: Side, contest: &Contest) {
        let subjects = self.rules.modifier.values().flat_map(|modifier| [&modifier.when.actor, &modifier.when.target]);
        let asked = Vec::from_iter(subjects.flat_map(|subject| &subject.quality).flat_map(AnyOf::items));
        let file = &self.file.side[self.names[side]];
        for (quality, name) in [
            (Trait::Reckless, "reckless"),
            (Trait::Timid, "timid"),
            (Trait::Untrained, "untrained"),
            (Trait::Foreign, "foreign"),
            (Trait::Recon, "recon"),
        ] {
            let reason = match quality {
                _ if contest.battle().is_none() => "no trait plays a part in an exchange",
                Trait::Foreign if self.rules.cooperation.language == 0 => "this ruleset has no language barrier (PC2)",
                Trait::Recon if !Self::has_listed(side, contest, Stand::is_recon_squad) => {
                    "only a squad can be a recon squad (H5)"
                }
                _ => continue,
            };
            let is_given = file.traits.contains(&quality) || file.library.is_none();
            if is_given && !asked.contains(&&quality) && Self::has_listed(side, contest, |stand| stand.has(quality)) {
                self.doubt_quality(side, &[], &format!("the trait `{name}`"), reason);
            }
        }
    }

    fn doubt_set_up(&mut self, side: Side, battle: &Battle) {
        let (name, roster) = (self.names[side], &battle.roster);
        let (file, own) = (&self.file.side[name], || roster.sides[side].iter().map(|stand| &roster[stand]));
        if battle.is_ambush() && own().any(|stand| stand.state == State::Hidden) {
            self.doubt_quality(
                side,
                &[],
                "`hidden`",
                "in an ambush all of the ambusher's stands are hidden, and none of the column's (AA6, AA8)",
            );
        }
        let arrives_by_it =
            file.unit.values().any(|unit| unit.arrive.as_ref().is_some_and(|arrive| arrive.edge.is_none()));
        let is_used = arrives_by_it
            || battle.wave_pools[side] > 0
            || battle.reinforcements[side].is_some()
            || self.rules.morale.tests_by_margin();
        self.idle_if(!is_used, &["side", name, "edge"], "nobody comes on or retreats by it");
        if let Some(offer) = self.file.reinforcements.get(name) {
            let is_alone = battle.seats[side] == 1 && offer.pool == Pool::Each;
            self.idle_if(is_alone, &["reinforcements", name, "pool"], "the side has only one seat");
            let is_boundless = offer.scheme == SchemeName::Chart && self.calls_for_ever(side) && battle.seats[side] > 1;
            self.idle_if(
                is_boundless,
                &["reinforcements", name, "pool"],
                "with no limit on calls there is nothing to share",
            );
        }
    }

    fn doubt_zones(&mut self, battle: &Battle) {
        let file = self.file;
        let deploys = file
            .side
            .values()
            .flat_map(|side| side.deploy.iter().chain(side.unit.values().flat_map(|unit| &unit.deploy)));
        let held = file.victory.iter().flat_map(|victory| &victory.objective).flat_map(|objective| &objective.zone);
        let used =
            Vec::from_iter(deploys.flat_map(|deploy: &DeployFile| &deploy.zone).chain(held).map(|name| fold(name)));
        for name in file.zone.keys() {
            self.idle_if(!used.contains(&fold(name)), &["zone", name], "no deployment or objective names it");
            let Ok(Zone::Polygon(corners)) = self.zone(name, &["zone", name], battle.ground.drawn.size) else {
                continue;
            };
            let (message, help) = match (corners.len() <= 200).then(|| Outline::polygon(&corners)) {
                Some(Err(Flaw::CrossesItself(_))) => {
                    ("this outline crosses itself", "list the corners in order, going once round the edge")
                }
                Some(Err(Flaw::NoArea)) => {
                    ("this zone has no area, so nothing lies in it", "give corners that are not all on one line")
                }
                _ => continue,
            };
            self.warnings.push(self.document.problem(&["zone", name, "polygon"], message).help(help));
        }
    }

    fn doubt_holds(&mut self, battle: &Battle) {
        for (index, hold) in battle.victory.holds.iter().enumerate() {
            let number = self.objective_number(true, index);
            let (at, included) = (|key| ["victory", "objective", &number[..], key], hold.including.len());
            self.idle_if(
                hold.count.is_some_and(|count| usize::from(count) < included),
                &at("count"),
                &format!("all {included} features of `including` must be held"),
            );
            if hold.initiatives == Some(0) {
                let message =
                    "`initiatives = 0` gives the reward at once, and the enemy cannot take the objective back";
                let help = "write 1 to give the enemy one initiative, or leave it out to count what is held at the end";
                self.warnings.push(self.document.problem(&at("initiatives"), message).help(help));
            }
            let Zone::Polygon(corners) = &hold.zone else { continue };
            let features = hold.including.iter().map(|id| &battle.ground.drawn.features[id.index()]);
            for feature in features.filter(|feature| !polygon_contains(corners, feature.centre())) {
                let name = feature.name.as_deref().unwrap_or_default();
                let message = format!("`{name}` lies outside the objective's zone, so nobody can take it for this");
                let help = "a feature lies in the zone that holds its centre (T5)";
                self.warnings.push(self.document.problem(&at("including"), message).help(help));
            }
        }
    }

    /// Elsewhere the case and accents of a name do not matter, so two that differ in nothing else are likely a slip.
    fn doubt_twin_names(&mut self) {
        let file = self.file;
        let drawn = file.table.iter().flat_map(|table| &table.feature).zip(1..).filter(|(each, _)| !each.remove);
        let features = drawn.filter_map(|(each, number): (_, usize)| Some((each.name.as_ref()?, number.to_string())));
        let features =
            features.map(|(name, number)| (name, self.document.origin(&["table", "feature", &number, "name"])));
        let keyed = |table, name: &'a String| (name, self.document.key_origin(&[table, name]));
        for (kind, named) in [
            ("features", Vec::from_iter(features)),
            ("zones", file.zone.keys().map(|name| keyed("zone", name)).collect()),
            ("lines", file.line.keys().map(|name| keyed("line", name)).collect()),
        ] {
            let mut seen = BTreeMap::new();
            for (name, origin) in named {
                let Some(twin) = seen.insert(fold(name), name) else { continue };
                let warning = origin.problem(format!("`{twin}` and `{name}` are two different {kind}"));
                self.warnings.push(warning.help("give one of them another name"));
            }
        }
    }

    fn doubt_points(&mut self, battle: &Battle) {
        let victory = &battle.victory;
        let is_idle = !victory.counts_points();
        let reason = "points decide nothing without `sudden_death`, or a `time_out` of \"most-points\"";
        self.idle_if(is_idle && victory.fire_kill != 0, &["victory", "fire_kill"], reason);
        self.idle_if(is_idle && victory.close_combat_kill != 0, &["victory", "close_combat_kill"], reason);
        for number in 1..=victory.holds.len() + victory.goals.len() {
            self.idle_if(is_idle, &["victory", "objective", &number.to_string(), "points"], reason);
        }
        let mut rewards =
            victory.holds.iter().map(|hold| hold.reward).chain(victory.goals.iter().map(|goal| goal.reward));
        let scores =
            victory.fire_kill > 0 || victory.close_combat_kill > 0 || rewards.any(|reward| reward != Reward::Win);
        self.idle_if(!scores, &["victory", "sudden_death"], "nothing scores points");
    }
}
