//! `slidewise solve`

use std::path::PathBuf;

use serde::{Serialize, Serializer};
use slidewise::{Game, Method, Moves, Response};

use crate::{
    args::{AllSolutions, EngineArgs, PuzzleArgs, Writing},
    failure::{Exit, Failure},
    output,
    report::solution::{write_answer, write_start, write_steps},
    terminal::Watcher,
};

/// Find a shortest solution, or a short one where the proof is out of reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise solve \"8 6 7/2 5 4/3 0 1\"
  slidewise solve \"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3\" --goal blank-first
  slidewise solve BAAC/BAAC/DEEF/DGHF/I..J --steps
  slidewise solve \"8 6 7/2 5 4/3 0 1\" --method human --explain
  slidewise solve \"8 6 7/2 5 4/3 0 1\" --goal first-row --all
  slidewise solve screenshot.png
  slidewise solve board.txt --method fast --time-limit 1 --json")]
pub struct Args {
    /// Show every board on the way, with the moved piece marked
    #[arg(long, conflicts_with = "all")]
    steps: bool,
    /// Tiles: solve as a person would, and list the stages with the rule of each
    #[arg(long, conflicts_with = "all")]
    explain: bool,
    #[command(flatten)]
    solutions: AllSolutions,
    #[command(flatten)]
    writing: Writing,
    /// Read the best cached tables into memory before the time starts to run
    #[arg(long)]
    preload: bool,
    /// Blocks: keep the search's layers in this folder, and go on from those in it. The method is optimal unless given
    #[arg(long, value_name = "FOLDER", conflicts_with = "all")]
    spill: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

/// An answer with its steps, for `--steps --json`.
#[derive(Serialize)]
struct WithSteps<'a> {
    #[serde(flatten)]
    answer: &'a Response,
    #[serde(serialize_with = "replay")]
    steps: (&'a Game, &'a Moves),
}

fn replay<S: Serializer>((game, moves): &(&Game, &Moves), serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.replay(moves))
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let mut engine =
            self.resources.engine().with_notation(self.writing.notation).with_preload(self.preload);
        let mut input = self.puzzle.load(&engine)?;
        if self.explain && *input.game.method.get_or_insert(Method::Human) != Method::Human {
            return Err(Failure::usage("only the human method can be explained: add --method human"));
        }
        if let Some(folder) = &self.spill {
            engine = engine.with_spill(folder);
            input.game.method.get_or_insert(Method::Optimal);
        }
        let game = &input.game;
        if !json {
            // Before the search, so that a misread board shows at once.
            output::print(|out| write_start(out, game))?;
        }
        let watcher = Watcher::new();
        let answer = input.run(&engine.with_control(watcher.control()), self.solutions.task())?;
        drop(watcher);
        match (json, answer.moves.as_ref().filter(|_| self.steps)) {
            (true, None) => output::print_json(&answer),
            (true, Some(moves)) => output::print_json(&WithSteps { answer: &answer, steps: (game, moves) }),
            (false, steps) => output::print(|out| {
                steps.map_or(Ok(()), |moves| write_steps(out, game, moves))?;
                write_answer(out, game, &answer, self.explain)
            }),
        }?;
        Ok(answer.status.into())
    }
}
