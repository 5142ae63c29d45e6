//! `cargo xtask cross`: clippy for Windows and macOS. It links nothing, so it needs no SDK.

use anyhow::Result;

use crate::toolchain::{self, DESKTOPS};

pub fn lint() -> Result<()> {
    crate::run(
        toolchain::command("cargo-clippy", &DESKTOPS)?
            .args(["clippy", "--locked", "--keep-going", "--all-targets", "--target-dir=target/cross"])
            .args(["slidewise", "slidewise-cli", "slidewise-py"].map(|name| format!("--package={name}")))
            .args(DESKTOPS.map(|target| format!("--target={target}")))
            .args(["--", "-D", "warnings"]),
    )
}
