//! Scripts that run away are stopped, on a thread's default stack.

use dslc_gemstep::limits::{MAX_AGENTS, MAX_BLOCK_DEPTH, MAX_BRACKET_DEPTH, MAX_EXPRESSION_DEPTH};
use dslc_gemstep::runtime::Setup;

use crate::{Project, lone, number};

#[track_caller]
fn assert_stops(project: &Project, words: &str) {
    let error = project.failure(200);
    assert_eq!(error.diagnostic().code.name, "gemstep::run_limit");
    assert!(error.to_string().contains(words), "{error}");
    assert!(error.diagnostic().span().is_some() && error.agent().is_some());
}

fn calling_itself(body: &str) -> Project {
    lone(
        &format!(
            "addFeature IU | addFeature Population | featCall IU setupFunction 'f' [[ | {body} | ]]"
        ),
        "featCall IU callFunction 'f'",
    )
}

#[test]
fn endless_calls() {
    let call = "featCall IU callFunction 'f'";
    assert_stops(&calling_itself(call), "deep");
    assert_stops(
        &calling_itself(&format!("featCall Population tellCharacterByName 'a' [[ | {call} | ]]")),
        "deep",
    );
    let blocks = MAX_BLOCK_DEPTH - 1;
    assert_stops(
        &calling_itself(&format!(
            "{}{call}{}",
            "if {{ 1 }} [[ | ".repeat(blocks),
            " | ]]".repeat(blocks)
        )),
        "deep",
    );
    for terms in [0, MAX_EXPRESSION_DEPTH - 4] {
        let sum = format!(
            "dbgOut {{{{ agent.callFeatMethod('IU', 'callFunction', 'f'){} }}}}",
            " + 1".repeat(terms)
        );
        assert_stops(&calling_itself(&sum), "deep");
    }
}

#[test]
fn births_within_births() {
    let project = lone("addFeature Population", "featCall Population spawnChild");
    let init = "addFeature Population | featCall Population countCharacters B
                ifFeatProp agent.Population.count greaterThan 0 [[ | featCall Population populateBySpawning B | ]]";
    assert_stops(
        &project.blueprint("B", init, "").instance("b", "B", "").instance("c", "B", ""),
        "deep",
    );
}

#[test]
fn runaway_spawning() {
    assert_stops(&lone("addFeature Population", "featCall Population createCharacter A"), "agents");
    let greedy = "featProp Population targetPopulationSize setTo 1e18 | featCall Population populateBySpawning A";
    assert_stops(&lone("addFeature Population", greedy), "agents");
    let setup = Setup { spawn: vec![("A".into(), MAX_AGENTS)], ..Setup::default() };
    assert!(lone("", "").run_with(&setup, 0).is_err());
}

#[test]
fn growing_texts_and_lists() {
    assert_stops(&lone("addProp s String 'x'", "prop s add agent.s"), "text");
    assert_stops(
        &lone("addProp s String 'x'", "prop s setTo {{ [agent.getPropValue('s')] }}"),
        "lists",
    );
}

#[test]
fn the_deepest_script_that_can_be_read_runs() {
    let (brackets, blocks) = (MAX_BRACKET_DEPTH - 1, MAX_BLOCK_DEPTH);
    let chain = format!("1{}", " + 1".repeat(MAX_EXPRESSION_DEPTH - 1));
    let calls = format!("{}'y'{}", "agent.getPropValue(".repeat(brackets), ")".repeat(brackets));
    let lists = format!("{}1{}", "[".repeat(brackets), "]".repeat(brackets));
    let innermost = format!(
        "prop x setTo {{{{ {chain} }}}} | prop y setTo {{{{ 'y' + '' }}}} | dbgOut {{{{ {calls} }}}} {{{{ {lists} }}}}"
    );
    for opening in [
        "if {{ 1 }}",
        "every 0 runAtStart",
        "when A isCloseTo B",
        "featCall Population charactersForEach A",
    ] {
        let update = format!(
            "{}{innermost}{}",
            format!("{opening} [[ | ").repeat(blocks),
            " | ]]".repeat(blocks)
        );
        let project =
            lone("addFeature Population", &update).blueprint("B", "", "").instance("b", "B", "");
        assert_eq!(number(&project.run(2), "a.x"), MAX_EXPRESSION_DEPTH as f64);
    }
}

#[test]
fn a_crowd_in_which_each_searches_the_whole_crowd() {
    let project = lone(
        "addFeature Population | prop isInert setTo true",
        "featCall Population charactersReproduce A",
    );
    let setup = Setup { spawn: vec![("A".into(), 20_000)], ..Setup::default() };
    let error = project.run_with(&setup, 1).err().unwrap();
    assert!(error.to_string().contains("statements"), "{error}");
}
