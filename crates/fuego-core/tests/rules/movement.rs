use fuego_core::Choice;
use fuego_core::Condition::*;

use crate::drill::*;

/// Blue is out of the way, behind a long hill.
fn unwatched(red: &str) -> Setup {
    battle(red, "Rifle").sized("hill", (24, 38), (48, 4))
}

fn place(setup: Setup) -> Drill {
    setup.deploy(&[("r", (10, 10)), ("b", (10, 46))])
}

#[test]
fn m1_a_move_is_any_straight_line_that_ends_on_entering_a_feature() {
    let drill = place(unwatched("Rifle").area("woods", (10, 10)).area("rough", (22, 10)));
    assert_eq!([(46, 30), (22, 10), (30, 10)].map(|to| drill.ruling(drill.moving("r", to))), ["ok", "ok", "M1"]);
}

#[test]
fn m1_crossing_an_obstacle_is_a_new_action_but_a_road_is_no_obstacle() {
    let mut drill = place(unwatched("Rifle").line("wall", (0, 20), (48, 20)).line("road", (20, 0), (20, 16)));
    assert_eq!([(10, 26), (10, 21), (30, 10)].map(|to| drill.ruling(drill.moving("r", to))), ["M1", "M1", "ok"]);
    assert_eq!(drill.go("r", (10, 19)).go("r", (10, 21)).go("r", (10, 30)).at("r"), (10, 30));
}

#[test]
fn m2_all_of_a_group_move_and_are_shot_at_before_the_initiative_passes() {
    let mut drill = face_off("3 x Rifle", "Rifle");
    drill.go("r", (30, 10)).react("b", (18, 10), "551").react("b", (22, 10), "511").pass("");
    assert_eq!(["r Rifle 1", "r Rifle 2", "r Rifle 3"].map(|name| drill.at(name)), [(18, 10), (22, 10), (30, 10)]);
    assert_eq!(drill.turn(), BLUE);
    let apart = battle("2 x Rifle", "Rifle").deploy(&[("r Rifle 1", (10, 10)), ("r", (14, 10)), ("b", (10, 30))]);
    assert_eq!(apart.ruling(apart.moving("r", (30, 10))), "M2");
}

#[test]
fn m3_a_retreat_cannot_be_shot_at_inside_the_feature() {
    let drill = battle("Rifle", "Rifle").area("woods", (10, 10)).face_off();
    assert_eq!(drill.clone().go("r", (10, 2)).turn(), RED);
    assert_eq!(drill.clone().go("r", (10, 18)).react("b", (10, 10), "51").at("r"), (10, 10));
}

#[test]
fn m4_hugging_the_ground_gives_cover_and_standing_up_draws_fire() {
    let mut drill = face_off("Rifle\nHMG", "Rifle");
    assert_eq!(drill.ruling(Choice::HugGround(drill.stand("r HMG"))), "M4");
    drill.pass("").fire("b", "r Rifle", "511");
    drill.play(Choice::HugGround(drill.stand("r Rifle")), "");
    drill.rally("r Rifle", "6").pass("").fire("b", "r Rifle", "11");
    assert_eq!(drill.ruling(drill.moving("r Rifle", (14, 10))), "M4");
    assert_eq!(
        drill.play(Choice::StandUp(drill.stands("r Rifle")), "").react("b", (10, 10), "115").is("r Rifle"),
        Pinned
    );
    let covered = battle("Rifle", "Rifle").area("rough", (10, 10)).face_off();
    assert_eq!(covered.ruling(Choice::HugGround(covered.stand("r"))), "M4");
}

#[test]
fn m5_ok_command_needs_the_pc_in_sight_at_the_start_and_poor_at_the_end_too() {
    for (command, out_of_sight, from_out_of_sight) in
        [("good", "ok", "ok"), ("ok", "ok", "M5"), ("russian", "M5", "M5")]
    {
        let setup = unwatched(&format!("CC\nHMG\n{PLATOON}"))
            .area("woods", (18, 10))
            .set(&format!("side.red.command={command}"));
        let places =
            [("r Rifle 1", (26, 18)), ("r Rifle 2", (30, 10)), ("r HMG", (30, 10)), ("r", (10, 10)), ("b", (10, 46))];
        let drill = setup.deploy(&places);
        assert_eq!(drill.ruling(drill.moving("r Rifle 1", (26, 10))), out_of_sight);
        assert_eq!(drill.ruling(drill.moving("r Rifle 2", (30, 22))), from_out_of_sight);
        assert_eq!(drill.ruling(drill.moving("r HMG", (34, 10))), "ok");
        assert_eq!(drill.ruling(drill.moving("r PC, r Rifle 3", (2, 30))), "ok");
    }
}

#[test]
fn m6_a_dead_pc_is_replaced_by_a_squad_or_by_the_cc() {
    let mut drill = battle(&format!("CC (+2)\n{PLATOON}"), "Rifle").set("side.red.command=ok").face_off();
    drill.pass("").fire("b", "r PC", "555").pass("");
    assert_eq!(drill.ruling(drill.moving("r Rifle 1", (14, 10))), "M5");
    let pc = drill.stand("r PC");
    for (by, left) in [("r Rifle 3", "r CC, r PC, r Rifle 1, r Rifle 2"), ("r CC", "r CC, r Rifle")] {
        let mut drill = drill.clone();
        drill.play(Choice::ReplacePc { pc, by: drill.stand(by) }, "");
        assert_eq!(drill.game.alive(RED), drill.stands(left));
        assert_eq!(drill.ruling(drill.moving("r Rifle 1", (14, 10))), "ok");
        assert_eq!(drill.ruling(Choice::ReplacePc { pc, by: drill.stand("r Rifle 1") }), "M6");
    }
}
