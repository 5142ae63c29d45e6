//! Finds the boards: first in overviews of the picture, and then in ever straighter views of each.

use std::f64::consts::TAU;

use itertools::iproduct;

use super::{
    lattice::{Lattice, on_board},
    prediction::Prediction,
};
use crate::{
    grid::Size,
    read::picture::{
        geometry::{Grid, distance},
        pyramid::Pyramid,
    },
    search::{Budget, Stop},
};

/// The longer sides of the overviews. The larger ones find small boards, and boards of many cells.
const OVERVIEWS: [f64; 3] = [168.0, FINE, 480.0];
const REGIONS_PER_OVERVIEW: usize = 3;
/// A larger overview is for when the others show nothing clear.
const FINE: f64 = 300.0;
const MOST_TRIES: usize = 4;
const ROUNDS: usize = 3;
/// Below this clarity, a grid is no board.
const FAINT: f64 = 0.3;
/// With less coherence, another view would not make it one.
const HOPELESS: f64 = 0.25;
/// From this clarity on, a grid needs no second look.
const CLEAR: f64 = 0.75;

#[derive(Clone, Copy)]
pub(in crate::read::picture) struct Located {
    pub grid: Grid,
    /// From 0 to 1: how well the predicted phases agree with its cells, on the worse axis.
    pub coherence: f64,
    /// From 0 to 1: how plainly the board ends at its top, right, bottom and left.
    pub edges: [f64; 4],
}

impl Located {
    fn clarity(&self) -> f64 {
        self.coherence * (0.5 + self.edges.iter().sum::<f64>() / 8.0)
    }

    /// The board that a user means is clear, and large.
    pub fn prominence(&self) -> f64 {
        self.clarity().powi(3) * self.grid.area()
    }

    fn measured(grid: Grid, prediction: &Prediction) -> Self {
        let from_cells = prediction.to_picture.inverse() * grid.to_picture;
        let Size { rows, columns } = grid.size;
        let mut agreement = [0.0; 2];
        for (y, x) in iproduct!(0..3 * rows, 0..3 * columns) {
            let place = [x, y].map(|thirds| (thirds as f64 + 0.5) / 3.0);
            let phases = prediction.at(from_cells.map(place)).map_or([[0.0; 2]; 2], |outputs| outputs.phases);
            for (axis, [cos, sin]) in phases.into_iter().enumerate() {
                let angle = TAU * place[axis];
                agreement[axis] += f64::from(cos) * angle.cos() + f64::from(sin) * angle.sin();
            }
        }
        let mean = |cells: usize, corner: &dyn Fn(f64) -> [f64; 2]| {
            (0..cells).map(|at| on_board(prediction, from_cells, corner(at as f64))).sum::<f64>()
                / cells as f64
        };
        let (row, column) = (|y: f64| mean(columns, &|x| [x, y]), |x: f64| mean(rows, &|y| [x, y]));
        let [width, height] = grid.extent();
        let edges = [
            row(0.0).min(1.0 - row(-1.0)),
            column(width - 1.0).min(1.0 - column(width)),
            row(height - 1.0).min(1.0 - row(height)),
            column(0.0).min(1.0 - column(-1.0)),
        ];
        let coherence = agreement[0].min(agreement[1]) / (9 * grid.size.area()) as f64;
        Self { grid, coherence: coherence.clamp(0.0, 1.0), edges }
    }
}

/// Every reading of a grid that there is evidence for, the most prominent first. Several may be of one board.
pub(in crate::read::picture) fn locate(picture: &Pyramid, budget: &Budget) -> Result<Vec<Located>, Stop> {
    let (mut found, mut tried): (Vec<Located>, Vec<Grid>) = Default::default();
    for longest in OVERVIEWS {
        if longest > FINE && found.iter().any(|board| board.coherence > CLEAR) {
            break;
        }
        let overview = Prediction::overview(picture, longest);
        for rough in
            overview.regions().iter().take(REGIONS_PER_OVERVIEW).map(|region| region.rough_grid(&overview))
        {
            budget.check()?;
            let is_within =
                |known: &Grid| known.covers_centre_of(&rough) && rough.area() < 1.3 * known.area();
            let is_known = found.iter().any(|board| board.clarity() > CLEAR && is_within(&board.grid))
                || tried.iter().any(|known| known.size == rough.size && is_within(known));
            let is_minor = found.first().is_some_and(|first| first.prominence() > 2.0 * rough.area());
            if is_known || is_minor || tried.len() == MOST_TRIES {
                continue;
            }
            tried.push(rough);
            let is_new = |board: &Located| !found.iter().any(|known| is_near(&known.grid, &board.grid));
            if let Some(board) =
                settle(picture, rough, None).filter(|board| board.clarity() > FAINT).filter(is_new)
            {
                found.insert(found.partition_point(|other| other.prominence() >= board.prominence()), board);
            }
        }
    }
    Ok(found)
}

/// The grid of this size that fits best near another: with the same cells, or else the same outline.
pub(in crate::read::picture) fn resized(picture: &Pyramid, near: &Grid, size: Size) -> Located {
    let divided = near.divided(size);
    let plain = Located::measured(divided, &close_up(picture, &divided));
    let fitted = [*near, divided].into_iter().filter_map(|start| settle(picture, start, Some(size)));
    fitted.fold(plain, |best, next| if next.clarity() > best.clarity() { next } else { best })
}

/// The pixels of a cell's side at which the network sees such a board best.
pub(super) fn best_pitch(size: Size) -> f64 {
    let longest = size.rows.max(size.columns) as f64;
    (150.0 / longest).max(17.0).min(280.0 / longest)
}

fn close_up(picture: &Pyramid, grid: &Grid) -> Prediction {
    Prediction::of(picture, grid, best_pitch(grid.size), false)
}

/// Fits a grid to a view that the last grid has straightened, until it moves no more.
fn settle(picture: &Pyramid, mut grid: Grid, size: Option<Size>) -> Option<Located> {
    let mut best: Option<Located> = None;
    for _ in 0..ROUNDS {
        let prediction = close_up(picture, &grid);
        let fitted = prediction.regions().first().and_then(|region| {
            Lattice::fit(&prediction, region)?.outline(&prediction, region, size).filter(is_plausible)
        });
        let Some(next) = fitted else { break };
        let located = Located::measured(next, &prediction);
        if is_near(&next, &grid) || located.coherence < HOPELESS {
            return Some(located);
        }
        // A grid that the next view does not confirm is less clear than it seems.
        let unconfirmed = Located { coherence: 0.8 * located.coherence, ..located };
        best = best.filter(|best| best.clarity() > unconfirmed.clarity()).or(Some(unconfirmed));
        grid = next;
    }
    best
}

fn is_near(one: &Grid, other: &Grid) -> bool {
    let is_close = |(own, others)| distance(own, others) < 0.2 * one.pitch()[0];
    one.size == other.size && one.corners().into_iter().zip(other.corners()).all(is_close)
}

fn is_plausible(grid: &Grid) -> bool {
    let [across, down] = grid.pitch();
    Grid::between(grid.corners(), grid.size).is_some()
        && across.min(down) > 4.0
        && (0.3..3.3).contains(&(across / down))
}
