//! From the phases that the network predicts to an endless lattice of cells, and from that to the board's outline.

use std::f64::consts::TAU;

use itertools::iproduct;

use super::{
    look::Look,
    prediction::{Prediction, Region},
};
use crate::{
    grid::Size,
    read::picture::geometry::{Grid, Homography, Point, distance},
};

/// The most cells along a side.
pub(in crate::read::picture) const LONGEST: usize = 24;
/// A lattice that strays less than this from an upright one, in cells, is taken for a screenshot's.
const STRAIGHT: f64 = 0.11;

/// A place on the board, measured from its middle in units of its size, and the phases there as complex numbers.
struct Sample {
    place: Point,
    phases: [[f64; 2]; 2],
}

pub(super) struct Lattice {
    /// From cells to the prediction's points.
    from_cells: Homography,
}

impl Lattice {
    pub fn fit(prediction: &Prediction, region: &Region) -> Option<Self> {
        let (origin, extent) = region.bounds();
        let to_points = Homography::scaling(extent, [0, 1].map(|axis| origin[axis] + extent[axis] / 2.0));
        let from_points = to_points.inverse();
        let sample = |&place: &[usize; 2]| Sample {
            place: from_points.map(place.map(|at| at as f64 + 0.5)),
            phases: prediction.get(place).phases.map(|phase| phase.map(f64::from)),
        };
        let samples: Vec<Sample> = region.0.iter().map(sample).collect();
        let ([a, b, c], [e, d, f]) =
            (strongest_wave(&samples, 0, extent), strongest_wave(&samples, 1, extent));
        let mut to_cells = Homography::new([a, b, c, d, e, f, 0.0, 0.0]);
        // From the middle outwards, since perspective shifts the edges by more than half a cell.
        for radius in [0.3, 0.4, 0.55, 1.0, 1.0, 1.0] {
            let near = samples.iter().filter(|sample| distance(sample.place, [0.0; 2]) < radius);
            to_cells = refit(near, to_cells, 1e-4)?;
        }
        let upright = refit(samples.iter(), to_cells, 1e6)?;
        let strays = |corner: Point| distance(upright.map(corner), to_cells.map(corner)) > STRAIGHT;
        if !iproduct!([-0.4, 0.4], [-0.4, 0.4]).any(|(x, y)| strays([x, y])) {
            to_cells = upright;
        }
        Some(Self { from_cells: to_points * to_cells.inverse() })
    }

    /// The rectangle of cells that is most plainly a board, of this size if one is given.
    pub fn outline(&self, prediction: &Prediction, region: &Region, size: Option<Size>) -> Option<Grid> {
        let to_cells = self.from_cells.inverse();
        let cells: Vec<Point> =
            region.0.iter().map(|place| to_cells.map(place.map(|at| at as f64 + 0.5))).collect();
        let span = |axis: usize, slack: f64| {
            let along = || cells.iter().map(|cell| cell[axis].floor());
            let first = along().fold(f64::MAX, f64::min) - slack;
            (first, (along().fold(f64::MIN, f64::max) + slack + 1.0 - first) as usize)
        };
        let slack = if size.is_some() { 3.0 } else { 1.0 };
        let ((left, columns), (top, rows)) = (span(0, slack), span(1, slack));
        if rows.max(columns) > 2 * LONGEST {
            return None;
        }
        // A summed-area table of the evidence for each cell.
        let mut sums = vec![vec![0.0; columns + 1]; rows + 1];
        for (row, column) in iproduct!(0..rows, 0..columns) {
            let evidence =
                on_board(prediction, self.from_cells, [left + column as f64, top + row as f64]) - 0.5;
            sums[row + 1][column + 1] =
                evidence + sums[row][column + 1] + sums[row + 1][column] - sums[row][column];
        }
        let ranges = |count: usize, wanted: Option<usize>| {
            iproduct!(0..count, 2..=LONGEST).filter(move |&(start, length)| {
                start + length <= count && wanted.is_none_or(|it| it == length)
            })
        };
        let windows = iproduct!(
            ranges(rows, size.map(|size| size.rows)),
            ranges(columns, size.map(|size| size.columns))
        );
        let looks = region.looks(prediction);
        let total = |&((y, height), (x, width)): &((usize, usize), (usize, usize))| {
            let usual = Look::ALL
                .into_iter()
                .zip(looks)
                .map(|(look, share)| share * look.favour(Size::new(height, width)));
            let bonus = f64::from(usual.sum::<f32>()) * height.min(width) as f64;
            sums[y + height][x + width] - sums[y][x + width] - sums[y + height][x] + sums[y][x] + bonus
        };
        let ((y, height), (x, width)) = windows.max_by(|one, other| total(one).total_cmp(&total(other)))?;
        let endless = Grid { size: Size::new(1, 1), to_picture: prediction.to_picture * self.from_cells };
        Some(endless.window([left + x as f64, top + y as f64], Size::new(height, width)))
    }
}

/// The mean probability, over the cell with this top left corner.
pub(super) fn on_board(prediction: &Prediction, from_cells: Homography, [x, y]: Point) -> f64 {
    let places = iproduct!([0.3, 0.5, 0.7], [0.3, 0.5, 0.7]).map(|(dx, dy)| from_cells.map([x + dx, y + dy]));
    places.filter_map(|place| prediction.at(place)).map(|outputs| outputs.on_board()).sum::<f64>() / 9.0
}

/// The peak of one phase's spectrum: its cycles along its own axis and along the other, and its offset.
fn strongest_wave(samples: &[Sample], axis: usize, extent: Point) -> [f64; 3] {
    let wave = |along: f64, across: f64| {
        let (mut real, mut imaginary) = (0.0, 0.0);
        for Sample { place, phases } in samples.iter().step_by(1 + samples.len() / 350) {
            let ([x, y], turns) = (phases[axis], along * place[axis] + across * place[1 - axis]);
            let (sin, cos) = ((TAU * turns) as f32).sin_cos();
            let weight = 1.0 - 1.6 * (place[0].powi(2) + place[1].powi(2));
            real += weight * (x * f64::from(cos) + y * f64::from(sin));
            imaginary += weight * (y * f64::from(cos) - x * f64::from(sin));
        }
        (real.hypot(imaginary), [along, across, imaginary.atan2(real) / TAU])
    };
    // A cell takes two outputs at least, and a board is turned by 17 degrees at most.
    let frequencies =
        (5..=3 * LONGEST).map(|thirds| thirds as f64 / 3.0).filter(|&along| along < extent[axis] / 2.0);
    let waves = frequencies.flat_map(|along| {
        let most = (0.6 * along * extent[1 - axis] / extent[axis]).min(8.0).round() as i32;
        (-most..=most).map(move |halves| wave(along, f64::from(halves) / 2.0))
    });
    waves.max_by(|one, other| one.0.total_cmp(&other.0)).map_or([2.0, 0.0, 0.0], |(_, wave)| wave)
}

/// One round of reweighted least squares. A phase that disagrees by half a cell does not count.
fn refit<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    to_cells: Homography,
    rigidity: f64,
) -> Option<Homography> {
    let pair = |Sample { place, phases }: &Sample| {
        let cell = to_cells.map(*place);
        let errors = [0, 1].map(|axis| {
            let error = phases[axis][1].atan2(phases[axis][0]) / TAU - cell[axis];
            error - error.round()
        });
        let weights = [0, 1].map(|axis| {
            distance(phases[axis], [0.0; 2]).powi(2) * (1.0 - 4.0 * errors[axis].powi(2)).powi(4)
        });
        (*place, [cell[0] + errors[0], cell[1] + errors[1]], weights)
    };
    Homography::fit(samples.map(pair), rigidity)
}
