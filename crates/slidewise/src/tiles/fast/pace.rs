//! Fits the runs, and the width of each layer, to the time that is left.

use super::{Task, beam::Beam, formula::Formula, trail::Link};
use crate::{puzzle::Metric, search::Budget};

/// A narrower beam gets stuck too often.
const NARROWEST: f64 = 16.0;
/// The first run's width, and how many times as long each run may take as the one before.
const FIRST_WIDTH: f64 = 100.0;
const GROWTH: f64 = 30.0;
/// A wider beam gains next to nothing for its memory.
const MOST_BYTES: usize = 1 << 30;
/// The clock is read after this many positions.
const NODES_PER_READING: usize = 512;

/// Times are in seconds.
pub(super) struct Pace<'a> {
    budget: &'a Budget,
    /// About how many moves each unit of Manhattan distance takes.
    moves_per_step: f64,
    /// About how many layers a whole run has.
    layers: f64,
    most_slots: usize,
    /// What it takes to finish a run that is cut short, and to check and write its solution.
    reserve: f64,
    /// What a position costs: a guess at first, then a moving average.
    node_cost: f64,
    /// This run's time, and when it should end.
    slice: f64,
    end: f64,
    last_reading: f64,
    unread_nodes: usize,
    width: usize,
}

impl<'a> Pace<'a> {
    pub fn new(task: &Task<'_>, memory: usize, budget: &'a Budget) -> Self {
        let (size, distance) = (task.scramble.size, task.scramble.distance() as f64);
        let lines = (size.rows + size.columns) as f64;
        let (moves_per_step, children) = match task.metric {
            Metric::Slide => (0.62, lines / 2.0),
            _ => (1.2 + (lines / 100.0).min(0.4), 2.5),
        };
        let layers = layers(moves_per_step, distance);
        let bytes_per_slot = Beam::bytes_per_slot(task) + 2 * size_of::<Link>() * layers as usize;
        Self {
            budget,
            moves_per_step,
            layers,
            most_slots: ((memory / 2).min(MOST_BYTES) / bytes_per_slot).min(Link::MAX_SLOTS),
            reserve: 200e-9 * distance,
            node_cost: 1e-9 * (35.0 * children + 0.03 * Formula::entries(size) as f64),
            slice: 0.0,
            end: 0.0,
            last_reading: 0.0,
            unread_nodes: 0,
            width: 0,
        }
    }

    /// Sets the next run's time, and says whether it is worth starting.
    pub fn plan_run(&mut self) -> bool {
        let (left, per_width) = (self.time_left(), self.layers * self.node_cost);
        let is_first = self.slice == 0.0;
        let next = if is_first { FIRST_WIDTH * per_width } else { GROWTH * self.slice };
        // The last run decides the answer, so those before it get only a small share.
        let is_worthwhile = is_first || left > self.slice / 4.0;
        self.slice = if next * 15.0 > left { 0.98 * left } else { next };
        self.slice = self.slice.min(self.most_slots as f64 * per_width).max(left.min(NARROWEST * per_width));
        self.last_reading = self.budget.elapsed().as_secs_f64();
        (self.end, self.unread_nodes) = (self.last_reading + self.slice, 0);
        self.width = (self.slice / per_width).max(NARROWEST) as usize;
        is_worthwhile && left > self.reserve && self.most_slots > 0 && self.budget.check().is_ok()
    }

    /// The widest that this run may get, if positions turn out to be cheap.
    pub fn capacity(&self) -> usize {
        (2 * self.width).min(self.most_slots)
    }

    /// The width for the next layer, given the best position's distance and the size of the last layer.
    pub fn width(&mut self, distance: i32, layer: usize) -> Option<usize> {
        self.unread_nodes += layer;
        if self.unread_nodes >= NODES_PER_READING {
            let (now, nodes) =
                (self.budget.elapsed().as_secs_f64(), std::mem::take(&mut self.unread_nodes) as f64);
            self.budget.count(nodes as u64);
            let memory = self.width as f64 * self.layers / 16.0 + nodes;
            self.node_cost += (now - self.last_reading - nodes * self.node_cost) / memory;
            self.last_reading = now;
            let per_width = layers(self.moves_per_step, distance.into()) * self.node_cost;
            self.width = ((self.end - now) / per_width).max(NARROWEST) as usize;
            if self.time_left() <= 0.0 || self.budget.check().is_err() {
                return None;
            }
        }
        Some(self.width)
    }

    fn time_left(&self) -> f64 {
        self.budget.time_left().map_or(0.0, |left| left.as_secs_f64() - self.reserve)
    }
}

/// About how many moves are left. The last ones gain the least.
fn layers(moves_per_step: f64, distance: f64) -> f64 {
    moves_per_step * (distance + 1.5 * distance.sqrt()) + 4.0
}
