//! Finds or installs a Rust that can compile for other platforms.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{root, run};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// conda-forge's compiler and its library for a target must be of one version.
const CONDA_RUST: &str = "1.96.0";

/// `cargo` or `cargo-clippy`: of the Rust in use if it has the targets or rustup can add them, or else
/// conda-forge's.
pub fn command(program: &str, targets: &[&str]) -> Result<Command> {
    let conda =
        env::var_os("SLIDEWISE_WASM_RUST").map_or_else(|| root().join("target/wasm-rust"), PathBuf::from);
    let suffices = |rustc: &Path| targets.iter().all(|target| has_target(rustc, target));
    if suffices(Path::new("rustc")) {
        return Ok(Command::new(program));
    }
    if !suffices(&conda.join("bin/rustc")) {
        if run(Command::new("rustup").args(["target", "add"]).args(targets)).is_ok() {
            return Ok(Command::new(program));
        }
        // All targets at once, so that one chore's install serves the next.
        let libraries =
            DESKTOPS.iter().chain([&WASM]).map(|target| format!("rust-std-{target}={CONDA_RUST}"));
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&conda)
            .arg(format!("rust={CONDA_RUST}"))
            .args(libraries))
        .with_context(|| format!("neither rustup nor micromamba could install Rust for {targets:?}"))?;
    }
    let mut command = Command::new(conda.join("bin").join(program));
    // The system's linker does for build scripts; conda's is on the path only in an activated environment.
    let host_linker = format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER", env::consts::ARCH.to_uppercase());
    command.env("RUSTC", conda.join("bin/rustc")).env(host_linker, "cc");
    Ok(command)
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
