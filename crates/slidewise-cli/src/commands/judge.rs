//! `slidewise judge`: the inputs and outputs of three older programs, to the letter.

use std::{
    fmt,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::json;
use slidewise::{Direction, Engine, Event, Game, Input, Moves, Status, judge};

use crate::{
    failure::{Exit, Failure},
    input::Source,
    output::{self, Screen},
};

/// Stand in for three older programs, with their inputs and outputs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise judge eight start.txt goal.txt
  slidewise judge gem-squares < cases.txt
  slidewise judge unblock level.json")]
pub struct Args {
    #[command(subcommand)]
    program: Program,
}

#[derive(clap::Subcommand)]
enum Program {
    /// Print the fewest moves from one 3x3 board to another, or -1
    #[command(after_help = "Example:\n  slidewise judge eight start.txt goal.txt")]
    Eight {
        /// Three rows of three numbers, 0 the blank
        #[arg(default_value = "start.txt", requires = "goal")]
        start: PathBuf,
        /// The same for the goal
        #[arg(default_value = "goal.txt")]
        goal: PathBuf,
    },
    /// Print Yes or No for each 8x8 board: can exactly one swap clear it?
    #[command(after_help = "Example:\n  slidewise judge gem-squares < cases.txt")]
    GemSquares {
        /// Cases of eight lines of eight characters, ended by a line 0
        #[arg(default_value = "-")]
        file: PathBuf,
    },
    /// Print a shortest solution of an UNBLOCK puzzle, grid by grid
    #[command(after_help = "Example:\n  slidewise judge unblock level.json")]
    Unblock {
        /// The puzzle, as UNBLOCK JSON
        file: PathBuf,
    },
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        match self.program {
            Program::Eight { start, goal } => eight(&start, &goal, json),
            Program::GemSquares { file } => gem_squares(&Engine::default(), &file, json),
            Program::Unblock { file } => unblock(&Engine::default(), &file, json),
        }
    }
}

fn eight(start: &Path, goal: &Path, json: bool) -> Result<Exit, Failure> {
    let (start, goal) = (Source::read(start)?, Source::read(goal)?);
    let length = judge::eight(&start.text(Input::Puzzle)?, &goal.text(Input::Goal)?)
        .map_err(|error| if error.input() == Input::Goal { &goal } else { &start }.blame(error))?;
    if json {
        output::print_json(&json!({ "length": length }))?;
    } else {
        output::print(|out| writeln!(out, "{}", length.map_or(-1, |length| length as i64)))?;
    }
    Ok(Exit::Done)
}

fn gem_squares(engine: &Engine, file: &Path, json: bool) -> Result<Exit, Failure> {
    let cases = Source::read(file)?;
    let (text, mut fault) = (cases.text(Input::Puzzle)?, None);
    output::print(|out| {
        let verdicts = judge::gem_squares(engine, &text);
        for clears in verdicts.map_while(|verdict| verdict.map_err(|error| fault = Some(error)).ok()) {
            // Even if the reader leaves, a later case that is not valid decides the exit status.
            output::unless_closed(match (json, clears) {
                (true, _) => writeln!(out, "{}", json!({ "clears": clears })),
                (false, true) => writeln!(out, "Yes"),
                (false, false) => writeln!(out, "No"),
            })?;
        }
        Ok(())
    })?;
    fault.map_or(Ok(Exit::Done), |error| Err(cases.blame(error)))
}

fn unblock(engine: &Engine, file: &Path, json: bool) -> Result<Exit, Failure> {
    let source = Source::read(file)?;
    let game = judge::unblock(&source.text(Input::Puzzle)?).map_err(|error| source.blame(error))?;
    if !json {
        output::print(|out| writeln!(out, "RUNNING"))?;
    }
    let answer = engine.solve(&game)?;
    if json {
        output::print_json(&answer)?;
    } else if let Some(moves) = &answer.moves {
        output::print(|out| {
            write_slides(out, answer.stats.map_or(0.0, |stats| stats.seconds), &game, moves)
        })?;
    } else if answer.status == Status::Unsolvable {
        output::print(|out| writeln!(out, "NO SOLUTION"))?;
    } else {
        crate::terminal::note(&format!("Gave up: {}.", answer.reason.unwrap_or_default()));
    }
    Ok(if answer.status == Status::GaveUp { Exit::GaveUp } else { Exit::Done })
}

fn write_slides(out: &mut Screen, seconds: f64, game: &Game, moves: &Moves) -> io::Result<()> {
    let columns = game.size().columns;
    writeln!(out, "SOLVED IN {} SECONDS", seconds.floor())?;
    write_grid(out, &game.cells(), columns)?;
    for (number, frame) in (1..).zip(game.replay(moves).flat_map(|step| step.frames)) {
        let Event::Slide { path, .. } = &frame.event else { continue };
        let landing = frame.event.landings()[0];
        let side = match path[0] {
            Direction::Up => "top",
            Direction::Down => "bottom",
            Direction::Left => "left",
            Direction::Right => "right",
        };
        writeln!(out, "{number} : piece {} to {side}", frame.cells[landing.row * columns + landing.column])?;
        write_grid(out, &frame.cells, columns)?;
    }
    Ok(())
}

fn write_grid(out: &mut Screen, cells: &[impl fmt::Display], columns: usize) -> io::Result<()> {
    for row in cells.chunks(columns) {
        row.iter().try_for_each(|label| write!(out, "{label:>3}"))?;
        writeln!(out)?;
    }
    writeln!(out, "{}", "-".repeat(25))
}
