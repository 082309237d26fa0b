//! `dslc gcgame generate`.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_diagnostics::Source;
use dslc_gcgame::{GameStats, Generated, KnownBoard, Request, TOLERANCE};

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    dslc gcgame generate --board gc-classic --states 150 --distance 8000 -o drill.gcg\n  \
    dslc gcgame generate reflex.gcg --states 40 --distance 2000 --seed 7")]
pub struct Args {
    /// A program or a board alone, whose board is used, or `-` for stdin
    #[arg(required_unless_present = "board")]
    file: Option<PathBuf>,
    /// A built-in board, in place of FILE
    #[arg(long, value_name = "NAME", value_parser = board_parser(), ignore_case = true, conflicts_with = "file")]
    board: Option<KnownBoard>,
    /// How many states the game has, the opening `start` among them
    #[arg(long, value_name = "N")]
    states: usize,
    /// The distance to aim at, in centimetres
    #[arg(long, value_name = "CM", value_parser = parse_distance, allow_negative_numbers = true)]
    distance: f64,
    /// Picks one of the games that fit
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let (source, board) = match args.board {
        Some(known) => (Source::new(known.name(), ""), known.board()),
        None => {
            let source = shell.read(&args.file.unwrap_or_default())?;
            let board = shell.accept(&source, dslc_gcgame::parse_board(&source.text))?;
            (source, board)
        }
    };
    let request = Request { states: args.states, distance: args.distance, seed: args.seed };
    let made =
        dslc_gcgame::generate(&board, request).map_err(|fault| shell.reject(&source, fault))?;
    shell.write(|out| Ok(write!(out, "{}", made.program)?))?;
    report(&made, request, shell);
    Ok(())
}

fn report(made: &Generated, request: Request, shell: &Shell) {
    let error = (made.distance - request.distance).abs();
    let verdict = match (error > TOLERANCE, made.is_nearest) {
        (false, _) => String::new(),
        (true, true) => format!("; no game of {} states comes nearer", request.states),
        (true, false) => "; another seed may come nearer".to_owned(),
    };
    shell.note(&format!(
        "distance reached: {:.6} cm, {error:.6} cm from the target{verdict}",
        made.distance
    ));

    let sensors = GameStats::of(&made.program.games[0], &made.program.board).sensors;
    let uses = sensors.iter().map(|sensor| sensor.uses as usize).filter(|&uses| uses > 0);
    let (fewest, most) = (uses.clone().min().unwrap_or(0), uses.clone().max().unwrap_or(0));
    let times = match (fewest, most) {
        (1, 1) => "once".to_owned(),
        _ if fewest == most => format!("{most} times"),
        _ => format!("{fewest} to {most} times"),
    };
    shell.note(&format!("{} of {} sensors used, each {times}", uses.count(), sensors.len()));
}

fn board_parser() -> impl TypedValueParser<Value = KnownBoard> {
    PossibleValuesParser::new(KnownBoard::ALL.iter().map(|board| board.name()))
        .try_map(|name| KnownBoard::from_name(&name).ok_or("no such board"))
}

fn parse_distance(text: &str) -> std::result::Result<f64, &'static str> {
    let distance = text.parse().ok().filter(|distance: &f64| distance.is_finite());
    distance.ok_or("write a plain number, with a point before any decimals, such as 6000 or 6000.5")
}
