//! `explain`, `audit`, `worth --terrain`, and `balance` with locks and a file to write.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{fuego, json};

const EVEN: &str = include_str!("../../../../experiments/scenarios/even-ground.toml");
const BUNKER: &str = "--set table.feature.south-farm.type=bunker";

fn with_even_ground() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("even.toml"), EVEN).unwrap();
    folder
}

fn rows<'a>(result: &'a Value, table: &str) -> impl Iterator<Item = &'a Value> {
    result[table].as_array().unwrap().iter()
}

fn number(row: &Value, column: &str) -> f64 {
    row[column].as_f64().unwrap()
}

#[test]
fn explain_finds_a_planted_cause_and_its_report_can_be_built_again() {
    let folder = with_even_ground();
    let result = json(&folder, "explain even.toml --set side.blue.adjust.stands.rifle=2 --games 480 --out out");
    let [reason] = Vec::from_iter(rows(&result, "reasons"))[..] else { panic!("{}", result["reasons"]) };
    assert!(
        reason["side"] == "blue"
            && reason["change"] == "side.blue.adjust.stands.rifle=0"
            && number(reason, "high") < 0.0
    );
    let shares = rows(&result, "plans").filter(|plan| plan["side"] == "red").map(|plan| number(plan, "share"));
    assert!((shares.sum::<f64>() - 1.0).abs() < 1e-9);
    // The games that are watched are those of the run.
    let scores = rows(&result, "plans")
        .filter(|plan| plan["side"] == "red")
        .map(|plan| number(plan, "share") * number(plan, "score"));
    assert!((scores.sum::<f64>() - number(&result["win_rates"][0], "score")).abs() < 1e-9);
    let [red, blue] = [0, 1].map(|side| &result["features"][side]);
    assert!(red["feature"] == "crossroads" && number(red, "held_at_end") < number(blue, "held_at_end"));
    assert!(number(blue, "retaken") <= number(blue, "taken") && number(blue, "taken") <= number(blue, "reached"));
    let page = || fs::read_to_string(folder.path().join("out/report.html")).unwrap();
    let first = page();
    assert!(
        ["reasons", "routes", "lanes", "objectives", "plans", "chances"]
            .iter()
            .all(|id| first.contains(&format!("id=\"{id}\"")))
    );
    json(&folder, "report out");
    assert_eq!(page(), first);
}

#[test]
fn explain_invents_no_reason_in_a_mirror_and_is_the_same_on_any_threads() {
    let folder = with_even_ground();
    let [one, three] =
        [1, 3].map(|threads| json(&folder, &format!("explain even.toml --games 64 --threads {threads}")));
    assert!(
        rows(&one, "reasons").count() == 0 && one["tracks"] == three["tracks"] && one["chances"] == three["chances"]
    );
}

#[test]
fn audit_ranks_first_the_ruling_that_a_scenario_hangs_on() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mines.toml"), include_str!("../../../../experiments/scenarios/mined-lane.toml"))
        .unwrap();
    let result = json(&folder, "audit mines.toml --games 160");
    let first = &result["rulings"][0];
    assert!(first["rule"] == "O1" && (number(first, "low") > 0.0 || number(first, "high") < 0.0), "{first}");
    let budget = Vec::from_iter(rows(&result, "error_budget").filter(|row| row["side"] == first["side"]));
    assert_eq!(
        Vec::from_iter(budget.iter().map(|row| &row["source"])),
        ["dice", "players", "spacing", "rulings", "all"]
    );
    let moved = number(budget[3], "score") + number(first, "difference");
    assert!((number(budget[3], "low") - 1e-9..=number(budget[3], "high") + 1e-9).contains(&moved));
    assert!(
        budget
            .iter()
            .all(|row| number(budget[4], "low") <= number(row, "low")
                && number(row, "high") <= number(budget[4], "high"))
    );
}

#[test]
fn worth_says_whom_a_feature_helps_and_prices_an_objective_as_bare_ground() {
    let folder = with_even_ground();
    let result = json(&folder, &format!("worth even.toml {BUNKER} --terrain --side red --games 32"));
    let changes = Vec::from_iter(rows(&result, "differences").map(|row| row["change"].as_str().unwrap()));
    assert_eq!(
        (changes.len(), &changes[..2]),
        (7, &["the crossroads made bare ground", "the south-rocks taken away"][..])
    );
    assert!(fuego(&folder, "worth mirror --terrain").errors.contains("draws no features"));
}

#[test]
fn worth_gives_the_list_price_of_a_squad() {
    let result = json(&tempdir().unwrap(), "worth duel --side platoon --games 32");
    let squad = rows(&result, "differences").find(|row| row["change"] == "1 more rifle stand for platoon").unwrap();
    assert_eq!(squad["points"], 3.0);
}

#[test]
fn balance_writes_its_edit_into_a_copy_that_keeps_every_other_byte() {
    let folder = tempdir().unwrap();
    let text = "\u{feff}# Mío\r\nKind='exchange'\r\nruleset = 'crossfire'\r\n[side.a]\r\nforce = '2 x Rifle' # two\r\n\r\n[side.b]\r\nforce = 'Rifle'";
    let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    fs::write(folder.path().join("mine.toml"), utf_16(text)).unwrap();
    let command = "balance mine.toml --lock side.a.force --precision 1 --write fair.toml";
    assert_eq!(json(&folder, command)["written"], "fair.toml");
    let written = || fs::read(folder.path().join("fair.toml")).unwrap();
    assert_eq!(written(), utf_16(&format!("{text}\r\nadjust.stands.rifle = 1")));
    assert_eq!(json(&folder, "run fair.toml --seed 5")["verdict"], "fair");
    let (before, again) = (written(), fuego(&folder, command));
    assert!(again.code == 2 && again.errors.contains("already exists") && written() == before);
}

#[test]
fn locks_that_match_nothing_or_leave_nothing_are_refused() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("village --lock side.militia.forces", "matches nothing"),
        ("duel --lock side", "no edit to try"),
        ("village --lock side.nationalists.force --vary vars.attackers=2..4", "would change"),
        ("village --write nowhere/fair.toml", "does not exist"),
    ] {
        let output = fuego(&folder, &format!("balance {arguments}"));
        assert!(output.code == 2 && output.errors.contains(cause), "{}", output.errors);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
