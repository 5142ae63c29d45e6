//! Screenshots and photographs. `docs/recognition.md` has the method.

// Each group of modules uses only the groups above it.
mod geometry;
mod networks;

pub(super) mod address;
mod crop;
mod pyramid;

mod board;

mod kinds;

mod recognise;

mod scan;

pub use crop::Crop;
pub use scan::Scan;
pub(super) use scan::{Scanner, goal_address};

#[cfg(test)]
mod tests;
