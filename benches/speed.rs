//! Criterion benchmarks of each workload on one core: the real engine, with every metric on,
//! beside the plain loop.

mod plain;
mod workloads;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use oddsmith::{Experiment, Options};

fn engine_and_plain_loop(criterion: &mut Criterion) {
    for workload in &workloads::WORKLOADS {
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(3));

        let experiment =
            workload.experiment(&Options::new().trials(workload.engine_trials()).threads(1));
        group.throughput(Throughput::Elements(workload.engine_trials()));
        group.bench_function("oddsmith", |bench| {
            bench.iter(|| workload.headline(&experiment.run().expect("the spec can be played")));
        });
        group.throughput(Throughput::Elements(workload.trials));
        group.bench_function("plain loop", |bench| {
            bench.iter(|| (workload.plain)(workload.trials, 1))
        });
        group.finish();
    }
}

fn formula_and_plain_loop(criterion: &mut Criterion) {
    const TRIALS: u64 = 10_000_000;
    let spec = "kind = 'roll'\nengine = 'sample'\nroll = '4d6kh3'";
    let experiment = Experiment::parse(spec, &Options::new().trials(TRIALS).threads(1));
    let experiment = experiment.expect("the spec is valid");
    let mut group = criterion.benchmark_group("4d6kh3");
    group.throughput(Throughput::Elements(TRIALS)).sample_size(10);
    group.bench_function("oddsmith", |bencher| bencher.iter(|| experiment.run()));
    group.bench_function("plain", |bencher| bencher.iter(|| plain::ability::run(TRIALS, 1)));
}

fn own_game_and_plain_loop(criterion: &mut Criterion) {
    const TRIALS: u64 = 1 << 18;
    let options = Options::new().trials(TRIALS).threads(1);
    let experiment =
        Experiment::load(workloads::spec_path("d20-4v4"), &options).expect("it is valid");
    let mut group = criterion.benchmark_group("d20-4v4");
    group.throughput(Throughput::Elements(TRIALS)).sample_size(10);
    group.bench_function("oddsmith", |bencher| bencher.iter(|| experiment.run()));
    group.bench_function("plain", |bencher| bencher.iter(|| plain::d20::run(TRIALS, 1)));
}

criterion_group!(benches, engine_and_plain_loop, formula_and_plain_loop, own_game_and_plain_loop);
criterion_main!(benches);
