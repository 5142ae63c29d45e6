//! `slidewise analyze`

mod report;

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::json;
use slidewise::{Engine, Notation, Status};

use crate::{
    args::{EngineArgs, PuzzleArgs, named},
    failure::{Exit, Failure},
    input::{Input, Text},
    output,
    terminal::{Watcher, counted, note},
};

/// Count a puzzle's positions by distance, rate its moves, or review a game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise analyze \"8 6 7/2 5 4/3 0 1\"
  slidewise analyze level.txt --hints
  slidewise analyze \"1 2 3/4 5 6/7 0 8\" --moves \"R L L\"
  slidewise analyze level.txt --graph tree.dot --depth 3")]
pub struct Args {
    /// Only rate each legal move, by search: for puzzles with too many positions to list
    #[arg(long)]
    hints: bool,
    /// Review this game move by move; with --hints, rate the moves that could follow it. A file or the moves
    #[arg(long, value_hint = clap::ValueHint::FilePath)]
    moves: Option<OsString>,
    /// Write the state graph: as JSON if FILE ends in .json, else as DOT. - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hints", "moves"])]
    graph: Option<PathBuf>,
    /// Limit the graph to a search tree of this many moves
    #[arg(long, value_name = "N", requires = "graph")]
    depth: Option<usize>,
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(Notation::NAMES), default_value = "standard")]
    notation: Notation,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let watcher = Watcher::new();
        let engine = self.resources.engine().with_notation(self.notation).with_control(watcher.control());
        let input = self.puzzle.load(&engine)?;
        let view = input.ask(|puzzle| engine.read(puzzle))?;
        let moves = self.moves.as_deref().map(|moves| self.puzzle.moves(moves)).transpose()?;
        macro_rules! show {
            ($answer:expr, $write:path) => {{
                let answer = $answer?;
                watcher.clear();
                if json {
                    output::print_json(&answer)
                } else {
                    output::print(|out| $write(out, &view, &answer))
                }?;
                Ok(answer.status.into())
            }};
        }
        if let Some(path) = &self.graph {
            let exit = self.write_graph(&engine, &input, path, json, &watcher)?;
            if exit != Exit::Done || self.depth.is_some() || path == "-" {
                return Ok(exit);
            }
        }
        match (moves, self.hints) {
            (None, false) => show!(input.ask(|puzzle| engine.analyze(puzzle)), report::analysis),
            (Some(moves), false) => {
                show!(
                    input.ask_with(&moves, &engine, |puzzle, moves| engine.review(puzzle, moves)),
                    report::review
                )
            }
            (moves, true) => {
                let moves = moves.unwrap_or(Text { name: String::new(), contents: String::new() });
                show!(
                    input.ask_with(&moves, &engine, |puzzle, moves| engine.hints(puzzle, moves)),
                    report::hints
                )
            }
        }
    }

    fn write_graph(
        &self,
        engine: &Engine,
        input: &Input,
        path: &Path,
        json: bool,
        watcher: &Watcher,
    ) -> Result<Exit, Failure> {
        let graph = input.ask(|puzzle| engine.graph(puzzle, self.depth))?;
        watcher.clear();
        if graph.status != Status::Done {
            let reason = graph.reason.as_deref().unwrap_or_default();
            note(&format!("no graph was written: {reason}; --depth N limits it to N moves"));
            if json {
                output::print_json(&graph)?;
            }
            return Ok(Exit::GaveUp);
        }
        let as_json = if path == "-" {
            json
        } else {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
        };
        let contents = if as_json { output::json_line(&graph) } else { graph.dot().to_string().into_bytes() };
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
            output::print_json(&json!({ "status": graph.status, "nodes": nodes, "edges": edges }))?;
        }
        Ok(Exit::Done)
    }
}
