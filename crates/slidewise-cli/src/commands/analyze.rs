//! `slidewise analyze`

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use serde_json::json;
use slidewise::{Body, Response, Status, Task};

use crate::{
    args::{EngineArgs, PuzzleArgs, Stages, Writing},
    failure::{Exit, Failure},
    input::Loaded,
    output, overlap, report,
    terminal::{Watcher, counted, note},
};

/// Count a puzzle's positions by distance, rate its moves, or review a game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise analyze \"8 6 7/2 5 4/3 0 1\"
  slidewise analyze level.txt --hints
  slidewise analyze \"1 2 3/4 5 6/7 0 8\" --moves \"R L L\"
  slidewise analyze scramble.txt --moves solve.txt --splits first-row,fringe
  slidewise analyze level.txt --graph tree.dot --depth 3")]
pub struct Args {
    /// Only rate each legal move, by search: for puzzles with too many positions to list
    #[arg(long)]
    hints: bool,
    /// Review this game move by move; with --hints, rate the moves that could follow it. A file or the moves
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    moves: Option<OsString>,
    #[command(flatten)]
    stages: Stages,
    /// Write the state graph: as JSON if FILE ends in .json, else as DOT. - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hints", "moves"])]
    graph: Option<PathBuf>,
    /// Limit the graph to a search tree of this many moves
    #[arg(long, value_name = "N", requires = "graph")]
    depth: Option<usize>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        if self.stages.splits.is_some() && (self.moves.is_none() || self.hints) {
            return Err(Failure::usage("--splits measures a game: give --moves, and not --hints"));
        }
        overlap::declare_outputs(self.graph.clone());
        let watcher = Watcher::new();
        let engine =
            self.resources.engine().with_notation(self.writing.notation).with_control(watcher.control());
        let mut input = self.puzzle.load(&engine)?;
        let moves = self.moves.is_some().then(|| input.moves(self.moves.as_slice())).transpose()?;
        let run = |input: &Loaded, task| input.run(&engine, task).inspect(|_| watcher.clear());
        if let Some(path) = &self.graph {
            let started = Instant::now();
            let exit = self.write_graph(&run(&input, Task::Graph { depth: self.depth })?, path, json)?;
            if exit != Exit::Done || self.depth.is_some() || path == "-" {
                return Ok(exit);
            }
            // The census has what the graph left of the time.
            input.game.time_limit =
                input.game.time_limit.map(|seconds| (seconds - started.elapsed().as_secs_f64()).max(0.0));
        }
        let task = match (moves, self.hints) {
            (moves, true) => Task::Hints { moves },
            (Some(moves), false) => Task::Review { moves, splits: self.stages.splits },
            (None, false) => Task::Analyze {},
        };
        report::show(&input.game, &run(&input, task)?, json)
    }

    fn write_graph(&self, response: &Response, path: &Path, json: bool) -> Result<Exit, Failure> {
        let (Body::Graph(graph), Status::Done) = (&response.found, response.status) else {
            let reason = response.reason.as_deref().unwrap_or_default();
            note(&format!("no graph was written: {reason}; --depth N limits it to N moves"));
            if json {
                output::print_json(response)?;
            }
            return Ok(Exit::GaveUp);
        };
        let as_json = if path == "-" {
            json
        } else {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
        };
        let contents =
            if as_json { slidewise::json_line(response) } else { graph.dot().to_string().into_bytes() };
        if path == "-" {
            return output::print(|out| out.write_all(&contents)).map(|()| Exit::Done);
        }
        output::write_file(path, &contents)?;
        let (nodes, edges) = (graph.nodes.len(), graph.edges.len());
        note(&format!(
            "wrote {} and {} to {}",
            counted(nodes, "state"),
            counted(edges, "move"),
            path.display()
        ));
        if json && self.depth.is_some() {
            output::print_json(&json!({ "status": response.status, "nodes": nodes, "edges": edges }))?;
        }
        Ok(Exit::Done)
    }
}
