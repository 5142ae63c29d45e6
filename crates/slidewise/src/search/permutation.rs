//! Counting and numbering the orders and subsets of distinct values.

pub(crate) fn factorial(number: usize) -> u64 {
    (1..=number as u64).product()
}

/// The binomial coefficient, or `usize::MAX` if it is past 32 bits.
pub(crate) fn choose(n: usize, k: usize) -> usize {
    let Some(others) = n.checked_sub(k) else { return 0 };
    let next = |count: u32, i: usize| u32::try_from(u64::from(count) * (n - i) as u64 / (i as u64 + 1)).ok();
    (0..k.min(others)).try_fold(1, next).map_or(usize::MAX, |count| count as usize)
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
