//! Where episodes begin: at puzzles that are made to order, or drawn from a list.

use std::ops::ControlFlow;

use pyo3::{exceptions::PyTimeoutError, prelude::*};
use rand::{RngCore, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use slidewise::{Control, Engine, Game, Kind, Order};

use crate::{engine::value_error, interrupt::interruptible};

/// An order of tiles may first list all boards of its length, so many are ordered at once.
const MOST_TILES_ORDERED: usize = 4096;

#[derive(Clone)]
pub enum Source {
    Order(Box<Order>),
    List(Vec<Game>),
}

/// An endless stream of games, which a seed decides.
#[derive(Clone)]
pub struct Starts {
    source: Source,
    rng: ChaCha8Rng,
    /// Those of the last order that are still to come.
    stock: Vec<Game>,
    /// How many to order next, and at most.
    batch: (usize, usize),
}

impl Starts {
    pub fn new(source: Source, seed: u64) -> Self {
        let most = if matches!(&source, Source::Order(order) if order.kind == Kind::Tiles) {
            MOST_TILES_ORDERED
        } else {
            1
        };
        Self { source, rng: ChaCha8Rng::seed_from_u64(seed), stock: Vec::new(), batch: (1, most) }
    }

    pub fn next(&mut self, py: Python, engine: &Engine) -> PyResult<Game> {
        loop {
            match (&self.source, self.stock.pop()) {
                (_, Some(game)) => return Ok(game),
                (Source::List(games), _) => {
                    return games
                        .choose(&mut self.rng)
                        .cloned()
                        .ok_or_else(|| value_error("there are no puzzles"));
                }
                (Source::Order(order), _) => self.restock(py, engine, Order::clone(order))?,
            }
        }
    }

    /// Orders twice as many as the last time, unless there are not so many different ones.
    fn restock(&mut self, py: Python, engine: &Engine, mut order: Order) -> PyResult<()> {
        let (count, most) = self.batch;
        (order.count, order.seed) = (count, self.rng.next_u64());
        let mut games = Vec::new();
        let ending = interruptible(py, engine, Control::default(), |engine| {
            engine.generate(&order, |game| {
                games.push(game);
                ControlFlow::Continue(())
            })
        })?;
        self.batch = match ending {
            Err(_) if count > 1 => (count / 2, count / 2),
            Err(error) => return Err(value_error(error)),
            Ok(ending) if games.is_empty() => return Err(PyTimeoutError::new_err(ending.reason.clone())),
            Ok(_) => (most.min(2 * count), most),
        };
        self.stock = games;
        Ok(())
    }
}
