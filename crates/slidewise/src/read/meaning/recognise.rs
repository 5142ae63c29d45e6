//! Which family a board is of, when no setting says. Where two fit, the user is asked.

use foldhash::HashSet;

use super::{grid::Grid, survey::Survey, tiles::Mark};
use crate::{
    blocks,
    error::{Error, ErrorKind, Remedy},
    gems,
    read::label::number,
    settings::Kind,
};

pub(super) fn recognise(board: Grid, goal: Option<Grid>) -> Result<Kind, Error> {
    let is_large = board.size.rows.max(board.size.columns) > blocks::MAX_SIDE;
    let is_partial = goal.is_some_and(|goal| count(goal, |cell| cell == ".") > 1);
    if (!is_partial && is_numbered(board, goal.is_some())) || (is_large && board.cells.contains(&"_")) {
        return Ok(Kind::Tiles);
    }
    if is_large {
        return Ok(Kind::Blocks);
    }
    let survey = Survey::of(board);
    let (first, second) = match goal {
        Some(goal) => with_goal(board, goal, &survey),
        None => without_goal(board, &survey),
    };
    match second {
        None => Ok(first),
        Some(second) => {
            Err(Error::new(ErrorKind::Ambiguous, format!("this board could be {first} or {second}"))
                .with_remedy(Remedy::Kind))
        }
    }
}

/// Whether these are numbered tiles, if perhaps with a mistake.
fn is_numbered(board: Grid, has_goal: bool) -> bool {
    let (mut numbers, mut marks, mut others) = (0, 0, 0);
    for cell in board.cells {
        match number(cell) {
            Some(_) => numbers += 1,
            None if matches!(*cell, "#" | "@") => return false,
            None if Mark::of(cell).is_some() => marks += 1,
            None => others += 1,
        }
    }
    if marks + others == 0 && board.cells.iter().filter(|cell| **cell == "0").count() == 1 {
        return true;
    }
    // Blocks and gems repeat their labels and their empty cells.
    let different = || board.cells.iter().take(2048).collect::<HashSet<_>>().len();
    numbers > 2 * others && (marks <= 1 || !has_goal) && 4 * different() >= 3 * board.cells.len().min(2048)
}

/// One kind, or the two that fit.
type Readings = (Kind, Option<Kind>);

fn count(grid: Grid, wanted: impl Fn(&str) -> bool) -> usize {
    grid.cells.iter().filter(|cell| wanted(cell)).count()
}

fn with_goal(board: Grid, goal: Grid, survey: &Survey) -> Readings {
    let is_dot = |cell: &str| matches!(cell, "." | "");
    let blanks =
        count(board, |cell| matches!(Mark::of(cell), Some(Mark::Negative | Mark::Usual)) && !is_dot(cell));
    let (dots, ground) = (count(board, is_dot), count(board, |cell| matches!(cell, "#" | "@")));
    let is_tile_like =
        count(goal, |cell| cell == "?") > 0 || survey.groups.iter().any(|group| survey.is_scattered(group));
    match (blanks, dots) {
        _ if ground > 0 || count(goal, is_dot) > 1 => (Kind::Blocks, None),
        (1, 0) => (Kind::Tiles, None),
        (_, 0) if count(board, |cell| cell == "o") > 0 => (Kind::Blocks, None),
        (_, 0) => (Kind::Tiles, None),
        (_, 1) if is_tile_like => (Kind::Tiles, None),
        (_, 1) => (Kind::Tiles, Some(Kind::Blocks)),
        _ => (Kind::Blocks, None),
    }
}

fn without_goal(board: Grid, survey: &Survey) -> Readings {
    let is_hex = board.cells.len() > 10 && survey.groups.len() + 1 >= board.cells.len();
    if is_hex
        || (count(board, |cell| cell == "_") == 1
            && count(board, |cell| cell == ".") == 0
            && survey.big_square().is_none())
    {
        return (Kind::Tiles, None);
    }
    let is_digits = survey.groups.iter().all(|group| number(group.label).is_some());
    let has_capitals = survey.groups.iter().any(|group| group.label.starts_with(char::is_uppercase));
    let pieces = || survey.groups.iter().filter(|group| group.is_piece_in_lanes() || !has_capitals);
    let scattered: usize = pieces().filter(|group| survey.is_scattered(group)).map(|group| group.count).sum();
    let mostly_scattered = 2 * scattered > pieces().map(|group| group.count).sum();
    let has_custom = survey.big_square().is_some() || (survey.is_rush_hour(&[]) && survey.target().is_some());

    let could_be_gems = board.size.rows.max(board.size.columns) <= gems::MAX_SIDE
        && survey.groups.iter().all(|group| group.label.trim_end_matches('\u{fe0f}').chars().count() == 1);
    let is_settled = could_be_gems && is_settled(board);
    let could_clear = survey.groups.iter().all(|group| group.count >= 3);
    let has_dots = count(board, |cell| matches!(cell, "." | "")) > 0;
    let both = (Kind::Blocks, Some(Kind::Gems));
    if has_custom {
        let is_gem_like = is_digits || (mostly_scattered && could_clear);
        return if is_settled && is_gem_like { both } else { (Kind::Blocks, None) };
    }
    // Full boards with zeros are tiles with a mistake, unless 0 is a colour; it is never an empty cell.
    if is_digits && !has_dots && survey.group("0").is_some() {
        return (Kind::Tiles, None);
    }
    let is_contest_board = is_digits && board.size.rows == 8 && board.size.columns == 8;
    if could_be_gems
        && (mostly_scattered
            || is_contest_board
            || (is_settled && scattered > 0 && (is_digits || could_clear)))
    {
        return (Kind::Gems, None);
    }
    if is_settled && (is_digits || could_clear) { both } else { (Kind::Blocks, None) }
}

/// Whether nothing would fall.
fn is_settled(board: Grid) -> bool {
    let is_empty = |cell: &str| matches!(cell, "." | "" | "-1");
    let below = &board.cells[board.size.columns..];
    board.cells.iter().zip(below).all(|(cell, below)| is_empty(cell) || !is_empty(below))
}
