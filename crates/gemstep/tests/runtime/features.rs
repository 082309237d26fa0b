//! Props, Movement, Costume and Graphing.

use std::collections::HashMap;
use std::sync::Arc;

use dslc_gemstep::runtime::{Setup, Size, Value};

use crate::{agent, lone, number, value};

#[test]
fn some_methods_store_text_or_null() {
    let init =
        "addProp n Number 2.5 | addProp m Number 1 | addProp mean Number 0 | addFeature Population";
    let update =
        "prop n subFloat2 0.4375 | prop m clear | featCall Population countCharacterProp A x
                  featPropPush Population avg | propPop mean | prop mean add 1";
    let run = lone(init, update).run(1);
    assert_eq!(
        ["a.n", "a.m", "a.mean"].map(|path| value(&run, path)),
        ["2.063".into(), Value::Null, "0.001".into()]
    );
}

#[test]
fn random_numbers_stay_in_their_range() {
    let init = "addProp n Number 0 | addProp low Number 9 | addProp high Number -9";
    let update = "prop n setToRnd 5 -2 | ifProp n lessThan agent.low [[ | prop low setTo agent.n | ]]
                  ifProp n greaterThan agent.high [[ | prop high setTo agent.n | ]] | prop x setMax 0 | randomPos 10 20 true";
    let run = lone(init, update).run(500);
    assert!(
        (-2.0..-1.9).contains(&number(&run, "a.low"))
            && (4.9..5.0).contains(&number(&run, "a.high"))
    );
    assert!((10..20).any(|whole| f64::from(whole) == number(&run, "a.x")));
}

#[test]
fn a_wanderer_bounces_off_solid_walls() {
    let project = lone("addFeature Movement | featCall Movement setMovementType 'WANDER' 40", "");
    let mut run = project.stage("bounce", true.into()).run(0);
    let mut corners = [false; 4];
    while run.step().unwrap() && run.tick() < 1000 {
        let (x, y) = (number(&run, "a.x"), number(&run, "a.y"));
        assert!(x.abs() < 400.0 && y.abs() < 400.0);
        corners[usize::from(x > 0.0) * 2 + usize::from(y > 0.0)] = true;
    }
    assert_eq!(corners, [true; 4]);
}

#[test]
fn the_heading_turns_a_quarter_of_the_way_on_each_move() {
    let init = "addFeature Movement | featProp Movement useAutoOrientation setTo true
                featCall Movement setMovementType 'edgeToEdge' 2 90 180";
    let facing = |ticks| {
        let run = lone(init, "").run(ticks);
        (
            number(&run, "a.orientation").to_degrees().round(),
            value(&run, "a.Movement.compassDirection"),
        )
    };
    assert_eq!([facing(2), facing(3)], [(321.0, "E".into()), (308.0, "N".into())]);
}

#[test]
fn a_costume_takes_the_size_of_its_sprites_frame() {
    let frames = vec![Size { width: 40.0, height: 20.0 }, Size { width: 10.0, height: 30.0 }];
    let sprites = Arc::new(HashMap::from([("fish.json".to_owned(), frames)]));
    let size = |script: &str| {
        let init = format!(
            "addFeature Physics | addFeature Costume | featCall Costume setCostume 'fish.json' | {script}"
        );
        let run = lone(&init, "")
            .run_with(&Setup { sprites: Some(sprites.clone()), ..Setup::default() }, 0)
            .unwrap();
        let looks = agent(&run, "a").appearance();
        (looks.width, looks.height)
    };
    assert_eq!(size(""), (40.0, 20.0));
    assert_eq!(size("featProp Costume currentFrame setTo 1"), (40.0, 20.0));
    assert_eq!(size("featCall Costume setPose 1"), (10.0, 30.0));
    assert_eq!(
        size("featProp Costume size setTo 10 | featProp Costume scale setTo -2"),
        (20.0, 10.0)
    );
    assert_eq!(
        size("featProp Costume height setTo 5 | featProp Costume scaleY setTo 3"),
        (40.0, 15.0)
    );
    assert_eq!(size("featCall Physics setSize 8 | featProp Physics scale setTo 0.5"), (4.0, 4.0));
}

#[test]
fn a_color_comes_from_the_scale_then_the_number_then_the_parts() {
    let color = |script: &str| {
        value(
            &lone(
                &format!("addFeature Costume | featCall Costume setColorize 1 0 0 | {script}"),
                "",
            )
            .run(0),
            "a.color",
        )
    };
    let number = "featProp Costume color setTo 255";
    let scale = "featCall Costume initHSVColorScale 0 0 1 'value' 3 | featProp Costume colorScaleIndex setTo 9";
    assert_eq!(color(""), f64::from(0xFF_0000).into());
    assert_eq!(color(number), 255.0.into());
    assert_eq!(
        color(&format!("{number} | {scale} | featProp Costume colorScaleIndex sub 1")),
        f64::from(0x7F_7F7F).into()
    );
    assert_eq!(color("featCall Costume resetColorize"), Value::Unset);
}

#[test]
fn a_glow_fades() {
    let glows = |ticks| {
        agent(&lone("addFeature Costume | featProp Costume glow setTo 1", "").run(ticks), "a")
            .appearance()
            .glowing
    };
    assert_eq!([glows(25), glows(35)], [true, false]);
}

#[test]
fn labels_and_meters_follow_their_props() {
    let init = "addFeature Graphing | addProp n Number 10 | prop n setMin 10 | prop n setMax 30 | addProp copy String ''
                featProp Graphing meterProp setTo 'n'";
    let run = lone(init, "prop n add 5").run(1);
    let looks = agent(&run, "a").appearance();
    assert_eq!((looks.label.as_deref(), looks.meter), (Some("a"), Some(0.25)));
    let run = lone(
        init,
        "featCall Graphing bindTextTo n | prop n add 5 | propPush statusText | propPop copy",
    )
    .run(2);
    assert_eq!([number(&run, "a.copy"), number(&run, "a.statusText")], [15.0, 20.0]);
}
