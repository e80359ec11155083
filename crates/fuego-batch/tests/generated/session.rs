//! A [`Session`] offers every legal choice and no other, and its games can be written down and played back.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::discriminant;

use fuego_batch::{Lineup, Match};
use fuego_core::stands::WIDEST;
use fuego_core::{Choice, Contest, Decision, Event, Session, Side, Situation, StandId, Stands, Transcript};
use fuego_players::Style;
use fuego_scenario::{Changes, Scenario, library};
use fuego_table::{Facing, Purpose, SpotId, Stream};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::{battles, seeded};

type AnyChoice = Choice<WIDEST>;

fn load(name: &str, settings: &[&str]) -> Contest {
    Scenario::load(name, &Changes::set(settings)).unwrap().contest
}

/// The name of a decision or a choice.
fn kind(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// Plays a game by picking a kind of choice, and then one of that kind. Gives the kinds of decision that came up.
fn play_from_the_list(contest: &Contest, seed: u64) -> BTreeSet<String> {
    let (mut session, mut whim) = (Session::new(contest, seed, seed), Stream::new(seed, 0, Purpose::FirstPlayer));
    let mut decisions = BTreeSet::new();
    while let Some((side, decision)) = session.pending() {
        decisions.insert(kind(decision));
        let offered = Vec::from_iter(session.legal_choices());
        assert!(!offered.is_empty(), "{decision:?} has no answer");
        // All are put to the rules as the decider sees the game. Some of each kind are then tried on the real one.
        session.show(side, |situation| {
            let Situation::Battle(view) = situation else { return };
            offered.iter().for_each(|&choice| assert_eq!(view.check(choice), Ok(()), "{choice:?}"));
        });
        let kinds = offered.chunk_by(|a, b| discriminant(a) == discriminant(b));
        let tried = Vec::from_iter(kinds.map(|alike| alike[whim.below(alike.len())]));
        for &choice in if offered.len() <= 32 { &offered } else { &tried } {
            assert_eq!(session.clone().apply(choice).err(), None, "{choice:?}");
        }
        session.apply(tried[whim.below(tried.len())]).unwrap();
    }
    assert!(session.outcome().is_some() && session.legal_choices().next().is_none());
    let read_back: Transcript = serde_json::from_str(&serde_json::to_string(session.transcript()).unwrap()).unwrap();
    assert!(read_back == *session.transcript());
    assert!(*Session::replay(contest, &read_back).unwrap().transcript() == read_back);
    decisions
}

#[test]
fn whole_games_are_played_from_the_legal_choices_alone_and_play_back_from_their_json() {
    let mut contests = Vec::from_iter(library::names(library::SCENARIOS).map(|name| load(name, &[])));
    // These bring out the decisions that are rare.
    contests.push(load(
        "african-ambush",
        &["side.portuguese.force=CC\n2 x Scouts\n3 x Rifle\nMinefield", "ambush.ambusher=portuguese"],
    ));
    contests.push(load("call-for-help", &[]));
    let seen = RefCell::new(BTreeSet::new());
    let played = TestRunner::new(seeded::config(1)).run(&(0..1000u64).no_shrink(), |seed| {
        for (number, contest) in (0..).zip(&contests) {
            seen.borrow_mut().extend(play_from_the_list(contest, seed + number));
        }
        Ok(())
    });
    played.unwrap_or_else(|failure| panic!("{failure}"));
    let set_up = ["Work", "Option", "Zone", "LayMines", "Deploy", "NameHead", "PlaceHead", "FaceHead", "Column"];
    for decision in set_up.into_iter().chain(["Act", "React", "HandOfFate", "Join", "AirRoll", "Cards"]) {
        assert!(seen.borrow().contains(decision), "{decision} never came up");
    }
}

#[test]
fn so_are_those_of_any_scenario() {
    let played = std::cell::Cell::new(0);
    let outcome = TestRunner::new(seeded::config(48)).run(&(battles::any_battle(), 0..1000u64), |(text, seed)| {
        if let Ok(scenario) = Scenario::from_text("test", &text, &Changes::set(["rules.initiative.cap=30"])) {
            play_from_the_list(&scenario.contest, seed);
            played.set(played.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(played.get() > 10, "only {} were played", played.get());
}

/// A choice without what the list leaves out when it makes no difference.
fn essence(choice: AnyChoice, contest: &Contest) -> AnyChoice {
    let faces = |stands: Stands<WIDEST>| stands.iter().any(|stand| contest.roster()[stand].profile.has_facing());
    let facing = Facing::default();
    match choice {
        Choice::Move { movers, to, .. } if !faces(movers) => Choice::Move { movers, to, facing },
        Choice::Place { stand, at, .. } if !faces(Stands::one(stand)) => Choice::Place { stand, at, facing },
        Choice::Crew { squad, prize, .. } if !faces(Stands::one(prize)) => Choice::Crew { squad, prize, facing },
        Choice::Alight { movers, to, .. } if !faces(movers) => Choice::Alight { movers, to, facing },
        Choice::Enter { movers, to, .. } if !faces(movers) => Choice::Enter { movers, to, facing },
        Choice::Rally { stand, .. } => Choice::Rally { stand, commissar: false },
        Choice::Cards(mut lay) => {
            lay[usize::from(contest.rules().politics.cards)..].fill(0);
            Choice::Cards(lay)
        }
        other => other,
    }
}

fn is_listed(session: &Session, choice: AnyChoice, contest: &Contest) -> bool {
    session.legal_choices().any(|listed| essence(listed, contest) == essence(choice, contest))
}

/// Changes one number in a choice, as a damaged file or a careless program might.
fn garble(value: &mut Value, whim: &mut Stream) {
    match value {
        Value::Number(_) => *value = json!([whim.below(40), whim.below(600), 255, 65_535][whim.below(4)]),
        Value::Array(items) => whim.pick(items).into_iter().for_each(|item| garble(item, whim)),
        Value::Object(keys) => whim.pick(keys.values_mut()).into_iter().for_each(|item| garble(item, whim)),
        _ => {}
    }
}

#[test]
fn whatever_is_accepted_is_listed_and_whatever_is_refused_changes_nothing() {
    let (mut whim, mut refused, mut kinds) = (Stream::new(0, 0, Purpose::FirstPlayer), 0, BTreeSet::new());
    for name in library::names(library::SCENARIOS) {
        let contest = &load(name, &[]);
        for style in [Style::Standard, Style::Random] {
            let played = Match { contest, lineup: &Lineup::both(style), seed: 1 }.replay(2).unwrap().session;
            let mut session = Session::new(contest, 1, 2);
            for &choice in &played.transcript().choices {
                // Listing is slow, so most of the commonest choices are passed over.
                if kinds.insert(format!("{name} {}", kind(choice))) || whim.below(8) == 0 {
                    assert!(is_listed(&session, choice, contest), "{name}: {choice:?}");
                }
                let mut garbled = json!(choice);
                garble(&mut garbled, &mut whim);
                if let Some(garbled) = serde_json::from_value(garbled).ok().filter(|&other| other != choice) {
                    match session.clone().apply(garbled) {
                        Ok(_) => assert!(is_listed(&session, garbled, contest), "{name}: {garbled:?}"),
                        Err(_) => refused += usize::from(session.apply(garbled).is_err()),
                    }
                }
                session.apply(choice).unwrap();
            }
            assert!(session.transcript() == played.transcript(), "{name}");
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn a_side_sees_neither_the_enemys_hidden_stands_nor_its_cards() {
    let mut session = Session::new(&load("village", &[]), 0, 0);
    while session.pending().unwrap().1 != Decision::Act {
        let table = &session.field().unwrap().table;
        let hides = |choice: &AnyChoice| matches!(*choice, Choice::Place { at, .. } if table[at].feature.is_some());
        let choice = session.legal_choices().max_by_key(hides).unwrap();
        session.apply(choice).unwrap();
    }
    let hidden = session.transcript().events.iter().filter_map(|event| match *event {
        Event::Deployed { stand, at, hidden: true, .. } => Some((stand, at)),
        _ => None,
    });
    let hidden: Vec<(StandId, SpotId)> = hidden.collect();
    let places_seen = Side::BOTH.map(|side| {
        session.show(side, |situation| {
            let Situation::Battle(view) = situation else { panic!("it is a battle") };
            hidden.iter().filter(|&&(stand, at)| view.spot(stand) == at).count()
        })
    });
    assert!(hidden.len() > 5 && places_seen.contains(&0) && places_seen.contains(&hidden.len()), "{places_seen:?}");

    let session = Session::new(&load("politics", &[]), 0, 0);
    let cards_seen = Side::BOTH.map(|side| {
        session.show(side, |situation| {
            let Situation::Politics { courtship, .. } = situation else { panic!("it is the political game") };
            courtship.hand().len()
        })
    });
    assert_eq!((session.pending(), cards_seen), (Some((Side::First, Decision::Cards)), [3, 0]));
}

#[test]
fn a_session_outlives_its_scenario_and_goes_to_another_thread() {
    let mut session = Session::new(&load("mirror", &[]), 0, 0);
    let first = session.legal_choices().next().unwrap();
    assert!(std::thread::spawn(move || session.apply(first).is_ok()).join().unwrap());
}

#[test]
fn a_mover_is_not_shown_that_a_hidden_enemy_could_fire_or_where_a_hidden_minefield_lies() {
    let contest = &load("night-dinamiteros", &[]);
    let mut short_legs = 0;
    for game in 0..16 {
        let played = Match { contest, lineup: &Lineup::default(), seed: 0 }.replay(game).unwrap().session;
        let mut session = Session::new(contest, 0, game);
        for &choice in &played.transcript().choices {
            if let Some((reactor, Decision::React)) = session.pending() {
                let [mover, reactor] = [reactor.enemy(), reactor].map(|side| {
                    session.show(side, |situation| {
                        let Situation::Battle(view) = situation else { panic!("it is a battle") };
                        (view.pending(), view.movement().leg().end == view.movement().path.len())
                    })
                });
                assert_eq!(mover, (Decision::Act, true));
                short_legs += usize::from(!reactor.1);
            }
            session.apply(choice).unwrap();
        }
    }
    assert!(short_legs > 0);
}
