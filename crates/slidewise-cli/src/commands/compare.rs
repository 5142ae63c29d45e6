//! `slidewise compare`

use slidewise::{Algorithm, Body, Heuristic, Task};

use crate::{
    args::{EngineArgs, PuzzleArgs, named},
    failure::{Exit, Failure},
    output, report,
    terminal::{Watcher, note},
};

/// Run the textbook's searches side by side, and count their nodes
///
/// Each search has its share of --time-limit, or else ten seconds, and four once one has given up. One that reaches a
/// limit says so, and the others go on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise compare \"7 2 4/5 0 6/8 3 1\" --goal blank-first
  slidewise compare level.txt --algorithm bfs,astar --csv
  slidewise compare board.txt --algorithm idastar --heuristic manhattan --time-limit 60")]
pub struct Args {
    /// The searches to run [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = named::<Algorithm>())]
    algorithm: Vec<Algorithm>,
    /// The heuristics of greedy, astar and idastar [default: all that suit the puzzle]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = named::<Heuristic>())]
    heuristic: Vec<Heuristic>,
    /// Print CSV in place of the table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let watcher = Watcher::new();
        let engine = self.resources.engine().with_control(watcher.control());
        let input = self.puzzle.load(&engine)?;
        let response =
            input.run(&engine, Task::Compare { algorithms: self.algorithm, heuristics: self.heuristic })?;
        drop(watcher);
        if !json {
            let is_new = |text: &&String| !input.game.notes().contains(text);
            response.notes.iter().filter(is_new).for_each(|text| note(&format!("note: {text}")));
        }
        match &response.found {
            Body::Comparison(comparison) if self.csv => {
                output::print(|out| report::comparison::csv(out, &comparison.runs))
                    .map(|()| response.status.into())
            }
            _ => report::show(&input.game, &response, json),
        }
    }
}
