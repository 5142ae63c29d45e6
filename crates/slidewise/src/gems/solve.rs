//! Chooses between the proof and the beam, and shares the time between them.

use std::time::Duration;

use super::{
    GemGame, GemMove, SKULL,
    beam::Beam,
    bits::Bits,
    field::{Field, with_field},
    proof::{Finding, Proof},
};
use crate::{
    puzzle::Method,
    rules::Rules,
    search::{Aim, Budget, Code, Outcome, Progress, Stop},
};

/// Without a time limit, `fast` improves a solution for the first of these, and seeks one for the second.
const FAST_TIME: Duration = Duration::from_millis(200);
const FAST_PATIENCE: Duration = Duration::from_secs(10);

/// The proof's expansions before the first beam: enough for most levels.
const FIRST_EFFORT: u64 = 10_000;
const FIRST_WIDTH: usize = 4;

pub(crate) fn solve(game: &GemGame, aim: Aim, budget: &Budget) -> Outcome<GemMove> {
    if game.is_goal(&game.start) {
        return Outcome::optimal(Vec::new());
    }
    if let Some(reason) = obstacle(game) {
        return Outcome::Unsolvable { code: Code::Blocked, reason };
    }
    let mut known = Known { best: None, lower_bound: 1, max_moves: aim.max_moves };
    let finding = with_field!(game, field => search(&field, game, aim.method, &mut known, budget));
    match (finding, known.best) {
        (Ok(Finding::Shortest(solution)), _) | (Ok(_), Some(solution)) => Outcome::optimal(solution),
        (Err(_), Some(solution)) => Outcome::Solved { solution, lower_bound: known.lower_bound },
        (Err(stop), None) => Outcome::GaveUp { stop, lower_bound: known.lower_bound },
        (Ok(Finding::Exhausted), None) => Outcome::Unsolvable {
            code: Code::Exhausted,
            reason: "no sequence of swaps clears the board".into(),
        },
        (Ok(_), None) => Outcome::beyond(aim.max_moves),
    }
}

/// Why the board can never be cleared, where that shows without a search.
fn obstacle(game: &GemGame) -> Option<String> {
    let colours = || game.start.iter().filter_map(|&gem| game.colour(gem));
    let has_bombs = game.start.iter().any(|&gem| game.is_bomb(gem));
    let count = |colour| colours().filter(|&other| other == colour).count();
    let mut judged = Vec::new();
    for colour in colours().filter(|&colour| !has_bombs || colour == SKULL) {
        if !judged.contains(&colour) {
            judged.push(colour);
            match count(colour) {
                1 => return Some(format!("only one gem has the colour {colour:?}, and a match takes three")),
                2 => {
                    return Some(format!(
                        "only two gems have the colour {colour:?}, and a match takes three"
                    ));
                }
                _ => {}
            }
        }
    }
    None
}

struct Known {
    best: Option<Vec<GemMove>>,
    lower_bound: usize,
    max_moves: usize,
}

impl Known {
    /// Only solutions shorter than this are of use.
    fn length_to_beat(&self) -> usize {
        self.best.as_ref().map_or(self.max_moves.saturating_add(1), Vec::len)
    }
}

/// Lets the proof and an ever wider beam take turns. Never returns `Finding::Paused`.
fn search<B: Bits, const P: usize>(
    field: &Field<B, P>,
    game: &GemGame,
    method: Method,
    known: &mut Known,
    budget: &Budget,
) -> Result<Finding, Stop> {
    let start = field.pack(&game.start);
    let (patient, hasty) = match (method, budget.time_left()) {
        (Method::Fast, None) => (budget.within(FAST_PATIENCE), budget.within(FAST_TIME)),
        _ => (budget.clone(), budget.clone()),
    };
    let mut proof = Some(Proof::new(field, start, budget)?);
    let mut beam = Beam::new(field, start);
    let mut effort = if method == Method::Optimal { u64::MAX } else { FIRST_EFFORT };
    let mut width = FIRST_WIDTH;
    loop {
        let budget = if known.best.is_some() { &hasty } else { &patient };
        if let Some(running) = &mut proof {
            let finding = running.advance(known.length_to_beat(), effort, budget);
            known.lower_bound = running.bound;
            match finding {
                Ok(Finding::Paused) => {}
                Err(Stop::Memory) if method != Method::Optimal => proof = None,
                _ => return finding,
            }
        }
        let before = budget.expanded();
        if let Some(solution) = beam.run(width, known.length_to_beat(), budget)? {
            let lower_bound = known.lower_bound;
            budget.report(|| Progress::Improved { moves: game.write_moves(&solution), lower_bound });
            known.best = Some(solution);
        }
        if known.lower_bound >= known.length_to_beat() {
            return Ok(Finding::NoneShorter);
        }
        // A beam's expansion costs about ten of the proof's, which gets less time the further behind it is.
        let is_near = known.best.as_ref().is_none_or(|best| best.len() <= known.lower_bound + 3);
        let share = if method == Method::Auto && is_near { 30 } else { 2 };
        effort = share * (budget.expanded() - before).max(width as u64);
        width = width.checked_mul(2).filter(|&width| width < 1 << 28).ok_or(Stop::Memory)?;
    }
}
