//! Many games that an agent plays side by side, a step of each in one call.

use pyo3::{prelude::*, types::PyByteArray};
use slidewise::Game;

use crate::{
    engine::{Engine, order, value_error},
    position::Position,
    starts::{Source, Starts},
};

#[derive(Clone)]
struct Episode {
    game: Game,
    steps: usize,
    is_over: bool,
}

impl From<Game> for Episode {
    fn from(game: Game) -> Self {
        Self { game, steps: 0, is_over: false }
    }
}

/// The bytes of five arrays: boards (`int32`), masks (`int8`), rewards (`float64`), and the flags terminated and truncated.
type Arrays = [Py<PyByteArray>; 5];

#[pyclass]
#[derive(Clone)]
pub struct Episodes {
    starts: Starts,
    episodes: Vec<Episode>,
    max_steps: usize,
}

#[pymethods]
impl Episodes {
    /// They begin at the source's positions if it has any, and else at the puzzles of its order.
    #[new]
    fn new(
        py: Python,
        engine: &Engine,
        source: (String, Vec<PyRef<Position>>),
        seed: u64,
        count: usize,
        max_steps: usize,
    ) -> PyResult<Self> {
        let source = match &source.1[..] {
            [] => Source::Order(order(&source.0)?.into()),
            puzzles => Source::List(puzzles.iter().map(|position| Game::clone(&position.game)).collect()),
        };
        let mut starts = Starts::new(source, seed);
        let episodes =
            (0..count).map(|_| starts.next(py, &engine.0).map(Episode::from)).collect::<PyResult<_>>()?;
        Ok(Self { starts, episodes, max_steps })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn position(&self, index: usize) -> Position {
        self.episodes[index].game.clone().into()
    }

    /// Begins those episodes anew whose flag is not 0.
    fn reset(&mut self, py: Python, engine: &Engine, flags: &[u8]) -> PyResult<Arrays> {
        for (episode, _) in self.episodes.iter_mut().zip(flags).filter(|&(_, &flag)| flag != 0) {
            *episode = self.starts.next(py, &engine.0)?.into();
        }
        Ok(self.outcomes(py, &vec![false; self.episodes.len()]))
    }

    /// `actions` has an `int64` for each episode. With `restarts`, one that was over begins anew in place of a step.
    fn step(&mut self, py: Python, engine: &Engine, actions: &[u8], restarts: bool) -> PyResult<Arrays> {
        let (actions, count) =
            (bytemuck::pod_collect_to_vec::<u8, i64>(actions), self.episodes[0].game.action_count());
        if let Some(action) = actions.iter().find(|action| !(0..count as i64).contains(action)) {
            return Err(value_error(format!("the actions are 0 to {}, but this one is {action}", count - 1)));
        }
        let mut stepped = Vec::with_capacity(actions.len());
        for (episode, action) in self.episodes.iter_mut().zip(actions) {
            stepped.push(!(restarts && episode.is_over));
            if restarts && episode.is_over {
                *episode = self.starts.next(py, &engine.0)?.into();
            } else {
                episode.game.act(action as usize);
                episode.steps += 1;
            }
        }
        Ok(self.outcomes(py, &stepped))
    }
}

impl Episodes {
    fn outcomes(&mut self, py: Python, stepped: &[bool]) -> Arrays {
        let count = self.episodes[0].game.action_count();
        let mut masks = vec![0; count * stepped.len()];
        let (mut boards, mut rewards, mut terminated, mut truncated) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for ((episode, mask), &stepped) in self.episodes.iter_mut().zip(masks.chunks_mut(count)).zip(stepped)
        {
            let (game, steps_left) = (&episode.game, self.max_steps.saturating_sub(episode.steps));
            let legal = game.legal_actions();
            legal.iter().for_each(|&action| mask[action] = 1);
            boards.extend(game.numbers());
            let is_solved = game.is_solved();
            let is_lost = !is_solved
                && (legal.is_empty() || game.max_moves.is_some_and(|most| game.moves_played() >= most));
            // To lose early must cost no less than to run out of steps.
            rewards.push(if stepped { -1.0 - if is_lost { steps_left as f64 } else { 0.0 } } else { 0.0 });
            let ends = stepped && (is_solved || is_lost);
            let is_cut = stepped && !ends && steps_left == 0;
            terminated.push(u8::from(ends));
            truncated.push(u8::from(is_cut));
            episode.is_over |= ends || is_cut;
        }
        [
            bytemuck::cast_slice(&boards),
            &masks,
            bytemuck::cast_slice::<f64, u8>(&rewards),
            &terminated,
            &truncated,
        ]
        .map(|bytes| PyByteArray::new(py, bytes).unbind())
    }
}
