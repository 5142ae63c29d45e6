//! What all searches share: limits, progress, outcomes and large buffers.

mod budget;
mod control;
mod memory;
#[cfg(test)]
pub(crate) mod oracle;
mod outcome;
mod pages;
mod store;

pub(crate) use budget::{Budget, Clock, Stop, system_clock};
pub use control::{Control, Progress};
pub(crate) use memory::{Memory, Reservation};
pub use outcome::Code;
pub(crate) use outcome::{Aim, Outcome, Verdict};
pub(crate) use pages::{Pages, prefetch};
pub(crate) use store::{List, Store};
