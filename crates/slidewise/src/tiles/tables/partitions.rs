//! Ways to part a board's tiles into groups. Compact groups, whose tiles get in each other's way, give
//! the best bounds.

use super::{CellSet, Symmetry};
use crate::grid::{Cell, Size};

pub(super) type Partition = Vec<CellSet>;

/// Partitions that are known to be good, drawn with `_` on the blank's home. The first of the 5x5 ones is
/// Korf and Felner's, and the seven together are Robert Clausecker's choice.
const DRAWN: &[&[&str]] = &[
    &["_aab aaab cccb cccb"],
    &["_aaa aaaa bbbb bbbb"],
    &[
        "_abbb aabbb aaacc dddcc dddcc",
        "_abbb aabbb accdd accdd accdd",
        "_aabb aaccb aaccb dddcb dddcb",
        "_aabb aabbb aabcc dddcc dddcc",
        "_abbb aabbb aaacc ccccd ddddd",
        "_aabb aabbb aabcc ccccd ddddd",
        "_abbb aabbb acccd acccd adddd",
    ],
    &["aaabb aaabb dd_bb ddccc ddccc"],
];

/// Partitions into groups of at most `tiles`, the best first. Each is followed by its mirror images,
/// which cost no further tables.
pub(super) fn partitions(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    let fits = |drawing: &str| {
        let (drawn_size, partition) = read(drawing);
        let largest = partition.iter().map(|group| group.count_ones() as usize).max();
        drawn_size == size
            && largest == Some(tiles)
            && partition.iter().all(|group| group >> blank_home & 1 == 0)
    };
    let originals: Vec<_> = match DRAWN.iter().find(|drawings| fits(drawings[0])) {
        Some(drawings) => drawings.iter().map(|drawing| read(drawing).1).collect(),
        None => strips(size, blank_home, tiles),
    };
    let mirrors = Symmetry::within(size).filter(|symmetry| symmetry.cell(blank_home) == blank_home);
    let mut all = Vec::new();
    for (partition, mirror) in
        originals.iter().flat_map(|partition| mirrors.clone().map(move |mirror| (partition, mirror)))
    {
        let mut image: Partition = partition.iter().map(|&group| mirror.set(group)).collect();
        image.sort_unstable();
        if !all.contains(&image) {
            all.push(image);
        }
    }
    all
}

fn read(drawing: &str) -> (Size, Partition) {
    let rows = drawing.split(' ').count();
    let cells = || drawing.chars().filter(|&letter| letter != ' ').enumerate();
    let group = |letter| cells().filter(|&(_, drawn)| drawn == letter).map(|(cell, _)| 1 << cell).sum();
    (Size::new(rows, cells().count() / rows), ('a'..).map(group).take_while(|&group| group != 0).collect())
}

/// Cuts groups from a ribbon two cells wide that winds through the board, once along the rows and once
/// along the columns. It starts far from the blank's home, so a short last group lies near it.
fn strips(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    let home = size.cell(blank_home);
    let from_afar =
        |index: usize, home: usize, length: usize| if 2 * home < length { length - 1 - index } else { index };
    let ribbon = |along_rows: bool| {
        let mut cells: Vec<Cell> = size.cells().filter(|&cell| cell != home).collect();
        cells.sort_by_key(|cell| {
            let (row, column) =
                (from_afar(cell.row, home.row, size.rows), from_afar(cell.column, home.column, size.columns));
            let (across, along, breadth) =
                if along_rows { (row, column, size.rows) } else { (column, row, size.columns) };
            // An odd line left over joins the last strip.
            let strip = (across / 2).min(breadth / 2 - 1);
            (strip, if strip % 2 == 0 { along } else { usize::MAX - along }, across)
        });
        cells.chunks(tiles).map(|group| group.iter().map(|&cell| 1 << size.index(cell)).sum()).collect()
    };
    vec![ribbon(true), ribbon(false)]
}
