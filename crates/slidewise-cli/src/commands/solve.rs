//! `slidewise solve`

use std::io::{self, Write};

use slidewise::{Answer, Cell, Event, Method, Notation, Replay, Stage, Status, Step, View};

use crate::{
    args::{EngineArgs, PuzzleArgs, named},
    failure::{Exit, Failure},
    output::{self, Screen},
    terminal::{
        BAD, BoardText, DOUBTFUL, FAINT, GOOD, STRONG, Watcher, counted, duration, rounded, safe,
        write_wrapped,
    },
};

/// A board with a longer side would only flood the terminal.
const LARGEST_SHOWN: usize = 32;

/// Find a shortest solution, or a short one where the proof is out of reach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidewise solve \"8 6 7/2 5 4/3 0 1\"
  slidewise solve \"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3\" --goal blank-first
  slidewise solve BAAC/BAAC/DEEF/DGHF/I..J --steps
  slidewise solve \"8 6 7/2 5 4/3 0 1\" --method human --explain
  slidewise solve board.txt --method fast --time-limit 1 --json")]
pub struct Args {
    /// Show every board on the way, with the moved piece marked
    #[arg(long)]
    steps: bool,
    /// Tiles: solve as a person would, and list the stages with the rule of each
    #[arg(long)]
    explain: bool,
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(Notation::NAMES), default_value = "standard")]
    notation: Notation,
    /// Load the best cached tables before searching
    #[arg(long)]
    preload: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: EngineArgs,
}

/// An answer with its steps, for `--steps --json`.
#[derive(serde::Serialize)]
struct WithSteps<'a> {
    #[serde(flatten)]
    answer: &'a Answer,
    #[serde(serialize_with = "stream")]
    steps: std::cell::RefCell<Replay>,
}

fn stream<S: serde::Serializer>(
    steps: &std::cell::RefCell<Replay>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(&mut *steps.borrow_mut())
}

impl Args {
    pub fn run(self, json: bool) -> Result<Exit, Failure> {
        let engine = self.resources.engine().with_notation(self.notation).with_preload(self.preload);
        let mut input = self.puzzle.load(&engine)?;
        if self.explain && *input.puzzle.method.get_or_insert(Method::Human) != Method::Human {
            return Err(Failure::new("only the human method can be explained: add --method human"));
        }
        if !json {
            // Before the search, so that a misread board shows at once.
            let view = input.ask(|puzzle| engine.read(puzzle))?;
            output::print(|out| write_start(out, &view))?;
        }
        let watcher = Watcher::new();
        let answer = input.ask(|puzzle| engine.with_control(watcher.control()).solve(puzzle))?;
        drop(watcher);
        let moves = answer.moves.as_ref().filter(|_| self.steps);
        let replay =
            moves.map(|moves| input.ask(|puzzle| engine.replay(puzzle, &moves.to_string()))).transpose()?;
        match (json, replay) {
            (true, None) => output::print_json(&answer),
            (true, Some(replay)) => output::print_json(&WithSteps { answer: &answer, steps: replay.into() }),
            (false, replay) => output::print(|out| {
                replay.map_or(Ok(()), |replay| write_steps(out, replay))?;
                if self.explain {
                    write_stages(out, answer.stages.as_deref().unwrap_or_default())?;
                }
                write_answer(out, &answer)
            }),
        }?;
        Ok(answer.status.into())
    }
}

fn write_start(out: &mut Screen, view: &View) -> io::Result<()> {
    writeln!(out, "{}\n", safe(&view.description))?;
    if view.size.rows.max(view.size.columns) <= LARGEST_SHOWN {
        writeln!(out, "{}", BoardText::new(view, &view.cells, []))?;
    }
    Ok(())
}

fn write_answer(out: &mut Screen, answer: &Answer) -> io::Result<()> {
    let (reason, bound) =
        (safe(answer.reason.as_deref().unwrap_or_default()), answer.lower_bound.unwrap_or(0));
    let metric = answer.metric;
    match (answer.status, &answer.moves) {
        (_, Some(moves)) => {
            let length = counted(moves.len(), "move");
            if answer.optimal == Some(true) {
                writeln!(out, "{GOOD}Solved in {length}{GOOD:#} ({metric} metric), proved optimal.")?;
            } else {
                write!(out, "{DOUBTFUL}Solved in {length}{DOUBTFUL:#} ({metric} metric), ")?;
                writeln!(out, "not proved shortest: the lower bound is {bound}.")?;
            }
            write_wrapped(out, "", moves.iter())?;
        }
        (Status::Unsolvable, _) => writeln!(out, "{BAD}Unsolvable:{BAD:#} {reason}.")?,
        _ => {
            let length = counted(bound, "move");
            writeln!(out, "{DOUBTFUL}Gave up:{DOUBTFUL:#} {reason}.")?;
            writeln!(out, "The lower bound is {length} ({metric} metric): no solution is shorter.")?;
        }
    }
    if answer.stats.expanded > 0 {
        let (nodes, time) = (rounded(answer.stats.expanded as f64), duration(answer.stats.seconds));
        writeln!(out, "{FAINT}Search: {time}, {nodes} expanded.{FAINT:#}")?;
    }
    Ok(())
}

fn write_stages(out: &mut Screen, stages: &[Stage]) -> io::Result<()> {
    let width = stages.len().to_string().len();
    let indent = " ".repeat(width + 2);
    for (number, Stage { rule, text, moves, .. }) in (1..).zip(stages) {
        writeln!(out, "{number:width$}. {} {FAINT}[{rule}]{FAINT:#}", safe(text))?;
        write_wrapped(out, &indent, moves.iter())?;
    }
    if stages.is_empty() { Ok(()) } else { writeln!(out) }
}

fn write_steps(out: &mut Screen, replay: Replay) -> io::Result<()> {
    let view = replay.start().clone();
    let mut before = view.cells.clone();
    for (number, Step { token, frames, .. }) in (1..).zip(replay) {
        writeln!(out, "{STRONG}Move {number}: {}{STRONG:#}", safe(&token))?;
        for frame in frames {
            let (caption, marked) = describe(&frame.event);
            caption.map_or(Ok(()), |caption| writeln!(out, "{caption}"))?;
            // Gems are marked while they can still be seen.
            let shown = if matches!(frame.event, Event::Vanish { .. }) { &before } else { &frame.cells };
            writeln!(out, "{}", BoardText::new(&view, shown, marked))?;
            before = frame.cells;
        }
    }
    Ok(())
}

/// A caption for the event, and the cells to mark.
fn describe(event: &Event) -> (Option<String>, Vec<Cell>) {
    match event {
        Event::Slide { .. } => (None, event.landings()),
        Event::Swap { cells: [first, second] } => {
            (Some(format!("swap {first} with {second}")), event.landings())
        }
        Event::Vanish { cells } => (Some(format!("{} vanish", cells.len())), cells.clone()),
        _ => (Some("the rest falls".to_owned()), event.landings()),
    }
}
