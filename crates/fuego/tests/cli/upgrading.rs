//! What earlier versions stored either opens whole, or is refused by name and left as it was.
//! The `commands.txt` of each `tests/version-*` says how each file was made.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fuego_scenario::library;
use serde_json::Value;
use tempfile::TempDir;

use super::{fuego, json, read_parquet, stored};

fn old_files() -> TempDir {
    stored("version-0.2.0")
}

fn read_json(folder: &TempDir, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap()
}

#[test]
fn a_result_folder_gives_its_report_again() {
    let folder = old_files();
    json(&folder, "report whole");
    let page = fs::read_to_string(folder.path().join("whole/report.html")).unwrap();
    let conclusion = read_json(&folder, "whole/report.json")["conclusion"].as_str().unwrap().to_owned();
    assert!(conclusion.lines().all(|line| page.contains(line.trim())), "{conclusion}");
    assert!(
        ["A typical game", "Who kills whom", "Where stands die", "Fuego 0.2.0"].iter().all(|part| page.contains(part))
    );
}

#[test]
fn its_run_json_is_still_the_scenario_with_its_house_rule() {
    let folder = old_files();
    let checksum = |scenario: &str| json(&folder, &format!("run {scenario} --games 32"))["checksum"].clone();
    assert_eq!(checksum("whole/run.json"), checksum("patrol.toml --rules house.toml"));
    assert_ne!(checksum("whole/run.json"), checksum("patrol.toml"));
}

#[test]
fn a_baseline_passes_what_is_unchanged_and_fails_what_is_not() {
    let folder = old_files();
    let whole = fuego(&folder, "check suite.toml");
    assert!(whole.code != 2 && whole.out.contains("patrol.toml"), "{}{}", whole.out, whole.errors);
    // The rules of an ambush have been corrected since, and those of an exchange have not.
    fs::write(folder.path().join("suite.toml"), "games = 2048\n[[case]]\nscenario = 'duel'").unwrap();
    let unchanged = fuego(&folder, "check suite.toml --tolerance score=8");
    assert_eq!(unchanged.code, 0, "{}{}", unchanged.out, unchanged.errors);
    assert_eq!(fuego(&folder, "check suite.toml --with rules.stand.hmg.dice=8").code, 1);
}

fn assert_merges_to_the_whole(folder: &TempDir) {
    let (merged, old) = (json(folder, "merge shards --out merged"), read_json(folder, "whole/run.json"));
    let new = read_json(folder, "merged/run.json");
    for key in ["version", "checksum", "inputs", "scenario", "rules", "variants"] {
        assert_eq!(new[key], old[key], "{key}");
    }
    assert_eq!(merged["conclusion"], read_json(folder, "whole/report.json")["conclusion"]);
    let tables = Vec::from_iter(fuego_report::files::files_of(&old).filter(|name| name.ends_with(".parquet")));
    for name in &tables {
        let [ours, theirs] = ["merged", "whole"].map(|out| read_parquet(&folder.path().join(out).join(name)));
        // A later version may add columns.
        assert!(ours.select(theirs.get_column_names_owned()).unwrap().equals_missing(&theirs), "{name}");
    }
    assert!(tables.len() > 10);
    // This version would play other games under the same numbers.
    assert!(!fs::read_to_string(folder.path().join("merged/report.html")).unwrap().contains("A typical game"));
}

#[test]
fn a_whole_set_of_shards_merges_to_the_old_results() {
    let folder = old_files();
    ["patrol.toml", "house.toml"].iter().for_each(|name| fs::remove_file(folder.path().join(name)).unwrap());
    assert_merges_to_the_whole(&folder);
    assert!(folder.path().join("merged/games.parquet").exists());
}

#[test]
fn what_0_3_0_stored_opens_though_its_built_ins_have_changed() {
    let folder = stored("version-0.3.0");
    assert_merges_to_the_whole(&folder);
    assert_eq!(json(&folder, "merge politics-shards --out political")["checksum"], "9bd84e81a190d693");
    json(&folder, "report whole");
    assert!(fs::read_to_string(folder.path().join("whole/report.html")).unwrap().contains("A typical game"));
    json(&folder, "run whole/run.json --games 16");
}

#[test]
fn what_later_versions_stored_opens_too() {
    for folder in ["version-0.4.0", "version-0.5.0"].map(stored) {
        assert_merges_to_the_whole(&folder);
        json(&folder, "report whole");
        assert!(fs::read_to_string(folder.path().join("whole/report.html")).unwrap().contains("A typical game"));
        assert_eq!(json(&folder, "run whole/run.json")["win_rates"][0]["games"], 32);
    }
}

#[test]
fn a_saved_game_is_still_told_and_shown() {
    let folder = stored("version-0.6.0");
    let told = fuego(&folder, "replay african-ambush.game.json").out;
    assert!(told.contains("a win for portuguese (sudden-death) after 4 initiatives"), "{told}");
    let shown = json(&folder, "replay african-ambush.game.json --html game.html");
    assert_eq!(shown["events"], read_json(&folder, "african-ambush.game.json")["events"]);
}

#[test]
fn every_built_in_that_has_changed_is_kept_as_old_shards_knew_it() {
    let (folder, earlier) = (stored("version-0.3.0"), Vec::from_iter(library::earlier_texts()));
    let present = [library::SCENARIOS, library::RULESETS, library::HOUSE_RULES].concat();
    for line in fs::read_to_string(folder.path().join("built-ins.txt")).unwrap().lines() {
        let (name, checksum) = line.split_once('/').unwrap().1.split_once(' ').unwrap();
        let kept = earlier.iter().find(|(label, _)| label.ends_with(&format!(" {name}"))).map(|&(_, text)| text);
        let text = kept.unwrap_or_else(|| present.iter().find(|(each, _)| *each == name).unwrap().1);
        assert_eq!(format!("{:08x}", crc32fast::hash(text.as_bytes())), checksum, "{name}");
    }
}

#[test]
fn a_resumed_study_says_that_it_plays_its_cells_again_and_keeps_the_old_report() {
    let folder = old_files();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let old = read("studied/README.md");
    let [first, second] = [(); 2].map(|()| fuego(&folder, "study study.toml --out studied --resume"));
    assert!(first.code == 0 && first.errors.contains("was played by Fuego 0.2.0"), "{}", first.errors);
    assert!(second.code == 0 && !second.errors.contains("0.2.0"), "{}", second.errors);
    assert_eq!(read("studied/earlier-1/README.md"), old);
}

/// Every file under a folder, with its contents.
fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => BTreeMap::from([(path.to_owned(), fs::read(path).unwrap())]),
    }
}

fn assert_refused(folder: &TempDir, command: &str, names: &[&str]) {
    let before = contents(folder.path());
    let output = fuego(folder, command);
    let is_named = names.iter().chain(&["Fuego 0.2.0"]).all(|name| output.errors.contains(name));
    assert!(output.code == 2 && is_named, "{command}: {}", output.errors);
    assert!(contents(folder.path()) == before, "{command}");
}

#[test]
fn a_checkpoint_is_refused_by_name_and_outlives_a_fresh_start() {
    let folder = old_files();
    let (place, name) = ("results/patrol/run-24ab622f", "checkpoint-24ab622f.Yu3148.fuego");
    assert_refused(&folder, "run patrol.toml --games 1M --resume", &[name]);
    assert_refused(&folder, &format!("run patrol.toml --games 1M --resume --out {place}"), &[name]);
    let file = folder.path().join(place).join(name);
    let before = contents(&file);
    json(&folder, &format!("run patrol.toml --games 16 --out {place}"));
    assert!(contents(&file) == before);
}

#[test]
fn a_part_of_a_set_of_shards_is_refused_by_name_and_cannot_be_made_whole() {
    let folder = old_files();
    fs::remove_file(folder.path().join("shards/shard-2-of-3-3d5d4c82-games.fuego")).unwrap();
    assert_refused(&folder, "merge shards --out merged", &["shard 2/3 is missing", "shard-1-of-3-3d5d4c82"]);
    assert_refused(&folder, "shard pack.json 2/3 --out shards", &["pack.json"]);
    let question = "compare patrol.toml --rules house.toml --with side.patrol.morale=green --games 96 --keep-games";
    json(&folder, &format!("{question} --shard 2/3 --out shards"));
    assert_refused(&folder, "merge shards --out merged", &["shard-2-of-3", "is foreign"]);
}

/// The keys of each kind of event in a replay.
fn keys_of_events(replay: &Value, keys: &mut BTreeMap<String, BTreeSet<String>>) {
    for event in replay["events"].as_array().unwrap() {
        let own = event.as_object().unwrap().keys().cloned();
        keys.entry(event["event"].as_str().unwrap().to_owned()).or_default().extend(own);
    }
}

#[test]
fn the_events_of_a_replay_keep_their_keys() {
    let (folder, mut keys) = (old_files(), BTreeMap::new());
    for name in ["raid", "air-raid", "tankette-attack", "six-player-town", "african-ambush", "rif-outpost"] {
        for players in ["standard", "random"] {
            keys_of_events(&json(&folder, &format!("replay {name} --players {players}")), &mut keys);
        }
    }
    let old: BTreeMap<String, BTreeSet<String>> =
        serde_json::from_value(read_json(&folder, "event-keys.json")).unwrap();
    let in_both = Vec::from_iter(old.iter().filter_map(|(kind, old)| Some((kind, old, keys.get(kind)?))));
    in_both.iter().for_each(|(kind, old, new)| assert!(old.is_subset(new), "{kind}: {new:?}"));
    assert!(in_both.len() >= 35, "{}", in_both.len());
}
