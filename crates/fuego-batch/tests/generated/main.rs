//! Any scenario and any rule values are either refused clearly or played to the end. `PROPTEST_CASES` asks for more
//! cases, `PROPTEST_RNG_SEED` for others, and `FUEGO_GAMES` for more games of each.

mod battles;
mod seeded;
mod session;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fuego_batch::{Length, Lineup, Match, run};
use fuego_players::Style;
use fuego_scenario::{Changes, Problem, Scenario, library, schema};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// For each of two line-ups.
static GAMES: LazyLock<u64> = LazyLock::new(|| std::env::var("FUEGO_GAMES").map_or(2, |games| games.parse().unwrap()));

/// Says whether it was played.
fn refused_or_played(loaded: Result<Scenario, Problem>, seed: u64) -> bool {
    let contest = match loaded {
        Ok(scenario) => scenario.contest,
        Err(problem) => {
            let names_place =
                |line: &str| ["test:", "`--set ", "built-in "].iter().any(|start| line.starts_with(start));
            assert!(problem.summary().lines().all(names_place), "{}", problem.summary());
            return false;
        }
    };
    for lineup in [Lineup::default(), Lineup::both(Style::Random)] {
        let tally = run(&Match { contest: &contest, lineup: &lineup, seed }, Length::Games(*GAMES), &mut ()).unwrap();
        let counts = [tally.endings.values().sum(), tally.lengths.values().sum(), tally.casualties.values().sum()];
        assert_eq!((tally.games, counts), (*GAMES, [*GAMES; 3]));
    }
    true
}

/// Enough of the cases must be played, or the test would pass by refusing them all.
fn for_all<S: Strategy>(strategy: S, load: impl Fn(S::Value) -> Result<Scenario, Problem>) {
    let config = seeded::config(96);
    let (cases, played) = (config.cases, std::cell::Cell::new(0));
    let outcome = TestRunner::new(config).run(&(strategy, 0..1000u64), |(value, seed)| {
        played.set(played.get() + u32::from(refused_or_played(load(value), seed)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{} scenarios were played, in {} games", played.get(), 2 * *GAMES * u64::from(played.get()));
    assert!(5 * played.get() > cases, "only {} of {cases} were played", played.get());
}

/// Values for a setting: the ends of its range, some within it, and one beyond.
fn values(schema: &serde_json::Value) -> Vec<String> {
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64(), schema["enum"].as_array()) {
        (Some(least), Some(most), _) => {
            let inside = [0.1, 0.5].map(|part| (least + part * (most - least)).ceil());
            Vec::from_iter(
                [least, least, most, most, least + 1.0, inside[0], inside[1], most + 1.0].map(|each| each.to_string()),
            )
        }
        (.., Some(words)) => words.iter().map(ToString::to_string).collect(),
        _ if schema["type"] == "boolean" => vec!["true".to_owned(), "false".to_owned()],
        _ => Vec::new(),
    }
}

#[test]
fn any_rule_values() {
    let schema = schema::rules();
    let built_in = select(Vec::from_iter(library::names(library::SCENARIOS)));
    let settings = (built_in, vec(any::<(Index, Index)>(), 1..16)).prop_map(|(name, picks)| {
        let settings = Scenario::load(name, &Changes::default()).unwrap().ruleset.settings();
        let change = |(setting, value): &(Index, Index)| {
            let setting = setting.get(&settings);
            let part = setting
                .key
                .split('.')
                .fold(&schema, |part, step| part["properties"].get(step).unwrap_or(&part["additionalProperties"]));
            let choices = Some(values(part.get("items").unwrap_or(part))).filter(|choices| !choices.is_empty())?;
            let one = value.get(&choices);
            let value = setting
                .value
                .as_array()
                .map_or(one.clone(), |items| format!("[{}]", vec![&one[..]; items.len()].join(",")));
            Some(format!("rules.{}={value}", setting.key))
        };
        (name, Vec::from_iter(picks.iter().filter_map(change)))
    });
    for_all(settings, |(name, settings)| Scenario::load(name, &Changes::set(settings)));
}

#[test]
fn any_scenario() {
    for_all(battles::any_battle(), |text| Scenario::from_text("test", &text, &Changes::default()));
}

#[test]
fn objectives_that_cost_points() {
    let settings = ["victory.objective.1.points=-3"];
    let contest = Scenario::load("mirror", &Changes::set(settings)).unwrap().contest;
    let played = Match { contest: &contest, lineup: &Lineup::both(Style::Expert), seed: 0 };
    assert_eq!(run(&played, Length::Games(1), &mut ()).unwrap().games, 1);
}

/// Adds the name of every key, at any depth, of a file or of its schema.
fn names_in(value: &serde_json::Value, is_schema: bool, names: &mut BTreeSet<String>) {
    let own = if is_schema { &value["properties"] } else { value };
    names.extend(own.as_object().into_iter().flatten().map(|(name, _)| name.clone()));
    let inside = value.as_object().into_iter().flatten().filter(|(name, _)| *name != "rules").map(|(_, each)| each);
    inside.chain(value.as_array().into_iter().flatten()).for_each(|each| names_in(each, is_schema, names));
}

#[test]
fn every_key_is_in_some_scenario_that_loads() {
    let (mut wanted, mut runner) = (BTreeSet::new(), TestRunner::deterministic());
    names_in(&schema::scenario(), true, &mut wanted);
    // The first two are not kept once they are read, and the others have no place in a battle.
    wanted.retain(|name| !["format", "rules", "cover", "turns"].contains(&&name[..]));
    for _ in 0..3000 {
        let text = battles::any_battle().new_tree(&mut runner).unwrap().current();
        if wanted.iter().any(|name| [" =", ".", "]"].iter().any(|end| text.contains(&format!("{name}{end}"))))
            && let Ok(scenario) = Scenario::from_text("test", &text, &Changes::default())
        {
            let mut used = BTreeSet::new();
            names_in(&serde_json::json!(scenario.resolved), false, &mut used);
            wanted.retain(|name| !used.contains(name));
        }
    }
    assert_eq!(wanted, BTreeSet::new());
}
