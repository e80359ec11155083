//! Games per second on one thread, tables included, and the cost of a table alone.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fuego_batch::{Length, Lineup, Match, run};
use fuego_scenario::{Changes, Scenario};

fn load(name: &str) -> Scenario {
    Scenario::load(name, &Changes::default()).expect("it is built in")
}

fn games(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can start");
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, games) in [("duel", 100_000), ("african-ambush", 1024), ("anarchist-matchup", 256), ("village", 256)] {
        let (scenario, lineup) = (load(name), Lineup::default());
        let played = Match { contest: &scenario.contest, lineup: &lineup, seed: 0 };
        group.throughput(Throughput::Elements(games));
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| run(&played, Length::Games(games), &mut ())))
        });
    }
}

fn tables(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tables");
    group.sample_size(10).throughput(Throughput::Elements(32));
    for name in ["african-ambush", "mirror"] {
        let scenario = load(name);
        let battle = scenario.contest.battle().expect("it is a battle");
        group.bench_function(name, |bencher| {
            bencher.iter(|| (0..32).for_each(|number| drop(black_box(battle.table(0, number)))))
        });
    }
}

criterion_group!(benches, games, tables);
criterion_main!(benches);
