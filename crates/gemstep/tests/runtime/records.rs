//! What a run logs, draws in graphs, and tells of the props that are watched.

use dslc_gemstep::limits::MAX_DEBUG_LINES;
use dslc_gemstep::runtime::{MeterPosition, Setup, Simulation};

use crate::{Project, agent, lone};

fn log(run: &Simulation) -> Vec<String> {
    run.log()
        .iter()
        .map(|it| format!("{} {} {} {}", it.tick, it.agent, it.kind.name(), it.value))
        .collect()
}

#[test]
fn logs_and_messages_are_kept_with_their_tick_and_agent() {
    let init = "addFeature IU | addFeature Graphing | featCall IU logString 'born'";
    let update = "featProp IU logStringText setTo 'fed' | featCall IU logProperty
                  featCall Graphing showMessage 'one' | featCall Graphing showMessage 'two'";
    let mut run = lone(init, update).run(1);
    assert_eq!(log(&run), ["0 a log born", "1 a log fed", "1 a message one", "1 a message two"]);
    assert_eq!(
        serde_json::to_value(&run).unwrap()["log"][0],
        serde_json::json!({"agent": "a", "kind": "log", "value": "fed"})
    );
    run.step().unwrap();
    run.take_log();
    assert_eq!(run.messages().iter().map(|it| it.tick).collect::<Vec<_>>(), [2, 2]);
}

#[test]
fn the_stack_and_the_names_are_printed() {
    let update = "when A isCloseTo B [[ | exprPush {{ 1 }} | exprPush {{ 'two' }} | dbgStack | dbgContext | ]]";
    let run = lone("", update).blueprint("B", "", "").instance("b", "B", "").run(2);
    assert_eq!(log(&run), ["2 a dbgStack 1 two", "2 a dbgContext agent = a | A = a | B = b"]);
}

#[test]
fn debugging_lines_past_the_limit_are_counted() {
    let run = lone("", "dbgOut 1").run(MAX_DEBUG_LINES as u64 + 5);
    assert_eq!((run.log().len(), run.lines_cut()), (MAX_DEBUG_LINES, 5));
}

#[test]
fn a_line_graph_follows_its_prop() {
    let init = "addProp n Number 0 | addFeature Graphing | featProp Graphing graphProp setTo 'n'
                featProp Graphing graphFrequency setTo 2 | featProp Graphing graphMaxY setTo 9
                featCall Graphing setMeterPosition 'middle'";
    let project = lone(init, "prop n add 1");
    let run = project.run(5);
    let graph = agent(&run, "a").graph().unwrap();
    assert_eq!(
        (&graph.points[..], graph.bounds),
        (&[[0.0, 1.0], [1.0, 3.0], [2.0, 5.0]][..], [0.0, 0.0, 0.0, 9.0])
    );
    assert_eq!(log(&run), ["1 a graph 1", "3 a graph 3", "5 a graph 5"]);
    assert_eq!(agent(&run, "a").appearance().meter_position, MeterPosition::Middle);
    assert_eq!(agent(&project.run(1000), "a").graph().unwrap().points[0], [400.0, 801.0]);
}

#[test]
fn a_bar_graph_shows_a_tally_of_the_active_agents() {
    let init = "addFeature Population | addFeature Graphing | featProp Graphing barGraphProp setTo '_countsByProp'";
    let project = lone(init, "featCall Population countCharactersByPropType B hue true").blueprint(
        "B",
        "addProp hue String red",
        "",
    );
    let scripts = ["", "", "prop hue setTo blue", "prop isInert setTo true"];
    let run = scripts.iter().fold(project, |it, script| it.instance("b", "B", script)).run(2);
    assert_eq!(agent(&run, "a").bars().collect::<Vec<_>>(), [("red", 2.0), ("blue", 1.0)]);
    assert_eq!(log(&run), ["1 a tally red: 2, blue: 1"]);
}

#[test]
fn a_watch_names_the_statement_and_the_agent_that_wrote() {
    let project = Project::new()
        .blueprint(
            "A",
            "addProp n Number 5",
            "exprPush {{ agent.getProp('n').value * 2 }} | propPop n",
        )
        .blueprint("B", "", "when B isCloseTo A [[ | prop A.n sub 1 | ]]")
        .instance("a", "A", "")
        .at("unwatched", "A", 99.0, 0.0)
        .instance("b", "B", "");
    let run =
        project.run_with(&Setup { watch: vec!["a.n".into()], ..Setup::default() }, 2).unwrap();
    assert_eq!(
        log(&run),
        ["1 a watch a.n 5 -> 10", "2 a watch a.n 10 -> 20", "2 b watch a.n 20 -> 19"]
    );
    let text = project.source().text;
    let statements: Vec<_> = run.log().iter().map(|it| &text[it.span.unwrap().range()]).collect();
    assert_eq!(statements, ["propPop n", "propPop n", "prop A.n sub 1"]);
}

#[test]
fn a_watch_sees_what_movement_does() {
    let project = lone("addFeature Movement | featProp Movement movementType setTo 'wander'", "");
    let run =
        project.run_with(&Setup { watch: vec!["A.x".into()], ..Setup::default() }, 1).unwrap();
    assert_eq!((log(&run), run.log()[0].span), (vec!["1 a watch a.x 0 -> 0.5".to_owned()], None));
}
