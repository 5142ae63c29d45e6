//! The remaining parsers: the judges' inputs, lines of a batch, requests, and the values of flags.
#![no_main]

use std::{io, sync::LazyLock};

use slidewise::{
    Control, Engine, Interval, Options, Request, Size, Task,
    batch::{Batch, Lines, Queue},
    judge,
};

/// Cancelled from the start, so that the time goes to reading and not to searching.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let control = Control::default();
    control.cancel();
    Engine::default().with_threads(1).with_control(control)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (start, goal) = text.split_once('&').unwrap_or((text, "snail"));
    let _ = judge::eight(start, goal);
    judge::gem_squares(&ENGINE, text).for_each(drop);
    let _ = judge::unblock(text);
    let _ = Options::parse(text);
    let lines = Lines::new(io::Cursor::new(text.to_owned()), "input".as_ref(), &Options::default());
    let batch = Batch::new(Engine::default(), Task::Read {}, Options::default());
    let _ = batch.run(lines, Queue::stream(io::sink(), "nowhere"), drop);
    if let Some(request) = text.parse::<Request>().ok().filter(|request| !request.may_search()) {
        serde_json::to_string(&ENGINE.respond(&request)).unwrap();
    }
    if let Ok(size) = text.parse::<Size>() {
        assert_eq!(size.to_string().parse(), Ok(size));
    }
    let _ = text.parse::<Interval>();
});
