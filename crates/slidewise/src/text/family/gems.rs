//! Cells as gems.

use crate::{
    error::{Flaw, Spot},
    gems::{EMPTY, GemGame},
    puzzle::{Metric, Puzzle, RuleSet},
    text::{
        fault::shown,
        sheet::{Grid, label, number},
    },
};

/// The game, and a description of it.
pub(in crate::text) fn read(board: Grid, settings: &Puzzle) -> Result<(GemGame, String), Flaw> {
    if let Some(metric) = settings.metric.filter(|&metric| metric != Metric::Swap) {
        return Err(Flaw::new(Spot::Whole, format!("gems count in swap, not in {metric}")));
    }
    let read = |(cell, text)| {
        gem(text).ok_or_else(|| {
            Flaw::new(Spot::Board(cell), format!("a gem is one character, not {}", shown(text)))
        })
    };
    let cells: Vec<char> =
        board.size.cells().zip(board.cells.iter().copied()).map(read).collect::<Result<_, _>>()?;
    let rules = settings.rules.unwrap_or(RuleSet::GemSquares);
    Ok((GemGame::new(board.size, &cells, rules)?, format!("{} gems, by the {rules} rules", board.size)))
}

fn gem(cell: &str) -> Option<char> {
    // An emoji may carry a mark that asks for its coloured form.
    let text = label(cell.trim_end_matches('\u{fe0f}'));
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(EMPTY),
        (only, None) => only,
        _ if cell == "-1" => Some(EMPTY),
        _ => char::from_digit(number(cell)?.try_into().ok()?, 10),
    }
}
