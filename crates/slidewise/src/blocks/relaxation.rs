//! Solves a puzzle by way of relaxed ones, from which most pieces are missing.
//!
//! The relaxed puzzle's optimum is a lower bound. If its solution keeps clear of the missing pieces, or
//! another as short does, that is the optimum; otherwise the pieces that were hit are put back.
//! Pieces far from the action are thus never moved at all, however many positions they could take.

use std::ops::RangeInclusive;

use super::{
    BlockGame, BlockMove, Position,
    astar::{astar, bfida},
    heuristic::BlockHeuristic,
    meter::WorkMeter,
    model::Model,
    movegen::{AnySpace, Detail, with_space},
};
use crate::{
    grid::Cell,
    rules::{EventLog, Rules},
    search::{SearchResult, Stop},
};

/// A child costs A* about this many times what it costs a breadth-first search.
const ASTAR_COST: u64 = 16;
/// The largest that the pattern databases may be together.
const MOST_ENTRIES: u64 = 1 << 24;

pub(super) struct Relaxation<'a> {
    game: &'a BlockGame,
    is_kept: Vec<bool>,
    lower_bound: usize,
}

impl<'a> Relaxation<'a> {
    /// Starts with the pieces that could meet the goal, and those that never move.
    pub fn new(model: &Model<'a>) -> Self {
        let mut is_kept = vec![true; model.game.pieces.len()];
        for class in &model.classes {
            let in_goal = class.slots.clone().any(|slot| model.position(slot).in_goal);
            class.pieces.iter().for_each(|&piece| is_kept[piece] = in_goal);
        }
        Self { game: model.game, is_kept, lower_bound: 0 }
    }

    pub fn kept(&self) -> Vec<usize> {
        (0..self.is_kept.len()).filter(|&piece| self.is_kept[piece]).collect()
    }

    /// Goes on until one of the relaxed puzzles takes more than `work` children.
    pub fn run(
        &mut self,
        work: u64,
        max_moves: usize,
        meter: &mut WorkMeter,
    ) -> Result<SearchResult<BlockMove>, Stop> {
        loop {
            let (kept, bounds) = (self.kept(), self.lower_bound..=max_moves);
            let relaxed = self.game.with_only(&kept);
            let moves = match attempt(&relaxed, bounds, work, meter)? {
                SearchResult::Shortest(moves) => moves,
                SearchResult::Bound(bound) => {
                    self.lower_bound = self.lower_bound.max(bound);
                    return Ok(SearchResult::Bound(self.lower_bound));
                }
                SearchResult::Exhausted => return Ok(SearchResult::Exhausted),
            };
            self.lower_bound = moves.len();
            meter.raise(moves.len());
            let hit = self.hit(&relaxed, &moves);
            if hit.is_empty() {
                let renumbered = moves.into_iter().map(|next| BlockMove { piece: kept[next.piece], ..next });
                return Ok(SearchResult::Shortest(renumbered.collect()));
            }
            let mut pinned = self.game.clone();
            pinned.pieces.iter_mut().zip(&self.is_kept).for_each(|(piece, is_kept)| piece.fixed |= !is_kept);
            if let SearchResult::Shortest(moves) =
                attempt(&pinned, moves.len()..=moves.len(), work, &mut meter.aside())?
            {
                return Ok(SearchResult::Shortest(moves));
            }
            hit.into_iter().for_each(|piece| self.is_kept[piece] = true);
        }
    }

    /// The missing pieces that are in the way of a relaxed puzzle's moves.
    fn hit(&self, relaxed: &BlockGame, moves: &[BlockMove]) -> Vec<usize> {
        let (occupants, mut position) = (self.game.occupants(&self.game.start), relaxed.start.clone());
        let mut hit = Vec::new();
        for next in moves {
            let entered =
                relaxed.cells_entered(&position, next).filter_map(|cell| occupants[relaxed.size.index(cell)]);
            hit.extend(entered.filter(|&piece| !self.is_kept[piece]));
            let _ = relaxed.play(&mut position, next, &mut EventLog::off());
        }
        hit
    }
}

/// Looks for a shortest solution, known to be no shorter than `bounds` and of no use beyond them.
fn attempt(
    game: &BlockGame,
    bounds: RangeInclusive<usize>,
    work: u64,
    meter: &mut WorkMeter,
) -> Result<SearchResult<BlockMove>, Stop> {
    let model = Model::new(game);
    meter.budget.check()?;
    if model.obstruction().is_some() {
        return Ok(SearchResult::Exhausted);
    }
    let any_space = AnySpace::new(&model, Detail::Needed, &meter.budget.memory)?;
    let (least, most) = bounds.into_inner();
    let mut result = SearchResult::Bound(least);
    // Most of the relaxed puzzles need no more than small tables and little work.
    for work in [work / 64, work] {
        let heuristic = BlockHeuristic::with_pdbs(&model, (work / 4).min(MOST_ENTRIES) as usize, meter)?;
        for is_first in [true, false] {
            let SearchResult::Bound(least) = result else { return Ok(result) };
            if least > most {
                return Ok(result);
            }
            result = with_space!(&any_space, space => match is_first {
                true => astar(&model, space, &heuristic, work / ASTAR_COST, most, meter),
                false => bfida(&model, space, &heuristic, least..=most, work, meter),
            })?;
            if let SearchResult::Bound(bound) = &mut result {
                *bound = least.max(*bound);
            }
        }
    }
    Ok(result)
}

impl BlockGame {
    /// The cells that the piece covers after each step of the move.
    pub(super) fn cells_entered(&self, position: &Position, next: &BlockMove) -> impl Iterator<Item = Cell> {
        let corners = next.path.iter().scan(position[next.piece], |corner, &direction| {
            *corner = self.size.step(*corner, direction)?;
            Some(*corner)
        });
        corners.flat_map(|corner| self.pieces[next.piece].shape.at(corner))
    }
}
