//! Reports, maps and studies. `scripts/tests` opens the pages in a browser.

use std::fs;

use tempfile::{TempDir, tempdir};

use super::{fuego, json};

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_report_leads_with_the_verdict_and_is_rebuilt_from_the_saved_files() {
    for command in [
        "run african-ambush --games 64",
        "sweep mirror --vary vars.red_platoons=1..3 --games 16",
        "compare duel --with side.gun.cover=open --games 500",
    ] {
        let folder = tempdir().unwrap();
        json(&folder, &format!("{command} --out out"));
        let page = read(&folder, "out/report.html");
        let places = [
            "id=\"verdict\"",
            "<svg",
            "How the games end",
            "Who kills whom",
            "id=\"assumptions\"",
            "id=\"games\"",
            command,
        ];
        assert!(places.map(|part| page.find(part).unwrap_or_else(|| panic!("{part}"))).is_sorted(), "{command}");
        fs::remove_file(folder.path().join("out/report.html")).unwrap();
        json(&folder, "report out");
        assert!(read(&folder, "out/report.html") == page, "{command}");
    }
}

#[test]
fn the_map_of_deaths_counts_every_stand_that_died() {
    let run = json(&tempdir().unwrap(), "run village --games 48");
    let total =
        |table: &str| run[table].as_array().unwrap().iter().map(|row| row["count"].as_u64().unwrap()).sum::<u64>();
    assert!(total("deaths") == total("kills") && total("kills") > 48);
}

#[test]
fn a_map_names_the_features_and_the_zones() {
    let folder = tempdir().unwrap();
    json(&folder, "show village --svg map.svg");
    assert!(["<svg", "church", "mill", "militia"].iter().all(|part| read(&folder, "map.svg").contains(part)));
}

#[test]
fn a_map_a_replay_or_a_pack_replaces_only_its_like() {
    let folder = tempdir().unwrap();
    json(&folder, "new farm.toml");
    let written = read(&folder, "farm.toml");
    let commands = ["show farm.toml --svg", "replay farm.toml --game 1 --html", "run farm.toml --games 16 --pack"];
    for (number, command) in commands.into_iter().enumerate() {
        let refused = fuego(&folder, &format!("{command} farm.toml"));
        assert!(refused.code == 4 && refused.errors.contains("another kind"), "{}", refused.errors);
        (0..2).for_each(|_| drop(json(&folder, &format!("{command} file-{number}"))));
    }
    assert_eq!(read(&folder, "farm.toml"), written);
}

#[test]
fn a_likely_slip_on_the_command_line_gets_a_hint() {
    let folder = tempdir().unwrap();
    json(&folder, "new farm.toml");
    json(&folder, "run duel --games 16 --out played");
    fs::write(folder.path().join("house.toml"), "[rules]\nfire.hit_on = 4\n[stand.rifles]\ndice = 4").unwrap();
    fs::write(folder.path().join("suite.toml"), "games = 100\n[[case]]\nscenario = 'duel'").unwrap();
    for (command, hint) in [
        ("run farm", "`farm.toml`?"),
        ("compare duel --with house", "`house.toml`?"),
        ("replay played --game 1", "run.json`?"),
        ("show duel --rules house.toml", "no `[rules]` heading"),
        ("show duel --rules house.toml", "starts a new type"),
        ("check farm.toml", "only a scenario has it"),
        ("check suite.toml --bless", "too few games"),
        ("sweep village --vary vars.attackers=2-3 --games 1", "1..4"),
        ("show farm.toml --set side.attackers.deploy.edge=north", "both sides deploy by this edge"),
        ("show farm.toml --set side.defenders.casualty_limit.stands=5", "only 4 of"),
    ] {
        let errors = fuego(&folder, command).errors;
        assert!(errors.contains(hint), "{command}: {errors}");
    }
}

const STUDY: &str = r#"
title = "Cover"
text = "Cover is worth {cover.woods - cover.open}."
claims = ["cover.woods - cover.open > 5"]
base = { scenario = "duel", side = "gun", games = 2000 }

[[section]]
id = "cover"
rows = [{ id = "open", set.side.gun.cover = "open" }, { id = "woods", set.side.gun.cover = "woods" }]
"#;

#[test]
fn a_study_fills_its_prose_with_the_figures_of_its_games() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("cover.toml"), STUDY).unwrap();
    json(&folder, "study cover.toml");
    let score = |cover: &str| {
        let run = json(&folder, &format!("run duel --games 2000 --set side.gun.cover={cover}"));
        100.0 * run["win_rates"][1]["score"].as_f64().unwrap()
    };
    let paper = read(&folder, "reports/cover/README.md");
    let stated: f64 = paper.split("Cover is worth ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((stated - (score("woods") - score("open"))).abs() < 0.051, "{paper}");
    assert!(paper.contains("(cover.svg)") && read(&folder, "reports/cover/cover.svg").starts_with("<svg"));
}

#[test]
fn a_study_fails_on_a_false_claim_and_finds_a_bad_formula_before_it_plays() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("slip.toml"), STUDY.replace("{cover.woods", "{cover.wood")).unwrap();
    let refused = fuego(&folder, "study slip.toml");
    assert!(refused.code == 2 && refused.errors.contains("`cover.woods`") && !folder.path().join("reports").exists());
    fs::write(folder.path().join("false.toml"), STUDY.replace("> 5", "< 5")).unwrap();
    assert_eq!(fuego(&folder, "study false.toml").code, 1);
    assert!(read(&folder, "reports/false/README.md").contains("do not bear out"));
}
