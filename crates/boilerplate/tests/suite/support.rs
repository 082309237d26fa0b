//! What several test modules need.

use std::fs;
use std::path::{Path, PathBuf};

use dslc_boilerplate::World;
use dslc_diagnostics::{Diagnostics, Source, report};

/// Reads a world that must have no faults.
#[track_caller]
pub fn world(text: &str) -> World {
    let checked =
        World::parse(text).unwrap_or_else(|faults| panic!("{}", source_and_report(text, &faults)));
    assert!(checked.warnings.is_empty(), "{}", source_and_report(text, &checked.warnings));
    checked.value
}

pub fn json_line(world: &World) -> String {
    serde_json::to_string(world).unwrap()
}

pub fn source_and_report(text: &str, faults: &Diagnostics) -> String {
    format!("{text}\n-----\n{}", report::full(&Source::new("file", text), faults, false))
}

/// Panics unless every label and fix lies on whole characters of `text`.
pub fn assert_spans_inside(text: &str, faults: &Diagnostics) {
    for fault in faults {
        let labels = fault.labels.iter().map(|label| label.span);
        for span in labels.chain(fault.fix.as_ref().map(|fix| fix.span)) {
            assert!(text.get(span.range()).is_some(), "{fault:?} is outside {text:?}");
        }
    }
}

fn corpus_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/boilerplate").join(path)
}

/// The text of a file in the corpus.
pub fn corpus(path: &str) -> String {
    fs::read_to_string(corpus_path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The name and text of each file in a folder of the corpus, which must have `count` of them.
pub fn corpus_folder(folder: &str, count: usize) -> Vec<(String, String)> {
    let entries =
        fs::read_dir(corpus_path(folder)).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert_eq!(names.len(), count);
    names.into_iter().map(|name| (name.clone(), corpus(&format!("{folder}/{name}")))).collect()
}

/// An oscillator and one stage of a counter.
pub const BLINKER: &str = "\
###-#+####+#-##-#+####+#-##
#xSssS.#xSssSSSsSsSSSsSsS.#
#x##xbbxx##x###x#x####x#x##
#xxxbbbbbxxx#xSssS.#xSssS.#
#############x##xbbxx##x###
#############xxxbbbbbxxx###";
