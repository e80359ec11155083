//! What is done for speed must not change a game.

use fearless_simd::Level;
use fuego_core::{Event, Field, Game};
use fuego_players::{NewPlayer, Style, fortified_field};
use fuego_scenario::{Changes, Scenario};
use fuego_table::{Purpose, Stream, Table};

use crate::seat::Seat;

fn players<const W: usize>() -> [Seat<W>; 2]
where
    Style: NewPlayer<W>,
{
    [(); 2].map(|()| Seat::new(&Style::Standard))
}

fn events<const W: usize>(field: &Field, players: &mut [Seat<W>; 2], index: u64) -> Vec<Event> {
    let (stream, mut events) = (|purpose| Stream::new(0, index, purpose), Vec::new());
    let (mut game, mut dice) = (Game::new(field, &mut stream(Purpose::SetUp), &mut events), stream(Purpose::Dice));
    players[0].begin(stream(Purpose::FirstPlayer));
    players[1].begin(stream(Purpose::SecondPlayer));
    while game.outcome().is_none() {
        let side = game.decider();
        let choice = game.show(side, |view| players[side].choose(view));
        game.apply(choice, &mut dice, &mut events).unwrap();
    }
    events
}

fn for_each_table(mut test: impl FnMut(&Field, u64)) {
    for name in ["african-ambush", "mirror", "village", "night-dinamiteros", "convoy-ambush"] {
        let scenario = Scenario::load(name, &Changes::default()).unwrap();
        let battle = scenario.contest.battle().unwrap();
        (0..3).for_each(|seed| test(&Field::new(battle, battle.table(seed, 0)), seed));
    }
}

#[test]
fn tables_and_games_are_the_same_without_vector_instructions() {
    for_each_table(|field, index| {
        let (rules, table) = (&field.battle.rules, &field.table);
        for level in [Level::fallback(), Level::baseline()] {
            let plain = Table::compile_with(level, table.layout.clone(), rules.ground(), None);
            for spot in table.spot_ids() {
                let rows = |table: &Table| {
                    [Table::sight, Table::moves, Table::steps, Table::around, Table::near]
                        .map(|row| row(table, spot).0.to_vec())
                };
                assert_eq!((plain[spot].at, rows(&plain)), (table[spot].at, rows(table)));
            }
            let plain = Field::new(field.battle, plain);
            assert_eq!(events::<1>(&plain, &mut players(), index), events::<1>(field, &mut players(), index));
        }
    });
}

#[test]
fn what_a_player_remembers_of_earlier_games_changes_none_and_nor_does_the_width_of_its_sets() {
    for_each_table(|field, _| {
        let mut veterans = players::<1>();
        for index in 0..6 {
            assert_eq!(events(field, &mut veterans, index), events::<8>(field, &mut players(), index));
        }
    });
}

#[test]
fn nor_does_the_memory_of_a_search_a_spoiler_or_a_player_with_vehicles_and_reinforcements() {
    for (style, name, games) in [
        (Style::Search(6), "african-ambush", 4),
        (Style::Turtle, "convoy-ambush", 12),
        (Style::Rush, "village", 12),
        (Style::Standard, concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/capture.toml"), 12),
        (Style::Standard, "tankette-attack", 6),
        (Style::Standard, "call-for-help", 12),
        (Style::Standard, "six-player-town", 6),
    ] {
        let scenario = Scenario::load(name, &Changes::default()).unwrap();
        let field = fortified_field(scenario.contest.battle().unwrap(), [&style; 2], 0, 0);
        let fresh = || [(); 2].map(|()| Seat::<8>::new(&style));
        let mut veterans = fresh();
        for index in 0..games {
            assert!(events(&field, &mut veterans, index) == events(&field, &mut fresh(), index), "{name} {index}");
        }
    }
}

#[test]
fn forces_too_large_to_look_at_all_at_once_still_fight_it_out() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../experiments/scenarios/village-tenfold.toml");
    let scenario = Scenario::load(file, &Changes::default()).unwrap();
    let battle = scenario.contest.battle().unwrap();
    let field = Field::new(battle, battle.table(0, 0));
    let outcomes = [0, 1, 2].map(|game| match events::<8>(&field, &mut players(), game).last() {
        Some(&Event::Over(outcome)) => outcome,
        _ => panic!("a game ends with its outcome"),
    });
    assert!(outcomes.iter().all(|outcome| outcome.losses.iter().all(|&lost| lost > 0)), "{outcomes:?}");
    assert!(outcomes.iter().map(|outcome| outcome.actions).sum::<u32>() > 600, "{outcomes:?}");
}
