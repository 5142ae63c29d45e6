//! Where all boards of the wanted lengths can be listed, they are drawn from the list. Then it is also known
//! when there are too few.

use std::ops::ControlFlow;

use rand::{Rng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    rules::Rules,
    search::{Budget, Graph, Interval, List, Order, Shortfall, Stop},
    settings::Metric,
    tiles::{TileBoard, TileGame, census::TwoBitBfs},
};

/// The cells of all the boards that a search from the goal may hold.
const MAX_CELLS_NEAR_GOAL: f64 = 4e6;
const BOARDS_PER_CHECK: usize = 1024;

/// Takes a board and its length.
type Take<'a> = &'a mut dyn FnMut(TileBoard, usize) -> ControlFlow<()>;

/// Hands over the order's boards. `None` if there are too many to list.
pub(super) fn generate(
    solved: &TileGame,
    order: &Order,
    lengths: Interval,
    longest: Option<usize>,
    budget: &Budget,
    take: Take,
) -> Option<Result<(), Shortfall>> {
    let (size, area) = (solved.size, solved.size.area());
    // A little above the branching factor of the usual boards.
    let branching = if solved.metric == Metric::Step { 2.4 } else { size.rows.max(size.columns) as f64 };
    let is_near = branching.powf(lengths.most as f64) * area as f64 <= MAX_CELLS_NEAR_GOAL;
    // Listing twelve cells takes seconds, which pays only for the longest boards: they are too rare to meet.
    let is_rare =
        solved.has_one_goal() && area == 12 && longest.is_some_and(|longest| lengths.least * 8 > longest * 7);
    let found = if is_near || size.is_corridor() || (area <= 10 && !solved.has_one_goal()) {
        near_goal(solved, order, lengths, budget, take)
    } else if area <= 10 || is_rare {
        anywhere(solved, order, lengths, budget, take)
    } else {
        return None;
    };
    let blank = if order.blank_home { " with the blank at home" } else { "" };
    let length = format!("the length {} in the {} metric", order.length.unwrap_or(lengths), solved.metric);
    Some(match found {
        Err(stop) => Err(stop.into()),
        Ok(0) => Err(Shortfall::Refused(format!("no {size} board{blank} has {length}"))),
        Ok(found) if found < order.count as u64 && !order.spread => {
            Err(Shortfall::Refused(format!("of the {size} boards{blank}, only {found} can have {length}")))
        }
        Ok(_) => Ok(()),
    })
}

fn near_goal(
    solved: &TileGame,
    order: &Order,
    lengths: Interval,
    budget: &Budget,
    take: Take,
) -> Result<u64, Stop> {
    let mut graph = Graph::new(solved.start.clone(), size_of_val(&*solved.start.tiles), budget)?;
    graph
        .explore(lengths.most, budget, |board, add| solved.children(board).try_for_each(add))
        .map_err(|unfinished| unfinished.stop())?;
    let mut reservoir = Reservoir::new(order, budget)?;
    for number in graph.numbers().filter(|&number| lengths.contains(graph.depth(number))) {
        if !order.blank_home || graph.state(number).blank == solved.start.blank {
            reservoir.offer(number)?;
        }
    }
    reservoir.hand_over(budget, |&number| take(graph.state(number).clone(), graph.depth(number)))
}

fn anywhere(
    solved: &TileGame,
    order: &Order,
    lengths: Interval,
    budget: &Budget,
    take: Take,
) -> Result<u64, Stop> {
    let goal: Vec<_> = solved.start.tiles.iter().copied().map(Some).collect();
    let mut bfs = TwoBitBfs::new(solved, &goal, budget)?;
    let (home, mut reservoir) = (bfs.number(&solved.start).0, Reservoir::new(order, budget)?);
    for length in 1..=lengths.most {
        if bfs.expand_layer(length - 1, budget)? == 0 {
            break;
        }
        if lengths.contains(length) {
            let mut fitting = bfs.layer(length).filter(|&(place, _)| !order.blank_home || place == home);
            fitting.try_for_each(|number| reservoir.offer((number, length)))?;
        }
    }
    reservoir.hand_over(budget, |&(number, length)| take(bfs.board(number), length))
}

/// A uniform sample of items that come one at a time.
struct Reservoir<T> {
    kept: List<T>,
    size: usize,
    /// With fewer, it hands over none.
    least: usize,
    offered: u64,
    rng: ChaCha8Rng,
}

impl<T> Reservoir<T> {
    fn new(order: &Order, budget: &Budget) -> Result<Self, Stop> {
        let size = if order.is_sifted && order.count > 0 { usize::MAX } else { order.count };
        let least = if order.spread { 0 } else { order.count };
        Ok(Self { kept: List::new(&budget.memory)?, size, least, offered: 0, rng: order.rng(0) })
    }

    fn offer(&mut self, item: T) -> Result<(), Stop> {
        self.offered += 1;
        if self.kept.len() < self.size {
            return self.kept.push(item);
        }
        let slot = self.rng.random_range(0..self.offered);
        if slot < self.size as u64 {
            self.kept[slot as usize] = item;
        }
        Ok(())
    }

    /// Hands over the sample in a random order, unless it is too small. Gives the number that it was drawn from.
    fn hand_over(
        mut self,
        budget: &Budget,
        mut take: impl FnMut(&T) -> ControlFlow<()>,
    ) -> Result<u64, Stop> {
        if self.kept.len() >= self.least {
            self.kept.shuffle(&mut self.rng);
            for (index, item) in self.kept.iter().enumerate() {
                budget.check_every(BOARDS_PER_CHECK, index)?;
                if take(item).is_break() {
                    break;
                }
            }
        }
        Ok(self.offered)
    }
}
