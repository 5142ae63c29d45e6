//! Where each step leads from each cohort. All tables of one size and number of tiles share this.

use bytemuck::{Pod, Zeroable};

use super::{cohorts::Cohorts, orderings::Orderings};
use crate::{
    grid::{Direction, Size},
    search::{Memory, Pages, Stop},
};

/// ```text
/// bits 6..32   the cohort after the step
/// bits 0..6    the shift that it makes in the ordering
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CohortEdge(u32);

impl CohortEdge {
    fn new(cohort: usize, shift: usize) -> Self {
        Self((cohort << 6 | shift) as u32)
    }

    #[inline(always)]
    pub fn cohort(self) -> usize {
        self.0 as usize >> 6
    }

    #[inline(always)]
    pub fn shift(self) -> usize {
        self.0 as usize % 64
    }
}

pub(crate) struct Edges {
    /// A row for each cohort, with an edge for each slot and direction. A step that cannot be made leads to
    /// the cohort one past the last.
    pub(super) all: Pages<CohortEdge>,
    pub(super) width: usize,
    /// A table's bits from one cohort to the next.
    pub(super) stride: usize,
    pub(super) area: usize,
    /// Of the number of codes, as a fraction of 64 bits that is rounded up.
    pub(super) reciprocal: u64,
    pub(super) cohorts: Cohorts,
    pub(super) orderings: Orderings,
}

impl Edges {
    pub fn new(size: Size, tiles: usize, memory: &Memory) -> Result<Self, Stop> {
        let (cohorts, width) = (Cohorts::new(size, tiles, memory)?, Direction::ALL.len() * tiles);
        let orderings = Orderings::new(tiles, size.columns, memory)?;
        let mut all = Pages::zeroed(width * cohorts.len(), memory)?;
        for (row, (set, region)) in all.chunks_exact_mut(width).zip(cohorts.all()) {
            row.fill(CohortEdge::new(cohorts.len(), 0));
            cohorts.for_each_step(set, region, |step| {
                let (cohort, shift) =
                    (cohorts.number(step.set, step.from), orderings.shift(step.from_slot, step.to_slot));
                row[4 * step.from_slot + step.direction as usize] = CohortEdge::new(cohort, shift);
            });
        }
        let (stride, area) = (orderings.count.next_multiple_of(64), size.area());
        let reciprocal = u64::MAX / (area as u64).pow(tiles as u32) + 1;
        Ok(Self { all, width, stride, area, reciprocal, cohorts, orderings })
    }

    /// The length of a table.
    pub fn table_bytes(&self) -> usize {
        self.stride / 8 * self.cohorts.len()
    }

    #[inline(always)]
    pub(super) fn row(&self, cohort: usize) -> &[CohortEdge] {
        &self.all[cohort * self.width..][..self.width]
    }

    /// A bit for each edge of the row that is a step.
    #[inline(always)]
    pub(super) fn steps(&self, cohort: usize) -> u32 {
        let none = wide::u32x4::splat(CohortEdge::new(self.cohorts.len(), 0).0);
        let of_slot = |&edges: &[CohortEdge; 4]| {
            bytemuck::cast::<_, wide::u32x4>(edges).simd_eq(none).to_bitmask() ^ 15
        };
        self.row(cohort).as_chunks().0.iter().rev().fold(0, |steps, edges| steps << 4 | of_slot(edges))
    }
}
