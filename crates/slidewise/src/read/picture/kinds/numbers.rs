//! Numbered tiles. Each number occurs once, which settles most that are hard to read.

use std::{collections::BTreeSet, ops::Range};

use itertools::iproduct;

use super::{Draft, assignment::Assignment, cost};
use crate::{
    grid::{Cell, Size},
    read::{
        picture::{
            geometry::{Grid, Point},
            networks::{self, TILE_PIXELS, softmax},
            pyramid::Pyramid,
        },
        puzzle::Puzzle,
    },
    settings::Kind,
};

/// The class of the units that stands for a tile without a number.
const NOTHING: usize = 10;
/// Two tiles are in doubt if their exchange costs less than this.
const CLOSE: f32 = 7.0;
/// A tile is in doubt if its number costs more than this: it was then left over, and not read.
const UNREAD: f32 = 4.5;
/// A grid with such a misfit may have a row or a column too many or too few. With more, it has no numbers.
const SUSPECT: Range<f32> = 0.5..1.5;
/// A board with more cells is read just once, which keeps the time short.
const MOST_RETRIED: usize = 100;

/// The middle and the width of the part of a tile that is read.
type Part = (Point, f64);
const WHOLE: Part = ([0.5, 0.5], 1.0);
/// Where small numbers stand.
const PARTS: [Part; 5] =
    [([0.5, 0.5], 0.62), ([0.3, 0.3], 0.6), ([0.7, 0.3], 0.6), ([0.3, 0.7], 0.6), ([0.7, 0.7], 0.6)];

/// The grid may change, unless it `is_fixed`.
pub(in crate::read::picture) fn read(picture: &Pyramid, grid: Grid, is_fixed: bool) -> Draft {
    let mut draft = read_grid(picture, grid, WHOLE);
    for part in PARTS {
        if draft.doubts.is_empty() || grid.size.area() > MOST_RETRIED {
            break;
        }
        let closer = read_grid(picture, grid, part);
        if closer.misfit < draft.misfit {
            draft = closer;
        }
    }
    if is_fixed || !SUSPECT.contains(&draft.misfit) || grid.size.area() > MOST_RETRIED / 2 {
        return draft;
    }
    let others = neighbours(grid)
        .map(|grid| read_grid(picture, grid, WHOLE))
        .filter(|other| other.misfit < SUSPECT.start);
    others.max_by_key(|other| other.labels.len()).unwrap_or(draft)
}

/// Grids that differ by a row, a column or both.
fn neighbours(grid: Grid) -> impl Iterator<Item = Grid> {
    let changes = [(0.0, 0), (0.0, 1), (-1.0, 1), (0.0, -1), (1.0, -1)];
    let changed = move |rows, columns| {
        Size::new(
            grid.size.rows.saturating_add_signed(rows),
            grid.size.columns.saturating_add_signed(columns),
        )
    };
    let windows = iproduct!(changes, changes)
        .skip(1)
        .map(move |((top, rows), (left, columns))| grid.window([left, top], changed(rows, columns)));
    let divisions = [-1, 1].map(|change| grid.divided(changed(change, change)));
    windows.chain(divisions).filter(|other| other.size.rows.min(other.size.columns) > 2)
}

fn read_grid(picture: &Pyramid, grid: Grid, (middle, span): Part) -> Draft {
    let (size, shifted) = (grid.size, grid.window(middle.map(|at| at - 0.5), grid.size));
    let assignment =
        Assignment::cheapest(size.cells().map(|cell| costs(picture, &shifted, cell, span)).collect());
    let unread = (0..size.area()).filter(|&at| assignment.cost(at) > UNREAD);
    let confusable = assignment.exchanges().filter(|&(_, added)| added < CLOSE).flat_map(|(pair, _)| pair);
    Draft {
        grid,
        labels: assignment.columns.iter().map(usize::to_string).collect(),
        doubts: unread.chain(confusable).map(|at| size.cell(at)).collect::<BTreeSet<_>>(),
        settings: Puzzle { kind: Some(Kind::Tiles), ..Puzzle::default() },
        notes: Vec::new(),
        misfit: (0..size.area()).map(|at| assignment.cost(at).min(UNREAD)).sum::<f32>()
            / size.area() as f32
            / 2.0,
    }
}

/// Of the blank, and of each number.
fn costs(picture: &Pyramid, grid: &Grid, cell: Cell, span: f64) -> Vec<f32> {
    let views = [1.0, 0.9].map(|zoom| networks::number(&picture.cell(grid, cell, zoom * span, TILE_PIXELS)));
    let logits: Vec<f32> = views[0].iter().zip(&views[1]).map(|(one, other)| (one + other) / 2.0).collect();
    let (units, tens, hundreds) =
        (softmax::<12>(&logits), softmax::<10>(&logits[12..]), softmax::<10>(&logits[22..]));
    let shows = |number: usize| units[number % 10] * tens[number / 10 % 10] * hundreds[number / 100 % 10];
    // A few games write 0 on the blank. The highest number may be the blank too, or a sign that the grid is too small.
    let blank = units[NOTHING] + shows(0) + shows(grid.size.area()) * (-UNREAD).exp();
    [blank].into_iter().chain((1..grid.size.area()).map(shows)).map(cost).collect()
}
