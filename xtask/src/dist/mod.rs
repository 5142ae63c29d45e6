//! `cargo xtask dist`: the downloads.

mod licences;
mod native;
mod npm;

use std::{fs, path::Path, thread};

use anyhow::{Context, Result};
use clap::ValueEnum;
use sha2::{Digest, Sha256};

use self::native::Native;
use crate::{root, site};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Build the downloads for this platform in target/dist, with their checksums
#[derive(clap::Args)]
pub struct Dist {
    /// Only these [default: all]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The program, with completions, manual pages and licences
    Archive,
    /// The Python package, which has the program too
    Wheel,
    /// The JavaScript package
    Npm,
    /// The browser app, as one file
    Page,
}

impl Dist {
    pub fn run(self) -> Result<()> {
        let wants = |part| self.parts.is_empty() || self.parts.contains(&part);
        let dist = &root().join("target/dist");
        empty_folder(dist)?;
        licences::gather()?;
        let native = || -> Result<()> {
            if !wants(Part::Archive) && !wants(Part::Wheel) {
                return Ok(());
            }
            let native = Native::new()?;
            if wants(Part::Archive) {
                native.archive(dist)?;
            }
            if wants(Part::Wheel) { native.wheel(dist) } else { Ok(()) }
        };
        let web = || -> Result<()> {
            if wants(Part::Page) {
                fs::copy(site::build(&root().join("target/site"))?, dist.join("slidewise.html"))?;
            }
            if wants(Part::Npm) { npm::package(dist) } else { Ok(()) }
        };
        // WebAssembly is mostly compiled on one core.
        thread::scope(|scope| {
            let web = scope.spawn(web);
            native().and(web.join().expect("it does not panic"))
        })?;
        write_checksums(dist)
    }
}

fn empty_folder(folder: &Path) -> Result<()> {
    let removed = if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) };
    removed
        .and_then(|()| fs::create_dir_all(folder))
        .with_context(|| format!("cannot make {}", folder.display()))
}

/// As `sha256sum --check` reads them.
fn write_checksums(dist: &Path) -> Result<()> {
    let mut names = fs::read_dir(dist)?.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>>>()?;
    names.sort();
    let mut sums = String::new();
    for name in names {
        let file = fs::read(dist.join(&name))?;
        let digest = String::from_iter(Sha256::digest(&file).iter().map(|byte| format!("{byte:02x}")));
        sums += &format!("{digest}  {}\n", name.display());
        println!("{}: {} kB", dist.join(name).display(), file.len() / 1000);
    }
    Ok(fs::write(dist.join("SHA256SUMS"), sums)?)
}
