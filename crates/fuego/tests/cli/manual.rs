//! Follows the README and the tutorial as a reader would.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::tempdir;

use super::{fuego, json};

const PLAYING: [&str; 8] = ["run", "explain", "audit", "compare", "sweep", "balance", "worth", "check"];

/// A server goes on until it is stopped.
fn first_line_served(folder: &Path, words: &[String]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fuego"));
    let command = command.current_dir(folder).args(words).arg("--no-browser");
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next();
    _ = (server.kill(), server.wait());
    line.map(Result::unwrap).unwrap_or_default()
}

/// Runs each command of a page, with few games, and saves each block that opens with the name of a file.
/// Gives the number of commands.
fn follow(page: &str) -> usize {
    let (folder, root) = (tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    fs::create_dir(folder.path().join("experiments")).unwrap();
    for name in ["experiments/regression.toml", "experiments/regression.baseline.toml"] {
        fs::copy(root.join(name), folder.path().join(name)).unwrap();
    }
    let (page, mut commands) = (fs::read_to_string(root.join(page)).unwrap(), 0);
    for block in page.split("```").skip(1).step_by(2) {
        if let Some((name, text)) = block.strip_prefix("toml\n# ").and_then(|block| block.split_once('\n')) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        for line in block.strip_prefix("sh\n").unwrap_or_default().lines() {
            let Some(line) = line.strip_prefix("fuego ").or(line.strip_prefix("cargo run --release -p fuego -- "))
            else {
                continue;
            };
            let mut words = shlex::split(line).unwrap();
            if ["open", "play"].contains(&&words[0][..]) {
                assert!(first_line_served(folder.path(), &words).starts_with("http://127.0.0.1:"), "{line}");
                commands += 1;
                continue;
            }
            if PLAYING.contains(&&words[0][..]) {
                words.extend(["--games", "16"].map(str::to_owned));
            }
            let output = cargo_bin_cmd!("fuego").current_dir(&folder).args(&words).output().unwrap();
            let allowed: &[i32] = if words[0] == "check" { &[0, 1, 3] } else { &[0] };
            assert!(
                allowed.contains(&output.status.code().unwrap()),
                "{line}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_commands_of_the_readme_work() {
    assert!(follow("README.md") >= 8);
}

#[test]
fn the_commands_of_the_tutorial_work() {
    assert!(follow("docs/tutorial.md") >= 8);
}

#[test]
fn a_new_scenario_is_fair_and_a_copy_plays_as_its_model_does() {
    let folder = tempdir().unwrap();
    json(&folder, "new farm.toml");
    assert_eq!(fuego(&folder, "show farm.toml").errors, "");
    let score = json(&folder, "run farm.toml --games 1024")["win_rates"][0]["score"].as_f64().unwrap();
    assert!((0.45..0.55).contains(&score), "{score}");
    json(&folder, "new copy.toml --from raid");
    assert_eq!(json(&folder, "run copy.toml --games 4")["checksum"], json(&folder, "run raid --games 4")["checksum"]);
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = tempdir().unwrap();
    let (help, script) = (fuego(&folder, "--help").out, fuego(&folder, "completions bash").out);
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names =
        listed.lines().filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let names = Vec::from_iter(names.filter(|&name| name != "help"));
    assert!(names.len() > 15 && !help.contains('\x1b'));
    for name in names {
        assert!(
            fuego(&folder, &format!("{name} --help")).out.contains(&format!("Examples:\n  fuego {name}"))
                && script.contains(name)
        );
    }
}
