//! Cells as blocks, with the customs of Rush Hour and Huarong Dao where the settings are silent.

use super::{
    grid::Grid,
    huarongdao::{self, Sharing},
    survey::{Group, Survey},
    target,
};
use crate::{
    blocks::{BlockGame, BlockGoal, Drawing, GoalSpec, MAX_SIDE, Setup, Square},
    error::{Error, ErrorKind, Input},
    grid::Size,
    read::puzzle::{Exactness, Puzzle},
    settings::{Axis, Match, Metric, Movement, Side},
    text::shown,
};

/// Adds what was assumed to `notes`.
pub(super) fn read(
    board: Grid,
    goal: Option<Grid>,
    settings: &Puzzle,
    notes: &mut Vec<String>,
) -> Result<BlockGame, Error> {
    check_size(board)?;
    let is_literal = settings.exactness == Exactness::Literal;
    let Some(sharing) = (!is_literal).then(|| Sharing::of(board)).flatten() else {
        return read_pieces(&Survey::of(board, is_literal), goal, settings, notes);
    };
    notes.push(sharing.note());
    let mut settings = settings.clone();
    match (goal.filter(|&goal| sharing.is_in(goal)), settings.matching) {
        (Some(_), None) if sharing.is_by_shape() => settings.matching = Some(Match::Shape),
        (Some(_), None | Some(Match::Label)) => {
            let cause =
                "the goal draws pieces that share a label: match by shape, or give each its own label";
            return Err(Error::new(ErrorKind::Ambiguous, cause).about(Input::Goal));
        }
        _ => {}
    }
    let cells = sharing.relabel(board)?;
    let goal =
        goal.map(|goal| sharing.relabel(goal)).transpose().map_err(|error| error.about(Input::Goal))?;
    let (cells, goal) = (borrowed(&cells), goal.as_deref().map(borrowed));
    let grid = |cells| Grid { cells, size: board.size };
    read_pieces(&Survey::of(grid(&cells), false), goal.as_deref().map(grid), &settings, notes)
}

fn borrowed(labels: &[String]) -> Vec<&str> {
    labels.iter().map(String::as_str).collect()
}

fn check_size(board: Grid) -> Result<(), Error> {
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
    Ok(())
}

/// Each label is one piece.
fn read_pieces(
    survey: &Survey,
    goal: Option<Grid>,
    settings: &Puzzle,
    notes: &mut Vec<String>,
) -> Result<BlockGame, Error> {
    let (board, fixed) = (survey.grid, settings.fixed.clone().unwrap_or_default());
    // With `o` as its only empty cells it is Rush Hour, and a bent piece is a mistake to be pointed at.
    let is_spelt_for_lanes = survey.empty == Some("o") && survey.big_square().is_none();
    let is_rush_hour = goal.is_none()
        && (survey.is_rush_hour(&fixed) || (is_spelt_for_lanes && settings.movement.is_none()));
    let movement = settings.movement.unwrap_or(if is_rush_hour { Movement::Lanes } else { Movement::Free });
    if movement == Movement::Lanes
        && let Some(car) = mistaken_for_ground(survey, settings)
    {
        let capital = car.to_uppercase();
        notes.push(format!("took {car} for a piece, and named it {capital}"));
        let rename = |cell| if cell == car { &*capital } else { cell };
        let [cells, goal] =
            [Some(board), goal].map(|grid| Some(Vec::from_iter(grid?.cells.iter().copied().map(rename))));
        let grid = |cells| Grid { cells, size: board.size };
        let settings =
            Puzzle { target: settings.target.as_deref().map(rename).map(Into::into), ..settings.clone() };
        let survey = Survey::of(grid(cells.as_deref().unwrap_or_default()), false);
        return read_pieces(&survey, goal.as_deref().map(grid), &settings, notes);
    }
    notes.extend(
        survey
            .empty
            .filter(|mark| !matches!(*mark, "o" | "@"))
            .map(|mark| format!("took {mark} for an empty cell")),
    );
    check_parts(survey, movement, goal, settings, notes)?;
    let draw = |grid| drawing(grid, survey, movement);
    let goal_spec = match goal {
        Some(_) if settings.target.is_some() || settings.exit.is_some() => {
            return Err(Error::invalid("target and exit stand in place of a goal: give one or the other"));
        }
        Some(goal) => {
            if settings.movement.is_none()
                && survey.groups.iter().all(|car| car.count > 1 && car.is_straight())
            {
                notes.push("took the pieces to move freely, and not in lanes, since a goal is drawn".into());
            }
            GoalSpec::Drawn { drawing: draw(goal), matching: settings.matching.unwrap_or(Match::Label) }
        }
        None => target::goal_spec(survey, settings, is_rush_hour || movement == Movement::Lanes, notes)?,
    };
    let metric =
        settings.metric.unwrap_or(if movement == Movement::Lanes { Metric::Slide } else { Metric::Piece });
    let axes = settings.axes.clone().unwrap_or_default();
    let setup = Setup { size: board.size, board: draw(board), goal_spec, movement, metric, fixed, axes };
    check_cells(board, &setup, settings.exactness)?;
    let game = BlockGame::new(setup)?;
    check_exit(&game)?;
    Ok(game)
}

/// An `o` or an `x` that is a car: the others are in lower case too, or it lies where the red car does.
fn mistaken_for_ground<'a>(survey: &Survey<'a>, settings: &Puzzle) -> Option<&'a str> {
    let is_lower_case =
        |group: &Group| group.is_piece_in_lanes() && group.label.starts_with(char::is_lowercase);
    let in_exit_row =
        |group: &Group| group.lies_across() && Some(group.first.row) == target::exit_row(survey.grid.size);
    let faces_exit = |group: &Group| {
        group.label == "x"
            && settings.target.is_none()
            && in_exit_row(group)
            && !target::named(survey).is_some_and(in_exit_row)
    };
    let is_car = |group: &&Group| {
        !group.is_piece_in_lanes()
            && (2..=4).contains(&group.count)
            && group.is_straight()
            && survey.group(&group.label.to_uppercase()).is_none()
            && (survey.groups.iter().any(is_lower_case)
                || faces_exit(group)
                || settings.target.as_deref() == Some(group.label))
    };
    survey
        .groups
        .iter()
        .filter(|_| settings.exactness != Exactness::Literal)
        .find(is_car)
        .map(|group| group.label)
}

/// A label in separate parts is far more often several pieces, or empty cells, than one rigid piece.
fn check_parts(
    survey: &Survey,
    movement: Movement,
    goal: Option<Grid>,
    settings: &Puzzle,
    notes: &mut Vec<String>,
) -> Result<(), Error> {
    let is_meant = settings.movement.is_some() || (goal.is_some() && settings.exactness > Exactness::Loose);
    let is_fixed = |group: &Group| settings.fixed.iter().flatten().any(|label| label == group.label);
    let moves =
        |group: &&Group| (movement == Movement::Free || group.is_piece_in_lanes()) && !is_fixed(group);
    let is_frame = |group: &&Group| {
        settings.exactness != Exactness::Literal
            && group.spans(survey.grid.size)
            && group.count > 8
            && !survey.is_scattered(group)
    };
    if let Some(frame) = survey.groups.iter().filter(moves).find(is_frame) {
        let cause = format!(
            "{} lies all around the board, so it is no piece: write walls as # and empty cells as .",
            frame.label
        );
        return Err(Error::new(ErrorKind::Ambiguous, cause).in_cell(frame.first));
    }
    for group in survey.groups.iter().filter(moves).filter(|group| survey.is_scattered(group)) {
        // A goal that draws it must give it the same shape.
        if !is_meant && !goal.is_some_and(|goal| goal.cells.contains(&group.label)) {
            return Err(huarongdao::shared_label(group, "separate parts"));
        }
        notes.push(format!("the separate parts of {} move as one", group.label));
    }
    if !is_meant && goal.is_none() && survey.is_like_huarong_dao() {
        huarongdao::check_pieces(survey)?;
    }
    Ok(())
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

fn check_cells(board: Grid, setup: &Setup, exactness: Exactness) -> Result<(), Error> {
    let flaw = |at: usize, cause: String| Err(board.error(at, cause));
    if let Some(at) = board.cells.iter().position(|cell| cell.contains(char::is_whitespace)) {
        return flaw(
            at,
            format!("{} cannot be a label, since spaces separate moves", shown(board.cells[at])),
        );
    }
    if exactness == Exactness::Loose && !setup.board.contains(&Square::Empty) {
        return Err(Error::invalid("no cell is empty, so nothing could move: write empty cells as ."));
    }
    Ok(())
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
