//! Huarong Dao in up to nine hexadecimal digits: the cell of the 2x2, then two bits for each next cell that no piece
//! covers yet.

use itertools::Itertools;

use super::{Reading, canvas::Canvas};
use crate::{
    grid::Size,
    labels::letter,
    read::{
        board::Board,
        found::Clues,
        label::{graphemes, is_numbering},
        meaning::HUARONG_DAO,
        pasted::{self, has_word, tokens},
        puzzle::Puzzle,
    },
    settings::Kind,
};

const SHAPES: [Option<Size>; 4] = [None, Some(Size::new(1, 2)), Some(Size::new(2, 1)), Some(Size::new(1, 1))];

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let board = move |line: &str| {
        let code = tokens(line).exactly_one().ok()?;
        let board = decode(code.strip_prefix("0x").unwrap_or(code))?;
        // Tiles with a mistake, rows of cars and words can be codes by chance.
        let is_code = code.contains(|digit: char| digit.is_ascii_alphabetic())
            && (code.contains(|digit: char| digit.is_ascii_digit()) || !has_word(code))
            && (code.len() < 9 || !is_numbering(graphemes(code)))
            && board.labels.iter().filter(|label| *label == ".").count()
                <= if code.len() < 9 { 2 } else { 4 };
        (is_code || clues.is_named).then_some(board)
    };
    // The rows of a board could all be codes, too.
    let lines =
        || text.lines().filter(|line| !line.trim().is_empty() && (board(line).is_some() || !has_word(line)));
    let is_list =
        lines().nth(1).is_none() || lines().all(|line| line.trim().len() == 9 && !line.contains('.'));
    if !clues.may_be(Kind::Blocks) || clues.size.is_some_and(|size| size != HUARONG_DAO) {
        return None;
    }
    if !pasted::begins_with(text, |line| board(line).is_some()) || !(is_list || clues.is_named) {
        return None;
    }
    let puzzle = |board: Canvas| Puzzle { kind: Some(Kind::Blocks), ..Puzzle::new(Board::from(board)) };
    let found = pasted::read_one_a_line(text, clues, |line| Some(Ok(puzzle(board(line)?).into())));
    Some(found.map(|found| found.noting(["read as a Huarong Dao common code"])))
}

fn decode(code: &str) -> Option<Canvas> {
    if code.len() > 9 || !code.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let whole = u64::from_str_radix(code, 16).ok()? << (4 * (9 - code.len()));
    let (mut canvas, mut bits, mut pieces, mut empty) = (Canvas::new(HUARONG_DAO).ok()?, whole as u32, 1, 0);
    canvas.draw(&letter(0), HUARONG_DAO.cell((whole >> 32) as usize), Size::new(2, 2)).ok()?;
    for cell in HUARONG_DAO.cells() {
        if canvas.labels[HUARONG_DAO.index(cell)] == "." {
            match SHAPES[bits as usize >> 30] {
                Some(shape) => pieces += canvas.draw(&letter(pieces), cell, shape).map(|()| 1).ok()?,
                None => empty += 1,
            }
            bits <<= 2;
        }
    }
    (bits == 0 && empty >= 2).then_some(canvas)
}
