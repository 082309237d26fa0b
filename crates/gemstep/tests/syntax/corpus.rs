//! The GEM-STEP team's own scripts and projects.

use std::fs;
use std::path::{Path, PathBuf};

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::Gemstep;
use serde_json::Value;

use crate::fixes::{OUTDATED, fixed};
use crate::formatting::{formatted, loaded_by_the_app};
use crate::hints::each_edit_mends_its_fault;
use crate::running_bundles::{bundle_of, trace};
use crate::tokens;

/// In these a statement ends in `]]`, and the original tokenizer drops it.
const DROPS_A_STATEMENT: [&str; 2] =
    ["spring-pilot-2021-05-15-fishmaxmeter", "spring-pilot-2021-06-05-algae"];

fn corpus(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/gemstep").join(path)
}

fn sources(folder: &str) -> Vec<Source> {
    let entries = fs::read_dir(corpus(folder)).expect("the corpus lies beside the repository");
    let read = |path: PathBuf| {
        Source::new(path.file_name().unwrap().to_string_lossy(), fs::read_to_string(&path).unwrap())
    };
    entries.map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_script_has_the_tokens_that_the_original_gives() {
    let scripts = sources("scripts");
    assert_eq!(scripts.len(), 317);
    for mut source in scripts {
        let stem = source.name.trim_end_matches(".gemscript");
        let expected = fs::read_to_string(corpus(&format!("tokens/{stem}.json"))).unwrap();
        let expected: Value = serde_json::from_str(&expected).unwrap();
        if expected.get("error").is_some() {
            assert!(dslc_gemstep::tokens(&source).is_err(), "{stem}");
            continue;
        }
        if DROPS_A_STATEMENT.contains(&stem) {
            assert_ne!(tokens(&source), expected, "{stem}");
            let warnings = dslc_gemstep::tokens(&source).unwrap().warnings;
            let dropped = warnings.iter().next().unwrap().span().unwrap();
            source.text.replace_range(dropped.range(), "]]");
        }
        assert_eq!(tokens(&source), expected, "{}", source.name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_readable_script_can_be_formatted() {
    let scripts = sources("scripts");
    let readable = scripts.iter().filter(|source| dslc_gemstep::tokens(source).is_ok());
    assert_eq!(readable.map(formatted).count(), 315);
}

#[test]
#[ignore = "needs the corpus"]
fn every_project_can_be_formatted_and_still_loads_in_the_app() {
    let projects = sources("projects");
    assert_eq!(projects.len(), 28);
    for source in projects {
        let text = formatted(&source);
        assert!(loaded_by_the_app(&text).is_some(), "{}", source.name);
        assert_eq!(text.contains('`'), source.name.contains("backtick"), "{}", source.name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_project_reads_the_same_in_both_forms() {
    let projects = sources("projects");
    let twins: Vec<_> =
        projects.iter().filter(|source| source.name.contains("-backtick")).collect();
    assert_eq!(twins.len(), 3);
    for twin in twins {
        let plain =
            projects.iter().find(|source| source.name == twin.name.replace("-backtick", ""));
        assert_eq!(tokens(twin), tokens(plain.unwrap()));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_project_that_runs_has_a_bundle_that_runs_alike() {
    let mut projects = sources("projects");
    projects.retain(|source| dslc_gemstep::transpile(source).is_ok());
    assert!(projects.len() >= 15, "{}", projects.len());
    for source in projects {
        assert!(trace(&bundle_of(&source), 60) == trace(&source, 60), "{}", source.name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_project_that_runs_is_brought_up_to_date_and_runs_alike() {
    let mut projects = sources("projects");
    projects.retain(|source| dslc_gemstep::transpile(source).is_ok());
    assert!(projects.len() >= 15, "{}", projects.len());
    for source in projects {
        let fixed = fixed(&source);
        assert!(loaded_by_the_app(&fixed.text).is_some(), "{}", source.name);
        let left = Gemstep.check(&fixed);
        let old = left.iter().find(|fault| OUTDATED.contains(&fault.code.name));
        assert_eq!(old.map(|fault| &fault.message), None, "{}", source.name);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_edit_that_is_offered_for_a_script_mends_its_fault() {
    let edits: usize = sources("scripts").iter().map(each_edit_mends_its_fault).sum();
    assert!(edits > 1000, "{edits}");
}
