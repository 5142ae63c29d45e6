//! The native half of the Python package: JSON text in and out of an engine, without the GIL.

mod interrupt;
mod many;

use std::{ops::ControlFlow, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedStr};
use slidewise::{Config, Control, Order, Puzzle, Request};

use crate::interrupt::interruptible;

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("responses have only strings as keys")
}

/// Stops the searches that it is given to, from any thread.
#[pyclass(frozen)]
#[derive(Default)]
struct Switch(Control);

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
struct Engine(slidewise::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(threads: Option<usize>, memory: Option<usize>, cache: Option<PathBuf>) -> Self {
        let mut config = Config::default();
        (config.threads, config.memory, config.cache) = (threads, memory, cache);
        Self(slidewise::Engine::new(config))
    }

    fn respond(&self, py: Python, request: &str) -> PyResult<String> {
        interruptible(py, &self.0, Control::default(), |engine, _| {
            request.parse::<Request>().map(|request| json(&engine.respond(&request)))
        })?
        .map_err(value_error)
    }

    fn solve_many(
        &self,
        py: Python,
        puzzles: Vec<PyBackedStr>,
        defaults: &str,
        threads: Option<usize>,
        switch: &Switch,
    ) -> PyResult<Vec<String>> {
        let defaults = Puzzle::parse(defaults).map_err(|error| value_error(error.cause()))?;
        let engine = self.0.with_threads(threads.unwrap_or(usize::MAX));
        interruptible(py, &engine, switch.0.clone(), |engine, control| {
            many::solve(engine, &puzzles, &defaults, control)
        })
    }

    /// The puzzles, and how the order ended.
    fn generate(&self, py: Python, order: &str) -> PyResult<(Vec<String>, String)> {
        let order: Order =
            serde_json::from_str(order).and_then(serde_json::from_value).map_err(value_error)?;
        interruptible(py, &self.0, Control::default(), |engine, _| {
            let mut puzzles = Vec::new();
            let ending = engine.generate(&order, |puzzle| {
                puzzles.push(json(&puzzle));
                ControlFlow::Continue(())
            });
            ending.map(|ending| (puzzles, json(&ending)))
        })?
        .map_err(value_error)
    }

    /// The tree of a breadth-first search of `depth` moves.
    fn tree(&self, py: Python, puzzle: &str, depth: usize) -> PyResult<String> {
        interruptible(py, &self.0, Control::default(), |engine, _| {
            engine.graph(&Puzzle::parse(puzzle)?, Some(depth)).map(|tree| json(&tree))
        })?
        .map_err(value_error)
    }
}

#[pyfunction]
fn decode(data: &[u8]) -> PyResult<String> {
    slidewise::decode(data).map_err(value_error)
}

#[pyfunction]
fn user_cache() -> Option<PathBuf> {
    Config::user_cache()
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_BYTES", slidewise::limits::BYTES)?;
    module.add_class::<Engine>()?;
    module.add_class::<Switch>()?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(user_cache, module)?)
}
