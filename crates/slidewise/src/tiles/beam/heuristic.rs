//! The inadmissible heuristic that ranks positions. The beam needs only its change with each step.
//!
//! A position is three planes of 16-bit entries. The first gives each cell's tile, named by its home. The
//! others give each tile's offset from home, and serve the vertical and the horizontal moves:
//!
//! ```text
//! plane        tiles in the order of    offset
//! vertical     their home rows          256 * columns + rows
//! horizontal   their home columns       256 * rows + columns
//! ```
//!
//! So the tiles that belong in a line lie side by side, and those that are in it have a low byte of 0.
//! Offsets wrap past 127, where only the heuristic suffers.

use wide::i16x8;

use super::coefficients::Coefficients;
use crate::{
    grid::{Cell, Direction, Size},
    settings::Metric,
    tiles::{Scramble, Tile},
};

/// What a beam search is to solve.
pub(in crate::tiles) struct Problem<'a> {
    pub scramble: &'a Scramble,
    pub metric: Metric,
    /// The goal, where it may have open cells.
    pub pattern: &'a [Option<Tile>],
}

impl<'a> Problem<'a> {
    #[cfg(any(test, feature = "train"))]
    pub fn whole(scramble: &'a Scramble, metric: Metric) -> Self {
        Self { scramble, metric, pattern: &[] }
    }

    /// Whether the tile with this home may end anywhere.
    pub fn is_free(&self, home: usize) -> bool {
        self.pattern.get(home) == Some(&None)
    }
}

/// A slide's length has 8 bits, and a cell's number 16.
pub(super) const MAX_SIDE: usize = 255;

const LANES: usize = 8;
/// A root of 1, in the whole numbers of `BeamHeuristic::line_roots`.
const ROOT_UNIT: f32 = 32.0;

/// What is fixed about a cell, and about the tile whose home it is.
#[derive(Clone, Copy)]
pub(super) struct CellInfo {
    /// The cell from which a tile slides into this one in each direction, and a bit for each that exists.
    pub sources: [u16; 4],
    pub ways: u8,
    /// 0 for the blank and for tiles that the goal leaves free.
    pub weight: f32,
    /// The difference of a cell's and a home's `spot` numbers the offset between them.
    spot: u32,
    axes: [PlaneEntry; 2],
}

/// A tile's place in one of the two planes of offsets.
#[derive(Clone, Copy)]
struct PlaneEntry {
    entry: u32,
    /// How far along its line it is.
    along: u16,
    /// Where its line starts in `BeamHeuristic::line_roots`.
    line: u16,
    conflict: f32,
    /// The entries of its neighbours in the goal, and what each costs per step out of formation.
    neighbours: [u32; 4],
    bonds: [f32; 4],
}

/// What a step does to a tile at some offset from home.
#[derive(Clone, Copy, Default)]
struct StepEffect {
    cost: f32,
    distance: i16,
    /// 1 if it enters its home row or column, and -1 if it leaves.
    entering: i16,
}

pub(super) struct BeamHeuristic {
    pub size: Size,
    pub coefficients: Coefficients,
    pub cells: Vec<CellInfo>,
    /// By offset and direction.
    steps: Vec<[StepEffect; 4]>,
    no_offset: u32,
    /// The square root of each tile's weight, line by line. A pair of tiles weighs the product of theirs.
    line_roots: Vec<i16x8>,
    /// The vectors in a row, and in a column.
    vectors: [usize; 2],
}

impl BeamHeuristic {
    pub fn new(problem: &Problem<'_>, coefficients: Coefficients) -> Self {
        let size = problem.scramble.size;
        let (Size { rows, columns }, roots) = (size, roots(problem, coefficients));
        let vectors = [columns, rows].map(|length| length.div_ceil(LANES));
        let mut line_roots = vec![[0; LANES]; rows * vectors[0] + columns * vectors[1]];
        let info = |cell: Cell| {
            let root = roots[size.index(cell)];
            let beside = Direction::ALL.map(|way| size.step(cell, way.opposite()));
            let axes = [0, 1].map(|axis| {
                let (line, along) = [(cell.row, cell.column), (cell.column, cell.row)][axis];
                let line = axis * rows * vectors[0] + line * vectors[axis];
                line_roots[line + along / LANES][along % LANES] = (root * ROOT_UNIT) as i16;
                PlaneEntry {
                    entry: entry(size, cell, axis),
                    along: along as u16,
                    line: line as u16,
                    conflict: coefficients.conflict * root / ROOT_UNIT,
                    neighbours: beside.map(|next| entry(size, next.unwrap_or(cell), axis)),
                    bonds: beside.map(|next| {
                        next.map_or(0.0, |next| coefficients.bond * root * roots[size.index(next)])
                    }),
                }
            });
            CellInfo {
                sources: beside.map(|next| size.index(next.unwrap_or(cell)) as u16),
                ways: (0..4).map(|way| u8::from(beside[way].is_some()) << way).sum(),
                weight: root * root,
                spot: (cell.row * 2 * columns + cell.column) as u32,
                axes,
            }
        };
        let cells = size.cells().map(info).collect();
        let line_roots = line_roots.into_iter().map(i16x8::from_array).collect();
        let no_offset = (rows * 2 * columns + columns) as u32;
        Self { size, coefficients, cells, steps: steps(size, coefficients), no_offset, line_roots, vectors }
    }

    /// The entries in a position. The last line's vectors may read past it.
    pub fn entries(size: Size) -> usize {
        3 * size.area() + LANES - 1
    }

    /// Writes down the position, and returns the Manhattan distance of the tiles that count.
    pub fn write(&self, homes: &[u32], board: &mut [i16]) -> i32 {
        let mut distance = 0;
        for (cell, &tile) in self.size.cells().zip(homes) {
            let (info, home) = (&self.cells[tile as usize], self.size.cell(tile as usize));
            let (down, right) = (cell.row as i32 - home.row as i32, cell.column as i32 - home.column as i32);
            board[self.size.index(cell)] = tile as i16;
            board[info.axes[0].entry as usize] = (256 * right + down) as i16;
            board[info.axes[1].entry as usize] = (256 * down + right) as i16;
            distance += if info.weight > 0.0 { down.abs() + right.abs() } else { 0 };
        }
        distance
    }

    /// Slides a tile in this direction into the blank, and returns the cell that it left.
    #[inline(always)]
    pub fn slide(&self, board: &mut [i16], blank: usize, way: usize) -> usize {
        let from = usize::from(self.cells[blank].sources[way]);
        let axes = &self.cells[tile_on(board, from)].axes;
        board.swap(from, blank);
        for (axis, shift) in axes.iter().zip([[-1, -256], [1, 256], [-256, -1], [256, 1]][way]) {
            board[axis.entry as usize] = board[axis.entry as usize].wrapping_add(shift);
        }
        from
    }

    /// How the tile's own cost changes if it leaves this cell in each direction.
    pub fn slopes(&self, tile: usize, cell: usize) -> [f32; 4] {
        let info = &self.cells[tile];
        self.steps_of(info, &self.cells[cell]).map(|step| info.weight * step.cost)
    }

    #[inline(always)]
    fn steps_of(&self, home: &CellInfo, at: &CellInfo) -> &[StepEffect; 4] {
        &self.steps[(self.no_offset + at.spot - home.spot) as usize]
    }

    /// How the heuristic and the Manhattan distance change when the tile on `from` slides this way.
    #[inline(always)]
    pub fn change(&self, board: &[i16], tile: usize, from: &CellInfo, way: usize) -> (f32, i32) {
        let info = &self.cells[tile];
        let (step, axis) = (self.steps_of(info, from)[way], &info.axes[way / 2]);

        // A bond stretches unless the neighbour is ahead. `backwards` turns the offsets round for up and left.
        let backwards = (way as i8 & 1) - 1;
        let offset = |entry: u32| board[entry as usize] as i8 ^ backwards;
        let own = offset(axis.entry);
        let bonds: [f32; 4] = std::array::from_fn(|next| {
            let is_ahead = offset(axis.neighbours[next]) > own;
            f32::from_bits(axis.bonds[next].to_bits() ^ u32::from(is_ahead) << 31)
        });
        let mut change = info.weight * step.cost + ((bonds[0] + bonds[1]) + (bonds[2] + bonds[3]));

        if step.entering != 0 {
            let passed = self.conflicts(board, axis, from.axes[way / 2].along, self.vectors[way / 2]);
            change += axis.conflict * f32::from(step.entering * passed);
        }
        (change, if info.weight > 0.0 { step.distance.into() } else { 0 })
    }

    /// Adds up the roots of the tiles that one at `place` in its home line would have to pass.
    #[inline(always)]
    fn conflicts(&self, board: &[i16], axis: &PlaneEntry, place: u16, vectors: usize) -> i16 {
        let (home, place) = (i16x8::splat(axis.along as i16), i16x8::splat(place as i16));
        let (mut homes, mut total) = (i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]), i16x8::ZERO);
        let first = axis.entry as usize - usize::from(axis.along);
        for vector in 0..vectors {
            let offsets = i16x8::from_slice_unaligned(&board[first + vector * LANES..][..LANES]);
            let in_line = (offsets << 8_u32).simd_eq(i16x8::ZERO);
            let reversed = (homes + (offsets >> 8_u32)).simd_gt(place) ^ homes.simd_gt(home);
            total += self.line_roots[usize::from(axis.line) + vector] & in_line & reversed;
            homes += i16x8::splat(LANES as i16);
        }
        total.reduce_add()
    }
}

#[inline(always)]
pub(super) fn tile_on(board: &[i16], cell: usize) -> usize {
    board[cell].cast_unsigned().into()
}

fn entry(size: Size, home: Cell, axis: usize) -> u32 {
    [size.area() + size.index(home), 2 * size.area() + home.column * size.rows + home.row][axis] as u32
}

/// The square root of each tile's weight. Those far from the blank's home weigh more, and so go home first.
fn roots(problem: &Problem<'_>, coefficients: Coefficients) -> Vec<f32> {
    let (size, blank_home) = (problem.scramble.size, problem.scramble.blank_home());
    let farness = |cell: Cell| {
        let home = size.cell(blank_home);
        let (rows, columns) = (cell.row.abs_diff(home.row) as f32, cell.column.abs_diff(home.column) as f32);
        rows.max(columns) + (1.0 - coefficients.squareness) * rows.min(columns)
    };
    let farthest = size.cells().map(farness).fold(1.0, f32::max);
    let root = |cell: Cell| {
        let counts = size.index(cell) != blank_home && !problem.is_free(size.index(cell));
        if counts { (coefficients.slope * (farness(cell) / farthest - 0.5) / 2.0).exp() } else { 0.0 }
    };
    size.cells().map(root).collect()
}

/// Each step from each offset. Costs are scaled so that a step at a typical distance is worth about 1.
fn steps(size: Size, coefficients: Coefficients) -> Vec<[StepEffect; 4]> {
    // Two random cells of a line lie a third of its length apart; halfway through a run, half of that.
    let typical = (size.rows + size.columns) as f32 / 6.0;
    let scale = 1.0 / (coefficients.convexity * typical.powf(coefficients.convexity - 1.0));
    let cost = |Cell { row, column }| {
        let powers = (row as f32).powf(coefficients.norm) + (column as f32).powf(coefficients.norm);
        let steps = (row + column) as f32;
        let lane = if row.min(column) == 0 { coefficients.lane * (1.0 - 1.0 / steps) } else { 0.0 };
        let length = powers.powf(1.0 / coefficients.norm);
        let tail = coefficients.tail * (length - coefficients.knee).max(0.0).powi(2);
        let curve = scale * length.powf(coefficients.convexity) + tail;
        if row + column == 0 { 0.0 } else { coefficients.absence + curve + coefficients.plain * steps + lane }
    };
    let reach = Size::new(size.rows + 2, size.columns + 2);
    let costs: Vec<f32> = reach.cells().map(cost).collect();
    let cost =
        |down: isize, right: isize| costs[reach.index(Cell::new(down.unsigned_abs(), right.unsigned_abs()))];
    let from = |spot: Cell| {
        let (down, right) =
            (spot.row as isize - size.rows as isize, spot.column as isize - size.columns as isize);
        Direction::ALL.map(|way| {
            let (lower, further) = (down + way.delta().0, right + way.delta().1);
            let (before, after) = if way.is_vertical() { (down, lower) } else { (right, further) };
            StepEffect {
                cost: cost(lower, further) - cost(down, right),
                distance: (after.abs() - before.abs()) as i16,
                entering: i16::from(after == 0) - i16::from(before == 0),
            }
        })
    };
    Size::new(2 * size.rows, 2 * size.columns).cells().map(from).collect()
}
