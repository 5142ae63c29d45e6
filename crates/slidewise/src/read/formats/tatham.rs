//! Simon Tatham's Fifteen: game ids, one a line, and saved games. They put the width first: `3x2:4,1,2,5,0,3`.

use super::Reading;
use crate::{
    grid::{Cell, Direction, Size},
    limits,
    read::{
        board::Board,
        found::{Clues, Found},
        pasted::{self, Sheet, TextError, listed_cells, unwrap},
        puzzle::Puzzle,
    },
    settings::Kind,
    text::shown,
    tiles::Layout,
};

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    if text.trim_start().starts_with("SAVEFILE:") {
        return Some(saved(text).map_err(|error| error.within(text)));
    }
    pasted::begins_with(text, |line| head(line).is_some()).then(|| {
        pasted::read_one_a_line(text, clues, |line| {
            let (size, rest) = head(line)?;
            Some(tiles(rest, size).map(|sheet| (Some(sheet), settings()).into()))
        })
    })
}

fn settings() -> Puzzle {
    Puzzle { kind: Some(Kind::Tiles), ..Puzzle::default() }
}

/// `3x2`, or one number for a square.
fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    format!("{height}x{width}").parse().ok()
}

/// The size, and what follows it.
fn head(line: &str) -> Option<(Size, &str)> {
    let line = unwrap(line.trim());
    let (params, rest) = line.split_at(line.bytes().take(12).position(|byte| matches!(byte, b':' | b'#'))?);
    let size = size(params)?;
    // One number is also a row's, a line's, or a size before a comment.
    let is_id =
        rest[1..].split(',').take(size.area() + 1).count() == size.area() || rest[1..].parse::<u64>().is_ok();
    (params.contains(['x', 'X']) || (is_id && size.rows > 1 && !rest.contains(' '))).then_some((size, rest))
}

/// The position that the saved game stands at. Each line is `KEY:length:value`.
fn saved(text: &str) -> Result<Found, TextError<'_>> {
    let records = || {
        text.lines()
            .filter_map(|line| Some((line.split_once(':')?.0.trim(), line.splitn(3, ':').nth(2)?.trim())))
    };
    let value = |wanted: &str| {
        let value = records().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        value.ok_or_else(|| TextError::new(text, format!("this saved game has no {wanted}")))
    };
    let (game, params, position) =
        (value("GAME")?, value("CPARAMS").or_else(|_| value("PARAMS"))?, value("STATEPOS")?);
    if game != "Fifteen" {
        return Err(TextError::new(
            game,
            format!("this is a saved game of {}, and only Fifteen is played here", shown(game)),
        ));
    }
    let size = size(params).ok_or_else(|| TextError::new(params, "this is no size"))?;
    let labels = |list| Ok(listed(list, size)?.cells.into_iter().map(String::from).collect::<Vec<_>>());
    let mut cells = labels(value("DESC")?)?;
    let mut states = records().filter(|(key, _)| matches!(*key, "MOVE" | "SOLVE" | "RESTART"));
    let played = position.parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    let lacking = || TextError::new(position, "the saved game has no such position");
    if size.area() > limits::PLAYED_CELLS || played > Some(limits::CELLS / size.area()) {
        return Err(TextError::limit(
            position,
            "the saved game is past the limit on its size and its moves".into(),
        ));
    }
    for _ in 0..played.ok_or_else(lacking)? {
        match states.next().ok_or_else(lacking)? {
            ("RESTART", list) => cells = labels(list)?,
            (_, "S") => cells = Layout::Standard.tiles(size).iter().map(ToString::to_string).collect(),
            (_, next) => slide(&mut cells, size, next)
                .ok_or_else(|| TextError::new(next, "this move cannot be made"))?,
        }
    }
    let puzzle = Puzzle { board: Board::from_cells(size, cells), ..settings() };
    Ok(Found::from(puzzle).noting([format!("read as a saved game of Fifteen, at its position {position}")]))
}

/// `Mx,y` takes the blank to that cell.
fn slide(cells: &mut [String], size: Size, written: &str) -> Option<()> {
    let (x, y) = written.strip_prefix('M')?.split_once(',')?;
    let (from, to) =
        (size.cell(cells.iter().position(|cell| cell == "0")?), Cell::new(y.parse().ok()?, x.parse().ok()?));
    let line = |direction| std::iter::successors(Some(from), move |&cell| size.step(cell, direction));
    let direction = Direction::ALL.into_iter().find(|&direction| line(direction).any(|cell| cell == to))?;
    for (blank, next) in line(direction).take_while(|&cell| cell != to).zip(line(direction).skip(1)) {
        cells.swap(size.index(blank), size.index(next));
    }
    Some(())
}

fn tiles(text: &str, size: Size) -> Result<Sheet<'_>, TextError<'_>> {
    let Some(list) = text.strip_prefix(':') else {
        return Err(TextError::new(text, "this is a random seed: copy the game id, which lists the tiles"));
    };
    listed(list, size)
}

fn listed(list: &str, size: Size) -> Result<Sheet<'_>, TextError<'_>> {
    let cells = listed_cells(list)?;
    if cells.len() != size.area() {
        let (wanted, found) = (size.area(), cells.len());
        return Err(TextError::new(
            list,
            format!("the id's size asks for {wanted} numbers, but it lists {found}"),
        ));
    }
    Ok(Sheet { cells, size: Some(size) })
}
