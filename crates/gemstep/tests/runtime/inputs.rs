//! Inputs files, and the same actions taken live.

use dslc_diagnostics::{Language, Source};
use dslc_gemstep::Gemstep;
use dslc_gemstep::runtime::{Action, Event, Inputs, Setup, Simulation, Value};
use proptest::prelude::*;

use crate::properties::config;
use crate::{Project, agent, lone, number, value};

const WANDERER: &str = "addProp n Number 0 | addFeature Movement | addFeature Physics
                        featProp Movement movementType setTo 'wander'";

fn source(text: &str) -> Source {
    Source::new("class.geminputs", text)
}

fn with_inputs(text: &str) -> Setup {
    Setup { inputs: Inputs::parse(&source(text)).unwrap().value, ..Setup::default() }
}

#[track_caller]
fn play(project: &Project, text: &str, ticks: u64) -> Simulation {
    project.run_with(&with_inputs(text), ticks).unwrap()
}

fn place(run: &Simulation, name: &str) -> [f64; 2] {
    [agent(run, name).x(), agent(run, name).y()]
}

#[test]
fn inputs_take_effect_after_so_many_ticks() {
    let text = "\u{feff}# A class\r\n2 CLICK a // once\r\n1 move  Big a 10 -40\r\n\r\n1 spawn A 3 4 # new\r2 event costumes";
    let init =
        "addProp log String '' | addFeature IU | featCall IU handleClick [[ | prop log add 'c' | ]]
                onEvent Costumes [[ | prop log add 'e' | ]]";
    let run = play(&lone(init, "prop log add '.'").instance("Big a", "A", ""), text, 3);
    assert_eq!([value(&run, "a.log"), value(&run, "A0.log")], ["..c.e", "..e"].map(Value::from));
    assert_eq!([number(&run, "Big a.y"), number(&run, "A0.x")], [-40.0, 3.0]);
}

#[test]
fn a_comment_is_part_of_a_name_only_if_an_agent_has_that_name() {
    let init =
        "addProp n Number 0 | addFeature IU | featCall IU handleClick [[ | prop n add 1 | ]]";
    let project = lone(init, "").instance("Team", "A", "").instance("Team # 2", "A", "");
    let run = play(&project, "0 click Team # 2\n0 click Team # 2\n0 click Team # 3", 1);
    assert_eq!([number(&run, "Team.n"), number(&run, "Team # 2.n")], [1.0, 2.0]);
    assert!(run.played().starts_with("0 click \"Team # 2\"\n"));
}

#[test]
fn a_name_that_an_input_gives_holds_however_many_were_made_before() {
    let project = lone("addProp n Number 0", "");
    for others in [0, 3] {
        let text = "0 spawn A 1 2 as Big owl // mine\n1 move Big owl 5 6\n1 set Big owl.n 7";
        let setup = Setup { spawn: vec![("A".into(), others)], ..with_inputs(text) };
        let run = project.run_with(&setup, 2).unwrap();
        assert_eq!((place(&run, "Big owl"), number(&run, "Big owl.n")), ([5.0, 6.0], 7.0));
    }
    let early = project.run_with(&with_inputs("0 click Owl\n1 spawn A 0 0 as Owl"), 2);
    assert!(early.err().unwrap().to_string().contains("no agent called `Owl` (tick 1)"));
}

#[test]
fn a_number_that_went_to_another_blueprint_is_no_name() {
    let project = lone("addProp n Number 0", "").blueprint("B", "", "");
    for line in ["move A0 1 1", "set A0.n 1"] {
        let setup = with_inputs(&format!("0 spawn B 0 0\n0 spawn A 0 0\n1 {line}"));
        let error = project.run_with(&setup, 2).err().unwrap();
        assert!(error.to_string().contains("no agent called `A0`"), "{error}");
        assert!(error.diagnostic().help.unwrap().contains("as NAME"));
    }
}

#[test]
fn an_input_for_a_removed_agent_does_nothing() {
    let setup = with_inputs("0 spawn A 0 0\n5 move a 1 1\n5 click A0\n6 click A1");
    let project = lone("addFeature Population", "featCall Population removeCharacter");
    let error = project.run_with(&setup, 9).err().unwrap();
    assert_eq!(error.to_string(), "class.geminputs:4:9: there is no agent called `A1` (tick 7)");
}

#[test]
fn a_walk_arrives_and_waits_until_it_is_released() {
    let after =
        |ticks| place(&play(&lone(WANDERER, ""), "0 walk a 6 8 2.5\n9 release a", ticks), "a");
    assert_eq!([after(2), after(4), after(9)], [[3.0, 4.0], [6.0, 8.0], [6.0, 8.0]]);
    assert_ne!(after(10), [6.0, 8.0]);
}

#[test]
fn a_follower_goes_to_the_nearest_that_is_not_inert() {
    let project = lone(WANDERER, "")
        .blueprint("B", "", "")
        .at("near", "B", 4.0, 0.0)
        .at("far", "B", -300.0, 0.0);
    let after =
        |ticks| place(&play(&project, "0 follow a B 3\n5 set near.isInert true", ticks), "a");
    assert_eq!([after(1), after(5), after(7)], [[3.0, 0.0], [4.0, 0.0], [-2.0, 0.0]]);
}

#[test]
fn props_are_set_agents_removed_and_rounds_ended() {
    let project =
        lone(WANDERER, "").instance("Dr. B", "A", "").round(None, "", "").round(None, "", "");
    let run = play(
        &project,
        "0 set Dr. B.n 5\n0 set Dr. B.Movement.movementType stop\n1 remove a\n1 next",
        2,
    );
    assert_eq!(
        run.agents().map(|it| (it.name(), it.prop("n"), it.x())).collect::<Vec<_>>(),
        [("Dr. B", Some(5.0.into()), 0.0)]
    );
    assert_eq!(run.round(), Some(1));
}

#[test]
fn a_cursor_takes_over_the_agent_beneath_it() {
    let init = "addFeature Movement | addFeature Physics | addFeature Cursor";
    let update = "ifProp x greaterThan 40 [[ | featCall Cursor releaseCursor | ]]";
    let project = Project::new()
        .blueprint("A", init, update)
        .at("a", "A", 20.0, 0.0)
        .at("b", "A", 20.0, 50.0);
    let after = |ticks| play(&project, "0 spawn Cursor 0 0\n0 walk Cursor0 200 0 15", ticks);
    assert_eq!(value(&after(1), "Cursor0.isInhabitingTarget"), false.into());
    assert_eq!(value(&after(2), "Cursor0.Cursor.cursorTargetId"), "1".into());
    assert_eq!([place(&after(3), "a"), place(&after(20), "a")], [[30.0, 0.0], [60.0, 0.0]]);
    assert_eq!(place(&after(20), "b"), [20.0, 50.0]);
    assert_eq!(after(0).census().len(), 1);
}

#[test]
fn a_new_agent_never_takes_the_name_of_an_instance() {
    let run = play(
        &lone("", "").instance("A1", "A", ""),
        "0 spawn A 0 0\n0 spawn A 0 0\n0 move A1 7 0",
        1,
    );
    let agents: Vec<_> = run.agents().map(|it| (it.name(), it.x())).collect();
    assert_eq!(agents, [("a", 0.0), ("A1", 7.0), ("A0", 0.0), ("A2", 0.0)]);
}

#[test]
fn a_wrong_action_is_refused_and_the_run_goes_on() {
    let mut run = lone("", "").at("a", "A", 5.0, 0.0).run(1);
    for wrong in [
        Action::Click("nobody".into()),
        Action::Set("a.m".into(), 1.0.into()),
        Action::Move("a".into(), f64::NAN, 0.0),
    ] {
        assert!(run.act(&wrong).is_err(), "{wrong}");
    }
    let second = run.agents().last().unwrap().id();
    let name = run.name_for(second);
    run.act(&Action::Move(name, 9.0, 0.0)).unwrap();
    run.step().unwrap();
    assert_eq!((run.agent(second).unwrap().x(), run.played().as_str()), (9.0, "1 move #3 9 0\n"));
}

#[test]
fn an_editor_serves_an_inputs_file() {
    let file = source("30 walk Big fish 1 2 3 # go\n40 wlak a 1 2 3\n50 ");
    let faults: Vec<_> =
        Gemstep.check(&file).iter().map(|it| (it.message.clone(), it.fix.is_some())).collect();
    assert_eq!(
        faults,
        [
            ("`wlak` is not an input".to_owned(), true),
            ("this line does not say what happens".to_owned(), false)
        ]
    );
    let coloured: Vec<_> =
        Gemstep.highlight(&file).iter().map(|it| &file.text[it.span.range()]).collect();
    assert_eq!(coloured, ["30", "walk", "Big fish", "1", "2", "3", "# go"]);
    assert!(Gemstep.hover(&file, 4).unwrap().markdown.contains("TICK walk NAME X Y SPEED"));
    assert!(Gemstep.complete(&file, file.text.len()).iter().any(|it| it.label == "follow"));
}

fn action(
    name: BoxedStrategy<String>,
    number: BoxedStrategy<f64>,
) -> impl Strategy<Value = Action> {
    (0..13, name, number.clone(), number, 0.5..9.0).prop_map(|(kind, name, x, y, speed)| match kind
    {
        0 => Action::Move(name, x, y),
        1 => Action::Steer(name, x, y),
        2 => Action::Walk(name, x, y, speed),
        3 => Action::Follow(name, "A".into(), speed),
        4 => Action::Release(name),
        5 => Action::Spawn(if x > y { "A" } else { "Cursor" }.into(), x, y),
        6 => Action::Remove(name),
        7 => Action::Set(format!("{name}.n"), x.into()),
        8 => Action::Set(format!("{name}.n"), name.as_str().into()),
        9 => Action::Click(name),
        10 => Action::Event(Event::Costumes),
        11 => Action::SpawnAs("A".into(), x, y, name),
        _ => Action::NextRound,
    })
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn an_action_reads_back_as_it_prints(action in action("[a-z0-9 #/.'é-]{1,9}".boxed(), prop::num::f64::NORMAL.boxed())) {
        let inputs = Inputs::parse(&source(&format!("7 {action}"))).unwrap().value;
        prop_assert_eq!((inputs[0].tick, &inputs[0].action), (7, &action));
    }

    /// In the first version of the format, a name was all that stood between the verb and the numbers.
    #[test]
    fn a_name_can_have_any_words(
        words in prop::collection::vec("a|#|//|1|'|'b|c'|d's|#2", 1..6),
        quote in "\"|'|",
    ) {
        let name = format!("x {}", words.join(" "));
        let name = if quote.is_empty() { name.replacen("x ", "'x' ", 1) + " z" } else { name };
        let init = "addFeature IU | featCall IU handleClick [[ | prop y add 1 | ]]";
        let text = format!("0 move {quote}{name}{quote} 3 4\n0 click {quote}{name}{quote}");
        let run = play(&lone(init, "").instance(&name, "A", ""), &text, 1);
        prop_assert_eq!(place(&run, &name), [3.0, 5.0]);
    }

    #[test]
    fn any_line_is_an_input_or_a_fault_at_its_place(
        text in "(([0-9]{1,2} )?(move|walk|follow|set|event|next|#)?( {0,2}(a|a\\.n|-?1e?9?|1,5|\"|'x y'|//|#|é|\u{a0})){0,5}[\r\n]){1,4}",
    ) {
        let file = source(&text);
        let faults = Gemstep.check(&file);
        let spans = faults.iter().map(|it| it.span().unwrap()).chain(Gemstep.highlight(&file).into_iter().map(|it| it.span));
        for span in spans {
            prop_assert!(!text[span.range()].contains(['\r', '\n']));
        }
    }

    #[test]
    fn what_was_played_repeats_the_run(
        moves in prop::collection::vec((0..3_u64, action("a|b|A[0-3]|Cursor[0-3]".boxed(), (-12.0..12.0).boxed())), 30),
    ) {
        let init = format!(
            "{WANDERER} | addFeature Cursor | addFeature IU | featCall IU handleClick [[ | prop x addRnd 1 5 | ]]
             onEvent Tick [[ | prop y addRnd 0 1 | ]] | onEvent Costumes [[ | prop y addRnd 0 9 | ]]"
        );
        let project = (0..30).fold(lone(&init, "").at("b", "A", 5.0, 5.0), |it, _| it.round(None, "", ""));
        let mut live = project.run(0);
        for (wait, action) in moves {
            live.run(wait).unwrap();
            // A name that nobody has yet is refused, and so is not played.
            let _ = live.act(&action);
        }
        live.run(2).unwrap();
        let repeated = play(&project, &live.played(), live.tick());
        prop_assert_eq!(serde_json::to_value(&repeated).unwrap(), serde_json::to_value(&live).unwrap());
    }
}
