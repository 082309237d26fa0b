//! Editing a world while it runs, and the clipboard.

use dslc_boilerplate::edit::{Brush, Clip, Edit, Editor, Rewritten, Transform};
use dslc_boilerplate::{
    Bounds, Budget, ButtonId, Cell, Dir, Occupant, Offset, Pos, Program, Rules, World,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::random::{any_world, config};
use crate::support::{json_line, world};

fn editor(text: &str) -> Editor {
    Editor::new(&Program::new(&world(text)).unwrap())
}

fn paint(brush: &str, from: (i32, i32), to: (i32, i32)) -> Edit {
    let [from, to] = [from, to].map(|(x, y)| Pos::new(x, y));
    Edit::Paint { brush: brush.parse().unwrap(), from, to }
}

fn area(min: (i32, i32), max: (i32, i32)) -> Bounds {
    Bounds { min: Pos::new(min.0, min.1), max: Pos::new(max.0, max.1) }
}

fn edited(start: &World, edits: &[Edit]) -> World {
    edits.iter().fold(start.clone(), |world, edit| world.edited(edit).unwrap())
}

#[test]
fn a_line_has_no_diagonal_gaps() {
    assert_eq!(edited(&world("{}"), &[paint("thinsolid", (2, 1), (0, 0))]), world("xx\n#xx"));
}

#[test]
fn steam_shuttles_are_glued_along_a_stroke_and_classic_ones_to_all_that_they_touch() {
    let strokes = [paint("shuttle", (0, 0), (1, 0)), paint("thinshuttle", (2, 0), (2, 0))];
    assert_eq!(edited(&world(".b"), &strokes), world("SSs"));

    let steam = edited(&World::parse_with(".b", Some(Rules::Steam)).unwrap().value, &strokes);
    assert_eq!(
        json_line(&steam),
        r#"{"base":{"0,0":"nothing","1,0":"bridge","2,0":"nothing"},"shuttles":{"0,0":66,"1,0":72,"2,0":128}}"#
    );
    let glue = |side, glued| Edit::Glue { pos: Pos::new(1, 0), side, glued };
    let reglued =
        edited(&steam, &[glue(Dir::Right, true), glue(Dir::Left, false), glue(Dir::Up, true)]);
    assert!(json_line(&reglued).ends_with(r#"{"0,0":64,"1,0":66,"2,0":136}}"#));
}

#[test]
fn a_held_button_stays_held_as_it_grows_and_through_undo() {
    let mut editor = editor(r#"{"0,0":"buttonup"}"#);
    editor.simulation().set_button(ButtonId::new(0), true).unwrap();
    editor.apply(&paint("buttonup", (1, 0), (2, 0))).unwrap();
    assert_eq!(editor.simulation().world().cell_at(Pos::new(2, 0)), Some(Cell::ButtonDown));

    editor.simulation().set_button(ButtonId::new(0), false).unwrap();
    editor.undo().unwrap();
    assert_eq!(json_line(&editor.simulation().world()), r#"{"0,0":"buttonup"}"#);
}

#[test]
fn a_stroke_is_undone_whole_and_an_edit_that_changes_nothing_is_not_counted() {
    let mut editor = editor("..");
    editor.apply(&paint("positive", (0, 0), (0, 0))).unwrap();
    assert_eq!(editor.apply(&paint("nothing", (1, 0), (1, 0))), Ok(false));
    editor.continue_stroke(&paint("nothing", (1, 0), (2, 0))).unwrap();
    editor.continue_stroke(&paint("nothing", (2, 0), (3, 0))).unwrap();
    for before in ["+.", ".."] {
        assert_eq!((editor.undo(), editor.simulation().world()), (Ok(true), world(before)));
    }
    assert_eq!((editor.undo(), editor.redo(), editor.redo()), (Ok(false), Ok(true), Ok(true)));
    assert_eq!(editor.simulation().world(), world("+..."));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut editor = editor("S.");
    let clip = Clip::parse(r#"{"base":{"0,0":"bridge"},"shuttles":{"0,0":64}}"#).unwrap().value;
    let vast = Edit::Fill { brush: "nothing".parse().unwrap(), area: area((0, 0), (9999, 9999)) };
    for edit in [
        Edit::Paste { clip, at: Pos::default() },
        vast,
        paint("bridge", (i32::MIN, 0), (i32::MAX, 0)),
    ] {
        assert!(editor.apply(&edit).is_err());
    }
    assert_eq!((editor.can_undo(), editor.simulation().world()), (false, world("S.")));
    assert!(!editor.can_redo());
}

#[test]
fn a_clip_from_steam_dance_keeps_its_margin_and_drops_glue_that_leads_outside() {
    let text = r#"{"tw":3,"th":1,"base":{"1,0":"nothing"},"shuttles":{"1,0":66}}"#;
    let clip = Clip::parse(text).unwrap().value;
    assert_eq!(clip.to_string(), text.replace("66", "64"));
    assert_eq!(edited(&world("SSxx"), &[Edit::Paste { clip, at: Pos::new(1, 0) }]), world("S#S"));
}

#[test]
fn a_world_with_no_size_is_cut_to_its_cells() {
    let clip = Clip::parse("###\n#+S").unwrap().value.transformed(Transform::FlipHorizontal);
    assert_eq!(
        clip.to_string(),
        r#"{"tw":2,"th":1,"base":{"1,0":"positive","0,0":"nothing"},"shuttles":{"0,0":64}}"#
    );
}

fn rewritten(text: &str, edits: &[Edit]) -> Result<Rewritten, String> {
    edited(&world(text), edits).rewrite(text).map_err(|faults| faults.to_string())
}

#[test]
fn a_drawing_keeps_its_comments_and_its_own_characters() {
    let text = "// Top\n  ;+ S; // piston\n// Between\n\n  xx";
    assert_eq!(rewritten(text, &[]).unwrap().text, text);
    let edits = [paint("bridge", (0, 0), (0, 0)), paint("nothing", (7, 0), (7, 0))];
    assert_eq!(rewritten(text, &edits).unwrap().text, text.replace("  ;+ S;", "b#;+ S;."));

    let corners = [paint("positive", (-1, -2), (-1, -2)), paint("negative", (0, 3), (0, 3))];
    let grown = rewritten(text, &corners).unwrap();
    assert_eq!(grown.text, "// Top\n+\n#\n   ;+ S; // piston\n// Between\n\n   xx\n#-\n");
    assert_eq!(grown.shift, Offset::new(1, 2));
}

#[test]
fn json_keeps_its_form_and_layout_unless_it_cannot_hold_the_world() {
    let dig = [paint("nothing", (1, 0), (1, 0))];
    let flat = r#"{"0,0":"bridge"}"#;
    assert_eq!(rewritten(flat, &dig).unwrap().text, "{\"0,0\":\"bridge\",\"1,0\":\"nothing\"}\n");
    assert_eq!(
        rewritten("{\n\"base\": {}}", &dig).unwrap().text,
        "{\n  \"base\": {\n    \"1,0\": \"nothing\"\n  },\n  \"shuttles\": {}\n}\n"
    );
    let steam = rewritten(flat, &[Edit::Rules { rules: Rules::Steam }]).unwrap();
    assert_eq!((world(&steam.text).rules(), steam.note.is_some()), (Rules::Steam, true));
}

#[test]
fn a_file_is_not_rewritten_if_something_would_be_lost() {
    for (text, edit, cause) in [
        ("+.", paint("ribbon", (1, 0), (1, 0)), "no character for the `ribbon`"),
        ("+.", Edit::Rules { rules: Rules::Steam }, "classic rules"),
        ("{}\n{}", paint("nothing", (0, 0), (0, 0)), "a trace"),
        (r#"{"owner":"me","data":{}}"#, paint("nothing", (0, 0), (0, 0)), "its owner"),
    ] {
        assert!(rewritten(text, &[edit]).unwrap_err().contains(cause), "{cause}");
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let pos = || (-1..9, -1..9).prop_map(|(x, y)| Pos::new(x, y));
    let brush = || select(Brush::all().collect::<Vec<_>>());
    prop_oneof![
        (brush(), pos(), pos()).prop_map(|(brush, from, to)| Edit::Paint { brush, from, to }),
        (brush(), pos(), pos())
            .prop_map(|(brush, min, max)| Edit::Fill { brush, area: Bounds { min, max } }),
        (pos(), select(&Dir::ALL), any::<bool>()).prop_map(|(pos, side, glued)| Edit::Glue {
            pos,
            side,
            glued
        }),
    ]
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn any_edit_gives_a_sound_world_and_can_be_undone(start in any_world(), edit in any_edit()) {
        let mut editor = Editor::new(&Program::with_budget(&start, Budget::NONE).unwrap());
        editor.simulation().step();
        let before = editor.simulation().world();
        let edit = serde_json::from_value(serde_json::to_value(&edit).unwrap()).unwrap();
        editor.apply(&edit).unwrap();
        world(&json_line(&editor.simulation().world()));
        editor.undo().unwrap();
        prop_assert_eq!(editor.simulation().world().posed([], before.buttons().iter().map(|it| it.down)), Ok(before));
        prop_assert_eq!(editor.simulation().steps(), 1);
    }

    #[test]
    fn a_rewritten_drawing_has_the_cells_of_the_edited_world(
        text in "[#xS]\n([ #;.xSs+]{0,7}( // note)?\r?\n){0,5}",
        brush in select(&["solid", "nothing", "shuttle", "bridge"]),
        [from, to] in proptest::array::uniform2((-3..9, -3..9)),
    ) {
        let after = edited(&world(&text), &[paint(brush, from, to)]);
        let Rewritten { text: new, shift, .. } = after.rewrite(&text).unwrap();
        let read = world(&new);
        prop_assert_eq!(read.len(), after.len());
        for (id, pos, cell) in after.cells() {
            let solid = |occupant: Option<Occupant>| occupant.map(|it| it.solid);
            prop_assert_eq!(read.cell_at(pos + shift), Some(cell));
            prop_assert_eq!(solid(read.occupant_at(pos + shift)), solid(after.occupant(id)));
        }
        prop_assert_eq!(new.matches("// note").count(), text.matches("// note").count());
    }

    #[test]
    fn a_cut_world_comes_back_after_a_full_turn_through_the_clipboard(start in any_world()) {
        use Transform::{FlipHorizontal, FlipVertical, RotateLeft, RotateRight};
        let all = start.bounds().unwrap_or(area((0, 0), (0, 0)));
        let mut editor = Editor::new(&Program::with_budget(&start, Budget::NONE).unwrap());
        let mut clip = editor.cut(all).unwrap();
        prop_assert!(editor.simulation().world().is_empty());
        for transform in [RotateRight, FlipHorizontal, RotateRight, RotateLeft, FlipVertical, RotateRight] {
            let text = clip.transformed(transform).to_string();
            clip = Clip::parse(&text).unwrap().value;
            prop_assert_eq!(clip.world().shuttles().len(), start.shuttles().len());
        }
        editor.apply(&Edit::Paste { clip, at: all.min }).unwrap();
        prop_assert_eq!(editor.simulation().world(), start);
    }
}
