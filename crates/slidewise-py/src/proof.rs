//! A proof whose searches a cluster does.

use pyo3::prelude::*;
use slidewise::{Control, Puzzle, batch};

use crate::{
    engine::{Engine, json, value_error},
    interrupt::interruptible,
};

/// `None` once it has given its answer.
#[pyclass]
pub struct Proof(Option<batch::Proof>);

#[pymethods]
impl Proof {
    #[new]
    fn new(py: Python, engine: &Engine, puzzle: &str) -> PyResult<Self> {
        let begin = |engine: &_| batch::Proof::new(engine, Puzzle::new(puzzle).game()?);
        Ok(Self(Some(interruptible(py, &engine.0, Control::default(), begin)?.map_err(value_error)?)))
    }

    fn bounds(&self) -> Option<(usize, usize)> {
        self.0.as_ref()?.bounds()
    }

    /// The puzzles of a new round, each as a chunk.
    fn parts(&mut self, wanted: usize) -> Vec<String> {
        let parts = self.0.iter_mut().flat_map(|proof| proof.parts(wanted));
        parts.map(|part| format!("1 {}", json(&part))).collect()
    }

    fn record(&mut self, index: usize, answer: &[u8]) -> PyResult<bool> {
        self.0.as_mut().ok_or_else(ended)?.record(index, answer).map_err(value_error)
    }

    fn answer(&mut self, seconds: f64) -> PyResult<String> {
        Ok(json(&self.0.take().ok_or_else(ended)?.into_answer(seconds).map_err(value_error)?))
    }
}

fn ended() -> PyErr {
    value_error("the proof has ended")
}
