//! Drives the real program, as a user or a script would.

mod analyze;
mod batch;
mod cache;
mod check;
mod compare;
mod convert;
#[cfg(unix)]
mod docs;
mod errors;
mod generate;
mod judge;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod manual;
#[cfg(target_os = "linux")]
mod outputs;
mod pack;
#[cfg(unix)]
mod pipes;
mod render;
mod resume;
mod sandbox;
mod screenshots;
mod serve;
mod server;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod spill;
mod tables;
mod verify;
