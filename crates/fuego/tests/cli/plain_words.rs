//! What the program says is true of the case at hand, and a user's text stays text.

use std::fs;

use tempfile::tempdir;

use super::{fuego, json};

#[test]
fn unfinished_games_are_named_as_the_cause_and_the_cure_fits_the_scenario() {
    let folder = tempdir().unwrap();
    let clocked = fuego(&folder, "run mirror --games 512 --set rules.initiative.cap=3");
    assert!(clocked.errors.contains("the clock had not run out") && !clocked.errors.contains("give the scenario"));
    let some = fuego(&folder, "run mirror --games 512 --set rules.initiative.cap=30 --margin 10");
    assert!(some.out.contains("of games are unfinished") && !some.out.contains("near the edge"), "{}", some.out);
    assert!(fuego(&folder, "show duel --set rules.initiative.cap=3").errors.contains("changes nothing"));
}

#[test]
fn an_objective_won_without_bloodshed_is_no_stand_off() {
    let folder = tempdir().unwrap();
    let walk = "kind = 'battle'\nruleset = 'crossfire'\nrules.fire.hit_on = 7\nfirst = 'red'
        table = { size = [24, 24], feature = [{ name = 'farm', type = 'building', at = [12, 8], size = [3, 3] }] }
        side.red = { force = 'Rifle', deploy = { edge = 'south', depth = 4 } }
        side.blue = { force = 'Rifle [#post]', deploy = { edge = 'north', depth = 4 }, unit.post.immobile = true }
        victory.objective = [{ type = 'hold', side = 'red', features = ['farm'], initiatives = 1, result = 'win' }]";
    fs::write(folder.path().join("walk.toml"), walk).unwrap();
    let deaths = &json(&folder, "run walk.toml --games 32")["casualties"][0];
    assert!(deaths["killed"] == 0 && deaths["count"].as_u64() > Some(16), "{deaths}");
    assert!(!fuego(&folder, "run walk.toml --games 32").errors.contains("stand-off"));
}

#[test]
fn a_comparison_of_a_few_games_gives_no_absurd_interval() {
    let said = fuego(&tempdir().unwrap(), "compare mirror --with side.red.morale=veteran --games 16").out;
    assert!(said.lines().any(|line| line.trim().starts_with("length") && line.contains("(too few games)")), "{said}");
}

#[test]
fn control_characters_reach_neither_the_terminal_nor_a_picture() {
    let (folder, name) = (tempdir().unwrap(), r"x\u001b[2J\u009b\u0007\u0000\r");
    let scenario = format!(
        "kind = 'battle'\nname = \"{name}\"\nruleset = 'crossfire'\nclock = {{ on = 2, step = 30, length = 60 }}
        table = {{ size = [24, 24], feature = [{{ name = \"{name}\", type = 'woods', at = [9, 9], size = [6, 6] }}] }}
        side.\"{name}\" = {{ force = 'Rifle', deploy = {{ edge = 'south', depth = 4 }} }}
        side.blue = {{ force = 'Rifle', deploy = {{ edge = 'north', depth = 4 }} }}"
    );
    fs::write(folder.path().join("odd.toml"), scenario).unwrap();
    let is_clean = |text: &str| !text.contains(|each: char| each.is_control() && each != '\n');
    for (command, code) in [
        ("show odd.toml --svg map.svg", 0),
        ("show odd.toml --json", 0),
        ("run odd.toml --games 16 --out out", 0),
        ("replay odd.toml", 0),
        ("sheet odd.toml --html sheet.html", 0),
        ("run odd.toml --side nobody", 2),
    ] {
        let output = fuego(&folder, command);
        assert!(
            output.code == code && is_clean(&output.out) && is_clean(&output.errors),
            "{command}: {}",
            output.errors
        );
    }
    for file in ["map.svg", "out/report.html", "sheet.html"] {
        assert!(is_clean(&fs::read_to_string(folder.path().join(file)).unwrap()), "{file}");
    }
}

#[test]
fn a_sweep_that_would_not_fit_in_memory_is_refused_before_it_is_loaded() {
    let folder = tempdir().unwrap();
    for more in ["--players all", "--set vars.red_platoons=14"] {
        let refused = fuego(&folder, &format!("sweep mirror --vary clock.length=1..10000 {more}"));
        assert!(refused.code == 2 && refused.errors.contains("10000 cells, which is over"), "{}", refused.errors);
    }
}
