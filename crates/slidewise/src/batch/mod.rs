//! Many puzzles: one a line in, and one line of JSON out for each, in order.
//!
//! [`Lines`] reads them, a [`Batch`] answers them, and a [`Queue`] puts the answers in order and can take up
//! a file of them again. The program, Python and the cluster all use these.

// Each group of modules uses only the groups above it.
mod destination;
mod outline;
mod pack;
mod proof;

mod claim;
mod lines;

mod record;

mod work;

mod audit;

mod resume;

mod partial;

mod queue;

mod pool;

pub use destination::{Destination, open_stream};
pub use lines::{Line, Lines};
pub use partial::files_of;
pub use proof::Proof;
pub use queue::{Queue, Tally};
pub use work::Batch;
