//! Any scenario and any rule values are either refused clearly or played to the end. `PROPTEST_CASES` asks for more
//! cases, and `PROPTEST_RNG_SEED` for others.

use fuego_batch::{Length, Lineup, Match, run};
use fuego_players::Style;
use fuego_scenario::{Changes, Problem, Scenario, library, schema};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

const GAMES: u64 = 2;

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
        let tally = run(&Match { contest: &contest, lineup: &lineup, seed }, Length::Games(GAMES), &mut ()).unwrap();
        assert_eq!(tally.games, GAMES);
    }
    true
}

/// Enough of the cases must be played, or the test would pass by refusing them all.
fn for_all<S: Strategy>(strategy: S, load: impl Fn(S::Value) -> Result<Scenario, Problem>) {
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 300, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        (config.cases, config.rng_seed) = (96, RngSeed::Fixed(1));
    }
    let (cases, played) = (config.cases, std::cell::Cell::new(0));
    let outcome = TestRunner::new(config).run(&(strategy, 0..1000u64), |(value, seed)| {
        played.set(played.get() + u32::from(refused_or_played(load(value), seed)));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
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

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(texts)
}

fn side(name: &'static str) -> impl Strategy<Value = String> {
    let stand = one_of(&[
        "Rifle",
        "SMG [reckless]",
        "HMG",
        "Engineer",
        "CC (+6)",
        "PC (-3)",
        "BC",
        "Sniper",
        "Cavalry [mounted]",
        "Charging Cavalry",
        "T-26",
        "Truck",
        "CV-33 Flame",
        "Unmanned Panzer I",
        "Towed Field Gun",
        "AT Gun",
        "FO for 81mm mortar",
        "On-table 81mm mortar",
        "50mm mortar (0 FM)",
        "Minefield",
        "Wire",
        "Bunker",
        "Entrenchment",
        "Rifle [suppressed]",
        "Rifle [hidden]",
        "Rifle or 2 x HMG",
        "Platoon: PC, 3 x Rifle",
        "Platoon [anarchist, timid]: PC, 2 x Rifle",
    ]);
    let extra = one_of(&[
        "",
        "morale = 'green'",
        "command = 'poor'",
        "casualty_limit = { stands = 1 }",
        "hand_of_fate = 255",
        "traits = ['untrained']",
        "unit.NAME.state = 'pinned'",
        "unit.NAME.arrive = { initiative = 3 }",
        "traits = ['human-wave']\nwave_pool = 9",
    ]);
    (vec((0..4, stand), 0..6), extra).prop_map(move |(lines, extra)| {
        let list = String::from_iter(lines.iter().map(|(count, stand)| format!("{count} x {stand}\n")));
        format!("[side.{name}]\nforce = '''\nRifle [#{name}]\n{list}'''\n{}\n", extra.replace("NAME", name))
    })
}

fn table() -> impl Strategy<Value = String> {
    let area = one_of(&["woods", "building", "hill", "depression", "bunker", "field", "rough"]);
    let line = one_of(&["wall", "river", "road", "wire", "crest", "bridge", "hedge"]);
    let generator =
        one_of(&["", "", "generator = 'africa'", "generator = 'fuego-cruzado'", "generator = 'africa'\nseed = 1"]);
    let (areas, lines) =
        (vec((area, [0..5, 0..5, 1..20, 1..20, -90..90]), 1..6), vec((line, [0..5, 0..5, 0..5, 0..5]), 0..3));
    ([12..50, 12..40], generator, areas, lines).prop_map(|([width, depth], generator, areas, lines)| {
        let point = |x: i32, y: i32| format!("[{}, {}]", x * width / 4, y * depth / 4);
        let areas = areas.iter().zip(1..).map(|((kind, [x, y, wide, deep, angle]), number): (_, u8)| {
            format!(
                "{{ name = 'f{number}', type = '{kind}', at = {}, size = [{wide}, {deep}], angle = {angle} }},\n",
                point(*x, *y)
            )
        });
        let lines = lines.iter().map(|(kind, [x, y, u, v])| {
            format!("{{ type = '{kind}', path = [{}, {}] }},\n", point(*x, *y), point(*u, *v))
        });
        format!(
            "[table]\nsize = [{width}, {depth}]\n{generator}\nfeature = [\n{}]\n",
            String::from_iter(areas.chain(lines))
        )
    })
}

#[test]
fn any_scenario() {
    let deploy = || {
        one_of(&[
            "{ edge = 'south', depth = 8 }",
            "{ edge = 'north', depth = 12, hidden = true }",
            "{ edge = 'west', depth = 12 }",
            "{ edge = 'east', depth = 0.1 }",
            "{ edge = 'north', depth = 6 }",
            "{ features = ['f1'] }",
        ])
    };
    let ending = one_of(&[
        "",
        "[clock]\non = 1\nstep = 60\nlength = 60",
        "[clock]\non = 5\nstep = 30\nlength = 240\nstart = '23:00'\n[victory]\nfire_kill = 32767",
        "[clock]\non = 4\nstep = 30\nlength = 120\n[victory]\nfire_kill = -1",
        "[victory]\nfire_kill = 1\nsudden_death = { points = 1 }",
    ]);
    let objective = one_of(&[
        "type = 'hold'\nfeatures = ['f1']\ninitiatives = 0\nresult = 'win'",
        "type = 'hold'\nfeatures = ['f1']\ninitiatives = 2\npoints = -3\noccupy = true",
        "type = 'exit'\nside = 'a'\nedge = 'north'\npoints = 1",
        "type = 'exit'\nside = 'b'\nedge = 'west'\nunits = ['b']\nresult = 'win'",
        "type = 'contact'\nside = 'a'\ntarget = 'b'\npoints = 2",
    ]);
    let rules = one_of(&["crossfire", "fuego-cruzado", "fuego-cruzado", "fogo-cruzado"]);
    let parts = (
        rules,
        table(),
        side("a"),
        side("b"),
        proptest::option::weighted(0.8, (deploy(), deploy())),
        ending,
        vec(objective, 0..3),
    );
    let text = parts.prop_map(|(rules, table, a, b, zones, ending, objectives)| {
        let sides = zones.map_or(format!("[ambush]\n{a}{b}"), |(first, second)| {
            format!("{a}deploy = {first}\n{b}deploy = {second}\n")
        });
        let objectives = String::from_iter(objectives.iter().map(|each| format!("\n[[victory.objective]]\n{each}")));
        format!("kind = 'battle'\nruleset = '{rules}'\n{table}{sides}{ending}{objectives}")
    });
    for_all(text, |text| Scenario::from_text("test", &text, &Changes::default()));
}
