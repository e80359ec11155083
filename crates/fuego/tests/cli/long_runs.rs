//! Shards, interruptions and checkpoints.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::{fuego, json, read_parquet};

/// The two folders must hold the same files: byte for byte, but for how the games are grouped in theirs.
fn assert_same_results(folder: &TempDir, [ours, theirs]: [&str; 2]) {
    let names = |out: &str| {
        let mut names =
            Vec::from_iter(fs::read_dir(folder.path().join(out)).unwrap().map(|entry| entry.unwrap().file_name()));
        names.sort();
        names
    };
    assert_eq!(names(ours), names(theirs));
    assert!(names(ours).len() > 5);
    for name in names(ours) {
        let [ours, theirs] = [ours, theirs].map(|out| folder.path().join(out).join(&name));
        match name == "games.parquet" {
            true => assert!(read_parquet(&ours).equals_missing(&read_parquet(&theirs))),
            false => assert!(fs::read(ours).unwrap() == fs::read(theirs).unwrap(), "{name:?} differs"),
        }
    }
}

#[test]
fn merged_shards_are_the_unsharded_results_even_without_the_files() {
    let commands = [
        ("run african-ambush --games 70 --keep-games --rules house.toml", 3),
        ("run village --games 8 --players all", 4),
        ("run politics --games 100", 9),
        ("compare duel --games 1500 --with house.toml --with side.gun.cover=open --keep-games", 4),
        ("sweep mirror --games 20 --vary vars.red_platoons=1..3", 2),
    ];
    for (command, shards) in commands {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("house.toml"), "[stand.rifle]\ndice = 4").unwrap();
        let whole = json(&folder, &format!("{command} --out whole"));
        for shard in 1..=shards {
            json(&folder, &format!("{command} --shard {shard}/{shards} --out s{shard}"));
        }
        fs::remove_file(folder.path().join("house.toml")).unwrap();
        let parts = String::from_iter((1..=shards).rev().map(|shard| format!("s{shard} ")));
        assert_eq!(json(&folder, &format!("merge {parts}--out merged"))["conclusion"], whole["conclusion"]);
        assert_same_results(&folder, ["merged", "whole"]);
    }
}

#[test]
fn a_pack_is_played_where_its_scenario_is_not() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let scenario = "kind = 'exchange'\nruleset = 'own.toml'\nside.a.force = '2 x Rifle'\nside.b.force = 'HMG'";
    fs::write(folder.path().join("mine.toml"), scenario).unwrap();
    fs::write(folder.path().join("own.toml"), "[stand.rifle]\ndice = 4").unwrap();
    assert_eq!(json(&folder, "run mine.toml --games 100 --pack order")["blocks"], 7);
    fs::copy(folder.path().join("order"), elsewhere.path().join("order")).unwrap();
    (1..=2).for_each(|shard| drop(json(&elsewhere, &format!("shard order {shard}/2 --out parts"))));
    assert_eq!(json(&elsewhere, "merge parts")["checksum"], json(&folder, "run mine.toml --games 100")["checksum"]);
}

#[test]
fn merge_names_every_shard_that_is_wrong() {
    let folder = tempdir().unwrap();
    let shard = |options: &str| {
        folder.path().join(json(&folder, &format!("run duel --games 999 {options}"))["file"].as_str().unwrap())
    };
    shard("--shard 1/5 --out one");
    shard("--shard 1/5 --out again");
    shard("--shard 4/5 --seed 1 --out seeded");
    shard("--shard 4/6 --out sixth");
    let (cut, spoilt) = (shard("--shard 2/5 --out cut"), shard("--shard 3/5 --out spoilt"));
    let bytes = fs::read(&cut).unwrap();
    fs::write(cut, &bytes[..bytes.len() - 8]).unwrap();
    let mut bytes = fs::read(&spoilt).unwrap();
    *bytes.iter_mut().nth_back(20).unwrap() ^= 1;
    fs::write(spoilt, bytes).unwrap();
    let refused = fuego(&folder, "merge one again seeded sixth cut spoilt nowhere --out merged");
    let complaints = [
        ["1/5 is repeated", "again/shard-1"],
        ["seeded/shard-4", "is foreign"],
        ["sixth/shard-4", "one of 6 shards"],
        ["2/5 is truncated", "cut/shard-2"],
        ["3/5 is truncated or damaged", "spoilt/shard-3"],
        ["4/5 and 5/5", "are missing"],
        ["nowhere", "does not exist"],
    ];
    for parts in complaints {
        assert!(
            refused.errors.lines().any(|line| parts.iter().all(|part| line.contains(part))),
            "{parts:?} in {}",
            refused.errors
        );
    }
    assert!(refused.code == 2 && !folder.path().join("merged").exists());
}

#[test]
fn only_a_set_number_of_games_can_be_sharded() {
    let folder = tempdir().unwrap();
    for (command, why) in [
        ("run duel --shard 1/2", "--games"),
        ("run duel --shard 1/2 --precision 1", "--games"),
        ("run duel --games 99 --shard 3/2", "from 1 to N"),
        ("worth village --games 99 --shard 1/2", "cannot be played in shards"),
    ] {
        let refused = fuego(&folder, command);
        assert!(refused.code == 2 && refused.errors.contains(why), "{}", refused.errors);
    }
}

/// Starts a command, and sends it a signal once its checkpoint holds some games.
#[cfg(unix)]
fn stop_with(signal: &str, folder: &TempDir, arguments: &str) -> std::process::Output {
    use std::process::{Command, Stdio};
    let mut command = Command::new(env!("CARGO_BIN_EXE_fuego"));
    let command = command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.args(["--out", "broken", "--threads", "1", "--json"]).spawn().unwrap();
    let has_games = |entry: fs::DirEntry| {
        entry.file_name().to_string_lossy().starts_with("checkpoint")
            && entry.metadata().is_ok_and(|file| file.len() > 20_000)
    };
    while !fs::read_dir(folder.path().join("broken")).into_iter().flatten().flatten().any(has_games) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap()
}

#[test]
#[cfg(unix)]
fn ctrl_c_saves_a_partial_result_that_is_a_true_prefix_and_ends_by_the_signal() {
    use std::os::unix::process::ExitStatusExt;
    for command in ["run duel", "compare duel --with side.gun.cover=open"] {
        let folder = tempdir().unwrap();
        let stopped = stop_with("INT", &folder, &format!("{command} --games 900M --keep-games"));
        let partial: Value = serde_json::from_slice(&stopped.stdout).unwrap();
        assert_eq!((stopped.status.signal(), &partial["partial"]), (Some(2), &Value::Bool(true)));
        assert!(read_parquet(&folder.path().join("broken/win_rates.parquet")).column("status").is_ok());
        let games = &partial["win_rates"][0]["games"];
        assert_eq!(json(&folder, &format!("{command} --games {games}"))["checksum"], partial["checksum"]);
    }
}

#[test]
#[cfg(unix)]
fn a_resumed_run_is_an_unbroken_one() {
    let commands = [
        ("INT", "run duel --games 200k --keep-games"),
        ("KILL", "sweep duel --vary side.gun.cover=open,woods --precision 0.4 --keep-games"),
        ("INT", "balance duel --vary side.gun.morale=green,regular --games 100k --keep-games"),
    ];
    for (signal, command) in commands {
        let folder = tempdir().unwrap();
        assert!(!stop_with(signal, &folder, command).status.success());
        let other = fuego(&folder, &format!("{command} --out broken --resume --seed 1"));
        assert!(other.code == 2 && other.errors.contains("checkpoint of another run"), "{}", other.errors);
        let resumed = fuego(&folder, &format!("{command} --out broken --resume"));
        assert!(resumed.code == 0 && resumed.errors.contains("Resuming"), "{}", resumed.errors);
        json(&folder, &format!("{command} --out whole"));
        assert_same_results(&folder, ["broken", "whole"]);
    }
}
