//! Expressions mean what they do in JavaScript.

use std::io::Write;
use std::process::{Command, Stdio};

use dslc_gemstep::runtime::Value;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::Project;

/// The type and text of each expression's value. A list is shown as its text.
fn computed(expressions: &[String]) -> Vec<String> {
    let statements = expressions
        .iter()
        .enumerate()
        .map(|(n, text)| format!("addProp p{n} Number\nexprPush {{{{ {text} }}}}\npropPop p{n}\n"));
    let script = format!("# BLUEPRINT global\n{}", statements.collect::<String>());
    let run =
        Project::new().add("blueprints", json!({"name": "global", "scriptText": script})).run(0);
    let show = |(_, value): (_, Value)| match value {
        Value::Text(text) => format!("'{text}'"),
        other => other.to_string(),
    };
    run.global().props().map(show).collect()
}

#[test]
fn conversions_and_members() {
    let cases = [
        ("'3' * '4' + ' 0x10 ' * 1 + +'1e2'", "128"),
        ("1 + 2 + 'x' + 1e21 + null", "'3x1e+21null'"),
        ("+'inf' + ' ' + -'Infinity'", "'NaN -Infinity'"),
        ("1 / (-4 % 2)", "-Infinity"),
        (
            "[null == 0, null >= 0, '' == 0, [] == false, undefined == null]",
            "'false,true,true,true,true'",
        ),
        ("'a' + 'b' === 'ab' && '10' < '9'", "true"),
        ("(1 << 33) + (-1 >>> 28) + (4294967297 | 0)", "18"),
        ("[1, [2, 3]][1][0] + ('né')[1] + ('😀').length", "'2é2'"),
        ("(2.5).toFixed() + (1.005).toFixed(2) + (-255.5).toString(16)", "'31.00-ff.8'"),
        ("agent.prop.x.greaterThan(-1).value && agent.hasFeature('Costume')", "false"),
        ("(1 ? agent.prop.alpha : agent.prop.x).max", "1"),
    ];
    assert_eq!(computed(&cases.map(|(text, _)| text.to_owned())), cases.map(|(_, value)| value));
}

fn expression() -> impl Strategy<Value = String> {
    let words = |text: &'static str| prop::sample::select(text.split('·').collect::<Vec<_>>());
    let leaves = "0·1·2·7·.5·1e21·1e-7·4294967297·2147483648·0.1·true·false·null·undefined·''·' '·'0'·'12'·' 3 '·'-0'·\
                  '1e3'·'0x1f'·'0b2'·'.'·'5.'·'+5'·'Infinity'·'nan'·'a'·'B'·'é'·'～'·'😀'·[]";
    words(leaves).prop_map(str::to_owned).prop_recursive(5, 24, 3, move |inner| {
        let operator = words("||·&&·|·^·&·==·!=·===·!==·<·>·<=·>=·<<·>>·>>>·+·+·+·-·*·/·%");
        let three = || [inner.clone(), inner.clone(), inner.clone()];
        prop_oneof![
            8 => (inner.clone(), operator, inner.clone()).prop_map(|(a, op, b)| format!("{a} {op} {b}")),
            3 => inner.clone().prop_map(|a| format!("({a})")),
            2 => (words("-·+·!·~"), inner.clone()).prop_map(|(op, a)| format!("{op} {a}")),
            1 => three().prop_map(|[a, b, c]| format!("({a} ? {b} : {c})")),
            1 => three().prop_map(|[a, b, c]| format!("[{a}, {b}]['' + ({c})]")),
            1 => prop::collection::vec(inner.clone(), 1..3).prop_map(|items| format!("[{}]", items.join(", "))),
            1 => (inner.clone(), 0..4).prop_map(|(a, decimals)| format!("(+({a})).toFixed({decimals})")),
        ]
    })
}

#[test]
#[ignore = "needs Node"]
fn random_expressions_agree_with_node() {
    const SHOW: &str = "const show = (v) => typeof v == 'string' || Array.isArray(v) ? `'${v}'` : String(v);
        console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')).map((text) => show(eval(text)))))";
    let (strategy, mut runner) = (expression(), TestRunner::deterministic());
    let expressions: Vec<_> =
        (0..20_000).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();

    let mut node = Command::new("node")
        .args(["-e", SHOW])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(json!(expressions).to_string().as_bytes()).unwrap();
    let expected: Vec<String> =
        serde_json::from_slice(&node.wait_with_output().unwrap().stdout).unwrap();

    assert_eq!(expected.len(), expressions.len());
    for ((text, ours), theirs) in expressions.iter().zip(computed(&expressions)).zip(expected) {
        assert_eq!(ours, theirs, "{text}");
    }
}
