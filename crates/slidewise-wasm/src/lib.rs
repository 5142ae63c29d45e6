//! The engine's requests and responses, in WebAssembly. `js/` runs the app on it, and `npm/` is the package.

use std::{sync::LazyLock, time::Duration};

use slidewise::{Config, Control, Engine, Request, Response};
use wasm_bindgen::prelude::wasm_bindgen;

/// Phones end a page that takes much more.
const MEMORY: usize = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// A worker's way to the page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(line: &str);
}

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut config = Config::default();
    config.memory = Some(MEMORY);
    config.threads = Some(1);
    config.clock = || Duration::from_secs_f64(milliseconds() / 1000.0);
    Engine::new(config)
});

/// Answers a request. Both are JSON.
#[wasm_bindgen]
pub fn respond(request: &str) -> String {
    answer(&ENGINE, request)
}

/// A file's text, or its picture's `data:` URL. The error is a response.
#[cfg(feature = "all-tasks")]
#[wasm_bindgen]
pub fn decode(file: &[u8]) -> Result<String, String> {
    let board = slidewise::Board::from_file(file).map_err(|error| json(&error.into()))?;
    Ok(board.as_text().unwrap_or_default().into())
}

/// In a worker: posts a line of JSON for each piece of progress, and last the response.
#[wasm_bindgen]
pub fn search(request: &str) {
    let control = Control::default().on_progress(|news| {
        if let Ok(line) = serde_json::to_string(news) {
            post(&line);
        }
    });
    post(&answer(&ENGINE.with_control(control), request));
}

fn answer(engine: &Engine, request: &str) -> String {
    json(&request.parse::<Request>().map_or_else(Response::from, |request| engine.respond(&request)))
}

fn json(response: &Response) -> String {
    serde_json::to_string(response).expect("a response has only strings for keys")
}
