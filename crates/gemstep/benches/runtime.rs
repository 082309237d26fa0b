//! What a tick costs for each agent, in each kind of work, among few agents and among many.

use criterion::{BenchmarkId, Criterion, Throughput};
use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Model, Setup, Simulation};
use serde_json::json;

const BODY: &str = "addFeature Costume\naddFeature Physics\naddFeature Population";
const BEE: &str = "addProp n Number 0\naddFeature Touches\naddFeature Vision\naddFeature Movement
featCall Movement setRandomDirection\nfeatProp Movement distance setTo 3
featProp Movement movementType setTo 'wander'";

/// A name, and what each bee does in INIT and in UPDATE.
const WORK: &[(&str, &str, &str)] = &[
    ("script", "", "exprPush {{ (agent.getProp('n').value * 75 + 74) % 65537 }}\npropPop n"),
    ("close", "", "when Bee isCloseTo Flower [[\nprop n add 1\n]]"),
    (
        "touch",
        "featCall Touches monitor Flower b2b",
        "when Bee touches Flower [[\nprop n add 1\n]]",
    ),
    ("vision", "featCall Vision monitor Flower", "when Bee sees Flower [[\nprop n add 1\n]]"),
    ("seek", "featCall Movement seekNearest Flower", ""),
    ("crowd", "prop x setToRnd -5 5\nprop y setToRnd -5 5\nfeatCall Movement seekNearest Bee", ""),
    (
        "births",
        "prop n setToRnd 0 9",
        "prop n add 1\nifProp n greaterThan 9 [[
featCall Population createCharacter Bee\nfeatCall Population removeCharacter\n]]",
    ),
];

/// Bees and flowers, on a stage that gives each agent 80 x 80.
fn model(init: &str, update: &str, agents: usize) -> Model {
    let wall = 40.0 * (agents as f64).sqrt();
    let bee = format!("# BLUEPRINT Bee\n{BODY}\n{BEE}\n{init}\n# PROGRAM UPDATE\n{update}");
    let project = json!({
        "metadata": {"top": -wall, "right": wall, "bottom": wall, "left": -wall, "wrap": [true]},
        "blueprints": [
            {"name": "Bee", "scriptText": bee},
            {"name": "Flower", "scriptText": format!("# BLUEPRINT Flower\n{BODY}")},
        ],
    });
    Model::compile(&Source::new("bench.gemprj", project.to_string())).unwrap().value
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for &(name, init, update) in WORK {
        let mut group = criterion.benchmark_group(name);
        for agents in [1_000, 100_000] {
            let model = model(init, update, agents);
            let spawn = ["Bee", "Flower"].map(|name| (name.to_owned(), agents / 2)).to_vec();
            let mut simulation =
                Simulation::new(&model, &Setup { spawn, ..Setup::default() }).unwrap();
            group.throughput(Throughput::Elements(agents as u64));
            group.bench_function(BenchmarkId::from_parameter(agents), |bencher| {
                bencher.iter(|| simulation.step().unwrap())
            });
        }
    }
    criterion.final_summary();
}
