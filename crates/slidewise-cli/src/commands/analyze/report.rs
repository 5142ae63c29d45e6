//! Analyses, hints and reviews as text.

use std::io::{self, Write};

use anstyle::Style;
use slidewise::{Analysis, Effect, Hints, Rating, Review, Status, View};
use unicode_width::UnicodeWidthStr;

use crate::{
    output::Screen,
    terminal::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, counted, safe},
};

/// In characters, each of which shows eighths.
const LONGEST_BAR: u64 = 48;

pub fn analysis(out: &mut Screen, view: &View, analysis: &Analysis) -> io::Result<()> {
    heading(out, view, analysis.status, analysis.distance, analysis.reason.as_deref())?;
    let listed = |labels: &Vec<String>| if labels.is_empty() { "none".into() } else { labels.join(", ") };
    let facts = [
        ("States", analysis.states.map(grouped)),
        ("States seen", analysis.states_seen.map(grouped)),
        ("Dead ends", analysis.dead_ends.map(grouped)),
        ("Shortest solutions", analysis.shortest_solutions.map(grouped)),
        ("Pieces that never matter", analysis.idle_pieces.as_ref().map(listed)),
        (
            "Hardest position",
            analysis.hardest.as_ref().map(|far| format!("{} ({})", far.board, counted(far.distance, "move"))),
        ),
    ];
    for (name, fact) in facts {
        fact.map_or(Ok(()), |fact| writeln!(out, "{name}: {}", safe(&fact)))?;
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
    if analysis.status == Status::GaveUp && is_open {
        writeln!(out, "\n{FAINT}--hints rates the moves by search alone.{FAINT:#}")?;
    }
    Ok(())
}

pub fn hints(out: &mut Screen, view: &View, hints: &Hints) -> io::Result<()> {
    heading(out, view, hints.status, hints.distance, hints.reason.as_deref())?;
    ratings(out, "Moves", &hints.hints, false)
}

pub fn review(out: &mut Screen, view: &View, review: &Review) -> io::Result<()> {
    heading(out, view, review.status, review.distance, review.reason.as_deref())?;
    ratings(out, "The game", &review.moves, true)?;
    let wasted = review.moves.iter().filter(|rating| rating.effect == Effect::Wastes).count();
    let ending = match review.moves.iter().position(|rating| rating.effect == Effect::Loses) {
        Some(index) => format!("lost at move {}", index + 1),
        None if review.solved => "solved".into(),
        None => "not solved".into(),
    };
    writeln!(out, "\n{}, {wasted} wasted; {ending}.", counted(review.moves.len(), "move"))
}

fn heading(
    out: &mut Screen,
    view: &View,
    status: Status,
    distance: Option<usize>,
    reason: Option<&str>,
) -> io::Result<()> {
    writeln!(out, "{}\n", safe(&view.description))?;
    if let Some(reason) = reason {
        let (style, verdict) =
            if status == Status::GaveUp { (DOUBTFUL, "Gave up") } else { (BAD, "Unsolvable") };
        writeln!(out, "{style}{verdict}:{style:#} {}.", safe(reason))?;
    }
    distance.map_or(Ok(()), |distance| {
        writeln!(out, "{GOOD}{} from the goal{GOOD:#} ({} metric).", counted(distance, "move"), view.metric)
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
    let Some(widest) = ratings.iter().map(|rating| safe(&rating.token).width()).max() else { return Ok(()) };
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
        let (token, width) = (safe(token), if distance.is_some() { 8 } else { 0 });
        write!(out, "  {token}{}  {style}{effect:width$}{style:#}", " ".repeat(widest - token.width()))?;
        match distance {
            Some(distance) => writeln!(out, "{distance} to go"),
            None => writeln!(out),
        }?;
    }
    Ok(())
}

/// Such as `181,440`.
fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}
