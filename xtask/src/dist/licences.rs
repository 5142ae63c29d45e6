//! The licences that must go with a compiled Slidewise.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::Command,
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{output, root};

/// In the workspace's folder, where the wheel's build finds it too.
const THIRD_PARTY: &str = "LICENSE-THIRD-PARTY";
const FONT: &str = "crates/slidewise/src/render/font/OFL.txt";

/// Writes each licence text of the font and the dependencies once, under the names of all that have it.
pub fn gather() -> Result<()> {
    let cargo = |arguments: &[&str]| output(Command::new("cargo").args(arguments).arg("--locked"));
    let tree =
        cargo(&["tree", "-p=slidewise-py", "-p=slidewise-wasm", "-e=normal,no-proc-macro", "--prefix=none"])?;
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.split(" (").next().unwrap_or(line)));
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version=1"])?)?;
    let mut owners =
        BTreeMap::from([(fs::read_to_string(root().join(FONT))?, vec!["the font Inter".to_owned()])]);
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if linked.contains(&*name) && !package["source"].is_null() {
            let mut texts = texts_in(Path::new(field("manifest_path")).with_file_name("").as_path())?;
            if texts.is_empty() {
                texts.push(format!("Under {}; see {}\n", field("license"), field("repository")));
            }
            texts.into_iter().for_each(|text| owners.entry(text).or_default().push(name.clone()));
        }
    }
    let section = |(text, names): (String, Vec<String>)| format!("======== {}\n\n{text}\n", names.join(", "));
    Ok(fs::write(root().join(THIRD_PARTY), String::from_iter(owners.into_iter().map(section)))?)
}

fn texts_in(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
            && entry.path().is_file()
        {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).into_owned());
        }
    }
    Ok(texts)
}

pub fn copy_to(folder: &Path) -> Result<()> {
    for name in ["LICENSE-APACHE", "LICENSE-MIT", THIRD_PARTY] {
        fs::copy(root().join(name), folder.join(name))?;
    }
    Ok(())
}
