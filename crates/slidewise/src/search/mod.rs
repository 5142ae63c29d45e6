//! What all searches share: limits, progress, outcomes and large buffers.

mod bits;
mod bloom;
mod budget;
mod census;
mod control;
mod graph;
mod incumbent;
mod memory;
#[cfg(test)]
pub(crate) mod oracle;
mod order;
mod outcome;
mod pages;
mod permutation;
mod store;
pub(crate) mod textbook;
mod threads;

pub(crate) use bits::{Bits, bits_of};
pub(crate) use bloom::BloomFilter;
pub(crate) use budget::{Budget, Clock, system_clock};
pub(crate) use census::{Census, Unfinished};
pub use control::{Control, Progress};
pub(crate) use graph::{Graph, count_ways};
pub(crate) use incumbent::{Incumbent, SearchResult};
pub(crate) use memory::{Memory, Reservation};
pub(crate) use order::{Deliver, Seen, Shortfall};
pub use order::{Interval, Order, Shard};
pub use outcome::Code;
pub(crate) use outcome::{Aim, Outcome, Verdict};
pub(crate) use pages::{Frozen, Pages, prefetch};
pub(crate) use permutation::{choose, factorial, inversions, rank};
pub(crate) use store::{List, Store};
pub(crate) use threads::{lock, map_on_threads, on_threads, stream_on_threads, take_next};

pub(crate) use crate::error::Stop;
