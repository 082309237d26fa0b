//! A project as its parts, and edits to them.

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::Gemstep;
use dslc_gemstep::project::{Edit, Kind, Project, ScriptId};
use proptest::prelude::*;
use proptest::sample::select;

use crate::formatting::loaded_by_the_app;
use crate::{project, seeded};

const HIVE: &str = include_str!("hive.gemprj");
const BEE: ScriptId = ScriptId { kind: Kind::Blueprint, index: 1, is_end: false };

fn open(text: &str) -> Project {
    Project::open(project(text)).unwrap()
}

fn edited(text: &str, edit: Edit) -> String {
    open(text).edit(&edit).unwrap().source().text.clone()
}

fn plain(text: &str) -> Source {
    Source::new("part", text)
}

#[test]
fn each_part_has_its_name_and_its_plain_scripts() {
    for text in [HIVE.to_owned(), HIVE.replace('\n', "\r\n"), HIVE.replace('\n', "\r")] {
        let hive = open(&text);
        let names: Vec<_> = hive.parts().iter().map(|part| &part.name).collect();
        assert_eq!(names, ["global", "Bee", "Flower", "Maya", "Rose", "1"]);
        assert!(hive.parts()[1].script.contains("\naddProp mood String \"calm\"\n"));
        assert_eq!(hive.parts()[4].blueprint.as_deref(), Some("Flower"));
        assert_eq!(
            (hive.parts()[5].time, hive.parts()[5].end_script.as_deref()),
            (Some(2.0), Some(""))
        );
    }
}

#[test]
fn offsets_go_both_ways_between_a_script_and_its_project() {
    let hive = open(&HIVE.replace('\n', "\r\n"));
    let script = &hive.parts()[1].script;
    for offset in 0..=script.len() {
        assert_eq!(hive.locate(hive.offset(BEE, offset).unwrap()), Some((BEE, offset)));
    }
    let at = hive.offset(BEE, script.find("buzzes").unwrap());
    assert_eq!(at, hive.source().text.find("buzzes"));
    assert_eq!(hive.locate(0), None);
}

#[test]
fn a_script_is_served_in_its_plain_text_and_knows_its_project() {
    let bee = open(HIVE).script(BEE).unwrap();
    let text = "# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut \"a\" “b\naddProp n Number 0\nprop global.visit add 1";
    let fixes: Vec<_> = (bee.check(&plain(text)).iter())
        .filter_map(|fault| fault.fix.as_ref())
        .map(|fix| (&text[fix.span.range()], fix.replacement.clone()))
        .collect();
    assert_eq!(fixes, [("“", "\"".to_owned()), ("visit", "visits".to_owned())]);
    let at = text.find("visit").unwrap();
    assert!(bee.complete(&plain(text), at).iter().any(|word| word.label == "visits"));
    assert_eq!(&text[bee.hover(&plain(text), at - 2).unwrap().span.range()], "global");
    assert_eq!(&text[bee.highlight(&plain(text)).last().unwrap().span.range()], "1");
    assert_eq!(&text[bee.outline(&plain(text))[0].children[0].name_span.range()], "n");
}

#[test]
fn a_script_that_the_project_lacks_is_served_too() {
    let rose = open(HIVE).script(ScriptId { kind: Kind::Instance, index: 1, is_end: false });
    let faults = rose.unwrap().check(&plain("prop pollen add 1"));
    assert_eq!(faults.to_string(), "`Flower` has no prop `pollen`");
}

#[test]
fn a_new_script_changes_only_its_own_text_and_its_listed_name() {
    let script = ScriptId { index: 2, ..BEE };
    let text = "# BLUEPRINT Rose\n// \"`".to_owned();
    let expected = HIVE
        .replace("\"name\": \"Flower\"", "\"name\": \"Rose\"")
        .replace("# BLUEPRINT Flower", "# BLUEPRINT Rose\n// \\\"\\u0060");
    assert_eq!(edited(HIVE, Edit::SetScript { script, text }), expected);
}

#[test]
fn a_blueprint_is_renamed_wherever_it_is_meant() {
    let renamed =
        edited(HIVE, Edit::Rename { kind: Kind::Blueprint, index: 1, name: "Wasp".into() });
    assert_eq!(renamed, HIVE.replace("Bee", "Wasp").replace("Wasp\\\" buzzes", "Bee\\\" buzzes"));
}

#[test]
fn a_blueprint_takes_its_instances_with_it() {
    let left = open(&edited(HIVE, Edit::Remove { kind: Kind::Blueprint, index: 1 }));
    let names: Vec<_> = left.parts().iter().map(|part| &part.name).collect();
    assert_eq!(names, ["global", "Flower", "Rose", "1"]);
}

#[test]
fn new_parts_are_laid_out_as_the_app_saves_them_and_can_be_taken_back() {
    let mut text = "{\n  \"blueprints\": []\n}\n".to_owned();
    text = edited(&text, Edit::AddBlueprint { name: "Fish".into() });
    for _ in 0..2 {
        text = edited(&text, Edit::AddInstance { blueprint: "Fish".into(), name: None });
    }
    text = edited(&text, Edit::AddRound { name: None });
    text = edited(&text, Edit::SetTime { index: 0, seconds: Some(2.5) });
    assert!(Gemstep.check(&project(&text)).is_empty());
    let formatted = Gemstep.format(&project(&text)).unwrap().unwrap();
    assert_eq!(formatted, text.replace("UPDATE\n`", "UPDATE`"));
    assert_eq!(open(&text).parts()[2].name, "Fish2");

    let more = edited(HIVE, Edit::AddRound { name: None });
    assert_eq!(edited(&more, Edit::Remove { kind: Kind::Round, index: 1 }), HIVE);
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    let refusal = |edit| open(HIVE).edit(&edit).unwrap_err().to_string();
    let add = |name: &str| refusal(Edit::AddBlueprint { name: name.into() });
    assert_eq!(add("Big Fish"), "`Big Fish` cannot name a blueprint");
    assert_eq!(add("Bee"), "there is already a blueprint called `Bee`");
    assert_eq!(refusal(Edit::Remove { kind: Kind::Round, index: 1 }), "`rounds` has no entry 1");
    assert!(Project::open(project("[]")).is_err());
}

fn edit() -> impl Strategy<Value = Edit> {
    let part = || (select(&[Kind::Blueprint, Kind::Instance, Kind::Round][..]), 0..3_usize);
    let text = "[a\"`\\\\\n\t{}\\[\\],é🐝 ]{0,12}";
    prop_oneof![
        (part(), any::<bool>(), text).prop_map(|((kind, index), is_end, text)| {
            Edit::SetScript {
                script: ScriptId { kind, index, is_end: is_end && kind == Kind::Round },
                text,
            }
        }),
        "[A-C]".prop_map(|name| Edit::AddBlueprint { name }),
        ("A|Bee", prop::option::of(text))
            .prop_map(|(blueprint, name)| Edit::AddInstance { blueprint, name }),
        prop::option::of(text).prop_map(|name| Edit::AddRound { name }),
        (part(), "[D-F\"]").prop_map(|((kind, index), name)| Edit::Rename { kind, index, name }),
        part().prop_map(|(kind, index)| Edit::Remove { kind, index }),
        prop::option::of(0.0..9.0).prop_map(|seconds| Edit::SetTime { index: 0, seconds }),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_any_edits_the_app_loads_the_project_with_its_unknown_keys(
        edits in prop::collection::vec(edit(), 1..8),
    ) {
        let mut hive = open(HIVE);
        for edit in edits {
            let Ok(next) = hive.edit(&edit) else { continue };
            hive = next;
            if let Edit::SetScript { script, text } = edit {
                let part = hive.parts().iter().find(|it| (it.kind, it.index) == (script.kind, script.index));
                let part = part.unwrap();
                prop_assert_eq!(if script.is_end { part.end_script.as_ref().unwrap() } else { &part.script }, &text);
            }
        }
        prop_assert!(loaded_by_the_app(&hive.source().text).is_some());
        let unknown = r#""notes": { "kept": [1.50, "as typed"] },"#;
        prop_assert!(hive.source().text.contains(unknown));
    }
}
