//! The `slidewise` program: a thin layer of arguments and output over the library's engine. It is a library only so
//! that the Python package can run it.

mod allocator;
mod args;
mod commands;
mod failure;
mod input;
mod output;
mod overlap;
mod report;
mod server;
mod signals;
mod terminal;

use std::ffi::OsString;

use commands::Cli;

/// Runs the program with these arguments, its own name first, and returns its exit status. It takes the process
/// over: it may end it, and no other thread may have been started.
pub fn run(arguments: Vec<OsString>) -> u8 {
    #[cfg(unix)]
    signals::survive_file_size_limits();
    allocator::map_blocks_from(2 << 20);
    let cli = Cli::from_arguments(arguments);
    let json = cli.json;
    let exit = cli.run().unwrap_or_else(|failure| failure.report(json));
    signals::finish();
    exit as u8
}
