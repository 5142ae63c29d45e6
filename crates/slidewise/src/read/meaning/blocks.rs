//! Cells as blocks, with the customs of Rush Hour and Huarong Dao where the settings are silent.

use super::{
    grid::Grid,
    survey::{HUARONG_DAO, Survey},
};
use crate::{
    blocks::{BlockGame, BlockGoal, Drawing, MAX_SIDE, Setup, Square, Wish},
    error::{Error, Remedy, shown},
    grid::Size,
    read::puzzle::Puzzle,
    settings::{Axis, Match, Metric, Movement, Side},
};

/// The game, and what was assumed.
pub(super) fn read(
    board: Grid,
    goal: Option<Grid>,
    settings: &Puzzle,
) -> Result<(BlockGame, Option<String>), Error> {
    let size = board.size;
    if size.rows > 1
        && size.columns > MAX_SIDE
        && Size::square(size.columns).is_some()
        && size.rows != size.columns
    {
        return Err(board.second_board(size.columns));
    }
    if size.rows.max(size.columns) > MAX_SIDE {
        return Err(Error::limit(format!("a block board is at most {MAX_SIDE}x{MAX_SIDE}, not {size}")));
    }
    let survey = Survey::of(board);
    let fixed = settings.fixed.clone().unwrap_or_default();
    // With `o` as its only empty cells it is Rush Hour, and a bent piece is a mistake to be pointed at.
    let is_spelt_for_lanes =
        !survey.has_empty_cell() && survey.group("o").is_some() && survey.group("A").is_some();
    let is_rush_hour = goal.is_none()
        && (survey.is_rush_hour(&fixed) || (is_spelt_for_lanes && settings.movement.is_none()));
    let movement = settings.movement.unwrap_or(if is_rush_hour { Movement::Lanes } else { Movement::Free });
    let draw = |grid| drawing(grid, &survey, movement);
    let wish = match goal {
        Some(_) if settings.target.is_some() || settings.exit.is_some() => {
            return Err(Error::invalid("target and exit stand in place of a goal: give one or the other"));
        }
        Some(goal) => {
            Wish::Drawn { drawing: draw(goal), matching: settings.matching.unwrap_or(Match::Label) }
        }
        None => customary_wish(&survey, settings, is_rush_hour || movement == Movement::Lanes)?,
    };
    let metric =
        settings.metric.unwrap_or(if movement == Movement::Lanes { Metric::Slide } else { Metric::Piece });
    let axes = settings.axes.clone().unwrap_or_default();
    let setup = Setup { size, board: draw(board), wish, movement, metric, fixed, axes };
    check_cells(board, &setup, goal.is_some())?;
    let game = BlockGame::new(setup)?;
    check_exit(&game)?;
    let note = warning(&game, &survey);
    Ok((game, note))
}

fn drawing(grid: Grid, survey: &Survey, movement: Movement) -> Drawing {
    let square = |&cell: &&str| match (cell, movement) {
        _ if survey.is_empty(cell) => Square::Empty,
        ("o", Movement::Lanes) => Square::Empty,
        ("#", _) | ("x", Movement::Lanes) => Square::Wall,
        ("-", _) => Square::Gate,
        _ => Square::Piece(cell.into()),
    };
    grid.cells.iter().map(square).collect()
}

fn customary_wish(survey: &Survey, settings: &Puzzle, is_rush_hour: bool) -> Result<Wish, Error> {
    let big = survey.big_square().filter(|_| !is_rush_hour);
    let given = settings.target.as_deref();
    if let Some(big) = big.filter(|&big| settings.exit.is_none() && given.is_none_or(|given| given == big)) {
        let is_bottom_centre = |row: usize, column: usize| row >= 3 && (1..=2).contains(&column);
        let square = |there| if there { Square::Piece(big.into()) } else { Square::Empty };
        let drawing =
            HUARONG_DAO.cells().map(|cell| square(is_bottom_centre(cell.row, cell.column))).collect();
        return Ok(Wish::Drawn { drawing, matching: settings.matching.unwrap_or(Match::Label) });
    }
    let customary = survey.target().filter(|_| is_rush_hour || settings.exit.is_some());
    match (given.or(big).or(customary), settings.exit) {
        (Some(target), side) => Ok(Wish::Exit { target: target.into(), side: side.unwrap_or(Side::Right) }),
        (None, None) => Ok(Wish::Nothing),
        (None, Some(_)) => {
            Err(Error::invalid("no piece is A, X, P or 0, so the target is unknown")
                .with_remedy(Remedy::Target))
        }
    }
}

fn check_cells(board: Grid, setup: &Setup, has_goal: bool) -> Result<(), Error> {
    let flaw = |at: usize, cause: String| Err(board.error(at, cause));
    if let Some(at) = board.cells.iter().position(|cell| cell.contains(char::is_whitespace)) {
        return flaw(
            at,
            format!("{} cannot be a label, since spaces separate moves", shown(board.cells[at])),
        );
    }
    // Some programs draw empty cells as dashes. As gates, they would make a false "unsolvable".
    let is_full = !has_goal && !setup.board.contains(&Square::Empty);
    match setup.board.iter().position(|square| *square == Square::Gate) {
        Some(at) if is_full => {
            flaw(at, "the board has no empty cell: - is a gate, so write empty cells as .".into())
        }
        _ => Ok(()),
    }
}

fn check_exit(game: &BlockGame) -> Result<(), Error> {
    let BlockGoal::Exit { target, side } = game.goal else { return Ok(()) };
    let (needed, ways) = match side {
        Side::Left | Side::Right => (Axis::Horizontal, "up and down"),
        Side::Top | Side::Bottom => (Axis::Vertical, "left and right"),
    };
    if game.axis_of(target).is_none_or(|axis| axis == needed) {
        return Ok(());
    }
    let label = &game.pieces[target].label;
    let cause =
        format!("the exit is at the {side}, across the lane of the target {label}, which moves {ways}");
    Err(Error::invalid(cause).in_cell(game.start[target]))
}

/// Pieces that were meant to be separate but share a label are a mistake that nothing else would show.
fn warning(game: &BlockGame, survey: &Survey) -> Option<String> {
    let is_piece = |label| game.piece_named(label).is_some();
    let scattered = survey.groups.iter().find(|group| survey.is_scattered(group) && is_piece(group.label))?;
    Some(format!("the separate parts of {} move as one", scattered.label))
}
