//! Many puzzles, shared out among threads.

use std::{
    ops::Deref,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use slidewise::{Code, Control, Engine, Invalid, Puzzle, Response};

use crate::json;

/// Each puzzle's answer in JSON, in order; fewer, if the work was cancelled.
pub fn solve(
    engine: &Engine,
    texts: &[impl Deref<Target = str> + Sync],
    defaults: &Puzzle,
    control: &Control,
) -> Vec<String> {
    // An empty answer marks a puzzle that ran out of memory beside others.
    let answers: Vec<OnceLock<String>> = texts.iter().map(|_| OnceLock::new()).collect();
    let (next, one_thread, is_alone) = (AtomicUsize::new(0), engine.with_threads(1), engine.threads() == 1);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in indices.take_while(|&index| index < texts.len() && !control.is_cancelled()) {
            let is_last = index + 1 == texts.len();
            let response = respond(if is_last { engine } else { &one_thread }, &texts[index], defaults);
            let is_final = is_alone || response.code() != Some(Code::Memory);
            answers[index].get_or_init(|| if is_final { json(&response) } else { String::new() });
        }
    };
    thread::scope(|scope| {
        // Threads that cannot be had are done without.
        (1..engine.threads().min(texts.len()))
            .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    let settle = |(answer, text): (String, &str)| {
        if answer.is_empty() { json(&respond(engine, text, defaults)) } else { answer }
    };
    answers
        .into_iter()
        .map_while(OnceLock::into_inner)
        .zip(texts.iter().map(Deref::deref))
        .map(settle)
        .collect()
}

fn respond(engine: &Engine, text: &str, defaults: &Puzzle) -> Response {
    match Puzzle::parse(text).and_then(|puzzle| engine.solve(&puzzle.or(defaults))) {
        Ok(answer) => Response::Answer(answer),
        Err(error) => Response::Invalid(Invalid::from(error.located_in(text)).about(Puzzle::identity(text))),
    }
}
