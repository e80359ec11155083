//! Questions asked as a program would ask them: with no files, and as JSON.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Barrier, Mutex};

use fuego_analysis::{
    Answer, Error, Estimates, Monitor, Question, Setup, balance, check, compare, run, study, sweep, worth,
};
use fuego_batch::{Shift, Verdict};
use fuego_scenario::Files;
use serde_json::{Value, json};

const EVEN: &str = "kind = 'exchange'\nruleset = 'house.toml'\nside.a.force = '2 x Rifle'\nside.b.force = '2 x Rifle'";
const HOUSE: &str = "[stand.rifle]\ndice = 4";

/// Notes every estimate, and waits at the first for another question to get as far.
struct Watcher<'a> {
    meeting: &'a Barrier,
    cancel_after: u64,
    is_cancelled: AtomicBool,
    seen: Mutex<Vec<Estimates>>,
}

impl<'a> Watcher<'a> {
    fn new(meeting: &'a Barrier, cancel_after: u64) -> Self {
        Self { meeting, cancel_after, is_cancelled: AtomicBool::new(false), seen: Mutex::default() }
    }
}

impl Monitor for Watcher<'_> {
    fn wants_estimates(&self) -> bool {
        true
    }

    fn estimates(&self, so_far: &Estimates) {
        let mut seen = self.seen.lock().unwrap();
        if seen.is_empty() {
            self.meeting.wait();
        }
        seen.push(so_far.clone());
        self.is_cancelled.fetch_or(so_far.games >= self.cancel_after, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

fn ambushes(games: u64) -> run::Request {
    run::Request { setup: Setup { games: Some(games), ..Setup::of("african-ambush") }, ..Default::default() }
}

#[test]
fn two_questions_are_asked_at_once_and_one_is_cancelled() {
    let files = Files::from_iter([("even.toml", EVEN), ("house.toml", HOUSE)]);
    let setup = Setup { files, games: Some(20_000), ..Setup::of("even.toml") };
    let comparison = compare::Request { setup, with: vec!["side.a.force=3 x Rifle".to_owned()], ..Default::default() };
    let meeting = Barrier::new(2);
    let (patient, hasty) = (Watcher::new(&meeting, u64::MAX), Watcher::new(&meeting, 256));
    let (compared, cancelled) = std::thread::scope(|scope| {
        let compared = scope.spawn(|| comparison.ask(&patient));
        let cancelled = ambushes(1_000_000_000).ask(&hasty);
        (compared.join().unwrap().unwrap(), cancelled.unwrap())
    });

    let score = &compared.findings.lineups[0].variants[0].differences[0].test;
    assert!(!compared.is_partial && score.verdict == Shift::Changed && score.estimate.value > 0.1);
    assert_eq!(compared.checksum, comparison.ask(&()).unwrap().checksum);
    let seen = patient.seen.into_inner().unwrap();
    let of_base = Vec::from_iter(seen.iter().filter(|each| each.variant == "base"));
    assert!(of_base.len() > 3 && of_base[0].games == 32 && of_base[0].scores[0].0 == "a");
    assert!(of_base.windows(2).all(|pair| pair[1].scores[0].1.margin() < pair[0].scores[0].1.margin()));
    assert_eq!(of_base[of_base.len() - 1].scores[0].1, compared.runs[0].rates[0].score);

    // What was cancelled is just what a shorter run would have given.
    let games = cancelled.runs[0].games;
    assert!(cancelled.is_partial && (256..=1024).contains(&games) && !cancelled.sample_games.is_empty());
    assert_eq!(cancelled.checksum, ambushes(games).ask(&()).unwrap().checksum);
    assert!(hasty.seen.into_inner().unwrap().iter().all(|each| each.scores.iter().any(|(name, _)| name == "ambusher")));
}

#[test]
fn a_question_that_needs_all_its_games_has_no_partial_answer() {
    let (request, alone) = (worth::Request { setup: Setup::of("duel"), ..Default::default() }, Barrier::new(1));
    assert!(matches!(request.ask(&Watcher::new(&alone, 1000)), Err(Error::Cancelled)));
}

/// Reads a request from JSON, and gives its answer once that has been to JSON and back.
fn ask<Q: Question>(request: Value) -> Answer<Q::Findings> {
    let answer = serde_json::from_value::<Q>(request).unwrap().ask(&()).unwrap();
    let text = serde_json::to_string(&answer).unwrap();
    let read_back: Answer<Q::Findings> = serde_json::from_str(&text).unwrap();
    assert!(serde_json::to_string(&read_back).unwrap() == text && !read_back.sample_games.is_empty(), "{}", Q::NAME);
    read_back
}

#[test]
fn every_question_goes_in_and_comes_out_as_json_with_its_verdict() {
    let suite = "games = 2048\n[[case]]\nscenario = 'even.toml'";
    let paper =
        "title = 'T'\nclaims = ['s.1 > 90']\n[[section]]\nid = 's'\nrows = [{ label = 'a', scenario = 'even.toml' }]";
    let files = json!({ "even.toml": EVEN, "house.toml": HOUSE, "suite.toml": suite, "study.toml": paper });
    let setup =
        json!({ "files": files, "scenario": "even.toml", "games": 4000, "layers": { "set": ["first=random"] } });
    let vary = json!(["side.a.adjust.stands.rifle=-1..1"]);

    assert_eq!(ask::<run::Request>(json!({ "setup": setup })).findings.verdict, Verdict::Fair);
    let politics = ask::<run::Request>(json!({ "setup": { "scenario": "six-player-town", "games": 2 } }));
    assert!(politics.runs[0].politics.is_some() && politics.descriptions[0].map.is_some());
    let compared = ask::<compare::Request>(json!({ "setup": setup, "with": ["side.b.cover=woods"] }));
    assert_eq!(compared.runs[1].verdict, Verdict::Unbalanced);
    let swept = ask::<sweep::Request>(json!({ "setup": setup, "vary": vary }));
    assert_eq!(swept.findings.lineups[0].verdict.as_ref().unwrap().fair, [1]);
    let balanced = ask::<balance::Request>(json!({ "setup": setup, "vary": vary }));
    assert_eq!(balanced.findings.searches[0].best().unwrap().variant, "side.a.adjust.stands.rifle=0");
    assert!(ask::<worth::Request>(json!({ "setup": setup })).findings.lineups[0].sides[0].one_squad.unwrap().low > 0.0);
    assert_eq!(ask::<study::Request>(json!({ "files": files, "study": "study.toml" })).findings.objections.len(), 1);

    let blessed = ask::<check::Request>(json!({ "files": files, "suite": "suite.toml", "bless": true }));
    let check::Findings::Blessed(check::Blessed { baseline, .. }) = blessed.findings else { panic!("it was blessed") };
    let with = ["rules.fire.hit_on=6"];
    let checked =
        ask::<check::Request>(json!({ "files": files, "suite": "suite.toml", "baseline": baseline, "with": with }));
    assert!(matches!(checked.findings, check::Findings::Checked(check::Checked { verdict: Shift::Changed, .. })));
}

#[test]
fn a_request_reads_no_file_that_it_was_not_given_and_is_checked_as_a_command_would_be() {
    for (setup, cause) in [
        (json!({ "scenario": "Cargo.toml" }), "neither a file nor a built-in"),
        (json!({ "scenario": "duel", "layers": { "rules": ["Cargo.toml"] } }), "neither a file nor a built-in"),
        (json!({ "scenario": "duel", "games": 0 }), "from 1 to"),
        (json!({ "scenario": "duel", "games": 10, "precision": 0.01 }), "not both"),
        (json!({ "scenario": "duel", "target": 50 }), "fractions"),
    ] {
        let refused = serde_json::from_value::<run::Request>(json!({ "setup": setup })).unwrap().ask(&());
        assert!(refused.is_err_and(|error| error.to_string().contains(cause)), "{setup}");
    }
    assert!(serde_json::from_value::<run::Request>(json!({ "setup": { "sead": 1 } })).is_err());
}
