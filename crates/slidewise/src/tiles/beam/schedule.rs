//! Fits the runs, and the width of each layer, to the time that is left.

use super::{Problem, heuristic::BeamHeuristic, links::Link, scorer::Scorer, search::Beam};
use crate::{
    search::{Budget, Stop},
    settings::Metric,
};

/// A narrower beam gets stuck too often.
const NARROWEST: f64 = 12.0;
/// The first run's mean width, and how many times as long each run may take as the one before.
const FIRST_WIDTH: f64 = 100.0;
const GROWTH: f64 = 30.0;
/// A wider beam gains next to nothing for its memory.
const MOST_BYTES: usize = 1 << 30;
/// The clock is read after this many positions.
const NODES_PER_READING: usize = 512;

/// Times are in seconds.
pub(super) struct WidthSchedule<'a> {
    budget: &'a Budget,
    model: RunModel,
    /// The Manhattan distance at the start.
    distance: f64,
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

impl<'a> WidthSchedule<'a> {
    pub fn new(problem: &Problem<'_>, memory: usize, budget: &'a Budget) -> Self {
        let (size, distance, model) =
            (problem.scramble.size, problem.scramble.distance() as f64, RunModel::new(problem));
        let children =
            if problem.metric == Metric::Slide { (size.rows + size.columns) as f64 / 2.0 } else { 2.5 };
        let links = 2.0 * model.nodes(distance) / model.widest();
        let memory = memory.saturating_sub(Scorer::bytes(size));
        let bytes_per_slot = Beam::bytes_per_slot(problem) + size_of::<Link>() * links as usize;
        Self {
            budget,
            model,
            distance,
            most_slots: ((memory / 2).min(MOST_BYTES) / bytes_per_slot).min(Link::MAX_SLOTS),
            // Both costs are guesses in nanoseconds: for each step, and for each child and each entry copied.
            reserve: 200e-9 * distance,
            node_cost: 1e-9 * (60.0 * children + 0.04 * BeamHeuristic::entries(size) as f64),
            slice: 0.0,
            end: 0.0,
            last_reading: 0.0,
            unread_nodes: 0,
            width: 0,
        }
    }

    /// Sets the next run's time, and says whether it is worth starting.
    pub fn plan_run(&mut self) -> bool {
        let (left, is_first) = (self.time_left(), self.slice == 0.0);
        let per_width = self.model.layers(self.distance) * self.node_cost;
        let next = if is_first { FIRST_WIDTH * per_width } else { GROWTH * self.slice };
        let is_worthwhile = is_first || left > self.slice / 4.0;
        let longest = self.most_slots as f64 / self.model.widest() * self.time_per_scale(self.distance);
        // The last run decides the answer, so those before it get only a small share.
        self.slice = (if next * 15.0 > left { 0.98 * left } else { next }).min(longest);
        self.last_reading = self.budget.elapsed().as_secs_f64();
        (self.end, self.unread_nodes) = (self.last_reading + self.slice, 0);
        self.width = self.fitting_width(self.distance, self.model.relative_width(self.distance));
        is_worthwhile && left > self.reserve && self.most_slots > 0 && self.budget.check().is_ok()
    }

    /// About how many runs of the narrowest beam there is time for.
    pub fn narrowest_runs(&self) -> f64 {
        self.time_left() / (NARROWEST * self.model.layers(self.distance) * self.node_cost)
    }

    /// The widest that this run may get, if positions turn out to be cheap.
    pub fn capacity(&self) -> usize {
        (self.fitting_width(self.distance, self.model.widest()) * 3 / 2).min(self.most_slots)
    }

    /// The width for the next layer, given the best position's distance and the size of the last layer.
    pub fn width(&mut self, distance: i32, layer: usize) -> Option<usize> {
        self.unread_nodes += layer;
        if self.unread_nodes >= NODES_PER_READING {
            let (now, nodes) =
                (self.budget.elapsed().as_secs_f64(), std::mem::take(&mut self.unread_nodes) as f64);
            self.budget.count(nodes as u64);
            // The average looks back over a sixteenth of the run, so that one slow reading does not jolt the width.
            let averaged_nodes = self.slice / self.node_cost / 16.0 + nodes;
            self.node_cost += (now - self.last_reading - nodes * self.node_cost) / averaged_nodes;
            self.last_reading = now;
            self.width = self.fitting_width(distance.into(), self.model.relative_width(distance.into()));
            // The last few moves are worth a late answer.
            let is_far = self.model.layers(distance.into()) * NARROWEST * self.node_cost > self.slice / 20.0;
            if (is_far && self.time_left() <= 0.0) || self.budget.check() == Err(Stop::Cancelled) {
                return None;
            }
        }
        Some(self.width)
    }

    /// What a relative width comes to, if a run that is now at `distance` is to end on time.
    fn fitting_width(&self, distance: f64, relative_width: f64) -> usize {
        let scale = (self.end - self.last_reading) / self.time_per_scale(distance);
        (scale * relative_width).max(NARROWEST) as usize
    }

    fn time_per_scale(&self, distance: f64) -> f64 {
        self.model.nodes(distance) * self.node_cost
    }

    fn time_left(&self) -> f64 {
        self.budget.time_left().map_or(0.0, |left| left.as_secs_f64() - self.reserve)
    }
}

/// How a run usually goes. At first nearly every step gains. Moves are wasted once few tiles are left to
/// choose from, the more so on a large board, and that is where a wide beam pays. The numbers
/// are rough: they only spread the time over a run, and the clock corrects the width as it goes.
#[derive(Clone, Copy)]
struct RunModel {
    area: f64,
    late_waste: f64,
    /// Kept in hand for the last few tiles, which may lie far apart.
    last_steps: f64,
    moves_per_step: f64,
}

impl RunModel {
    fn new(problem: &Problem<'_>) -> Self {
        let (size, moves_per_step) =
            (problem.scramble.size, if problem.metric == Metric::Slide { 0.5 } else { 1.0 });
        let side = (size.rows + size.columns) as f64 / 2.0;
        Self {
            area: size.area() as f64,
            late_waste: side / 14.0,
            last_steps: side.powi(3) / 16.0,
            moves_per_step,
        }
    }

    /// The steps wasted for each that is gained, at this Manhattan distance.
    fn waste(self, distance: f64) -> f64 {
        0.1 + self.late_waste / (distance / self.area + 0.5)
    }

    /// What the width is in proportion to. A small board is mostly decided before its last moves.
    fn relative_width(self, distance: f64) -> f64 {
        self.waste(distance) + 400.0 / self.area * (2.0 * distance / self.area).min(1.0)
    }

    fn widest(self) -> f64 {
        self.relative_width(0.0).max(self.relative_width(self.area / 2.0))
    }

    fn layers(self, distance: f64) -> f64 {
        self.add_up(distance, |_| 1.0)
    }

    /// The positions from here on, if the width is the relative width.
    fn nodes(self, distance: f64) -> f64 {
        self.add_up(distance, |distance| self.relative_width(distance))
    }

    fn add_up(self, distance: f64, per_layer: impl Fn(f64) -> f64) -> f64 {
        const PARTS: u32 = 16;
        let part = distance / f64::from(PARTS);
        let middles = (0..PARTS).map(|number| (f64::from(number) + 0.5) * part);
        let on_the_way = part * middles.map(|at| (1.0 + self.waste(at)) * per_layer(at)).sum::<f64>();
        self.moves_per_step * (on_the_way + self.last_steps * per_layer(0.0))
    }
}
