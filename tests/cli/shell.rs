//! What holds for every command: encodings, pipes, colour, help and hints.

use std::io::Read;

use crate::sandbox::{Run, Sandbox, repo};

/// A command of each reader, and the example that it reads.
const READERS: [(&str, &str); 5] = [
    ("boilerplate", "counter.bp"),
    ("gemstep", "bees.gemscript"),
    ("gemstep tokens", "bees.gemscript"),
    ("gemstep run --ticks 5 --json", "pond.gemprj"),
    ("gcgame", "reflex.gcg"),
];

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for (command, name) in READERS {
        let sandbox = Sandbox::new().with_example(name);
        let (text, clean) =
            (sandbox.read(name), sandbox.run(&format!("{command} {name}")).success());
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let forms: [Vec<u8>; 6] = [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            text.replace('\n', "  \n").into(),
        ];
        for (index, bytes) in forms.iter().enumerate() {
            let path = format!("élève 1/{}", name.to_uppercase());
            let sandbox = Sandbox::new().with(&path, bytes);
            let run = Run::of(sandbox.command().args(command.split(' ')).arg(path), b"");
            assert!(run.success() == clean, "{command}, form {index}");
        }
        assert!(
            sandbox.pipe(&format!("{command} -"), &text).success() == clean,
            "{command} on stdin"
        );
    }
}

#[test]
fn stdin_cannot_be_two_files() {
    let run = Sandbox::new().pipe("boilerplate run - --steps 1 --inputs -", "S.-");
    assert!(run.failure(2).contains("only once"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new().with_example("counter.bp");
    let args = ["boilerplate", "run", "counter.bp", "--steps", "100000000", "--trace"];
    let mut child = sandbox.command().args(args).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let sandbox = Sandbox::new().with("bad.gcg", "board(");
    assert!(!sandbox.run("gcgame bad.gcg").stderr.contains('\x1b'));
    assert!(sandbox.run("gcgame bad.gcg --color always").stderr.contains('\x1b'));
    let mut command = sandbox.command();
    let unwanted =
        command.args(["check", "bad.gcg"]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1");
    assert!(!Run::of(unwanted, b"").stderr.contains('\x1b'));
}

#[test]
fn slips_on_the_command_line_get_hints() {
    let sandbox = Sandbox::new().with_example("reflex.gcg").with_example("shunter.json");
    let slips = [
        "gcgame stat reflex.gcg",
        "gemstep run reflex.gcg",
        "gcgame fmt reflex.gcg",
        "reflex.gcg",
        "gemstep shunter.json",
        "gcgame --color never stats reflex.gcg",
        "gcgam",
    ];
    let said = slips.map(|slip| format!("$ dslc {slip}\n{}", sandbox.run(slip).failure(2)));
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_project_may_be_named_like_a_world() {
    let sandbox = Sandbox::new().with("project.json", r#"{"blueprints": []}"#);
    assert_eq!(sandbox.run("gemstep project.json").json()["blueprints"], serde_json::json!([]));
}

#[test]
fn every_help_page_has_an_example() {
    let sandbox = Sandbox::new();
    let mut pages = vec![String::new()];
    while let Some(command) = pages.pop() {
        let help = sandbox.run(&format!("{command} -h")).success();
        assert!(help.contains("\nExample"), "dslc {command}");
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        pages.extend(
            names
                .filter(|name| !["", "help"].contains(name))
                .map(|name| format!("{command} {name}")),
        );
    }
}

#[test]
fn each_starter_file_passes_its_check() {
    let sandbox = Sandbox::new();
    for language in ["boilerplate", "gemstep", "gcgame"] {
        let starter = sandbox.run(&format!("example {language}")).success();
        sandbox.pipe(&format!("check - --deny-warnings --language {language}"), starter).success();
    }
}

#[test]
fn the_starter_files_are_those_of_the_manual() {
    let starters =
        [("boilerplate", "counter.bp"), ("gemstep", "bees.gemscript"), ("gcgame", "reflex.gcg")];
    for (language, name) in starters {
        let in_manual = std::fs::read_to_string(repo().join("docs/examples").join(name)).unwrap();
        assert_eq!(Sandbox::new().run(&format!("example {language}")).success(), in_manual);
    }
}

#[test]
fn completions_know_the_subcommands() {
    assert!(Sandbox::new().run("completions bash").success().contains("generate"));
}

#[test]
fn no_command_passes_a_control_code_from_a_file_to_the_terminal() {
    let codes = "\u{1b}[2J\u{9b}\u{7f}";
    let script =
        format!("# BLUEPRINT A\naddProp s String '{codes}'\n# PROGRAM INIT\ndbgOut '{codes}'\n");
    let game =
        format!("board(9,9,(1,2,2)) game(1,sequence,random,0,game_state(start,0,red) \"{codes}\")");
    let sandbox = Sandbox::new()
        .with("a.gemscript", script)
        .with("a.gcg", game)
        .with("a.bp", format!("S{codes}"));
    for command in [
        "gemstep a.gemscript",
        "gemstep tokens a.gemscript",
        "gemstep run a.gemscript --spawn A=1 --json",
        "gcgame a.gcg",
        "gcgame render a.gcg",
        "check .",
        "check . --format json",
    ] {
        let said = sandbox.run(command).to_string();
        assert!(
            said.len() > 100 && !said.contains(['\u{1b}', '\u{9b}', '\u{7f}']),
            "{command}: {said:?}"
        );
    }
}
