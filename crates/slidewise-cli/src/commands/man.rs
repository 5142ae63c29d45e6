//! `slidewise man`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap_mangen::Man;

use crate::{
    failure::{Exit, Failure},
    output,
};

/// Print the manual page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise man | man -l -
  slidewise man -o ~/.local/share/man/man1")]
pub struct Args {
    /// Write slidewise.1, slidewise-solve.1 and the others into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, program: clap::Command) -> Result<Exit, Failure> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        match self.output {
            None => output::print(|out| out.write_all(&page(&program)?))?,
            Some(folder) => {
                fs::create_dir_all(&folder).map_err(|error| Failure::writing(&folder, &error))?;
                write_pages(&program, &folder)?;
            }
        }
        Ok(Exit::Done)
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), Failure> {
    let path = folder.join(Man::new(command.clone()).get_filename());
    output::write_file(&path, &page(command).map_err(|error| Failure::writing(&path, &error))?)?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}

fn page(command: &clap::Command) -> io::Result<Vec<u8>> {
    let mut roff = Vec::new();
    Man::new(command.clone()).source(concat!("slidewise ", env!("CARGO_PKG_VERSION"))).render(&mut roff)?;
    Ok(roff)
}
