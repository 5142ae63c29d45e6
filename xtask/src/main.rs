//! The project's own chores: `cargo xtask --help`.

mod bench;
mod cross;
mod dist;
mod site;
mod toolchain;
mod wasm;

use std::{
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Bench(bench::Bench),
    /// Run clippy for Windows and macOS
    Cross,
    Dist(dist::Dist),
    Site(site::Site),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(args) => args.run(),
        Chore::Cross => cross::lint(),
        Chore::Dist(args) => args.run(),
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

/// The same, for what the program prints.
fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .current_dir(root())
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
