//! Solves a puzzle by way of easier ones, from which most pieces are missing.
//!
//! The easier puzzle's optimum is a lower bound. If its solution keeps clear of the missing pieces, or
//! another as short does, that is the optimum; otherwise the pieces that were hit are put back.
//! Pieces far from the action are thus never moved at all, however many positions they could take.

use super::{
    Game, Goal, Move, Position,
    breadth::{Finding, sweep},
    guided,
    meter::Meter,
    model::Model,
    packed::{Detail, Packed, with_space},
};
use crate::{
    grid::Cell,
    rules::{Record, Rules},
    search::Stop,
};

/// A child costs A* about this many times what it costs a breadth-first search.
const GUIDED_COST: u64 = 16;

pub(super) struct Relaxation<'a> {
    game: &'a Game,
    is_kept: Vec<bool>,
}

impl<'a> Relaxation<'a> {
    /// Starts with the pieces that could meet the goal, and those that never move.
    pub fn new(model: &Model<'a>) -> Self {
        let mut is_kept = vec![true; model.game.pieces.len()];
        for class in &model.classes {
            let is_wanted = class.slots.clone().any(|slot| model.stand(slot).wanted);
            class.pieces.iter().for_each(|&piece| is_kept[piece] = is_wanted);
        }
        Self { game: model.game, is_kept }
    }

    pub fn kept(&self) -> Vec<usize> {
        (0..self.is_kept.len()).filter(|&piece| self.is_kept[piece]).collect()
    }

    /// Goes on until one of the easier puzzles takes more than `work` children.
    pub fn run(&mut self, work: u64, max_moves: usize, meter: &mut Meter) -> Result<Finding, Stop> {
        loop {
            let kept = self.kept();
            let is_whole = kept.len() == self.is_kept.len();
            let mut moves = match attempt(&self.game.with_only(&kept), !is_whole, work, max_moves, meter)? {
                Finding::Shortest(moves) => moves,
                other => return Ok(other),
            };
            meter.raise(moves.len());
            moves.iter_mut().for_each(|next| next.piece = kept[next.piece]);
            let hit = self.first_hit(&moves);
            if hit.is_empty() {
                return Ok(Finding::Shortest(moves));
            }
            let mut pinned = self.game.clone();
            pinned.pieces.iter_mut().zip(&self.is_kept).for_each(|(piece, is_kept)| piece.fixed |= !is_kept);
            if let Finding::Shortest(moves) = attempt(&pinned, true, work, moves.len(), &mut meter.aside())? {
                return Ok(Finding::Shortest(moves));
            }
            hit.into_iter().for_each(|piece| self.is_kept[piece] = true);
        }
    }

    /// The missing pieces that are in the way of the first move that they make illegal.
    fn first_hit(&self, moves: &[Move]) -> Vec<usize> {
        let game = self.game;
        let mut position = game.start.clone();
        let Some(stopped) =
            moves.iter().find(|next| game.play(&mut position, next, &mut Record::off()).is_err())
        else {
            return Vec::new();
        };
        let occupants = game.occupants(&position);
        let cells = game.cells_entered(&position, stopped);
        cells
            .filter_map(|cell| occupants[game.size.index(cell)])
            .filter(|&piece| !self.is_kept[piece])
            .collect()
    }
}

/// Tries A*, and then breadth-first search if `may_sweep`.
fn attempt(
    game: &Game,
    may_sweep: bool,
    work: u64,
    max_moves: usize,
    meter: &mut Meter,
) -> Result<Finding, Stop> {
    let (model, memory) = (Model::new(game), &meter.budget.memory);
    meter.budget.check()?;
    if model.obstruction().is_some() {
        return Ok(Finding::Nothing);
    }
    let packed = Packed::new(&model, Detail::Needed, memory)?;
    let mut guided =
        |work| with_space!(&packed, space => guided::shortest(&model, space, work, max_moves, meter));
    match guided(work / GUIDED_COST) {
        Ok(Finding::Bound(bound)) if bound > max_moves || !may_sweep => Ok(Finding::Bound(bound)),
        Ok(Finding::Bound(_)) | Err(Stop::Memory) if may_sweep => {
            sweep(&model, &packed, memory)?.run(work, max_moves, meter)
        }
        other => other,
    }
}

impl Game {
    /// The cells that the piece covers after each step of the move.
    pub(super) fn cells_entered(&self, position: &Position, next: &Move) -> impl Iterator<Item = Cell> {
        let corners = next.path.iter().scan(position[next.piece], |corner, &direction| {
            *corner = self.size.step(*corner, direction)?;
            Some(*corner)
        });
        corners.flat_map(|corner| self.pieces[next.piece].shape.at(corner))
    }

    /// The game with only these pieces, which include the target.
    pub(super) fn with_only(&self, kept: &[usize]) -> Self {
        let mut game = self.clone();
        game.pieces = kept.iter().map(|&piece| self.pieces[piece].clone()).collect();
        game.start = kept.iter().map(|&piece| self.start[piece]).collect();
        if let Goal::Exit { target, .. } = &mut game.goal {
            *target = kept.partition_point(|piece| piece < target);
        }
        game
    }
}
