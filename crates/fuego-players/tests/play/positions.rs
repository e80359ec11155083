//! Set positions, each with a move that any veteran would make or avoid. Red is the one to judge.

use fuego_core::{Choice, Decision};
use fuego_players::Style;

use crate::drill::*;
use crate::seat::Seat;

const CLOCK: &str = "clock={ after = 'blue', on = 5, step = 10, length = 100 }";

/// A fight for kills, with plenty of time.
fn skirmish(red: &str, blue: &str) -> Setup {
    battle(red, blue).set(CLOCK).set("victory={ fire_kill = 1, close_combat_kill = 1 }")
}

/// Red must take the first feature, or lose when time runs out.
fn attack(red: &str, blue: &str, terrain: &str, at: At) -> Setup {
    let objective =
        format!("{{ type = 'hold', side = 'red', features = ['{terrain}1'], initiatives = 2, result = 'win' }}");
    battle(red, blue)
        .area(terrain, at)
        .set(CLOCK)
        .set(&format!("victory={{ time_out = 'blue', objective = [{objective}] }}"))
}

fn choice(drill: &Drill) -> Choice<1> {
    drill.game.clone().show(drill.game.decider(), |view| Seat::new(&Style::Standard).choose(view))
}

/// Lets red act for as long as no dice are rolled and blue has nothing to answer. Gives the choice that
/// would end that.
fn until_contact(drill: &mut Drill) -> Choice<1> {
    let mut player = Seat::new(&Style::Standard);
    loop {
        let choice = drill.game.show(RED, |view| player.choose(view));
        let quiet = matches!(
            choice,
            Choice::Move { .. } | Choice::HugGround(_) | Choice::Pivot { .. } | Choice::ReplacePc { .. }
        );
        if !quiet || drill.clone().play(choice, "").game.pending() != Decision::Act {
            return choice;
        }
        drill.play(choice, "");
    }
}

#[test]
fn a_platoon_fires_together() {
    let drill = skirmish(PLATOON, "2 x Rifle").area("woods", (10, 10)).face_off();
    assert_eq!(choice(&drill), drill.firing("r Rifle", "b Rifle 1"));
}

#[test]
fn a_suppressed_enemy_is_finished_before_a_fresh_one_is_tried() {
    let mut drill =
        skirmish("3 x Rifle [timid]", "2 x Rifle").area("woods", (10, 10)).area("woods", (10, 30)).face_off();
    drill.fire("r Rifle 1", "b Rifle 2", "55");
    assert_eq!(choice(&drill), drill.firing("r", "b Rifle 2"));
}

#[test]
fn the_mortar_fires_before_the_rifles_risk_the_initiative() {
    let drill =
        skirmish("Rifle\nFO for 81mm mortar", "Rifle").area("woods", (10, 10)).area("woods", (10, 30)).face_off();
    assert_eq!(choice(&drill), drill.shelling("r FO", "r FO", "b"));
}

#[test]
fn a_free_objective_is_taken_before_a_doubtful_shot() {
    let setup = attack("2 x Platoon: Rifle", "Rifle", "woods", (38, 10))
        .area("woods", (10, 10))
        .area("woods", (10, 30))
        .sized("hill", (24, 20), (4, 36));
    let mut drill = setup.deploy(&[("r Rifle A", (10, 10)), ("r", (42, 2)), ("b", (10, 30))]);
    until_contact(&mut drill);
    assert_eq!(drill.at("r Rifle B"), (38, 10));
}

#[test]
fn nobody_walks_across_the_lane_of_machine_guns_for_nothing() {
    let setup = skirmish("Rifle", "CC\n3 x HMG")
        .area("woods", (2, 10))
        .area("woods", (22, 10))
        .area("bunker", (10, 42))
        .area("bunker", (14, 42));
    let mut drill = setup.deploy(&[("r", (2, 2)), ("b HMG 3", (14, 42)), ("b", (10, 42))]);
    assert!(!matches!(until_contact(&mut drill), Choice::Move { .. } | Choice::Assault { .. }));
}

#[test]
fn a_platoon_goes_round_by_dead_ground_rather_than_under_a_gun() {
    let setup = attack(PLATOON, "HMG", "woods", (26, 18))
        .sized("hill", (18, 21), (4, 10))
        .area("woods", (10, 10))
        .area("bunker", (18, 42));
    let mut drill = setup
        .sized("field", (26, 26), (12, 4))
        .sized("field", (8, 26), (16, 4))
        .deploy(&[("r", (10, 18)), ("b", (18, 42))]);
    until_contact(&mut drill);
    assert!(!drill.game.inside(drill.stands("r Rifle"), drill.feature((26, 18))).is_empty());
}

#[test]
fn a_lone_suppressed_squad_is_assaulted() {
    let mut drill = skirmish(PLATOON, "2 x Rifle")
        .area("woods", (10, 10))
        .area("bunker", (10, 22))
        .sized("hill", (24, 38), (48, 4))
        .deploy(&[("r", (10, 10)), ("b Rifle 1", (10, 22)), ("b", (42, 46))]);
    drill.fire("r Rifle 1", "b Rifle 1", "66");
    assert_eq!(choice(&drill), drill.assaulting("r", "b Rifle 1"));
}

#[test]
fn one_squad_does_not_charge_a_house_full_of_veterans() {
    let mut drill = attack("Rifle", "Platoon [veteran]: PC (+2), 2 x Rifle", "building", (10, 30))
        .area("woods", (10, 10))
        .face_off();
    assert!(!matches!(until_contact(&mut drill), Choice::Assault { .. }));
}

#[test]
fn smoke_blinds_the_guns_that_cover_the_way_to_the_objective() {
    let setup = attack(&format!("FO for 81mm mortar\n{PLATOON}"), "CC\n2 x HMG", "woods", (34, 10))
        .area("woods", (10, 10))
        .area("bunker", (22, 38));
    let mut drill = setup.deploy(&[("r", (10, 10)), ("b", (22, 38))]);
    assert!(matches!(until_contact(&mut drill), Choice::Smoke { at, .. } if at == drill.spot((22, 38))));
}

#[test]
fn reactive_fire_waits_for_the_open_ground() {
    let mut drill = skirmish("2 x Rifle", "Rifle")
        .area("woods", (10, 30))
        .area("woods", (30, 30))
        .area("woods", (18, 10))
        .deploy(&[("r", (18, 10)), ("b", (10, 30))]);
    drill.pass("").go("b", (30, 30));
    let Choice::React { point, firers } = choice(&drill) else { panic!("no reaction") };
    assert_eq!((drill.game.table[drill.game.movement().path[point]].feature, firers), (None, drill.stands("r")));
}

#[test]
fn the_hand_of_fate_is_kept_from_an_idle_move_and_spent_on_an_assault() {
    let setup = skirmish("Rifle", PLATOON)
        .set("ruleset=fuego-cruzado")
        .set("side.blue.hand_of_fate=0")
        .area("woods", (10, 10))
        .sized("hill", (34, 24), (20, 4));
    let mut drill = setup.deploy(&[("r", (10, 10)), ("b Rifle 3", (42, 34)), ("b", (10, 30))]);
    drill.pass("");
    assert_eq!(choice(drill.clone().go("b Rifle 3", (46, 34))), Choice::Pass);
    assert!(matches!(choice(drill.assault("b Rifle 1, b Rifle 2", "r").pass("")), Choice::HandOfFate { .. }));
}

#[test]
fn the_hand_of_fate_is_not_hoarded_to_the_end() {
    let setup = skirmish("Rifle", "Rifle")
        .set("ruleset=fuego-cruzado")
        .set("clock.length=20")
        .set("clock.step=19")
        .sized("hill", (24, 24), (48, 4));
    let mut drill = setup.face_off();
    assert!(matches!(choice(drill.pass("").pass("6").pass("").go("b", (14, 30))), Choice::HandOfFate { .. }));
}

#[test]
fn a_commander_comes_over_before_a_squad_out_of_sight_tries_to_rally() {
    let setup = skirmish("Platoon: PC (+2), Rifle", "Rifle")
        .area("woods", (10, 10))
        .area("woods", (30, 2))
        .area("woods", (10, 30))
        .sized("hill", (31, 14), (34, 4));
    let mut drill = setup.deploy(&[("r PC", (30, 2)), ("r", (10, 10)), ("b", (10, 30))]);
    drill.pass("").fire("b", "r Rifle", "55").go("b", (10, 42)).pass("1");
    let rally = until_contact(&mut drill);
    assert_eq!(
        (rally, drill.at("r PC")),
        (Choice::Rally { stand: drill.stand("r Rifle"), commissar: false }, (10, 10))
    );
}

#[test]
fn a_squad_pinned_in_the_open_hugs_the_ground() {
    let mut drill = skirmish("Rifle", "Rifle").face_off();
    drill.pass("").fire("b", "r", "511 1");
    assert_eq!(choice(&drill), Choice::HugGround(drill.stand("r")));
}

#[test]
fn a_suspect_wood_is_spotted_rather_than_walked_up_to_across_the_open() {
    let setup = attack(PLATOON, "4 x Rifle", "woods", (10, 30))
        .area("woods", (10, 10))
        .set("side.blue.deploy={ features = ['woods1'], hidden = true }");
    let mut drill = setup.face_off();
    assert_eq!(until_contact(&mut drill), drill.spotting("r Rifle", (10, 30)));
}

#[test]
fn the_cc_takes_over_a_platoon_that_has_lost_its_pc() {
    let setup = attack(&format!("CC\n{PLATOON}"), "Rifle", "woods", (38, 10)).set("side.red.command=poor");
    let mut drill = setup.face_off();
    drill.pass("").fire("b", "r PC", "555").pass("1");
    until_contact(&mut drill);
    assert!(drill.game.pcs_of(drill.stand("r Rifle")).has(drill.stand("r CC")));
}

#[test]
fn an_anti_tank_gun_turns_to_face_a_tank() {
    let drill = skirmish("Anti-tank Gun", "Panzer I").deploy(&[("r", (10, 30)), ("b", (38, 30))]);
    assert!(
        matches!(choice(&drill), Choice::Pivot { facing, .. } | Choice::Move { facing, .. } if facing.name() == "E")
    );
}

#[test]
fn a_tank_keeps_out_of_the_lane_of_a_gun_that_it_need_not_cross() {
    let setup = attack("Panzer I", "Anti-tank Gun", "hill", (38, 30)).sized("woods", (18, 10), (4, 12));
    let mut drill = setup.deploy(&[("r", (26, 6)), ("b", (10, 38))]);
    let gun = drill.stand("b Anti");
    let next = until_contact(&mut drill);
    assert!(!matches!(next, Choice::Move { .. }) || drill.clone().play(next, "").game.no_fire().has(gun), "{next:?}");
}

#[test]
fn a_truck_keeps_to_the_road() {
    let setup = skirmish("Truck [#truck]", "Truck").set("ruleset=fogo-cruzado");
    let setup = setup.line("road", (2, 10), (22, 30)).line("road", (22, 30), (48, 10));
    let goal = "victory.objective=[{ type = 'exit', side = 'red', edge = 'east', units = ['truck'], result = 'win' }]";
    let mut drill = setup.set(goal).deploy(&[("r", (2, 10)), ("b", (2, 46))]);
    // A move that could bog would ask for a die, and there are none.
    let last = until_contact(&mut drill);
    assert!(matches!(last, Choice::Exit(..)), "{last:?}");
}

#[test]
fn a_tank_drives_round_a_wood_to_overrun_a_squad() {
    let setup = skirmish("CV-33", "Rifle [suppressed]").sized("woods", (14, 20), (12, 4)).area("rough", (14, 30));
    let mut drill = setup.in_spain().deploy(&[("r", (14, 10)), ("b", (14, 30))]);
    assert!(matches!(until_contact(&mut drill), Choice::Assault { .. }));
    assert_eq!(drill.game.actions(), 1);
}

#[test]
fn horsemen_dismount_before_they_fight() {
    let mut drill = skirmish("Cavalry [mounted]", "Rifle").area("woods", (10, 10)).face_off();
    assert!(matches!(until_contact(&mut drill), Choice::Dismount(_)));
}

#[test]
fn lancers_ride_down_a_suppressed_squad_in_the_open() {
    let mut drill = skirmish("2 x Charging Cavalry", "Rifle [suppressed]").face_off();
    assert!(matches!(until_contact(&mut drill), Choice::Assault { .. }));
}

#[test]
fn a_squad_takes_over_an_abandoned_tank() {
    let setup = skirmish("2 x Rifle", "Rifle\nUnmanned T-26").sized("woods", (24, 38), (48, 4));
    let mut drill = setup.deploy(&[("r", (10, 10)), ("b T", (30, 14)), ("b", (46, 46))]);
    assert!(matches!(until_contact(&mut drill), Choice::Crew { .. }));
}

#[test]
fn engineers_cut_the_wire_in_front_of_an_objective() {
    let setup = attack("Platoon: Engineer, 3 x Rifle", "Rifle", "building", (10, 30)).line("wire", (0, 20), (48, 20));
    let mut drill = setup.sized("woods", (24, 38), (48, 4)).deploy(&[("r", (10, 10)), ("b", (46, 46))]);
    assert!(matches!(until_contact(&mut drill), Choice::Clear { .. }));
}

#[test]
fn an_aircraft_flies_a_path_that_the_machine_gun_cannot_see() {
    let setup =
        skirmish("Rifle", "Rifle\nHMG").in_spain().set("side.red.aircraft=['He 51']").line("hedge", (24, 0), (24, 48));
    let setup = setup.area("building", (38, 30)).sized("woods", (10, 18), (20, 4)).set("first=blue");
    let mut drill = setup.deploy(&[("r", (10, 10)), ("b HMG", (38, 30)), ("b", (10, 30))]);
    let Choice::AirAttack(strike) = choice(drill.pass("1 6")) else { panic!() };
    assert!(drill.game.seeing_path(drill.game.flak(), drill.game.spot(strike.target), strike.heading).is_empty());
}

#[test]
fn judgement_calls_for_help_early_and_not_when_it_could_only_cost_points() {
    let offer = "reinforcements.red={ calls = 1, menu = [{ roll = [1, 2, 3, 4, 5, 6], force = 'Platoon: PC (+1), 3 x Rifle' }] }";
    let setup = || skirmish("SMG", "Rifle").area("woods", (10, 18)).set(offer);
    assert!(matches!(choice(&setup().face_off()), Choice::Call { .. }));
    assert!(!matches!(choice(&setup().set("clock.length=10").face_off()), Choice::Call { .. }));
}

#[test]
fn a_squad_under_fire_at_its_exit_leaves_and_does_not_go_to_ground() {
    let goal = "victory.objective=[{ type = 'exit', side = 'red', edge = 'south', count = 1, result = 'win' }]";
    let mut drill = skirmish("Rifle", "SMG").set(goal).deploy(&[("r", (10, 2)), ("b", (10, 30))]);
    assert!(matches!(choice(&drill), Choice::Exit(..)));
    assert!(matches!(choice(drill.play(Choice::HugGround(drill.stand("r Rifle")), "")), Choice::StandUp(_)));
}

#[test]
fn a_tank_that_wins_by_leaving_drives_before_the_rifles_risk_the_initiative() {
    let exit = "{ type = 'exit', side = 'red', edge = 'north', units = ['tank'], result = 'win' }";
    let setup = skirmish(&format!("{PLATOON}\nT-26 [#tank]"), "2 x Rifle").set(&format!("victory.objective=[{exit}]"));
    let drill = setup.area("woods", (10, 10)).face_off();
    let (tank, first) = (drill.game.roster().vehicles.fit(), choice(&drill));
    assert!(matches!(first, Choice::Move { movers, .. } if movers == tank), "{first:?}");
}

#[test]
fn a_commander_does_not_go_in_alone_against_a_squad_that_can_fight() {
    let setup = skirmish("CC (+2)\nRifle [timid]", "Green Rifle").area("woods", (10, 30));
    // The squad cannot fire, so only the fight itself is against him.
    let mut drill = setup.set("rules.fire.hit_on=7").face_off();
    assert!(!matches!(until_contact(&mut drill), Choice::Assault { .. }));
}
