//! `dslc boilerplate FILE`: a world as JavaScript.

use dslc_boilerplate::{FillMode, JsOptions, Module};

use super::load::WorldArgs;
use crate::failure::Result;
use crate::shell::Shell;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// How the script hands over the compiled object
    #[arg(long, value_name = "FORM", ignore_case = true, default_value = "node")]
    module: ModuleArg,
    /// Where the flood fill starts. It never changes a result [default: at engines or shuttles,
    /// whichever are fewer]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    fill_mode: Option<FillModeArg>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModuleArg {
    /// A CommonJS module
    Node,
    /// A function that calls itself
    Fn,
    /// The body of a function that returns the object
    Bare,
    /// An ES module
    Esm,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FillModeArg {
    /// At every region
    All,
    /// At the regions that push shuttles
    Shuttles,
    /// At each engine
    Engines,
}

pub fn run(world: &WorldArgs, args: &Args, shell: &Shell) -> Result {
    let module = match args.module {
        ModuleArg::Node => Module::Node,
        ModuleArg::Fn => Module::Fn,
        ModuleArg::Bare => Module::Bare,
        ModuleArg::Esm => Module::Esm,
    };
    let fill_mode = args.fill_mode.map(|mode| match mode {
        FillModeArg::All => FillMode::All,
        FillModeArg::Shuttles => FillMode::Shuttles,
        FillModeArg::Engines => FillMode::Engines,
    });
    let program = world.compile(shell)?;
    shell.write(|out| Ok(program.write_js(&JsOptions { module, fill_mode }, out)?))
}
