//! What a replay and a picture cost, beside the plain run that they show.

use criterion::{BenchmarkId, Criterion, Throughput};
use dslc_diagnostics::Source;
use dslc_gemstep::render::{self, Replay, Scene};
use dslc_gemstep::runtime::{Model, Setup, Simulation};

const TICKS: u64 = 100;
const BEE: &str = "# BLUEPRINT Bee
addProp age Number 0\naddFeature Costume\naddFeature Graphing\naddFeature Movement
featCall Movement setRandomDirection\nfeatProp Movement movementType setTo 'wander'
# PROGRAM UPDATE\nprop age add 0.1";

/// Shows `observe` the state after setup and after each tick.
fn run(model: &Model, agents: usize, mut observe: impl FnMut(&Simulation)) -> Simulation {
    let setup = Setup { spawn: vec![("Bee".to_owned(), agents)], ..Setup::default() };
    let mut simulation = Simulation::new(model, &setup).unwrap();
    observe(&simulation);
    while simulation.tick() < TICKS && simulation.step().unwrap() {
        observe(&simulation);
    }
    simulation
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let model = Model::compile(&Source::new("bee.gemscript", BEE)).unwrap().value;
    let mut group = criterion.benchmark_group("render");
    for agents in [300, 3_000] {
        group.throughput(Throughput::Elements(agents as u64));
        group.bench_function(BenchmarkId::new("plain run", agents), |bencher| {
            bencher.iter(|| run(&model, agents, |_| {}).tick())
        });
        group.bench_function(BenchmarkId::new("replay", agents), |bencher| {
            bencher.iter(|| {
                let mut replay = Replay::new(Scene::new(&model, None));
                let simulation = run(&model, agents, |now| replay.record(now).unwrap());
                replay.finish(&simulation, "Bees", "").unwrap()
            })
        });
        let simulation = run(&model, agents, |_| {});
        let mut scene = Scene::new(&model, None);
        group.bench_function(BenchmarkId::new("a frame as JSON", agents), |bencher| {
            bencher.iter(|| serde_json::to_string(&scene.frame(&simulation)).unwrap())
        });
        group.bench_function(BenchmarkId::new("svg", agents), |bencher| {
            bencher.iter(|| render::svg(&mut scene, &simulation, "Bees", "").unwrap())
        });
    }
    group.finish();
    criterion.final_summary();
}
