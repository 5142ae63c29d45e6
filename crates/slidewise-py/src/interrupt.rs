//! Work that leaves the GIL free and still answers Ctrl-C.

use std::{
    convert::Infallible,
    panic,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use slidewise::{Control, Engine};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Python runs signal handlers only on its main thread. So the work gets a thread of its own, and the
/// calling one looks for signals until it is done.
pub fn interruptible<T: Send>(
    py: Python,
    engine: &Engine,
    control: Control,
    work: impl FnOnce(&Engine) -> T + Send,
) -> PyResult<T> {
    let engine = &engine.with_control(control.clone());
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<Infallible>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(engine)
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // While the interpreter shuts down there is nothing to attach to, and nobody to answer.
                match Python::try_attach(|py| py.check_signals()) {
                    Some(Ok(())) => {}
                    Some(Err(signal)) => {
                        control.cancel();
                        return Err(signal);
                    }
                    None => control.cancel(),
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    })
}
