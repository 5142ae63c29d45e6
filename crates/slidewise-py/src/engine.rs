//! An engine, and the requests that it answers.

use std::{ops::ControlFlow, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*};
use slidewise::{Config, Control, Order, Request};

use crate::interrupt::interruptible;

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("responses have only strings as keys")
}

pub fn order(json: &str) -> PyResult<Order> {
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(value_error)
}

/// Stops the searches that it is given to, from any thread.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Switch(pub Control);

#[pymethods]
impl Switch {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn stop(&self) {
        self.0.cancel();
    }
}

/// Holds the loaded tables.
#[pyclass(frozen)]
pub struct Engine(pub slidewise::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Option<usize>, memory: Option<usize>, cache: Option<PathBuf>) -> Self {
        let mut config = Config::default();
        (config.threads, config.memory, config.cache) = (threads, memory, cache);
        Self(slidewise::Engine::new(config))
    }

    fn respond(&self, py: Python, request: &str) -> PyResult<String> {
        interruptible(py, &self.0, Control::default(), |engine| {
            request.parse::<Request>().map(|request| json(&engine.respond(&request)))
        })?
        .map_err(value_error)
    }

    fn with_spill(&self, folder: PathBuf) -> Self {
        Self(self.0.with_spill(folder))
    }

    fn with_threads(&self, threads: usize) -> Self {
        Self(self.0.with_threads(threads))
    }

    /// The puzzles, and how the order ended. Unlike a request, it may be of any size.
    fn generate(&self, py: Python, order: &str, switch: &Switch) -> PyResult<(Vec<String>, String)> {
        let order = self::order(order)?;
        interruptible(py, &self.0, switch.0.clone(), |engine| {
            let mut puzzles = Vec::new();
            let ending = engine.generate(&order, |game| {
                puzzles.push(json(&game.to_puzzle()));
                ControlFlow::Continue(())
            });
            ending.map(|ending| (puzzles, json(&ending)))
        })?
        .map_err(value_error)
    }
}
