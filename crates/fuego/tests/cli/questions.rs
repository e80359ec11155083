//! `compare`, `sweep`, `balance`, `worth` and `--observed`. Exchanges give exact answers to hold them against.

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{fuego, json, read_parquet};

fn rows<'a>(result: &'a Value, table: &str, wanted: &[(&str, &str)]) -> Vec<&'a Value> {
    result[table]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| wanted.iter().all(|(key, value)| row[key] == *value))
        .collect()
}

fn exact(folder: &TempDir, setting: &str) -> f64 {
    json(folder, &format!("odds duel --set {setting}"))["exact"][0]["win_rate"].as_f64().unwrap()
}

fn holds(row: &Value, [low, high]: [&str; 2], truth: f64) -> bool {
    (row[low].as_f64().unwrap()..=row[high].as_f64().unwrap()).contains(&truth)
}

#[test]
fn a_varied_key_may_have_the_name_of_a_column() {
    let row = &json(&tempdir().unwrap(), "sweep duel --vary kind=exchange --games 32")["activity"][0];
    assert!(row["kind"] == "move" && row["kind.2"] == "exchange", "{row}");
}

const SQUADS: &str = "side.platoon.adjust.stands.rifle";

#[test]
fn a_difference_is_the_variant_minus_the_base_at_any_number_of_threads() {
    let folder = tempdir().unwrap();
    let command = format!("compare duel --precision 1 --with {SQUADS}=1 --with side.platoon.morale=veteran");
    let result = json(&folder, &format!("{command} --threads 1"));
    assert_eq!(json(&folder, &format!("{command} --threads 5"))["differences"], result["differences"]);
    let scores = rows(&result, "differences", &[("metric", "score"), ("side", "platoon")]);
    assert!(holds(
        scores[0],
        ["low", "high"],
        exact(&folder, &format!("{SQUADS}=1")) - exact(&folder, &format!("{SQUADS}=0"))
    ));
    assert_eq!([&scores[0]["verdict"], &scores[1]["verdict"]], ["changed", "same"]);
    assert!(scores[1]["pairing"].as_f64().unwrap() > 5.0);
}

#[test]
fn a_battles_difference_in_score_has_its_luck_taken_off_and_its_scores_stay_plain_counts() {
    let folder = tempdir().unwrap();
    let result = json(&folder, "compare african-ambush --games 640 --with side.portuguese.morale=green");
    let number = |row: &serde_json::Value, key: &str| row[key].as_f64().unwrap();
    let rates = rows(&result, "win_rates", &[("side", "portuguese"), ("group", "all")]);
    for rate in &rates {
        assert_eq!(number(rate, "score"), (number(rate, "wins") + number(rate, "draws") / 2.0) / 640.0);
    }
    let [score, length] = ["score", "length"].map(|metric| rows(&result, "differences", &[("metric", metric)])[0]);
    let plain = number(rates[1], "score") - number(rates[0], "score");
    assert!((number(score, "plain_difference") - plain).abs() < 1e-12 && number(score, "difference") != plain);
    assert!(number(score, "adjustment") > 1.2 && holds(score, ["low", "high"], plain), "{score}");
    assert!(length["adjustment"] == 1.0 && length["difference"] == length["plain_difference"]);
}

#[test]
fn a_scenario_differs_from_itself_by_exactly_nothing_and_an_idle_change_is_reported() {
    let folder = tempdir().unwrap();
    let command = "compare african-ambush --games 480 --with african-ambush --with side.portuguese.hand_of_fate=0 --with auto-pin";
    let (result, output) = (json(&folder, command), fuego(&folder, command));
    let same = rows(&result, "differences", &[("variant", "african-ambush")]);
    assert!(
        same.len() == 12
            && same
                .iter()
                .all(|row| ["difference", "low", "high"].iter().all(|key| row[key] == 0.0) && row["verdict"] == "same")
    );
    assert_eq!(output.errors.matches("changes nothing").count(), 2);
    assert_eq!(rows(&result, "differences", &[("variant", "auto-pin"), ("verdict", "not-triggered")]).len(), 12);
    assert!(output.out.contains("never came into play"));
}

#[test]
fn too_few_games_or_too_many_unfinished_ones_give_no_verdict() {
    let folder = tempdir().unwrap();
    let score = |command: &str| json(&folder, command)["differences"][0]["verdict"].clone();
    assert_eq!(score("compare duel --games 1 --with side.gun.morale=green"), "undecided");
    assert_eq!(score("compare village --games 480 --with rules.initiative.cap=12"), "undecided");
    assert!(fuego(&folder, "balance village --set rules.initiative.cap=1").out.contains("Most games are unfinished"));
}

#[test]
fn an_idle_setting_is_reported_and_a_second_scenario_takes_changes() {
    let folder = tempdir().unwrap();
    let output = fuego(&folder, "compare duel --games 1 --set rules.fire.hit_on=5 --with village;vars.attackers=1");
    assert!(
        output.errors.contains("`--set rules.fire.hit_on=5` changes nothing")
            && output.out.contains("nationalists has 7 stands")
    );
}

#[test]
fn a_variant_is_layered_last_and_says_what_it_resolved_to() {
    let folder = tempdir().unwrap();
    let command = "compare mirror --games 1 --set rules.cooperation.anarchist=5 --with side.red.allegiance=anarchist --with side.red.allegiance=anarchist;gentle-cooperation";
    let variants = &json(&folder, command)["variants"];
    assert_eq!([0, 1, 2].map(|variant| &variants[variant]["sides"][1]["hand_of_fate"]), [1, 6, 2]);
    assert!(fuego(&folder, command).out.contains("blue has 14 stands and 6 Hand of Fate rolls"));
}

#[test]
fn wrong_changes_are_refused_before_any_game() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("compare mirror --with side.red.moral=green", "did you mean `morale`"),
        ("compare mirror --with auto-pn", "did you mean `auto-pin`"),
        ("compare mirror --with auto-pin --tolerance scor=2", "did you mean `score`"),
        ("sweep mirror --vary rules.fire.hit_on=5..8", "from 1 to 7, not 8"),
        ("sweep mirror --vary clock.length=1..101 --vary clock.step=1..100", "limit of 10000"),
        ("balance village --vary vars.atackers=1..3", "did you mean `attackers`"),
        ("worth african-ambush --side ambusher", "is a role"),
        ("run mirror --observed 4", "WINS-LOSSES"),
        ("run mirror --breakdown", "not an ambush"),
    ] {
        let output = fuego(&folder, arguments);
        assert!(output.code == 2 && output.errors.contains(cause), "{arguments}: {}", output.errors);
    }
    assert!(!folder.path().join("results").exists());
}

#[test]
fn a_sweep_is_one_long_table_with_a_column_for_each_key() {
    let folder = tempdir().unwrap();
    let result = json(
        &folder,
        &format!("sweep duel --games 500 --vary {SQUADS}=0..2 --vary side.gun.cover=open,woods --keep-games --out out"),
    );
    let cells = rows(&result, "win_rates", &[("side", "platoon")]);
    assert!(cells.len() == 6 && cells[3][SQUADS] == 1 && cells[3]["side.gun.cover"] == "woods");
    let last = rows(&result, "differences", &[("metric", "score"), ("side", "platoon")])[4];
    let gap = cells[5]["score"].as_f64().unwrap() - cells[0]["score"].as_f64().unwrap();
    assert!((last["difference"].as_f64().unwrap() - gap).abs() < 1e-12);
    let read = |name: &str| read_parquet(&folder.path().join(format!("out/{name}.parquet")));
    assert!(read("win_rates").column(SQUADS).unwrap().i64().is_ok() && read("games").height() == 3000);
}

#[test]
fn balance_finds_the_nearest_and_spends_its_games_on_the_close_ones() {
    let folder = tempdir().unwrap();
    let target = 50.0 * (exact(&folder, &format!("{SQUADS}=2")) + exact(&folder, &format!("{SQUADS}=3"))) + 1.0;
    let result = json(&folder, &format!("balance duel --vary {SQUADS}=-2..5 --target {target} --precision 0.5"));
    assert_eq!(result["best"]["variant"], format!("{SQUADS}=3"));
    let searched = rows(&result, "win_rates", &[("side", "platoon")]);
    assert!(searched[0]["games"] == 512 && searched[5]["games"].as_u64().unwrap() > 2000);
    assert!(holds(&result["confirmation"][0], ["score_low", "score_high"], exact(&folder, &format!("{SQUADS}=3"))));
}

#[test]
fn balance_finds_small_edits_by_itself_or_says_that_none_will_do() {
    let folder = tempdir().unwrap();
    let advice = |settings: &str| {
        json(&folder, &format!("balance duel --precision 1{settings}"))["conclusion"].as_str().unwrap().to_owned()
    };
    assert!(advice("").starts_with("It needs no edit"));
    let mended = advice(&format!(" --set {SQUADS}=-2"));
    assert!(mended.contains("2 more rifle stands for platoon") && mended.contains(&format!("{SQUADS}=0")), "{mended}");
    assert!(advice(" --set side.gun.force=40xHMG").starts_with("No mix of up to"));
}

#[test]
fn worth_prices_each_edit_in_points_and_in_squads() {
    let folder = tempdir().unwrap();
    let result = json(&folder, "worth duel --side platoon --precision 0.5");
    let [more, same, fewer] = [1, 0, -1].map(|squads| exact(&folder, &format!("{SQUADS}={squads}")));
    let row = rows(&result, "differences", &[("variant", &format!("{SQUADS}=-1"))])[0];
    assert!(
        holds(row, ["low", "high"], fewer - same)
            && holds(row, ["squads_low", "squads_high"], 2.0 * (fewer - same) / (more - fewer))
    );
    let options = fuego(&folder, "worth african-ambush --side insurgents --games 1").out;
    assert!(
        options.contains("always taking 1 x Minefield")
            && options.contains("always taking 1 x Group 2-in-C")
            && !options.contains("label")
    );
    let hopeless = json(&folder, "worth duel --side platoon --games 600 --set side.gun.force=40xHMG");
    assert!(rows(&hopeless, "differences", &[]).iter().all(|row| row["squads"].is_null()));
}

#[test]
fn a_club_record_is_weighed_for_the_side_asked_about() {
    let result = json(&tempdir().unwrap(), "run duel --games 2000 --side gun --observed 0-4");
    assert!(fuego(&tempdir().unwrap(), "run duel --games 2000 --observed 0-4-0").out.contains("so many draws"));
    let loses = result["win_rates"][0]["win_rate"].as_f64().unwrap();
    assert!(
        result["observed"][0]["side"] == "gun"
            && (result["observed"][0]["probability"].as_f64().unwrap() - loses.powi(4)).abs() < 1e-12
    );
}

#[test]
fn labels_fix_the_options_of_an_ambush() {
    let command = "replay african-ambush --set ambush.ambusher=insurgents --set side.insurgents.unit.deputy.choose=2 --set side.insurgents.unit.mines.count=1";
    let events = &json(&tempdir().unwrap(), command);
    assert_eq!(rows(events, "events", &[("event", "mines-laid")]).len(), 1);
    assert!(rows(events, "stands", &[("type", "commissar")]).is_empty());
}
