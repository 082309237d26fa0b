//! `dslc gcgame render`. The page is played in `tests/pages`.

use crate::sandbox::Sandbox;

fn reflex() -> Sandbox {
    Sandbox::new().with_example("reflex.gcg")
}

#[test]
fn the_storyboard_shows_the_distance_that_stats_gives() {
    let sandbox = reflex();
    let distance =
        sandbox.run("gcgame stats reflex.gcg --json").json()["games"][0]["distance"].as_f64();
    let svg = sandbox.run("gcgame render reflex.gcg").success();
    assert!(svg.contains(&format!(">{:.2} cm<", distance.unwrap())));
    assert_eq!(svg.matches("ROUTE").count(), 1, "the second game has several lights in a state");
    for shown in [">mine<", ">5 s<", ">all four corners<"] {
        assert!(svg.contains(shown), "{shown}");
    }
}

#[test]
fn a_storyboard_can_be_cropped() {
    let svg = reflex().run("gcgame render reflex.gcg --game 2 --states 3..4").success();
    assert_eq!(svg.matches("\"#board\"").count(), 2);
    assert!(svg.contains("all four corners") && !svg.contains("either one"));
}

#[test]
fn the_extension_picks_the_format_in_any_letter_case() {
    let sandbox = reflex();
    sandbox.run("gcgame render reflex.gcg -o page.HTML").success();
    assert!(sandbox.read("page.HTML").starts_with("<!DOCTYPE html>"));
    let complaint = sandbox.run("gcgame render reflex.gcg -o board.png").failure(2);
    assert!(complaint.contains("one of .svg, .html"), "{complaint}");
    assert!(!sandbox.path("board.png").exists());
}

#[test]
fn a_crop_that_shows_nothing_is_refused() {
    let sandbox = reflex();
    assert!(sandbox.run("gcgame render reflex.gcg --game 7").failure(2).contains("no game 7"));
    assert!(
        sandbox
            .run("gcgame render reflex.gcg --states 90..99")
            .failure(2)
            .contains("no game has a state 90")
    );
    assert!(
        sandbox.run("gcgame render reflex.gcg --states 0..2").failure(2).contains("counted from 1")
    );
}

#[test]
fn a_note_sends_no_control_code_to_the_terminal() {
    let text = "board(9, 9, (1, 4, 4)) game(1, stopwatch, sequence, 0, game_state(start, 0, red) \"\x1b[2J<b>\")";
    let svg = Sandbox::new().pipe("gcgame render -", text).success();
    assert!(svg.contains("\u{fffd}[2J&lt;b&gt;") && !svg.contains('\x1b'));
}
