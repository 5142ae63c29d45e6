//! A board, its solution, and the steps and stages of that.

use std::io::{self, Write};

use slidewise::{Body, Cell, Event, Game, Moves, Response, Stage, Status, Step, printable};

use super::{grouped, write_reason};
use crate::{
    output::Screen,
    terminal::{BoardText, DOUBTFUL, FAINT, GOOD, STRONG, counted, duration, rounded, write_wrapped},
};

/// A board with a longer side would only flood the terminal.
const LARGEST_SHOWN: usize = 32;

pub fn write_start(out: &mut Screen, game: &Game) -> io::Result<()> {
    writeln!(out, "{game}\n")?;
    if game.size().rows.max(game.size().columns) <= LARGEST_SHOWN {
        writeln!(out, "{}", BoardText::new(game, &game.cells(), game.doubts()))?;
    }
    Ok(())
}

pub fn write_answer(out: &mut Screen, game: &Game, answer: &Response, explain: bool) -> io::Result<()> {
    let Body::Solution(solution) = &answer.found else { return Ok(()) };
    let (bound, metric) = (solution.lower_bound.unwrap_or(0), game.metric());
    if explain {
        write_stages(out, solution.stages.as_deref().unwrap_or_default())?;
    }
    write_reason(out, answer)?;
    if let Some(moves) = &answer.moves {
        let length = counted(moves.len(), "move");
        if solution.optimal == Some(true) {
            writeln!(out, "{GOOD}Solved in {length}{GOOD:#} ({metric} metric), proved optimal.")?;
        } else {
            write!(out, "{DOUBTFUL}Solved in {length}{DOUBTFUL:#} ({metric} metric), ")?;
            writeln!(out, "not proved shortest: the lower bound is {bound}.")?;
        }
        match &solution.solutions {
            Some(solutions) => write_all(out, solution.solution_count, solutions),
            None => write_wrapped(out, "", moves.tokens()),
        }?;
    } else if answer.status == Status::GaveUp {
        let length = counted(bound, "move");
        writeln!(out, "The lower bound is {length} ({metric} metric): no solution is shorter.")?;
    }
    if let Some(stats) = answer.stats.filter(|stats| stats.expanded > 0) {
        let (nodes, time) = (rounded(stats.expanded as f64), duration(stats.seconds));
        writeln!(out, "{FAINT}Search: {time}, {nodes} expanded.{FAINT:#}")?;
    }
    Ok(())
}

/// One to a line, however long, for other programs to read.
fn write_all(out: &mut Screen, count: Option<u128>, solutions: &[Moves]) -> io::Result<()> {
    let listed = solutions.len() as u128;
    let number = count.map_or("more than 10^38".into(), grouped);
    match count {
        Some(1) => writeln!(out, "It is the only shortest solution."),
        Some(count) if count == listed => writeln!(out, "There are {number} shortest solutions."),
        _ => writeln!(
            out,
            "There are {number} shortest solutions; --max-solutions lists more than {}.",
            grouped(listed)
        ),
    }?;
    solutions.iter().try_for_each(|moves| writeln!(out, "{}", printable(&moves.to_string())))
}

fn write_stages(out: &mut Screen, stages: &[Stage]) -> io::Result<()> {
    let width = stages.len().to_string().len();
    let indent = " ".repeat(width + 2);
    for (number, Stage { rule, text, moves, .. }) in (1..).zip(stages) {
        writeln!(out, "{number:width$}. {} {FAINT}[{rule}]{FAINT:#}", printable(text))?;
        write_wrapped(out, &indent, moves.tokens())?;
    }
    if stages.is_empty() { Ok(()) } else { writeln!(out) }
}

pub fn write_steps(out: &mut Screen, game: &Game, moves: &Moves) -> io::Result<()> {
    let mut before: Vec<_> = game.cells().into_iter().map(String::from).collect();
    for (number, Step { token, frames, .. }) in (1..).zip(game.replay(moves)) {
        writeln!(out, "{STRONG}Move {number}: {}{STRONG:#}", printable(&token))?;
        for frame in frames {
            let (caption, marked) = describe(&frame.event);
            caption.map_or(Ok(()), |caption| writeln!(out, "{caption}"))?;
            // Gems are marked while they can still be seen.
            let shown = if matches!(frame.event, Event::Vanish { .. }) { &before } else { &frame.cells };
            writeln!(out, "{}", BoardText::new(game, shown, marked))?;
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
