//! The library's batches: on this machine's threads, or in chunks for a cluster.

use std::{
    ffi::CString,
    fs::File,
    io::{self, Write},
    path::PathBuf,
    sync::{Mutex, mpsc},
};

use pyo3::{exceptions::PyUserWarning, prelude::*, types::PyBytes};
use slidewise::{
    Control, Options, Task,
    batch::{Batch, Line, Lines, Queue},
};

use crate::{
    engine::{Engine, Switch, value_error},
    interrupt::interruptible,
};

/// Each puzzle's answer, in order.
#[pyfunction]
pub fn run_many(
    py: Python,
    engine: &Engine,
    task: &str,
    puzzles: Vec<String>,
    defaults: &str,
    notation: Option<&str>,
) -> PyResult<Vec<String>> {
    let task = serde_json::from_str(task).map_err(value_error)?;
    let notation = serde_json::from_value(notation.unwrap_or("standard").into()).map_err(value_error)?;
    let count = puzzles.len();
    let line = move |(number, text): (usize, String)| Line {
        number: None,
        bytes: text.into(),
        is_last_at_hand: number == count,
    };
    let lines = (1..).zip(puzzles).map(line).collect();
    let answers = run(py, &engine.0.with_notation(notation), Control::default(), (task, lines), defaults)?;
    Ok(String::from_utf8_lossy(&answers).lines().map(String::from).collect())
}

/// The lines of JSON that answer a chunk, on one thread. In a chunk, each line follows its number and a space.
#[pyfunction]
pub fn solve_chunk(
    py: Python,
    engine: &Engine,
    chunk: &[u8],
    defaults: &str,
    switch: &Switch,
) -> PyResult<Py<PyBytes>> {
    let line = |numbered: &[u8]| {
        let (number, bytes) = numbered.split_at(numbered.iter().position(|&byte| byte == b' ')?);
        let number = str::from_utf8(number).ok()?.parse().ok();
        Some(Line { number, bytes: bytes[1..].into(), is_last_at_hand: false })
    };
    let lines = chunk.split(|&byte| byte == b'\n').filter_map(line).collect();
    Ok(PyBytes::new(
        py,
        &run(py, &engine.0.with_threads(1), switch.0.clone(), (Task::SOLVE, lines), defaults)?,
    )
    .unbind())
}

fn run(
    py: Python,
    engine: &slidewise::Engine,
    control: Control,
    (task, lines): (Task, Vec<Line>),
    defaults: &str,
) -> PyResult<Vec<u8>> {
    struct Pipe(mpsc::Sender<Vec<u8>>);
    impl Write for Pipe {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send(bytes.into()).map(|()| bytes.len()).map_err(io::Error::other)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (options, (sender, written)) = (options(defaults)?, mpsc::channel());
    interruptible(py, engine, control, |engine| {
        let batch = Batch::new(engine.clone(), task, options);
        batch.run(lines.into_iter().map(Ok), Queue::stream(Pipe(sender), "memory"), drop)
    })??;
    Ok(written.try_iter().collect::<Vec<_>>().concat())
}

fn options(defaults: &str) -> PyResult<Options> {
    let mut options = Options::parse(defaults).map_err(value_error)?;
    options.defaults = std::mem::take(&mut options.settings);
    Ok(options)
}

/// A file of puzzles, and the file of their answers.
#[pyclass(frozen)]
pub struct AnswerFile(Mutex<Option<(Lines, Queue)>>);

#[pymethods]
impl AnswerFile {
    #[new]
    fn new(
        py: Python,
        source: PathBuf,
        destination: PathBuf,
        resume: bool,
        defaults: &str,
    ) -> PyResult<Self> {
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", source.display()));
        let options = options(defaults)?;
        let mut lines = Lines::new(File::open(&source).map_err(named)?, &source, &options);
        // This engine only audits earlier answers that have no record.
        let batch = Batch::new(slidewise::Engine::default(), Task::SOLVE, options);
        let queue = match py.detach(|| Queue::file(&destination, resume, &mut lines, &batch)) {
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => return Err(value_error(error)),
            queue => queue?,
        };
        if let Some(note) = queue.note() {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 2)?;
        }
        Ok(Self(Mutex::new(Some((lines, queue)))))
    }

    /// The ticket of the next line, and the number and the chunk of at most so many lines from there on.
    fn take(&self, py: Python, most: usize) -> PyResult<(usize, usize, Py<PyBytes>)> {
        self.with(|lines, queue| {
            let (mut tickets, mut chunk) = (Vec::new(), Vec::new());
            for line in lines.take(most) {
                let line = line?;
                tickets.push(queue.ticket(&line));
                let Line { number, bytes, .. } = line;
                chunk.extend([format!("{} ", number.unwrap_or(0)).as_bytes(), &bytes, b"\n"].concat());
            }
            Ok((tickets.first().copied().unwrap_or(0), tickets.len(), PyBytes::new(py, &chunk).unbind()))
        })
    }

    /// Takes a chunk's answers. Gives the number that are written, and the number of lines that still wait.
    fn put(&self, ticket: usize, answers: &[u8]) -> PyResult<(usize, usize)> {
        self.with(|_, queue| queue.put(ticket, answers).map(|()| (queue.tally().answers, queue.waiting())))
    }

    /// Completes the file. Gives the number of answers, and of those that are `invalid`.
    fn finish(&self) -> PyResult<(usize, usize)> {
        match self.with(|_, queue| queue.finish())? {
            tally if tally.interrupted => {
                Err(io::Error::other("some lines were left without an answer").into())
            }
            tally => Ok((tally.answers, tally.invalid)),
        }
    }

    /// Gives up the file's lock, whoever still holds this object.
    fn close(&self) {
        self.0.lock().iter_mut().for_each(|files| **files = None);
    }
}

impl AnswerFile {
    fn with<T>(&self, work: impl FnOnce(&mut Lines, &mut Queue) -> io::Result<T>) -> PyResult<T> {
        let mut files = self.0.lock().map_err(value_error)?;
        let (lines, queue) = files.as_mut().ok_or_else(|| value_error("the file is closed"))?;
        Ok(work(lines, queue)?)
    }
}
