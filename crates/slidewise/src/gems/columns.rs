//! How far one colour's gems must travel sideways before they can all vanish.
//!
//! Falling keeps a gem in its column. Count, for each column, the gems of one colour that vanish there.
//! Three or more may be a vertical run; one or two must each belong to a horizontal run, which takes one
//! gem from each of three or more columns in a row.
//!
//! ```text
//! x x x .      x . .      x . x
//! . x x x      x . .      x x x
//!              x x x
//! 1 2 2 1      3 1 1      2 1 2
//!   can         can       cannot
//! ```
//!
//! The cost of such counts is the fewest one-column steps that turn them into counts that can vanish.

use std::collections::HashMap;

use foldhash::fast::FixedState;

/// The number of gems in each column, a byte each.
pub(super) type ColumnCounts = u128;

/// Higher costs are reported as this one, which bounds the time to find them.
const MAX_COST: u8 = 14;
const MAX_REMEMBERED: usize = 100_000;

/// One gem in each column.
pub(super) const ONE_IN: [ColumnCounts; 16] = {
    let (mut ones, mut column) = ([0; 16], 0);
    while column < 16 {
        ones[column] = 1 << (8 * column);
        column += 1;
    }
    ones
};

pub(super) struct CostCache {
    columns: usize,
    known: HashMap<ColumnCounts, u8, FixedState>,
}

impl CostCache {
    pub fn new(columns: usize) -> Self {
        Self { columns, known: HashMap::default() }
    }

    #[inline(always)]
    pub fn of(&mut self, histogram: ColumnCounts) -> u8 {
        match self.known.get(&histogram) {
            Some(&cost) => cost,
            None => self.compute(histogram),
        }
    }

    #[cold]
    fn compute(&mut self, histogram: ColumnCounts) -> u8 {
        let counts = &histogram.to_le_bytes()[..self.columns];
        let within = |&steps: &u8| can_vanish(counts, 0, Runs::default(), steps.into());
        let cost = (0..MAX_COST).find(within).unwrap_or(MAX_COST);
        if self.known.len() == MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(histogram, cost);
        cost
    }
}

/// The horizontal runs that reach a column from the left, by their length so far.
#[derive(Clone, Copy, Default)]
struct Runs {
    one: i32,
    two: i32,
    complete: i32,
}

/// Whether the columns can vanish after at most `steps` steps, when `arriving` gems come from the left.
fn can_vanish(counts: &[u8], arriving: i32, runs: Runs, steps: i32) -> bool {
    let Some((&count, rest)) = counts.split_first() else { return arriving == 0 && runs.one + runs.two == 0 };
    let surplus = i32::from(count) + arriving - runs.one - runs.two;
    (-steps..=steps.min(surplus)).any(|leaving| {
        let spare = surplus - leaving;
        // Lengthening a complete run commits to nothing, so it is never worse than starting one.
        let lengthened = spare.min(runs.complete);
        let unplaced = spare - lengthened;
        // A tall column needs no runs; it starts those that a short one nearby may need, so at most two.
        let is_tall = spare + runs.one + runs.two >= 3;
        let mut started = if is_tall { 0..=unplaced.min(2) } else { unplaced..=unplaced };
        started.any(|one| {
            let runs = Runs { one, two: runs.one, complete: runs.two + lengthened };
            can_vanish(rest, leaving, runs, steps - leaving.abs())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_count_the_steps_to_columns_that_can_vanish() {
        let cases: [(&[u8], u8); 8] = [
            (&[0, 0, 0], 0),
            (&[1, 2, 2, 1], 0),
            (&[1, 1, 2, 1, 1], 0),
            (&[3, 1, 1], 0),
            (&[2, 1, 2], 2),
            (&[1, 0, 1, 0, 1], 2),
            (&[2, 0, 0, 0, 0, 1], 4),
            (&[2, 2], 2),
        ];
        for (counts, cost) in cases {
            let histogram =
                counts.iter().zip(ONE_IN).map(|(&count, one)| ColumnCounts::from(count) * one).sum();
            assert_eq!(CostCache::new(counts.len()).of(histogram), cost, "{counts:?}");
        }
    }
}
