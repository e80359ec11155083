//! Games per second of each kind, on one thread, tables included.

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fuego_batch::{Length, Lineup, Match, run};
use fuego_scenario::{Changes, Scenario};

fn games(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can start");
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let sizes = [
        ("duel", 500_000),
        ("politics", 10_000),
        ("african-ambush", 1024),
        ("mirror", 256),
        ("village", 256),
        ("tankette-attack", 256),
        ("raid", 256),
    ];
    for (name, games) in sizes {
        let (scenario, lineup) =
            (Scenario::load(name, &Changes::default()).expect("it is built in"), Lineup::default());
        let played = Match { contest: &scenario.contest, lineup: &lineup, seed: 0 };
        group.throughput(Throughput::Elements(games));
        group.bench_function(name, |bencher| {
            bencher.iter(|| pool.install(|| run(&played, Length::Games(games), &mut ())))
        });
    }
}

criterion_group!(benches, games);
criterion_main!(benches);
