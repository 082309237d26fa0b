//! GCGameDSL files that were written elsewhere.

use std::fs;

use crate::sandbox::{Sandbox, corpus};

#[test]
#[ignore = "needs the corpus"]
fn every_valid_file_is_read_and_can_be_formatted() {
    let sandbox = Sandbox::new();
    let files: Vec<_> =
        fs::read_dir(corpus("gcgame/valid")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 10);
    for path in files {
        let text = fs::read(&path).unwrap();
        let read = sandbox.pipe("gcgame -", &text);
        assert_eq!(read.stderr.is_empty(), !path.ends_with("warn_short_rows.gcg"), "{read}");
        let formatted = sandbox.pipe("fmt - --language gcgame", &text).success();
        assert_eq!(sandbox.pipe("fmt - --language gcgame", &formatted).success(), formatted);
        let json = read.success();
        assert_eq!(sandbox.pipe("gcgame -", &formatted).success(), json);
        let back = sandbox.pipe("gcgame convert - --to gcg", &json).success();
        assert_eq!(sandbox.pipe("gcgame -", &back).success(), json);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_invalid_file_has_one_error_at_the_expected_line() {
    let expected = fs::read_to_string(corpus("gcgame/invalid/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = expected.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let text = fs::read(corpus(&format!("gcgame/invalid/{}", row[0]))).unwrap();
        let run = Sandbox::new().pipe("check - --language gcgame --format json", text);
        let lines: Vec<_> =
            run.json().as_array().unwrap().iter().map(|fault| fault["line"].to_string()).collect();
        assert_eq!((run.code, lines), (1, vec![row[1].to_owned()]), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_built_in_boards_are_the_published_ones() {
    let sandbox = Sandbox::new();
    for name in ["gc-classic", "move-well", "move-well-big", "custom-huge"] {
        let published =
            fs::read(corpus(&format!("gcgame/valid/board_{}.gcg", name.replace('-', "_"))))
                .unwrap();
        let made = sandbox
            .run(&format!("gcgame generate --board {name} --states 3 --distance 150"))
            .success();
        let board = |text: &[u8]| {
            let mut board = sandbox.pipe("gcgame -", text).json()["board"].take();
            // The language's main example numbers this board by x and then by y, and the app otherwise.
            if name == "gc-classic" && text == published {
                let sensors = board["sensors"].as_array_mut().unwrap();
                sensors.sort_by_key(|sensor| (sensor["x"].as_u64(), sensor["y"].as_u64()));
                (1..).zip(sensors).for_each(|(id, sensor)| sensor["id"] = id.into());
            }
            board
        };
        assert_eq!(board(made.as_bytes()), board(&published), "{name}");
    }
}
