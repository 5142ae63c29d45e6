//! Ways to part a board's tiles into groups. Compact groups, whose tiles get in each other's way, give
//! the best heuristics.

use itertools::Itertools;

use super::{CellSet, Symmetry, pattern::PatternKey};
use crate::grid::{Cell, Size};

pub(super) type Partition = Vec<CellSet>;

/// The view sampler keeps a set of them in one word.
const MAX_PARTITIONS: usize = u64::BITS as usize;

/// Partitions that are known to be good, drawn with `_` on the blank's home. The first of the 5x5 ones is
/// Korf and Felner's. Each later one has the tables that spared the most further nodes on 149 random boards.
const DRAWN: &[&[&str]] = &[
    &["_abb aacb dcce ddee"],
    &["_aaa aaac bbbc bbbc"],
    &["_aaa aaaa bbbb bbbb"],
    &[
        "_abbb aabbb aaacc dddcc dddcc",
        "_aabb aaabb accbb ccddd ccddd",
        "_aabb aaabb acdbb ccddd cccdd",
        "_aabb aaabb accbb dcccc ddddd",
        "_aaaa aabbb ccbbb ccddd ccddd",
        "_aaaa cbbaa cbbbb ccddd ccddd",
        "_aaaa bbbaa bbbdd ccddd ccccd",
        "_aaad aaadd bbccd bbccd bbccd",
        "_aaab aaabb ccdbb ccddb ccddd",
        "_aaaa cbbaa cbbdd cbbdd cccdd",
    ],
    &["aaabb aaabb dd_bb ddccc ddccc"],
];

/// Partitions into groups of at most `tiles`, the best first. Each is followed by its mirror images,
/// which cost no further tables.
pub(super) fn partitions(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    let drawn = Some(drawn(size, blank_home, tiles)).filter(|drawn| !drawn.is_empty());
    with_mirror_images(size, blank_home, &drawn.unwrap_or_else(|| strips(size, blank_home, tiles)))
}

fn drawn(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    let fits = |drawing: &str| {
        let (drawn_size, partition) = read(drawing);
        let largest = partition.iter().map(|group| group.count_ones() as usize).max();
        drawn_size == size
            && largest == Some(tiles)
            && partition.iter().all(|group| group >> blank_home & 1 == 0)
    };
    let drawings = DRAWN.iter().filter(|drawings| fits(drawings[0])).copied().flatten();
    drawings.map(|drawing| read(drawing).1).collect()
}

fn with_mirror_images(size: Size, blank_home: usize, originals: &[Partition]) -> Vec<Partition> {
    let mirrors = Symmetry::within(size).filter(|symmetry| symmetry.cell(blank_home) == blank_home);
    let image = |(partition, mirror): (&Partition, Symmetry)| {
        partition.iter().map(|&group| mirror.set(group)).sorted().collect::<Partition>()
    };
    originals.iter().cartesian_product(mirrors).map(image).unique().collect()
}

/// The same, but a blank that is not at home in the corner takes the corner's drawings where it can: the tile
/// from its home goes to the corner instead, in group `a`. All the other groups keep their tables, so a search
/// backwards to any start needs few of its own.
pub(super) fn adapted(size: Size, blank_home: usize, tiles: usize) -> Vec<Partition> {
    let adapt = |(partition, symmetry): (&Partition, Symmetry)| {
        let mut image: Partition = partition.iter().map(|&group| symmetry.set(group)).collect();
        image[0] = Some(image[0]).filter(|group| group >> blank_home & 1 == 1)?;
        image[0] ^= 1 << blank_home | 1 << symmetry.cell(0);
        Some(image.into_iter().sorted().collect())
    };
    let from_corner = drawn(size, 0, tiles);
    if blank_home == 0 || from_corner.is_empty() {
        return partitions(size, blank_home, tiles);
    }
    let own = with_mirror_images(size, blank_home, &drawn(size, blank_home, tiles));
    let images = from_corner.iter().cartesian_product(Symmetry::within(size));
    own.into_iter().chain(images.filter_map(adapt)).unique().collect()
}

/// These partitions, and then the others that their tables serve when they are turned and reflected.
pub(super) fn recombined(size: Size, blank_home: usize, partitions: &[Partition]) -> Vec<Partition> {
    let key = |group| PatternKey::of(size, group, blank_home).0;
    let images = |&group: &CellSet| {
        let images = Symmetry::within(size).map(move |symmetry| symmetry.set(group));
        images.filter(move |&image| image >> blank_home & 1 == 0 && key(image) == key(group))
    };
    let groups: Vec<_> = partitions.iter().flatten().flat_map(images).sorted().dedup().collect();

    // Each round covers the first open cell, in every way.
    let tiles: CellSet = partitions[0].iter().sum();
    let mut covers = vec![(Partition::new(), tiles)];
    for _ in &partitions[0] {
        let extend = |(cover, open): (Partition, CellSet)| {
            let fits = move |&&group: &&CellSet| {
                group & !open == 0 && group.trailing_zeros() == open.trailing_zeros()
            };
            groups.iter().filter(fits).map(move |&group| ([&cover[..], &[group]].concat(), open ^ group))
        };
        covers = covers.into_iter().flat_map(extend).collect();
    }
    let whole = covers
        .into_iter()
        .filter(|&(_, open)| open == 0)
        .map(|(cover, _)| cover.into_iter().sorted().collect());
    partitions.iter().cloned().chain(whole).unique().take(MAX_PARTITIONS).collect()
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
