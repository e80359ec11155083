use fuego_core::Choice;
use fuego_core::Condition::*;
use fuego_table::Facing;

use crate::drill::*;

#[test]
fn n1_i3_a_weapon_fires_once_an_initiative_while_it_has_missions_and_failure_costs_nothing() {
    let mut drill = face_off("Rifle\nFO for 81mm mortar (2 FM)", "Rifle");
    let shell = drill.shelling("r FO", "r FO", "b");
    assert_eq!((drill.play(shell, "1111").turn(), drill.ruling(shell)), (RED, "N1"));
    assert_eq!(drill.pass("").pass("").play(shell, "1111").pass("").pass("").ruling(shell), "N1");
}

#[test]
fn n1_the_fo_must_see_be_unsuppressed_and_never_reacts() {
    let setup = || battle("Rifle\nFO for 81mm mortar", "Rifle").area("woods", (30, 18));
    let blind = setup().deploy(&[("r", (30, 10)), ("b", (30, 30))]);
    assert_eq!(blind.ruling(blind.shelling("r FO", "r FO", "b")), "N1");
    let mut drill = setup().deploy(&[("r FO", (10, 10)), ("r", (30, 10)), ("b", (30, 30))]);
    assert_eq!(drill.pass("").go("b", (30, 34)).turn(), BLUE);
    drill.fire("b", "r FO", "551").pass("");
    assert_eq!(drill.ruling(drill.shelling("r FO", "r FO", "b")), "N1");
}

#[test]
fn n2_a_kill_suppresses_up_to_eff_other_near_stands() {
    for (weapon, dice, suppressed) in
        [("60mm mortar", "555", 0), ("3\" mortar", "5551", 1), ("105mm gun", "5551", 2), ("150mm gun", "55511", 3)]
    {
        let mut drill = face_off(&format!("Rifle\nFO for {weapon}"), "4 x Rifle");
        drill.play(drill.shelling("r FO", "r FO", "b"), dice);
        assert_eq!((drill.is("b"), drill.game.suppressed().len()), (Dead, suppressed), "{weapon}");
    }
}

#[test]
fn n3_smoke_lands_on_three_and_blocks_sight_until_its_owners_next_initiative() {
    let mut drill = face_off("Rifle\nFO for 81mm mortar", "Rifle");
    let fo = drill.stand("r FO");
    let smoke = Choice::Smoke { observer: fo, weapon: fo, at: drill.spot((10, 30)), facing: Facing::new(12) };
    assert!(drill.clone().play(smoke, "2").sees((10, 10), (10, 30)));
    assert!(!drill.play(smoke, "3").sees((10, 10), (10, 30)) && drill.sees((30, 30), (10, 30)));
    assert_eq!(drill.go("r Rifle", (14, 18)).turn(), RED);
    assert!(!drill.pass("").sees((10, 10), (10, 30)));
    assert!(drill.pass("").sees((10, 10), (10, 30)));
    let none = face_off("Rifle\nFO for 81mm mortar (12 FM - NO SMOKE)", "Rifle");
    assert_eq!(none.ruling(smoke), "N3");
}
