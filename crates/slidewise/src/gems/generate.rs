//! Gem boards to order, built backwards from the empty board.
//!
//! Each step back pushes runs into the piles, every new run breaking the one before so that they will
//! vanish as a cascade, and then breaks the last with a swap. The solver proves that no step has a short cut.

use rand::{Rng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{EMPTY, GemBoard, GemGame, GemMove, STONE, board::check_size, solve};
use crate::{
    error::Error,
    grid::{Cell, Direction, Size},
    rules::{EventLog, Rules},
    search::{Aim, Budget, Deliver, Interval, Order, Shortfall, Stop},
    settings::RuleSet,
};

const COLOURS: &str = "123456789abcdefghijklmnopqrstuvwxyz";
const DEFAULT_COLOURS: usize = 3;
const DEFAULT_LENGTH: usize = 3;
/// The random choices that are tried at each stage before the one before it is made again.
const TRIES: usize = 40;

/// A run that is to vanish.
#[derive(Clone, Copy)]
struct PlannedRun {
    colour: char,
    length: usize,
}

pub(crate) fn generate(order: &Order, budget: &Budget, deliver: Deliver<GemGame>) -> Result<(), Shortfall> {
    let refuse = |error: Error| Shortfall::Refused(error.cause);
    let rules = order.rules.unwrap_or(RuleSet::GemSquares);
    let size = order.size.unwrap_or(if rules == RuleSet::Panel { Size::new(12, 6) } else { Size::new(8, 8) });
    check_size(size).map_err(refuse)?;
    let empty = GemGame::new(size, &vec![EMPTY; size.area()], rules).map_err(refuse)?;
    let mut builder = ReverseBuilder::new(empty, order, budget).map_err(Shortfall::Refused)?;
    if order.count == 0 {
        return Ok(());
    }
    loop {
        budget.check()?;
        let plan = builder.plan();
        if let Some(board) = builder.build(&plan)?
            && deliver(GemGame::new(size, &board, rules).map_err(refuse)?, Some(plan.len())).is_break()
        {
            return Ok(());
        }
    }
}

struct ReverseBuilder<'a> {
    empty: GemGame,
    colours: usize,
    lengths: Interval,
    gems: Option<Interval>,
    stones: Option<Interval>,
    rng: ChaCha8Rng,
    budget: &'a Budget,
}

impl<'a> ReverseBuilder<'a> {
    fn new(empty: GemGame, order: &Order, budget: &'a Budget) -> Result<Self, String> {
        let (size, colours) = (empty.size, order.colours.unwrap_or(DEFAULT_COLOURS));
        let lengths = order.length.unwrap_or(DEFAULT_LENGTH.into());
        let cells = size.area().saturating_sub(order.walls.map_or(0, |stones| stones.most));
        let room = order.pieces.map_or(usize::MAX, |gems| gems.most).min(cells);
        let longest = if empty.rules == RuleSet::Quest { room / 3 } else { usize::MAX };
        if lengths.most == 0 {
            Err("only an empty board has the length 0".into())
        } else if !(1..=COLOURS.len()).contains(&colours) {
            Err(format!("there can be 1 to {} colours, not {colours}", COLOURS.len()))
        } else if size.rows.max(size.columns) < 3 || size.area() == 3 {
            Err(format!("a {size} board has no room to make a run of three"))
        } else if order.pieces.is_some_and(|gems| gems.least > cells) {
            Err(format!("a {size} board holds only {cells} gems"))
        } else if 3 * colours > room {
            Err(format!("{colours} colours need {} gems, but there is room for only {room}", 3 * colours))
        } else if lengths.least > longest {
            Err(format!("each quest swap clears three gems, so {room} gems last for at most {longest}"))
        } else {
            // The longest of a wide range may not exist, and would take all the time.
            let least = lengths.least.max(1);
            let lengths = Interval::new(least, lengths.most.min(longest).min(least.saturating_add(4)));
            let gems = order.pieces.map(|gems| Interval::new(gems.least.max(3 * colours), room));
            Ok(Self { empty, colours, lengths, gems, stones: order.walls, rng: order.rng(0), budget })
        }
    }

    fn between(&mut self, least: usize, most: usize) -> usize {
        self.rng.random_range(least as u64..=most as u64) as usize
    }

    /// The runs that each swap clears, from the last swap to the first.
    fn plan(&mut self) -> Vec<Vec<PlannedRun>> {
        let room = self.empty.size.area() - self.stones.map_or(0, |stones| stones.most);
        let length = self.between(self.lengths.least, self.lengths.most);
        let clearing = if self.empty.rules == RuleSet::Quest { length } else { 1 };
        let gems = match self.gems {
            Some(gems) => self.between(gems.least.max(3 * clearing), gems.most),
            None => {
                // A run for each colour and each swap that must clear one, and two for every three swaps.
                let usual = self.colours.max(clearing).max(length * 2 / 3);
                (3 * usual).saturating_add(self.between(0, 4)).min(room)
            }
        };
        let colours = COLOURS[..self.colours].chars().cycle().take(gems / 3);
        let mut runs: Vec<PlannedRun> = colours.map(|colour| PlannedRun { colour, length: 3 }).collect();
        for _ in 0..gems % 3 {
            runs[self.between(0, gems / 3 - 1)].length += 1;
        }
        runs.shuffle(&mut self.rng);
        // No proof gets anywhere near this many swaps, so the time limit ends such an order.
        let mut plan = vec![Vec::new(); length.min(1 << 16)];
        for (index, run) in runs.into_iter().enumerate() {
            let swap = if index < clearing { index } else { self.between(0, plan.len() - 1) };
            plan[swap].push(run);
        }
        plan
    }

    /// The board at the end. Its stones lie together, so that the gems come to lie among them.
    fn cleared(&mut self) -> GemBoard {
        let (size, mut board) = (self.empty.size, self.empty.start.clone());
        for _ in 0..self.stones.map_or(0, |stones| self.between(stones.least, stones.most)) {
            let column = self.between(size.columns / 4, size.columns * 3 / 4);
            let mut floor =
                (column..column + size.columns).map(|column| Cell::new(size.rows - 1, column % size.columns));
            floor.find_map(|cell| insert(size, &mut board, cell, STONE));
        }
        board
    }

    fn build(&mut self, plan: &[Vec<PlannedRun>]) -> Result<Option<GemBoard>, Stop> {
        let mut board = self.cleared();
        'swaps: for (done, runs) in plan.iter().enumerate() {
            for _ in 0..TRIES {
                self.budget.check()?;
                if let Some(before) = self.step_back(&board, runs)
                    && !self.clears_within(&before, done)?
                {
                    board = before;
                    continue 'swaps;
                }
            }
            return Ok(None);
        }
        Ok(Some(board))
    }

    fn clears_within(&self, board: &GemBoard, max_moves: usize) -> Result<bool, Stop> {
        let game = self.empty.restarted(board.clone());
        Ok(solve(&game, Aim { max_moves, ..Aim::OPTIMAL }, self.budget).length()?.is_some())
    }

    /// A board at rest that one swap turns into `after`, clearing these runs.
    fn step_back(&mut self, after: &GemBoard, runs: &[PlannedRun]) -> Option<GemBoard> {
        let mut board = after.clone();
        for &run in runs {
            board = (0..TRIES).find_map(|_| self.push_in(&board, run))?;
        }
        let swaps_of = |cell| Direction::ALL.map(|direction| GemMove { cell, direction });
        let mut swaps: Vec<GemMove> = self.anchors(&board).into_iter().flat_map(swaps_of).collect();
        swaps.shuffle(&mut self.rng);
        swaps.into_iter().find_map(|swap| {
            let (before, swap) = self.unswap(&board, swap)?;
            GemGame::new(self.empty.size, &before, self.empty.rules).ok()?;
            // Until the colour 1 is in, a game of its own could take the other digits for wildcards.
            let (game, mut replayed) = (&self.empty, before.clone());
            game.play(&mut replayed, &swap, &mut EventLog::off()).ok()?;
            (replayed == *after && !game.has_runs(&before)).then_some(before)
        })
    }

    /// A board and a swap that may lead to this board. A gem on top of its pile may have dropped there.
    fn unswap(&mut self, board: &GemBoard, swap: GemMove) -> Option<(GemBoard, GemMove)> {
        let (size, mut before) = (self.empty.size, board.clone());
        let other = size.step(swap.cell, swap.direction)?;
        let is_top =
            size.step(swap.cell, Direction::Up).is_none_or(|above| board[size.index(above)] == EMPTY);
        if is_top && !swap.direction.is_vertical() && self.rng.random() {
            let gem = std::mem::replace(&mut before[size.index(swap.cell)], EMPTY);
            let cell = Cell::new(self.between(other.row.saturating_sub(2), other.row), other.column);
            insert(size, &mut before, cell, gem)?;
            return Some((before, GemMove { cell, direction: swap.direction.opposite() }));
        }
        before.swap(size.index(swap.cell), size.index(other));
        Some((before, swap))
    }

    /// The run that is to be broken, or else all the gems.
    fn anchors(&self, board: &GemBoard) -> Vec<Cell> {
        let (size, run) = (self.empty.size, self.empty.doomed(board));
        let gems = size.cells().filter(|&cell| board[size.index(cell)] != EMPTY);
        if run.is_empty() { gems.collect() } else { run }
    }

    /// The board with the run somewhere, if it is then the only one.
    fn push_in(&mut self, board: &GemBoard, run: PlannedRun) -> Option<GemBoard> {
        let size = self.empty.size;
        let (first, direction) = self.place(board, run);
        let line = std::iter::successors(Some(first), |&cell| size.step(cell, direction));
        let mut cells: Vec<Cell> = line.take(run.length).collect();
        let mut board = board.clone();
        cells.iter().try_for_each(|&cell| insert(size, &mut board, cell, run.colour))?;
        cells.sort();
        (cells.len() == run.length && self.empty.doomed(&board) == cells).then_some(board)
    }

    /// Where a run might begin, and its way: through the run that it must break, or else by the other gems.
    fn place(&mut self, board: &GemBoard, run: PlannedRun) -> (Cell, Direction) {
        let size = self.empty.size;
        let anchors = self.anchors(board);
        let anchor = match anchors.len() {
            0 => Cell::new(size.rows - 1, self.between(size.columns / 4, size.columns * 3 / 4)),
            count => anchors[self.between(0, count - 1)],
        };
        let row = self.between(anchor.row, size.rows - 1);
        let (direction, reach) =
            if self.rng.random() { (Direction::Right, run.length) } else { (Direction::Up, 1) };
        let column =
            self.between(anchor.column.saturating_sub(reach), (anchor.column + 1).min(size.columns - 1));
        (Cell::new(row, column), direction)
    }
}

/// Lifts the pile at the cell to put the gem there, unless it would overflow or the gem would float.
fn insert(size: Size, board: &mut GemBoard, cell: Cell, gem: char) -> Option<()> {
    let at = |row| size.index(Cell::new(row, cell.column));
    if board[at(0)] != EMPTY || board.get(at(cell.row + 1)) == Some(&EMPTY) {
        return None;
    }
    (0..cell.row).for_each(|row| board[at(row)] = board[at(row + 1)]);
    board[at(cell.row)] = gem;
    Some(())
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, time::Duration};

    use super::{super::tests::RULE_SETS, *};
    use crate::{search::oracle, settings::Kind};

    fn made(order: &Order) -> Result<Vec<(GemGame, Option<usize>)>, Shortfall> {
        order
            .collect(|deliver| generate(order, &Budget::unlimited().within(Duration::from_secs(60)), deliver))
    }

    #[test]
    fn boards_rest_and_take_exactly_the_swaps_and_colours_asked_for() {
        for rules in RULE_SETS {
            for (length, colours) in [(1, 4), (2, if rules == RuleSet::Quest { 2 } else { 1 }), (3, 2)] {
                let mut order = Order { count: 4, size: Some(Size::new(5, 5)), ..Order::new(Kind::Gems) };
                (order.rules, order.length, order.colours) =
                    (Some(rules), Some(length.into()), Some(colours));
                let games = made(&order).unwrap();
                for (game, claimed) in games {
                    assert_eq!((oracle::shortest_length(&game), claimed), (Some(length), Some(length)));
                    assert_eq!(game.start.iter().collect::<HashSet<_>>().len(), colours + 1);
                    assert!(!game.has_runs(&game.start));
                }
            }
        }
    }

    #[test]
    fn more_colours_than_fit_are_refused() {
        let order = Order { size: Some(Size::new(3, 3)), colours: Some(4), ..Order::new(Kind::Gems) };
        assert!(matches!(made(&order), Err(Shortfall::Refused(_))));
    }
}
