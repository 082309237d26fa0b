//! `dslc check --fix` and `--diff`.

use crate::sandbox::Sandbox;

/// A word processor has made three dots one ellipsis.
const PASTED: &str = "#####\nS…-\n#####\n";
const PLAIN: &str = "#####\nS...-\n#####\n";

#[test]
fn safe_fixes_are_offered_made_once_and_the_rest_reported() {
    let sandbox = Sandbox::new().with("a.bp", PASTED).with("b.bp", "S….—\n");
    assert!(sandbox.run("check .").failure(1).ends_with("; `--fix` can mend 2.\n"));
    let stderr = sandbox.run("check . --fix --format concise").failure(1);
    assert!(stderr.starts_with("b.bp:1:6: error"), "{stderr}");
    assert!(
        stderr.ends_with("2 edits made in 2 files, leaving 1 error, 0 warnings.\n"),
        "{stderr}"
    );
    assert_eq!([sandbox.read("a.bp"), sandbox.read("b.bp")], [PLAIN, "S....—\n"]);
    assert_eq!(sandbox.run("check a.bp --fix").stderr, "Checked 1 file: no faults.\n");
}

#[test]
fn a_fixed_file_keeps_its_encoding_and_line_ends() {
    let saved = |text: &str| -> [Vec<u8>; 3] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [marked.into(), wide, text.replace('\n', "\r").into()]
    };
    for (before, after) in saved(PASTED).into_iter().zip(saved(PLAIN)) {
        let sandbox = Sandbox::new().with("a.bp", before);
        sandbox.run("check a.bp --fix").success();
        assert_eq!(std::fs::read(sandbox.path("a.bp")).unwrap(), after);
    }
}

#[test]
fn a_diff_shows_the_fixes_and_changes_nothing() {
    let sandbox = Sandbox::new().with("a.bp", PASTED).with("b.bp", PLAIN);
    let run = sandbox.run("check . --fix --diff");
    let diff = "--- a.bp\n+++ a.bp\n@@ -1,3 +1,3 @@\n #####\n-S…-\n+S...-\n #####\n";
    assert_eq!((run.code, run.stdout.as_str()), (1, diff));
    assert_eq!(sandbox.read("a.bp"), PASTED);
    assert_eq!(sandbox.run("check b.bp --diff").success(), "");
    assert!(sandbox.run("check . --diff --format json").failure(2).contains("cannot both"));
}

#[test]
fn stdin_is_printed_whether_or_not_it_needs_a_fix() {
    for text in [PASTED, PLAIN] {
        assert_eq!(
            Sandbox::new().pipe("check - --fix --language boilerplate", text).success(),
            PLAIN
        );
    }
}
