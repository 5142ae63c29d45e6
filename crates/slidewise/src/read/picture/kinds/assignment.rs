//! The assignment problem, by the Hungarian method with shortest augmenting paths.

use itertools::Itertools;

/// A column of its own for each row of a square matrix, at the least total cost.
pub(super) struct Assignment {
    pub costs: Vec<Vec<f32>>,
    /// For each row.
    pub columns: Vec<usize>,
}

impl Assignment {
    pub fn cheapest(costs: Vec<Vec<f32>>) -> Self {
        let count = costs.len();
        let (mut row_prices, mut column_prices) = (vec![0.0; count], vec![0.0; count + 1]);
        // The extra column holds the row that is being placed.
        let mut holders: Vec<Option<usize>> = vec![None; count + 1];
        for newcomer in 0..count {
            let (mut slack, mut before) = (vec![f32::INFINITY; count + 1], vec![count; count]);
            let (mut is_reached, mut column) = (vec![false; count + 1], count);
            holders[column] = Some(newcomer);
            while let Some(row) = holders[column] {
                is_reached[column] = true;
                let open = (0..count).filter(|&other| !is_reached[other]);
                for other in open.clone() {
                    let reduced = costs[row][other] - row_prices[row] - column_prices[other];
                    if reduced < slack[other] {
                        (slack[other], before[other]) = (reduced, column);
                    }
                }
                column = open
                    .min_by(|&one, &other| slack[one].total_cmp(&slack[other]))
                    .expect("a column is free");
                let step = slack[column];
                for other in 0..=count {
                    match holders[other].filter(|_| is_reached[other]) {
                        Some(holder) => {
                            row_prices[holder] += step;
                            column_prices[other] -= step;
                        }
                        None => slack[other] -= step,
                    }
                }
            }
            while column != count {
                holders[column] = holders[before[column]];
                column = before[column];
            }
        }
        let column_of =
            |row| holders.iter().position(|&holder| holder == Some(row)).expect("each row is placed");
        Self { columns: (0..count).map(column_of).collect(), costs }
    }

    pub fn cost(&self, row: usize) -> f32 {
        self.costs[row][self.columns[row]]
    }

    /// Each two rows, and what it would add to the cost if they exchanged their columns.
    pub fn exchanges(&self) -> impl Iterator<Item = ([usize; 2], f32)> {
        (0..self.columns.len()).tuple_combinations().map(|(one, other)| {
            let exchanged = self.costs[one][self.columns[other]] + self.costs[other][self.columns[one]];
            ([one, other], exchanged - self.cost(one) - self.cost(other))
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn no_permutation_is_cheaper() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for count in (1..=6).cycle().take(120) {
            let mut row = |_| (0..count).map(|_| f32::from(random.random_range(0..20u8))).collect();
            let assignment = Assignment::cheapest((0..count).map(&mut row).collect());
            let total = |columns: &[usize]| {
                assignment.costs.iter().zip(columns).map(|(row, &at)| row[at]).sum::<f32>()
            };
            let least =
                (0..count).permutations(count).map(|columns| total(&columns)).fold(f32::MAX, f32::min);
            assert!(assignment.columns.iter().all_unique());
            assert_eq!(total(&assignment.columns), least);
        }
    }
}
