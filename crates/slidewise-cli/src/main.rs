//! The `slidewise` program: a thin layer of arguments and output over the library's engine.

mod args;
mod commands;
mod failure;
mod input;
mod output;
mod server;
mod terminal;

use std::process::ExitCode;

use commands::Cli;

fn main() -> ExitCode {
    let cli = Cli::from_command_line();
    let json = cli.json;
    cli.run().unwrap_or_else(|failure| failure.report(json)).into()
}
