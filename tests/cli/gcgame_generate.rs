//! `dslc gcgame generate`.

use crate::sandbox::Sandbox;

#[test]
fn a_first_game_takes_one_command() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run("gcgame generate --board gc-classic --states 150 --distance 7000.5 -o drill.gcg");
    let stats = sandbox.run("gcgame stats drill.gcg --json").json();
    let distance = stats["games"][0]["distance"].as_f64().unwrap();
    assert!((distance - 7000.5).abs() <= 0.01);
    assert!(run.stderr.contains(&format!("distance reached: {distance:.6} cm")), "{run}");
    assert!(run.stderr.contains("10 of 10 sensors used, each 15 times"), "{run}");
    sandbox.run("check drill.gcg --deny-warnings").success();
    sandbox.run("fmt drill.gcg --check").success();
}

#[test]
fn a_board_alone_will_do_and_a_seed_keeps_its_meaning() {
    let board = "board 40, 30, (5, 0, 0), (6, 40, 0), (7, 40, 30), (8, 0, 30)";
    insta::assert_snapshot!(
        Sandbox::new().pipe("gcgame generate - --states 6 --distance 203 --seed 2", board)
    );
}

#[test]
fn a_target_out_of_reach_is_a_fault_that_gives_the_range() {
    let run =
        Sandbox::new().run("gcgame generate --board GC-Classic --states 150 --distance 20000");
    assert_eq!(run.stdout, "");
    assert!(run.failure(1).contains("from 4214.36 to 17440.00 cm"));
}

#[test]
fn a_request_that_cannot_be_read_is_a_usage_error() {
    for (args, hint) in [
        ("--states 9 --distance 500", "FILE"),
        ("--board gc-clasic --states 9 --distance 500", "gc-classic"),
        ("--board gc-classic --states 9 --distance 500,5", "a point before any decimals"),
        ("--board gc-classic --states 9 --distance nan", "a plain number"),
        ("--board gc-classic --states 9 --distance 500 --max-leg -5", "below 0 cm"),
        ("--board gc-classic --states 9 --distance 500 --avoid 3;8", "with commas between"),
    ] {
        assert!(
            Sandbox::new().run(&format!("gcgame generate {args}")).failure(2).contains(hint),
            "{args}"
        );
    }
}

#[test]
fn a_workout_is_built_up_under_constraints() {
    let sandbox = Sandbox::new();
    let first =
        sandbox.run("gcgame generate --board gc-classic --states 20 --distance 900").success();
    let options = "--append --states 100 --distance 4500.5 --avoid 2,9 --favor 4 --start 5 \
                   --min-leg 30 --max-leg 80 --seconds 2 --mines 10 -o both.json";
    let run = sandbox.pipe(&format!("gcgame generate - {options}"), &first);
    assert!(run.stderr.contains("route reached: 4500."), "{run}");
    assert!(sandbox.run("gcgame convert both.json").success().starts_with(&first));
    let game = sandbox.run("gcgame stats both.json --json").json()["games"][1].take();
    assert_eq!([&game["id"], &game["states"], &game["kinds"]["mine"]], [2, 100, 10]);
    assert_eq!([1, 3, 8].map(|at| game["sensors"][at]["uses"].as_u64().unwrap()), [0, 22, 0]);
    assert!((game["route"].as_f64().unwrap() - 4500.5).abs() <= 0.01);
    assert!(game["longest_leg"].as_f64().unwrap() <= 80.0);
}

#[test]
fn gc_classic_is_numbered_as_in_the_published_example() {
    let run = Sandbox::new().run("gcgame generate --board gc-classic --states 2 --distance 40");
    assert!(run.success().starts_with(
        "board(130, 60,\n  (1, 10, 10), (2, 10, 50), (3, 30, 30), (4, 50, 10), (5, 50, 50),\n  \
         (6, 80, 10), (7, 80, 50), (8, 100, 30), (9, 120, 10), (10, 120, 50))"
    ));
}
