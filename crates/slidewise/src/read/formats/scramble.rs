//! A position as the moves that lead to it from the goal, as cstimer and slidysim write them: `D R2 U3`.

use super::{Reading, records};
use crate::{
    error::{Error, ErrorKind, Input, Remedy},
    grid::{Direction, Size},
    limits,
    read::{
        board::Board,
        found::{Clues, Found},
        meaning::NamedGoal,
        moves::runs,
        pasted::{self, TextError, has_word, is_blank, labelled, skipped_note, stated_size, tokens},
        puzzle::Puzzle,
    },
    settings::Kind,
    tiles::Layout,
};

type Moves = Vec<(Direction, usize)>;

pub(super) fn read(text: &str, clues: Clues) -> Reading {
    let (mut size, mut titles, mut lines) = (clues.size, Vec::new(), Vec::new());
    let mut doubt = None;
    for line in records::lines(text) {
        let (first, rest) = line.split_once(' ').unwrap_or_default();
        let own_size = first.trim_end_matches(':').parse::<Size>().ok();
        size = size.or(own_size);
        let is_mistyped =
            tokens(line).filter(|token| moves(token).is_some()).nth(1).is_some() && labelled(line).is_none();
        match (moves(if own_size.is_some() { rest } else { line }), stated_size(line)) {
            (Some(_), _) if own_size.is_some() && own_size != size => {
                doubt = doubt.or(Some((line, "this scramble is of another size")))
            }
            (Some(moves), _) => lines.push((line, moves)),
            (_, Some(stated)) if lines.is_empty() => size = size.or(Some(stated)),
            _ if has_word(line) && is_mistyped => {
                doubt = doubt.or(Some((line, "this line has moves, and words that are none")))
            }
            _ if has_word(line) => titles.push(line),
            _ => return None,
        }
    }
    // Rows of these letters alone could be gems or blocks.
    let is_grid = lines.len() > 1
        && lines.iter().all(|(line, _)| line.len() == lines[0].0.len() && !line.contains(char::is_numeric));
    let count: usize = lines.iter().map(|(_, moves)| moves.len()).sum();
    let is_scramble = clues.may_be(Kind::Tiles) && !is_grid && (count > 3 || size.is_some());
    if lines.is_empty() || !(is_scramble || clues.is_named) {
        return None;
    }
    if let Some((line, cause)) = doubt {
        return Some(Err(TextError::new(line, cause).within(text)));
    }
    let Some(size) = size else {
        let cause = "these are moves and no board; as a scramble of tiles, they need the board's size";
        return Some(Err(Error::new(ErrorKind::Ambiguous, cause).with_remedy(Remedy::Size)));
    };
    let found = goal(size, clues).and_then(|goal| {
        let titles = skipped_note(&titles, true).map_err(|error| error.within(text))?;
        Ok(scrambles(&goal, size, &lines).map_err(|error| error.within(text))?.noting(titles))
    });
    Some(found)
}

/// The moves of a line, after any `1.` or `Scramble:`. Those after `Solution:` undo it.
fn moves(line: &str) -> Option<Moves> {
    let is_scramble =
        |name: &str| ["scramble", "shuffle", "setup"].iter().any(|word| name.to_lowercase().contains(word));
    let line = labelled(line).map_or(Some(line), |(name, value)| is_scramble(name).then_some(value))?;
    let is_ordinal =
        |token: &&str| token.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    let moves: Moves = tokens(line).skip_while(is_ordinal).flat_map(runs).collect::<Option<_>>()?;
    (!moves.is_empty()).then_some(moves)
}

fn goal(size: Size, clues: Clues) -> Result<Vec<String>, Error> {
    let fault = |cause: &str| Error::invalid(cause).about(Input::Goal);
    if size.rows.saturating_mul(size.columns) > limits::PLAYED_CELLS {
        return Err(Error::limit(format!(
            "a scrambled board is past the limit of {} cells",
            limits::PLAYED_CELLS
        )));
    }
    let named = clues.goal.map(|goal| goal.as_text().and_then(NamedGoal::of).ok_or(goal));
    match named.unwrap_or(Ok(NamedGoal::Layout(Layout::Standard))) {
        Ok(NamedGoal::Layout(layout)) => Ok(layout.tiles(size).iter().map(ToString::to_string).collect()),
        Ok(NamedGoal::Part(_)) => Ok(Layout::Standard.tiles(size).iter().map(ToString::to_string).collect()),
        Ok(NamedGoal::Magic) => Err(fault("a scramble starts from one board, and the magic goal is several")),
        Err(goal) => {
            let cells = pasted::cells(goal, clues).map_err(|error| error.about(Input::Goal))?;
            let is_whole = cells.labels.len() == size.area()
                && cells.labels.iter().filter(|cell| is_blank(cell)).count() == 1;
            let labels = is_whole.then(|| cells.labels.iter().map(String::from).collect());
            labels.ok_or_else(|| {
                fault("a scramble starts from the goal, which must be of its size and have one blank")
            })
        }
    }
}

/// Each line is a scramble, if each can be played from the goal. Else they are one, which was wrapped.
fn scrambles<'a>(goal: &[String], size: Size, lines: &[(&'a str, Moves)]) -> Result<Found, TextError<'a>> {
    if lines.len().saturating_mul(size.area()) > limits::CELLS {
        return Err(TextError::limit(
            lines[0].0,
            format!("the scrambles are past the limit of {} cells", limits::CELLS),
        ));
    }
    let play = |lines, of_blank| play(goal, size, lines, of_blank);
    let by = |of_blank| {
        let each: Result<Vec<_>, _> = lines.chunks(1).map(|line| play(line, of_blank)).collect();
        each.or_else(|_| play(lines, of_blank).map(|only| vec![only]))
    };
    // From a corner, only one of the two notations can make the first move.
    let (puzzles, mover) = match by(false) {
        Ok(puzzles) => (puzzles, "tiles go"),
        Err(error) => (by(true).map_err(|_| error)?, "blank goes"),
    };
    Ok(Found::from(puzzles).noting([format!("read as a scramble: the way that the {mover}, from the goal")]))
}

fn play<'a>(
    goal: &[String],
    size: Size,
    lines: &[(&'a str, Moves)],
    of_blank: bool,
) -> Result<Puzzle, TextError<'a>> {
    let mut cells: Vec<&str> = goal.iter().map(String::as_str).collect();
    let mut blank = size.cell(cells.iter().position(|cell| is_blank(cell)).unwrap_or(0));
    for (line, moves) in lines {
        for (number, &(way, count)) in (1..).zip(moves) {
            for _ in 0..count {
                let next =
                    size.step(blank, if of_blank { way } else { way.opposite() }).ok_or_else(|| {
                        TextError::new(
                            line,
                            format!("move {number} of this scramble leaves the {size} board"),
                        )
                    })?;
                cells.swap(size.index(blank), size.index(next));
                blank = next;
            }
        }
    }
    Ok(Puzzle { kind: Some(Kind::Tiles), ..Puzzle::new(Board::from_cells(size, cells)) })
}
