//! The shortest solution of a loose goal that few enough arrangements meet: each is an ordinary puzzle.

use std::{cmp::Reverse, collections::BinaryHeap, ops::ControlFlow};

use super::magic;
use crate::{
    search::{Budget, Outcome, Stop, Verdict},
    settings::Metric,
    tiles::{Scramble, Tables, Tile, TileGame, TileGoal, TileMove, ida},
};

/// The most ways to give the tiles homes in one pattern, and in all magic squares together.
const MOST_WAYS: usize = 5040;
const MOST_TARGETS: usize = 20_000;
/// The most cells in all targets together.
const MOST_CELLS: usize = 1 << 21;

/// Every way to give the tiles homes that meet the goal and can be reached, unless there are too many.
pub(super) fn list(game: &TileGame, budget: &Budget) -> Result<Option<Vec<Scramble>>, Stop> {
    let (mut targets, mut is_whole) = (Vec::new(), true);
    let mut add = |pattern: &[Option<Tile>]| {
        let ways = count_ways(game, pattern);
        is_whole = ways <= MOST_WAYS.min(MOST_CELLS / pattern.len()).max(4) && targets.len() < MOST_TARGETS;
        if !is_whole {
            return ControlFlow::Break(());
        }
        add_ways(game, pattern, &mut targets);
        ControlFlow::Continue(())
    };
    match &game.goal {
        TileGoal::Pattern(pattern) => drop(add(pattern)),
        TileGoal::Magic(_) if game.size.rows > magic::LISTED => return Ok(None),
        TileGoal::Magic(numbers) => magic::each_square(game, numbers, budget, add)?,
    }
    Ok(is_whole.then_some(targets))
}

fn count_ways(game: &TileGame, pattern: &[Option<Tile>]) -> usize {
    let (mut supply, mut open) = (game.supply(), 0);
    let mut choices = |wanted: &Option<Tile>| match *wanted {
        Some(tile) => {
            supply[tile as usize] -= 1;
            supply[tile as usize] as usize + 1
        }
        None => {
            open += 1;
            open
        }
    };
    pattern.iter().fold(1, |ways: usize, wanted| ways.saturating_mul(choices(wanted)))
}

fn add_ways(game: &TileGame, pattern: &[Option<Tile>], targets: &mut Vec<Scramble>) {
    let (supply, tiles) = (game.supply(), &game.start.tiles);
    let (mut only_home, mut vacant) = (vec![None; supply.len()], Vec::new());
    for (home, &wanted) in (0..).zip(pattern) {
        match wanted {
            Some(tile) if supply[tile as usize] == 1 => only_home[tile as usize] = Some(home),
            _ => vacant.push(home),
        }
    }
    // Open cells choose last, so that they never take a tile that another cell needs.
    vacant.sort_by_key(|&home| pattern[home as usize].is_none());
    let mut waiting: Vec<usize> =
        (0..tiles.len()).filter(|&cell| only_home[tiles[cell] as usize].is_none()).collect();
    let homes = tiles.iter().map(|&tile| only_home[tile as usize].unwrap_or(0)).collect();
    let mut scramble = Scramble { size: game.size, homes, blank: game.size.index(game.start.blank) };
    let fits = |cell: usize, home: u32| pattern[home as usize].is_none_or(|wanted| wanted == tiles[cell]);
    fill(&mut scramble, &vacant, &mut waiting, &fits, targets);
}

/// Gives the `vacant` homes to the tiles on the `waiting` cells, in every way.
fn fill(
    scramble: &mut Scramble,
    vacant: &[u32],
    waiting: &mut [usize],
    fits: &dyn Fn(usize, u32) -> bool,
    targets: &mut Vec<Scramble>,
) {
    let Some((&home, later)) = vacant.split_first() else {
        return targets.extend(scramble.is_solvable().then(|| scramble.clone()));
    };
    for choice in 0..waiting.len() {
        if fits(waiting[choice], home) {
            scramble.homes[waiting[choice]] = home;
            waiting.swap(0, choice);
            fill(scramble, later, &mut waiting[1..], fits, targets);
            waiting.swap(0, choice);
        }
    }
}

/// Always searches the target with the least lower bound, and only as far as the next one's.
pub(super) fn solve(
    targets: &[Scramble],
    metric: Metric,
    max_moves: usize,
    tables: &Tables,
    budget: &Budget,
) -> Outcome<TileMove> {
    let at_least = |target: &Scramble, moves: usize| match (metric, target.distance()) {
        // Each step changes the distance by one.
        (Metric::Step, distance) => distance + moves.saturating_sub(distance).next_multiple_of(2),
        (_, distance) => moves.max(distance.div_ceil(target.size.rows.max(target.size.columns) - 1)),
    };
    let mut queue: BinaryHeap<_> =
        targets.iter().enumerate().map(|(number, target)| Reverse((at_least(target, 0), number))).collect();
    while let Some(Reverse((bound, number))) = queue.pop().filter(|least| least.0.0 <= max_moves) {
        let limit = queue.peek().map_or(max_moves, |next| next.0.0.min(max_moves));
        let overall = |own: usize| own.clamp(bound, limit);
        if let Err(stop) = budget.check() {
            return Verdict::GaveUp { stop, lower_bound: bound };
        }
        match ida::solve(&targets[number], metric, limit, tables, budget) {
            Verdict::Unsolvable { .. } => {
                queue.push(Reverse((at_least(&targets[number], limit + 1), number)))
            }
            Verdict::Solved { solution, lower_bound } => {
                return Verdict::Solved { solution, lower_bound: overall(lower_bound) };
            }
            Verdict::GaveUp { stop, lower_bound } => {
                return Verdict::GaveUp { stop, lower_bound: overall(lower_bound) };
            }
        }
    }
    Verdict::beyond(max_moves)
}
