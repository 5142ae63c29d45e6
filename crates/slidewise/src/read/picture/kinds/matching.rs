//! Picture tiles: which part of the solved picture stands in each cell.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Draft, assignment::Assignment, cost};
use crate::{
    read::{
        board::Board,
        picture::{
            board::{Content, Evidence},
            geometry::Grid,
            pyramid::Pyramid,
        },
        puzzle::Puzzle,
    },
    settings::Kind,
};

/// The most tiles along a side.
pub(in crate::read::picture) const LONGEST: usize = 12;
/// Tiles are compared at this many pixels a side, which evens out scale and noise.
const SIDE: usize = 20;
/// The rim of a tile is left out: games draw gaps and bevels there.
const RIM: usize = 3;
/// Each pair is tried this many pixels off in each direction, since no grid is exact.
const SLACK: usize = 2;
/// The shares of a cell that a tile's picture may fill, in the puzzle and in its goal.
const SPANS: [[f64; 2]; 4] = [[1.0, 1.0], [0.93, 1.0], [0.86, 1.0], [1.0, 0.9]];
/// Differences are in levels of 255. Tiles that differ this much on average are hardly the same ones.
const UNRELATED: f32 = 36.0;
/// Two parts of the goal that differ less than this are the same to the eye.
const SAME: f32 = 1.5;

type Tile = Vec<u8>;

/// One way to lay both grids, and its best matching. Rows are the puzzle's cells, and columns the goal's.
pub(in crate::read::picture) struct Matching {
    grid: Grid,
    homes: Vec<Tile>,
    /// With one more row and column, which take the blank's home and its cell.
    assignment: Assignment,
    pub misfit: f32,
}

impl Matching {
    /// `outlines` are where the solved picture may lie in `goal`.
    pub fn best(picture: &Pyramid, grid: Grid, goal: &Pyramid, outlines: &[Grid]) -> Option<Self> {
        let evidence = Evidence::glance(picture, &grid);
        let blanks =
            grid.size.cells().map(|cell| cost(evidence.holds(cell, Content::Empty).max(0.01))).collect_vec();
        let scrambled = SPANS.map(|[span, _]| tiles(picture, &grid, span));
        let tries =
            iproduct!(outlines, scrambled.iter().zip(SPANS)).map(|(outline, (scrambled, [_, span]))| {
                Self::new(grid, scrambled, tiles(goal, &outline.divided(grid.size), span), &blanks)
            });
        tries.min_by(|one, other| one.misfit.total_cmp(&other.misfit))
    }

    fn new(grid: Grid, tiles: &[Tile], homes: Vec<Tile>, blanks: &[f32]) -> Self {
        let count = tiles.len();
        let row = |(tile, blank): (&Tile, &f32)| {
            homes.iter().map(|home| difference(tile, home)).chain([4.0 * blank]).collect()
        };
        // The blank ends at the last cell in most games, and in a corner in nearly all.
        let is_corner = |home| [0, grid.size.columns - 1, count - grid.size.columns].contains(&home);
        let vacancy = (0..count).map(|home| {
            if home == count - 1 {
                0.0
            } else if is_corner(home) {
                4.0
            } else {
                12.0
            }
        });
        let costs = tiles.iter().zip(blanks).map(row).chain([vacancy.chain([1e4]).collect()]);
        let assignment = Assignment::cheapest(costs.collect());
        let matched = (0..count).filter(|&cell| assignment.columns[cell] < count);
        let misfit = matched.map(|cell| assignment.cost(cell)).sum::<f32>() / (count - 1) as f32 / UNRELATED;
        Self { grid, homes, assignment, misfit }
    }

    /// Tiles are numbered in the order of their homes. Those that look the same share a number.
    pub fn draft(self) -> Draft {
        let Self { grid, homes, assignment, misfit } = self;
        let (size, count) = (grid.size, homes.len());
        let vacant = assignment.columns[count];
        let number = |home: usize| {
            let is_same = |&other: &usize| {
                other != vacant && offset_difference(&homes[home], &homes[other], [SLACK; 2]) < SAME
            };
            let first = (0..home).find(is_same).unwrap_or(home);
            if home == vacant { 0 } else { first + usize::from(first < vacant) }
        };
        let goal = (0..count).map(number).collect_vec();
        let label = |cell: usize| goal.get(assignment.columns[cell]).copied().unwrap_or(0);

        let typical = misfit * UNRELATED;
        let is_close = |&([one, other], added): &([usize; 2], f32)| {
            other < count && label(one) != label(other) && added < 1.0 + typical / 5.0
        };
        let confusable = assignment.exchanges().filter(is_close).flat_map(|(pair, _)| pair);
        let unlike =
            (0..count).filter(|&cell| label(cell) != 0 && assignment.cost(cell) > 16.0 + 3.0 * typical);
        // A picture that is mostly plain may fit by chance.
        let is_featureless = 2 * goal.iter().unique().count() <= count;
        let featureless = (0..count).filter(|_| is_featureless);
        let doubts: BTreeSet<_> =
            confusable.chain(unlike).chain(featureless).map(|cell| size.cell(cell)).collect();
        let notes =
            (!goal.iter().all_unique()).then(|| "tiles that look the same have one number".to_owned());
        Draft {
            grid,
            labels: (0..count).map(|cell| label(cell).to_string()).collect(),
            doubts,
            settings: Puzzle {
                kind: Some(Kind::Tiles),
                goal: Some(Board::from_cells(size, &goal)),
                ..Puzzle::default()
            },
            notes: notes.into_iter().collect(),
            misfit,
        }
    }
}

fn tiles(picture: &Pyramid, grid: &Grid, span: f64) -> Vec<Tile> {
    let tile = |cell| {
        let view = picture.cell(grid, cell, span, SIDE);
        view.values
            .chunks(4)
            .flat_map(|pixel| &pixel[..3])
            .map(|value| (127.5 * value + 128.0) as u8)
            .collect()
    };
    grid.size.cells().map(tile).collect()
}

/// Where they fit best.
fn difference(tile: &Tile, home: &Tile) -> f32 {
    let centred = offset_difference(tile, home, [SLACK; 2]);
    if centred > 2.0 * UNRELATED {
        return centred;
    }
    iproduct!(0..=2 * SLACK, 0..=2 * SLACK)
        .map(|(x, y)| offset_difference(tile, home, [x, y]))
        .fold(centred, f32::min)
}

/// The root mean square, with `home` moved by the offset less `SLACK`.
fn offset_difference(tile: &Tile, home: &Tile, [right, down]: [usize; 2]) -> f32 {
    const INNER: usize = SIDE - 2 * RIM;
    let line = |row: usize| {
        let one = &tile[3 * (row * SIDE + RIM)..][..3 * INNER];
        let other = &home[3 * ((row + down - SLACK) * SIDE + RIM + right - SLACK)..][..3 * INNER];
        one.iter().zip(other).map(|(&one, &other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
    };
    ((RIM..SIDE - RIM).map(line).sum::<u32>() as f32 / (3 * INNER * INNER) as f32).sqrt()
}
