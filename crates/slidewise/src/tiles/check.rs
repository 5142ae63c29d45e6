//! Whether a tile puzzle can be solved, with the argument in words. `docs/solvability.md` has the proof.

use itertools::Itertools;
use serde::Serialize;

use super::{
    BLANK, Scramble, TileGame, TileGoal,
    goals::{self, Impasse},
};
use crate::{
    grid::Cell,
    rules::Rules,
    search::{Budget, Code, Stop, Verdict, inversions},
    text::counted,
};

pub(crate) enum Solvability {
    Solvable { reason: String, parity: Option<Parity> },
    Unsolvable { code: Code, reason: String, parity: Option<Parity>, swap: Option<[Cell; 2]> },
    Unknown(Stop),
}

/// The counts that decide whether distinct tiles can reach their goal.
///
/// An inversion is a pair of tiles that stand in the wrong order when the board is read row by row.
/// Numbered tiles are ordered by number, and others as the goal has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Parity {
    /// The inversions on the board.
    pub inversions: u64,
    /// The inversions in the goal.
    pub goal_inversions: u64,
    /// The number of rows between the blank and its place in the goal.
    pub blank_rows: usize,
}

/// Takes O(n log n) for n tiles, unless it must search for a magic square of unusual numbers.
pub(crate) fn check(game: &TileGame, budget: &Budget) -> Solvability {
    let scramble = match goals::target(game, budget) {
        Ok(scramble) => scramble,
        Err(impasse) => return refute(game, impasse),
    };
    let because = |reason: &str| Solvability::Solvable { reason: reason.to_owned(), parity: None };
    match &game.goal {
        _ if game.size.is_corridor() => {
            because("the tiles are in the goal's order, so only the blank must move")
        }
        TileGoal::Magic(_) if game.is_goal(&game.start) => because("the board is a magic square already"),
        TileGoal::Magic(_) => because("these numbers make a magic square whose parity is the board's"),
        _ if game.labels.len() < game.size.area() => because(
            "swapping two equal tiles changes the parity and nothing else, so every arrangement can be reached",
        ),
        _ if !game.has_one_goal() => {
            because("the goal's open cells can be filled so that its parity is the board's")
        }
        _ => {
            let parity = Parity::of(game, &scramble);
            Solvability::Solvable { reason: parity.argument(&scramble), parity: Some(parity) }
        }
    }
}

fn refute(game: &TileGame, impasse: Impasse) -> Solvability {
    let rows = game.size.rows;
    let (code, reason) = match impasse {
        Impasse::Stop(stop) => return Solvability::Unknown(stop),
        Impasse::Parity(scramble) => return wrong_parity(game, &scramble),
        Impasse::Order => {
            let line = if rows == 1 { "row" } else { "column" };
            (
                Code::Blocked,
                format!("in a single {line} no tile can pass another, and the goal needs another order"),
            )
        }
        Impasse::Total(total) => {
            (Code::Blocked, format!("the numbers add up to {total}, which {rows} rows cannot share equally"))
        }
        Impasse::NoSquare(sum) => (
            Code::Exhausted,
            format!("no arrangement of these numbers gives every row, column and diagonal the sum {sum}"),
        ),
    };
    Solvability::Unsolvable { code, reason, parity: None, swap: None }
}

impl Impasse {
    pub(super) fn verdict<S>(self, game: &TileGame) -> Verdict<S> {
        match refute(game, self) {
            Solvability::Unsolvable { code, reason, .. } => Verdict::Unsolvable { code, reason },
            Solvability::Unknown(stop) => Verdict::GaveUp { stop, lower_bound: 1 },
            Solvability::Solvable { .. } => unreachable!("an obstacle proves nothing solvable"),
        }
    }
}

fn wrong_parity(game: &TileGame, scramble: &Scramble) -> Solvability {
    let preamble = match &game.goal {
        TileGoal::Magic(_) => {
            "every magic square of these numbers has the same parity. Taking the nearest as the goal, "
        }
        TileGoal::Pattern(pattern) if pattern.contains(&None) => {
            "however the goal's open cells are filled, its parity is the same. With them filled, "
        }
        TileGoal::Pattern(_) => "",
    };
    let (parity, swap) = (Parity::of(game, scramble), mending_swap(scramble));
    let [first, second] = swap.map(|cell| format!("{} ({})", game.label_at(cell), game.size.cell(cell)));
    let argument = parity.argument(scramble);
    let reason =
        format!("{preamble}{argument}. Swapping {first} with {second} would make the puzzle solvable");
    let swap = Some(swap.map(|cell| game.size.cell(cell)));
    Solvability::Unsolvable { code: Code::Parity, reason, parity: Some(parity), swap }
}

/// Any two tiles would do. These are two that go home by the swap, or else one that does.
fn mending_swap(scramble: &Scramble) -> [usize; 2] {
    let home = |cell: usize| scramble.homes[cell] as usize;
    let tiles = || (0..scramble.homes.len()).filter(|&cell| cell != scramble.blank);
    let strays = || tiles().filter(|&cell| home(cell) != cell && home(cell) != scramble.blank);
    let stray = strays().find(|&cell| home(home(cell)) == cell).or_else(|| strays().next());
    let last_two = || tiles().rev().next_array().expect("a board of 2x2 or more has three tiles");
    let [a, b] = stray.map_or_else(last_two, |cell| [cell, home(cell)]);
    [a.min(b), a.max(b)]
}

impl Parity {
    fn of(game: &TileGame, scramble: &Scramble) -> Self {
        let size = game.size;
        let numbers = game.labels.iter().skip(1).map(|label| label.parse::<u64>().ok());
        let is_numbered = numbers.is_sorted_by(|low, high| low.is_some() && low < high);
        let ranks = if is_numbered { &game.start.tiles } else { &scramble.homes };
        let mut goal = vec![None; size.area()];
        let board = (0..size.area()).filter(|&cell| game.start.tiles[cell] != BLANK);
        board.clone().for_each(|cell| goal[scramble.homes[cell] as usize] = Some(ranks[cell]));
        Self {
            inversions: inversions(board.map(|cell| ranks[cell]), size.area()),
            goal_inversions: inversions(goal.into_iter().flatten(), size.area()),
            blank_rows: game.start.blank.row.abs_diff(size.cell(scramble.blank_home()).row),
        }
    }

    fn argument(self, scramble: &Scramble) -> String {
        let Self { inversions, goal_inversions, blank_rows } = self;
        let size = scramble.size;
        let distance = size.cell(scramble.blank).distance(size.cell(scramble.blank_home()));
        let counts = format!(
            "the board has {} (pairs of tiles out of order, read row by row) and the goal has \
             {goal_inversions}; the blank is {} from its place, {blank_rows} of them up or down",
            counted(inversions, "inversion"),
            counted(distance, "step"),
        );
        let difference = inversions.abs_diff(goal_inversions);
        let (law, sum, terms) = if size.columns % 2 == 1 {
            let law = "every move changes the inversions by an even number, so the difference of the counts";
            (law, difference, String::new())
        } else {
            let law = "a move up or down changes the inversions by an odd number and a move sideways leaves them, \
                       so the difference of the counts plus the blank's steps up or down";
            (law, difference + blank_rows as u64, format!("{difference} + {blank_rows} = "))
        };
        let (link, ending) = if sum % 2 == 0 { ("and", ", which is all that it takes") } else { ("but", "") };
        let columns = size.columns;
        format!("{counts}. With {columns} columns, {law} must be even, {link} it is {terms}{sum}{ending}")
    }
}
