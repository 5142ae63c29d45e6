//! Lays a grid on both a puzzle and its solved picture, so that their tiles match.

use itertools::Itertools;

use super::{POOR, Recogniser, UNREADABLE, refuse};
use crate::{
    error::{Error, Remedy},
    grid::Size,
    image_file::stopped,
    read::picture::{
        board::locate,
        geometry::Grid,
        kinds::{
            Draft,
            matching::{self, Matching},
        },
        pyramid::Pyramid,
    },
};

impl Recogniser<'_> {
    /// The board as the tiles of another picture. Each way to lay the grids is tried only if the last fits badly.
    pub fn match_with(&self, goal: &Pyramid) -> Result<Draft, Error> {
        let improved = |best: Option<Matching>, grids: &[Grid], outlines: &[Grid]| {
            let grids =
                grids.iter().filter(|grid| grid.size.rows.max(grid.size.columns) <= matching::LONGEST);
            let tries = grids.take_while(|_| self.budget.check().is_ok()).filter_map(|&grid| {
                Matching::best(self.picture, grid, goal, &[&plain_outlines(goal, &grid), outlines].concat())
            });
            tries.chain(best).min_by(|one, other| one.misfit.total_cmp(&other.misfit))
        };
        let fits = |best: &Option<Matching>, misfit| best.as_ref().is_some_and(|best| best.misfit < misfit);
        let grids = self.boards.iter().map(|board| board.grid).collect_vec();
        let (mut best, mut solved) = (improved(None, &grids, &[]), Vec::new());
        if !fits(&best, POOR / 2.0) {
            // The goal may be a screenshot too.
            solved.extend(locate(goal, self.budget).map_err(stopped)?.iter().take(2).map(|board| board.grid));
            solved.extend(largest_thing(goal));
            best = improved(best, &grids, &solved);
        }
        if !self.is_laid && !fits(&best, POOR) {
            // Tiles without gaps may show no grid at all.
            let outlines = grids.into_iter().take(1).chain([self.whole(Size::new(1, 1))]);
            let outlines = outlines.chain(largest_thing(self.picture));
            let sizes = (3..=6).map(|side| self.hints.size.unwrap_or(Size::new(side, side))).dedup();
            let others = outlines.cartesian_product(sizes).map(|(outline, size)| outline.divided(size));
            best = improved(best, &others.collect_vec(), &solved);
        }
        self.budget.check().map_err(stopped)?;
        let unlike = || refuse("no tiles of the goal's picture were found in this picture", Remedy::Crop);
        let mut draft = best.filter(|best| best.misfit < UNREADABLE).ok_or_else(unlike)?.draft();
        if draft.misfit > POOR {
            draft.doubt_all();
        }
        Ok(draft)
    }
}

/// Where a solved picture may lie in its file: all of it, or its middle in the board's shape.
fn plain_outlines(goal: &Pyramid, board: &Grid) -> Vec<Grid> {
    let (whole, shape) = (goal.extent(), [0, 1].map(|axis| board.pitch()[axis] * board.extent()[axis]));
    let middle = shape.map(|side| side * (whole[0] / shape[0]).min(whole[1] / shape[1]));
    let origin = [0, 1].map(|axis| (whole[axis] - middle[axis]) / 2.0);
    let cut = (origin[0] / whole[0] + origin[1] / whole[1] > 0.01).then_some((origin, middle));
    [([0.0; 2], whole)]
        .into_iter()
        .chain(cut)
        .map(|(origin, extent)| Grid::filling(origin, extent, board.size))
        .collect()
}

/// The largest thing on a plain background, which is where a picture without seams lies in a window.
fn largest_thing(picture: &Pyramid) -> Option<Grid> {
    const SIDE: usize = 320;
    let whole = Grid::filling(picture.bounds[0], picture.extent(), Size::new(SIDE, SIDE));
    let view = picture.view(whole.to_picture, [SIDE; 2]);
    let background = view.pixel(1, SIDE / 2);
    let stands_out = |x, y| {
        view.pixel(x, y).iter().zip(background).map(|(own, plain)| (own - plain).abs()).sum::<f32>() > 0.2
    };
    let longest_run = |is_marked: &dyn Fn(usize, usize) -> bool| {
        let counts =
            (0..SIDE).map(|line| (0..SIDE).filter(|&along| is_marked(line, along)).count()).collect_vec();
        let enough = counts.iter().max()? * 2 / 5;
        let runs = counts.iter().enumerate().chunk_by(|&(_, &count)| count > enough);
        let runs = runs.into_iter().filter(|(is_busy, _)| *is_busy);
        runs.filter_map(|(_, mut run)| Some((run.next()?.0 as f64, 1 + run.count())))
            .max_by_key(|&(_, length)| length)
    };
    let ((left, width), (top, height)) = (longest_run(&stands_out)?, longest_run(&|y, x| stands_out(x, y))?);
    Some(whole.window([left, top], Size::new(height, width)))
}
