//! Points and outlines.

use std::{
    collections::HashSet,
    ops::{Add, Mul, Sub},
};

use crate::grid::{Cell, Direction, Size};

/// The side of a board's cell, in the units of a scene.
pub(super) const CELL: f32 = 64.0;

/// To the right, and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point(pub f32, pub f32);

impl Point {
    pub fn centre(cell: Cell) -> Self {
        Self(cell.column as f32 + 0.5, cell.row as f32 + 0.5) * CELL
    }

    /// The width and the height of a board's cells.
    pub fn extent(size: Size) -> Self {
        Self(size.columns as f32, size.rows as f32) * CELL
    }

    /// One cell in this direction.
    pub fn step(direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self(right as f32, down as f32) * CELL
    }

    pub fn mean(points: impl Iterator<Item = Self>) -> Self {
        let (sum, count) =
            points.fold((Self::default(), 0.0), |(sum, count), point| (sum + point, count + 1.0));
        sum * (1.0 / f32::max(count, 1.0))
    }

    pub fn length(self) -> f32 {
        self.0.hypot(self.1)
    }

    /// The point at this distance on the way to another.
    pub fn towards(self, other: Self, distance: f32) -> Self {
        self + (other - self) * (distance / (other - self).length().max(f32::EPSILON))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// Two control points, then the end.
    Curve([Point; 3]),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Path(pub Vec<Segment>);

impl Path {
    pub fn line(points: &[Point]) -> Self {
        let segment = |(index, &point)| if index == 0 { Segment::Move(point) } else { Segment::Line(point) };
        Self(points.iter().enumerate().map(segment).collect())
    }

    /// Each corner is rounded over `radius` of its sides, or as much as they allow.
    pub fn polygon(corners: &[Point], radius: f32) -> Self {
        let mut segments = Vec::new();
        for (index, &corner) in corners.iter().enumerate() {
            let ends = [index + corners.len() - 1, index + 1].map(|other| corners[other % corners.len()]);
            let reach = ends.iter().fold(radius, |reach, &end| reach.min((end - corner).length() / 2.0));
            let [from, to] = ends.map(|end| corner.towards(end, reach));
            // This ratio makes a right angle's curve a quarter circle.
            let [first, second] = [from, to].map(|end| end + (corner - end) * 0.5523);
            segments.push(if index == 0 { Segment::Move(from) } else { Segment::Line(from) });
            segments.push(Segment::Curve([first, second, to]));
        }
        segments.push(Segment::Close);
        Self(segments)
    }

    pub fn rectangle(corner: Point, Point(width, height): Point, radius: f32) -> Self {
        let corners = [Point(0.0, 0.0), Point(width, 0.0), Point(width, height), Point(0.0, height)];
        Self::polygon(&corners.map(|offset| corner + offset), radius)
    }

    pub fn square(centre: Point, side: f32, radius: f32) -> Self {
        Self::rectangle(centre - Point(side, side) * 0.5, Point(side, side), radius)
    }

    /// The outline of any set of cells, `gap` inside their edges.
    pub fn around(cells: &[Cell], gap: f32, radius: f32) -> Self {
        const CLOCKWISE: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
        let members: HashSet<Cell> = cells.iter().copied().collect();
        let beside = |cell: Cell, side: usize| {
            let next = cell.shifted(CLOCKWISE[side % 4].delta());
            members.contains(&next).then_some(next)
        };
        let (mut segments, mut walked) = (Vec::new(), HashSet::new());
        for (mut cell, mut side) in cells.iter().flat_map(|&cell| (0..4).map(move |side| (cell, side))) {
            // Walk clockwise along the open sides, noting where the way turns right or left.
            let mut corners = Vec::new();
            while beside(cell, side).is_none() && walked.insert((cell, side)) {
                let (outward, onward) =
                    (Point::step(CLOCKWISE[side]), Point::step(CLOCKWISE[(side + 1) % 4]));
                let (middle, inset) = (Point::centre(cell), gap / CELL);
                let corner = |along: f32| middle + outward * (0.5 - inset) + onward * along;
                (cell, side) = match beside(cell, side + 1).map(|next| (next, beside(next, side))) {
                    Some((next, None)) => (next, side),
                    Some((_, Some(diagonal))) => {
                        corners.push(corner(0.5 + inset));
                        (diagonal, (side + 3) % 4)
                    }
                    None => {
                        corners.push(corner(0.5 - inset));
                        (cell, (side + 1) % 4)
                    }
                };
            }
            if !corners.is_empty() {
                segments.extend(Self::polygon(&corners, radius).0);
            }
        }
        Self(segments)
    }

    pub fn map(&self, convert: impl Fn(Point) -> Point) -> Self {
        let segment = |segment: &Segment| match *segment {
            Segment::Move(point) => Segment::Move(convert(point)),
            Segment::Line(point) => Segment::Line(convert(point)),
            Segment::Curve(points) => Segment::Curve(points.map(&convert)),
            Segment::Close => Segment::Close,
        };
        Self(self.0.iter().map(segment).collect())
    }

    /// The least and the greatest height of its points, between which its curves lie too.
    #[cfg(feature = "raster")]
    pub fn heights(&self) -> (f32, f32) {
        let points = self.0.iter().flat_map(|segment| match segment {
            Segment::Move(point) | Segment::Line(point) => std::slice::from_ref(point),
            Segment::Curve(points) => points,
            Segment::Close => &[],
        });
        points.fold((f32::MAX, f32::MIN), |(top, bottom), point| (top.min(point.1), bottom.max(point.1)))
    }

    pub fn shifted(&self, by: Point) -> Self {
        self.map(|point| point + by)
    }
}

#[test]
fn a_ring_has_two_outlines_and_cells_that_touch_at_a_corner_one_each() {
    let outlines_and_corners = |cells: &[(usize, usize)]| {
        let cells: Vec<_> = cells.iter().map(|&(row, column)| Cell::new(row, column)).collect();
        let segments = Path::around(&cells, 2.0, 4.0).0;
        let count = |is_wanted: fn(&&Segment) -> bool| segments.iter().filter(is_wanted).count();
        (
            count(|segment| matches!(segment, Segment::Close)),
            count(|segment| matches!(segment, Segment::Curve(_))),
        )
    };
    assert_eq!(outlines_and_corners(&[(0, 0), (1, 0), (1, 1)]), (1, 6));
    assert_eq!(outlines_and_corners(&[(0, 0), (1, 1)]), (2, 8));
    assert_eq!(
        outlines_and_corners(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]),
        (2, 8)
    );
}
