//! Real worlds, with the results of the original programs.

use crate::plain::Plain;
use crate::support::{corpus, corpus_folder, json_line, world};

fn value(json: &str) -> serde_json::Value {
    serde_json::from_str(json).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn the_plain_simulator_matches_the_steam_traces() {
    for (name, trace) in corpus_folder("steam", 40) {
        let mut plain = Plain::new(&world(&trace));
        for (step, line) in trace.lines().enumerate() {
            assert_eq!(value(&json_line(&plain.world())), value(line), "{name}, step {step}");
            plain.step();
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn image_saves_hold_the_first_lines_of_their_traces() {
    for (name, save) in corpus_folder("steam-saves", 2) {
        let trace = corpus(&format!("steam/{name}l"));
        assert_eq!(
            value(&json_line(&world(&save))),
            value(trace.lines().next().unwrap()),
            "{name}"
        );
    }
}
