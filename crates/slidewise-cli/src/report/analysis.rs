//! Analyses, hints and reviews as text.

use std::io::{self, Write};

use anstyle::Style;
use slidewise::{
    Analysis, Effect, Game, Hardest, Hints, Puzzle, Rating, Review, Split, Status, json_line, printable,
};
use unicode_width::UnicodeWidthStr;

use super::{grouped, write_table};
use crate::{
    output::Screen,
    terminal::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, counted},
};

/// In characters, each of which shows eighths.
const LONGEST_BAR: u64 = 48;

pub fn census(out: &mut Screen, game: &Game, analysis: &Analysis, status: Status) -> io::Result<()> {
    distance(out, game, analysis.distance)?;
    let listed = |labels: &Vec<String>| if labels.is_empty() { "none".into() } else { labels.join(", ") };
    let facts = [
        ("States", analysis.states.map(grouped)),
        ("States seen", analysis.states_seen.map(grouped)),
        ("Dead ends", analysis.dead_ends.map(grouped)),
        ("Shortest solutions", analysis.shortest_solutions.map(grouped)),
        ("Pieces that never matter", analysis.idle_pieces.as_ref().map(listed)),
        ("Hardest position", analysis.hardest.as_ref().map(hardest)),
    ];
    for (name, fact) in facts {
        fact.map_or(Ok(()), |fact| writeln!(out, "{name}: {}", printable(&fact)))?;
    }
    if let Some(histogram) = analysis.histogram.as_ref().filter(|histogram| !histogram.is_empty()) {
        bars(out, "States by distance to the goal", histogram, analysis.distance)?;
    }
    if let Some(layers) = analysis.from_start.as_ref().filter(|layers| layers.len() > 1) {
        bars(out, "States by distance from the start", layers, None)?;
    }
    ratings(out, "Moves from the start", &analysis.hints, false)?;
    let is_open =
        analysis.hints.is_empty() || analysis.hints.iter().any(|hint| hint.effect == Effect::Unknown);
    if status == Status::GaveUp && is_open {
        writeln!(out, "\n{FAINT}--hints rates the moves by search alone.{FAINT:#}")?;
    }
    Ok(())
}

/// The bare board if that is read as the same puzzle, and else the puzzle in JSON.
fn hardest(Hardest { board, distance, puzzle, .. }: &Hardest) -> String {
    let length = counted(*distance, "move");
    match puzzle {
        None => format!("{board} ({length}; a block hides a gate, so this board is another puzzle)"),
        Some(puzzle) if Puzzle::new(board).game().is_ok_and(|bare| bare.to_puzzle() == *puzzle) => {
            format!("{board} ({length})")
        }
        Some(puzzle) => format!("{} ({length})", String::from_utf8_lossy(&json_line(puzzle)).trim_end()),
    }
}

pub fn hints(out: &mut Screen, game: &Game, hints: &Hints) -> io::Result<()> {
    distance(out, game, hints.distance)?;
    ratings(out, "Moves", &hints.hints, false)
}

pub fn review(out: &mut Screen, game: &Game, review: &Review) -> io::Result<()> {
    distance(out, game, review.distance)?;
    ratings(out, "The game", &review.ratings, true)?;
    let count = |effect| review.ratings.iter().filter(|rating| rating.effect == effect).count();
    let (wasted, unknown) = (count(Effect::Wastes), count(Effect::Unknown));
    let unknown = if unknown > 0 { format!(", {unknown} unknown") } else { String::new() };
    let ending = match review.ratings.iter().position(|rating| rating.effect == Effect::Loses) {
        Some(index) => format!("lost at move {}", index + 1),
        None if review.solved => "solved".into(),
        None => "not solved".into(),
    };
    writeln!(out, "\n{}, {wasted} wasted{unknown}; {ending}.", counted(review.ratings.len(), "move"))?;
    verdict(out, review, unknown.is_empty())?;
    review.splits.as_deref().map_or(Ok(()), |stages| splits(out, stages))
}

fn verdict(out: &mut Screen, review: &Review, is_rated: bool) -> io::Result<()> {
    let subject = if review.solved { "That is" } else { "The best way on from there makes" };
    match review.excess {
        Some(0) => writeln!(out, "{subject} a shortest solution."),
        Some(excess) => {
            writeln!(out, "{subject} {} more than the shortest solution.", counted(excess, "move"))
        }
        None if is_rated => Ok(()),
        None => writeln!(out, "How many more than the shortest solution it takes is not known."),
    }
}

fn splits(out: &mut Screen, splits: &[Split]) -> io::Result<()> {
    if splits.is_empty() {
        return writeln!(out, "\nThe game finishes no stage.");
    }
    let fewest = |count: Option<usize>| count.map_or("?".into(), |count| count.to_string());
    let row = |Split { stage, steps, slides, fewest_steps, fewest_slides, .. }: &Split| {
        [stage.clone(), steps.to_string(), fewest(*fewest_steps), slides.to_string(), fewest(*fewest_slides)]
    };
    writeln!(out)?;
    write_table(out, ["stage", "steps", "fewest", "slides", "fewest"], 1, splits.iter().map(row))
}

fn distance(out: &mut Screen, game: &Game, distance: Option<usize>) -> io::Result<()> {
    distance.map_or(Ok(()), |distance| {
        writeln!(out, "{GOOD}{} from the goal{GOOD:#} ({} metric).", counted(distance, "move"), game.metric())
    })
}

fn bars(out: &mut Screen, title: &str, counts: &[u64], start: Option<usize>) -> io::Result<()> {
    let most = counts.iter().copied().max().unwrap_or(1);
    let (left, middle) = ((counts.len() - 1).to_string().len(), grouped(most).len());
    writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (count * LONGEST_BAR * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let mark = if start == Some(distance) { " ← start" } else { "" };
        writeln!(out, "  {distance:>left$}  {:>middle$}  {bar}{mark}", grouped(count))?;
    }
    Ok(())
}

fn ratings(out: &mut Screen, title: &str, ratings: &[Rating], is_numbered: bool) -> io::Result<()> {
    let Some(widest) = ratings.iter().map(|rating| printable(&rating.token).width()).max() else {
        return Ok(());
    };
    writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
    for (number, Rating { token, effect, distance, .. }) in (1..).zip(ratings) {
        let style = match effect {
            Effect::Gains => GOOD,
            Effect::Wastes => DOUBTFUL,
            Effect::Loses => BAD,
            _ => Style::new(),
        };
        if is_numbered {
            write!(out, "  {number:>digits$}.", digits = ratings.len().to_string().len())?;
        }
        let (token, width) = (printable(token), if distance.is_some() { 8 } else { 0 });
        write!(out, "  {token}{}  {style}{effect:width$}{style:#}", " ".repeat(widest - token.width()))?;
        match distance {
            Some(distance) => writeln!(out, "{distance} to go"),
            None => writeln!(out),
        }?;
    }
    Ok(())
}
