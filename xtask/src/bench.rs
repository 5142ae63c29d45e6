//! `cargo xtask bench`: runs `crates/slidewise-cli/benches/solve` or `crates/slidewise-py/benches`, in the release profile.

use std::{ffi::OsString, path::Path, process::Command};

use anyhow::Result;

/// Time the whole program beside a textbook's solvers, on seeded puzzles or on files of them
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Bench {
    /// Measure the rates of grading and of the Gymnasium environments instead
    #[arg(long, exclusive = true)]
    rates: bool,
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        if self.rates {
            return rates();
        }
        // Cargo starts a benchmark in its crate's folder.
        let anchored = |argument: OsString| match Path::new(&argument).canonicalize() {
            Ok(file) if file.is_file() => file.into_os_string(),
            _ => argument,
        };
        let cargo = ["bench", "--quiet", "--locked", "--package=slidewise-cli", "--bench=solve", "--"];
        crate::run(Command::new(env!("CARGO")).args(cargo).args(self.arguments.into_iter().map(anchored)))
    }
}

fn rates() -> Result<()> {
    let root = crate::root();
    let python = || Command::new(root.join("scripts/python-env"));
    crate::run(Command::new(env!("CARGO")).args(["build", "--quiet", "--locked", "--release"]))?;
    crate::run(python().args(["maturin", "develop", "--quiet", "--locked", "--release"]))?;
    crate::run(python().args(["python", "crates/slidewise-py/benches/rates.py", "target/release/slidewise"]))
}
