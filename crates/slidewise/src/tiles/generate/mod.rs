//! Tile puzzles to order: uniform scrambles, or boards at a given distance from the goal.

mod identity;
mod listed;
#[cfg(test)]
mod tests;
mod walk;

use rand::{Rng, seq::SliceRandom};

pub(crate) use self::identity::{fingerprint, mirror_images};
use super::{BLANK, Layout, Scramble, Tables, TileBoard, TileGame};
use crate::{
    grid::Size,
    rules::Rules,
    search::{Budget, Deliver, Interval, Order, Seen, Shortfall},
    settings::Metric,
};

const DEFAULT_SIZE: Size = Size::new(4, 4);
/// For the solved game, the one in hand, a solver's copies, and the puzzle once it is written.
const BYTES_PER_CELL: usize = 100;

/// Published lengths that no board exceeds when the blank's home is a corner: sides, steps and slides.
const LONGEST: [((usize, usize), usize, usize); 7] = [
    ((3, 4), 53, 33),
    ((2, 6), 80, 41),
    ((2, 7), 108, 52),
    ((3, 5), 84, 84),
    ((2, 8), 140, 140),
    ((4, 4), 80, 43),
    ((5, 5), 208, 109),
];

/// `drawn` is the solved game, if the goal has no name. It returns early if it has offered every such board.
pub(crate) fn generate(
    order: &Order,
    drawn: Option<&TileGame>,
    tables: &Tables,
    budget: &Budget,
    deliver: Deliver<TileGame>,
) -> Result<(), Shortfall> {
    let _room = budget.memory.reserve(order.size.unwrap_or(DEFAULT_SIZE).area() * BYTES_PER_CELL)?;
    let solved = drawn.cloned().map_or_else(|| solved_game(order), Ok)?;
    if solved.size.area() == 1
        || (order.blank_home && (solved.size.is_corridor() || solved.labels.len() == 2))
    {
        return Err(Shortfall::Refused(format!("the only such {} board is the solved one", solved.size)));
    }
    let Some(asked) = order.length else { return scramble(&solved, order, budget, deliver) };
    let longest = longest(&solved);
    let lengths = possible_lengths(&solved, order, asked, longest)?;
    let mut take = |board, length| deliver(solved.restarted(board), Some(length));
    listed::generate(&solved, order, lengths, longest, budget, &mut take)
        .unwrap_or_else(|| walk::generate(&solved, order, lengths, tables, budget, deliver))
}

fn solved_game(order: &Order) -> Result<TileGame, Shortfall> {
    let size = order.size.unwrap_or(DEFAULT_SIZE);
    let layout = order.goal.as_deref().map_or(Ok(Layout::Standard), crate::settings::named);
    let goal = layout.map_err(|error| Shortfall::Refused(format!("the goal {error}")))?.tiles(size);
    TileGame::numbered(size, goal.clone(), &goal, order.metric.unwrap_or(Metric::Step))
        .map_err(|flaw| Shortfall::Refused(flaw.cause))
}

/// A length that no board exceeds, where one is known.
fn longest(solved: &TileGame) -> Option<usize> {
    let (Size { rows, columns }, home) = (solved.size, solved.start.blank);
    let &(_, steps, slides) =
        LONGEST.iter().find(|known| known.0 == (rows.min(columns), rows.max(columns)))?;
    let to_corner = home.row.min(rows - 1 - home.row) + home.column.min(columns - 1 - home.column);
    Some(to_corner + if solved.metric == Metric::Step { steps } else { slides })
}

fn possible_lengths(
    solved: &TileGame,
    order: &Order,
    asked: Interval,
    longest: Option<usize>,
) -> Result<Interval, Shortfall> {
    let (least, most) = (asked.least.max(1), asked.most.min(longest.unwrap_or(usize::MAX)));
    let refusal = if asked.most == 0 {
        "only the solved board has the length 0".to_owned()
    } else if least > most {
        format!("no {} board takes more than {most} moves in the {} metric", solved.size, solved.metric)
    } else if order.blank_home && solved.metric == Metric::Step && least == most && least % 2 == 1 {
        "a blank that starts at home takes an even number of steps to return".to_owned()
    } else {
        return Ok(Interval::new(least, most));
    };
    Err(Shortfall::Refused(refusal))
}

fn scramble(
    solved: &TileGame,
    order: &Order,
    budget: &Budget,
    deliver: Deliver<TileGame>,
) -> Result<(), Shortfall> {
    let (mut rng, mut drawn, all) =
        (order.rng(0), Seen::new(&budget.memory)?, scrambles(solved, order.blank_home));
    let is_distinct = order.distinct || order.is_sifted;
    if is_distinct && all < order.count as f64 {
        return Err(Shortfall::Refused(format!("there are only {all} such {} boards", solved.size)));
    }
    while order.count > 0 && (drawn.len() as f64) < all {
        budget.check()?;
        let game = draw(solved, order.blank_home, &mut rng);
        let is_new = game.start != solved.start && (!is_distinct || drawn.insert(fingerprint(&game), ())?.1);
        if is_new && deliver(game, None).is_break() {
            break;
        }
    }
    Ok(())
}

/// How many solvable boards there are besides the solved one. It is exact wherever all of them could be drawn.
fn scrambles(solved: &TileGame, blank_home: bool) -> f64 {
    let (mut orders, mut placed) = (1.0, 0.0);
    for &equals in solved.supply()[1..].iter().filter(|_| !solved.size.is_corridor()) {
        for nth in 1..=equals {
            placed += 1.0;
            orders = orders * placed / f64::from(nth);
        }
    }
    let solvable = if solved.has_one_goal() { (orders / 2.0).max(1.0) } else { orders };
    solvable * if blank_home { 1.0 } else { solved.size.area() as f64 } - 1.0
}

/// Every solvable board is equally likely.
fn draw(solved: &TileGame, blank_home: bool, rng: &mut impl Rng) -> TileGame {
    let size = solved.size;
    let mut tiles: Vec<_> = solved.start.tiles.iter().copied().filter(|&tile| tile != BLANK).collect();
    if !size.is_corridor() {
        tiles.shuffle(rng);
    }
    let home = size.index(solved.start.blank);
    let blank = if blank_home { home } else { rng.random_range(0..size.area() as u32) as usize };
    tiles.insert(blank, BLANK);
    let mut game = solved.restarted(TileBoard { tiles, blank: size.cell(blank) });
    if Scramble::of(&game).is_some_and(|scramble| !scramble.is_solvable()) {
        // Swapping the first two tiles pairs each unsolvable board with one solvable board.
        game.start.tiles.swap(usize::from(blank == 0), 1 + usize::from(blank <= 1));
    }
    game
}
