//! `slidewise check`

use slidewise::Task;

use crate::{
    args::{EngineArgs, PuzzleArgs},
    failure::{Exit, Failure},
    report,
    terminal::Watcher,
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
        let (input, watcher) = (self.puzzle.load(&engine)?, Watcher::new());
        let response = input.run(&engine.with_control(watcher.control()), Task::Check {})?;
        drop(watcher);
        report::show(&input.game, &response, json)
    }
}
