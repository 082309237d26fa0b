//! `dslc gemstep run`.

use crate::sandbox::{Run, Sandbox};

const COUNTER: &str = "# BLUEPRINT Bee
# PROGRAM INIT
addProp n Number 0
addProp '=sum(1,2)' Number
prop x setTo 0
prop y setTo 0
# PROGRAM UPDATE
prop n add 0.5
";

fn pond() -> Sandbox {
    Sandbox::new().with_example("pond.gemprj")
}

fn counter() -> Sandbox {
    Sandbox::new().with("bee.gemscript", COUNTER)
}

#[test]
fn the_summary_sets_the_start_beside_the_end() {
    insta::assert_snapshot!(pond().run("gemstep run pond.gemprj --ticks 9999"));
}

#[test]
fn a_trace_has_a_line_for_each_tick_and_json_is_the_last() {
    let trace =
        counter().run("gemstep run bee.gemscript --spawn Bee=1 --ticks 2 --trace").success();
    let last = r#"{"tick":2,"agents":[{"name":"Bee0","blueprint":"Bee","x":0,"y":0,"props":{"n":1,"=sum(1,2)":null}}],"global":{}}"#;
    assert_eq!((trace.lines().count(), trace.lines().last()), (3, Some(last)));
    assert_eq!(
        counter()
            .run("gemstep run bee.gemscript --spawn Bee=1 --ticks 2 --json")
            .success()
            .trim_end(),
        last
    );
    assert_eq!(pond().run("gemstep run pond.gemprj --ticks 9999 --json").json()["tick"], 1800);
}

#[test]
fn csv_has_a_row_for_each_tick_and_seed() {
    let csv = counter()
        .run("gemstep run bee.gemscript --spawn Bee=2 --spawn Bee=1 --ticks 1 --csv --seeds 7..8")
        .success();
    let heading = "seed,tick,Bee.population,Bee.inert,Bee.n_mean,\"Bee.=sum(1,2)_mean\"";
    assert_eq!(csv, format!("{heading}\n7,0,3,0,0,\n7,1,3,0,0.5,\n8,0,3,0,0,\n8,1,3,0,0.5,\n"));
}

#[test]
fn no_cell_starts_as_a_formula() {
    let sandbox = Sandbox::new().with("a.gemscript", "featCall Population countCharacters '=A1'");
    assert_eq!(
        sandbox.run("gemstep run a.gemscript --ticks 0 --csv").success(),
        "tick,'=A1.population,'=A1.inert\n0,0,0\n"
    );
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let sandbox = Sandbox::new()
        .with("a.gemscript", "addProp 'a\u{9b}' String '\u{1b}\u{9b}'\ndbgOut '\u{1b}'");
    for format in ["", "--json", "--csv"] {
        let run = sandbox.run(&format!("gemstep run a.gemscript --ticks 0 {format}"));
        assert_eq!(run.code, 0, "{run}");
        assert!(!run.to_string().contains(['\u{1b}', '\u{9b}']), "{run}");
    }
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = pond();
    for format in ["--json", "--trace"] {
        let run = format!("gemstep run pond.gemprj --ticks 200 {format}");
        let on_threads = |threads| {
            let args = run.split(' ').chain(["--seeds", "1..6"]);
            Run::of(sandbox.command().args(args).env("RAYON_NUM_THREADS", threads), b"").success()
        };
        let alone = |seed| sandbox.run(&format!("{run} --seeds {seed}")).success();
        assert_ne!(alone(1), alone(2));
        assert_eq!(on_threads("1"), (1..=6).map(alone).collect::<String>());
        assert_eq!(on_threads("1"), on_threads("5"));
    }
}

#[test]
fn a_fault_in_a_run_names_its_line_agent_and_tick() {
    let script = "# BLUEPRINT Bee\n# PROGRAM UPDATE\naddProp n0 Number 0\nprop n0 add 1\n\
                  dbgOut {{ agent.getPropValue('n' + (agent.getPropValue('n0') > 1 ? 1 : 0)) }}\n";
    let sandbox = Sandbox::new().with("bee.gemscript", script);
    insta::assert_snapshot!(sandbox.run("gemstep run bee.gemscript --spawn Bee=1"));
    assert!(
        sandbox
            .run("gemstep run bee.gemscript --spawn Bee=1 --seeds 3..9")
            .failure(1)
            .contains("dslc gemstep run bee.gemscript --seed 3 --ticks 300 --spawn Bee=1")
    );
}

#[test]
fn faults_in_inputs_point_at_the_inputs_file() {
    let run = |inputs| {
        pond().with("in.txt", inputs).run("gemstep run pond.gemprj --inputs in.txt").failure(1)
    };
    let unreadable = run(
        "soon move Fish1 0 0\n5 mvoe Fish1 0 0\n5 move Fish1 1,5 0\n5 spawn Fish\n5 event Tock\n",
    );
    insta::assert_snapshot!(unreadable + &run("5 move Fsh1 0 0\n") + &run("5 spawn fish 0 0\n"));
}

#[test]
fn a_wrong_request_gets_a_hint() {
    assert!(
        pond()
            .run("gemstep run pond.gemprj --spawn fish=2")
            .failure(2)
            .contains("did you mean `Fish`?")
    );
    assert!(pond().run("gemstep run pond.gemprj --spawn Fish").failure(2).contains("Bee=20"));
    assert!(pond().run("gemstep run pond.gemprj --seeds 9..1").failure(2).contains("1..100"));
    assert!(pond().run("gemstep run pond.gemprj --sprites nowhere").failure(2).contains("nowhere"));
    assert!(counter().run("gemstep run bee.gemscript").stderr.contains("--spawn Bee=20"));
}

/// The start of a PNG file, which is all that holds its size.
fn png(width: u32) -> Vec<u8> {
    [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
        &width.to_be_bytes(),
        &width.to_be_bytes(),
        &[8, 6, 0, 0, 0, 0, 0, 0, 0],
    ]
    .concat()
}

#[test]
fn bodies_take_their_size_from_inside_the_sprites_folder() {
    let sheet = r#"{"frames": {"z": {"sourceSize": {"w": 16, "h": 16}}, "a": {"sourceSize": {"w": 99, "h": 99}}}}"#;
    let sandbox = Sandbox::new()
        .with("sprites/big.png", png(128))
        .with("sprites/sheet.json", sheet)
        .with("secret.png", png(64));
    #[cfg(unix)]
    std::os::unix::fs::symlink(sandbox.path("secret.png"), sandbox.path("sprites/link.png"))
        .unwrap();
    let scale_of = |costume: &str| {
        let script = format!(
            "addFeature Costume\naddProp seen Number\nfeatProp Costume costumeName setTo '{costume}'\n\
             featProp Costume size setTo 32\n# PROGRAM UPDATE\npropPush scale\npropPop seen\n"
        );
        std::fs::create_dir_all(sandbox.path("projects")).unwrap();
        std::fs::write(sandbox.path("projects/a.gemscript"), script).unwrap();
        let run = sandbox.run("gemstep run projects/a.gemscript --ticks 1 --json");
        (run.json()["global"]["seen"].as_f64().unwrap(), run.stderr.contains("missing_sprite"))
    };
    assert_eq!([scale_of("big.png"), scale_of("sheet.json")], [(0.25, false), (2.0, false)]);
    let absolute = sandbox.path("secret.png").display().to_string().replace('\\', "/");
    assert_eq!(["../secret.png", "link.png", &absolute].map(scale_of), [(1.0, true); 3]);
}
