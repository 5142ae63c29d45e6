//! Chooses how to solve a tile puzzle, and shares the time between proving and improving.

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Goal, Scramble, Tables, TileGame, TileMove, fast, goals, optimal};
use crate::{
    puzzle::Method,
    rules::Rules,
    search::{Aim, Budget, Outcome, Progress, Stop, Verdict},
};

/// What `fast` takes without a time limit.
const FAST_TIME: Duration = Duration::from_millis(190);
/// How long `fast` may look for a magic square of unusual numbers, without a time limit.
const SQUARE_TIME: Duration = Duration::from_secs(10);
/// What `auto` plans for without a time limit. Its last proof then has no end.
const AUTO_TIME: Duration = Duration::from_secs(10);

/// Up to this many cells, a proof is the usual outcome. Up to the next, it is within reach.
const PROVED_CELLS: usize = 16;
const PROVABLE_CELLS: usize = 25;
/// On any board, a proof is likely once the lower bound is this near to a solution.
const PROVABLE_GAP: usize = 12;

/// The human method has its own door, [`teach`](super::teach); here it counts as `fast`.
pub(crate) fn solve(game: &TileGame, aim: Aim, tables: &Tables, budget: &Budget) -> Outcome<TileMove> {
    let is_hurried = matches!(aim.method, Method::Fast | Method::Human);
    let patience = if is_hurried { budget.time_left().unwrap_or(SQUARE_TIME) } else { Duration::MAX };
    let target = match goals::target(game, &budget.within(patience)) {
        Ok(target) => target,
        Err(obstacle) => return obstacle.verdict(game),
    };
    let is_trivial = game.size.is_corridor() || target.homes.is_sorted();
    let record =
        Mutex::new(Record { best: None, lower_bound: 0, max_moves: aim.max_moves, stop: Stop::Time });
    let solver = Solver { game, target, tables, record };
    if aim.method == Method::Optimal && !is_trivial {
        return solver.shortest(aim.max_moves, budget);
    }
    solver.record().lower_bound = goals::lower_bound(game, &solver.target);
    match budget.time_left() {
        _ if is_trivial => solver.follow_rules(budget),
        time if is_hurried => solver.fast(time.unwrap_or(FAST_TIME), budget),
        time => solver.auto(time.unwrap_or(AUTO_TIME), budget),
    }
    let record = solver.record.into_inner().unwrap_or_else(PoisonError::into_inner);
    record.into_outcome(budget)
}

struct Solver<'a> {
    game: &'a TileGame,
    target: Scramble,
    tables: &'a Tables,
    record: Mutex<Record>,
}

impl Solver<'_> {
    fn fast(&self, time: Duration, budget: &Budget) {
        let timed = &budget.within(time);
        self.prove(&timed.within(time / 200));
        self.follow_rules(budget);
        if self.game.size.area() <= PROVED_CELLS {
            self.improve(&timed.within((time / 2).min(FAST_TIME)));
            self.prove(timed);
        }
        self.improve(timed);
    }

    fn auto(&self, time: Duration, budget: &Budget) {
        let area = self.game.size.area();
        // A proof that is cut short starts again, so the first try is long where it should succeed.
        let first_try = match area {
            ..=PROVED_CELLS => time / 2,
            _ if area <= PROVABLE_CELLS => time / 20,
            _ => time / 50,
        };
        self.prove(&budget.within(first_try.min(AUTO_TIME / 2)));
        self.follow_rules(budget);
        self.improve(&budget.within((time / 25).min(FAST_TIME)));
        let (left, gap) = (budget.time_left().unwrap_or(time), self.record().gap());
        if area > PROVED_CELLS && gap > PROVABLE_GAP {
            let share =
                if area <= PROVABLE_CELLS { (left / 2).min(AUTO_TIME / 10) } else { left - left / 20 };
            self.improve(&budget.within(share));
        }
        self.prove(budget);
    }

    /// Proves the best solution shortest, beats it, or raises the lower bound.
    fn prove(&self, budget: &Budget) {
        let Some(limit) = self.record().wanted().filter(|_| budget.check().is_ok()) else { return };
        let (bound, solution) = match self.shortest(limit, budget) {
            Verdict::Solved { solution, lower_bound } => (lower_bound, Some(solution)),
            Verdict::Unsolvable { .. } => (limit.saturating_add(1), None),
            Verdict::GaveUp { stop, lower_bound } => {
                self.record().stop = stop;
                (lower_bound, None)
            }
        };
        let mut record = self.record();
        record.lower_bound = record.lower_bound.max(bound);
        record.best = solution.or(record.best.take());
    }

    fn shortest(&self, max_moves: usize, budget: &Budget) -> Outcome<TileMove> {
        if self.game.has_one_goal() {
            optimal::solve(&self.target, self.game.metric, max_moves, self.tables, budget)
        } else {
            goals::shortest(self.game, max_moves, self.tables, budget)
        }
    }

    /// Gets the human method's solution in hand, which nothing can keep from being found but a limit.
    fn follow_rules(&self, budget: &Budget) {
        if self.record().wanted().is_some() {
            match fast::finish(&self.task(), &[], budget) {
                Ok(moves) => drop(self.offer(moves, budget)),
                Err(stop) => self.record().stop = stop,
            }
        }
    }

    fn improve(&self, budget: &Budget) {
        if self.record().wanted().is_some() {
            fast::improve(&self.task(), budget, &|moves| self.offer(moves, budget));
        }
    }

    /// Breaks when nothing better is wanted.
    fn offer(&self, mut moves: Vec<TileMove>, budget: &Budget) -> ControlFlow<()> {
        goals::stop_at_goal(self.game, &mut moves);
        let mut record = self.record();
        if record.wanted().is_some_and(|limit| moves.len() <= limit) {
            let lower_bound = record.lower_bound;
            budget.report(|| Progress::Improved { moves: self.game.write_moves(&moves), lower_bound });
            record.best = Some(moves);
        }
        if record.wanted().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn task(&self) -> fast::Task<'_> {
        let pattern = match &self.game.goal {
            Goal::Pattern(pattern) => &pattern[..],
            Goal::Magic(_) => &[],
        };
        fast::Task { scramble: &self.target, metric: self.game.metric, pattern }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What is known so far.
struct Record {
    best: Option<Vec<TileMove>>,
    lower_bound: usize,
    max_moves: usize,
    /// What ended the last attempt.
    stop: Stop,
}

impl Record {
    /// The greatest length that would be news, unless it is proved that there is none.
    fn wanted(&self) -> Option<usize> {
        let limit = self.best.as_ref().map_or(Some(self.max_moves), |best| best.len().checked_sub(1));
        limit.filter(|&limit| limit >= self.lower_bound)
    }

    fn gap(&self) -> usize {
        self.wanted().map_or(0, |limit| limit - self.lower_bound)
    }

    fn into_outcome(self, budget: &Budget) -> Outcome<TileMove> {
        match (self.best, self.lower_bound) {
            (Some(solution), lower_bound) => Verdict::Solved { solution, lower_bound },
            (None, lower_bound) if lower_bound > self.max_moves => Verdict::beyond(self.max_moves),
            (None, lower_bound) => {
                Verdict::GaveUp { stop: budget.check().err().unwrap_or(self.stop), lower_bound }
            }
        }
    }
}
