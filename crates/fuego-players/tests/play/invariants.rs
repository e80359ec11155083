//! What must hold in every game, whoever plays it.

use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Decision, Ending, Event, Field, Game, Side, StandId, Stands};
use fuego_players::{NewPlayer, Style, fortified_field};
use fuego_scenario::{Changes, Scenario, library};
use fuego_table::{Facing, Purpose, Stream};

use crate::seat::Seat;

/// It has what no built-in has: sectors, contours, a bunker with sides and hidden wire.
const TOWN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/town.toml");

fn players<const W: usize>(styles: &[Style; 2], index: u64) -> [Seat<W>; 2]
where
    Style: NewPlayer<W>,
{
    Side::BOTH.map(|side| {
        let mut player = Seat::new(&styles[side]);
        player.begin(Stream::new(0, index, [Purpose::FirstPlayer, Purpose::SecondPlayer][side]));
        player
    })
}

/// Plays a game, checking the state after every choice.
fn play<const W: usize>(field: &Field, styles: &[Style; 2], index: u64) -> Ending
where
    Style: NewPlayer<W>,
{
    let (mut dice, mut events) = (Stream::new(0, index, Purpose::Dice), Vec::new());
    let mut game = Game::<W>::new(field, &mut dice, &mut events);
    let mut players = players(styles, index);
    let (mut on_table, mut aboard, mut lost) = (Stands::<W>::NONE, Stands::NONE, [0, 0]);
    while game.outcome().is_none() {
        let side = game.decider();
        let choice = game.show(side, |view| players[side].choose(view));
        game.apply(choice, &mut dice, &mut events).unwrap_or_else(|rule| panic!("game {index}: {choice:?}: {rule}"));
        for event in events.drain(..) {
            match event {
                Event::Deployed { stand, .. } => {
                    assert!(!on_table.has(stand));
                    on_table.insert(stand);
                }
                Event::Killed { stand, .. } => {
                    assert!((on_table | aboard).has(stand), "{event:?}");
                    on_table.remove(stand);
                    lost[game.stand(stand).side] += 1;
                }
                Event::Exits { stand, .. } | Event::Removed { stand } => on_table.remove(stand),
                Event::Boards { stand, vehicle, .. } if stand != vehicle => {
                    (on_table, aboard) = (on_table.without(stand), aboard.with(stand))
                }
                Event::Alights { stand, .. } => (on_table, aboard) = (on_table.with(stand), aboard.without(stand)),
                Event::Crewed { stand, squad, .. } => on_table = on_table.without(squad).with(stand),
                Event::PcReplaced { pc, by } if game.stand(by).is_fighting() => {
                    on_table = on_table.without(by).with(pc)
                }
                _ => {}
            }
        }
        let alive = game.alive(Side::First) | game.alive(Side::Second);
        assert_eq!(alive, on_table, "stands are conserved");
        assert!(!alive.meets(game.dead()) && !game.pinned().meets(game.suppressed()));
        assert!((game.pinned() | game.suppressed() | game.hidden() | game.no_fire() | game.hugging()).within(alive));
        assert!(game.hidden().iter().all(|stand| game.table[game.spot(stand)].feature.is_some()), "H1");
        let elsewhere =
            [game.spare(), game.parked(), game.exited(), game.coming(Side::First), game.coming(Side::Second)];
        assert!(
            elsewhere.iter().all(|&stands| !stands.meets(alive)) && (game.mounted() | game.hung_up()).within(alive)
        );
        let outdoors = (alive & game.roster().vehicles.fit()) | game.mounted();
        assert!(outdoors.iter().all(|stand| !game.table[game.spot(stand)].structure), "V3, S3");
        assert!(alive.iter().all(|stand| !game.is_burnt(game.spot(stand))), "S7");
        if game.initiatives() == 1 && game.actions() == 0 && field.battle.is_ambush() {
            let is_alone = |stand| game.at(game.alive(Side::Second), game.spot(stand)).is_empty();
            assert!(game.alive(Side::First).iter().all(is_alone), "AA8: no spot holds stands of both sides");
        }
        if game.pending() == Decision::Act {
            assert!(game.contact().is_empty() && !game.no_fire().meets(game.alive(game.phasing())));
        }
    }
    let outcome = game.outcome().unwrap();
    assert_eq!(outcome.losses, lost);
    outcome.ending
}

fn field<'a>(battle: &'a Battle, styles: &[Style; 2], table: u64) -> Field<'a> {
    fortified_field(battle, styles.each_ref(), 0, table)
}

fn play_many(battle: &Battle, styles: [Style; 2], games: u64) {
    let play = if battle.roster.stands.len() <= 64 { play::<1> } else { play::<WIDEST> };
    for table in 0..games.div_ceil(4) {
        let field = field(battle, &styles, table);
        for index in 4 * table..games.min(4 * table + 4) {
            assert_ne!(play(&field, &styles, index), Ending::Unfinished);
        }
    }
}

fn load(name: &str, settings: &[&str]) -> Scenario {
    Scenario::load(name, &Changes::set(settings)).unwrap_or_else(|problem| panic!("{}", problem.summary()))
}

fn built_in_battles() -> Vec<Battle> {
    let names = library::names(library::SCENARIOS).chain([TOWN]);
    names.filter_map(|name| load(name, &[]).contest.battle().cloned()).collect()
}

#[test]
fn random_play_keeps_the_invariants_in_every_built_in() {
    for battle in built_in_battles() {
        play_many(&battle, [Style::Random, Style::Random], 200);
    }
}

#[test]
fn every_player_makes_only_legal_choices_in_every_built_in() {
    for battle in built_in_battles() {
        for style in Style::ALL.map(|(style, ..)| style) {
            let (style, games) = if matches!(style, Style::Search(_)) { (Style::Search(8), 1) } else { (style, 12) };
            play_many(&battle, [style.clone(), Style::Random], games);
            play_many(&battle, [Style::Standard, style], games);
        }
    }
}

#[test]
fn the_other_reading_of_every_rule_plays_too() {
    let flips =
        load("mirror", &[]).ruleset.settings().into_iter().filter(|setting| setting.key.split('.').count() == 2);
    let mut settings: Vec<String> =
        flips.filter_map(|setting| Some(format!("rules.{}={}", setting.key, !setting.value.as_bool()?))).collect();
    settings.extend(
        [
            "hand_of_fate.mode=auto-pin",
            "hand_of_fate.per_move=3",
            "table.spacing=2",
            "table.spacing=8",
            "table.crowd=1",
            "fire.friends_block=all",
            "fire.nearest_from=any-firer",
            "hidden.fire_reveals=on-a-1",
            "initiative.moves=2",
            "initiative.close_combats=1",
            "morale.break_at=30",
            "morale.test_below=70;morale.test_failure=by-margin",
            "morale.break_at=30;morale.break_unit=company",
        ]
        .map(|rule| format!("rules.{}", rule.replace(';', ";rules."))),
    );
    for setting in &settings {
        for name in ["village", "african-ambush-commandos", "tankette-attack", "night-dinamiteros", TOWN] {
            let scenario = load(name, &Vec::from_iter(setting.split(';')));
            play_many(scenario.contest.battle().unwrap(), [Style::Random, Style::Standard], 4);
            play_many(scenario.contest.battle().unwrap(), [Style::Standard, Style::Random], 4);
        }
    }
}

#[test]
fn an_empty_table_plays() {
    for name in ["mirror", "african-ambush"] {
        let scenario = load(name, &["table={ size = [48, 48] }", "victory.objective=[]"]);
        for style in [Style::Standard, Style::Random] {
            play_many(scenario.contest.battle().unwrap(), [style.clone(), style], 8);
        }
    }
}

#[test]
fn the_largest_forces_play_on_the_largest_and_densest_table() {
    let force = "force=64 x Platoons: PC (+1), 3 x Rifle Squads";
    let table = "table={ size = [144, 96], generator = 'africa', feature_count = 599 }";
    let scenario =
        load("mirror", &[table, &format!("side.red.{force}"), &format!("side.blue.{force}"), "clock.length=30"]);
    let battle = scenario.contest.battle().unwrap();
    assert_eq!((battle.table(0, 0).layout.features.len(), battle.roster.stands.len()), (600, 512));
    play_many(battle, [Style::Standard, Style::Random], 1);
}

/// Follows a game with a second copy of each player, who is shown a twin of the true game in which the
/// enemy's hidden stands and minefields are somewhere else.
fn assert_no_peeking<const W: usize>(field: &Field, style: &Style, index: u64) -> usize
where
    Style: NewPlayer<W>,
{
    let styles = [style.clone(), style.clone()];
    let (mut dice, mut shuffle) = (Stream::new(0, index, Purpose::Dice), Stream::new(0, index, Purpose::Table));
    let mut game = Game::<W>::new(field, &mut dice, &mut ());
    let (mut players, mut twins) = (players::<W>(&styles, index), players::<W>(&styles, index));
    let features: Vec<_> = field.table.spot_ids().filter(|&spot| field.table[spot].feature.is_some()).collect();
    let mut differed = 0;
    while game.outcome().is_none() {
        let (side, mines) = (game.decider(), features[shuffle.below(features.len())]);
        let elsewhere = |_: &Game<W>, _: StandId| (features[shuffle.below(features.len())], Facing::new(shuffle.d6()));
        let mut twin = game.clone().show(side, |view| view.imagine(elsewhere, std::iter::repeat(mines)));
        differed +=
            usize::from(game.show(side, |view| view.unseen()).iter().any(|stand| twin.spot(stand) != game.spot(stand)));
        let choice = game.show(side, |view| players[side].choose(view));
        assert_eq!(twin.show(side, |view| twins[side].choose(view)), choice, "{style} in game {index}");
        assert_eq!(twin.check(choice), Ok(()), "what is legal must not depend on what is hidden");
        game.apply(choice, &mut dice, &mut ()).unwrap();
    }
    differed
}

#[test]
fn moving_hidden_enemies_and_mines_never_changes_a_choice() {
    let mined = load("african-ambush", &["side.portuguese.force=Command Team\n6 x Rifle\nMinefield"]);
    for battle in built_in_battles().iter().chain(mined.contest.battle()) {
        let hides = battle.is_ambush() || battle.deployments.iter().any(|deployment| deployment.hidden);
        let follow =
            if battle.roster.stands.len() <= 64 { assert_no_peeking::<1> } else { assert_no_peeking::<WIDEST> };
        for (style, games) in [(Style::Standard, 12), (Style::Random, 6), (Style::Search(8), 2)] {
            let styles = [style.clone(), style.clone()];
            let differed: usize = (0..games).map(|index| follow(&field(battle, &styles, index), &style, index)).sum();
            assert!(differed > 10 || !hides, "the twin games hardly differed");
        }
    }
}
