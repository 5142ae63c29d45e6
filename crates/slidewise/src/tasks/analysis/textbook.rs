//! The solvers that a textbook gives, for the benchmark to measure the real ones against.

use std::{collections::HashSet, time::Duration};

use crate::{
    engine::Engine,
    error::Error,
    game::{Family, Game, with_rules},
    grid::{Cell, Direction},
    rules::Rules,
    search::{Budget, Stop},
    settings::Metric,
    tiles::Scramble,
};

/// Breadth-first search keeps whole positions, so it ends here to stay within about a gigabyte.
const MAX_POSITIONS: usize = 2_000_000;

impl Engine {
    /// The shortest length by IDA* on the Manhattan distance for distinct tiles in steps, and by
    /// breadth-first search with a hash set for all else. `None` if there is no solution.
    ///
    /// # Errors
    /// When it was not settled in time.
    #[doc(hidden)]
    pub fn textbook_length(&self, game: &Game, time: Duration) -> Result<Option<usize>, Error> {
        let (max_moves, budget) = (game.moves_left().unwrap_or(usize::MAX), self.budget().within(time));
        let scramble = match &game.family {
            Family::Tiles(game) if game.metric == Metric::Step => Scramble::of(game),
            _ => None,
        };
        match scramble {
            Some(start) if !start.is_solvable() => Ok(None),
            Some(start) => ida_star(&start, max_moves, &budget),
            None => with_rules!(&game.family, rules => breadth_first(rules, max_moves, &budget)),
        }
        .map_err(|stop| Error::limit(stop.reason()))
    }
}

fn breadth_first<R: Rules>(game: &R, max_moves: usize, budget: &Budget) -> Result<Option<usize>, Stop> {
    let (mut seen, mut layer) = (HashSet::from([game.state(game.start())]), vec![game.start().clone()]);
    for length in 0..=max_moves {
        if layer.is_empty() || layer.iter().any(|position| game.is_goal(position)) {
            return Ok((!layer.is_empty()).then_some(length));
        }
        for position in std::mem::take(&mut layer).into_iter().filter(|_| length < max_moves) {
            budget.check()?;
            layer.extend(game.children(&position).filter(|child| seen.insert(game.state(child))));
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
