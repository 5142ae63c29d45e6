//! The `slidewise` program: a thin layer of arguments and output over the library's engine.

mod args;
mod commands;
mod failure;
mod input;
mod output;
mod report;
mod server;
mod terminal;

use std::process::ExitCode;

use commands::Cli;

fn main() -> ExitCode {
    #[cfg(unix)]
    survive_file_size_limits();
    let cli = Cli::from_command_line();
    let json = cli.json;
    cli.run().unwrap_or_else(|failure| failure.report(json)).into()
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the program.
#[cfg(unix)]
fn survive_file_size_limits() {
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
