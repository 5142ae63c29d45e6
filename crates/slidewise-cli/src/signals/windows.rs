//! Windows has only Ctrl-C, and no end by a signal.

/// What a Unix shell reports after Ctrl-C.
const INTERRUPTED: i32 = 130;

#[derive(Clone, Copy)]
pub struct Signal;

pub fn listen(receive: fn(Signal)) {
    // Without a handler Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(move || receive(Signal));
}

pub fn stop_listening() {}

pub fn die(_: Signal) -> ! {
    std::process::exit(INTERRUPTED)
}
