//! Each file form gives the world that it describes, however it was saved.

use base64::Engine as _;
use dslc_boilerplate::{Boilerplate, Cell, Form, Pos, Rules, Sketch, World};
use dslc_diagnostics::{Diagnostics, Language, Source};
use proptest::prelude::*;

use crate::random::{any_world, config, damaged};
use crate::support::{assert_spans_inside, json_line, world};

/// An image save of one row of pixels, given as red and green.
pub fn image_save(pixels: &[(u8, u8)]) -> String {
    let colours: Vec<_> = pixels.iter().map(|&(red, green)| [red, green, 0]).collect();
    unversioned_save(&colours).replacen('{', r#"{"v":2,"#, 1)
}

fn unversioned_save(pixels: &[[u8; 3]]) -> String {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgba);
    let bytes: Vec<_> =
        pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    let base64 = base64::engine::general_purpose::STANDARD.encode(file);
    format!(r#"{{"offx":-1,"offy":5,"img":"data:image/png;base64,{base64}"}}"#)
}

fn anchors(world: &World) -> Vec<String> {
    world.shuttles().iter().map(|shuttle| shuttle.anchor().to_string()).collect()
}

#[test]
fn a_flat_file_numbers_shuttles_as_it_first_names_them() {
    let flat = world(
        r#"{"tw":9,"9,0":"thinshuttle","0,0":"shuttle","8,0":"shuttle","1,0":null,"2,0":"solid"}"#,
    );
    assert_eq!(anchors(&flat), ["8,0", "0,0"]);
    assert_eq!((flat.len(), flat.rules()), (3, Rules::Classic));
}

#[test]
fn glue_decides_the_shuttles_of_a_layered_file() {
    let layered = world(
        r#"{"shuttles":{"2,0":64,"0,0":79,"1,0":136,"3,0":0},"w":4,
            "base":{"0,0":"nothing","1,0":"thinbridge","2,0":"ribbon","3,0":"ins16"}}"#,
    );
    assert_eq!(
        json_line(&layered),
        r#"{"base":{"0,0":"nothing","1,0":"bridge","2,0":"ribbon","3,0":"ins16"},"shuttles":{"2,0":64,"0,0":66,"1,0":136}}"#
    );
}

#[test]
fn a_shuttle_given_by_name_is_glued_on_all_sides() {
    let named = r#"{"base":{"0,0":"nothing","1,0":"nothing"},"rules":"classic",
                    "shuttles":{"0,0":"shuttle","1,0":"thinshuttle"}}"#;
    assert_eq!(world(named), world("Ss"));
}

#[test]
fn an_image_save_is_read_bare_or_in_a_record() {
    let save = image_save(&[(1, 66), (5, 136), (0, 0), (47, 0), (7, 0)]);
    assert_eq!(
        json_line(&world(&save)),
        r#"{"base":{"-1,5":"nothing","0,5":"bridge","2,5":"ins16","3,5":"ribbonbridge"},"shuttles":{"-1,5":66,"0,5":136}}"#
    );
    assert_eq!(world(&format!(r#"{{"v":0,"createdAt":1,"data":{save}}}"#)), world(&save));
}

#[test]
fn an_image_save_with_no_version_has_three_cells_to_a_pixel() {
    let save = unversioned_save(&[[3, 65, 133], [0, 64, 47]]);
    assert_eq!(
        json_line(&world(&save)),
        r#"{"base":{"-1,5":"positive","0,5":"nothing","1,5":"bridge","4,5":"ins16"},"shuttles":{"0,5":66,"1,5":136}}"#
    );
    assert_eq!(world(&save.replacen('{', r#"{"v":null,"#, 1)), world(&save));
}

#[test]
fn a_comment_ends_a_row_and_a_line_with_only_a_comment_is_no_row() {
    let commented = "// {\"a\": 1}\n\n+S. \t// piston\n\t  // ..\n\n#x//é";
    assert_eq!(world(commented), world("+S.\n\n#x"));
    assert_eq!(World::parse("+S/.").unwrap_err().to_string(), "<world>:1:3: `/` is not a cell");
    assert!(World::parse("// nothing yet\n").is_err());
}

#[test]
fn a_trace_stands_for_its_first_line() {
    let trace = "{\"0,0\":\"shuttle\"}\n{\"1,0\":\"shuttle\"}\n";
    assert_eq!(world(trace), world("S"));
    assert_eq!(world(&trace.replace('\n', "\r")), world("S"));
}

#[test]
fn spaces_at_the_ends_of_a_row_are_rock_and_others_are_open() {
    assert_eq!(world("\n  \n +S  ;  \n\n;xXbB-"), world("#+S..#\n#\n#xxbb-\n"));
}

#[test]
fn the_way_that_a_file_is_saved_changes_nothing() {
    let clean = world("+S.\n#x");
    assert_eq!(world("\u{feff}+S.  \r\n#x\r\n\r\n"), clean);
    assert_eq!(world("+S.\r#x\r"), clean);
    let typed = "\u{feff}\r\n{\r\n\t\"0, 0\" : \"Positive\",\r\n\t\"1,0\": \"SHUTTLE\",\r\n\
                 \t\"2,0\": \"n\\u006fthing\", \"1\\u002c1\": \"thinSolid\"\r\n}\r\n";
    assert_eq!(world(typed), clean);
}

#[test]
fn given_rules_take_the_place_of_the_files_own() {
    assert_eq!(World::parse_with("S.", Some(Rules::Steam)).unwrap().value.rules(), Rules::Steam);
    let on_a_bridge = r#"{"base":{"0,0":"bridge"},"shuttles":{"0,0":64}}"#;
    assert!(World::parse_with(on_a_bridge, Some(Rules::Classic)).is_err());
}

#[test]
fn touching_button_cells_are_one_button() {
    let buttons = world(r#"{"5,5":"buttondown","0,0":"buttonup","0,1":"buttonup"}"#);
    assert_eq!(buttons.button_at(Pos::new(0, 1)).unwrap(), 1_usize);
    let pressed = buttons.posed([], [false, true]).unwrap();
    assert_eq!(pressed.cell_at(Pos::new(0, 1)), Some(Cell::ButtonDown));
    assert_eq!(pressed.cell_at(Pos::new(5, 5)), Some(Cell::ButtonUp));
}

#[test]
fn cells_far_apart_make_a_small_sketch() {
    let far = world(r#"{"-2000000000,-2000000000":"shuttle","2000000000,2000000000":"ribbon"}"#);
    let sketch = Sketch::of(&far).to_string();
    assert_eq!(sketch, "###:###\n#S#:###\n###:###\n:::::::\n###:###\n###:#=#\n###:###\n");
}

#[test]
fn deep_nesting_is_a_fault_like_any_other() {
    let deep = format!(r#"{{"0,0":{}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(World::parse(&deep).unwrap_err().len(), 1);
}

#[test]
fn hovering_on_a_drawing_names_the_place_and_the_shuttle() {
    let hover = Boilerplate.hover(&Source::new("a.bp", "\nS.\n#.s"), 6).unwrap();
    assert_eq!(hover.markdown, "`thinshuttle` at 2,1, part of shuttle 1");
}

fn written(world: &World, form: Form) -> Option<String> {
    let mut file = Vec::new();
    world.convert(form).ok()?.write(&mut file).unwrap();
    String::from_utf8(file).ok()
}

fn any_file() -> impl Strategy<Value = String> {
    let form = proptest::sample::select(&[Form::Flat, Form::Layered, Form::Drawing]);
    prop_oneof![
        4 => (any_world(), form).prop_map(|(world, form)| written(&world, form).unwrap_or(json_line(&world))),
        2 => "[#; .xbSs+/\t\r\n-]{0,60}",
        1 => proptest::collection::vec(any::<(u8, u8)>(), 1..4).prop_map(|pixels| image_save(&pixels)),
        1 => any::<String>(),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn json_forms_read_back_as_the_same_world(original in any_world()) {
        prop_assert_eq!(&world(&written(&original, Form::Layered).unwrap()), &original);
        if let Some(flat) = written(&original, Form::Flat) {
            prop_assert_eq!(&World::parse_with(&flat, Some(original.rules())).unwrap().value, &original);
        }
    }

    #[test]
    fn serde_keeps_the_shuttles_and_their_ids(original in any_world()) {
        let read: World = serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap();
        prop_assert_eq!(anchors(&read), anchors(&original));
        prop_assert_eq!(read.rules(), original.rules());
        prop_assert_eq!(Sketch::of(&read).to_string(), Sketch::of(&original).to_string());
    }

    #[test]
    fn a_drawing_reads_back_the_same_unless_it_has_a_note(original in any_world()) {
        if let Ok(conversion) = original.convert(Form::Drawing) {
            let read = world(&written(&original, Form::Drawing).unwrap());
            prop_assert_eq!(Sketch::of(&read).to_string(), Sketch::of(&original).to_string());
            prop_assert_eq!(conversion.notes().is_empty(), read == original);
        }
    }

    #[test]
    fn json_is_called_malformed_just_when_serde_says_so(text in damaged(any_world().prop_map(|world| json_line(&world)))) {
        prop_assume!(text.starts_with('{') && !text.trim_end().contains('\n'));
        let is_sound = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        let faults = Diagnostics::of(World::parse(&text));
        prop_assert_eq!(faults.iter().all(|fault| fault.code.name != "boilerplate::invalid_json"), is_sound);
    }

    #[test]
    fn damaged_files_never_panic_and_keep_their_spans_inside(text in damaged(any_file())) {
        assert_spans_inside(&text, &Diagnostics::of(World::parse(&text)));
        let source = Source::new("a.bp", text.as_str());
        let hover = Boilerplate.hover(&source, text.floor_char_boundary(text.len() / 2));
        let highlights = Boilerplate.highlight(&source).into_iter().map(|highlight| highlight.span);
        for span in highlights.chain(hover.map(|hover| hover.span)) {
            prop_assert!(text.get(span.range()).is_some());
        }
    }
}
