//! Scripts that are drawn from the whole vocabulary.

use dslc_diagnostics::Source;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Feature, Method, Prop, PropMethod, Term, Test};
use crate::runtime::{Model, Setup, Simulation};

/// A statement that is mostly well formed, from the whole vocabulary.
fn statement() -> impl Strategy<Value = String> {
    let pick = |words: Vec<String>| prop::sample::select(words);
    let argument = || {
        let words = "A·B·n·0·-1·2.5·1e308·true·'b2b'·'wander'·''·null·agent.n·{{ 0 / 0 }}·{{ agent }}·{{ [agent.prop.n] }}";
        pick(words.split('·').map(str::to_owned).collect())
    };
    let arguments = || prop::collection::vec(argument(), 0..4).prop_map(|words| words.join(" "));
    let props = Prop::ALL.iter().map(|prop| match prop.facts().feature {
        Some(feature) => format!("featProp {} {}", feature.name(), prop.name()),
        None => format!("prop {}", prop.name()),
    });
    let props = pick(props.chain(["prop n".to_owned()]).collect());
    let methods = pick(
        Method::ALL
            .iter()
            .map(|it| format!("featCall {} {}", it.facts().feature.name(), it.name()))
            .collect(),
    );
    let changes = pick(
        PropMethod::ALL
            .iter()
            .filter(|it| !it.facts().compares)
            .map(|it| it.name().to_owned())
            .collect(),
    );
    let tests = pick(Test::ALL.iter().map(|test| format!("when A {} B", test.name())).collect());
    let simple = prop_oneof![
        (props.clone(), argument()).prop_map(|(prop, value)| format!("{prop} setTo {value}")),
        (props, changes, arguments())
            .prop_map(|(prop, method, rest)| format!("{prop} {method} {rest}")),
        (methods.clone(), arguments()).prop_map(|(call, rest)| format!("{call} {rest}")),
    ];
    let opening = prop_oneof![
        tests,
        (methods, argument()).prop_map(|(call, first)| format!("{call} {first}"))
    ];
    prop_oneof![3 => simple.clone(), 1 => (opening, simple).prop_map(|(opening, inner)| format!("{opening} [[\n{inner}\n]]"))]
}

fn script(update: &[String]) -> Source {
    let features: String =
        Feature::ALL.iter().map(|feature| format!("addFeature {}\n", feature.name())).collect();
    let text = ["A", "B"]
        .map(|name| format!("# BLUEPRINT {name}\naddProp n Number 1\n{features}"))
        .join("");
    Source::new("test.gemscript", format!("{text}# PROGRAM UPDATE\n{}", update.join("\n")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_passes_the_checker_runs_or_stops_cleanly(mut update in prop::collection::vec(statement(), 60)) {
        update.retain(|statement| Model::compile(&script(std::slice::from_ref(statement))).is_ok());
        // Without this a run can be right, and take too long for a test.
        update.retain(|statement| !statement.contains("targetPopulationSize"));
        let model = Model::compile(&script(&update)).unwrap().value;
        let setup = Setup { spawn: vec![("A".into(), 2), ("B".into(), 2)], ..Setup::default() };
        let trace = || {
            let mut run = Simulation::new(&model, &setup).unwrap();
            let ending = run.run(3);
            run.agents().for_each(|agent| assert!(agent.appearance().width.is_finite()));
            (serde_json::to_string(&run).unwrap(), ending)
        };
        prop_assert_eq!(trace(), trace());
    }
}
