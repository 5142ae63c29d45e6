//! IDA* without tables: for easy boards, and for large ones near their goal.

use std::ops::ControlFlow;

use super::meter::{Halt, NodeMeter};
use crate::{
    grid::{Cell, Direction},
    search::Incumbent,
    tiles::{Scramble, TileMove},
};

/// About what a node costs, in nanoseconds.
const NODE_COST: u64 = 120;
const NODES_PER_TICK: u64 = 1024;

pub(super) fn search<B: IncrementalHeuristic>(
    start: &Scramble,
    incumbent: &Incumbent<TileMove>,
    meter: NodeMeter<'_>,
) -> Result<(), Halt> {
    let mut dfs = PlainDfs::<B>::new(start);
    incumbent.raise(dfs.heuristic.value(None));
    while incumbent.is_open() {
        match dfs.iterate(incumbent.lower_bound(), meter)? {
            ControlFlow::Break(solution) => incumbent.offer(solution),
            ControlFlow::Continue(next_bound) => incumbent.raise(next_bound),
        }
    }
    Ok(())
}

struct PlainDfs<B> {
    board: Scramble,
    cells: Vec<Cell>,
    heuristic: B,
    steps: Vec<Direction>,
    length: usize,
}

impl<B: IncrementalHeuristic> PlainDfs<B> {
    fn new(start: &Scramble) -> Self {
        let cells = start.size.cells().collect();
        Self { board: start.clone(), cells, heuristic: B::new(start), steps: Vec::new(), length: 0 }
    }

    /// Tries every path that could solve the board within `limit` moves. It gives a solution, or the next limit.
    fn iterate(&mut self, limit: usize, meter: NodeMeter) -> Result<ControlFlow<Vec<TileMove>, usize>, Halt> {
        let (mut untried, mut expanded, mut least_excess) = (0, 0, usize::MAX);
        loop {
            let Some(&direction) = Direction::ALL.get(untried) else {
                let Some(last) = self.retreat() else { break };
                untried = last as usize + 1;
                continue;
            };
            untried += 1;
            if !self.advance(direction) {
                continue;
            }
            let to_go = self.heuristic.value(Some(direction));
            if self.length + to_go > limit {
                least_excess = least_excess.min(self.length + to_go);
                self.retreat();
                continue;
            }
            (untried, expanded) = (0, expanded + 1);
            if to_go == 0 && self.board.homes.is_sorted() {
                meter.count(expanded, NODE_COST);
                return Ok(ControlFlow::Break(self.moves()));
            }
            if expanded == NODES_PER_TICK {
                meter.tick(std::mem::take(&mut expanded), NODE_COST, limit, || None)?;
                meter.review(0)?;
            }
        }
        meter.tick(expanded, NODE_COST, limit, || None)?;
        meter.review(0)?;
        Ok(ControlFlow::Continue(least_excess))
    }

    fn advance(&mut self, direction: Direction) -> bool {
        let last = self.steps.last().copied();
        let moved = last != Some(direction.opposite()) && self.slide(direction);
        if moved {
            self.length += B::cost(last, direction);
            self.steps.push(direction);
        }
        moved
    }

    fn retreat(&mut self) -> Option<Direction> {
        let direction = self.steps.pop()?;
        self.length -= B::cost(self.steps.last().copied(), direction);
        self.slide(direction.opposite());
        Some(direction)
    }

    fn slide(&mut self, direction: Direction) -> bool {
        let (size, to) = (self.board.size, self.cells[self.board.blank]);
        let Some(from) = size.step(to, direction.opposite()) else { return false };
        let home = self.cells[self.board.homes[size.index(from)] as usize];
        self.board.homes.swap(self.board.blank, size.index(from));
        self.board.blank = size.index(from);
        self.heuristic.moved(&self.board, home, from, to);
        true
    }

    fn moves(&self) -> Vec<TileMove> {
        let one_move = |&last: &Direction, &next: &Direction| B::cost(Some(last), next) == 0;
        let runs = self.steps.chunk_by(one_move);
        runs.map(|run| TileMove { direction: run[0], count: run.len() as u16 }).collect()
    }
}

/// An admissible heuristic that needs no tables, kept up to date as tiles move. It serves boards of any size.
pub(super) trait IncrementalHeuristic {
    fn new(board: &Scramble) -> Self;

    /// Called after the tile with this home has gone from one cell to the next on `board`.
    fn moved(&mut self, board: &Scramble, home: Cell, from: Cell, to: Cell);

    /// The moves still needed after a tile has gone in the direction `last`. It is 0 at the goal.
    fn value(&self, last: Option<Direction>) -> usize;

    /// What a step adds to the length of the solution.
    fn cost(last: Option<Direction>, next: Direction) -> usize;
}

/// For the `step` metric: Manhattan distance with linear conflicts.
///
/// The tiles that are in their home line cannot pass one another there. All but a longest increasing
/// run of them must step out and back. Counting reversed pairs instead would overestimate.
pub(super) struct LinearConflicts {
    manhattan: usize,
    /// For each row and then each column, the tiles that must leave it.
    leavers: Vec<usize>,
    all_leavers: usize,
    /// The cell for each home, which saves divisions.
    cells: Vec<Cell>,
    run_ends: Vec<usize>,
}

impl LinearConflicts {
    fn recount(&mut self, board: &Scramble, line: usize) {
        let (rows, columns) = (board.size.rows, board.size.columns);
        let is_row = line < rows;
        let (first, stride, length) =
            if is_row { (line * columns, 1, columns) } else { (line - rows, columns, rows) };
        let mut leavers = 0;
        self.run_ends.clear();
        for index in (0..length).map(|along| first + along * stride).filter(|&index| index != board.blank) {
            let home = board.homes[index] as usize;
            if line == if is_row { self.cells[home].row } else { rows + self.cells[home].column } {
                if self.run_ends.last().is_none_or(|&end| end < home) {
                    self.run_ends.push(home);
                } else {
                    let run = self.run_ends.partition_point(|&end| end < home);
                    self.run_ends[run] = home;
                    leavers += 1;
                }
            }
        }
        self.all_leavers = self.all_leavers + leavers - self.leavers[line];
        self.leavers[line] = leavers;
    }
}

impl IncrementalHeuristic for LinearConflicts {
    fn new(board: &Scramble) -> Self {
        let lines = board.size.rows + board.size.columns;
        let mut heuristic = Self {
            manhattan: board.distance(),
            leavers: vec![0; lines],
            all_leavers: 0,
            cells: board.size.cells().collect(),
            run_ends: Vec::new(),
        };
        (0..lines).for_each(|line| heuristic.recount(board, line));
        heuristic
    }

    fn moved(&mut self, board: &Scramble, home: Cell, from: Cell, to: Cell) {
        self.manhattan = self.manhattan + to.distance(home) - from.distance(home);
        if (from.row == home.row) != (to.row == home.row) {
            self.recount(board, home.row);
        } else if (from.column == home.column) != (to.column == home.column) {
            self.recount(board, board.size.rows + home.column);
        }
    }

    fn value(&self, _last: Option<Direction>) -> usize {
        self.manhattan + 2 * self.all_leavers
    }

    fn cost(_last: Option<Direction>, _next: Direction) -> usize {
        1
    }
}

/// For the `slide` metric: one slide takes at most one tile over each line between two rows (or two
/// columns), and a shortest solution slides along the two axes by turns.
pub(super) struct Crossings {
    /// The tiles that must cross below each row.
    vertical: Vec<usize>,
    /// The tiles that must cross to the right of each column.
    horizontal: Vec<usize>,
}

impl IncrementalHeuristic for Crossings {
    fn new(board: &Scramble) -> Self {
        let mut heuristic =
            Self { vertical: vec![0; board.size.rows], horizontal: vec![0; board.size.columns] };
        let cross = |counts: &mut [usize], a: usize, b: usize| {
            counts[a.min(b)..a.max(b)].iter_mut().for_each(|count| *count += 1)
        };
        for index in (0..board.size.area()).filter(|&index| index != board.blank) {
            let (cell, home) = (board.size.cell(index), board.size.cell(board.homes[index] as usize));
            cross(&mut heuristic.vertical, cell.row, home.row);
            cross(&mut heuristic.horizontal, cell.column, home.column);
        }
        heuristic
    }

    fn moved(&mut self, _board: &Scramble, home: Cell, from: Cell, to: Cell) {
        let count = if from.row == to.row {
            &mut self.horizontal[from.column.min(to.column)]
        } else {
            &mut self.vertical[from.row.min(to.row)]
        };
        *count = *count + to.distance(home) - from.distance(home);
    }

    fn value(&self, last: Option<Direction>) -> usize {
        let most = |counts: &[usize]| counts.iter().copied().max().unwrap_or(0);
        let (vertical, horizontal) = (most(&self.vertical), most(&self.horizontal));
        // The slide under way may go on for free; the next one is along the other axis.
        let after =
            |this: usize, other: usize| (2 * this).saturating_sub(2).max((2 * other).saturating_sub(1));
        match last {
            Some(last) if last.is_vertical() => after(vertical, horizontal),
            Some(_) => after(horizontal, vertical),
            None => (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1)),
        }
    }

    fn cost(last: Option<Direction>, next: Direction) -> usize {
        usize::from(last != Some(next))
    }
}
