//! CSV with a puzzle in each row. A header names the column of boards, and any of ids and settings.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Reading, boards::is_whole_board, records};
use crate::{
    error::{Error, ErrorKind, Span},
    read::{
        board::Board,
        columns::{BOARDS, column, key, keys},
        found::{Clues, Found},
        json,
        pasted::{has_word, skipped_note},
        puzzle::Puzzle,
        span::{self, offset},
    },
};

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let titles = || records::lines(text).take(8).take_while(|line| has_word(line));
    let (line, (delimiter, header)) = titles().find_map(|line| Some((line, header(line)?)))?;
    let start = span::of(text, line)?;
    // The header's first field may be empty, and so have been trimmed.
    let from = text[..offset(text, line)].rfind('\n').map_or(0, |end| end + 1);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(&text.as_bytes()[from..]);
    let names: Vec<String> = reader.headers().ok()?.iter().map(key).collect();
    let rows: Vec<_> = reader
        .records()
        .filter_map(Result::ok)
        .filter(|row| row.iter().any(|field| !field.is_empty()) && !records::is_comment(&row[0]))
        .collect();
    let column = |wanted: &[&str]| column(&names, wanted);
    // Headings also stand above a start and a goal that are side by side.
    let is_board = |board: &str| {
        is_whole_board(board, clues)
            || board.contains('\n')
            || clues.is_named
            || column(&["scramble", "size"]).is_some()
    };
    let holds_boards = |name: &&str| {
        column(&[name]).is_some_and(|at| rows.first().and_then(|row| row.get(at)).is_some_and(is_board))
    };
    let board = column(&[header.into_iter().find(holds_boards)?])?;
    let has_drawn_targets = column(&["target"]).is_some_and(|at| rows[0].get(at).is_some_and(is_board));
    let found = || {
        let keys = keys(&names, board, has_drawn_targets).map_err(|error| error.at(Some(start)))?;
        let puzzle = |row: &csv::StringRecord| {
            let line = start.line + row.position().map_or(1, |position| position.line() as u32) - 1;
            puzzle(&names, &keys, row).map_err(|error| error.at(Some(Span { line, column: 1, length: 0 })))
        };
        let above: Vec<&str> = titles().take_while(|title| *title != line).collect();
        let skipped = skipped_note(&above, true).map_err(|error| error.within(text))?;
        Ok(Found::from(rows.iter().map(puzzle).collect::<Result<Vec<_>, _>>()?).noting(skipped))
    };
    Some(found())
}

/// The delimiter, and the names that a column of boards may have.
fn header(line: &str) -> Option<(u8, Vec<&'static str>)> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&mark| line.contains(mark))?;
    let names: Vec<String> = line.split(delimiter).take(64).map(key).collect();
    let boards: Vec<_> = BOARDS.into_iter().filter(|board| names.iter().any(|name| name == board)).collect();
    (!boards.is_empty()).then_some((delimiter as u8, boards))
}

/// The columns that are no settings go to `meta`.
fn puzzle(names: &[String], keys: &[&str], row: &csv::StringRecord) -> Result<Puzzle, Error> {
    if row.iter().skip(names.len()).any(|field| !field.is_empty()) {
        return Err(Error::new(
            ErrorKind::Syntax,
            "this row has more fields than the header: put the board in quotes",
        ));
    }
    let (mut object, mut meta) = (Map::from_iter([("board".into(), "".into())]), Map::new());
    for ((name, &key), field) in names.iter().zip(keys).zip(row).filter(|(_, field)| !field.is_empty()) {
        match key {
            "meta" => meta.insert(name.clone(), plain(field)),
            "id" => object.insert(key.into(), plain(field)),
            _ => object.insert(key.into(), field.into()),
        };
    }
    let puzzle = Puzzle::deserialize(object).map_err(|error| json::wrong_value(&error.to_string()))?;
    let loose = |board: &Board| board.as_text().unwrap_or_default().into();
    let meta = (!meta.is_empty()).then_some(Value::Object(meta));
    Ok(Puzzle { board: loose(&puzzle.board), goal: puzzle.goal.as_ref().map(loose), meta, ..puzzle })
}

/// A number if it is written as one would be printed, or else text.
fn plain(field: &str) -> Value {
    field
        .parse::<u32>()
        .ok()
        .filter(|number| number.to_string() == field)
        .map_or_else(|| field.into(), Value::from)
}
