//! `dslc gcgame convert`: a program in its other form.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dslc_gcgame::Form;

use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc gcgame convert reflex.json --to gcg -o reflex.gcg")]
pub struct Args {
    /// The program, in either form, or `-` for stdin
    file: PathBuf,
    /// The form to write [default: that of the -o file's extension, or else the other form]
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = form_parser())]
    to: Option<Form>,
}

pub fn run(args: Args, shell: &Shell) -> Result {
    let (source, program) = super::load(shell, &args.file)?;
    let form = args.to.or(super::output_form(shell)).unwrap_or(Form::of(&source.text).other());
    super::write(shell, &program, form)
}

fn form_parser() -> impl TypedValueParser<Value = Form> {
    PossibleValuesParser::new(Form::ALL.map(Form::name))
        .try_map(|name| Form::from_name(&name).ok_or("no such form"))
}
