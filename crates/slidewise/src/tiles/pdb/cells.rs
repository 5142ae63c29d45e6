//! The cells of a board that is small enough to have tables.

/// Larger boards have no tables.
pub(crate) const MAX_CELLS: usize = 25;

/// A set of cells, one bit each in reading order.
pub(crate) type CellSet = u32;

pub(crate) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = set.trailing_zeros() as usize;
        set = set.checked_sub(1)? & set;
        Some(cell)
    })
}
