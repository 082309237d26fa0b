//! Long native runs: cycles, skipping, changes from outside, and worlds that are hard to precompute.

use std::collections::HashMap;

use dslc_boilerplate::{
    Fate, Inputs, JsOptions, Pace, Program, Rules, ShuttleId, Simulation, StateError, World,
    compile,
};

use crate::support::{BLINKER, world};

fn program(drawing: &str) -> Program {
    Program::new(&world(drawing)).unwrap()
}

/// Finds the cycle by remembering every state.
fn true_fate(program: &Program) -> Fate {
    let mut simulation = Simulation::new(program);
    let mut seen = HashMap::new();
    loop {
        let now = simulation.steps();
        match seen.insert(simulation.states().to_vec(), now) {
            Some(since) if now - since == 1 => return Fate::Settled { since },
            Some(since) => return Fate::Repeats { since, period: Some(now - since) },
            None => simulation.step(),
        }
    }
}

fn assert_skips_exactly(program: &Program, steps: u64) {
    let mut stepped = Simulation::new(program);
    stepped.step_by(steps);
    for pace in [Pace::Skip, Pace::EveryStep] {
        let mut simulation = Simulation::new(program);
        let mut reports = vec![0];
        let fate = simulation.play(&Inputs::default(), steps, pace, |done| reports.push(done));
        assert_eq!(fate.unwrap(), true_fate(program));
        assert_eq!((simulation.states(), simulation.steps()), (stepped.states(), steps));
        assert!(reports.is_sorted() && reports.iter().all(|&done| done <= steps));
    }
}

#[test]
fn a_cycle_is_noticed_at_the_step_that_closes_it() {
    let program = program(BLINKER);
    let Fate::Repeats { since, period: Some(period) } = true_fate(&program) else { panic!() };
    assert_eq!(Simulation::new(&program).advance(since + period - 1), Fate::Moving);
    (0..period).for_each(|more| assert_skips_exactly(&program, since + period + more));
}

#[test]
fn a_cycle_that_starts_late_is_dated_exactly() {
    // The blinker gets one of its engines only when a shuttle has come down a long track.
    let blinker = BLINKER.replacen("-#+", "-#x", 1);
    let program = program(&format!("#{}S+\n#####x\n{blinker}", ".".repeat(2501)));
    assert!(matches!(true_fate(&program), Fate::Repeats { since: 2400.., .. }));
    assert_skips_exactly(&program, 10_001);
}

#[test]
fn separate_machines_make_one_fate() {
    assert_skips_exactly(&program(&format!("+S{}\n#\n{BLINKER}", ".".repeat(50))), 999);
}

#[test]
fn the_longest_run_of_all_ends() {
    let program = program(BLINKER);
    let mut simulation = Simulation::new(&program);
    assert_eq!(simulation.advance(u64::MAX), true_fate(&program));
    simulation.advance(5);
    assert_eq!(simulation.steps(), u64::MAX);
}

#[test]
fn a_refused_change_leaves_the_states_as_they_were() {
    let program = program("S.S.");
    let mut simulation = Simulation::new(&program);
    let [first, second, third] = [0, 1, 2].map(ShuttleId::new);
    assert_eq!(simulation.set_states(&[3, 3]), Err(StateError::Overlap(first, second)));
    assert_eq!(simulation.set_states(&[1, 4]), Err(StateError::NoSuchState(second, 4)));
    assert_eq!(simulation.set_states(&[1, 3, 0]), Err(StateError::NoSuchShuttle(third)));
    assert_eq!(simulation.states(), [0, 2]);
    assert_eq!(simulation.set_states(&[2, 0]), Ok(()));
}

#[test]
fn a_room_that_is_too_costly_for_a_diagram_leaves_its_neighbours_theirs() {
    let room = vec!["S.".repeat(6); 6].join(&format!("\n+{}\n", ".".repeat(11)));
    let program = program(&format!("{room}\n#\n{BLINKER}"));
    assert_eq!(program.precomputed_shuttles(), self::program(BLINKER).precomputed_shuttles());
    assert_eq!(program.state_count(ShuttleId::new(0)), 11 * 12 - 5);
}

#[test]
fn a_large_group_that_works_many_networks_is_listed_once_for_each() {
    // Each column is a network of its own, which crosses a track that all the shuttles share.
    let script_size = |count: usize| {
        let rows = ["#+#".repeat(count), "Sb.".repeat(count), "#x#".repeat(count)];
        let world = World::parse_with(&rows.join("\n"), Some(Rules::Steam)).unwrap().value;
        let mut script = Vec::new();
        compile(&world, &JsOptions::default(), &mut script).unwrap();
        script.len()
    };
    assert!(script_size(1000) < 13 * script_size(100));
}
