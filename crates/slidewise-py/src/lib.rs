//! The native half of the Python package: JSON text in and out of an engine, without the GIL.
//!
//! No Python code may run beneath a call, so paths cross as strings. At exit, CPython ends a daemon thread that is
//! in Python code by unwinding its stack, and unwinding through Rust aborts the process.

mod batch;
mod engine;
mod episodes;
mod interrupt;
mod position;
mod proof;
mod starts;

use std::ffi::OsString;

use pyo3::prelude::*;
use slidewise::Config;

/// A picture becomes its `data:` URL.
#[pyfunction]
fn decode(data: &[u8]) -> PyResult<String> {
    let board = slidewise::Board::from_file(data).map_err(engine::value_error)?;
    Ok(board.as_text().unwrap_or_default().into())
}

#[pyfunction]
fn column_keys(names: Vec<String>) -> PyResult<Option<Vec<&'static str>>> {
    slidewise::column_keys(&names).map_err(engine::value_error)
}

#[pyfunction]
fn user_cache() -> Option<OsString> {
    Config::user_cache().map(OsString::from)
}

#[pyfunction]
fn run_program(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| slidewise_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_BYTES", slidewise::limits::BYTES)?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<engine::Switch>()?;
    module.add_class::<batch::AnswerFile>()?;
    module.add_class::<episodes::Episodes>()?;
    module.add_class::<position::Position>()?;
    module.add_class::<proof::Proof>()?;
    module.add_function(wrap_pyfunction!(batch::run_many, module)?)?;
    module.add_function(wrap_pyfunction!(batch::solve_chunk, module)?)?;
    module.add_function(wrap_pyfunction!(column_keys, module)?)?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_function(wrap_pyfunction!(user_cache, module)?)
}
