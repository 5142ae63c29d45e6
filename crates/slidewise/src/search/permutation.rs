//! Counting and numbering the orders of distinct values.

pub(crate) fn factorial(number: usize) -> u64 {
    (1..=number as u64).product()
}

/// The order's place in the dictionary of all orders of its values.
pub(crate) fn rank<T: Ord>(order: &[T]) -> u64 {
    let smaller_after = |index: usize| order[index..].iter().filter(|&later| *later < order[index]).count();
    (0..order.len()).fold(0, |rank, index| rank * (order.len() - index) as u64 + smaller_after(index) as u64)
}

/// The fewest swaps that sort an order of the numbers from 0.
pub(crate) fn count_swaps(mut order: Vec<u32>) -> usize {
    let mut swaps = 0;
    for index in 0..order.len() {
        while order[index] as usize != index {
            let home = order[index] as usize;
            order.swap(index, home);
            swaps += 1;
        }
    }
    swaps
}
