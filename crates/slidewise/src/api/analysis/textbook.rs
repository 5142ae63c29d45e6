//! The solvers that a textbook gives, for the benchmark to measure the real ones against.

use std::{collections::HashSet, time::Duration};

use super::family::Family;
use crate::{
    engine::Engine,
    error::Error,
    game::{Game, with_rules},
    grid::{Cell, Direction},
    puzzle::{Metric, Puzzle},
    search::{Budget, Stop},
    text,
    tiles::Scramble,
};

/// Breadth-first search keeps whole positions, so it ends here to stay within about a gigabyte.
const MAX_POSITIONS: usize = 2_000_000;

impl Engine {
    /// The shortest length by IDA* on the Manhattan distance for distinct tiles in steps, and by
    /// breadth-first search with a hash set for all else. `Ok(None)` if it was not settled in time;
    /// `Ok(Some(None))` if there is no solution.
    #[doc(hidden)]
    pub fn textbook_length(&self, puzzle: &Puzzle, time: Duration) -> Result<Option<Option<usize>>, Error> {
        let (reading, budget) = (text::read(puzzle)?, self.budget().within(time));
        let max_moves = reading.puzzle.max_moves.unwrap_or(usize::MAX);
        let scramble = match &reading.game {
            Game::Tiles(game) if game.metric == Metric::Step => Scramble::of(game),
            _ => None,
        };
        Ok(match scramble {
            Some(start) if !start.is_solvable() => Some(None),
            Some(start) => ida_star(&start, max_moves, &budget).ok(),
            None => with_rules!(&reading.game, rules => breadth_first(rules, max_moves, &budget)).ok(),
        })
    }
}

fn breadth_first<R: Family>(game: &R, max_moves: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
    let (mut seen, mut layer) = (HashSet::from([game.state(game.start())]), vec![game.start().clone()]);
    for length in 0..=max_moves {
        if layer.is_empty() || layer.iter().any(|position| game.is_goal(position)) {
            return Ok((!layer.is_empty()).then_some(length));
        }
        for position in std::mem::take(&mut layer).into_iter().filter(|_| length < max_moves) {
            budget.check()?;
            layer.extend(game.children(&position).into_iter().filter(|child| seen.insert(game.state(child))));
            if seen.len() > MAX_POSITIONS {
                return Err(Stop::Memory);
            }
        }
    }
    Ok(None)
}

struct Korf<'a> {
    homes: Vec<Cell>,
    cells: Vec<Cell>,
    neighbours: Vec<Vec<usize>>,
    nodes: u64,
    budget: &'a Budget,
}

fn ida_star(start: &Scramble, max_moves: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
    let size = start.size;
    let neighbours =
        |cell| Direction::ALL.iter().filter_map(|&way| Some(size.index(size.step(cell, way)?))).collect();
    let homes: Vec<Cell> = start.homes.iter().map(|&home| size.cell(home as usize)).collect();
    let distances = size.cells().zip(&homes).map(|(cell, &home)| cell.distance(home));
    let distance =
        distances.enumerate().filter(|&(cell, _)| cell != start.blank).map(|(_, distance)| distance).sum();
    let mut korf = Korf {
        homes,
        cells: size.cells().collect(),
        neighbours: size.cells().map(neighbours).collect(),
        nodes: 0,
        budget,
    };
    for bound in (distance..=max_moves).step_by(2) {
        if korf.search(start.blank, start.blank, distance, bound)? {
            return Ok(Some(bound));
        }
    }
    Ok(None)
}

impl Korf<'_> {
    fn search(
        &mut self,
        blank: usize,
        previous: usize,
        distance: usize,
        moves_left: usize,
    ) -> Result<bool, Stop> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(1 << 16) {
            self.budget.check()?;
        }
        if distance == 0 {
            return Ok(true);
        }
        for index in 0..self.neighbours[blank].len() {
            let from = self.neighbours[blank][index];
            let home = self.homes[from];
            let after = distance + self.cells[blank].distance(home) - self.cells[from].distance(home);
            if from != previous && after < moves_left {
                self.homes[blank] = home;
                if self.search(from, blank, after, moves_left - 1)? {
                    return Ok(true);
                }
                self.homes[from] = home;
            }
        }
        Ok(false)
    }
}
