//! Gems: which cells hold one, and which of them are alike.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Draft, clusters::Clusters, cost, least};
use crate::{
    grid::{Cell, Size},
    read::{
        picture::{
            board::{Appearances, Content, Evidence},
            geometry::Grid,
            pyramid::Pyramid,
        },
        puzzle::{Exactness, Puzzle},
    },
    settings::Kind,
};

/// Gems are compared over this much of their cell.
const SPAN: f64 = 0.7;
/// A cell's content is in doubt below this probability.
const SURE: f32 = 0.8;
/// A colour is named by the nearest of these that is free. Puzzle Quest's other letters would imply its rules.
const NAMES: [(char, [f32; 3]); 11] = [
    ('r', [0.8, -0.7, -0.7]),
    ('g', [-0.6, 0.5, -0.6]),
    ('b', [-0.7, -0.4, 0.8]),
    ('y', [0.8, 0.7, -0.6]),
    ('o', [0.9, 0.1, -0.7]),
    ('v', [0.2, -0.6, 0.6]),
    ('p', [0.9, -0.1, 0.5]),
    ('c', [-0.4, 0.7, 0.8]),
    ('n', [0.1, -0.3, -0.6]),
    ('w', [0.8, 0.8, 0.8]),
    ('k', [-0.7, -0.7, -0.7]),
];

/// Empty rows above the gems are left out, unless the grid `is_fixed`.
pub(in crate::read::picture) fn read(
    picture: &Pyramid,
    evidence: &Evidence,
    grid: Grid,
    is_fixed: bool,
) -> Draft {
    let size = grid.size;
    let tops = (0..size.columns).map(|column| top_of_pile(evidence, column)).collect_vec();
    let content = |cell: Cell| match cell.row < tops[cell.column] {
        true => Content::Empty,
        false if evidence.holds(cell, Content::Wall) > 0.5 => Content::Wall,
        false => Content::Piece,
    };
    let mut doubts: BTreeSet<Cell> =
        size.cells().filter(|&cell| evidence.holds(cell, content(cell)) < SURE).collect();
    let misfit = size.cells().map(|cell| cost(evidence.holds(cell, content(cell))).min(4.0)).sum::<f32>();

    let gems = size.cells().filter(|&cell| content(cell) == Content::Piece).collect_vec();
    let looks = Appearances::new(picture, &grid, gems.iter().copied(), SPAN);
    let clusters = Clusters::new(&looks.distances(), Appearances::NOISE, |clusters| {
        1.0 + 4.0 * share_in_runs(&gems, clusters)
    });
    let rare = too_rare(&clusters.of);
    doubts.extend(clusters.doubtful.iter().chain(&rare).map(|&gem| gems[gem]));

    let mut labels =
        size.cells().map(|cell| if content(cell) == Content::Wall { '#' } else { '.' }).collect_vec();
    gems.iter().zip(names(&looks, &clusters.of)).for_each(|(&cell, name)| labels[size.index(cell)] = name);
    let skipped = if is_fixed { 0 } else { tops.iter().copied().min().unwrap_or(0).min(size.rows - 1) };
    Draft {
        grid: grid.window([0.0, skipped as f64], Size::new(size.rows - skipped, size.columns)),
        labels: labels[skipped * size.columns..].iter().map(char::to_string).collect(),
        doubts: doubts
            .into_iter()
            .map(|cell| Cell::new(cell.row.saturating_sub(skipped), cell.column))
            .collect(),
        settings: Puzzle { kind: Some(Kind::Gems), exactness: Exactness::Literal, ..Puzzle::default() },
        notes: Vec::new(),
        misfit: misfit / size.area() as f32
            + 2.0 * share_in_runs(&gems, &clusters.of)
            + 2.0 * if gems.is_empty() { 1.0 } else { rare.len() as f32 / gems.len() as f32 },
    }
}

/// The first row that is not empty. Nothing floats.
fn top_of_pile(evidence: &Evidence, column: usize) -> usize {
    let rows = evidence.size.rows;
    let empty = (0..rows).map(|row| evidence.holds(Cell::new(row, column), Content::Empty)).collect_vec();
    let total = |top| {
        empty.iter().enumerate().map(|(row, &empty)| cost(if row < top { empty } else { 1.0 - empty })).sum()
    };
    least((0..=rows).map(total)).unwrap_or(0)
}

/// The share of the gems that begin three in a line. Such runs vanish, so colours that make many are two taken for one.
fn share_in_runs(gems: &[Cell], clusters: &[usize]) -> f32 {
    let at = |cell: Cell| gems.binary_search(&cell).ok().map(|gem| clusters[gem]);
    let begins_run = |&&cell: &&Cell| {
        [(0, 1), (1, 0)]
            .iter()
            .any(|&(down, right)| (1..3).all(|far| at(cell.shifted((down * far, right * far))) == at(cell)))
    };
    gems.iter().filter(begins_run).count() as f32 / gems.len().max(1) as f32
}

/// The gems whose colour cannot make a run. They may be special ones, or icons that are no gems at all.
fn too_rare(clusters: &[usize]) -> Vec<usize> {
    let counts = clusters.iter().counts();
    clusters.iter().positions(|cluster| counts[cluster] < 3).collect()
}

/// For each gem.
fn names(looks: &Appearances, clusters: &[usize]) -> Vec<char> {
    let (mut free, mut spare) = (NAMES.to_vec(), 'A'..='Z');
    let mut named = vec!['?'; clusters.len()];
    for &first in clusters.iter().unique() {
        let apart = |named: [f32; 3]| difference(hue(named), hue(looks.colour(first)));
        let nearest = least(free.iter().map(|&(_, colour)| apart(colour)));
        named[first] =
            nearest.map(|at| free.remove(at).0).or_else(|| spare.next()).expect("there are few clusters");
    }
    clusters.iter().map(|&first| named[first]).collect()
}

/// The colour at its most vivid, and a little of its brightness. Greys stay as they are.
fn hue(colour: [f32; 3]) -> [f32; 3] {
    let brightness = colour.iter().sum::<f32>() / 3.0;
    let vividness = difference(colour, [brightness; 3]).sqrt().max(0.35);
    colour.map(|channel| (channel - brightness) / vividness + 0.4 * brightness)
}

fn difference(one: [f32; 3], other: [f32; 3]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}
