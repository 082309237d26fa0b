//! `dslc fmt`: what it rewrites, and what it must leave alone.

use crate::sandbox::Sandbox;

const UNTIDY: &str = "every 1 [[\nprop x   add 1\n      ]]\n";
const TIDY: &str = "every 1 [[\n  prop x add 1\n]]\n";

#[test]
fn a_folder_is_formatted_in_place_but_for_its_worlds_and_broken_files() {
    let broken = "every   1 [[\n";
    let sandbox =
        Sandbox::new().with("a.gemscript", UNTIDY).with("b.gemscript", broken).with("c.bp", "S .");
    let stderr = sandbox.run("fmt .").failure(1);
    assert!(stderr.ends_with("1 file reformatted, 0 already tidy, 1 not formatted.\n"), "{stderr}");
    assert_eq!(
        ["a.gemscript", "b.gemscript", "c.bp"].map(|name| sandbox.read(name)),
        [TIDY, broken, "S ."]
    );
    assert!(sandbox.run("fmt c.bp").failure(2).contains("no formatter"));
}

#[test]
fn a_check_lists_the_untidy_files_and_changes_none() {
    let sandbox = Sandbox::new().with("a.gemscript", UNTIDY).with("b.gemscript", TIDY);
    let run = sandbox.run("fmt --check .");
    assert_eq!((run.code, run.stdout.as_str()), (1, "a.gemscript\n"));
    assert_eq!(sandbox.read("a.gemscript"), UNTIDY);
    assert_eq!(sandbox.run("fmt --check b.gemscript").code, 0);
}

#[test]
fn stdin_is_printed() {
    let run = Sandbox::new().pipe("fmt - --language gemstep", UNTIDY);
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, TIDY, ""));
}

#[test]
fn a_folder_with_nothing_to_format_is_no_success() {
    assert!(Sandbox::new().with("a.bp", "S.").run("fmt .").failure(2).contains("none to format"));
}
