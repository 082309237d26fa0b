//! Agents that run a section together get what they would get by taking turns.

use dslc_gemstep::runtime::Setup;
use proptest::prelude::*;

use crate::properties::config;
use crate::{Project, number};

const PROPS: &str = "addProp n Number 0 | prop n setToRnd -3 9 true | addProp m Number 0 | prop m setToRnd 0 5
    addProp low Number 1 | prop low setMin 0 | prop low setMax 4 | addProp word String 'a' | addProp on Boolean false";

fn value(agents: &'static [&'static str]) -> impl Strategy<Value = String> {
    let props = prop::sample::select(&["n", "m", "low", "word", "on"][..]);
    let leaf = prop_oneof![
        2 => (prop::sample::select(agents), props)
            .prop_map(|(agent, prop)| format!("{agent}.getProp('{prop}').value")),
        1 => prop::sample::select(&["0", "2", "3", "0.5", "!0", "(1 ? 'a' : 0)", "agent.x"][..]).prop_map(String::from),
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        let operators = prop::sample::select(&["+", "-", "*", "/", "%", "==", "!==", "<", ">=", "&&", "||", "|"][..]);
        prop_oneof![
            4 => (inner.clone(), operators, inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => inner.clone().prop_map(|a| format!("!{a}")),
            1 => [inner.clone(), inner.clone(), inner].prop_map(|[a, b, c]| format!("({a} ? {b} : {c})")),
        ]
    })
}

fn block(agents: &'static [&'static str]) -> impl Strategy<Value = String> {
    let place = (prop::sample::select(agents), prop::sample::select(&["n", "m", "low"][..]));
    let methods = prop::sample::select(&["setTo", "add", "add", "sub", "addRnd"][..]);
    let change = (place, methods, value(agents)).prop_map(|((agent, prop), method, value)| {
        format!("prop {agent}.{prop} {method} {{{{ {value} }}}}")
    });
    let statement = change.prop_recursive(2, 3, 2, move |inner| {
        prop_oneof![
            (value(agents), inner.clone(), inner.clone()).prop_map(|(test, yes, no)| format!(
                "ifExpr {{{{ {test} }}}} [[\n{yes}\n]] [[\n{no}\n]]"
            )),
            inner.prop_map(|body| format!("every 0.05 runAtStart [[\n{body}\n]]")),
        ]
    });
    // In these projects ` | ` is a line break.
    prop::collection::vec(statement, 1..3).prop_map(|lines| lines.join("\n").replace(" | ", "|"))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_batch_gives_what_turns_give(
        update in block(&["agent", "agent", "agent", "global"]),
        when in block(&["agent", "B", "global"]),
        same in block(&["agent", "B"]),
    ) {
        let project = Project::new()
            .blueprint("global", PROPS, "")
            .blueprint("A", PROPS, &format!("{update} | when A isCloseTo B 150 [[ | {when} | ]]"))
            .blueprint("B", PROPS, &format!("when B isCloseTo B 150 [[ | {same} | ]]"));
        let state = |watch: &[&str]| {
            let spawn = vec![("A".into(), 20), ("B".into(), 30), ("A".into(), 5)];
            let watch = watch.iter().map(|&target| target.into()).collect();
            let run = project.run_with(&Setup { spawn, watch, ..Setup::default() }, 3);
            run.map(|run| serde_json::to_string(&run).unwrap()).ok()
        };
        // A run that is watched takes turns.
        prop_assert_eq!(state(&[]), state(&["global.word"]));
    }
}

#[test]
fn a_crowd_of_several_batches_counts_each_pair_once_and_removed_agents_do_not_run() {
    let init = "addFeature Population | addProp n Number 0 | prop x setTo 0 | prop y setTo 0";
    let update = "when A isCloseTo B [[ | prop B.n add 1 | ]]";
    let leave = "featCall Population tellCharacterByName 'A7' [[ | featCall Population removeCharacter | ]]";
    let project = Project::new()
        .blueprint("A", init, update)
        .blueprint("B", init, leave)
        .instance("b", "B", "");
    let setup = Setup { spawn: vec![("A".into(), 1200)], ..Setup::default() };
    assert_eq!(number(&project.run_with(&setup, 3).unwrap(), "b.n"), 2.0 * 1199.0);
}
