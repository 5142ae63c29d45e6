//! `slidewise check`

use std::io::{self, Write};

use slidewise::{Check, Status};

use crate::{
    args::{EngineArgs, PuzzleArgs},
    failure::{Exit, Failure},
    output::{self, Screen},
    terminal::{BAD, DOUBTFUL, GOOD, Watcher, safe},
};

/// Say whether a puzzle can be solved, and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise check \"1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0\"
  slidewise check level.txt --max-moves 3 --json")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let engine = self.resources.engine();
        let input = self.puzzle.load(&engine)?;
        let watcher = Watcher::new();
        let check = input.ask(|puzzle| engine.with_control(watcher.control()).check(puzzle))?;
        drop(watcher);
        if json { output::print_json(&check) } else { output::print(|out| write_check(out, &check)) }?;
        Ok(check.status.into())
    }
}

fn write_check(out: &mut Screen, check: &Check) -> io::Result<()> {
    let (style, verdict) = match check.status {
        Status::Solvable => (GOOD, "Solvable"),
        Status::Unsolvable => (BAD, "Unsolvable"),
        _ => (DOUBTFUL, "Gave up"),
    };
    writeln!(out, "{}\n", safe(&check.description))?;
    writeln!(out, "{style}{verdict}:{style:#} {}.", safe(&check.reason))
}
