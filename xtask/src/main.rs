//! The project's own chores: `cargo xtask --help`.

mod bench;
mod cross;
mod site;
mod toolchain;

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Bench(bench::Bench),
    /// Run clippy for Windows and macOS
    Cross,
    Site(site::Site),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(args) => args.run(),
        Chore::Cross => cross::lint(),
        Chore::Site(args) => args.run(),
    }
}

/// The workspace's folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// Runs a program in the workspace's folder, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.current_dir(root()).status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
