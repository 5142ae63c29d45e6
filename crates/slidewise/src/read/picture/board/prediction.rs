//! What the board network says of one view of a picture.

use std::array;

use crate::grid::Size;
use crate::read::picture::{
    geometry::{Grid, Homography, Point},
    networks::{self, BOARD_MULTIPLE, Tensor, softmax},
    pyramid::Pyramid,
};

/// The view's pixels along one of the network's outputs.
const STRIDE: f64 = 4.0;
/// The network was trained on boards with about this share of their length around them.
const MARGIN: f64 = 0.13;

/// The network's outputs at one place. `training/board_task.py` has the same order.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Outputs {
    /// The logit that it is on a board.
    board: f32,
    /// A logit for each `Look`.
    pub looks: [f32; 5],
    /// The cosine and the sine of how far it is across its cell, and down. They are short where that is unsure.
    pub phases: [[f32; 2]; 2],
    /// A logit for each `Content`.
    pub contents: [f32; 3],
    /// The logit that it is on the block to get out.
    pub target: f32,
    /// The logits that one block spans the nearest line between columns, and between rows.
    pub joined: [f32; 2],
    /// Just outside a board: the logit that an exit is marked.
    pub exit: f32,
    /// The logarithm of a cell's side, in units of 16 pixels.
    pitch: f32,
}

impl Outputs {
    pub fn on_board(&self) -> f64 {
        sigmoid(self.board).into()
    }

    /// A cell's side, in the view's pixels.
    pub fn pitch(&self) -> f64 {
        16.0 * f64::from(self.pitch).exp()
    }
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Its points count in outputs.
pub(super) struct Prediction {
    outputs: Tensor,
    pub to_picture: Homography,
}

impl Prediction {
    /// Of a grid and a margin, straightened so that its cells are squares of `pitch` pixels.
    pub fn of(picture: &Pyramid, grid: &Grid, pitch: f64, is_mirrored: bool) -> Self {
        let [columns, rows] = grid.extent();
        let sides = [columns, rows].map(|cells| (cells + 2.0 * MARGIN * columns.max(rows)) * pitch);
        let step = [if is_mirrored { -1.0 } else { 1.0 } / pitch, 1.0 / pitch];
        Self::centred(picture, grid, step, sides)
    }

    /// Of all the picture, with this many pixels along its longer side.
    pub fn overview(picture: &Pyramid, longest: f64) -> Self {
        let [width, height] = picture.extent();
        let whole = Grid::filling(picture.bounds[0], [width, height], Size::new(1, 1));
        let sides = [width, height].map(|side| side / width.max(height) * longest);
        Self::centred(picture, &whole, sides.map(f64::recip), sides.map(|side| side + 24.0))
    }

    /// `step` is the cells in a pixel.
    fn centred(picture: &Pyramid, grid: &Grid, step: Point, sides: Point) -> Self {
        let size =
            sides.map(|side| (side / BOARD_MULTIPLE as f64).round().max(3.0) as usize * BOARD_MULTIPLE);
        let origin = [0, 1].map(|axis| (grid.extent()[axis] - step[axis] * size[axis] as f64) / 2.0);
        let to_picture = grid.to_picture * Homography::scaling(step, origin);
        let outputs = networks::board(&picture.view(to_picture, size));
        Self { outputs, to_picture: to_picture * Homography::scaling([STRIDE; 2], [0.0; 2]) }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.outputs.width, self.outputs.height]
    }

    pub fn get(&self, [x, y]: [usize; 2]) -> &Outputs {
        bytemuck::from_bytes(bytemuck::cast_slice(self.outputs.pixel(x, y)))
    }

    /// Interpolated; `None` outside the view.
    pub fn at(&self, point: Point) -> Option<Outputs> {
        let [x, y] = point.map(|at| at - 0.5);
        let is_inside = |at: f64, side: usize| (0.0..(side - 1) as f64).contains(&at);
        (is_inside(x, self.outputs.width) && is_inside(y, self.outputs.height)).then(|| {
            let corners = [(0, 1.0 - y.fract()), (1, y.fract())].map(|(dy, down)| {
                [(0, 1.0 - x.fract()), (1, x.fract())].map(|(dx, across)| {
                    (self.outputs.pixel(x as usize + dx, y as usize + dy), (down * across) as f32)
                })
            });
            let mixed: [f32; size_of::<Outputs>() / 4] = array::from_fn(|at| {
                corners.as_flattened().iter().map(|(pixel, share)| pixel[at] * share).sum()
            });
            bytemuck::cast(mixed)
        })
    }

    /// The connected sets of outputs that are on a board, the largest first.
    pub fn regions(&self) -> Vec<Region> {
        let [width, height] = self.size();
        let (mut is_seen, mut regions) = (vec![false; width * height], Vec::new());
        for start in (0..width * height).map(|index| [index % width, index / width]) {
            let (mut places, mut frontier) = (Vec::new(), vec![start]);
            while let Some([x, y]) = frontier.pop() {
                if x < width
                    && y < height
                    && !std::mem::replace(&mut is_seen[y * width + x], true)
                    && self.get([x, y]).board > 0.0
                {
                    places.push([x, y]);
                    frontier.extend([[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]]);
                }
            }
            if places.len() >= Region::SMALLEST {
                regions.insert(
                    regions.partition_point(|other: &Region| other.0.len() >= places.len()),
                    Region(places),
                );
            }
        }
        regions
    }
}

pub(super) struct Region(pub Vec<[usize; 2]>);

impl Region {
    const SMALLEST: usize = 16;

    /// The top left corner of the box around it, and that box's width and height.
    pub fn bounds(&self) -> (Point, Point) {
        let along = |axis: usize| self.0.iter().map(move |place| place[axis] as f64);
        let origin = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
        (origin, [0, 1].map(|axis| along(axis).fold(0.0, f64::max) + 1.0 - origin[axis]))
    }

    /// The mean probability of each of `Look::ALL`.
    pub fn looks(&self, prediction: &Prediction) -> [f32; 5] {
        let places = self.0.iter().map(|&place| softmax::<5>(&prediction.get(place).looks));
        places.fold([0.0; 5], |sums, place| {
            array::from_fn(|look| sums[look] + place[look] / self.0.len() as f32)
        })
    }

    /// A first guess at its grid, from the size that its cells seem to have.
    pub fn rough_grid(&self, prediction: &Prediction) -> Grid {
        let pitch =
            self.0.iter().map(|&place| prediction.get(place).pitch()).sum::<f64>() / self.0.len() as f64;
        let (origin, extent) = self.bounds();
        let [columns, rows] = extent.map(|side| (side * STRIDE / pitch).round().clamp(2.0, 24.0) as usize);
        // The cells stay square, so that a wrong count distorts nothing.
        let side = (extent[0] / columns as f64).max(extent[1] / rows as f64);
        let whole = [columns, rows].map(|cells| cells as f64 * side);
        let origin = [0, 1].map(|axis| origin[axis] + (extent[axis] - whole[axis]) / 2.0);
        let grid = Grid::filling(origin, whole, Size::new(rows, columns));
        Grid { to_picture: prediction.to_picture * grid.to_picture, ..grid }
    }
}
