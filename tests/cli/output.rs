//! `-o` and rewriting in place: nothing is lost, and nothing is left behind.

use crate::sandbox::Sandbox;

#[test]
fn the_old_output_outlives_a_failure_and_nothing_is_left_beside_it() {
    let sandbox = Sandbox::new().with("bad.gcg", "board(").with("out.json", "old");
    sandbox.run("gcgame bad.gcg -o out.json").failure(1);
    assert_eq!(sandbox.read("out.json"), "old");
    assert_eq!(std::fs::read_dir(sandbox.path(".")).unwrap().count(), 2);
}

#[test]
fn the_output_may_not_be_an_input() {
    let sandbox = Sandbox::new().with_example("reflex.gcg").with(".gitignore", "old/");
    let before = sandbox.read("reflex.gcg");
    for command in [
        "gcgame reflex.gcg -o ./reflex.gcg",
        "check reflex.gcg -o reflex.gcg",
        "check . --format json -o reflex.gcg",
        "check . --fix -o reflex.gcg",
        "check . -o .gitignore",
        "fmt --check reflex.gcg -o reflex.gcg",
    ] {
        assert!(sandbox.run(command).failure(2).contains("overwrite the input"), "{command}");
        assert_eq!(sandbox.read("reflex.gcg"), before, "{command}");
    }
}

#[test]
fn the_output_may_not_be_a_sprite_that_the_run_reads() {
    let sheet = r#"{"frames": {"a": {"sourceSize": {"w": 16, "h": 16}}}}"#;
    let script = "# BLUEPRINT Bee\naddFeature Costume\n\
                  featProp Costume costumeName setTo 'bee.json'\nfeatProp Costume size setTo 32\n";
    let sandbox = Sandbox::new().with("art/bee.json", sheet).with("a.gemscript", script);
    let run = sandbox.run("gemstep run a.gemscript --spawn Bee=1 --sprites art -o art/bee.json");
    assert!(run.failure(2).contains("overwrite the input"));
    assert_eq!(sandbox.read("art/bee.json"), sheet);
}

#[test]
fn a_command_that_could_not_run_keeps_the_old_report() {
    let sandbox = Sandbox::new().with("bad.gcg", "board(").with("report", "old");
    for command in ["check --format json", "check", "check bad.gcg", "fmt --check"] {
        let stderr = sandbox.run(&format!("{command} absent.gcg -o report")).failure(2);
        assert_eq!(stderr.contains("error[gcgame::"), command.contains("bad"), "{stderr}");
        assert_eq!(sandbox.read("report"), "old", "{command}");
    }
    assert_eq!(sandbox.run("check absent.gcg --format json").stdout, "");
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use crate::sandbox::Sandbox;

    const UNTIDY: &str = "every 1 [[\nprop x   add 1\n      ]]\n";
    const TIDY: &str = "every 1 [[\n  prop x add 1\n]]\n";

    /// The exit code of a shell script, in which `$0` is `dslc`.
    fn script(sandbox: &Sandbox, script: &str) -> Option<i32> {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_dslc")]).current_dir(sandbox.path("."));
        shell.output().unwrap().status.code()
    }

    fn file_count(sandbox: &Sandbox) -> usize {
        fs::read_dir(sandbox.path(".")).unwrap().count()
    }

    #[test]
    fn the_old_output_outlives_a_write_that_runs_out_of_room() {
        let sandbox = Sandbox::new().with_example("counter.bp").with("out.js", "old");
        let cramped = r#"trap '' XFSZ; ulimit -f 1; exec "$0" boilerplate counter.bp -o out.js"#;
        assert_eq!(script(&sandbox, cramped), Some(2));
        assert_eq!((sandbox.read("out.js").as_str(), file_count(&sandbox)), ("old", 2));
    }

    #[test]
    fn a_descriptor_is_written_to_and_not_replaced() {
        for output in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>"] {
            let sandbox = Sandbox::new().with("log", "old\n");
            symlink("/dev/stdout", sandbox.path("link")).unwrap();
            let command = format!(r#""$0" example gcgame -o {output} log"#);
            assert_eq!(script(&sandbox, &command), Some(0));
            let starter = sandbox.run("example gcgame").success();
            assert_eq!(sandbox.read("log"), format!("old\n{starter}"), "{output}");
        }
    }

    #[test]
    fn a_signal_leaves_nothing_behind() {
        let sandbox = Sandbox::new().with_example("counter.bp").with("big", "old");
        for signal in ["TERM", "KILL"] {
            let args = "boilerplate run counter.bp --steps 100000000 --trace -o big";
            let mut child = sandbox.command().args(args.split(' ')).spawn().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(300));
            script(&sandbox, &format!("kill -{signal} {}", child.id()));
            assert!(child.wait().unwrap().signal().is_some());
            assert_eq!((sandbox.read("big").as_str(), file_count(&sandbox)), ("old", 2));
        }
    }

    #[test]
    fn a_dangling_link_is_followed() {
        let sandbox = Sandbox::new().with("deep/other", "");
        symlink("made.gcg", sandbox.path("deep/link")).unwrap();
        sandbox.run("example gcgame -o deep/link").success();
        assert!(sandbox.path("deep/link").is_symlink());
        assert!(sandbox.read("deep/made.gcg").contains("board"));
        let mode = |name| sandbox.path(name).metadata().unwrap().mode();
        assert_eq!(mode("deep/made.gcg"), mode("deep/other"));
    }

    #[test]
    fn a_rewritten_file_keeps_its_permissions_owner_and_symbolic_links() {
        let sandbox = Sandbox::new().with("real.gemscript", UNTIDY);
        let real = sandbox.path("real.gemscript");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give a file away. For others the owner to keep is their own.
        let _ = chown(&real, Some(1234), Some(1234));
        symlink("real.gemscript", sandbox.path("link.gemscript")).unwrap();
        let access = || real.metadata().map(|it| (it.mode(), it.uid(), it.gid())).unwrap();
        let before = access();
        sandbox.run("fmt link.gemscript").success();
        assert_eq!((sandbox.read("real.gemscript").as_str(), access()), (TIDY, before));
        assert!(sandbox.path("link.gemscript").is_symlink());
    }

    #[test]
    fn hard_links_stay_one_file_whether_it_shrinks_or_grows() {
        for untidy in [UNTIDY, "every 1 [[\nprop x add 1\n]]"] {
            let sandbox = Sandbox::new().with("a.gemscript", untidy);
            fs::hard_link(sandbox.path("a.gemscript"), sandbox.path("b")).unwrap();
            sandbox.run("fmt a.gemscript").success();
            assert_eq!(sandbox.read("b"), TIDY);
        }
    }
}
