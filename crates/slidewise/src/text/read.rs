//! From a puzzle as it was written to a checked game.

use super::{
    decode::{check_length, tidy},
    family::{self, Wanted},
    fault::{Fault, printable, shown},
    format::{self, Hints, unblock},
    json, limits,
    sheet::{Grid, Sheet, label},
    sizing,
};
use crate::{
    error::{Error, Flaw, Part, Spot},
    game::Game,
    grid::{Cell, Size},
    puzzle::{Kind, Puzzle},
};

pub(crate) struct Reading {
    pub game: Game,
    /// The settings that were given, over those found in the text.
    pub puzzle: Puzzle,
    /// What the puzzle was taken to be, so that a misreading cannot go unseen.
    pub description: String,
}

pub(crate) fn read(puzzle: &Puzzle) -> Result<Reading, Error> {
    // A whole puzzle object is text that the command line reads, so it may stand as a board.
    if json::object(&puzzle.board).is_none() {
        return read_board(puzzle.clone(), &puzzle.board, false);
    }
    let inner = Puzzle::parse(&puzzle.board).map_err(|error| error.within(Part::Board))?;
    let merged = Puzzle { board: String::new(), ..puzzle.clone() }.or(&inner);
    let reading = read_board(merged, &inner.board, json::object(&inner.board).is_some());
    reading.map_err(|error| error.located_in(&puzzle.board))
}

fn read_board(mut puzzle: Puzzle, board: &str, is_json: bool) -> Result<Reading, Error> {
    let goal = puzzle.goal.clone().unwrap_or_default();
    check_length(board.len().max(goal.len()))?;
    let unescaped = json::unescaped_array(board);
    let board = if is_json {
        json::object(board).unwrap_or_default()
    } else {
        tidy(unescaped.as_deref().unwrap_or(board))
    };
    let goal = tidy(&goal);
    let given = puzzle.goal.is_some().then_some(&*goal);
    let found = if is_json {
        read_unblock(&board, given, &mut puzzle)
    } else {
        read_text(&board, given, &mut puzzle)
    };
    match found {
        Ok((game, description)) => Ok(Reading { game, puzzle, description: printable(&description) }),
        Err(mut fault) if given.is_some() && fault.is_in(&goal) && !fault.is_in(&board) => {
            if !fault.cause.contains("goal") {
                fault.cause.insert_str(0, "in the goal, ");
            }
            Err(fault.locate(&goal).within(Part::Goal))
        }
        Err(fault) => Err(fault.locate(&board).within(Part::Board)),
    }
}

type Described = Result<(Game, String), Fault>;

fn read_unblock(text: &str, goal: Option<&str>, puzzle: &mut Puzzle) -> Described {
    let mut drawn = unblock::read(json::sole(text)?)?;
    if puzzle.movement.is_some_and(|movement| Some(movement) != drawn.settings.movement) {
        drawn.settings.axes = None;
    }
    *puzzle = std::mem::take(puzzle).or(&drawn.settings);
    let board = Sheet { cells: drawn.labels.iter().map(String::as_str).collect(), size: Some(drawn.size) };
    interpret(&board, goal, puzzle, |index| drawn.sources[index].unwrap_or(text))
}

fn read_text(text: &str, goal: Option<&str>, puzzle: &mut Puzzle) -> Described {
    let drawn_goal = goal.is_some_and(|goal| Wanted::named(goal).is_none());
    let mut document = format::read(text, Hints { kind: puzzle.kind, size: puzzle.size, drawn_goal })?;
    document.settings.goal = document.goal.map(String::from);
    *puzzle = std::mem::take(puzzle).or(&document.settings);
    let goal = goal.or(document.goal.filter(|_| puzzle.goal.is_some()));
    let (game, description) = interpret(&document.board, goal, puzzle, |index| document.board.cells[index])?;
    let skipped = match document.skipped[..] {
        [] => return Ok((game, description)),
        [title] => shown(title.trim()),
        [title, ..] => format!("{} and {} more", shown(title.trim()), document.skipped.len() - 1),
    };
    Ok((game, format!("{description}; skipped the line {skipped}")))
}

/// Makes a game of the sheet. `source` gives the text that a cell came from.
fn interpret<'a>(
    board: &Sheet,
    goal: Option<&str>,
    puzzle: &Puzzle,
    source: impl Fn(usize) -> &'a str,
) -> Described {
    let named = goal.and_then(Wanted::named);
    let kind = puzzle.kind.or(named.map(|_| Kind::Tiles)).or_else(|| puzzle.implied_kind());
    let goal = goal.filter(|_| named.is_none());
    let drawn = goal.map(|text| read_goal(text, board, puzzle.size.or(board.size), kind)).transpose()?;
    let size = settle_size(board, drawn.as_ref(), puzzle.size, kind)?;
    let (board, goal) = (board.grid(size), drawn.as_ref().map(|goal| goal.grid(size)));
    check_labels(board)?;
    let kind = kind.map_or_else(|| family::recognise(board, goal), Ok)?;
    if let Some(key) =
        puzzle.setting_foreign_to(kind).or(named.filter(|_| kind != Kind::Tiles).map(|_| "a named goal"))
    {
        return Err(Fault::anywhere(format!("{key} does not apply to {kind}")));
    }
    let wanted = named.or(goal.map(Wanted::Drawn)).unwrap_or(Wanted::Unstated);
    let game = match kind {
        Kind::Tiles => {
            family::tiles::read(board, wanted, puzzle.metric).map(|(game, text)| (Game::Tiles(game), text))
        }
        Kind::Blocks => {
            family::blocks::read(board, goal, puzzle).map(|(game, text)| (Game::Blocks(game), text))
        }
        Kind::Gems => family::gems::read(board, puzzle).map(|(game, text)| (Game::Gems(game), text)),
    };
    game.map_err(|Flaw { cause, spot }| {
        let guessed = if puzzle.kind.is_none() {
            format!(" (read as {size} {kind}; --kind overrides that)")
        } else {
            String::new()
        };
        let index = |cell: Cell| size.index(cell);
        match (spot, goal) {
            (Spot::Board(cell), _) => Fault::new(source(index(cell)), cause + &guessed),
            (Spot::Goal(cell), Some(goal)) => Fault::new(goal.cells[index(cell)], cause),
            _ => Fault::anywhere(cause + &guessed),
        }
    })
}

fn read_goal<'a>(
    text: &'a str,
    board: &Sheet,
    size: Option<Size>,
    kind: Option<Kind>,
) -> Result<Sheet<'a>, Fault> {
    let any_labels = board.cells.iter().any(|cell| cell.contains(char::is_alphabetic) && *cell != "x");
    let goal = format::read(text, Hints { kind, size, drawn_goal: any_labels })?.board;
    let name = text.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphabetic() || "-_".contains(letter));
    if is_name && (goal.cells.len() != board.cells.len() || !any_labels) {
        let cause = format!(
            "the goal {} is neither a board of this size nor standard, blank-first, snail or magic",
            shown(name)
        );
        return Err(Fault::new(name, cause));
    }
    Ok(goal)
}

fn settle_size(
    board: &Sheet,
    goal: Option<&Sheet>,
    given: Option<Size>,
    kind: Option<Kind>,
) -> Result<Size, Fault> {
    let size = match (given, board.size, goal.and_then(|goal| goal.size)) {
        (Some(given), ..) => sizing::fit(board, given, "board", "the size given")?,
        (None, Some(own), _) => own,
        (None, None, Some(size)) => sizing::fit(board, size, "board", "the goal")?,
        (None, None, None) => sizing::of_list(&board.cells, kind)?,
    };
    goal.map_or(Ok(size), |goal| sizing::fit(goal, size, "goal", "the board"))
}

fn check_labels(board: Grid) -> Result<(), Fault> {
    match board.cells.iter().find(|cell| cell.len() > limits::LABEL && label(cell).len() > limits::LABEL) {
        Some(cell) => {
            Err(Fault::new(cell, format!("this label is past the limit of {} bytes", limits::LABEL)))
        }
        None => Ok(()),
    }
}
