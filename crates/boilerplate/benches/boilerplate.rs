//! Times each job of the library, on a field of small busy machines and on a crowded room.

#![allow(missing_docs, reason = "criterion's macros make a public function")]

use std::io::sink;

use criterion::{Criterion, criterion_group, criterion_main};
use dslc_boilerplate::ast::Ast;
use dslc_boilerplate::render::{self, Animation, View};
use dslc_boilerplate::{Budget, Inputs, JsOptions, Program, Rules, Simulation, World};

/// Two valves that drive one another.
const CLOCK: [&str; 5] =
    ["##-#+####+#-##", "xSssS.#xSssS.#", "x##xbbxx##x###", "xxxbbbbbxxx###", "##############"];

/// Four hundred clocks.
fn field() -> String {
    CLOCK.map(|row| row.repeat(20) + "\n").concat().repeat(20)
}

/// Twenty rows of shuttles that an engine shoves along.
fn room() -> String {
    format!("+{}\n#{}\n", "S..".repeat(20), ".".repeat(60)).repeat(20)
}

fn world(text: &str, rules: Rules) -> World {
    World::parse_with(text, Some(rules)).unwrap().value
}

fn files(criterion: &mut Criterion) {
    let drawing = field();
    let [classic, steam] = [Rules::Classic, Rules::Steam].map(|rules| world(&drawing, rules));
    let [flat, layered] = [&classic, &steam].map(|world| serde_json::to_string(world).unwrap());
    let program = Program::new(&classic).unwrap();
    let inputs: String =
        (0..10_000).map(|line| format!("{} set {} 1\n", line * 8, line % 800)).collect();

    let mut group = criterion.benchmark_group("files");
    for (form, text) in [("drawing", &drawing), ("flat", &flat), ("layered", &layered)] {
        group.bench_function(format!("read {form}"), |bench| bench.iter(|| World::parse(text)));
    }
    group.bench_function("write flat", |bench| bench.iter(|| classic.write_json(sink())));
    group.bench_function("read inputs", |bench| bench.iter(|| Inputs::parse(&inputs, &program)));
}

fn compiling(criterion: &mut Criterion) {
    let field = world(&field(), Rules::Classic);
    let program = Program::new(&field).unwrap();
    let mut group = criterion.benchmark_group("compiling");
    group.bench_function("program", |bench| bench.iter(|| Program::new(&field)));
    group.bench_function("JavaScript", |bench| {
        bench.iter(|| program.write_js(&JsOptions::default(), sink()))
    });
    group.bench_function("ast", |bench| bench.iter(|| Ast::of(&field)));
}

fn stepping(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("100 steps");
    for (name, world, budget) in [
        ("clocks", world(&field(), Rules::Classic), Budget::default()),
        ("clocks by events", world(&field(), Rules::Classic), Budget::NONE),
        ("room, classic", world(&room(), Rules::Classic), Budget::default()),
        ("room, steam", world(&room(), Rules::Steam), Budget::default()),
    ] {
        let program = Program::with_budget(&world, budget).unwrap();
        group.bench_function(name, |bench| bench.iter(|| Simulation::new(&program).step_by(100)));
    }
}

fn pictures(criterion: &mut Criterion) {
    let program = Program::new(&world(&field(), Rules::Classic)).unwrap();
    let (mut simulation, view) = (Simulation::new(&program), View::default());
    let mut group = criterion.benchmark_group("pictures");
    group
        .bench_function("SVG", |bench| bench.iter(|| render::svg(&mut simulation, view, "Clocks")));
    group.bench_function("PNG", |bench| bench.iter(|| render::png(&mut simulation, view)));
    group.bench_function("page", |bench| bench.iter(|| render::page(&simulation, None, "Clocks")));
    group.bench_function("4 frames of a GIF", |bench| {
        bench.iter(|| {
            let mut animation = Animation::new(&simulation, view, 4, 5.0).unwrap();
            for _ in 0..4 {
                simulation.step();
                animation.add(&mut simulation);
            }
            animation.finish()
        })
    });
}

criterion_group!(benches, files, compiling, stepping, pictures);
criterion_main!(benches);
