//! Real worlds, with the results of the original programs.

use dslc_boilerplate::ast::Ast;
use dslc_boilerplate::{Budget, FillMode, Pos, Program, Simulation, World};
use serde_json::{Value, json};

use crate::scenario::{Act, Frame, Script, Turn, in_node};
use crate::support::{corpus, corpus_folder, world};

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// Plays a script natively, and under Node in every fill mode, with the default budget and with none.
fn every_way(world: &World, script: &Script) -> Vec<(String, Vec<Frame>)> {
    let (mut results, mut names, mut expressions) = (Vec::new(), Vec::new(), Vec::new());
    for budget in [Budget::default(), Budget::NONE] {
        let program = Program::with_budget(world, budget).unwrap();
        results.push((format!("native, {budget:?}"), script.natively(&program)));
        for mode in [FillMode::All, FillMode::Shuttles, FillMode::Engines] {
            names.push(format!("{mode:?}, {budget:?}"));
            expressions.push(script.expression(&program, Some(mode)));
        }
    }
    results.extend(names.into_iter().zip(in_node(&expressions)));
    results
}

fn classic_worlds() -> impl Iterator<Item = (String, World, Value)> {
    corpus_folder("classic", 32).into_iter().map(|(name, text)| {
        let expected = value(&corpus(&format!("classic-expected/{name}")));
        (name, world(&text), expected)
    })
}

#[test]
#[ignore = "needs the corpus"]
fn classic_worlds_have_the_originals_analysis() {
    for (name, world, expected) in classic_worlds() {
        let ast = Ast::of(&world).unwrap();
        let shuttles = ast.shuttles.iter().map(|shuttle| {
            let states: Vec<_> = shuttle.states.iter().map(|state| [state.dx, state.dy]).collect();
            json!({"type": shuttle.kind, "initial": shuttle.initial, "states": states})
        });
        assert_eq!(shuttles.collect::<Value>(), expected["shuttles"], "{name}");
        assert_eq!(ast.regions.len(), expected["regions"], "{name}");
        assert_eq!(ast.engines.len(), expected["engines"], "{name}");
    }
}

#[test]
#[ignore = "needs the corpus and Node"]
fn classic_worlds_have_the_originals_pressures_and_steps() {
    for (name, world, expected) in classic_worlds() {
        let open =
            world.cells().filter(|(.., cell)| matches!(cell.name(), "nothing" | "thinsolid"));
        let places: Vec<Pos> = open.map(|(_, pos, _)| pos).collect();
        let steps = expected["trace"].as_array().unwrap().len() - 1;
        let mut script = Script::watching(steps, places.iter().map(|&pos| (pos, 0)).collect());
        script.turns[1..].iter_mut().for_each(|turn| turn.look = false);

        for (way, frames) in every_way(&world, &script) {
            let pressures = places.iter().zip(frames[0].pressures.as_ref().unwrap());
            let pressures = pressures.filter(|&(_, &pressure)| pressure != 0);
            let pressures: Value =
                pressures.map(|(pos, &pressure)| (pos.to_string(), pressure)).collect();
            assert_eq!(pressures, expected["pressure"], "{name}, {way}");
            let trace: Value = frames.into_iter().map(|frame| frame.states).collect();
            assert_eq!(trace, expected["trace"], "{name}, {way}");
        }
    }
}

#[test]
#[ignore = "needs the corpus and Node"]
fn steam_worlds_take_the_originals_steps() {
    for (name, trace) in corpus_folder("steam", 40) {
        let expected: Vec<_> = trace.lines().map(value).collect();
        let (world, script) = (world(&trace), Script::watching(expected.len() - 1, Vec::new()));
        let plain = ("plain".to_owned(), script.on_plain(&world));
        for (way, frames) in every_way(&world, &script).into_iter().chain([plain]) {
            let grids: Vec<_> = frames.into_iter().flat_map(|frame| frame.grid).collect();
            assert_eq!(grids, expected, "{name}, {way}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn image_saves_take_the_steps_of_their_traces() {
    for (name, save) in corpus_folder("steam-saves", 2) {
        let expected: Vec<_> = corpus(&format!("steam/{name}l")).lines().map(value).collect();
        let program = Program::new(&world(&save)).unwrap();
        let frames = Script::watching(expected.len() - 1, Vec::new()).natively(&program);
        assert_eq!(
            frames.into_iter().flat_map(|frame| frame.grid).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
    }
}

/// The CPU stands still unless one of its inputs is flipped, which happens before every eighth step.
/// The flips must be scripted as states, so the native engine plays them first.
#[test]
#[ignore = "needs the corpus and Node"]
fn the_driven_cpu_computes_what_the_original_does() {
    let expected = value(&corpus("bench/cpu-driven.expected.json"));
    let cpu = world(&corpus("classic/cpu.json"));
    let program = Program::new(&cpu).unwrap();
    let mut simulation = Simulation::new(&program);
    let (mut script, mut random) = (Script::default(), 1_u32);
    for step in (4..=1_000_000_usize).step_by(4) {
        let mut acts = Vec::new();
        if step % 8 == 4 {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let shuttle = [0, 0, 0, 6, 60, 61, 62, 63][random as usize >> 29];
            let state = simulation.states()[shuttle] ^ 1;
            simulation.set_state(shuttle.into(), state).unwrap();
            acts.push(Act::Set { shuttle, state });
        }
        simulation.step_by(4);
        if let Some(states) = expected.get(step.to_string()) {
            assert_eq!(digits(simulation.states()), *states, "step {step}");
        }
        if step <= 10_000 {
            script.turns.push(Turn { acts, steps: 4, look: false });
        }
    }
    for (way, frames) in every_way(&cpu, &script) {
        for step in [100, 1000, 10_000] {
            assert_eq!(
                digits(&frames[step / 4 - 1].states),
                expected[step.to_string()],
                "step {step}, {way}"
            );
        }
    }
}

fn digits(states: &[u32]) -> String {
    states.iter().map(u32::to_string).collect()
}
