//! `dslc gcgame render`: a storyboard, or a page on which to play.

use std::ops::Range;
use std::path::PathBuf;

use dslc_gcgame::render;

use crate::failure::{Failure, Result};
use crate::picture::{self, TextFormat};
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "The extension of the -o file picks the format: .svg or .html.

Example:
  dslc gcgame render reflex.gcg -o reflex.html")]
pub struct Args {
    /// The program, or `-` for stdin
    file: PathBuf,
    /// Show only the game with this id; may be repeated
    #[arg(long = "game", value_name = "ID")]
    games: Vec<u32>,
    /// Show only these states of each game in a storyboard, counted from 1
    #[arg(long, value_name = "FIRST..LAST", value_parser = state_range)]
    states: Option<Range<usize>>,
    /// Fixes the order in which the page plays games that have a random one
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let format = picture::format(shell)?;
    let (source, program) = super::load(shell, &args.file)?;
    let states = args.states.clone().unwrap_or(0..usize::MAX);
    let program = render::crop(program, &args.games, states.start)
        .map_err(|error| Failure::usage(error.to_string(), error.help()))?;
    let title = picture::title(&args.file);
    let made = match (format, args.states) {
        (TextFormat::Svg, _) => render::storyboard(&program, &title, states),
        (TextFormat::Html, None) => render::page(&program, &title, args.seed),
        (TextFormat::Html, Some(_)) => {
            return Err(Failure::usage("a page plays whole games", "leave out `--states`"));
        }
    };
    let text = made.map_err(|fault| shell.reject(&source, fault))?;
    shell.print(text)
}

/// Reads `3..5` as the indices of the third, fourth and fifth states.
fn state_range(text: &str) -> std::result::Result<Range<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first - 1..last),
        _ => Err("give the first state and the last, counted from 1, such as 1..40"),
    }
}
