//! Drives the real program, as a user or a script would.

mod batch;
mod check;
mod errors;
mod judge;
#[cfg(target_os = "linux")]
mod load;
mod manual;
mod sandbox;
mod serve;
mod server;
mod solve;
mod verify;
