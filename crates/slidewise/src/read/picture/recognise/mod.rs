//! Chooses among the grids that a picture may show.

mod interpret;
mod solved;

use itertools::Itertools;

use super::{
    board::{Located, locate, resized},
    geometry::Grid,
    kinds::Draft,
    pyramid::Pyramid,
};
use crate::{
    error::{Error, ErrorKind, Input, Remedy},
    grid::Size,
    image_file::stopped,
    read::puzzle::Puzzle,
    search::Budget,
    settings::Kind,
};

/// So many grids are read.
const TRIES: usize = 3;
/// A reading with more misfit than this is none.
const UNREADABLE: f32 = 0.9;
/// With more misfit than this, all its cells are in doubt.
const POOR: f32 = 0.45;
/// With less coherence than this, so are all of a grid's.
const COHERENT: f64 = 0.6;
/// A reading with this share of the best one's merit is its rival.
const RIVAL: f64 = 0.5;

pub(super) struct Recogniser<'a> {
    picture: &'a Pyramid,
    /// The kind, the size and the other settings that the user gave.
    hints: &'a Puzzle,
    /// Those that agree with the hints, the most prominent first.
    boards: Vec<Located>,
    /// The user laid the grid.
    is_laid: bool,
    budget: &'a Budget,
}

impl<'a> Recogniser<'a> {
    /// Finds the boards, unless the user has `laid` a grid.
    pub fn new(
        picture: &'a Pyramid,
        hints: &'a Puzzle,
        laid: Option<Grid>,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let mut new = Self { picture, hints, boards: Vec::new(), is_laid: laid.is_some(), budget };
        new.boards = match laid {
            Some(grid) => vec![Located { grid, coherence: 1.0, edges: [1.0; 4] }],
            None => new.find_boards()?,
        };
        new.boards.truncate(TRIES);
        Ok(new)
    }

    /// The board as it shows itself.
    pub fn read(&self) -> Result<Draft, Error> {
        let (mut readings, mut refusals) = (Vec::<(f64, Draft)>::new(), Vec::new());
        for board in &self.boards {
            self.budget.check().map_err(stopped)?;
            if readings.iter().all(|(merit, _)| board.prominence() > RIVAL * merit) {
                match self.interpret(board) {
                    Ok(draft) => {
                        readings.push((board.prominence() * f64::from(-4.0 * draft.misfit).exp(), draft))
                    }
                    Err(error) => refusals.push((board, error)),
                }
            }
        }
        let best = readings.iter().map(|&(merit, _)| merit).position_max_by(f64::total_cmp);
        // A clear board that cannot be read is still the one that is meant.
        let is_meant = |(board, _): &(&Located, Error)| {
            best.is_none_or(|best| {
                board.coherence > COHERENT && RIVAL * board.prominence() > readings[best].0
            })
        };
        let (Some(best), false) = (best, refusals.first().is_some_and(is_meant)) else {
            return Err(refusals.into_iter().next().map_or_else(no_board, |(_, error)| error));
        };
        let (merit, mut draft) = readings.swap_remove(best);
        for (_, rival) in readings.iter().filter(|(other, _)| *other > RIVAL * merit) {
            let is_elsewhere = !draft.grid.covers_centre_of(&rival.grid);
            if is_elsewhere {
                draft.notes = vec!["the picture has another board, which a crop would choose".into()];
            }
            if is_elsewhere || rival.grid.size != draft.grid.size {
                draft.doubt_all();
            }
        }
        Ok(draft)
    }

    fn find_boards(&self) -> Result<Vec<Located>, Error> {
        let boards = locate(self.picture, self.budget).map_err(stopped)?;
        let Some(size) = self.hints.size else { return Ok(boards) };
        let sized = |board: &Located| match board.grid.size {
            own if own == size => *board,
            // Empty rows above gems need not show.
            own if self.kind() == Some(Kind::Gems) && own.columns == size.columns && own.rows < size.rows => {
                Located { grid: board.grid.window([0.0, own.rows as f64 - size.rows as f64], size), ..*board }
            }
            _ => resized(self.picture, &board.grid, size),
        };
        let mut sized = boards.iter().take(TRIES - 1).map(sized).collect_vec();
        if sized.iter().all(|board| board.coherence < COHERENT) {
            sized.push(resized(self.picture, &self.whole(size), size));
        }
        Ok(sized)
    }

    fn whole(&self, size: Size) -> Grid {
        Grid::filling(self.picture.bounds[0], self.picture.extent(), size)
    }

    fn kind(&self) -> Option<Kind> {
        self.hints.kind.or_else(|| self.hints.implied_kind())
    }
}

fn no_board() -> Error {
    refuse("no puzzle was found in this picture", Remedy::Crop)
}

fn refuse(cause: &str, remedy: Remedy) -> Error {
    Error::new(ErrorKind::Invalid, cause).about(Input::Picture).with_remedy(remedy)
}
