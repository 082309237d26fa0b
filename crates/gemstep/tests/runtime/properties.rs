//! What holds for any project.

use dslc_diagnostics::Source;
use dslc_gemstep::runtime::{Agent, Model, Setup, Simulation};
use dslc_gemstep::vocabulary::{Feature, Method, Prop, PropMethod, Term, Test};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Project, lines, model};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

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
    #![proptest_config(config(48))]

    #[test]
    fn whatever_passes_the_checker_runs_or_stops_cleanly(mut update in prop::collection::vec(statement(), 60)) {
        update.retain(|statement| Model::compile(&script(std::slice::from_ref(statement))).is_ok());
        // Without this a run can be right, and take too long for a test.
        update.retain(|statement| !statement.contains("targetPopulationSize"));
        let model = model(&script(&update));
        let setup = Setup { spawn: vec![("A".into(), 2), ("B".into(), 2)], ..Setup::default() };
        let trace = || {
            let mut run = Simulation::new(&model, &setup).unwrap();
            let ending = run.run(3);
            run.agents().for_each(|agent| assert!(agent.appearance().width.is_finite()));
            (serde_json::to_string(&run).unwrap(), ending)
        };
        prop_assert_eq!(trace(), trace());
    }

    #[test]
    fn tests_pass_the_same_pairs_as_trying_them_all(seed: u64, counts in [0..70usize, 0..70], largest in 1..600) {
        let body = format!("addFeature Physics | addFeature Touches | addProp side Number | prop side setToRnd 1 {largest}
            featProp Physics bodyWidth setTo agent.side | featProp Physics bodyHeight setTo 20");
        let whens = "when A isCloseTo B 60 [[ | ]] | when A touches B [[ | ]] | when A centerTouches B [[ | ]]";
        let project = Project::new()
            .blueprint("A", &lines(&format!("{body} | featCall Touches monitor B b2b c2b")), whens)
            .blueprint("B", &body, "");
        let spawn = vec![("A".into(), counts[0]), ("B".into(), counts[1])];
        let run = project.run_with(&Setup { seed, spawn, ..Setup::default() }, 2).unwrap();

        let side = |agent: &Agent| agent.prop("side").unwrap().as_number().unwrap();
        for (index, test) in run.conditions().enumerate() {
            let passes = |(a, b): (Agent, Option<Agent>)| {
                let b = b.unwrap();
                let (across, down) = ((a.x() - b.x()).abs(), (a.y() - b.y()).abs());
                match index {
                    0 => across.hypot(down) <= 60.0,
                    1 => across < (side(&a) + side(&b)) / 2.0 && down < 20.0,
                    _ => across < 5.0 + side(&b) / 2.0 && down < 15.0,
                }
            };
            prop_assert!(test.passed().all(passes) && !test.failed().any(passes));
            prop_assert_eq!(test.passed().count() + test.failed().count(), counts[0] * counts[1]);
        }
    }
}
