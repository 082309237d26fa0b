//! Pictures, read back by decoders.

use std::io::Cursor;

use dslc_boilerplate::render::{self, Animation, View};
use dslc_boilerplate::{Bounds, Budget, Pos, Program, Simulation, World};

const ROCK: [u8; 3] = [0x09, 0x1a, 0x1b];
const OPEN: [u8; 3] = [0xff, 0xff, 0xff];
const SHUTTLE: [u8; 3] = [0x93, 0x28, 0xbd];
const POSITIVE: [u8; 3] = [0x5c, 0xcc, 0x5c];
const PUSHING_AIR: [u8; 3] = [0xc3, 0xf0, 0xc0];

fn program(text: &str) -> Program {
    Program::new(&World::parse(text).unwrap().value).unwrap()
}

fn view(scale: u32, [left, top, right, bottom]: [i32; 4]) -> View {
    let crop = Bounds { min: Pos::new(left, top), max: Pos::new(right, bottom) };
    View { crop: Some(crop), scale: Some(scale) }
}

fn png_pixels(simulation: &mut Simulation, view: View) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(render::png(simulation, view).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

#[test]
fn a_picture_shows_the_shuttles_and_pressures_of_its_step() {
    let program = program("+S..");
    let mut simulation = Simulation::new(&program);
    let row = view(1, [-1, 0, 3, 0]);
    assert_eq!(png_pixels(&mut simulation, row), [ROCK, POSITIVE, SHUTTLE, OPEN, OPEN]);
    simulation.step();
    assert_eq!(png_pixels(&mut simulation, row), [ROCK, POSITIVE, PUSHING_AIR, SHUTTLE, OPEN]);
}

#[test]
fn each_frame_of_an_animation_equals_the_picture_of_its_step() {
    let program = program("+.S...#-\n#b#####.\n#+#####.\n#######S");
    let (mut simulation, view) = (Simulation::new(&program), view(7, [1, 0, 8, 4]));
    let mut animation = Animation::new(&simulation, view, 6, 4.0).unwrap();
    let mut pictures = Vec::new();
    for _ in 0..6 {
        animation.add(&mut simulation);
        pictures.push(png_pixels(&mut simulation, view));
        simulation.step();
    }
    assert!(pictures[0] != pictures[1] && pictures[4] == pictures[5], "it moves, and then rests");

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(animation.finish())).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; pictures[0].len()];
    for picture in pictures {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(frame.delay, 25);
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha > 0 {
                screen[(top + at / across) * width + left + at % across] = [red, green, blue];
            }
        }
        assert!(screen == picture);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
}

#[test]
fn an_svg_picture_has_one_path_for_each_colour() {
    let program = program("+.S..");
    let svg = render::svg(&mut Simulation::new(&program), View::default(), "+.S..").unwrap();
    insta::assert_snapshot!(svg.replace("><", ">\n<"));
}

#[test]
fn a_picture_that_is_too_large_says_how_to_scale_or_crop_it() {
    let hint = |text: &str, scale| {
        let world = World::parse(text).unwrap().value;
        View { crop: None, scale }.size(&world).unwrap_err().help.unwrap()
    };
    assert!(hint("S.", Some(u32::MAX)).starts_with("shrink it with `--scale 2886` or less"));
    let far = r#"{"-2000000000,7": "nothing", "2000000000,2000000000": "nothing"}"#;
    assert!(hint(far, None).ends_with("such as `--crop -2000000000,7,100,100`"));
    assert!(!hint(far, Some(u32::MAX)).contains("--scale"));
}

#[test]
fn a_page_with_too_many_states_is_refused() {
    let room = format!("{}\n{}", "S.".repeat(500), format!("{}\n", ".".repeat(1000)).repeat(20));
    let program = Program::with_budget(&World::parse(&room).unwrap().value, Budget::NONE).unwrap();
    let fault = render::page(&Simulation::new(&program), None, "Room").unwrap_err();
    assert_eq!(fault.message, "a page of 10,500,000 shuttle states is too large");
}
