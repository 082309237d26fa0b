//! Where the hints lead somebody who is new to ScriptText.

use dslc_diagnostics::{Diagnostic, Language, Source};
use dslc_gemstep::Gemstep;
use insta::assert_snapshot;
use serde_json::json;

use crate::project;

const FISH: &str = "# BLUEPRINT Fish\n# PROGRAM INIT\naddProp energy Number 5\naddProp mood String 'calm'\n\
                    addFeature Costume\naddFeature Movement\n# PROGRAM UPDATE\n";

/// A project of plain JSON, in which an edit needs the most escapes, with `lines` in its fish.
fn pond(lines: &str) -> Source {
    let fish = json!({"scriptText": format!("{FISH}{}", lines.replace(" | ", "\n"))});
    project(&json!({"blueprints": [{"scriptText": "# BLUEPRINT Algae"}, fish]}).to_string())
}

fn edited(source: &Source, fault: &Diagnostic) -> Option<Source> {
    let (fix, mut edited) = (fault.fix.as_ref()?, source.clone());
    edited.text.replace_range(fix.span.range(), &fix.replacement);
    Some(edited)
}

/// Applies each edit alone, checks that there is then a fault fewer like it, and counts the edits.
#[track_caller]
pub fn each_edit_mends_its_fault(source: &Source) -> usize {
    let faults = Gemstep.check(source);
    let mended = faults.iter().filter_map(|fault| Some((fault, edited(source, fault)?)));
    let check = |(fault, edited): &(&Diagnostic, Source)| {
        let start = fault.span().unwrap().start;
        let is_same = |other: &Diagnostic| {
            other.message == fault.message && other.span().unwrap().start == start
        };
        let after = Gemstep.check(edited);
        let count = |all: &dslc_diagnostics::Diagnostics| {
            all.iter().filter(|it| it.message == fault.message).count()
        };
        assert!(
            count(&after) < count(&faults) || !after.iter().any(is_same),
            "{}: {fault}",
            source.name
        );
    };
    mended.inspect(check).count()
}

/// Each text above its faults, their hints, and the text after each edit, which must have no error.
fn gallery(texts: &[&str]) -> String {
    let mut page = String::new();
    for text in texts {
        let source = pond(text);
        page += &format!("{text}\n");
        each_edit_mends_its_fault(&source);
        for fault in &Gemstep.check(&source) {
            page += &format!("    {}: {fault}\n", fault.severity().name());
            page.extend(fault.help.iter().map(|help| format!("        {help}\n")));
            if let Some(edited) = edited(&source, fault) {
                assert!(!Gemstep.check(&edited).has_errors(), "{}", edited.text);
                let json: serde_json::Value = serde_json::from_str(&edited.text).unwrap();
                let script = json["blueprints"][1]["scriptText"].as_str().unwrap();
                page += &format!("        ==> {}\n", script[FISH.len()..].replace('\n', " | "));
            }
        }
    }
    page
}

#[test]
fn habits_from_other_languages() {
    assert_snapshot!(gallery(&[
        "energy add 1",
        "Fish.energy add 1",
        "energy greaterThan 1 [[ | ]]",
        "distance setTo 2",
        "Movement distance setTo 2",
        "Movement setRandomDirection",
        "ifProp energy > 5 [[ | ]]",
        "ifProp energy<=5 [[ | ]]",
        "ifProp mood != \"calm\" [[ | ]]",
        "prop energy = 5",
        "prop energy += 1",
        "if {{ 1 }} [[ | ]] else [[ | ]]",
        "if {{ 1 }} [[ | ]] | else [[ | ]]",
        "if {{ 1 }} [[ | ]] |   [[ | ]]",
        "if {{ 1 }} [[ | ]] else if {{ 2 }} [[ | ]]",
        "every 2 seconds [[ | ]]",
        "featProp Costume costumeName setTo fish.png",
        "prop color setTo red",
        "prop color setToColor '#00ff00'",
        "prop energy setTo Math.random()",
        "prop energy add {{ Math.random() * 10 }}",
        "if {{ Math.random() < 0.5 }} [[ | ]]",
        "prop mood setTo “calm”",
    ]));
}

#[test]
fn what_is_allowed_and_almost_never_meant() {
    assert_snapshot!(gallery(&[
        "if {{ 0 < agent.x < 5 }} [[ | ]]",
        "if {{ 0 < (agent.x + 1) <= 5 }} [[ | ]]",
        "prop energy div 0",
        "dbgOut {{ agent.x / 0 }}",
        "prop energy setMin 10 | prop energy setMax 1",
        "ifProp mood equal 'Calm' [[ | ]]",
        "prop mood setTo 'Sick' | if {{ \"sick\" != agent.getProp('mood').value }} [[ | ]]",
    ]));
}

#[test]
fn what_only_looks_like_those_is_left_alone() {
    for text in [
        "if {{ agent.x < 0 == agent.y < 0 }} [[ | ]]",
        "prop energy setMin 10 | prop energy setMax 20 | prop energy setMin 0 | prop energy setMax 5",
        "prop mood setTo 'Calm' | ifProp mood equal 'Calm' [[ | ]]",
        "ifProp mood equal 'angry' [[ | ]]",
    ] {
        assert_eq!(Gemstep.check(&pond(text)).to_string(), "no faults");
    }
}

#[test]
fn a_fault_in_the_head_of_a_when_hides_none_in_its_block() {
    for head in
        ["Fish tuches Algae", "Fish isCloseTo Algea", "Fish isCloseTo Algae 5px", "Fish isCloseTo"]
    {
        let source = pond(&format!(
            "when {head} [[ | prop Fsh.x add 1 | prop Algae.energy add 1 | prop enrgy add 1 | ]]"
        ));
        let faults = Gemstep.check(&source);
        let marked: Vec<_> =
            faults.iter().map(|it| &source.text[it.span().unwrap().range()]).collect();
        assert_eq!((marked.len(), marked[1], marked[3]), (4, "Fsh", "enrgy"), "{head}");
    }
    let twice = pond("when Fish isCloseTo Algea [[ | prop Algea.x add 1 | ]]");
    assert_eq!(Gemstep.check(&twice).len(), 1);
}
