//! Points, perspective maps, and a board's place in a picture.

use std::{array, ops::Mul};

use crate::grid::{Cell, Size};

/// Right and down. A pixel's centre is at a half.
pub(super) type Point = [f64; 2];

/// A perspective map of the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Homography([[f64; 3]; 3]);

impl Homography {
    /// Scales about the origin, and then moves that to `origin`.
    pub fn scaling([across, down]: Point, [x, y]: Point) -> Self {
        Self([[across, 0.0, x], [0.0, down, y], [0.0, 0.0, 1.0]])
    }

    /// The first eight entries of its matrix; the last is 1.
    pub fn new([a, b, c, d, e, f, g, h]: [f64; 8]) -> Self {
        Self([[a, b, c], [d, e, f], [g, h, 1.0]])
    }

    /// The map that takes each first point nearest to its second, with a weight for each coordinate. `rigidity` holds
    /// it to one without rotation, shear or perspective.
    pub fn fit(pairs: impl IntoIterator<Item = (Point, Point, Point)>, rigidity: f64) -> Option<Self> {
        // The normal equations of linear least squares, with their right-hand side.
        let mut system = [[0.0; 9]; 8];
        for ([x, y], [u, v], weights) in pairs {
            let across = [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u];
            let down = [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v];
            for (equation, weight) in [across, down].into_iter().zip(weights) {
                for (sums, factor) in system.iter_mut().zip(equation) {
                    sums.iter_mut().zip(equation).for_each(|(sum, term)| *sum += weight * factor * term);
                }
            }
        }
        for skewing in [1, 3, 6, 7] {
            system[skewing][skewing] *= 1.0 + rigidity;
        }
        for pivot in 0..8 {
            let unit = system[pivot].map(|term| term / system[pivot][pivot]);
            system = system.map(|row| array::from_fn(|column| row[column] - row[pivot] * unit[column]));
            system[pivot] = unit;
        }
        let entries = system.map(|row| row[8]);
        entries.iter().all(|entry| entry.is_finite()).then(|| Self::new(entries))
    }

    pub fn map(&self, [x, y]: Point) -> Point {
        let row = |[a, b, c]: [f64; 3]| a * x + b * y + c;
        let scale = row(self.0[2]).recip();
        [row(self.0[0]) * scale, row(self.0[1]) * scale]
    }

    pub fn inverse(&self) -> Self {
        let entry = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor =
            |r, c| entry(r + 1, c + 1) * entry(r + 2, c + 2) - entry(r + 1, c + 2) * entry(r + 2, c + 1);
        Self(array::from_fn(|row| array::from_fn(|column| cofactor(column, row))))
    }

    /// How long a unit step across and one down become, near this point.
    pub fn stretch(&self, [x, y]: Point) -> Point {
        [[x + 1.0, y], [x, y + 1.0]].map(|next| distance(self.map([x, y]), self.map(next)))
    }
}

/// The right-hand map is applied first.
impl Mul for Homography {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let entry = |row: usize, column: usize| (0..3).map(|k| self.0[row][k] * first.0[k][column]).sum();
        Self(array::from_fn(|row| array::from_fn(|column| entry(row, column))))
    }
}

pub(super) fn distance([x, y]: Point, [u, v]: Point) -> f64 {
    (x - u).hypot(y - v)
}

pub(super) fn centre(cell: Cell) -> Point {
    [cell.column as f64 + 0.5, cell.row as f64 + 0.5]
}

/// A board's cells, laid over a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    pub size: Size,
    /// From cells, counted from the board's top left corner, to pixels.
    pub to_picture: Homography,
}

impl Grid {
    pub fn filling(origin: Point, extent: Point, size: Size) -> Self {
        Self { size: Size::new(1, 1), to_picture: Homography::scaling(extent, origin) }.divided(size)
    }

    /// `None` unless the corners go clockwise round a convex shape.
    pub fn between(corners: [Point; 4], size: Size) -> Option<Self> {
        let turn = |at: usize| {
            let [[x, y], [u, v], [p, q]] = array::from_fn(|step| corners[(at + step) % 4]);
            (u - x) * (q - v) - (v - y) * (p - u)
        };
        let unit = Self::filling([0.0; 2], [1.0; 2], Size::new(1, 1));
        let pairs = unit.corners().into_iter().zip(corners).map(|(from, to)| (from, to, [1.0; 2]));
        let to_picture = Homography::fit(pairs, 0.0).filter(|_| (0..4).all(|at| turn(at) > 0.0))?;
        Some(Self { to_picture, ..unit }.divided(size))
    }

    /// Its width and its height, in cells.
    pub fn extent(&self) -> Point {
        [self.size.columns as f64, self.size.rows as f64]
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Point; 4] {
        let [width, height] = self.extent();
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| self.to_picture.map(corner))
    }

    /// The width and the height of a middle cell, in pixels.
    pub fn pitch(&self) -> Point {
        self.to_picture.stretch(self.extent().map(|side| side / 2.0 - 0.5))
    }

    /// In pixels.
    pub fn area(&self) -> f64 {
        self.pitch().iter().product::<f64>() * self.size.area() as f64
    }

    pub fn covers_centre_of(&self, other: &Self) -> bool {
        let middle = other.to_picture.map(other.extent().map(|side| side / 2.0));
        let place = self.to_picture.inverse().map(middle);
        place.iter().zip(self.extent()).all(|(at, side)| (0.0..side).contains(at))
    }

    /// The same outline, with other cells.
    pub fn divided(&self, size: Size) -> Self {
        let [width, height] = self.extent();
        let cell = [width / size.columns as f64, height / size.rows as f64];
        Self { size, to_picture: self.to_picture * Homography::scaling(cell, [0.0; 2]) }
    }

    /// The same cells, with another outline.
    pub fn window(&self, origin: Point, size: Size) -> Self {
        Self { size, to_picture: self.to_picture * Homography::scaling([1.0; 2], origin) }
    }
}
