//! Drives the program as a user would.

mod check;
mod long_runs;
mod manual;
mod plain_words;
mod questions;
mod reasons;
mod reports;
mod saving;
mod upgrading;

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

struct Output {
    code: i32,
    out: String,
    errors: String,
}

fn fuego(folder: &TempDir, arguments: &str) -> Output {
    let output = cargo_bin_cmd!("fuego").current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

fn json(folder: &TempDir, arguments: &str) -> Value {
    let output = fuego(folder, &format!("{arguments} --json"));
    assert_eq!(output.code, 0, "{}", output.errors);
    serde_json::from_str(&output.out).unwrap()
}

/// A copy of some files that an earlier release read and wrote. The originals must never change.
fn stored(name: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        if !from.is_dir() {
            fs::copy(from, to).unwrap();
            return;
        }
        fs::create_dir_all(to).unwrap();
        fs::read_dir(from)
            .unwrap()
            .map(Result::unwrap)
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    let folder = tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name), folder.path());
    folder
}

fn read_parquet(file: &Path) -> polars::prelude::DataFrame {
    use polars::prelude::{ParquetReader, SerReader};
    ParquetReader::new(fs::File::open(file).unwrap()).finish().unwrap()
}

#[test]
fn a_run_writes_the_same_tables_as_parquet_and_json() {
    let folder = tempdir().unwrap();
    let result = json(&folder, "run african-ambush --games 40 --keep-games --out out");
    let columns = |name: &str| {
        let frame = read_parquet(&folder.path().join(format!("out/{name}.parquet")));
        (frame.height(), frame.get_column_names().iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" "))
    };
    for name in ["win_rates", "endings", "lengths", "margins", "casualties", "kills", "activity", "turnovers"] {
        let keys: Vec<&str> = result[name][0].as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(columns(name), (result[name].as_array().unwrap().len(), keys.join(" ")));
    }
    let expected = "scenario variant players group level side games wins draws losses unfinished win_rate win_low win_high score score_low score_high verdict seed settings";
    assert_eq!(columns("win_rates").1, expected);
    let (games, names) = columns("games");
    assert!(
        games == 40
            && names.starts_with("game table winner ending initiatives actions portuguese_points portuguese_losses")
    );
    assert!(names.contains("ambusher sector") && names.contains("option.insurgents.deputy"));
}

#[test]
fn run_json_is_enough_to_repeat_a_run() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("house.toml"), "[stand.rifle]\ndice = 4").unwrap();
    let options = "--games 20 --seed 9 --players cautious --side militia --target 60 --margin 8 --observed 1-2";
    let first = json(&folder, &format!("run village {options} --rules house.toml --set vars.attackers=2 --out a"));
    fs::remove_file(folder.path().join("house.toml")).unwrap();
    let again = json(&folder, "run a/run.json --out b");
    for key in ["checksum", "conclusion", "win_rates", "observed"] {
        assert_eq!(again[key], first[key], "{key}");
    }
    assert_ne!(json(&folder, "run a/run.json --seed 10 --out c")["checksum"], first["checksum"]);
    let game = json(&folder, "replay a/run.json");
    assert!(game["seed"] == 9 && game["players"] == "cautious");
    for run in ["duel --precision 2", "politics --games 99 --players rebels=random", "mirror --games 1 --players all"] {
        let first = json(&folder, &format!("run {run} --out d"));
        assert_eq!(json(&folder, "run d/run.json --out e")["checksum"], first["checksum"], "{run}");
    }
}

#[test]
fn every_row_says_its_seed_and_settings_and_a_large_seed_is_kept_as_text() {
    let (folder, seed) = (tempdir().unwrap(), u64::MAX.to_string());
    json(&folder, &format!("run duel --games 16 --seed {seed} --rules auto-pin --set first=gun --keep-games --out a"));
    let manifest: Value = serde_json::from_slice(&fs::read(folder.path().join("a/run.json")).unwrap()).unwrap();
    assert_eq!(manifest["seed_text"], seed);
    assert_eq!(json(&folder, "replay a/run.json")["seed_text"], seed);
    for table in ["win_rates", "kills", "games"] {
        let frame = read_parquet(&folder.path().join(format!("a/{table}.parquet")));
        let first = |column| frame.column(column).unwrap().str().unwrap().get(0);
        assert_eq!([first("seed"), first("settings")], [Some(&seed[..]), Some("auto-pin;first=gun")]);
    }
}

#[test]
fn bad_input_exits_with_2_and_names_the_file_line_and_cause() {
    let folder = tempdir().unwrap();
    let duel =
        "kind = \"exchange\"\nruleset = \"crossfire\"\n[side.a]\nforce = \"Rifle\"\n[side.b]\nforce = \"Rifle\"\n";
    for (extra, expected) in
        [("moral = \"green\"", ["bad.toml:7", "did you mean `morale`"]), ("morale = green", ["bad.toml:7", "quoted"])]
    {
        fs::write(folder.path().join("bad.toml"), format!("{duel}{extra}")).unwrap();
        let output = fuego(&folder, "run bad.toml");
        assert!(
            output.code == 2 && output.out.is_empty() && expected.iter().all(|part| output.errors.contains(part)),
            "{}",
            output.errors
        );
    }
    for arguments in [
        "run mirrror",
        "run mirror --players genius",
        "run mirror --games none",
        "run mirror --side green",
        "odds mirror",
        "odds 3d8",
    ] {
        assert_eq!(fuego(&folder, arguments).code, 2, "{arguments}");
    }
    assert!(!folder.path().join("results").exists());
}

#[test]
fn show_counts_the_hand_of_fate_rolls() {
    let folder = tempdir().unwrap();
    let rolls = |arguments: &str| {
        [0, 1].map(|side| json(&folder, &format!("show {arguments}"))["sides"][side]["hand_of_fate"].as_u64().unwrap())
    };
    assert_eq!(
        [rolls("mirror --set side.red.allegiance=anarchist"), rolls("anarchist-matchup"), rolls("village")],
        [[1, 3], [1, 3], [4, 2]]
    );
}

#[test]
fn odds_are_exact_for_rolls_and_exchanges() {
    let folder = tempdir().unwrap();
    assert!((json(&folder, "odds 3d6+1P")["odds"]["kill"].as_f64().unwrap() - 1.0 / 81.0).abs() < 1e-15);
    let exact = &json(&folder, "odds duel --set side.platoon.force=Rifle --set side.gun={force='Rifle'}")["exact"][0];
    assert!(exact["side"] == "platoon" && (exact["win_rate"].as_f64().unwrap() - 1107.0 / 2047.0).abs() < 1e-14);
}

#[test]
fn all_players_gives_nine_pairings_and_their_spread() {
    let output = fuego(&tempdir().unwrap(), "run african-ambush --games 16 --players all");
    assert_eq!(output.out.matches("ambusher=").count(), 6);
    assert!(output.out.contains("a spread of"));
}

#[test]
fn idle_stands_and_stand_offs_are_warned_of() {
    let folder = tempdir().unwrap();
    assert!(
        fuego(&folder, "run mirror --games 32 --players turtle --set side.red.force=Rifle;Commissar;FOO(0FM)81mm")
            .errors
            .contains("no fo of red ever acted")
    );
    assert!(
        fuego(&folder, "run mirror --games 32 --players turtle --set rules.fire.hit_on=7")
            .errors
            .contains("100% of games were stand-offs")
    );
}

#[test]
fn every_built_in_shows_runs_and_replays() {
    let folder = tempdir().unwrap();
    for name in fuego_scenario::library::names(fuego_scenario::library::SCENARIOS) {
        assert_eq!(json(&folder, &format!("show {name}"))["scenario"], name);
        let run = json(&folder, &format!("run {name} --games 20 --threads 1"));
        assert_eq!(run["checksum"], json(&folder, &format!("run {name} --games 20 --threads 3"))["checksum"]);
        assert!(name == "duel" || run["assumptions"][0]["ruling"].is_string(), "{name}");
        for game in [3, 19] {
            let one = json(&folder, &format!("replay {name} --game {game}"));
            let is_counted = |row: &Value| row["initiatives"] == one["initiatives"];
            assert!(run["lengths"].as_array().unwrap().iter().any(is_counted), "{name}");
            assert!(fuego(&folder, &format!("replay {name} --game {game}")).out.contains("Result: "));
        }
    }
}

#[test]
fn a_political_run_says_whom_each_faction_joined_and_worth_prices_the_sites() {
    let folder = tempdir().unwrap();
    let run = json(&folder, "run politics --games 500");
    let total = |table: &str, column: &str| {
        run[table].as_array().unwrap().iter().map(|row| row[column].as_u64().unwrap()).sum::<u64>()
    };
    let unaligned: u64 =
        run["factions"].as_array().unwrap().iter().skip(2).step_by(3).map(|row| row["games"].as_u64().unwrap()).sum();
    assert_eq!((total("factions", "games"), total("joins", "count") + unaligned), (7 * 500, 7 * 500));
    assert!(fuego(&folder, "worth politics --games 500").out.contains("Having radio all game"));
}

/// Regenerate the page with `fuego rules --markdown > docs/rule-list.md`.
#[test]
fn the_page_of_rules_is_what_the_program_plays_by() {
    assert_eq!(fuego(&tempdir().unwrap(), "rules --markdown").out, include_str!("../../../../docs/rule-list.md"));
}

/// Regenerate these with `INSTA_UPDATE=always cargo test -p fuego`, and read the difference.
#[test]
fn golden_playthroughs() {
    let folder = tempdir().unwrap();
    for name in ["duel", "african-ambush", "village", "raid", "politics"] {
        insta::assert_snapshot!(name, fuego(&folder, &format!("replay {name} --game 1")).out);
    }
    assert_eq!(json(&folder, "replay village --game 1")["events"].as_array().unwrap().last().unwrap()["event"], "over");
}

#[test]
fn list_and_rules_say_what_is_built_in() {
    let folder = tempdir().unwrap();
    assert_eq!(json(&folder, "list")["scenarios"].as_array().unwrap().len(), 16);
    let setting = &json(&folder, "rules fuego-cruzado --find cooperation.anarchist")["settings"][0];
    assert!(setting["value"] == 2 && setting["rule"] == "PC2" && setting["basis"] == "published");
}
