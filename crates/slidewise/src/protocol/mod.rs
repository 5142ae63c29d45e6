//! One request, one dispatcher and one response, for the program, batches, the server, the browser and Python.

// Each group of modules uses only the groups above it.
mod task;
mod view;

mod explore;
mod position;

mod response;

mod collections;

mod dispatch;

mod request;

#[cfg(test)]
mod schemas;
#[cfg(test)]
mod tests;

pub use explore::StateMap;
pub use position::Snapshot;
pub use request::Request;
pub use response::{Body, Invalid, Response};
pub use task::Task;
pub use view::View;
