//! Shortest solutions for distinct tiles, by IDA*.

mod bounds;
mod plain;
mod record;

use self::{
    bounds::{Conflicts, Crossings},
    record::{Meter, Record},
};
use super::{Move, Scramble, Tables};
use crate::{
    puzzle::Metric,
    search::{Budget, Outcome, Stop},
};

/// Why a search ended before its puzzle was settled.
#[derive(Clone, Copy, Debug)]
enum Halt {
    Stop(Stop),
    /// Better tables are due.
    Climb,
}

/// Finds a shortest solution of a solvable scramble, or proves that none is within `max_moves`.
pub(crate) fn solve(
    start: &Scramble,
    metric: Metric,
    max_moves: usize,
    _tables: &Tables,
    budget: &Budget,
) -> Outcome<Move> {
    if start.homes.is_sorted() {
        return Outcome::optimal(Vec::new());
    }
    let mut record = Record { lower_bound: 1, best: None, max_moves, meter: Meter { budget, lease: None } };
    let result = match metric {
        Metric::Slide => plain::search::<Crossings>(start, &mut record),
        _ => plain::search::<Conflicts>(start, &mut record),
    };
    record.into_outcome(match result {
        Err(Halt::Stop(stop)) => Some(stop),
        _ => None,
    })
}
