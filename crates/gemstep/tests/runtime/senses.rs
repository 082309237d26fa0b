//! Vision, seeking, and the tests that need no feature.

use dslc_gemstep::runtime::Setup;

use crate::{Project, lone, number, value};

const SEEN: &str =
    "addFeature Costume | addFeature Vision | addFeature Physics | addFeature Touches";
const WATCHER: &str =
    "addProp log String '' | addFeature Movement | addFeature Vision | featCall Vision monitor B";

fn logging(test: &str) -> String {
    format!("prop log setTo '' | when A {test} B [[ | prop log add {{{{ B.name }}}} | ]]")
}

/// The letters of `a.log`, in order.
fn logged(project: &Project) -> String {
    let mut letters: Vec<_> = value(&project.run(3), "a.log").to_string().chars().collect();
    letters.sort_unstable();
    String::from_iter(letters)
}

#[test]
fn the_cone_takes_in_whatever_overlaps_it() {
    let among = |test| {
        lone(WATCHER, &logging(test))
            .blueprint("B", SEEN, "")
            .at("i", "B", 200.0, 0.0)
            .at("j", "B", 260.0, 0.0)
            .at("k", "B", 100.0, 60.0)
            .at("p", "B", 270.0, 0.0)
            .at("q", "B", 100.0, 70.0)
            .at("r", "B", -20.0, 0.0)
            .instance("s", "B", "prop x setTo 50 | featProp Vision visionable setTo false")
            .instance("z", "B", "prop x setTo 50 | prop isInert setTo true")
    };
    assert_eq!([logged(&among("sees")), logged(&among("doesNotSee"))], ["ijk", "pqrsz"]);
}

#[test]
fn camouflage_hides_a_color_that_matches_its_background() {
    let moth = |x, shade| format!("prop x setTo {x} | featCall Costume setColorizeHSV 0 0 {shade}");
    let watcher = format!("{WATCHER} | featProp Vision colorValueDetectionThreshold setTo 0.2");
    let project = lone(&watcher, &logging("seesCamouflaged"))
        .blueprint("B", &format!("{SEEN} | featCall Touches monitor Tree binb"), "")
        .blueprint(
            "Tree",
            "addFeature Costume | addFeature Physics | featProp Costume size setTo 90",
            "",
        )
        .instance("tree", "Tree", &moth(100, 0.1))
        .instance("d", "B", &moth(100, 0.2))
        .instance("l", "B", &moth(100, 0.9))
        .instance("o", "B", &moth(200, 0.2))
        .instance("x", "B", &moth(-200, 0.9));
    assert_eq!(logged(&project), "lo");
}

#[test]
fn a_seeker_goes_for_the_nearest_that_qualifies() {
    let heading = |method| {
        let init = format!(
            "{WATCHER} | featProp Movement distance setTo 1 | featCall Movement {method} B"
        );
        let project = lone(&init, "")
            .blueprint("B", SEEN, "")
            .at("ahead", "B", 200.0, 0.0)
            .at("behind", "B", -90.0, 0.0);
        let crowd =
            (0..40).fold(project, |project, n| project.at("far", "B", -390.0, f64::from(n)));
        number(
            &crowd.instance("inert", "B", "prop y setTo 20 | prop isInert setTo true").run(5),
            "a.x",
        )
    };
    assert_eq!(
        ["seekNearest", "seekNearestVisibleCone", "seekNearestVisibleColor"].map(heading),
        [-5.0, 5.0, -5.0]
    );
}

#[test]
fn seekers_that_stand_still_notice_a_nearer_target() {
    let init = "addFeature Movement | featProp Movement distance setTo 0 | featCall Movement seekNearest B";
    let start = "prop n add 1 | ifProp n equal 8 [[ | featProp Movement distance setTo 1 | ]]";
    let jump = "prop n add 1 | ifProp n equal 5 [[ | prop x add {{ agent.prop.leap.value }} | ]]";
    let x_after = |leap: i32| {
        let project = lone(&format!("addProp n Number 0 | {init}"), start)
            .blueprint("B", "addProp n Number 0 | addProp leap Number 0", jump)
            .at("east", "B", 50.0, 0.0)
            .instance("west", "B", &format!("prop x setTo -90 | prop leap setTo {leap}"));
        let crowd = (0..30).fold(project, |project, n| {
            project.at("other", "A", 0.0, 0.0).at("far", "B", 300.0, f64::from(n))
        });
        number(&crowd.run(10), "a.x")
    };
    assert_eq!([0, 60].map(x_after), [3.0, -3.0]);
}

#[test]
fn a_wanderer_can_stop_inside_another() {
    let init = format!(
        "{SEEN} | addFeature Movement | featProp Movement doRandomOnWander setTo false | featProp Movement distance setTo 10
         featCall Touches monitor B binb | featCall Movement wanderUntilInside B"
    );
    let project =
        lone(&init, "").blueprint("B", &format!("{SEEN} | featProp Costume size setTo 100"), "");
    assert_eq!(number(&project.at("b", "B", 200.0, 0.0).run(50), "a.x"), 170.0);
}

#[test]
fn touches_with_a_distance_needs_no_feature() {
    let project = lone("addProp log String ''", &logging("touches").replacen(" [[", " 10 [[", 1))
        .blueprint("B", "", "");
    assert_eq!(logged(&project.at("n", "B", 9.9, 0.0).at("f", "B", 10.0, 0.0)), "n");
}

#[test]
fn a_single_test_runs_once_for_each_agent_that_passed() {
    let project = lone(
        "addProp foodLevel Number 0.5 | addProp n Number 0",
        "when A dies [[ | prop A.n add 1 | ]]",
    );
    let run = project.instance("b", "A", "").instance("fed", "A", "prop foodLevel setTo 1").run(3);
    assert_eq!(["a.n", "b.n", "fed.n"].map(|path| number(&run, path)), [2.0, 2.0, 0.0]);
}

#[test]
fn a_crowd_just_out_of_sight_hides_nobody() {
    let project = lone(WATCHER, &logging("sees")).blueprint("B", SEEN, "");
    // Those who look first make the crowd worth sifting.
    let project = (0..12).fold(project, |project, _| project.instance("w", "A", ""));
    let crowd = (0..600).fold(project.instance("last", "A", ""), |project, n| {
        project.at("z", "B", -17.0 - f64::from(n % 20) / 4.0, f64::from(n / 20) / 4.0)
    });
    let project = crowd.at("i", "B", -15.0, 0.0).at("j", "B", -15.9, 3.0);
    let log = value(&project.run(2), "last.log").to_string();
    assert!(log == "ij" || log == "ji", "{log}");
}

#[test]
fn thousands_can_seek_on_one_spot() {
    let init =
        "addFeature Movement | prop x setTo 9 | prop y setTo 0 | featCall Movement seekNearest A";
    let setup = Setup { spawn: vec![("A".into(), 25_000)], ..Setup::default() };
    let project = lone(init, "").at("b", "A", 0.0, 0.0).at("c", "A", -20.0, 0.0);
    let run = project.run_with(&setup, 1).unwrap();
    assert!(number(&run, "b.x") > 0.0 && number(&run, "a.x") == 9.0);
}
