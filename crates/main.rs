//! The `dslc` binary, in the root package so that `cargo install --path .` finds it.

/// It asks the system for memory in large pages. Faults on small ones are much of a short run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dslc_cli::main()
}
