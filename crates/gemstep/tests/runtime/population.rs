//! Births and removals.

use dslc_gemstep::runtime::Simulation;

use crate::{Project, lone, number, value};

fn names(run: &Simulation) -> Vec<String> {
    run.agents().map(|agent| agent.name().to_owned()).collect()
}

fn breeding(call: &str) -> Project {
    let init = "featProp Population targetPopulationSize setTo 5 | featProp Population spawnMutationProp setTo 'size'
                featProp Population spawnMutationMaxAdd setTo 3 | featProp Population spawnMutationMaxSubtract setTo -3";
    lone("addProp size Number 10", "")
        .instance("b", "A", "prop size setTo 20")
        .instance("inert", "A", "prop isInert setTo true")
        .round(None, &format!("{init} | featCall Population {call} A [[ | prop y setTo 1 | ]]"), "")
}

#[test]
fn parents_turn_inert_and_children_mutate() {
    let run = breeding("charactersReproduce").run(0);
    assert_eq!(names(&run), ["a", "b", "inert", "A1", "A0"]);
    assert_eq!(["A0.size", "A1.size", "A1.y"].map(|path| number(&run, path)), [13.0, 23.0, 1.0]);
    assert_eq!([value(&run, "a.isInert"), value(&run, "A0.isInert")], [true.into(), false.into()]);
    assert_eq!(breeding("oneCharacterReproduce").run(0).census()[0].population, 2);
}

#[test]
fn a_new_generation_replaces_the_old() {
    let run = breeding("populateBySpawning").run(0);
    assert_eq!(names(&run), ["A4", "A3", "A2", "A1", "A0"]);
    assert_eq!(run.census()[0].means, [("size", Some(17.0))]);
}

#[test]
fn what_agents_hold_outlives_any_number_of_births_and_removals() {
    let mayfly =
        "addFeature Population | addFeature IU | addProp age Number 0 | addProp tag String ''
                  prop age addOption 'old' 3 | prop tag setTo {{ agent.name + '!' }}
                  featCall IU setupFunction 'grow' [[ | prop age add 1 | ]]";
    let life = "featCall IU callFunction 'grow'
                ifExpr {{ agent.getPropValue('tag') != agent.name + '!' }} [[ | prop global.mixups add 1 | ]]
                ifProp age equalToOption 'old' [[ | featCall Population removeCharacter | prop global.deaths add 1 | ]]";
    let update = "featCall Population createCharacter B | featCall Population createCharacter B
                  when A isCloseTo B [[ | prop meetings add 1 | ]]";
    let run = lone("addFeature Population | addProp meetings Number 0", update)
        .blueprint("B", mayfly, life)
        .blueprint("global", "addProp mixups Number 0 | addProp deaths Number 0", "")
        .run(500);
    assert_eq!(
        ["global.mixups", "global.deaths", "a.meetings"].map(|path| number(&run, path)),
        [0.0, 994.0, 2982.0]
    );
    assert_eq!(names(&run), ["a", "B993", "B992", "B995", "B994", "B997", "B996"]);
}

#[test]
fn a_stored_agent_that_was_removed_is_an_error_to_use() {
    let init = "addFeature Population | addProp friend Number";
    let update = "prop x add 1 | ifProp x equal 1 [[
                  prop friend setTo {{ agent.callFeatMethod('Population', 'getRandomActiveCharacter', 'B') }} | ]]
                  prop y setTo {{ agent.getPropValue('friend').x }}";
    let project = lone(init, update).blueprint(
        "B",
        "addFeature Population",
        "featCall Population removeCharacter",
    );
    assert_eq!(
        project.instance("b", "B", "").failure(9).diagnostic().message,
        "this agent has been removed (agent `a`, tick 3)"
    );
}
