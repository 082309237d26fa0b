//! What the JavaScript looks like, and that each way of writing a machine does what it should.

use dslc_boilerplate::{Budget, JsOptions, Module, Pos, Program};

use crate::plain::Plain;
use crate::scenario::{Act, Script, Turn, evaluate};
use crate::support::world;

const VALVE: &str = "#-##+##\nxSssS.#\n####x##\n####S##\n####.##";

fn script(drawing: &str, budget: Budget, module: Module) -> String {
    let program = Program::with_budget(&world(drawing), budget).unwrap();
    let mut code = Vec::new();
    program.write_js(&JsOptions { module, fill_mode: None }, &mut code).unwrap();
    String::from_utf8(code).unwrap()
}

/// The drawing, and its script up to the first line that starts with `end`.
fn source_and_code(drawing: &str, budget: Budget, end: &str) -> String {
    let code = script(drawing, budget, Module::Node);
    let (start, _) = code.split_once(&format!("\n{end}")).unwrap();
    format!("{drawing}\n-----\n{start}")
}

/// Shuttles that each, once moved, let the air through to the next.
fn dominoes(count: usize) -> String {
    let domino = |index| {
        let (rock, feed) = ("#".repeat(index), if index == 0 { '+' } else { 'x' });
        format!("{rock}{feed}S.\n{rock}#x\n")
    };
    (0..count).map(domino).collect()
}

/// Takes some steps, sets a shuttle, and takes as many again, in all three simulators.
fn assert_all_agree(drawing: &str, steps: u64, shuttle: usize, state: u32) {
    let world = world(drawing);
    let turn = |acts| Turn { acts, steps, look: true };
    let turns = vec![turn(vec![]), turn(vec![Act::Set { shuttle, state }]), turn(vec![])];
    let script = Script { turns, probes: Plain::new(&world).passages().collect() };
    let (program, expected) = (Program::new(&world).unwrap(), script.on_plain(&world));
    assert_eq!(program.precomputed_shuttles(), world.shuttles().len());
    assert_eq!(script.natively(&program), expected);
    assert_eq!(script.in_quickjs(&program, None), expected);
}

#[test]
fn a_small_world_is_plain_conditions_and_then_tables() {
    insta::assert_snapshot!(source_and_code(VALVE, Budget::default(), "function allCells"));
}

#[test]
fn a_track_is_tested_only_at_its_ends() {
    insta::assert_snapshot!(source_and_code("+S........", Budget::default(), "const RULES"));
}

#[test]
fn machines_that_are_alike_share_a_loop() {
    let drawing = ["+S.", "+.S", "+S.", "+S."].join("\n#\n");
    insta::assert_snapshot!(source_and_code(&drawing, Budget::default(), "const RULES"));
    assert_all_agree(&drawing, 1, 1, 0);
}

#[test]
fn without_a_budget_events_take_the_step() {
    insta::assert_snapshot!(source_and_code(VALVE, Budget::NONE, "const RULES"));
}

#[test]
fn a_script_holds_only_the_methods_that_its_world_needs() {
    let has = |drawing: &str, budget| {
        let code = script(drawing, budget, Module::Bare);
        [
            "function stepDiagrams",
            "function decideSwitch",
            "function tryToMove",
            "function takeTurn",
        ]
        .map(|name| code.contains(name))
    };
    assert_eq!(has(VALVE, Budget::default()), [false; 4]);
    assert_eq!(has(&dominoes(30), Budget::default()), [true, false, false, false]);
    assert_eq!(has(VALVE, Budget::NONE), [false, true, false, false]);
    assert_eq!(has("+S..", Budget::NONE), [false, false, true, false]);
}

#[test]
fn a_signal_passes_through_more_banks_than_one_word_can_wake() {
    let program = Program::new(&world(&dominoes(800))).unwrap();
    let turn = Turn { acts: Vec::new(), steps: 395, look: false };
    let script = Script { turns: vec![turn; 2], probes: Vec::new() };
    for frames in [script.natively(&program), script.in_quickjs(&program, None)] {
        for (frame, fallen) in frames.iter().zip([395, 790]) {
            assert_eq!(frame.states, [vec![1; fallen], vec![0; 800 - fallen]].concat());
        }
    }
}

#[test]
fn three_cells_take_at_most_four_kilobytes() {
    let size = script("S.-", Budget::default(), Module::Node).len();
    assert!(size <= 4096, "{size}");
}

#[test]
fn a_relay_has_a_diagram_though_the_line_that_it_switches_has_none() {
    // Each relay has an engine at its end, and puts another on a line that all of them share.
    let count = 400;
    let rows = ["##+#####", "+SsssS.#", "####x###", "xxxxxxxx"].map(|row| row.repeat(count));
    let program = Program::new(&world(&format!("{}S.", rows.join("\n")))).unwrap();
    assert_eq!(program.precomputed_shuttles(), count);
}

#[test]
fn the_two_halves_of_a_step_make_a_step() {
    for budget in [Budget::default(), Budget::NONE] {
        let code = script("+S...", budget, Module::Fn);
        let calls =
            "w.states[0] = 1; w.calcPressure(); const before = w.states[0]; w.updateShuttles();";
        assert_eq!(
            evaluate(&format!("const w = {code}{calls} `${{before}} ${{w.states}}`")),
            "1 2"
        );
    }
}

#[test]
fn pressure_is_not_given_by_region() {
    let code = script("+S.", Budget::default(), Module::Fn);
    let thrown =
        evaluate(&format!("const w = {code} try {{ w.getPressure(0) }} catch (e) {{ `${{e}}` }}"));
    assert_eq!(thrown, "TypeError: getPressure takes x and y");
}

#[test]
fn a_write_that_sets_only_the_top_bit_of_a_word_is_noticed() {
    let track = format!("+S{}\n#\n", ".".repeat(200));
    let program = Program::with_budget(&world(&track.repeat(8)), Budget::NONE).unwrap();
    let acts = vec![Act::Set { shuttle: 7, state: 128 }];
    let script = Script { turns: vec![Turn { acts, steps: 1, look: false }], probes: Vec::new() };
    assert_eq!(script.in_quickjs(&program, None)[0].states, [1, 1, 1, 1, 1, 1, 1, 129]);
}

#[test]
fn cells_at_the_far_corners_survive_packing() {
    let cells =
        (0..40).map(|at| format!(r#""{},{at}":"nothing""#, [-2, 2][at % 2] * 1_000_000_000));
    let far = world(&format!("{{{}}}", Vec::from_iter(cells).join(",")));
    let script = Script::watching(0, Vec::new());
    assert_eq!(script.in_quickjs(&Program::new(&far).unwrap(), None), script.on_plain(&far));
}

#[test]
fn a_resting_shuttle_feels_a_change_of_pressure_from_across_a_hall() {
    // The first shuttle uncovers two engines of opposite signs, and covers a positive one.
    let mut rows = vec![format!("#{}", ".".repeat(16)); 16];
    rows[0].replace_range(0..2, "+S");
    rows[12].replace_range(1..2, "S");
    let world = world(&format!("#-+######-\n{}", rows.join("\n")));
    let program = Program::with_budget(&world, Budget::NONE).unwrap();
    let turn = Turn { acts: Vec::new(), steps: 1, look: false };
    let script = Script { turns: vec![turn; 2], probes: Vec::new() };
    for frames in [script.natively(&program), script.in_quickjs(&program, None)] {
        assert_eq!([frames[0].states[1], frames[1].states[1]], [12 * 16, 12 * 16 + 1]);
    }
}

#[test]
fn a_world_of_many_shuttles_gives_the_pressure_behind_a_later_member_of_a_group() {
    // The second shuttle shares a track with the first, and is set in front of the engine.
    let drawing = format!("####+\nS.S..\n####x\n#\n{}", "+S.\n#\n".repeat(300));
    assert_all_agree(&drawing, 0, 1, 4);
}

#[test]
fn states_are_as_wide_as_the_longest_track_needs() {
    let track = |states: usize| format!("+S{}", ".".repeat(states - 1));
    assert!(script(&track(256), Budget::default(), Module::Fn).contains("values = new Uint8Array"));
    assert!(
        script(&track(257), Budget::default(), Module::Fn).contains("values = new Uint16Array")
    );
    assert_all_agree(&format!("{}\n#\n{}", track(300), dominoes(30)), 20, 0, 270);
}

#[test]
fn a_face_feels_a_button_that_is_pressed_later() {
    let world = world(r#"{"0,0":"positive","1,0":"buttonup","2,0":"shuttle","3,0":"nothing"}"#);
    let acts = vec![Act::Press { pos: Pos::new(1, 0), down: true }];
    let script = Script { turns: vec![Turn { acts, steps: 1, look: false }], probes: Vec::new() };
    let program = Program::new(&world).unwrap();
    assert_eq!(script.natively(&program)[0].states, [1]);
    assert_eq!(script.in_quickjs(&program, None)[0].states, [1]);
}

#[test]
fn a_test_that_two_diagrams_share_is_read_rightly_by_both() {
    // The lower shuttle's last test, whether the upper one is in state 0, is the upper one's first.
    assert_all_agree("#+#+\n+xS.\n###x\n###S\n###.", 1, 1, 0);
}

#[test]
fn a_writer_that_fails_part_way_is_reported() {
    let program = Program::new(&world(&dominoes(135))).unwrap();
    let error = program.write_js(&JsOptions::default(), &mut [0; 5000][..]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
}
