//! `dslc gemstep render`. The replay is played in `tests/pages`.

use crate::sandbox::Sandbox;

const DRESSED: &str = "# BLUEPRINT Ant\naddFeature Costume\n# PROGRAM INIT\nfeatProp Costume costumeName setTo 'NAME'\n";

#[test]
fn the_picture_shows_the_last_tick() {
    let script = "# BLUEPRINT Ant\n# PROGRAM INIT\nprop x setTo 0\nprop y setTo -7\n# PROGRAM UPDATE\nprop x add 2.5\n";
    let svg = Sandbox::new()
        .with("ant.gemscript", script)
        .run("gemstep render ant.gemscript --ticks 5 --spawn Ant=1")
        .success();
    assert!(svg.contains("Tick 5") && svg.contains("translate(12.5 -7)"), "{svg}");
}

#[test]
fn the_view_takes_in_what_stands_just_off_the_stage() {
    let view = |x: i32| {
        let script =
            format!("# BLUEPRINT Sign\n# PROGRAM INIT\nprop x setTo {x}\nprop y setTo 0\n");
        let sandbox = Sandbox::new().with("sign.gemscript", script);
        let svg = sandbox.run("gemstep render sign.gemscript --ticks 0 --spawn Sign=1").success();
        svg.split("viewBox=\"").nth(2).unwrap().split('"').next().unwrap().to_owned()
    };
    assert_eq!(view(150), "-104 -104 259.13 208");
    assert_eq!(view(5000), "-104 -104 208 208");
}

#[test]
fn one_seed_gives_one_page() {
    let sandbox = Sandbox::new().with_example("bees.gemscript");
    let page = |seed: u32| {
        sandbox
            .run(&format!("gemstep render bees.gemscript --ticks 90 --seed {seed} -o bees.html"))
            .success();
        sandbox.read("bees.html").replace(&format!("seed {seed}"), "")
    };
    assert!(page(1) == page(1) && page(1) != page(2));
}

#[test]
fn a_thinned_replay_is_announced() {
    let sandbox = Sandbox::new().with("ant.gemscript", "# BLUEPRINT Ant\n");
    let said = |ticks: u32| {
        sandbox.run(&format!("gemstep render ant.gemscript --ticks {ticks} -o ant.html")).stderr
    };
    assert_eq!(said(9000), "");
    assert_eq!(said(9001), "note: the replay is thinned to one tick in every 2\n");
    assert!(sandbox.read("ant.html").contains("one tick in every 2."));
}

#[test]
fn only_images_inside_the_sprites_folder_are_embedded() {
    let sheet = r#"{"frames": [{"frame": {"w": 9, "h": 9}}], "meta": {"image": "notes.txt"}}"#;
    let sandbox = Sandbox::new()
        .with("art.bp", "S")
        .with("sprites/sheet.json", sheet)
        .with("sprites/notes.txt", "private");
    sandbox.run("boilerplate render art.bp -o sprites/inside.png").success();
    sandbox.run("boilerplate render art.bp -o outside.png").success();
    for (costume, images) in [("inside.png", 1), ("../outside.png", 0), ("sheet.json", 0)] {
        let args = "gemstep render - --ticks 1 --spawn Ant=3 --sprites sprites";
        let svg = sandbox.pipe(args, DRESSED.replace("NAME", costume)).success();
        assert_eq!(svg.matches("data:image").count(), images, "{costume}");
    }
}

#[test]
fn a_run_that_fails_leaves_no_page() {
    let script = "# BLUEPRINT Ant\n# PROGRAM UPDATE\ndbgOut {{ agent.getPropValue('meal' + 2) }}\n";
    let sandbox = Sandbox::new().with("ant.gemscript", script);
    let report = sandbox.run("gemstep render ant.gemscript --spawn Ant=1 -o ant.html").failure(1);
    assert!(report.contains("gemstep::run_error") && !sandbox.path("ant.html").exists());
}
