//! Chooses among the grids that a picture may show, and the kinds of puzzle that each may be.

use itertools::Itertools;

use super::{
    board::{Evidence, Located, Look, locate, resized},
    geometry::Grid,
    kinds::{
        Draft, blocks, gems,
        matching::{self, Matching},
        numbers,
    },
    pyramid::Pyramid,
};
use crate::{
    error::{Error, ErrorKind, Input, Remedy},
    grid::{Cell, Size},
    image_file::stopped,
    read::puzzle::Puzzle,
    search::Budget,
    settings::{Kind, Movement},
};

/// So many grids are read.
const TRIES: usize = 3;
/// A reading with more misfit than this is none.
const UNREADABLE: f32 = 0.9;
/// Below this credibility, it is none unless the user gave its size.
const CREDIBLE: f64 = 0.42;
/// With more misfit than this, all its cells are in doubt.
const POOR: f32 = 0.45;
/// Below these, the grid as a whole is in doubt, and the cells along one of its edges.
const COHERENT: f64 = 0.6;
const SHARP: f64 = 0.7;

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
        let mut readings: Vec<(Located, Draft)> = Vec::new();
        let mut refusal = None;
        for board in &self.boards {
            self.budget.check().map_err(stopped)?;
            match self.read_board(board) {
                Ok(draft) => readings.push((*board, draft)),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        let merit = |(board, draft): &(Located, Draft)| {
            3.0 * board.clarity().ln() + draft.grid.area().ln() - 4.0 * f64::from(draft.misfit)
        };
        let Some(best) = readings.iter().map(merit).position_max_by(f64::total_cmp) else {
            return Err(refusal.unwrap_or_else(no_board));
        };
        let (least, (_, mut draft)) = (merit(&readings[best]) - 0.7, readings.swap_remove(best));
        for (_, rival) in readings.iter().filter(|rival| merit(rival) > least) {
            if !draft.grid.covers_centre_of(&rival.grid) {
                draft.notes = vec!["the picture has another board, which a crop would choose".into()];
            } else if rival.grid.size == draft.grid.size {
                continue;
            }
            draft.doubts.extend(draft.grid.size.cells());
        }
        Ok(draft)
    }

    /// The board as the tiles of another picture.
    pub fn match_with(&self, goal: &Pyramid) -> Result<Draft, Error> {
        let attempt = |grid: Grid, outlines: &[Grid]| {
            let is_small = grid.size.rows.max(grid.size.columns) <= matching::LONGEST;
            (is_small && self.budget.check().is_ok())
                .then(|| Matching::best(self.picture, grid, goal, outlines))?
        };
        let plainly = |grid: Grid| attempt(grid, &matching::plain_outlines(goal, &grid));
        let fitter = |one: &Matching, other: &Matching| one.misfit.total_cmp(&other.misfit);
        let fits = |best: &Option<Matching>, misfit| best.as_ref().is_some_and(|best| best.misfit < misfit);
        let grids = self.boards.iter().map(|board| board.grid).collect_vec();
        let mut best = grids.iter().copied().filter_map(plainly).min_by(fitter);
        let mut solved = Vec::new();
        if !fits(&best, POOR / 2.0) {
            // The goal may be a screenshot too.
            solved.extend(locate(goal, self.budget).map_err(stopped)?.iter().take(2).map(|board| board.grid));
            best = best
                .into_iter()
                .chain(grids.iter().filter_map(|&grid| attempt(grid, &solved)))
                .min_by(fitter);
        }
        if !self.is_laid && !fits(&best, POOR) {
            // Tiles without gaps may show no grid at all.
            let outlines = grids.into_iter().take(1).chain([self.whole(Size::new(1, 1))]);
            let sizes = self
                .hints
                .size
                .map_or((3..=6).map(|side| Size::new(side, side)).collect(), |size| vec![size]);
            let others = outlines.cartesian_product(sizes).map(|(outline, size)| outline.divided(size));
            let others = others.filter_map(|grid| {
                attempt(grid, &[matching::plain_outlines(goal, &grid), solved.clone()].concat())
            });
            best = best.into_iter().chain(others).min_by(fitter);
        }
        self.budget.check().map_err(stopped)?;
        let unlike = || refuse("no tiles of the goal's picture were found in this picture", Remedy::Crop);
        let mut draft = best.filter(|best| best.misfit < UNREADABLE).ok_or_else(unlike)?.draft();
        if draft.misfit > POOR {
            draft.doubts.extend(draft.grid.size.cells());
        }
        Ok(draft)
    }

    fn whole(&self, size: Size) -> Grid {
        Grid::filling(self.picture.bounds[0], self.picture.extent(), size)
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

    fn kind(&self) -> Option<Kind> {
        self.hints.kind.or_else(|| self.hints.implied_kind())
    }

    fn allows(&self, look: Look) -> bool {
        let other = match self.hints.movement {
            Some(Movement::Lanes) => Some(Look::Free),
            Some(Movement::Free) => Some(Look::Lanes),
            None => None,
        };
        self.kind().is_none_or(|kind| kind == look.kind()) && other != Some(look)
    }

    fn read_board(&self, board: &Located) -> Result<Draft, Error> {
        let (grid, is_fixed) = (board.grid, self.hints.size.is_some());
        let evidence = Evidence::gather(self.picture, &grid);
        let looks =
            Look::ALL.into_iter().zip(evidence.looks()).filter(|&(look, _)| self.allows(look)).collect_vec();
        let total: f32 = looks.iter().map(|&(_, seen)| seen + 1e-4).sum();
        let share = |wanted| {
            looks.iter().find(|&&(look, _)| look == wanted).map_or(0.0, |(_, seen)| (seen + 1e-4) / total)
        };
        let read = |look| match look {
            // Numbers tell for themselves whether they were read, and may stand on picture tiles.
            Look::Numbers if share(look) + share(Look::Picture) > 0.003 => {
                let draft = numbers::read(self.picture, grid, is_fixed);
                Some((if draft.misfit < POOR { 10.0 } else { share(look) }, draft))
            }
            _ if share(look) < 0.03 => None,
            Look::Lanes | Look::Free => Some((share(look), blocks::read(&evidence, grid, look, self.hints))),
            Look::Gems => Some((share(look), gems::read(self.picture, &evidence, grid, is_fixed))),
            Look::Numbers | Look::Picture => None,
        };
        let drafts = Look::ALL.into_iter().filter_map(read);
        let mut drafts =
            drafts.map(|(share, draft)| (share * (-6.0 * draft.misfit).exp(), draft)).collect_vec();
        let total: f32 =
            drafts.iter().map(|(weight, _)| weight).sum::<f32>() + share(Look::Picture) * (-6.0 * POOR).exp();
        let best = drafts
            .iter()
            .position_max_by(|one, other| one.0.total_cmp(&other.0))
            .map(|at| drafts.swap_remove(at));
        let is_readable = |(weight, draft): &(f32, Draft)| {
            let is_expected = is_fixed || credibility(board, draft) > CREDIBLE;
            self.is_laid || (draft.misfit < UNREADABLE && *weight > 0.3 * total && is_expected)
        };
        let Some((weight, mut draft)) = best.filter(is_readable) else {
            let Size { rows, columns } = grid.size;
            return Err(match looks.iter().max_by(|one, other| one.1.total_cmp(&other.1)) {
                Some((Look::Picture, _)) if board.coherence > COHERENT => refuse(
                    "these seem to be the tiles of a picture, which only the solved picture can tell apart",
                    Remedy::GoalPicture,
                ),
                _ if board.coherence < COHERENT => no_board(),
                _ => {
                    let remedy = if self.kind().is_some() { Remedy::Crop } else { Remedy::Kind };
                    refuse(
                        &format!("the picture has a grid of {rows}x{columns} cells, but they make no puzzle"),
                        remedy,
                    )
                }
            });
        };
        doubt_the_grid(board, &mut draft, weight / total);
        Ok(draft)
    }
}

/// Buttons and text can look like a faint board, and most often a narrow one.
fn credibility(board: &Located, draft: &Draft) -> f64 {
    if draft.settings.kind == Some(Kind::Tiles) {
        return 1.0 - f64::from(draft.misfit);
    }
    let narrowness = 4usize.saturating_sub(board.grid.size.rows.min(board.grid.size.columns));
    board.coherence - 0.6 * f64::from(draft.misfit) - 0.12 * narrowness as f64
}

/// `certainty` is that of the draft's kind.
fn doubt_the_grid(board: &Located, draft: &mut Draft, certainty: f32) {
    let size = draft.grid.size;
    // Numbers that are all there vouch for their grid.
    let is_vouched_for =
        draft.settings.kind == Some(Kind::Tiles) && draft.doubts.is_empty() && size.area() > 6;
    if draft.misfit > POOR || certainty < 0.9 || (board.coherence < COHERENT && !is_vouched_for) {
        return draft.doubts.extend(size.cells());
    }
    let has_air =
        draft.settings.kind == Some(Kind::Gems) && draft.labels[..size.columns].contains(&".".into());
    let is_vague = |cell: &Cell| {
        let is_along = [
            cell.row == 0 && !has_air,
            cell.column == size.columns - 1,
            cell.row == size.rows - 1,
            cell.column == 0,
        ];
        is_along.into_iter().zip(board.edges).any(|(is_along, sharpness)| is_along && sharpness < SHARP)
    };
    if !is_vouched_for || size.rows != size.columns {
        draft.doubts.extend(size.cells().filter(is_vague));
    }
}

fn no_board() -> Error {
    refuse("no puzzle was found in this picture", Remedy::Crop)
}

fn refuse(cause: &str, remedy: Remedy) -> Error {
    Error::new(ErrorKind::Invalid, cause).about(Input::Picture).with_remedy(remedy)
}
