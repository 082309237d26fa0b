//! Tests of reading and writing GEMSTEP files, one module per subject.

mod bundle;
mod corpus;
mod editor;
mod expressions;
mod faults;
mod fixes;
mod formatting;
mod hints;
mod limits;
mod parts;
mod projects;
mod properties;
mod running_bundles;
mod statements;

use dslc_diagnostics::{Diagnostics, Source, report};
use dslc_gemstep::Arena;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// So many cases of a property, the same in every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn script(text: &str) -> Source {
    Source::new("test.gemscript", text)
}

fn project(text: &str) -> Source {
    Source::new("test.gemprj", text)
}

#[track_caller]
fn tokens(source: &Source) -> Value {
    let tokens = dslc_gemstep::tokens(source);
    let tokens = tokens.unwrap_or_else(|faults| panic!("{}", report::concise(source, &faults)));
    serde_json::to_value(tokens.value).unwrap()
}

/// Each fault as `line:column code`, without the language's prefix.
fn places(source: &Source, faults: &Diagnostics) -> Vec<String> {
    let place = |fault: &dslc_diagnostics::Diagnostic| {
        let before = &source.text[..fault.span().unwrap_or_default().start as usize];
        let line = before.split('\n').next_back().unwrap();
        let code = fault.code.name.trim_start_matches("gemstep::");
        format!("{}:{} {code}", before.split('\n').count(), line.chars().count() + 1)
    };
    faults.iter().map(place).collect()
}

/// The places of the faults that reading finds.
fn faults(source: &Source) -> Vec<String> {
    places(source, &dslc_gemstep::document::read(source, &Arena::new()).1)
}

/// Each text above the place, message and hint of its faults.
fn gallery(source: fn(&str) -> Source, texts: &[&str]) -> String {
    let mut page = String::new();
    for text in texts {
        let source = source(text);
        let faults = dslc_gemstep::document::read(&source, &Arena::new()).1;
        assert!(!faults.is_empty(), "no fault in {text:?}");
        page += &format!("{}\n", dslc_diagnostics::printable(&text.replace('\n', "⏎")));
        for (place, fault) in places(&source, &faults).iter().zip(&faults) {
            page += &format!("    {place}: {fault}\n");
            page.extend(fault.help.iter().map(|help| format!("        {help}\n")));
        }
    }
    page
}
