//! Where each step leads from each cohort. All tables of one size and number of tiles share this.

use super::Cohorts;
use crate::{
    grid::Direction,
    search::{Memory, Pages, Stop, prefetch},
};

/// ```text
/// bits 6..32   the cohort after the step
/// bits 3..6    the tile's slot before it
/// bits 0..3    its slot after it
/// ```
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct CohortEdge(u32);

impl CohortEdge {
    #[inline(always)]
    pub fn cohort(self) -> usize {
        self.0 as usize >> 6
    }

    #[inline(always)]
    pub fn slots(self) -> (usize, usize) {
        (self.0 as usize >> 3 & 7, self.0 as usize & 7)
    }
}

/// A row for each cohort, with an edge for each slot and direction. A step that cannot be made leads to
/// the cohort one past the last.
pub(crate) struct Edges {
    edges: Pages<CohortEdge>,
    width: usize,
    pub cohorts: Cohorts,
}

impl Edges {
    pub fn new(cohorts: Cohorts, memory: &Memory) -> Result<Self, Stop> {
        let width = Direction::ALL.len() * cohorts.tiles;
        let mut edges = Pages::zeroed(width * cohorts.len(), memory)?;
        edges.fill(CohortEdge((cohorts.len() << 6) as u32));
        for (row, (set, region)) in edges.chunks_exact_mut(width).zip(cohorts.all()) {
            cohorts.for_each_step(set, region, |step| {
                let edge = cohorts.number(step.set, step.from) << 6 | step.from_slot << 3 | step.to_slot;
                row[4 * step.from_slot + step.direction as usize] = CohortEdge(edge as u32);
            });
        }
        Ok(Self { edges, width, cohorts })
    }

    #[inline(always)]
    pub(super) fn row(&self, cohort: usize) -> &[CohortEdge] {
        &self.edges[cohort * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn get(&self, cohort: usize, slot: usize, direction: usize) -> CohortEdge {
        self.edges[cohort * self.width + 4 * slot + direction]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cohort: usize) {
        prefetch(&self.edges, cohort * self.width);
        prefetch(&self.edges, (cohort + 1) * self.width - 1);
    }
}
