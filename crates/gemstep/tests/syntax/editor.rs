//! What an editor is told. A `^` in a text marks the cursor.

use dslc_diagnostics::editor::Symbol;
use dslc_diagnostics::{Language, Source};
use dslc_gemstep::Gemstep;
use insta::assert_snapshot;
use serde_json::json;

use crate::{project, script};

const HIVE: &str = include_str!("hive.gemscript");

/// The hive with `line` at the start of Bee's UPDATE, as a script and as a project in both forms.
fn forms(line: &str) -> [(Source, usize); 3] {
    let text = HIVE.replacen("# PROGRAM UPDATE\n", &format!("# PROGRAM UPDATE\n{line}\n"), 1);
    let (bee, flower) = text.split_at(text.find("# BLUEPRINT Flower").unwrap());
    let plain = json!({"blueprints": [{"scriptText": bee}, {"scriptText": flower}]}).to_string();
    let backticks = format!(
        r#"{{"blueprints": [{{"scriptText": `{}`}}, {{"scriptText": `{flower}`}}]}}"#,
        bee.replace('"', "\\\"")
    );
    [script(&text), project(&plain), project(&backticks)].map(|mut source| {
        let cursor = source.text.find('^').unwrap();
        source.text.remove(cursor);
        (source, cursor)
    })
}

#[track_caller]
fn offers(line: &str, wanted: &[&str], unwanted: &[&str]) {
    for (source, cursor) in forms(line) {
        let labels: Vec<_> =
            Gemstep.complete(&source, cursor).into_iter().map(|word| word.label).collect();
        let is_offered = |word: &&str| labels.iter().any(|label| label == word);
        assert!(
            wanted.iter().all(is_offered) && !unwanted.iter().any(is_offered),
            "{line}: {labels:?}"
        );
    }
}

#[test]
fn a_line_starts_with_a_keyword() {
    offers("^", &["prop", "when"], &["energy"]);
    offers("fea^", &["featProp"], &[]);
}

#[test]
fn props_are_those_of_the_blueprint_that_is_named() {
    offers("prop ^", &["energy", "x"], &["nectar"]);
    offers("prop Bee.en^ add 1", &["energy"], &["nectar"]);
    offers("when Bee isCloseTo Flower [[\nprop Flower.^\n]]", &["nectar"], &["energy"]);
}

#[test]
fn methods_are_those_of_the_props_type_or_of_the_feature() {
    offers("prop energy ^", &["add", "setMax"], &["invert"]);
    offers("prop isInert ^", &["invert"], &["setMax"]);
    offers("prop isInert setTo ^", &["true", "false"], &[]);
    offers("featCall Movement ^", &["jitterPos"], &["spawnChild"]);
    offers("featProp Bee.Movement.^", &["distance"], &["costumeName"]);
    offers("featProp Movement ^", &["distance"], &["costumeName"]);
}

#[test]
fn a_statement_needs_no_block_yet() {
    offers("when ^", &["Bee", "Flower"], &["_"]);
    offers("when Bee ^", &["touches", "isCloseTo"], &[]);
    offers("when Bee touches ^", &["Flower"], &[]);
    offers("onEvent ^", &["Tick"], &[]);
    offers("addFeature ^", &["Costume"], &[]);
    offers("addProp age ^", &["Number"], &[]);
    offers("ifProp energy ^", &["greaterThan"], &[]);
    offers("featCall ^", &["Movement"], &[]);
}

#[test]
fn an_expression_may_be_half_typed() {
    offers("ifExpr {{ ^ }} [[\n]]", &["agent", "global"], &[]);
    offers("ifExpr {{ agent.^", &["getProp", "x"], &[]);
    offers("ifExpr {{ (1 ? agent.getProp('en^", &["energy"], &["nectar"]);
    offers("exprPush {{ agent.getProp(\"^ }}", &["energy"], &[]);
    offers("exprPush {{ agent.getProp('energy').^ + }}", &["value"], &[]);
}

#[test]
fn every_name_that_is_used_is_offered_in_its_place() {
    let source = script(HIVE);
    for offset in 0..HIVE.len() {
        let hover = HIVE.is_char_boundary(offset).then(|| Gemstep.hover(&source, offset)).flatten();
        let Some(span) = hover.map(|hover| hover.span).filter(|span| span.start as usize == offset)
        else {
            continue;
        };
        if Gemstep.definition(&source, offset) != Some(span) {
            let name = &HIVE[span.range()];
            assert!(
                Gemstep.complete(&source, offset).iter().any(|word| word.label == name),
                "{name} at {offset}"
            );
        }
    }
}

#[test]
fn directives_are_completed() {
    offers("# ^", &["PROGRAM", "TAG"], &[]);
    offers("# PROGRAM UP^", &["UPDATE"], &["TAG"]);
    offers("# TAG ^", &["isCharControllable"], &[]);
}

#[test]
fn nothing_is_offered_in_a_comment_or_for_a_new_name() {
    for (source, cursor) in ["// pr^", "addProp ^", "dbgOut 'a^'"].into_iter().flat_map(forms) {
        assert_eq!(Gemstep.complete(&source, cursor), []);
    }
}

#[test]
fn hover_explains_the_word_under_the_cursor() {
    let cases = [
        ("pr^op x add 1", "prop", "Changes a prop"),
        ("prop Bee.^energy add 1", "energy", "Number"),
        ("when Bee isClose^To Flower [[\n]]", "isCloseTo", "at most 30 apart"),
        ("# PROGRAM think^", "think", "every tick"),
    ];
    for (line, word, help) in cases {
        for (source, cursor) in forms(line) {
            let hover = Gemstep.hover(&source, cursor).unwrap();
            assert_eq!(&source.text[hover.span.range()], word);
            assert!(hover.markdown.to_lowercase().contains(&help.to_lowercase()), "{hover:?}");
        }
    }
}

#[test]
fn a_name_leads_to_where_it_is_declared() {
    let cases = [
        ("prop ener^gy add 1", "addProp ", "energy"),
        ("dbgOut {{ agent.getProp('^energy').value }}", "addProp ", "energy"),
        ("when Bee isCloseTo Flo^wer [[\n]]", "# BLUEPRINT ", "Flower"),
    ];
    for (line, before, name) in cases {
        for (source, cursor) in forms(line) {
            let span = Gemstep.definition(&source, cursor).unwrap().range();
            assert_eq!(source.text[span.start - before.len()..span.end], format!("{before}{name}"));
        }
    }
}

#[test]
fn the_outline_has_blueprints_sections_and_what_they_declare() {
    fn lines(symbols: &[Symbol], indent: &str) -> String {
        let line = |symbol: &Symbol| {
            let inner = lines(&symbol.children, &format!("{indent}  "));
            format!("{indent}{} ({:?})\n{inner}", symbol.name, symbol.role)
        };
        symbols.iter().map(line).collect()
    }
    assert_snapshot!(format!("{HIVE}---\n{}", lines(&Gemstep.outline(&script(HIVE)), "")));
}

#[test]
fn names_are_coloured_by_their_meaning_in_every_form() {
    let [script, plain, backticks] = forms("prop energy add 1,^").map(|(source, _)| {
        let mut highlights = Gemstep.highlight(&source);
        highlights.sort_by_key(|highlight| highlight.span);
        let show = |highlight: dslc_diagnostics::editor::Highlight| {
            format!("{} {:?}\n", &source.text[highlight.span.range()], highlight.role)
        };
        highlights.into_iter().map(show).collect::<String>()
    });
    assert_eq!((&script, &script), (&plain, &backticks));
    assert_snapshot!(script);
}
