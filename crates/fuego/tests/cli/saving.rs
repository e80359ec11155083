//! No result is lost or mixed, and whatever a release saved still opens.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use super::{fuego, json, stored};

fn manifest(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("run.json")).unwrap()).unwrap()
}

#[test]
fn the_scenario_rules_suite_baseline_and_results_of_format_1_still_open() {
    let folder = stored("format-1");
    let [written, recorded] =
        ["scenario.toml --rules rules.toml", "results/run.json"].map(|what| json(&folder, &format!("show {what}")));
    assert!(written["sides"] == recorded["sides"] && written["sides"][0]["stands"].as_u64() > Some(10));
    assert_ne!(fuego(&folder, "check suite.toml").code, 2);
    json(&folder, "report results");
    let page = fs::read_to_string(folder.path().join("results/report.html")).unwrap();
    assert!(page.contains("The score of raiders is") && page.contains("Who kills whom"));
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/format-1-run.json");
    let shown = json(&folder, &format!("show {sample}"));
    assert_eq!([&shown["sides"][0]["stands"], &shown["sides"][0]["hand_of_fate"]], [15, 4]);
}

#[test]
fn a_byte_order_mark_crlf_and_utf_16_change_nothing() {
    let inputs = |encode: &dyn Fn(String) -> Vec<u8>| {
        let folder = stored("format-1");
        for name in ["scenario.toml", "rules.toml", "suite.toml", "suite.baseline.toml"] {
            let path = folder.path().join(name);
            fs::write(&path, encode(fs::read_to_string(&path).unwrap())).unwrap();
        }
        (json(&folder, "run scenario.toml --rules rules.toml --games 2"), fuego(&folder, "check suite.toml --json").out)
    };
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let clean = inputs(&String::into_bytes);
    assert!(clean == inputs(&|text| windows(text).into_bytes()) && !clean.1.is_empty());
    assert!(clean == inputs(&|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()));
}

#[test]
fn results_of_other_inputs_are_moved_aside_and_not_overwritten() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    let first = json(&folder, "run duel --games 100 --keep-games --out out");
    json(&folder, "run duel --games 100 --keep-games --out out");
    assert!(!out.join("earlier-1").exists());
    assert!(fuego(&folder, "run duel --games 200 --out out").errors.contains("earlier-1"));
    assert_eq!(manifest(&out.join("earlier-1"))["checksum"], first["checksum"]);
    assert!(out.join("earlier-1/games.parquet").exists() && !out.join("games.parquet").exists());
}

#[test]
fn a_users_own_file_is_not_overwritten() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("report.html"), "mine").unwrap();
    json(&folder, "run duel --games 100 --out .");
    assert_eq!(fs::read_to_string(folder.path().join("earlier-1/report.html")).unwrap(), "mine");
    assert_eq!(fuego(&folder, "new report.html").code, 2);
}

#[test]
fn a_save_that_was_killed_half_way_is_finished_by_the_next_command() {
    let folder = tempdir().unwrap();
    let (old, new) = (json(&folder, "run duel --games 100 --out out"), json(&folder, "run duel --games 200 --out new"));
    let out = folder.path().join("out");
    fs::rename(folder.path().join("new"), out.join(".incoming")).unwrap();
    fs::create_dir(out.join(".incoming/.outgoing")).unwrap();
    for name in ["run.json", "kills.parquet"] {
        fs::rename(out.join(name), out.join(".incoming/.outgoing").join(name)).unwrap();
    }
    json(&folder, "report out");
    json(&folder, "report out/earlier-1");
    assert!(
        manifest(&out)["checksum"] == new["checksum"]
            && manifest(&out.join("earlier-1"))["checksum"] == old["checksum"]
    );
}

#[test]
#[cfg(unix)]
fn runs_aimed_at_one_folder_at_once_each_leave_a_whole_result() {
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        let folder = &folder;
        (1..=4).for_each(|games| _ = scope.spawn(move || json(folder, &format!("run duel --games {games} --out out"))));
    });
    let mut found = ["out", "out/earlier-1", "out/earlier-2", "out/earlier-3"].map(|out| {
        let saved = fuego_report::files::Saved::open(&folder.path().join(out)).unwrap();
        let rows = |name| saved.tables.iter().find(|table| table.name == name).unwrap().rows().map(|row| row.to_json());
        let ended: u64 = rows("endings").map(|row| row["count"].as_u64().unwrap()).sum();
        assert!(saved.manifest["games"] == ended && rows("win_rates").next().unwrap()["games"] == ended);
        ended
    });
    found.sort_unstable();
    assert_eq!(found, [1, 2, 3, 4]);
}

#[test]
fn an_unwritable_folder_exits_with_4() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    assert_eq!(fuego(&folder, "run mirror --games 1M --out file/out").code, 4);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_fuego")).arg("rules").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn csv_has_the_same_figures_and_no_formulas() {
    let folder = tempdir().unwrap();
    let scenario = "kind = 'exchange'\nruleset = 'crossfire'\nside.'=1+1'.force = 'Rifle'\nside.'@b'.force = 'HMG'";
    fs::write(folder.path().join("-x.toml"), scenario).unwrap();
    let result = json(&folder, "run ./-x.toml --games 50 --keep-games --format csv --out out");
    let rows = |name: &str| {
        let text = fs::read_to_string(folder.path().join(format!("out/{name}.csv"))).unwrap();
        let cells = |line: &str| Vec::from_iter(line.split(',').map(|cell| cell.trim_matches('"').to_owned()));
        Vec::from_iter(text.lines().map(cells))
    };
    assert_eq!(
        (&rows("win_rates")[1][5][..], rows("win_rates")[1][14].parse().ok()),
        ("'=1+1", result["win_rates"][0]["score"].as_f64())
    );
    assert_eq!(rows("games").len(), 51);
    for name in fuego_report::files::files_of(&manifest(&folder.path().join("out")))
        .filter_map(|name| name.strip_suffix(".parquet"))
    {
        let is_inert = |cell: &str| !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok();
        assert!(rows(name).iter().flatten().all(|cell| is_inert(cell)), "{name}");
    }
}
