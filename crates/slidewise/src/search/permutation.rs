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

/// The pairs that are out of order among distinct values below `limit`. An order takes an odd number of swaps to
/// sort exactly if this is odd.
///
/// A bit marks each value that has been seen, and a Fenwick tree counts them by the word. That stays in the cache
/// for boards at which a tree of single values, or the following of cycles, would miss it at every step.
pub(crate) fn inversions(values: impl IntoIterator<Item = u32>, limit: usize) -> u64 {
    let words = limit.div_ceil(64);
    let (mut seen, mut tree, mut count) = (vec![0u64; words], vec![0u32; words + 1], 0);
    for (earlier, value) in (0..).zip(values) {
        let (word, bit) = (value as usize / 64, 1 << (value % 64));
        let (mut smaller, mut below, mut holder) = ((seen[word] & (bit - 1)).count_ones(), word, word + 1);
        while below > 0 {
            smaller += tree[below];
            below &= below - 1;
        }
        while holder < words {
            tree[holder] += 1;
            holder += holder & holder.wrapping_neg();
        }
        seen[word] |= bit;
        count += earlier - u64::from(smaller);
    }
    count
}

#[test]
fn inversions_are_the_pairs_out_of_order() {
    for limit in [1, 63, 64, 65, 128, 129, 1000] {
        let order: Vec<u32> = (0..limit).map(|index| index * 617 % limit).collect();
        let smaller_after =
            |index: usize| order[index..].iter().filter(|&&later| later < order[index]).count();
        let pairs: usize = (0..order.len()).map(smaller_after).sum();
        assert_eq!(inversions(order.iter().copied(), limit as usize), pairs as u64);
    }
}
