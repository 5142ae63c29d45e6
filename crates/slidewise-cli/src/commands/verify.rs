//! `slidewise verify`

use std::{
    ffi::{OsStr, OsString},
    io::{self, Write},
};

use slidewise::{Engine, Notation, Verification};

use crate::{
    args::{PuzzleArgs, named},
    failure::{Exit, Failure},
    input::Text,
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
        if self.puzzle.is_standard_input() && self.moves == ["-"] {
            return Err(Failure::new("the puzzle and the moves cannot both come from standard input"));
        }
        let engine = Engine::default().with_notation(self.notation);
        let input = self.puzzle.load(&engine)?;
        let moves = Text::from_argument(&self.moves.join(OsStr::new(" ")), "the moves")?;
        let verification = engine.verify(&input.puzzle, &moves.contents).map_err(|error| {
            // The fault is in the moves unless it stays when they go.
            input.ask(|puzzle| engine.verify(puzzle, "")).err().unwrap_or_else(|| moves.blame(error))
        })?;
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
