//! A game to play moves on and take them back.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyBytes};
use slidewise::{Control, Game, ImageFormat, Method, Move, Notation, Options, Picture, Task, TextFormat};

use crate::{
    engine::{Engine, json, value_error},
    interrupt::interruptible,
};

#[pyclass]
#[derive(Clone)]
pub struct Position {
    pub game: Arc<Game>,
    /// Each move that was played, after the game as it stood before.
    history: Vec<(Arc<Game>, Move)>,
}

impl From<Game> for Position {
    fn from(game: Game) -> Self {
        Self { game: game.into(), history: Vec::new() }
    }
}

fn token(game: &Game, next: &Move) -> String {
    game.notate(std::slice::from_ref(next), Notation::Standard).expect("it is this game's move").to_string()
}

#[pymethods]
impl Position {
    #[new]
    fn new(py: Python, puzzle: &str) -> PyResult<Self> {
        py.detach(|| Game::read(puzzle.as_bytes(), &Options::default())).map(Self::from).map_err(value_error)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.state() == other.game.state()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.game.state().hash(&mut hasher);
        hasher.finish()
    }

    fn kind(&self) -> String {
        self.game.kind().to_string()
    }

    fn shape(&self) -> (usize, usize) {
        (self.game.size().rows, self.game.size().columns)
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn cells(&self) -> Vec<&str> {
        self.game.cells()
    }

    /// As 32-bit integers in the machine's order.
    fn numbers(&self, py: Python) -> Py<PyBytes> {
        PyBytes::new(py, bytemuck::cast_slice(&self.game.numbers())).unbind()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.game.legal_moves().iter().map(|next| token(&self.game, next)).collect()
    }

    fn legal_actions(&self) -> Vec<usize> {
        self.game.legal_actions()
    }

    fn action_count(&self) -> usize {
        self.game.action_count()
    }

    fn moves(&self) -> Vec<String> {
        self.history.iter().map(|(before, next)| token(before, next)).collect()
    }

    /// Plays all of the moves, or none.
    fn play(&mut self, engine: &Engine, moves: &str) -> PyResult<()> {
        for next in engine.0.read_moves(&self.game, moves).map_err(value_error)?.iter() {
            let before = Arc::clone(&self.game);
            Arc::make_mut(&mut self.game).play(&next).map_err(value_error)?;
            self.history.push((before, next));
        }
        Ok(())
    }

    fn undo(&mut self) -> PyResult<String> {
        let (before, last) =
            self.history.pop().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        self.game = before;
        Ok(token(&self.game, &last))
    }

    /// The puzzle that begins here, in JSON.
    fn puzzle(&self) -> PyResult<String> {
        self.game.export(TextFormat::Json).map_err(value_error)
    }

    /// The same, before any move.
    fn start(&self) -> PyResult<String> {
        self.history
            .first()
            .map_or(&self.game, |(start, _)| start)
            .export(TextFormat::Json)
            .map_err(value_error)
    }

    /// The answer of an optimal search from here.
    fn solve(slf: &Bound<Self>, engine: &Engine, time_limit: Option<f64>) -> PyResult<String> {
        let mut game = Game::clone(&slf.try_borrow()?.game);
        (game.method, game.time_limit) = (Some(Method::Optimal), time_limit.or(game.time_limit));
        let answer = interruptible(slf.py(), &engine.0, Control::default(), |engine| {
            engine.run(Task::SOLVE, Some(&game))
        })?;
        Ok(json(&answer.map_err(value_error)?))
    }

    /// The height, the width, and the red, green and blue of each pixel.
    fn pixels(&self, engine: &Engine, width: Option<u32>) -> PyResult<(u32, u32, Vec<u8>)> {
        let mut picture = Picture::default();
        (picture.format, picture.width) = (ImageFormat::Png, width);
        let drawing = engine.0.render(&self.game, &picture).map_err(value_error)?;
        if let Some(reason) = &drawing.reason {
            return Err(value_error(reason));
        }
        let image = image::load_from_memory(&drawing.file).map_err(value_error)?.into_rgb8();
        Ok((image.height(), image.width(), image.into_raw()))
    }
}
