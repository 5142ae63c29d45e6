//! Sliding blocks: rigid pieces of any shape, in lanes or free.

mod setup;

pub(crate) use setup::{Drawing, Setup, Square, Wish};
