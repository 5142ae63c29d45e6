//! No output may replace an input. A command declares its outputs first, and each input is checked as it is opened.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use same_file::Handle;

use crate::failure::Failure;

static OUTPUTS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Names the files that this command will write. Standard output always counts as one.
pub fn declare_outputs(paths: impl IntoIterator<Item = PathBuf>) {
    OUTPUTS.get_or_init(|| paths.into_iter().filter(|path| path != "-").collect());
}

/// Refuses a file, or standard input for `-`, that is an output too, by any name.
pub fn check_input(path: &Path) -> Result<(), Failure> {
    let Some(input) = identity(path) else { return Ok(()) };
    let name = if path == "-" { Path::new("on standard input") } else { path }.display();
    if Handle::stdout().is_ok_and(|output| output == input) {
        let cause = format!("standard output would replace or add to the input {name}");
        return Err(Failure::usage(cause).sparing_standard_output());
    }
    match OUTPUTS.get().into_iter().flatten().find(|output| identity(output).as_ref() == Some(&input)) {
        Some(output) => Err(Failure::usage(format!("{} would replace the input {name}", output.display()))),
        None => Ok(()),
    }
}

/// Only a regular file has one: a terminal is rightly both input and output, and to open a pipe may wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    if path == "-" {
        return Handle::stdin()
            .ok()
            .filter(|input| input.as_file().metadata().is_ok_and(|found| found.is_file()));
    }
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
