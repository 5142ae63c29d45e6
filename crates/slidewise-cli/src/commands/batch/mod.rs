//! `slidewise batch`

mod destination;
mod lines;
mod pool;
mod task;

use std::path::PathBuf;

use slidewise::Notation;

use self::{
    destination::Destination,
    lines::Lines,
    task::{Task, Work},
};
use crate::{
    args::{EngineArgs, Settings, named},
    failure::{Exit, Failure},
    input, output,
    terminal::{Watcher, counted, note},
};

/// Answer many puzzles: one a line in, one line of JSON out for each, in order
///
/// A line is a JSON puzzle or a bare board. The puzzle flags are each line's defaults.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise batch puzzles.jsonl --method optimal
  slidewise batch boards.txt -o answers.jsonl --resume
  echo '{\"board\":\"1 2/0 3\",\"moves\":[\"L\"]}' | slidewise batch --task verify")]
pub struct Args {
    /// The puzzles, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// What to do with each line
    #[arg(long, value_enum, default_value_t = Task::Solve)]
    task: Task,
    /// Write to FILE.partial, and put that in the place of FILE when it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the answers that an earlier run wrote to --output, and go on after them
    #[arg(long, requires = "output")]
    resume: bool,
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(Notation::NAMES), default_value = "standard")]
    notation: Notation,
    /// Load the best cached tables before searching
    #[arg(long)]
    preload: bool,
    #[command(flatten)]
    defaults: Settings,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut lines = Lines::new(input::open(&self.file)?, &self.file);
        let defaults = self.defaults.puzzle();
        let mut destination = self.destination()?;
        let kept = destination.skip_answered(&mut lines, &defaults)?;
        if kept.answers > 0 {
            note(&format!("resuming after {}", counted(kept.answers, "answer")));
        }
        let watcher = Watcher::for_batch();
        let engine = self.resources.engine().with_notation(self.notation).with_preload(self.preload);
        let work = Work::new(engine.with_control(watcher.control()), self.task, defaults);
        let tally = pool::run(lines, work, destination, kept, &watcher)?;
        watcher.clear();
        if tally.interrupted {
            note(&format!("interrupted after {}", counted(tally.answers, "answer")));
            return Ok(Exit::GaveUp);
        }
        if tally.invalid > 0 {
            note(&format!("{} of {} could not be read", tally.invalid, counted(tally.answers, "line")));
            return Ok(Exit::BadInput);
        }
        Ok(Exit::Done)
    }

    fn destination(&self) -> Result<Destination, Failure> {
        match self.output.as_deref().filter(|path| *path != "-") {
            None => Ok(Destination::standard_output()),
            Some(path) => Destination::file(path, self.resume, &output::resolve(&self.file)),
        }
    }
}

/// What has been written so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    answers: usize,
    invalid: usize,
    interrupted: bool,
}
