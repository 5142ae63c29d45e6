//! Walks away from the goal until the solver proves the wanted length.
//!
//! Only proved lengths steer the walk, never the solutions, so threads and tables cannot change the boards.

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use crate::{
    grid::Cell,
    rules::{EventLog, Rules},
    search::{Aim, Budget, Deliver, Interval, Order, Shortfall, Stop, Store, Verdict},
    settings::Metric,
    tiles::{Tables, TileBoard, TileGame, TileMove, solve},
};

/// The walks that may fail to get further before the climb begins again.
const PATIENCE: usize = 60;
/// Longer boards, or larger ones, are slow to prove unless their tiles stand about as far from home.
const QUICKLY_PROVED: (usize, usize) = (50, 16);
/// The steps that the search for a way straight outwards may try, for each step of that way.
const TRIES_PER_STEP: usize = 300;

pub(super) fn generate(
    solved: &TileGame,
    order: &Order,
    lengths: Interval,
    tables: &Tables,
    budget: &Budget,
    deliver: Deliver<TileGame>,
) -> Result<(), Shortfall> {
    let mut homes = vec![Cell::new(0, 0); solved.size.area()];
    solved.size.cells().zip(&solved.start.tiles).for_each(|(cell, &tile)| homes[tile as usize] = cell);
    let mut walker =
        Walker { solved, homes, blank_home: order.blank_home, rng: order.rng(0), tables, budget };
    let mut delivered = Store::with_heap_keys(size_of_val(&*solved.start.tiles), &budget.memory)?;
    if order.count == 0 {
        return Ok(());
    }
    loop {
        budget.check()?;
        if let Some((board, length)) = walker.climb(lengths)?
            && delivered.insert(board.clone(), ())?.1
            && deliver(solved.restarted(board), Some(length)).is_break()
        {
            return Ok(());
        }
    }
}

struct Walker<'a> {
    solved: &'a TileGame,
    /// By tile.
    homes: Vec<Cell>,
    blank_home: bool,
    rng: ChaCha8Rng,
    tables: &'a Tables,
    budget: &'a Budget,
}

impl Walker<'_> {
    fn climb(&mut self, lengths: Interval) -> Result<Option<(TileBoard, usize)>, Stop> {
        let spread = (lengths.most - lengths.least).min(2 * self.solved.size.area()) as u32;
        let aim = lengths.least + self.rng.random_range(0..=spread) as usize;
        let is_hard = aim > QUICKLY_PROVED.0 || (self.solved.size.area() > QUICKLY_PROVED.1 && aim > 30);
        let (mut board, mut length) = match self.solved.metric {
            Metric::Step if is_hard && self.solved.has_one_goal() => self.straight_outwards(aim)?,
            _ => (self.solved.start.clone(), 0),
        };
        let mut failures = 0;
        while !lengths.contains(length) {
            if failures == PATIENCE {
                return Ok(None);
            }
            // Longer walks get off a local peak.
            let further = self.walk(board.clone(), aim - length + failures / 4 * 2)?;
            let reached = self.length(&further)?.filter(|reached| (length..=lengths.most).contains(reached));
            failures = if reached > Some(length) { 0 } else { failures + 1 };
            if let Some(reached) = reached {
                (board, length) = (further, reached);
            }
        }
        Ok(Some((board, length)))
    }

    /// The proved length, if the blank is where it should be.
    fn length(&self, board: &TileBoard) -> Result<Option<usize>, Stop> {
        if self.blank_home && board.blank != self.solved.start.blank {
            return Ok(None);
        }
        match solve(&self.solved.restarted(board.clone()), Aim::OPTIMAL, self.tables, self.budget) {
            Verdict::Solved { solution, lower_bound } if solution.len() == lower_bound => {
                Ok(Some(lower_bound))
            }
            Verdict::GaveUp { stop, .. } => Err(stop),
            _ => self.budget.check().map(|()| None),
        }
    }

    /// Random moves that never undo the last one, and that mostly carry tiles away from home.
    fn walk(&mut self, mut board: TileBoard, moves: usize) -> Result<TileBoard, Stop> {
        let mut last: Option<TileMove> = None;
        for moves_left in (0..moves).rev() {
            self.budget.check()?;
            let mut choices = self.moves(&board, moves_left);
            choices.retain(|next| match (last, self.solved.metric) {
                (None, _) => true,
                (Some(last), Metric::Step) => next.direction != last.direction.opposite(),
                (Some(last), _) => next.direction.is_vertical() != last.direction.is_vertical(),
            });
            let rivals = [choices.choose(&mut self.rng), choices.choose(&mut self.rng)];
            let Some(&next) = rivals.into_iter().flatten().max_by_key(|&&next| self.gain(&board, next))
            else {
                break;
            };
            self.play(&mut board, next);
            last = Some(next);
        }
        Ok(board)
    }

    /// Steps that each carry a tile further from home, so that the way back is proved shortest without a
    /// search. It returns the furthest board that it reaches, up to `aim` steps out.
    fn straight_outwards(&mut self, aim: usize) -> Result<(TileBoard, usize), Stop> {
        let mut board = self.solved.start.clone();
        let (mut best, mut path) = ((board.clone(), 0), Vec::<TileMove>::new());
        let mut untried = vec![self.outward_steps(&board, aim)];
        for _ in 0..aim.min(self.solved.size.area().saturating_pow(2)).saturating_mul(TRIES_PER_STEP) {
            self.budget.check()?;
            if let Some(next) = untried.last_mut().and_then(Vec::pop) {
                self.play(&mut board, next);
                path.push(next);
                untried.push(self.outward_steps(&board, aim - path.len()));
                continue;
            }
            if path.len() > best.1 && (!self.blank_home || board.blank == self.solved.start.blank) {
                best = (board.clone(), path.len());
            }
            let Some(last) = path.pop().filter(|_| best.1 < aim) else { break };
            self.play(&mut board, TileMove::step(last.direction.opposite()));
            untried.pop();
        }
        Ok(best)
    }

    fn outward_steps(&mut self, board: &TileBoard, steps_left: usize) -> Vec<TileMove> {
        let mut steps = steps_left.checked_sub(1).map_or(Vec::new(), |left| self.moves(board, left));
        steps.retain(|&next| self.gain(board, next) > 0);
        steps.shuffle(&mut self.rng);
        steps
    }

    /// The moves after which the blank can still get home in `moves_left`, if it has to.
    fn moves(&self, board: &TileBoard, moves_left: usize) -> Vec<TileMove> {
        let home = self.solved.start.blank;
        let way_home = |blank: Cell| match self.solved.metric {
            Metric::Step => blank.distance(home),
            _ => usize::from(blank.row != home.row) + usize::from(blank.column != home.column),
        };
        let mut moves: Vec<_> = self.solved.legal_moves(board).collect();
        if self.blank_home {
            moves.retain(|&next| {
                self.cells(board, next).last().is_some_and(|end| way_home(end) <= moves_left)
            });
        }
        moves
    }

    /// The cells of the tiles that the move slides.
    fn cells(&self, board: &TileBoard, next: TileMove) -> impl Iterator<Item = Cell> {
        self.solved.line(board.blank, next.direction).take(next.count.into())
    }

    /// What the move adds to the tiles' distances from their homes.
    fn gain(&self, board: &TileBoard, next: TileMove) -> i32 {
        let size = self.solved.size;
        let gain = |cell| {
            let home = self.homes[board.tiles[size.index(cell)] as usize];
            let is_further =
                size.step(cell, next.direction).is_some_and(|to| to.distance(home) > cell.distance(home));
            if is_further { 1 } else { -1 }
        };
        self.cells(board, next).map(gain).sum()
    }

    fn play(&self, board: &mut TileBoard, next: TileMove) {
        self.solved.play(board, &next, &mut EventLog::off()).expect("a listed move is legal");
    }
}
