use std::sync::Arc;

use std::collections::BTreeMap;

use fuego_core::dice::Scripted;
use fuego_core::politics::{CampaignGame, Item, Size, Windfall, joining_chance};
use fuego_core::rules::{Allegiance, Morale, PoliticsRules};
use fuego_core::{Campaign, Choice, Contest, Decision, Event};
use fuego_scenario::{Changes, Scenario};
use fuego_table::{Purpose, Stream};

use crate::drill::*;

/// The dice that draw a card.
const RED_KING: &str = "111";
const BLACK_KING: &str = "121";
const PLAIN: &str = "211";

fn campaign(settings: &[&str]) -> &'static Arc<Campaign> {
    let Contest::Politics(campaign) = Scenario::load("politics", &Changes::set(settings)).unwrap().contest else {
        panic!()
    };
    Box::leak(Box::new(campaign))
}

fn rules() -> &'static PoliticsRules {
    &campaign(&[]).rules.politics
}

/// One turn, with a faction at +3 and another, at 0, to throw cards away on.
fn turn(sites: &str, republicans: u8, hands: &[([&str; 3], [u8; 3])], rolls: &str) -> Vec<Event> {
    let factions = "politics.unaligned={ courted = { leaning = 3 }, other = { leaning = 0 } }";
    let seats = format!("side.republic.seats={republicans}");
    let campaign = campaign(&[
        factions,
        &format!("politics.site={{ {sites} }}"),
        "politics.turns=1",
        &seats,
        "side.rebels.seats=1",
    ]);
    let cards: String = hands.iter().flat_map(|(cards, _)| *cards).collect();
    let (mut dice, mut events) = (Scripted::new(&(cards + rolls)), Vec::new());
    let mut game = CampaignGame::new(campaign.clone(), &mut dice, &mut events);
    for &(_, [first, second, third]) in hands {
        game.apply([first, second, third, 0], &mut dice, &mut events).unwrap();
    }
    assert!(dice.left_over() == 0 && game.outcome().is_some());
    events
}

fn leanings(events: &[Event]) -> Vec<i16> {
    events
        .iter()
        .filter_map(|event| if let Event::Leaning { leaning, .. } = event { Some(*leaning) } else { None })
        .collect()
}

const CANCELLING: [([&str; 3], [u8; 3]); 2] = [([PLAIN; 3], [1; 3]); 2];

#[test]
fn p1_p2_the_game_has_three_seats_a_side_seven_factions_and_five_sites() {
    let politics = &campaign(&[]).politics;
    assert_eq!((politics.seats, politics.sites.len()), ([3, 3], 5));
    assert_eq!(Vec::from_iter(politics.factions.iter().map(|faction| faction.leaning)), [3, 2, 2, 0, -1, -3, -3]);
    assert_eq!(leanings(&turn("", 1, &CANCELLING, "111")), [3, 0]);
}

#[test]
fn p3_cards_come_from_one_pack_and_no_seat_sees_anothers() {
    let campaign = campaign(&["politics.site={}"]);
    // Always the top card: the six red pictures, and then the black.
    let mut dice = Scripted::new(&RED_KING.repeat(9));
    let mut games =
        [0; 2].map(|_| CampaignGame::new(campaign.clone(), &mut Scripted::new(&RED_KING.repeat(3)), &mut ()));
    assert!(games[0].apply([0, 7, 0, 0], &mut dice, &mut ()).is_err());
    games[0].apply([0; 4], &mut dice, &mut ()).unwrap();
    games[1].apply([5; 4], &mut dice, &mut ()).unwrap();
    assert_eq!(format!("{:?}", games[0].view(RED)), format!("{:?}", games[1].view(RED)));
    assert_eq!(games[0].view(RED).hand(), [2, 2, 2]);
    games[0].apply([0; 4], &mut dice, &mut ()).unwrap();
    assert_eq!(games[0].view(RED).hand(), [1, 1, 1]);
}

#[test]
fn p4_a_picture_card_counts_two_for_the_side_of_its_colour() {
    let hands = [([RED_KING, BLACK_KING, PLAIN], [0; 3]), ([RED_KING, BLACK_KING, PLAIN], [1; 3])];
    assert_eq!(leanings(&turn("", 1, &hands, &"1".repeat(11))), [7, -4]);
}

#[test]
fn p5_the_radio_works_for_its_owner_and_the_church_only_for_the_nationalists() {
    for (site, after) in [
        ("'radio', owner = 'rebels'", [2, -1]),
        ("'church', owner = 'rebels'", [2, -1]),
        ("'church', owner = 'republic'", [3, 0]),
    ] {
        assert_eq!(leanings(&turn(&format!("site = {{ type = {site} }}"), 1, &CANCELLING, "111")), after);
    }
}

#[test]
fn p6_the_worked_example_comes_to_plus_five() {
    let hands = [([PLAIN; 3], [0; 3]), ([PLAIN; 3], [0, 1, 1]), ([PLAIN, BLACK_KING, PLAIN], [0, 0, 1])];
    assert_eq!(leanings(&turn("radio = { type = 'radio', owner = 'republic' }", 2, &hands, "11111 11"))[0], 5);
}

#[test]
fn p7_p12_a_faction_joins_on_two_sixes_and_the_side_that_gains_more_wins() {
    let outcome = |rolls| match turn("", 1, &CANCELLING, rolls).pop() {
        Some(Event::Over(outcome)) => (outcome.winner, outcome.points),
        _ => panic!(),
    };
    assert_eq!(
        [outcome("655"), outcome("616 23"), outcome("666 66 45 55 11")],
        [(None, [0, 0]), (Some(RED), [6, 0]), (Some(RED), [8, 0])]
    );
    for (dice, chance) in [(1, 0.0), (2, 1.0 / 36.0), (5, 0.1962), (10, 0.5155)] {
        assert!((joining_chance(dice, 2) - chance).abs() < 5e-5);
    }
}

/// The exact chance of each size, by adding up the ways of using each extra until a number of bases is rolled.
fn exact_sizes(so_far: Size, chance: f64, sizes: &mut BTreeMap<Size, f64>) {
    let extras = [
        (if so_far.hmgs < 1 { 1.0 } else { 0.0 }, Size { hmgs: so_far.hmgs + 1, ..so_far }),
        (if so_far.lmgs < 2 { 5.0 } else { 0.0 }, Size { lmgs: so_far.lmgs + 1, ..so_far }),
        (if so_far.trucks < 1 { 4.0 } else { 0.0 }, Size { trucks: so_far.trucks + 1, ..so_far }),
    ];
    let all_ways = 26.0 + extras.iter().map(|(ways, _)| ways).sum::<f64>();
    for (bases, ways) in (2..).zip([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 5.0]) {
        *sizes.entry(Size { bases, ..so_far }).or_default() += chance * ways / all_ways;
    }
    extras
        .into_iter()
        .filter(|&(ways, _)| ways > 0.0)
        .for_each(|(ways, more)| exact_sizes(more, chance * ways / all_ways, sizes));
}

#[test]
fn p8_a_platoons_size_has_its_limits_and_its_exact_distribution() {
    let rules = rules();
    let size = Size::roll(rules, &mut Scripted::new("66 66 55 56 64 45 36 44"));
    assert_eq!(size, Size { bases: 8, lmgs: 2, hmgs: 1, trucks: 1 });
    let (mut exact, mut dice, mut counts) =
        (BTreeMap::new(), Stream::new(0, 0, Purpose::Dice), BTreeMap::<Size, f64>::new());
    exact_sizes(Size::default(), 1.0, &mut exact);
    let rolls = 400_000;
    (0..rolls).for_each(|_| *counts.entry(Size::roll(rules, &mut dice)).or_default() += 1.0);
    assert!(exact.len() == 84 && counts.keys().all(|size| exact.contains_key(size)));
    let deviation = |(size, chance): (&Size, &f64)| {
        let expected = chance * f64::from(rolls);
        (counts.get(size).unwrap_or(&0.0) - expected).powi(2) / expected
    };
    // The 99.9% point of chi-squared with 83 degrees of freedom.
    assert!(exact.iter().map(deviation).sum::<f64>() < 128.6);
}

#[test]
fn p11_a_supply_point_gives_its_holder_something_on_a_five() {
    let item = |dice| Item::roll(rules(), &mut Scripted::new(dice)).map(|item| item.key(rules()));
    let expected = [None, Some("hmg"), Some("armoured-truck"), Some("field-gun"), Some("t-26"), Some("ft-17")];
    assert_eq!(["4", "5 2", "6 3", "5 4", "5 5 1", "6 6 6"].map(item), expected);
    let sites = "port = { type = 'supply', owner = 'none' }, factory = { type = 'supply', owner = 'rebels' }";
    let windfall = Windfall::Supplies { site: 1, side: BLUE, item: Item(0) };
    assert!(turn(sites, 1, &CANCELLING, "111 5 1").contains(&Event::Windfall { turn: 1, windfall }));
}

/// The clock has just ended the first turn of a battle. Red holds a factory, and both seats have laid their cards
/// on the one faction, which is Anarchist.
fn over_a_battle(leaning: i8, rolls: &str) -> Drill {
    let setup = battle("Rifle", "Rifle").set("ruleset=fuego-cruzado").area("building", (10, 10)).clock("09:00", 2);
    let setup = ["side.red.army=republican", "side.blue.army=nationalist", "side.red.seats=1", "side.blue.seats=1"]
        .into_iter()
        .fold(setup, Setup::set);
    let politics = format!(
        "politics={{ site.factory = {{ type = 'supply', feature = 'building1' }}, unaligned.cnt = {{ leaning = {leaning}, allegiance = 'anarchist', at = [38, 22] }} }}"
    );
    let mut drill = setup.set(&politics).face_off();
    drill.pass("").pass("5").pass("").pass(&format!("6 {}", PLAIN.repeat(3)));
    assert_eq!((drill.game.pending(), drill.game.decider()), (Decision::Cards, RED));
    drill.play(Choice::Cards([0; 4]), &PLAIN.repeat(3)).play(Choice::Cards([0; 4]), rolls);
    drill
}

#[test]
fn p10_p13_recruits_start_at_their_flag_and_a_party_new_to_the_republic_costs_it() {
    let drill = over_a_battle(2, "66 55 11 5 1");
    assert_eq!((drill.count(RED), drill.at("r PC (cnt"), drill.game.fate_rolls(BLUE)), (1 + 4 + 1, (38, 22), 3));
    let (recruit, (x, y)) = (drill.stand("r Rifle 1 (cnt"), drill.at("r HMG (supplied"));
    assert!(drill.game.morale(recruit) == Morale::Green && (x - 10).abs() + (y - 10).abs() <= 4);

    let mut drill = over_a_battle(-2, "66 11 1");
    assert_eq!([drill.count(BLUE), drill.pass("").count(BLUE)], [1, 4], "they wait for their side's initiative");
    assert_eq!(
        (drill.game.stand(drill.stand("b PC (cnt")).allegiance, drill.game.fate_rolls(RED)),
        (Allegiance::RegularArmy, 1)
    );
}

#[test]
fn p9_a_trucks_quality_is_rolled_when_it_first_fires() {
    let mut drill = over_a_battle(2, "66 45 11 1");
    drill.fire("r Armoured Truck (cnt", "b Rifle", "5 661").fire("r Armoured Truck (cnt", "b Rifle", "111");
    assert_eq!(drill.game.morale(drill.stand("r Armoured Truck (cnt")), Morale::Veteran);
}
