//! `dslc check` on files and folders.

use crate::sandbox::Sandbox;

const GOOD: &str =
    "board(9, 9, (1, 2, 2))\ngame(1, sequence, random, 60, game_state(start, 0, red))\n";
const MISSPELT: &str =
    "board(9, 9, (1, 2, 2))\ngame(1, sequence, random, 60, game_state(start, 0, gren))\n";
const DOUBTFUL: &str =
    "board(9, 9, (1, 2, 2))\ngame(1, sequence, random, 60, game_state(normal, 0, red))\n";

#[test]
fn a_folder_is_reported_in_order_with_a_summary() {
    let sandbox = Sandbox::new()
        .with("b/doubtful.GCG", DOUBTFUL)
        .with("a/misspelt.gcg", MISSPELT)
        .with("c.gemscript", "# BLUEPRINT Bee\nporp x setTo 1\n")
        .with("d.bp", "S.?\n")
        .with("good.gcg", GOOD)
        .with("package.json", "{\"name\": 1}");
    insta::assert_snapshot!(sandbox.run("check . --format concise"));
}

#[test]
fn ignored_files_are_passed_over_unless_named() {
    let sandbox =
        Sandbox::new().with(".gitignore", "old/\n").with("old/a.gcg", MISSPELT).with("b.gcg", GOOD);
    assert!(sandbox.run("check .").failure(1).contains("gren"), "this is no repository yet");
    let sandbox = sandbox.with(".git/HEAD", "");
    assert_eq!(sandbox.run("check .").stderr, "Checked 1 file: no faults.\n");
    assert!(sandbox.run("check old/a.gcg").failure(1).contains("gren"));
}

#[test]
fn finding_no_file_is_a_failure_that_names_its_likely_cause() {
    let cause = |name| Sandbox::new().with(name, "{}").run("check .").failure(2);
    assert!(cause("world.json").contains("`--language boilerplate` would take 1 file"));
    assert!(cause(".old/a.gcg").contains("hidden and ignored files, such as"));
    assert!(cause("notes.txt").contains("end in .bp, "));
}

#[test]
fn json_files_in_folders_are_worlds_on_request() {
    let sandbox = Sandbox::new().with("a.json", r#"{"0,0":"shutle"}"#).with("b.gcg", GOOD);
    let stderr = sandbox.run("check . --language boilerplate").failure(1);
    assert!(stderr.contains("`shuttle`") && stderr.contains("Checked 1 file:"), "{stderr}");
}

#[test]
fn json_is_an_array_of_places_counted_from_one() {
    let run = Sandbox::new().pipe("check - --language gcgame --format json", MISSPELT);
    let fault = &run.json()[0];
    assert_eq!(
        (run.code, &fault["file"], &fault["severity"]),
        (1, &"<stdin>".into(), &"error".into())
    );
    assert_eq!((&fault["line"], &fault["column"]), (&2.into(), &52.into()));
    assert_eq!(fault["help"], "did you mean `green`?");
    assert_eq!(
        Sandbox::new().with("a.gcg", GOOD).run("check a.gcg --format json").success(),
        "[]\n"
    );
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_rest() {
    let sandbox = Sandbox::new().with("binary.gcg", b"\xff\xd8\xff").with("z.gcg", MISSPELT);
    let stderr = sandbox.run("check gone.gcg . --format concise").failure(2);
    assert!(
        stderr.contains("cannot read gone.gcg")
            && stderr.contains("file::not_text")
            && stderr.contains("gren")
    );
    assert!(stderr.ends_with("1 could not be checked.\n"), "{stderr}");
}

#[test]
fn warnings_can_be_denied_or_silenced() {
    let sandbox = Sandbox::new().with("a.gcg", DOUBTFUL);
    let run = sandbox.run("check a.gcg --format json");
    let code = run.json()[0]["code"].as_str().unwrap().to_owned();
    assert_eq!(run.code, 0);
    assert_eq!(sandbox.run("check a.gcg --deny-warnings").code, 1);
    assert_eq!(sandbox.run(&format!("check a.gcg --deny-warnings --allow {code}")).code, 0);
    assert_eq!(sandbox.run(&format!("gcgame a.gcg --allow {code}")).stderr, "");
    assert!(sandbox.run("check a.gcg --allow file::not_text").failure(2).contains("only warnings"));
}

#[test]
fn a_named_json_file_is_a_world_and_an_unknown_extension_needs_a_language() {
    let sandbox = Sandbox::new().with("a.json", r#"{"0,0":"shutle"}"#).with("a.txt", GOOD);
    assert!(sandbox.run("check a.json").failure(1).contains("did you mean `shuttle`?"));
    assert!(sandbox.run("check a.txt").failure(2).contains("--language"));
    assert_eq!(sandbox.run("check a.txt --language gcgame").code, 0);
}

#[test]
fn a_flood_of_faults_gives_a_short_report_and_a_count() {
    let states = ", game_state(normal, 0, gren)".repeat(100_000);
    for (name, text) in [
        ("one-line.gcg", format!("board(9, 9, (1, 2, 2)) game(1, sequence, random, 60{states})")),
        ("lines.gemscript", "porp x setTo 1\n".repeat(100_000)),
        ("rows.bp", "S?\n".repeat(100_000)),
    ] {
        let stderr = Sandbox::new().with(name, text).run(&format!("check {name}")).failure(1);
        assert!(
            stderr.len() < 30_000 && stderr.contains("more not shown"),
            "{name}: {} bytes",
            stderr.len()
        );
    }
}

#[test]
fn the_examples_are_free_of_faults() {
    let examples = crate::sandbox::repo().join("docs/examples");
    let mut command = Sandbox::new().command();
    let run = crate::sandbox::Run::of(
        command.current_dir(examples).args(["check", ".", "--deny-warnings"]),
        b"",
    );
    assert!(run.code == 0 && !run.stderr.contains("Checked 0"), "{run}");
}

#[test]
fn a_costume_that_the_sprites_folder_lacks_is_warned_of() {
    let script = "# BLUEPRINT Fish\n# PROGRAM INIT\naddFeature Costume\nfeatProp Costume costumeName setTo 'Fish.json'\n";
    let sandbox = Sandbox::new().with("class/projects/fish.gemscript", script);
    assert_eq!(sandbox.run("check class").stderr, "Checked 1 file: no faults.\n");
    let sandbox = sandbox.with("class/sprites/fish.json", "{}").with("art/frog.json", "{}");
    assert!(sandbox.run("check class").stderr.contains("did you mean `fish.json`?"));
    assert!(sandbox.run("check class --sprites art").stderr.contains("gemstep::missing_sprite"));
}
