use fuego_batch::{
    Band, Fault, Group, Length, Lineup, Match, Observer, Progress, Record, Tally, Wave, record, run, win_rates,
};
use fuego_core::Action;
use fuego_players::{Style, Task};
use fuego_scenario::{Changes, Scenario};

#[derive(Default)]
struct Keeper(Vec<Record>);

impl Progress for Keeper {
    fn wants_records(&self) -> bool {
        true
    }
}

impl Observer for Keeper {
    type Error = Fault;

    fn keep(&mut self, wave: &Wave, _: &Tally) -> Result<(), Fault> {
        self.0.extend_from_slice(&wave.records);
        Ok(())
    }
}

fn load(name: &str) -> Scenario {
    Scenario::load(name, &Changes::default()).unwrap()
}

fn tally(scenario: &Scenario, seed: u64, length: Length, threads: usize) -> Tally {
    let played = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(|| run(&played, length, &mut ()))
        .unwrap()
}

#[test]
fn threads_change_nothing_and_the_seed_changes_the_checksum() {
    for (name, length) in
        [("duel", Length::Precision(0.02)), ("african-ambush", Length::Games(150)), ("village", Length::Games(70))]
    {
        let scenario = load(name);
        let one = tally(&scenario, 0, length, 1);
        assert!([2, 7].into_iter().all(|threads| tally(&scenario, 0, length, threads) == one));
        assert_ne!(tally(&scenario, 1, length, 2).checksum, one.checksum);
    }
}

#[test]
fn a_replay_is_the_game_that_the_batch_counted() {
    for (name, style) in [
        ("duel", Style::Standard),
        ("african-ambush", Style::Standard),
        ("mirror", Style::Standard),
        ("village", Style::Standard),
        ("tankette-attack", Style::Random),
        ("night-dinamiteros", Style::Standard),
        ("six-player-town", Style::Random),
        ("politics", Style::Standard),
        ("african-ambush", Style::Search(6)),
    ] {
        let (scenario, mut kept) = (load(name), Keeper::default());
        let played = Match { contest: &scenario.contest, lineup: &Lineup::both(style), seed: 3 };
        assert_eq!(run(&played, Length::Games(37), &mut kept).unwrap().games, 37);
        assert!(kept.0.iter().map(|record| record.game).eq(0..37));
        for record in kept.0 {
            assert_eq!(played.replay(record.game).unwrap().session.outcome(), Some(record.outcome), "{name}");
        }
    }
}

#[test]
fn weighing_luck_changes_no_game_and_is_the_same_on_any_threads_and_after_storing() {
    for name in ["african-ambush", "village", "call-for-help"] {
        let (scenario, pool) = (load(name), rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
        let played = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed: 0 };
        let mut weighed = record(&played, 40, &mut ()).unwrap();
        assert!(weighed.series.has_luck() && weighed == pool.install(|| record(&played, 40, &mut ())).unwrap());
        let wave = Wave { variant: 0, start: 0, tally: weighed.clone(), records: Vec::new() };
        assert!(Wave::from_bytes(&wave.to_bytes()).unwrap().tally == weighed);
        weighed.series.luck.clear();
        assert!(weighed == tally(&scenario, 0, Length::Games(40), 1), "{name}");
    }
}

#[test]
fn an_expert_prepares_alike_on_any_threads_and_for_a_replay_and_its_blocks_count_as_single_trials() {
    let (scenario, lineup) = (load("village"), Lineup::sides(Style::Expert, Style::Standard));
    let played = Match { contest: &scenario.contest, lineup: &lineup, seed: 3 };
    let (pool, mut kept) = (rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap(), Keeper::default());
    let counted = run(&played, Length::Games(32), &mut kept).unwrap();
    assert!(counted == pool.install(|| run(&played, Length::Games(32), &mut ())).unwrap());
    assert_eq!(played.replay(21).unwrap().session.outcome(), Some(kept.0[21].outcome));
    let unprepared = Match { lineup: &Lineup::default(), ..played };
    let plain = run(&unprepared, Length::Games(32), &mut ()).unwrap();
    let margin = |played, tally| win_rates(played, tally, &Band::default())[0].score.margin();
    assert!(counted.checksum != plain.checksum && margin(&played, &counted) > 2.0 * margin(&unprepared, &plain));
}

#[test]
fn a_turtle_never_moves_and_a_rush_does_so_more_than_standard() {
    let scenario = load("mirror");
    let [turtle, standard, rush] = [Style::Turtle, Style::Standard, Style::Rush].map(|style| {
        let played = Match { contest: &scenario.contest, lineup: &Lineup::sides(style, Style::Standard), seed: 0 };
        let tally = run(&played, Length::Games(48), &mut ()).unwrap();
        let count = |actions: &[Action]| actions.iter().map(|&action| tally.actions[0][action as usize]).sum::<u64>();
        let moves = count(&[Action::Move, Action::GroupMove, Action::Assault]);
        moves as f64 / count(&[Action::Fire, Action::FireGroup, Action::Crossfire]) as f64
    });
    assert!(turtle == 0.0 && rush > standard, "{turtle} {standard} {rush}");
}

#[test]
fn a_replay_tells_each_platoons_plan_when_it_changes_and_only_then() {
    let scenario = load("village");
    let plans = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed: 0 }.replay(1).unwrap().plans;
    let roster = scenario.contest.roster();
    for squad in roster.squads.iter().filter(|&squad| roster[squad].side == fuego_core::Side::First) {
        let own = Vec::from_iter(plans.iter().map(|plan| &plan.intention).filter(|each| each.stands.contains(&squad)));
        assert!(own[0].objective.is_some() || own[0].task == Task::Support, "{own:?}");
        assert!(own.windows(2).all(|pair| (pair[0].task, pair[0].objective) != (pair[1].task, pair[1].objective)));
    }
}

#[test]
fn a_precision_is_reached_and_covers_the_exact_answer() {
    let scenario = load("duel");
    let fuego_core::Contest::Exchange(exchange) = &scenario.contest else { unreachable!() };
    let played = Match { contest: &scenario.contest, lineup: &Lineup::default(), seed: 0 };
    let rate = win_rates(&played, &run(&played, Length::Precision(0.003), &mut ()).unwrap(), &Band::default())[0];
    assert!((0.002..=0.003).contains(&rate.score.margin()));
    assert!((rate.win_rate.value - exchange.solve().wins[0]).abs() < 1.7 * rate.win_rate.margin());
}

#[test]
fn breakdowns_add_up_and_a_style_can_follow_a_role() {
    let scenario = load("african-ambush");
    let lineup = Lineup { styles: [Style::Random, Style::Standard], by_role: true };
    let played = Match { contest: &scenario.contest, lineup: &lineup, seed: 0 };
    let rates = win_rates(&played, &run(&played, Length::Games(200), &mut ()).unwrap(), &Band::default());
    let games = |wanted: fn(Group) -> bool| {
        rates.iter().filter(|rate| wanted(rate.group)).map(|rate| rate.games()).sum::<u64>()
    };
    assert_eq!(
        [games(|group| matches!(group, Group::Sector(_))), games(|group| matches!(group, Group::Ambusher(_)))],
        [400, 400]
    );
    assert!(rates.iter().find(|rate| rate.group == Group::Role).unwrap().score.value < 0.2);
}

#[test]
fn standard_players_use_the_whole_game() {
    let tally = tally(&load("village"), 0, Length::Games(96), 2);
    use Action::*;
    for action in
        [Move, GroupMove, Reaction, FireGroup, Crossfire, Recon, Rally, Assault, IndirectFire, Smoke, HandOfFate]
    {
        assert!(tally.actions.iter().any(|counts| counts[action as usize] > 0), "{action:?}");
    }
}

#[test]
fn a_rectangle_written_as_a_polygon_plays_the_same_games() {
    let text = include_str!("../../../examples/town.toml");
    let rewritten = text
        .replace("at = [18, 9], size = [6, 4]", "polygon = [[15, 7], [15, 11], [21, 11], [21, 7]]")
        .replace("at = [18.5, 30], size = [9, 6]", "polygon = [[23, 33], [14, 33], [14, 27], [23, 27]]");
    let [drawn, traced] =
        [text, &rewritten].map(|text| Scenario::from_text("town", text, &Changes::default()).unwrap());
    assert!(rewritten.matches("polygon").count() == text.matches("polygon").count() + 2);
    assert!(tally(&drawn, 0, Length::Games(32), 2) == tally(&traced, 0, Length::Games(32), 2));
}

#[test]
fn a_modifier_that_never_applies_changes_no_game() {
    let town = |settings: &[&str]| {
        let scenario =
            Scenario::from_text("town", include_str!("../../../examples/town.toml"), &Changes::set(settings));
        tally(&scenario.unwrap(), 0, Length::Games(32), 2).checksum
    };
    assert_eq!(town(&["rules.modifier.idle={ roll = 'fire', when.night = true, dice = 1 }"]), town(&[]));
}
