use fuego_core::Condition::*;
use fuego_core::{Choice, Decision};
use fuego_table::Facing;

use crate::drill::*;

#[test]
fn v1_rifles_cannot_harm_armour_and_so_it_does_not_shield_what_they_can() {
    let mut drill = battle("Rifle", "T-26\nRifle").deploy(&[("r", (10, 10)), ("b T", (10, 18)), ("b", (10, 30))]);
    assert_eq!(drill.ruling(drill.firing("r Rifle", "b T-26")), "V1");
    drill.fire("r Rifle", "b Rifle", "111").go("b T-26", (14, 18));
    assert_eq!(drill.turn(), BLUE, "nothing could react");
}

#[test]
fn v1_a_vehicle_has_a_speed_and_a_gun_one_move_unless_it_is_towed() {
    let mut drill = face_off("Panzer I\nField Gun\nAnti-tank Gun (towed)", "PC\nTruck");
    drill.go("r Panzer", (14, 10)).go("r Panzer", (18, 10)).go("r Field", (6, 10));
    assert_eq!(drill.ruling(drill.moving("r Panzer", (22, 10))), "F4");
    assert_eq!(drill.ruling(drill.moving("r Field", (2, 10))), "F4");
    drill.go("r Anti", (10, 6)).go("r Anti", (10, 2)).go("r Anti", (14, 2));
    assert_eq!(drill.ruling(drill.moving("r Anti", (18, 2))), "F4");
}

#[test]
fn v1_he_is_direct_fire_with_its_eff_and_machine_guns_have_none() {
    let mut drill = face_off("Field Gun\nT-26", "4 x Rifle");
    drill.fire("r T-26", "b Rifle 1", "6661");
    assert_eq!(drill.is("b Rifle 2"), Ready);
    drill.fire("r Field", "b Rifle 2", "6661");
    assert_eq!([drill.is("b Rifle 2"), drill.is("b Rifle 3"), drill.is("b Rifle 4")], [Dead, Suppressed, Ready]);
}

#[test]
fn v1_an_unmanned_vehicle_goes_to_the_side_whose_squad_reaches_it() {
    let places = [("r", (10, 10)), ("b Panzer", (10, 14)), ("b", (10, 30))];
    let mut drill = battle("2 x Rifle [veteran]", "Rifle\nUnmanned Panzer I").deploy(&places);
    let crewing =
        Choice::Crew { squad: drill.stand("r Rifle 1"), prize: drill.stand("b Panzer"), facing: Facing::new(4) };
    assert_eq!((drill.count(BLUE), drill.ruling(crewing)), (1, "V1"));
    drill.go("r Rifle 1", (10, 14)).hold_fire().play(crewing, "").fire("r captured", "b Rifle", "6661");
    assert_eq!((drill.winner(), drill.game.outcome().unwrap().losses), (Some(RED), [0, 1]));
    assert_eq!(drill.game.morale(drill.stand("r captured")), fuego_core::rules::Morale::Veteran);
}

#[test]
fn v2_an_anti_tank_shot_hits_and_then_beats_the_armour_that_faces_it() {
    let front = face_off("Anti-tank Gun", "T-26\nPC\nTruck");
    for (dice, after, turn) in [("2", Ready, BLUE), ("3 2", Ready, BLUE), ("3 3", Dead, RED)] {
        let mut drill = front.clone();
        assert_eq!((drill.fire("r Anti", "b T-26", dice).is("b T-26"), drill.turn()), (after, turn), "{dice}");
    }
    let mut flank = battle("T-26", "T-26\nTruck").deploy(&[("r", (10, 30)), ("b T-", (26, 30)), ("b", (46, 46))]);
    assert_eq!(flank.fire("r T-26", "b T-26", "5 2").is("b T-26"), Dead);
    let mut hull_down = battle("Anti-tank Gun", "T-26").area("hill", (10, 30)).face_off();
    assert_eq!(hull_down.fire("r Anti", "b T-26", "3").turn(), BLUE);
}

#[test]
fn v2_a_gun_reacts_to_a_moving_tank_and_is_marked_only_if_it_misses() {
    let mut drill = face_off("T-26\nPC\nTruck", "Anti-tank Gun");
    drill.go("r T-26", (10, 14)).react("b Anti", (10, 14), "6 2");
    assert!(drill.game.no_fire().is_empty() && drill.turn() == RED);
    // Across its front, the tank shows its flank.
    drill.go("r T-26", (22, 14)).react("b Anti", (14, 14), "6 2");
    assert_eq!((drill.is("r T-26"), drill.turn()), (Dead, BLUE));
}

#[test]
fn fg2_fg3_rpgs_and_bazookas_take_anti_tank_shots() {
    let drill = battle("Rifle + RPG\nBazooka", "Panzer IV\nRifle").set("ruleset=fogo-cruzado");
    let drill = drill.deploy(&[("r", (10, 10)), ("b Panzer", (10, 30)), ("b", (10, 42))]);
    for firer in ["r Rifle", "r Bazooka"] {
        assert_eq!(drill.clone().fire(firer, "b Panzer", "4").turn(), BLUE);
        assert_eq!(drill.clone().fire(firer, "b Panzer", "5 2").is("b Panzer"), Dead);
    }
}

#[test]
fn v3_hf4_shells_and_fate_need_one_more_hit_against_armour_and_mines_do_not() {
    let mut shelled = face_off("FO for 81mm mortar\nRifle", "T-26");
    assert_eq!(shelled.play(shelled.shelling("r FO", "r FO", "b T-26"), "6661").is("b T-26"), Suppressed);
    let mut fated = battle("T-26", "Rifle").set("ruleset=fuego-cruzado").face_off();
    assert_eq!(fated.go("r T-26", (14, 10)).play(Choice::HandOfFate { point: 1 }, "6611").is("r T-26"), Pinned);
    let mut mined = battle("T-26", "Rifle\nMinefield").deploy(&[("r", (10, 10)), ("b", (10, 30)), ("mines", (18, 10))]);
    assert_eq!(mined.play(mined.moving("r T-26", (26, 10)), "6611").is("r T-26"), Suppressed);
}

#[test]
fn v3_c2_a_vehicle_keeps_out_of_buildings_and_has_its_own_modifier() {
    let drill = battle("T-26", "2 x Rifle").area("building", (10, 18)).area("building", (18, 10));
    let mut drill = drill.deploy(&[("r", (10, 10)), ("b Rifle 1", (10, 18)), ("b", (2, 2))]);
    assert_eq!(drill.ruling(drill.moving("r T-26", (18, 10))), "V3");
    assert_eq!(drill.ruling(drill.assaulting("r T-26", "b Rifle 1")), "V3");
    assert_eq!(drill.assault("r T-26", "b Rifle 2").pass("1 3").modifiers(), [3, 0]);
}

#[test]
fn s6_an_hmg_kills_armour_one_time_in_81() {
    let base = face_off("HMG", "T-26");
    assert_eq!(base.ruling(base.firing("r HMG", "b T-26")), "V1");
    let drill = battle("HMG", "T-26\nPC\nTruck").in_spain().face_off();
    let odds = drill.game.fire_odds(drill.stands("r HMG"), drill.stand("b T-26"));
    assert!((odds[Dead] - 1.0 / 81.0).abs() < 1e-12);
    for (dice, after) in [("6111", Ready), ("6611", Pinned), ("6661", Suppressed), ("6666", Dead)] {
        assert_eq!(drill.clone().fire("r HMG", "b T-26", dice).is("b T-26"), after);
    }
}

#[test]
fn s7_a_flame_tank_burns_a_building_from_outside() {
    let drill = battle("CV-33 Flame\nRifle", "2 x Rifle").in_spain().area("building", (10, 18));
    let mut drill = drill.deploy(&[("r", (10, 10)), ("b Rifle 1", (10, 18)), ("b", (10, 42))]);
    assert_eq!(drill.assault("r CV-33", "b Rifle 1").pass("1 4").modifiers(), [4, 0]);
    assert!(drill.is("b Rifle 1") == Dead && drill.at("r CV-33") != (10, 18));
    assert_eq!(drill.ruling(drill.moving("r Rifle", (10, 18))), "V3");
}

fn safari(vehicle: &str) -> Drill {
    let setup = battle(vehicle, "Commander\nTruck").set("ruleset=fogo-cruzado").area("rough", (10, 18));
    setup.line("road", (2, 10), (46, 10)).deploy(&[("r", (10, 10)), ("b", (46, 46))])
}

#[test]
fn fg13_tracks_bog_only_in_difficult_going() {
    let mut drill = safari("T-26");
    drill.go("r T-26", (14, 14));
    drill.play(drill.moving("r T-26", (10, 18)), "2");
    assert_eq!((drill.turn(), drill.at("r T-26")), (RED, (10, 18)));
    let free = Choice::Unbog(drill.stand("r T-26"));
    assert_eq!(drill.ruling(free), "FG13", "it has used its moves");
    drill.pass("").pass("");
    assert_eq!(drill.ruling(drill.moving("r T-26", (14, 14))), "F4");
    assert_eq!(drill.clone().play(free, "1").ruling(free), "FG13", "it is stuck for good");
    drill.clone().play(free, "2").play(free, "3").pass("").pass("").go("r T-26", (14, 14));
}

#[test]
fn fg13_wheels_bog_anywhere_off_the_road() {
    let mut drill = safari("Armoured Truck");
    drill.go("r Arm", (30, 10));
    let free = Choice::Unbog(drill.stand("r Arm"));
    assert!(drill.clone().play(drill.moving("r Arm", (30, 22)), "5").game.bogged().is_empty());
    drill.play(drill.moving("r Arm", (30, 22)), "4");
    assert!(!drill.clone().play(free, "4").game.bogged().is_empty());
    assert!(drill.play(free, "5").game.bogged().is_empty());
    let mut deep = safari("Armoured Truck");
    deep.play(deep.moving("r Arm", (10, 18)), "5").play(free, "2");
    assert_eq!((deep.game.stuck().len(), deep.game.pending(), deep.turn()), (1, Decision::Act, RED));
}
