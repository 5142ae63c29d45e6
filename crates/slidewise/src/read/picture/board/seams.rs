//! Whether one block spans two cells, judged by how this picture draws the blocks of which the network is sure.

use itertools::{Itertools, iproduct};

use super::appearance::Appearances;
use crate::{
    grid::{Cell, Direction},
    read::picture::{geometry::Grid, pyramid::Pyramid},
};

/// A line between two cells is looked at in a square of this many pixels, and this share of a cell.
const SIDE: usize = 20;
const SPAN: f64 = 0.5;
/// The factor by which one plain sign changes the odds. That there is no line at all counts twice.
const SIGN: f32 = 8.0;

/// The line to the right of a cell, or below it.
pub(super) struct Seam {
    /// The probability that one block spans it.
    pub joined: f32,
    /// The probability that there are blocks on both sides.
    pub is_between_blocks: f32,
    /// How unlike the two cells look.
    pub difference: f32,
    /// The contrast across it: what nearly all its length has, and what half has.
    pub contrast: [f32; 2],
}

pub(super) fn contrast(picture: &Pyramid, grid: &Grid, cell: Cell, towards: Direction) -> [f32; 2] {
    let (down, right) = towards.delta();
    let view =
        picture.cell(&grid.window([right as f64 / 2.0, down as f64 / 2.0], grid.size), cell, SPAN, SIDE);
    let range = |(along, channel): (usize, usize)| {
        let pixels = (0..SIDE)
            .map(|across| if right == 1 { view.pixel(across, along) } else { view.pixel(along, across) });
        let (least, most) = pixels
            .fold((1.0f32, -1.0f32), |(least, most), it| (least.min(it[channel]), most.max(it[channel])));
        most - least
    };
    let ranges = iproduct!(0..SIDE, 0..3).map(range).tuples().map(|(r, g, b)| r.max(g).max(b)).collect_vec();
    [0.1, 0.5].map(|share| quantile(ranges.clone(), share))
}

/// There must be a value.
pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let rank = (share * (values.len() - 1) as f32).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// Some games draw a block in one piece, so that any line parts two. Others draw each cell, in its block's colour.
pub(super) fn reconsider(seams: &mut [&mut Seam]) {
    let within_blocks = |measure: fn(&Seam) -> f32| {
        let sure = seams.iter().filter(|seam| seam.joined > 0.85).map(|seam| measure(seam)).collect_vec();
        (sure.len() > 2).then(|| quantile(sure, 0.8))
    };
    let (Some(line), Some(difference)) =
        (within_blocks(|seam| seam.contrast[0]), within_blocks(|seam| seam.difference))
    else {
        return;
    };
    let alike = 2.0 * Appearances::NOISE;
    for seam in seams.iter_mut().filter(|seam| seam.is_between_blocks > 0.5) {
        let is_seamless = seam.contrast[1] < 0.04;
        let is_repeated = line > 0.15 && difference < alike && seam.difference < alike;
        let is_parted =
            seam.contrast[0] > 0.15 + 3.0 * line || (difference < alike && seam.difference > 3.0 * alike);
        let factor = SIGN.powi(2 * i32::from(is_seamless) + i32::from(is_repeated) - i32::from(is_parted));
        seam.joined = factor * seam.joined / (factor * seam.joined + 1.0 - seam.joined);
    }
}
