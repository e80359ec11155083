use fuego_core::Choice;
use fuego_core::Condition::*;

use crate::drill::*;

#[test]
fn s3_mounted_squads_cannot_fire_assault_hug_or_go_where_horses_cannot() {
    let setup = battle("Cavalry [mounted]", "Rifle").area("building", (18, 19)).area("entrenchment", (2, 14));
    let mut drill = setup.line("wire", (8, 20), (12, 20)).deploy(&[("r", (10, 19)), ("b", (10, 10))]);
    assert_eq!(drill.ruling(drill.firing("r Cav", "b Rifle")), "F4");
    assert_eq!(drill.ruling(drill.assaulting("r Cav", "b Rifle")), "C1");
    assert_eq!(drill.ruling(Choice::HugGround(drill.stand("r Cav"))), "M4");
    for closed in [(18, 19), (2, 14), (10, 21)] {
        assert_eq!(drill.ruling(drill.moving("r Cav", closed)), "V3");
    }
    assert_eq!(drill.pass("").go("b Rifle", (14, 10)).turn(), BLUE, "it cannot react either");
}

#[test]
fn s3_dismounting_is_a_rally_roll_and_is_for_good() {
    let mut drill = face_off("Cavalry [mounted]", "Rifle");
    let dismount = Choice::Dismount(drill.stand("r Cav"));
    assert_eq!(drill.clone().play(dismount, "3").turn(), BLUE);
    assert_eq!(drill.play(dismount, "4").ruling(dismount), "S3");
    drill.fire("r Cav", "b Rifle", "111");
    let mut unseen = battle("Mounted Cavalry", "Rifle").area("woods", (10, 18)).face_off();
    assert!(unseen.play(dismount, "3").game.mounted().is_empty());
    face_off("Cavalry", "Rifle").fire("r Cav", "b Rifle", "111");
}

#[test]
fn s3_horses_are_no_use_against_armour() {
    assert_eq!(face_off("T-26", "Cavalry [mounted]").assault("r T-26", "b Cav").pass("3 3").modifiers(), [3, -2]);
    assert_eq!(face_off("Rifle", "Cavalry [mounted]").assault("r Rifle", "b Cav").pass("4 3").modifiers(), [0, 0]);
}

#[test]
fn s4_charging_cavalry_is_reckless_and_has_its_bonus_only_on_clear_ground() {
    let mut drill = face_off("Charging Cavalry", "Rifle");
    assert_eq!(drill.ruling(Choice::Dismount(drill.stand("r Ch"))), "S3");
    assert_eq!(drill.assault("r Ch", "b Rifle").react("b Rifle", (10, 22), "611").pass("3 3").modifiers(), [2, 0]);
    let mut rough = battle("Charging Cavalry", "Rifle").area("rough", (10, 30)).face_off();
    assert_eq!(rough.assault("r Ch", "b Rifle").hold_fire().pass("4 3").modifiers(), [0, 0]);
    assert_eq!(
        face_off("Charging Cavalry", "T-26").assault("r Ch", "b T-26").hold_fire().pass("3 3").modifiers(),
        [-2, 3]
    );
}

#[test]
fn s5_a_human_wave_comes_back_at_its_edge_while_the_pool_lasts() {
    let setup = battle("Rifle", "Rifle [human wave]").set("side.blue.wave_pool=1").set("side.blue.edge=north");
    let mut drill = setup.set("victory.fire_kill=1").face_off();
    assert!(drill.game.stand(drill.stand("b Rifle")).reckless);
    drill.fire("r Rifle", "b Rifle", "666").pass("");
    let midfield =
        Choice::Place { stand: drill.stand("b Rifle"), at: drill.spot((10, 30)), facing: Default::default() };
    assert_eq!(drill.ruling(midfield), "K2");
    assert_eq!((drill.bring_on((10, 46)).is("b Rifle"), drill.turn()), (Ready, BLUE));
    drill.pass("").fire("r Rifle", "b Rifle", "666");
    assert_eq!((drill.winner(), drill.game.points(RED)), (Some(RED), 2));
}

#[test]
fn s3_cavalry_and_mounted_infantry_are_one_stand_and_start_on_foot() {
    let drill = battle("Cavalry\nMounted Infantry\nCavalry [mounted]", "Rifle").in_spain().face_off();
    let stands = Vec::from_iter(drill.stands("r"));
    assert!(stands.iter().all(|&stand| drill.game.stand(stand).kind == drill.game.stand(stands[0]).kind));
    assert_eq!(Vec::from_iter(drill.game.mounted()), [stands[2]]);
}
