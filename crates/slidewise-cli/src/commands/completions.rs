//! `slidewise completions`

use std::io::Write;

use clap_complete::Shell;

use crate::{
    failure::{Exit, Failure},
    output,
};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise completions bash > ~/.local/share/bash-completion/completions/slidewise
  slidewise completions fish > ~/.config/fish/completions/slidewise.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, mut program: clap::Command) -> Result<Exit, Failure> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "slidewise", &mut script);
        output::print(|out| out.write_all(&script))?;
        Ok(Exit::Done)
    }
}
