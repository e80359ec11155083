//! What one side has and the other has not, each with the change that would level it.

use fuego_core::battle::{Opening, Party, TimeOut};
use fuego_core::roster::State;
use fuego_core::rules::Trait;
use fuego_core::{Battle, Side, Stand};

use crate::spelling::several;
use crate::{Edit, Lever, Scenario};

/// A possible cause of a scenario's tilt.
pub struct Advantage {
    /// Whom it should help.
    pub party: Party,
    pub text: String,
    /// What `--with` takes to remove it.
    pub change: String,
}

/// Each is a sentence and a change.
type Found = Vec<(String, String)>;

/// One side, as it stands against the other.
#[derive(Clone, Copy)]
struct Survey<'s> {
    scenario: &'s Scenario,
    side: Side,
    /// The sides' names.
    us: &'s str,
    them: &'s str,
}

impl Survey<'_> {
    fn stands(&self, side: Side) -> impl Iterator<Item = &Stand> + Clone {
        let roster = self.scenario.contest.roster();
        Vec::from_iter(roster.listed(side).iter().map(|stand| &roster[stand])).into_iter()
    }

    /// The mean of something over our fighting stands, and over theirs.
    fn means(&self, of: impl Fn(&Stand) -> u8) -> [f64; 2] {
        [self.side, self.side.enemy()].map(|side| {
            let fighting = self.stands(side).filter(|stand| stand.is_fighting());
            fighting.clone().map(|stand| f64::from(of(stand))).sum::<f64>() / fighting.count().max(1) as f64
        })
    }

    fn setting(&self, lever: Lever, steps: i64) -> Option<String> {
        self.scenario.spell(Edit { lever, steps }).map(|(setting, _)| setting)
    }

    fn numbers(&self) -> Found {
        let (Self { scenario, side, us, them }, roster) = (*self, self.scenario.contest.roster());
        let counts =
            |kind: usize| [side, side.enemy()].map(|side| self.stands(side).filter(|stand| stand.kind == kind).count());
        let [ours, theirs] = [side, side.enemy()].map(|side| (roster.listed(side) & roster.squads).len());
        let mut kinds = Vec::from_iter(
            scenario
                .sure_stands(side)
                .iter()
                .map(|stand| (roster[stand].kind, roster.squads.has(stand), roster.pcs.has(stand))),
        );
        kinds.sort_unstable();
        kinds.dedup();
        let (mut found, mut platoons, mut squads_left) = (Found::new(), Vec::new(), ours.saturating_sub(theirs));
        for (kind, is_squad, is_pc) in kinds {
            let ([own, enemy], name) = (counts(kind), scenario.type_key(kind));
            let surplus = own.saturating_sub(enemy).min(if is_squad { squads_left } else { own });
            let Some(fewer) = self.setting(Lever::Stands(side, kind), -(surplus as i64)).filter(|_| surplus > 0) else {
                continue;
            };
            if is_squad {
                squads_left -= surplus;
                platoons.push(fewer);
            } else if !is_pc || ours <= theirs {
                let name = if name.len() <= 3 && !name.contains('-') { name.to_uppercase() } else { name.to_owned() };
                let rest = if enemy == 0 { format!("{them} have none") } else { format!("{them} only {enemy}") };
                found.push((format!("{us} have {}, and {rest}", several(own, &name)), fewer));
            }
        }
        found.extend(
            (!platoons.is_empty())
                .then(|| (format!("{us} outnumber {them} by {ours} squads to {theirs}"), platoons.join(";"))),
        );
        found
    }

    /// Where each side is all of one grade, the one that is farther from the middle moves. Mixed sides both go to the top.
    fn level(&self, lever: fn(Side) -> Lever, [ours, theirs]: [f64; 2]) -> Option<String> {
        let (gap, enemy) = (Some(ours - theirs).filter(|&gap| gap > 0.1)?, self.side.enemy());
        match ours.fract() == 0.0 && theirs.fract() == 0.0 {
            true if ours > 1.0 => self.setting(lever(self.side), -gap as i64),
            true => self.setting(lever(enemy), gap as i64),
            false => Some(format!("{};{}", self.setting(lever(self.side), 2)?, self.setting(lever(enemy), 2)?)),
        }
    }

    fn quality(&self) -> Found {
        let (Self { us, them, .. }, mut found) = (*self, Found::new());
        let morale = self.level(Lever::Morale, self.means(|stand| stand.morale as u8));
        found.extend(
            morale.map(|change| (format!("{us} have better morale than {them}, so they rally sooner"), change)),
        );
        let command = self.level(Lever::Command, self.means(|stand| 2 - stand.command as u8));
        found.extend(
            command.map(|change| {
                (format!("{us} have better command than {them}, so their squads move more freely"), change)
            }),
        );
        for (quality, name, is_a_help) in [
            (Trait::Reckless, "reckless", true),
            (Trait::Reckless, "reckless", false),
            (Trait::Recon, "recon", true),
            (Trait::Timid, "timid", false),
            (Trait::Untrained, "untrained", false),
            (Trait::Foreign, "foreign", false),
        ] {
            let [ours, theirs] = self.means(|stand| stand.has(quality).into());
            let (who, share, other) = if is_a_help { (us, ours, theirs) } else { (them, theirs, ours) };
            let cost = if quality == Trait::Foreign { ", which gives their enemy a Hand of Fate roll" } else { "" };
            let text = format!("{} of the stands of {who} are {name}{cost}", if share < 1.0 { "some" } else { "all" });
            found.extend((share > other + 0.1).then(|| (text, format!("side.{who}.adjust.traits.{name}=false"))));
        }
        let [ours, theirs] = self.means(|stand| matches!(stand.state, State::Pinned | State::Suppressed).into());
        found.extend(
            (theirs > ours).then(|| (format!("{them} start the game shaken"), format!("side.{them}.state=ready"))),
        );
        let [ours, theirs] = [us, them]
            .map(|side| self.scenario.value(&["side", side, "cover"]).and_then(toml::Value::as_str).unwrap_or("open"));
        let level = format!("side.{us}.cover={theirs}");
        found
            .extend((ours != theirs && ours != "open").then(|| (format!("{us} have better cover than {them}"), level)));
        found
    }

    /// Lists can also differ in their leaders, their kinds of squad and their works, which no one setting levels.
    fn whole_list(&self) -> Found {
        let Self { scenario, us, them, .. } = *self;
        let [ours, theirs] = [self.side, self.side.enemy()].map(|side| {
            let mut stands =
                Vec::from_iter(self.stands(side).map(|each| (each.kind, each.rating.close_combat, each.rating.rally)));
            stands.sort_unstable();
            (
                stands,
                scenario.contest.battle().map(|battle| battle.works.iter().filter(|work| work.side == side).count()),
            )
        });
        let list = scenario.value(&["side", them, "force"]).and_then(toml::Value::as_str);
        let swap = list.filter(|_| ours != theirs && ours.0.len() == theirs.0.len());
        let swap = swap.map(|list| format!("side.{us}.force={}", serde_json::Value::from(list)));
        let text = format!("{us} have the better force list, though no more stands");
        Vec::from_iter(swap.map(|change| (text, change)))
    }

    fn support(&self, battle: &Battle) -> Found {
        let (Self { scenario, side, us, them }, enemy, mut found) = (*self, self.side.enemy(), Found::new());
        let [ours, theirs] =
            [side, enemy].map(|side| i64::from(battle.fate_rolls(side, battle.roster.listed(side.enemy()))));
        let level = self
            .setting(Lever::HandOfFate(side), theirs - ours)
            .or(self.setting(Lever::HandOfFate(enemy), ours - theirs));
        let text = format!("{us} have {}, and {them} {theirs}", several(ours as usize, "Hand of Fate roll"));
        found.extend(level.filter(|_| ours > theirs).map(|change| (text, change)));
        let mut only_we = |has: &dyn Fn(Side) -> bool, text: &str, change: String| {
            found.extend((has(side) && !has(enemy)).then(|| (format!("only {us} {text}"), change)));
        };
        only_we(
            &|side| battle.reinforcements[side].is_some(),
            "can call for reinforcements",
            format!("reinforcements.{us}.calls=0"),
        );
        only_we(&|side| battle.wave_pools[side] > 0, "have their dead replaced", format!("side.{us}.wave_pool=0"));
        let has_aircraft = |side| scenario.value(&["side", scenario.side_name(side), "aircraft"]).is_some();
        only_we(&has_aircraft, "have aircraft", format!("side.{us}.aircraft=[]"));
        let lays_mines = |side| battle.roster.options.iter().any(|option| option.side == side && option.offers_mines());
        only_we(&lays_mines, "lay mines", "rules.mines.dice=0".to_owned());
        let lays_wire = |side| battle.works.iter().any(|work| work.side == side && work.is_line());
        only_we(&lays_wire, "lay wire", "rules.wire.cross_on=1".to_owned());
        let is_hidden = |side: Side| battle.deployments[side as usize].hidden && !battle.is_ambush();
        only_we(
            &is_hidden,
            &format!("set up hidden, so {them} must find them first"),
            format!("side.{us}.deploy.hidden=false"),
        );
        let starts = |side| battle.opening == Opening::Deploy { first: Some(side) };
        found.extend(starts(side).then(|| (format!("{us} have the first initiative"), "first=random".to_owned())));
        let ambushes = battle.opening == Opening::Ambush { ambusher: Some(side) };
        found.extend(ambushes.then(|| (format!("{us} always spring the ambush"), "ambush.ambusher=random".to_owned())));
        if let [Some(ours), Some(theirs)] = [us, them].map(|side| scenario.number(&["side", side, "deploy", "depth"]))
            && ours > theirs
        {
            // The side that must attack is the one that suffers from its distance.
            let waits = battle.victory.time_out == TimeOut::Winner(Party::Side(side));
            let change = if waits {
                format!("side.{them}.deploy.depth={}", ours.min(theirs + 6.0))
            } else {
                format!("side.{us}.deploy.depth={theirs}")
            };
            found
                .push((format!("{us} set up as much as {ours}\" from their edge, and {them} only {theirs}\""), change));
        }
        for unit in scenario.names_in(&["side", them, "unit"]) {
            let at_once = format!("side.{them}.unit.{unit}.arrive={{ initiative = 1 }}");
            let arrive = scenario.value(&["side", them, "unit", unit, "arrive"]);
            let edge = arrive
                .and_then(|arrive| arrive.get("edge"))
                .map_or(String::new(), |edge| format!(";side.{them}.unit.{unit}.arrive.edge={edge}"));
            found.extend(arrive.map(|_| (format!("{them} must wait for {unit} to arrive"), at_once + &edge)));
        }
        found
    }

    fn terms(&self, battle: &Battle) -> Found {
        let (Self { scenario, side, us, them }, victory, mut found) = (*self, &battle.victory, Found::new());
        let owner = |number: usize| {
            scenario.value(&["victory", "objective", &number.to_string(), "side"]).and_then(toml::Value::as_str)
        };
        let objectives_of = |name| (1..=scenario.objective_count()).filter(move |&number| owner(number) == Some(name));
        let steps_of_clock = battle.clock.map_or(0, |clock| i64::from(clock.length / clock.step));
        let wins_on_time = |side| victory.time_out == TimeOut::Winner(Party::Side(side));
        if wins_on_time(side) && objectives_of(them).count() <= objectives_of(us).count() {
            found.push((
                format!("{us} win if time runs out, so {them} must do all the attacking"),
                "victory.time_out=draw".to_owned(),
            ));
        } else if wins_on_time(side) || objectives_of(them).count() > objectives_of(us).count() {
            // A clock of a few steps is doubled and more.
            let longer = self.setting(Lever::Clock, steps_of_clock.max(8 - steps_of_clock));
            found.extend(
                longer.map(|change| (format!("the clock runs out before {them} can finish their attack"), change)),
            );
        } else if wins_on_time(side.enemy()) || objectives_of(us).count() > objectives_of(them).count() {
            let shorter = self.setting(Lever::Clock, -(steps_of_clock / 2).max(steps_of_clock - 8));
            found.extend(shorter.map(|change| (format!("the clock gives {us} time to spare"), change)));
        }
        let [ours, theirs] = [side, side.enemy()].map(|side| victory.casualty_limits[side].map(|limit| limit.stands));
        if let Some(theirs) = theirs.filter(|&theirs| ours.is_none_or(|ours| ours > theirs)) {
            let all = (battle.roster.listed(side.enemy()) & battle.roster.fighting).len() as u16;
            let text = format!("{them} lose the game with {} killed", several(theirs.into(), "stand"));
            found.push((text, format!("side.{them}.casualty_limit.stands={}", ours.unwrap_or(all).min(all))));
        }
        let term = |number: usize, key: &str| scenario.number(&["victory", "objective", &number.to_string(), key]);
        let terms = |number| ["count", "points", "initiatives"].map(|key| term(number, key));
        for (name, other, steps, how) in [(them, us, -1, "much"), (us, them, 1, "little")] {
            for number in
                objectives_of(name).filter(|&number| objectives_of(other).all(|twin| terms(twin) != terms(number)))
            {
                for (key, what) in [("count", "to take"), ("initiatives", "time to hold what they take")] {
                    let text = format!("objective {number} gives {name} too {how} {what}");
                    found.extend(scenario.spell_objective(number, key, steps).map(|(change, _)| (text, change)));
                }
                if let Some(points) = term(number, "points").filter(|_| name == us) {
                    let level =
                        objectives_of(them).filter_map(|twin| term(twin, "points")).find(|&theirs| theirs < points);
                    let change = format!("victory.objective.{number}.points={}", level.unwrap_or(1.0));
                    found.push((
                        format!("objective {number} is worth {} to {us}", several(points as usize, "point")),
                        change,
                    ));
                }
            }
        }
        found
    }

    /// The scenario's house rules may help either side.
    fn house_rules(&self) -> Found {
        let ruleset = &self.scenario.ruleset;
        let undo = |setting: crate::Setting| {
            let usual = match (ruleset.built_in_value(&setting.key), setting.key.rsplit_once('.')) {
                (Some(usual), _) => usual.to_string(),
                (None, Some((_, "dice" | "penalty_dice" | "add"))) if setting.value.as_integer() != Some(0) => {
                    "0".to_owned()
                }
                (None, Some((_, "hit_on"))) => ruleset.rules.fire.hit_on.to_string(),
                (None, Some((_, "forbid"))) if setting.value.as_bool() == Some(true) => "false".to_owned(),
                _ => return None,
            };
            Some((
                format!("the house rule {} = {} favours {}", setting.key, setting.value, self.us),
                format!("rules.{}={usual}", setting.key),
            ))
        };
        ruleset.house_rules().into_iter().filter_map(undo).collect()
    }
}

impl Scenario {
    /// Those of the ambusher's role, where the roles are diced.
    fn advantages_of_ambush(&self, battle: &Battle) -> Found {
        let mut found = vec![("the ambusher can lay mines".to_owned(), "rules.ambush.minefields=0".to_owned())];
        found.extend(battle.victory.sudden_death.map(|sudden| {
            let text =
                format!("{} end the game before the column can recover", several(sudden.points as usize, "point"));
            (text, format!("victory.sudden_death.points={}", 2 * sudden.points))
        }));
        let longer = battle
            .clock
            .and_then(|clock| self.spell(Edit { lever: Lever::Clock, steps: (clock.length / clock.step).into() }));
        found
            .extend(longer.map(|(change, _)| ("the clock runs out before the column can hit back".to_owned(), change)));
        found.push((
            "the head of the column may not assault at first".to_owned(),
            "rules.ambush.head_may_assault=true".to_owned(),
        ));
        found.push((
            "cover shields the ambusher, and not a column in the open".to_owned(),
            "rules.fire.cover_dice=0".to_owned(),
        ));
        found
    }

    /// Features of the table are not among them.
    pub fn advantages(&self) -> Vec<Advantage> {
        let (battle, mut all) = (self.contest.battle(), Vec::new());
        let mut add =
            |party, found: Found| all.extend(found.into_iter().map(|(text, change)| Advantage { party, text, change }));
        for side in Side::BOTH {
            let survey = Survey { scenario: self, side, us: self.side_name(side), them: self.side_name(side.enemy()) };
            let of_battle = battle.into_iter().flat_map(|battle| [survey.support(battle), survey.terms(battle)]);
            let own = [survey.numbers(), survey.quality()].concat();
            [if own.is_empty() { survey.whole_list() } else { own }, survey.house_rules()]
                .into_iter()
                .chain(of_battle)
                .for_each(|found| add(Party::Side(side), found));
            for (name, site) in self
                .names_in(&["politics", "site"])
                .into_iter()
                .map(|name| (name, self.value(&["politics", "site", name, "owner"])))
            {
                let text = format!("{} have the {name}", survey.us);
                let is_ours = site.and_then(toml::Value::as_str) == Some(survey.us);
                add(
                    Party::Side(side),
                    Vec::from_iter(is_ours.then(|| (text, format!("politics.site.{name}.owner=none")))),
                );
            }
            for name in self.names_in(&["politics", "unaligned"]) {
                let text = format!("{name} lean toward {} from the start", survey.us);
                add(Party::Side(side), vec![(text, format!("politics.unaligned.{name}.leaning=0"))]);
            }
        }
        if let Some(battle) = battle.filter(|battle| battle.opening == Opening::Ambush { ambusher: None }) {
            add(Party::Ambusher, self.advantages_of_ambush(battle));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Changes;

    fn in_mirror(settings: &[&str]) -> Vec<Advantage> {
        Scenario::load("mirror", &Changes::set(settings)).unwrap().advantages()
    }

    #[test]
    fn lists_that_differ_only_in_their_leaders_are_levelled_whole() {
        let found = in_mirror(&["side.red.force=PC (+2), 3 x Rifle", "side.blue.force=PC (0), 3 x Rifle"]);
        assert_eq!(found[0].change, r#"side.red.force="PC (0), 3 x Rifle""#);
    }

    #[test]
    fn a_mirror_has_none_and_each_planted_one_is_found_with_a_change_that_levels_it() {
        assert!(in_mirror(&[]).is_empty());
        for (planted, words) in [
            ("side.red.adjust.stands.rifle=3", "red outnumber blue"),
            ("side.red.adjust.stands.hmg=1", "HMGs"),
            ("side.blue.morale=green", "red have better morale"),
            ("side.blue.command=poor", "red have better command"),
            ("side.blue.traits=['untrained']", "blue are untrained"),
            ("side.blue.allegiance=anarchist", "Hand of Fate"),
            ("side.red.deploy.hidden=true", "only red set up hidden"),
            ("first=red", "first initiative"),
            ("victory.time_out=red", "red win if time runs out"),
        ] {
            let reds =
                Vec::from_iter(in_mirror(&[planted]).into_iter().filter(|each| each.party == Party::Side(Side::First)));
            let [Advantage { text, change, .. }] = &reds[..] else { panic!("{planted}") };
            assert!(text.contains(words), "{text}");
            assert!(in_mirror(&Vec::from_iter([planted].into_iter().chain(change.split(';')))).is_empty(), "{change}");
        }
    }
}
