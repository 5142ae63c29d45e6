//! Drives the real program, as a user or a script would.

mod batch;
mod check;
mod errors;
mod judge;
mod manual;
mod sandbox;
mod serve;
mod solve;
mod verify;
