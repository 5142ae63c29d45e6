//! What all searches share: limits, progress, outcomes, large buffers, and the orders of generators.

mod bits;
mod bloom;
mod budget;
mod census;
mod control;
mod graph;
mod incumbent;
mod interval;
mod memory;
#[cfg(test)]
pub(crate) mod oracle;
mod order;
mod outcome;
mod pages;
mod permutation;
mod shard;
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
pub use interval::Interval;
pub(crate) use memory::{Memory, Reservation};
pub use order::Order;
pub(crate) use order::{Deliver, Seen, Shortfall};
pub use outcome::Code;
pub(crate) use outcome::{Aim, Outcome, Verdict};
pub(crate) use pages::{Frozen, Pages, prefetch};
pub(crate) use permutation::{choose, factorial, inversions, rank};
pub use shard::Shard;
pub(crate) use store::{List, Store};
pub(crate) use threads::{lock, map_on_threads, on_threads, stream_on_threads, take_next};

pub(crate) use crate::error::Stop;
