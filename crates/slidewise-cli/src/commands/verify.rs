//! `slidewise verify`

use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
};

use slidewise::{Engine, Notation, Verification};

use crate::{
    args::{PuzzleArgs, named},
    failure::{Exit, Failure},
    output::{self, Screen},
    terminal::{BAD, GOOD, counted, safe},
};

/// Replay moves strictly, and name the first illegal one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise verify \"1 2 3/4 0 6/7 5 8\" U L
  slidewise verify \"1 2 3/4 0 6/7 5 8\" DR --notation blank
  slidewise verify board.txt moves.txt")]
pub struct Args {
    /// How the moves are written; tile numbers and A+2 are recognised without it
    #[arg(long, value_parser = named::<Notation>(Notation::NAMES), default_value = "standard")]
    notation: Notation,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// A file, - for standard input, or the moves themselves
    #[arg(required = true, help_heading = None)]
    moves: Vec<OsString>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let engine = Engine::default().with_notation(self.notation);
        let input = self.puzzle.load(&engine)?;
        let moves = self.puzzle.moves(&self.moves.join(OsStr::new(" ")))?;
        let verification = input.ask_with(&moves, &engine, |puzzle, moves| engine.verify(puzzle, moves))?;
        if json {
            output::print_json(&verification)?;
        } else {
            output::print(|out| write_verification(out, &verification))?;
        }
        Ok(verification.status.into())
    }
}

fn write_verification(out: &mut Screen, verification: &Verification) -> io::Result<()> {
    let Verification { description, reason, length, metric, .. } = verification;
    writeln!(out, "{}\n", safe(description))?;
    match reason {
        Some(reason) => writeln!(out, "{BAD}Rejected:{BAD:#} {}.", safe(reason)),
        None => writeln!(out, "{GOOD}Solved in {}{GOOD:#} ({metric} metric).", counted(*length, "move")),
    }
}
