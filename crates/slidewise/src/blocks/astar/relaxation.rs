//! Solves a puzzle by way of easier ones, from which most pieces are missing.
//!
//! The easier puzzle's optimum is a lower bound. If its solution keeps clear of the missing pieces, or
//! another as short does, that is the optimum; otherwise the pieces that were hit are put back.
//! Pieces far from the action are thus never moved at all, however many positions they could take.

use std::ops::RangeInclusive;

use super::{best_first::astar, bfida::bfida};
use crate::{
    blocks::{
        BlockGame, BlockMove, Position,
        heuristic::Estimate,
        meter::Meter,
        model::Model,
        packed::{Detail, Packed, with_space},
    },
    grid::Cell,
    rules::{EventLog, Rules},
    search::{Finding, Stop},
};

/// A child costs A* about this many times what it costs a breadth-first search.
const GUIDED_COST: u64 = 16;
/// The largest that the estimate's tables may be together.
const MOST_ENTRIES: u64 = 1 << 24;

pub(in crate::blocks) struct Relaxation<'a> {
    game: &'a BlockGame,
    is_kept: Vec<bool>,
    lower_bound: usize,
}

impl<'a> Relaxation<'a> {
    /// Starts with the pieces that could meet the goal, and those that never move.
    pub fn new(model: &Model<'a>) -> Self {
        let mut is_kept = vec![true; model.game.pieces.len()];
        for class in &model.classes {
            let is_wanted = class.slots.clone().any(|slot| model.stand(slot).wanted);
            class.pieces.iter().for_each(|&piece| is_kept[piece] = is_wanted);
        }
        Self { game: model.game, is_kept, lower_bound: 0 }
    }

    pub fn kept(&self) -> Vec<usize> {
        (0..self.is_kept.len()).filter(|&piece| self.is_kept[piece]).collect()
    }

    /// Goes on until one of the easier puzzles takes more than `work` children.
    pub fn run(
        &mut self,
        work: u64,
        max_moves: usize,
        meter: &mut Meter,
    ) -> Result<Finding<BlockMove>, Stop> {
        loop {
            let (kept, bounds) = (self.kept(), self.lower_bound..=max_moves);
            let easier = self.game.with_only(&kept);
            let moves = match attempt(&easier, bounds, work, meter)? {
                Finding::Shortest(moves) => moves,
                Finding::Bound(bound) => {
                    self.lower_bound = self.lower_bound.max(bound);
                    return Ok(Finding::Bound(self.lower_bound));
                }
                Finding::Exhausted => return Ok(Finding::Exhausted),
            };
            self.lower_bound = moves.len();
            meter.raise(moves.len());
            let hit = self.hit(&easier, &moves);
            if hit.is_empty() {
                let renumbered = moves.into_iter().map(|next| BlockMove { piece: kept[next.piece], ..next });
                return Ok(Finding::Shortest(renumbered.collect()));
            }
            let mut pinned = self.game.clone();
            pinned.pieces.iter_mut().zip(&self.is_kept).for_each(|(piece, is_kept)| piece.fixed |= !is_kept);
            if let Finding::Shortest(moves) =
                attempt(&pinned, moves.len()..=moves.len(), work, &mut meter.aside())?
            {
                return Ok(Finding::Shortest(moves));
            }
            hit.into_iter().for_each(|piece| self.is_kept[piece] = true);
        }
    }

    /// The missing pieces that are in the way of an easier puzzle's moves.
    fn hit(&self, easier: &BlockGame, moves: &[BlockMove]) -> Vec<usize> {
        let (occupants, mut position) = (self.game.occupants(&self.game.start), easier.start.clone());
        let mut hit = Vec::new();
        for next in moves {
            let entered =
                easier.cells_entered(&position, next).filter_map(|cell| occupants[easier.size.index(cell)]);
            hit.extend(entered.filter(|&piece| !self.is_kept[piece]));
            let _ = easier.play(&mut position, next, &mut EventLog::off());
        }
        hit
    }
}

/// Looks for a shortest solution, whose length is at least the first of `bounds` and is of no use beyond the last.
fn attempt(
    game: &BlockGame,
    bounds: RangeInclusive<usize>,
    work: u64,
    meter: &mut Meter,
) -> Result<Finding<BlockMove>, Stop> {
    let model = Model::new(game);
    meter.budget.check()?;
    if model.obstruction().is_some() {
        return Ok(Finding::Exhausted);
    }
    let packed = Packed::new(&model, Detail::Needed, &meter.budget.memory)?;
    let (least, most) = bounds.into_inner();
    let mut finding = Finding::Bound(least);
    // Most of the easier puzzles need no more than small tables and little work.
    for work in [work / 64, work] {
        let estimate = Estimate::with_patterns(&model, (work / 4).min(MOST_ENTRIES) as usize, meter)?;
        for is_first in [true, false] {
            let Finding::Bound(least) = finding else { return Ok(finding) };
            if least > most {
                return Ok(finding);
            }
            finding = with_space!(&packed, space => match is_first {
                true => astar(&model, space, &estimate, work / GUIDED_COST, most, meter),
                false => bfida(&model, space, &estimate, least..=most, work, meter),
            })?;
            if let Finding::Bound(bound) = &mut finding {
                *bound = least.max(*bound);
            }
        }
    }
    Ok(finding)
}

impl BlockGame {
    /// The cells that the piece covers after each step of the move.
    pub(in crate::blocks) fn cells_entered(
        &self,
        position: &Position,
        next: &BlockMove,
    ) -> impl Iterator<Item = Cell> {
        let corners = next.path.iter().scan(position[next.piece], |corner, &direction| {
            *corner = self.size.step(*corner, direction)?;
            Some(*corner)
        });
        corners.flat_map(|corner| self.pieces[next.piece].shape.at(corner))
    }
}
