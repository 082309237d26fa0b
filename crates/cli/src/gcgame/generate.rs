//! `dslc gcgame generate`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_diagnostics::Source;
use dslc_gcgame::{Form, KnownBoard, Program, Request};

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    dslc gcgame generate --board gc-classic --states 150 --distance 8000 -o drill.gcg\n  \
    dslc gcgame generate reflex.gcg --states 40 --distance 2000 --seed 7\n  \
    dslc gcgame generate drill.gcg --append --states 30 --distance 1200 --avoid 3,8 --max-leg 80")]
pub struct Args {
    /// A program or a board alone, whose board is used, or `-` for stdin
    #[arg(required_unless_present = "board")]
    file: Option<PathBuf>,
    /// A built-in board, in place of FILE
    #[arg(long, value_name = "NAME", value_parser = board_parser(), ignore_case = true, conflicts_with = "file")]
    board: Option<KnownBoard>,
    /// Keep FILE's games, and give the new one the next free id
    #[arg(long, conflicts_with = "board")]
    append: bool,
    /// How many states the game has, the opening `start` and the mines among them
    #[arg(long, value_name = "N")]
    states: usize,
    /// The length of the route to aim at, in centimetres
    #[arg(long, value_name = "CM", value_parser = parse_length, allow_negative_numbers = true)]
    distance: f64,
    /// Picks one of the games that fit
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: Constraints,
}

#[derive(clap::Args)]
struct Constraints {
    /// Never light the sensors with these ids, such as 3,8
    #[arg(long, value_name = "IDS", value_delimiter = ',', value_parser = parse_id)]
    avoid: Vec<u32>,
    /// Light these sensors twice as often as the others
    #[arg(long, alias = "favour", value_name = "IDS", value_delimiter = ',', value_parser = parse_id)]
    favor: Vec<u32>,
    /// Open on this sensor
    #[arg(long, value_name = "ID")]
    start: Option<u32>,
    /// The shortest step from one light to the next
    #[arg(long, value_name = "CM", value_parser = parse_leg, allow_negative_numbers = true)]
    min_leg: Option<f64>,
    /// The longest step from one light to the next
    #[arg(long, value_name = "CM", value_parser = parse_leg, allow_negative_numbers = true)]
    max_leg: Option<f64>,
    /// Each state's duration. With 0 there is no limit, but a mine lasts 3 seconds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seconds: u32,
    /// How many of the states are mines
    #[arg(long, value_name = "N", default_value_t = 0)]
    mines: usize,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let Args { file, board, append, states, distance, seed, constraints } = args;
    let alone = |board| Program { board, games: Vec::new() };
    let (source, program) = match (board, file.unwrap_or_default()) {
        (Some(known), _) => (Source::new(known.name(), ""), alone(known.board())),
        (None, path) if append => super::load(shell, &path)?,
        (None, path) => {
            let source = shell.read(&path)?;
            let board = shell.accept(&source, dslc_gcgame::load_board(&source))?;
            (source, alone(board))
        }
    };
    let Constraints { avoid, favor, start, min_leg, max_leg, seconds, mines } = constraints;
    let request =
        Request { states, distance, seed, avoid, favor, start, min_leg, max_leg, seconds, mines };
    let made =
        dslc_gcgame::append(program, &request).map_err(|fault| shell.reject(&source, fault))?;
    super::write(shell, &made.program, super::output_form(shell).unwrap_or(Form::Gcg))?;
    made.notes.iter().for_each(|note| shell.note(note));
    Ok(())
}

fn board_parser() -> impl TypedValueParser<Value = KnownBoard> {
    PossibleValuesParser::new(KnownBoard::ALL.iter().map(|board| board.name()))
        .try_map(|name| KnownBoard::from_name(&name).ok_or("no such board"))
}

fn parse_length(text: &str) -> std::result::Result<f64, &'static str> {
    let length = text.parse().ok().filter(|length: &f64| length.is_finite());
    length.ok_or("write a plain number, with a point before any decimals, such as 6000 or 6000.5")
}

fn parse_leg(text: &str) -> std::result::Result<f64, &'static str> {
    Some(parse_length(text)?).filter(|&length| length >= 0.0).ok_or("a step cannot be below 0 cm")
}

fn parse_id(text: &str) -> std::result::Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "write the sensors' ids with commas between, such as 3,8")
}
