//! The engine's requests and responses, for the browser. `js/` runs the app on it.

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
    let response = request.parse::<Request>().map_or_else(Response::from, |request| engine.respond(&request));
    serde_json::to_string(&response).expect("a response has only strings for keys")
}
