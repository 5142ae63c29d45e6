//! Signals are blocked and waited for, never handled, so that what the program was told to do with each stays known.

use std::{fs, process, thread};

pub use nix::sys::signal::Signal;
use nix::sys::signal::{SigSet, raise};

fn requests_to_stop() -> SigSet {
    Signal::SIGINT | Signal::SIGTERM | Signal::SIGHUP
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the program.
pub fn survive_file_size_limits() {
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
}

/// Threads that are started later inherit the block, so only the listener gets the signals.
pub fn listen(receive: fn(Signal)) {
    let _ = requests_to_stop().thread_block();
    let listener = thread::Builder::new().spawn(move || {
        while let Ok(signal) = requests_to_stop().wait() {
            if !is_ignored(signal) {
                receive(signal);
            }
        }
    });
    if listener.is_err() {
        stop_listening();
    }
}

/// A signal that the listener has not yet taken then acts as it would in any program.
pub fn stop_listening() {
    let _ = requests_to_stop().thread_unblock();
}

/// Linux hands on a blocked signal even if it is ignored, as under `nohup`. macOS and the BSDs drop it.
fn is_ignored(signal: Signal) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal as i32 - 1) & 1 == 1)
}

pub fn die(signal: Signal) -> ! {
    let _ = SigSet::from(signal).thread_unblock().and_then(|()| raise(signal));
    // The first process of a container cannot be ended so.
    process::exit(128 + signal as i32)
}
