//! What holds for any project.

use dslc_gemstep::runtime::{Agent, Setup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Project, lines};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(48))]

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
