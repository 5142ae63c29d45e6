//! `slidewise verify`

use std::ffi::OsString;

use slidewise::{Engine, Notation, Task};

use crate::{
    args::{PuzzleArgs, named},
    failure::{Exit, Failure},
    report,
};

/// Replay moves strictly, and name the first illegal one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise verify \"1 2 3/4 0 6/7 5 8\" U L
  slidewise verify \"1 2 3/4 0 6/7 5 8\" DR --notation blank
  slidewise verify \"1 2 3/4 5 6/0 7 8\" L L --metric slide --notation keys
  slidewise verify board.txt moves.txt")]
pub struct Args {
    /// How the moves are written; tile numbers and A+2 are recognised without it
    #[arg(long, value_parser = named::<Notation>(), default_value = "standard")]
    notation: Notation,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// A file, - for standard input, or the moves themselves; or the boards of a solution
    #[arg(required = true, help_heading = None)]
    moves: Vec<OsString>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let engine = Engine::default().with_notation(self.notation);
        let mut input = self.puzzle.load(&engine)?;
        let task = Task::Verify { moves: input.moves(&self.moves)? };
        report::show(&input.game, &input.run(&engine, task)?, json)
    }
}
