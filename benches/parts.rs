//! The parts of a run on their own: dice, tables and Parquet.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fuego_analysis::{Pairing, Source};
use fuego_batch::{Fault, Length, Lineup, Observer, Progress, Record, Tally, Wave, run};
use fuego_core::Roll;
use fuego_report::files::Folder;
use fuego_report::frames::GamesFile;
use fuego_scenario::{Changes, Scenario};
use fuego_table::{Purpose, Stream};

fn load(name: &str) -> Scenario {
    Scenario::load(name, &Changes::default()).expect("it is built in")
}

fn dice(criterion: &mut Criterion) {
    let (mut group, mut stream) = (criterion.benchmark_group("dice"), Stream::new(0, 0, Purpose::Dice));
    let rifle = Roll { dice: 3, hit_on: 5, penalty: 0, absorbed: 0 };
    group.throughput(Throughput::Elements(1));
    group.bench_function("seeding", |bencher| bencher.iter(|| Stream::new(0, black_box(7), Purpose::Dice)));
    group.bench_function("3d6 die by die", |bencher| bencher.iter(|| black_box(rifle).throw(&mut stream)));
    let mut stream = Stream::new(0, 0, Purpose::Dice);
    group.bench_function("12d6 in one draw", |bencher| bencher.iter(|| stream.triples()));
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

struct Records(Vec<Record>);

impl Progress for Records {
    fn wants_records(&self) -> bool {
        true
    }
}

impl Observer for Records {
    type Error = Fault;

    fn keep(&mut self, wave: &Wave, _: &Tally) -> Result<(), Fault> {
        self.0.extend_from_slice(&wave.records);
        Ok(())
    }
}

fn parquet(criterion: &mut Criterion) {
    const ROWS: u64 = 32_768;
    let duel = Pairing {
        case: None,
        variant: "base".to_owned(),
        contest: load("duel").contest,
        lineup: Lineup::default(),
        seed: 0,
    };
    let mut records = Records(Vec::new());
    run(&duel.as_match(), Length::Games(ROWS), &mut records).expect("the drill breaks no rule");
    let scratch = tempfile::tempdir().expect("there is a folder for temporary files");
    let folder = Folder::open(scratch.path().to_owned()).expect("it can be written");
    let source = Source { seed: 0, settings: String::new() };
    let mut file = GamesFile::create(&folder, std::slice::from_ref(&duel), &source).expect("it can be written");
    let mut group = criterion.benchmark_group("parquet");
    group.sample_size(10).throughput(Throughput::Elements(ROWS));
    group.bench_function("games", |bencher| bencher.iter(|| file.write(&duel, &records.0).expect("it can be written")));
}

criterion_group!(benches, dice, tables, parquet);
criterion_main!(benches);
