//! The `slidewise` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    slidewise_cli::run(env::args_os().collect()).into()
}
