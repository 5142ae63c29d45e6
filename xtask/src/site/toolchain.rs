//! Finds or installs a Rust that can build for the browser.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{root, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge's compiler and its library for the target must be of one version.
const CONDA_RUST: &str = "1.96.0";

/// The Rust in use if it has the target or rustup can add it, or else conda-forge's.
pub fn cargo() -> Result<Command> {
    let own = || Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    let conda =
        env::var_os("SLIDEWISE_WASM_RUST").map_or_else(|| root().join("target/wasm-rust"), PathBuf::from);
    if has_target(Path::new("rustc")) {
        return Ok(own());
    }
    if !has_target(&conda.join("bin/rustc")) {
        if run(Command::new("rustup").args(["target", "add", TARGET])).is_ok() {
            return Ok(own());
        }
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&conda)
            .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))
        .with_context(|| format!("neither rustup nor micromamba could install Rust's {TARGET} target"))?;
    }
    let mut cargo = own();
    // The system's linker does for build scripts; conda's is on the path only in an activated environment.
    let host_linker = format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER", env::consts::ARCH.to_uppercase());
    cargo.env("RUSTC", conda.join("bin/rustc")).env(host_linker, "cc");
    Ok(cargo)
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
