//! A tray's rows and columns, then `height width row column` for each block. Its goal is another file of such
//! lines, which any blocks of those shapes may fill.

use itertools::Itertools;

use super::{
    Reading,
    canvas::Canvas,
    records::{self, Numeric},
};
use crate::{
    error::{Error, Input, Remedy},
    grid::{Cell, Size},
    labels::letter,
    read::{
        board::Board,
        found::Clues,
        pasted::{TextError, tidy},
        span::offset,
    },
    settings::{Kind, Match, Movement},
};

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let numeric = Numeric::of(text).filter(|_| clues.may_be(Kind::Blocks))?;
    let ((head, sides), blocks) = numeric.lines.split_first()?;
    let [rows, columns] = whole(sides)?;
    let size = Size::new(rows, columns);
    // The goal may have been pasted below, after an empty line.
    let is_below_gap =
        |pair: &[(&str, _)]| text[offset(text, pair[0].0)..offset(text, pair[1].0)].matches('\n').count() > 1;
    let gap = blocks.windows(2).positions(is_below_gap).exactly_one().ok().filter(|_| blocks.len() > 2);
    let (blocks, below) = blocks.split_at(gap.map_or(blocks.len(), |at| at + 1));
    let board = draw(size, head, blocks)?;
    // A size above rows of four is a grid, unless it makes a tray.
    let is_grid = [size, Size::new(columns, rows)].contains(&Size::new(blocks.len(), 4));
    if is_grid && board.is_err() && !clues.is_named {
        return None;
    }
    let given = clues.goal.and_then(Board::as_text).and_then(|text| goal(text, size));
    let own = draw(size, head, below)?.map_err(|error| error.within(text));
    let found = || {
        let board = board.map(|board| board.puzzle(Movement::Free));
        let mut found =
            numeric.found(board, "read as a tray, with height, width, row and column for each block")?;
        found.took_goal = given.is_some();
        match given.or((!below.is_empty()).then_some(own)).transpose()? {
            Some(goal) => {
                (found.puzzles[0].goal, found.puzzles[0].matching) = (Some(goal.into()), Some(Match::Shape))
            }
            None if clues.goal.is_some() || clues.has_target => {}
            None => {
                return Err(Error::invalid("this is a tray, whose goal is in a second file")
                    .with_remedy(Remedy::GoalOrExit));
            }
        }
        Ok(found)
    };
    Some(found())
}

fn whole<const N: usize>(numbers: &[i64]) -> Option<[usize; N]> {
    numbers.iter().map(|&number| number.try_into().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `None` unless each line is a block.
fn draw<'a>(
    size: Size,
    head: &'a str,
    lines: &[(&'a str, Vec<i64>)],
) -> Option<Result<Canvas, TextError<'a>>> {
    let blocks: Vec<[usize; 4]> = lines.iter().map(|(_, numbers)| whole(numbers)).collect::<Option<_>>()?;
    let canvas = || {
        let mut canvas = Canvas::new(size).map_err(|cause| TextError::new(head, cause))?;
        for (index, &[height, width, row, column]) in blocks.iter().enumerate() {
            canvas.draw(&letter(index), Cell::new(row, column), Size::new(height, width)).map_err(
                |cause| {
                    TextError::new(
                        lines[index].0,
                        format!("{cause}, if each line is a block's height, width, row and column"),
                    )
                },
            )?;
        }
        Ok(canvas)
    };
    Some(canvas())
}

fn goal(text: &str, size: Size) -> Option<Result<Canvas, Error>> {
    let text = &*tidy(text);
    let mut lines: Vec<_> =
        records::lines(text).map(|line| Some((line, records::numbers(line)?))).collect::<Option<_>>()?;
    if whole(&lines.first()?.1) == Some([size.rows, size.columns]) {
        lines.remove(0);
    }
    Some(draw(size, text, &lines)?.map_err(|error| error.within(text).about(Input::Goal)))
}
