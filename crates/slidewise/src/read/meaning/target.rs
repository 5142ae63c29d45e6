//! Which piece must get out, and where, when the settings do not say.

use super::{
    grid::Grid,
    survey::{Group, HUARONG_DAO, Survey},
};
use crate::{
    blocks::{GoalSpec, Square},
    error::{Error, ErrorKind, Remedy},
    grid::Size,
    read::puzzle::Puzzle,
    settings::{Match, Side},
};

/// These name the target on any board, in this order.
const NAMES: [&str; 4] = ["A", "X", "P", "0"];
/// What other programs call the red car.
const RED: [&str; 11] = ["X", "R", "r", "R1", "g", "Z", "*", "🟥", "🔴", "red", "RED"];

/// The goal, where none is drawn.
pub(super) fn goal_spec(
    survey: &Survey,
    settings: &Puzzle,
    is_rush_hour: bool,
    notes: &mut Vec<String>,
) -> Result<GoalSpec, Error> {
    let big = survey.big_square().filter(|_| !is_rush_hour);
    let given = settings.target.as_deref();
    if let Some(big) = big.filter(|&big| settings.exit.is_none() && given.is_none_or(|given| given == big)) {
        let is_bottom_centre = |row: usize, column: usize| row >= 3 && (1..=2).contains(&column);
        let square = |there| if there { Square::Piece(big.into()) } else { Square::Empty };
        let drawing =
            HUARONG_DAO.cells().map(|cell| square(is_bottom_centre(cell.row, cell.column))).collect();
        return Ok(GoalSpec::Drawn { drawing, matching: settings.matching.unwrap_or(Match::Label) });
    }
    let customary = match settings.exit {
        _ if given.or(big).is_some() => None,
        None | Some(Side::Right | Side::Left) if is_rush_hour => customary(survey)?,
        Some(_) => named(survey).map(|group| group.label),
        None => None,
    };
    notes.extend(customary.filter(|&label| label != "A").map(|label| format!("took {label} for the target")));
    match (given.or(big).or(customary), settings.exit) {
        (Some(target), Some(side)) => Ok(GoalSpec::Exit { target: target.into(), side }),
        (Some(target), None) => Ok(GoalSpec::Exit { target: target.into(), side: exit(survey.grid)? }),
        (None, None) => Ok(GoalSpec::Nothing),
        (None, Some(_)) => {
            Err(Error::invalid("no piece is A, X, P or 0, so the target is unknown")
                .with_remedy(Remedy::Target))
        }
    }
}

fn exit(Grid { cells, size }: Grid) -> Result<Side, Error> {
    if cells.iter().skip(size.columns - 1).step_by(size.columns).all(|&cell| cell == "#") && size.rows > 2 {
        return Err(Error::invalid("the right edge is all wall, so it cannot be the exit")
            .with_remedy(Remedy::GoalOrExit));
    }
    Ok(Side::Right)
}

/// The row of the exit, on a square board such as the games have.
pub(in crate::read) fn exit_row(size: Size) -> Option<usize> {
    (size.rows == size.columns && size.rows > 4).then(|| (size.rows - 1) / 2)
}

/// The piece that has a target's name, wherever it lies.
pub(super) fn named<'s, 'a>(survey: &'s Survey<'a>) -> Option<&'s Group<'a>> {
    NAMES.iter().find_map(|label| survey.group(label))
}

/// The car that leaves sideways. Its name and its row are both evidence, and where they disagree neither wins.
pub(super) fn customary<'a>(survey: &Survey<'a>) -> Result<Option<&'a str>, Error> {
    let size = survey.grid.size;
    let cars = || survey.groups.iter().filter(|group| group.lies_across() && group.is_piece_in_lanes());
    let in_row: Vec<&Group> = cars().filter(|car| Some(car.first.row) == exit_row(size)).collect();
    // Letters that were dealt in order reach R and X too.
    let is_red = |car: &&Group| {
        let before = |letter: u8| survey.group(&char::from(letter - 1).to_string());
        RED.contains(&car.label)
            && !matches!(car.label.as_bytes(), &[letter] if letter != b'*' && before(letter).is_some())
    };
    let has_name = |car: &&Group| NAMES.contains(&car.label) || RED.contains(&car.label);
    // Of two in one row, only the last can reach the exit.
    if let Some(car) = in_row.iter().copied().rfind(|car| NAMES.contains(&car.label) || is_red(car)) {
        return Ok(Some(car.label));
    }
    let named = named(survey);
    let red = cars().find(|car| is_red(car) && named.is_none_or(|named| named.label != car.label));
    let facing = in_row.last().copied();
    let rival = match named {
        _ if facing.is_some_and(|car| has_name(&car) && car.count == 2) => facing,
        Some(named) if named.lies_across() => {
            let off_middle = |car: &Group| (2 * car.first.row + 1).abs_diff(size.rows);
            let is_rival = |car: &&Group| {
                (is_red(car) || (RED.contains(&car.label) && car.count == 2))
                    && off_middle(car) < off_middle(named)
            };
            return match facing.filter(|_| size.rows > 5).or(cars().find(is_rival)) {
                Some(rival) => Err(undecided(named, rival)),
                None => Ok(Some(named.label)),
            };
        }
        _ if in_row.len() > 1 && red.is_none() => return Err(undecided(in_row[0], in_row[in_row.len() - 1])),
        _ => match (red, facing) {
            (Some(red), Some(facing)) => return Err(undecided(red, facing)),
            (red, facing) => red.or(facing),
        },
    };
    Ok(rival.or(named).map(|car| car.label))
}

fn undecided(one: &Group, other: &Group) -> Error {
    let cause = format!("the piece to get out could be {} or {}", one.label, other.label);
    Error::new(ErrorKind::Ambiguous, cause).in_cell(other.first).with_remedy(Remedy::Target)
}
