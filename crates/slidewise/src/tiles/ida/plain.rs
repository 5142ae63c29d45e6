//! IDA* without tables: for easy boards, and for large ones near their goal.

use std::ops::ControlFlow;

use super::{
    heuristic::IncrementalHeuristic,
    meter::{Halt, NodeMeter},
};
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
            }
        }
        meter.tick(expanded, NODE_COST, limit, || None)?;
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
