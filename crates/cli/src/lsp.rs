//! `dslc lsp`: the language server, on stdin and stdout.

use std::io;

use dslc_lsp::Ending;

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dslc lsp")]
pub struct Args {
    /// Accepted because editors pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
    /// The editor's process. The server ends when its input is closed, and on Unix when this ends
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<u32>,
}

pub fn run(args: &Args) -> Result {
    args.client_process_id.into_iter().for_each(exit_after);
    let languages: Vec<_> = dslc_languages::all().collect();
    match dslc_lsp::serve(&languages, io::stdin().lock(), io::stdout().lock())? {
        Ending::Orderly => Ok(()),
        // The protocol asks for exit code 1 here.
        Ending::Abrupt => Err(Failure::Faults),
    }
}

/// Ends this process once another has ended. One that cannot be seen at the start is left alone,
/// since the editor may run outside the server's container.
#[cfg(unix)]
fn exit_after(process: u32) {
    let pid = nix::unistd::Pid::from_raw(process.cast_signed());
    let is_running = move || nix::sys::signal::kill(pid, None).is_ok();
    if is_running() {
        std::thread::spawn(move || {
            while is_running() {
                std::thread::sleep(std::time::Duration::from_millis(500));
            }
            std::process::exit(1);
        });
    }
}

#[cfg(not(unix))]
fn exit_after(_process: u32) {}
