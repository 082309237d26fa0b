//! On random worlds, the native engine and the JavaScript do what the plain simulator does.

use dslc_boilerplate::{
    Budget, FillMode, Inputs, Pace, Pos, Program, Rules, ShuttleId, Simulation, World,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::plain::Plain;
use crate::random::{any_world, config, crowd, hall, large_world};
use crate::scenario::{Act, Frame, Script, Turn};
use crate::support::{corpus, json_line};

/// A world and a script that is legal in it. Its `Debug` can be pasted into a file.
#[derive(Clone)]
struct Case {
    world: World,
    script: Script,
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let turns = serde_json::to_string(&self.script.turns).unwrap();
        write!(
            f,
            "\n{}{}\n{turns}",
            dslc_boilerplate::Sketch::of(&self.world),
            json_line(&self.world)
        )
    }
}

/// Picks a shuttle and a state, or else a button and whether it is down.
type Wish = (bool, Index, Index);

fn case(worlds: impl Strategy<Value = World>, most_steps: u64) -> impl Strategy<Value = Case> {
    let turn = (vec(any::<Wish>(), 0..5), 0..=most_steps, any::<bool>());
    (worlds, vec(turn, 1..8)).prop_map(|(world, wishes)| {
        let mut plain = Plain::new(&world);
        let mut turns = Vec::new();
        for (wishes, steps, look) in wishes {
            let acts =
                wishes.into_iter().filter_map(|wish| grant(wish, &world, &mut plain)).collect();
            (0..steps).for_each(|_| plain.step());
            turns.push(Turn { acts, steps, look });
        }
        let rock = (Pos::new(99, 0), 0);
        Case { script: Script { turns, probes: plain.passages().chain([rock]).collect() }, world }
    })
}

fn grant((press, which, how): Wish, world: &World, plain: &mut Plain) -> Option<Act> {
    if press {
        let buttons: Vec<_> = world.cells().filter(|(.., cell)| cell.is_button()).collect();
        let (pos, down) = (buttons.get(which.index(buttons.len().max(1)))?.1, how.index(2) == 1);
        plain.set_button(pos, down);
        return Some(Act::Press { pos, down });
    }
    let count = Some(world.shuttles().len()).filter(|&count| count > 0)?;
    let shuttle = which.index(count);
    let states = plain.states(shuttle);
    let state = how.index(states.len());
    plain.place(shuttle, states[state]).then_some(Act::Set { shuttle, state: state as u32 })
}

/// Ample budgets, none at all, and some that run out part way through a world. The default is rare
/// because a debug build takes long to exhaust it.
fn budget() -> impl Strategy<Value = Budget> {
    prop_oneof![
        1 => Just(Budget::default()),
        20 => Just(Budget::new(32, 20_000)),
        15 => Just(Budget::NONE),
        10 => (0..5_u32, 0..2000_u32).prop_map(|(per_cell, spare)| Budget::new(per_cell, spare)),
    ]
}

fn fill_mode() -> impl Strategy<Value = Option<FillMode>> {
    select(&[None, Some(FillMode::All), Some(FillMode::Shuttles), Some(FillMode::Engines)])
}

fn cpu() -> impl Strategy<Value = World> {
    select(&[Rules::Classic, Rules::Steam]).prop_map(|rules| {
        World::parse_with(&corpus("classic/cpu.json"), Some(rules)).unwrap().value
    })
}

fn assert_agreement(
    program: &Program,
    script: &Script,
    fill_mode: Option<FillMode>,
) -> Result<(), TestCaseError> {
    let plain = script.on_plain(program.world());
    compare(script, &script.natively(program), &plain)?;
    compare(script, &script.in_quickjs(program, fill_mode), &plain)
}

/// Names the first difference, which is far easier to read than two lists of frames.
fn compare(script: &Script, ours: &[Frame], plain: &[Frame]) -> Result<(), TestCaseError> {
    prop_assert_eq!(ours.len(), plain.len());
    for (turn, (ours, plain)) in ours.iter().zip(plain).enumerate() {
        prop_assert_eq!(&ours.states, &plain.states, "states after turn {}", turn);
        let pressures = ours.pressures.iter().flatten().zip(plain.pressures.iter().flatten());
        for ((ours, plain), probe) in pressures.zip(&script.probes) {
            prop_assert_eq!(ours, plain, "pressure in {:?} after turn {}", probe, turn);
        }
        prop_assert_eq!(ours, plain, "after turn {}", turn);
    }
    Ok(())
}

/// The script as an inputs file, and the number of steps that it covers.
fn inputs_file(script: &Script) -> (String, u64) {
    let (mut file, mut step) = (String::new(), 0);
    for turn in &script.turns {
        for act in &turn.acts {
            file += &match act {
                Act::Set { shuttle, state } => format!("{step} set {shuttle} {state}\n"),
                Act::Press { pos, down: true } => format!("{step} press {pos}\n"),
                Act::Press { pos, down: false } => format!("{step} release {pos}\n"),
            };
        }
        step += turn.steps;
    }
    (file, step)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn both_engines_agree_with_the_plain_simulator(
        Case { world, script } in case(any_world(), 3), budget in budget(), fill_mode in fill_mode()
    ) {
        assert_agreement(&Program::with_budget(&world, budget).unwrap(), &script, fill_mode)?;
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn crowds_agree_with_the_plain_simulator(Case { world, script } in case(crowd(), 100)) {
        assert_agreement(&Program::with_budget(&world, Budget::NONE).unwrap(), &script, None)?;
    }

    #[test]
    fn halls_agree_with_the_plain_simulator(Case { world, script } in case(hall(), 6), fill_mode in fill_mode()) {
        assert_agreement(&Program::with_budget(&world, Budget::NONE).unwrap(), &script, fill_mode)?;
    }
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn large_machines_agree_with_the_plain_simulator(Case { world, script } in case(large_world(), 3), fill_mode in fill_mode()) {
        assert_agreement(&Program::new(&world).unwrap(), &script, fill_mode)?;
    }

    #[test]
    #[ignore = "needs the corpus"]
    fn a_cpu_that_is_tampered_with_agrees_with_the_plain_simulator(Case { world, script } in case(cpu(), 2), fill_mode in fill_mode()) {
        assert_agreement(&Program::new(&world).unwrap(), &script, fill_mode)?;
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn states_are_the_places_that_walls_allow(world in any_world()) {
        let (program, plain) = (Program::with_budget(&world, Budget::NONE).unwrap(), Plain::new(&world));
        for shuttle in 0..world.shuttles().len() {
            prop_assert_eq!(program.offsets(ShuttleId::new(shuttle)).collect::<Vec<_>>(), plain.states(shuttle));
        }
    }

    #[test]
    fn two_shuttles_are_never_put_on_one_cell(world in any_world(), budget in budget(), wishes: Vec<(Index, Index)>) {
        let program = Program::with_budget(&world, budget).unwrap();
        let (mut simulation, mut plain) = (Simulation::new(&program), Plain::new(&world));
        for (which, how) in wishes.into_iter().take(world.shuttles().len()) {
            let shuttle = which.index(world.shuttles().len());
            let states = plain.states(shuttle);
            let state = how.index(states.len());
            let set = simulation.set_state(ShuttleId::new(shuttle), state as u32);
            prop_assert_eq!(set.is_ok(), plain.place(shuttle, states[state]));
            simulation.step();
            plain.step();
            prop_assert_eq!(simulation.world(), plain.world());
        }
    }

    #[test]
    fn skipping_ahead_between_inputs_changes_nothing(Case { world, mut script } in case(any_world(), 12), budget in budget()) {
        script.turns.push(Turn { acts: Vec::new(), steps: 1000, look: true });
        let program = Program::with_budget(&world, budget).unwrap();
        let (file, steps) = inputs_file(&script);
        let inputs = Inputs::parse(&file, &program).unwrap().value;
        let mut simulation = Simulation::new(&program);
        simulation.play(&inputs, steps, Pace::Skip, |_| {}).unwrap();
        prop_assert_eq!(simulation.states(), &script.natively(&program).pop().unwrap().states);
    }
}
