//! Ctrl-C, SIGTERM and SIGHUP. They cancel the work in hand, and end the program once it has answered.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::{
    sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use slidewise::Control;
use system::Signal;
#[cfg(unix)]
pub use system::survive_file_size_limits;

/// Signals this close together are one request: `timeout` sends its own twice, and a closing terminal may too.
const ECHO: Duration = Duration::from_secs(1);

static LISTENING: Once = Once::new();
static FIRST: OnceLock<(Signal, Instant)> = OnceLock::new();
static WORK: Mutex<Option<Work>> = Mutex::new(None);

struct Work {
    control: Control,
    tidy_up: Box<dyn Fn() + Send>,
}

fn work() -> MutexGuard<'static, Option<Work>> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until [`release`], a signal cancels `control`. A second one calls `tidy_up`, and ends the program at once.
///
/// It must be called before any thread is started.
pub fn guard(control: Control, tidy_up: impl Fn() + Send + 'static) {
    *work() = Some(Work { control, tidy_up: Box::new(tidy_up) });
    LISTENING.call_once(|| system::listen(receive));
}

/// The work is over, so a signal has nothing left to cancel, and ends the program.
pub fn release() {
    *work() = None;
}

/// Runs what may wait for ever and cannot be cancelled. Meanwhile a signal ends the program.
pub fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    let suspended = work().take();
    let outcome = wait();
    *work() = suspended;
    outcome
}

/// Ends the program by the signal that has come, if one has. A shell goes on with its loop after any other end.
pub fn obey() {
    if let Some(&(signal, _)) = FIRST.get() {
        system::die(signal);
    }
}

/// To be called last, when all is written.
pub fn finish() {
    system::stop_listening();
    obey();
}

fn receive(signal: Signal) {
    let work = work();
    let is_first = FIRST.set((signal, Instant::now())).is_ok();
    match &*work {
        Some(work) if is_first => work.control.cancel(),
        _ if !is_first && FIRST.get().is_some_and(|(_, came)| came.elapsed() < ECHO) => {}
        work => {
            work.iter().for_each(|work| (work.tidy_up)());
            system::die(signal);
        }
    }
}
