//! A picture at every size, from which views are sampled.

use image::{DynamicImage, RgbImage};
use wide::f32x4;

use super::{
    geometry::{Grid, Homography, Point, centre},
    networks::Tensor,
};
use crate::{
    error::Error,
    grid::Cell,
    image_file::{self, stopped},
    search::{Budget, Reservation},
};

/// More adds nothing to what can be read.
const LONGEST_SIDE: u32 = 3000;
/// For each pixel that is kept: itself, its turned copy, and the smaller levels.
const BYTES_PER_PIXEL: usize = 8;
/// For the views and the networks' layers.
const WORKING_BYTES: usize = 24 << 20;

pub(super) struct Pyramid {
    /// Upright, on white, and each half as wide as the one before.
    levels: Vec<RgbImage>,
    /// The picture's pixels along one of the first level's.
    shrinkage: f64,
    /// The part that is looked at: its top left corner, and its bottom right one.
    pub bounds: [Point; 2],
    _room: Reservation,
}

impl Pyramid {
    pub fn new(file: &[u8], budget: &Budget) -> Result<Self, Error> {
        let (stored, _stored_room) = image_file::decode(file, budget)?;
        let factor = stored.width().max(stored.height()).div_ceil(LONGEST_SIDE);
        let pixels = stored.width().div_ceil(factor) as usize * stored.height().div_ceil(factor) as usize;
        let room = budget.memory.reserve(pixels * BYTES_PER_PIXEL + WORKING_BYTES).map_err(stopped)?;
        let mut first = DynamicImage::from(flattened(&stored, factor));
        first.apply_orientation(image_file::orientation(file));
        let mut levels = vec![first.into_rgb8()];
        let shrinkage = f64::from(factor);
        let bounds =
            [[0.0; 2], [levels[0].width(), levels[0].height()].map(|side| f64::from(side) * shrinkage)];
        while let Some(last) = levels.last().filter(|last| last.width().min(last.height()) >= 32) {
            levels.push(shrunk(last, 2));
        }
        Ok(Self { levels, shrinkage, bounds, _room: room })
    }

    pub fn extent(&self) -> Point {
        [0, 1].map(|axis| self.bounds[1][axis] - self.bounds[0][axis])
    }

    /// Red, green and blue from -1 to 1, and a 1. All are 0 outside the bounds.
    pub fn view(&self, to_picture: Homography, [width, height]: [usize; 2]) -> Tensor {
        let [[left, top], [right, bottom]] = self.bounds;
        self.sampled(to_picture, [width, height], |[x, y]| {
            (left..right).contains(&x) && (top..bottom).contains(&y)
        })
    }

    /// The middle of a cell, `span` cells wide, as a view that repeats the picture's edge beyond it.
    pub fn cell(&self, grid: &Grid, cell: Cell, span: f64, side: usize) -> Tensor {
        let to_cells = Homography::scaling([span / side as f64; 2], centre(cell).map(|at| at - span / 2.0));
        self.sampled(grid.to_picture * to_cells, [side; 2], |_| true)
    }

    /// From the level whose pixels are nearest in size to the view's, or a little finer.
    fn sampled(&self, to_picture: Homography, size: [usize; 2], is_seen: impl Fn(Point) -> bool) -> Tensor {
        let [across, down] = to_picture.stretch(size.map(|side| side as f64 / 2.0));
        let step = across.max(down) / self.shrinkage;
        let depth = ((step / 1.1).log2() as usize).min(self.levels.len() - 1);
        let (level, scale) = (&self.levels[depth], 1.0 / (self.shrinkage * f64::from(1 << depth)));
        // One sample would miss thin lines in a finer level.
        let offsets: &[Point] = match step / f64::from(1 << depth) > 1.25 {
            true => &[[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]],
            false => &[[0.5, 0.5]],
        };
        let (mut view, share) = (Tensor::zeros(size, 4), 1.0 / offsets.len() as f32);
        for (y, row) in view.values.as_chunks_mut::<4>().0.chunks_mut(size[0]).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let places = offsets.iter().map(|[dx, dy]| to_picture.map([x as f64 + dx, y as f64 + dy]));
                let colours = places
                    .filter(|&place| is_seen(place))
                    .map(|[x, y]| bilinear(level, x * scale, y * scale));
                *pixel = (colours.fold(f32x4::ZERO, |sum, colour| sum + colour) * share).to_array();
            }
        }
        view
    }
}

#[inline(always)]
fn bilinear(level: &RgbImage, x: f64, y: f64) -> f32x4 {
    let between = |at: f64, side: u32| {
        let at = (at as f32 - 0.5).clamp(0.0, (side - 1) as f32);
        (at as u32, (at as u32 + 1).min(side - 1), at - at as u32 as f32)
    };
    let ((left, right, across), (top, bottom, down)) =
        (between(x, level.width()), between(y, level.height()));
    let pixel = |x, y| {
        let [r, g, b] = level[(x, y)].0;
        f32x4::from_array([r.into(), g.into(), b.into(), 255.0])
    };
    let row = |y| pixel(left, y) * (1.0 - across) + pixel(right, y) * across;
    (row(top) * (1.0 - down) + row(bottom) * down) * (1.0 / 127.5) - 1.0
}

/// In bands, so that a large picture is never copied whole.
fn flattened(stored: &DynamicImage, factor: u32) -> RgbImage {
    let rows = factor * 32;
    let bands = (0..stored.height()).step_by(rows as usize).flat_map(|top| {
        let band = image_file::on_white(stored.crop_imm(0, top, stored.width(), rows));
        let band = DynamicImage::from(band).into_rgb8();
        if factor == 1 { band } else { shrunk(&band, factor) }.into_raw()
    });
    RgbImage::from_raw(stored.width().div_ceil(factor), stored.height().div_ceil(factor), bands.collect())
        .expect("the bands fill it")
}

/// The mean of each square of pixels.
fn shrunk(picture: &RgbImage, factor: u32) -> RgbImage {
    let (width, height) = picture.dimensions();
    RgbImage::from_fn(width.div_ceil(factor), height.div_ceil(factor), |x, y| {
        let (mut sums, mut count) = ([0u64; 3], 0);
        for row in y * factor..height.min((y + 1) * factor) {
            for column in x * factor..width.min((x + 1) * factor) {
                sums.iter_mut()
                    .zip(picture[(column, row)].0)
                    .for_each(|(sum, value)| *sum += u64::from(value));
                count += 1;
            }
        }
        sums.map(|sum| (sum as f32 / count as f32 + 0.5) as u8).into()
    })
}
