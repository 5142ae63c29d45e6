//! Where a board lies in a picture, and what its cells seem to hold.

mod appearance;
mod evidence;
mod lattice;
mod locate;
mod look;
mod prediction;
mod seams;

pub(super) use appearance::Appearances;
pub(super) use evidence::{Content, Evidence};
pub(super) use lattice::LONGEST;
pub(super) use locate::{Located, locate, resized};
pub(super) use look::Look;
