//! One iteration of IDA*: every path that could be a solution of one length, depth first, in batches.
//!
//! The last iteration is by far the largest, so each iteration tries to spare the next. Near the goal, where few
//! nodes arrive, it grants two more moves. Tables nearly always underestimate until then, so this
//! usually finds a solution two moves longer if there is one. Finishing this iteration then proves it.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{
    meter::{Halt, NodeMeter},
    space::{BATCH, DepthRule, Finish, IdaSpace, Slack},
};
use crate::search::{lock, on_threads};

const NODES_PER_TICK: u64 = 4096;
/// An iteration of fewer nodes is over before a thread has started.
const WORTH_SHARING: u64 = 20_000;

/// The share of an iteration's nodes that lie past the bonus. It makes their subtrees some six times larger.
const TAIL: f64 = 0.06;
/// The mean size of the subtrees that are sorted and shared out, unless there would be too many.
const SUBTREE: u64 = 100;
const MAX_SUBTREES: u64 = 4096;

/// A solution, of which only the first moves are known.
#[derive(Clone, Copy)]
pub(super) struct SolutionPrefix {
    pub length: usize,
    pub prefix: u64,
    pub last: Option<u8>,
}

/// What the iterations so far suggest of the next.
#[derive(Default)]
pub(super) struct Forecast {
    pub nodes: u64,
    last_nodes: u64,
    /// How far from the end the bonus is cheap.
    tail: Option<usize>,
}

impl Forecast {
    /// `profile` has the nodes of a whole iteration at each depth.
    pub fn after(&self, profile: Vec<u64>) -> Self {
        let nodes: u64 = profile.iter().sum();
        // Two more moves multiply the nodes by about six. Small iterations vary widely, hence the clamp.
        let growth =
            if self.last_nodes == 0 { 6.0 } else { (nodes as f64 / self.last_nodes as f64).clamp(2.0, 10.0) };
        let mut beyond = 0;
        let tail = profile.iter().rev().position(|&count| {
            beyond += count;
            beyond as f64 > nodes as f64 * TAIL
        });
        Self { nodes: (nodes as f64 * growth) as u64, last_nodes: nodes, tail }
    }
}

pub(super) struct Iteration<'a, S> {
    space: &'a S,
    length: usize,
    meter: Option<NodeMeter<'a>>,
    expected_nodes: u64,
    rules: Vec<DepthRule>,
    /// The depth at which the bonus is granted, until a longer solution is found.
    bonus_depth: Option<usize>,
    found: Mutex<Option<SolutionPrefix>>,
    has_found: AtomicBool,
    is_over: AtomicBool,
    expanded: AtomicU64,
    profile: Mutex<Vec<u64>>,
    started: f64,
}

/// One thread's part.
struct Worker<S: IdaSpace> {
    stack: Vec<S::Node>,
    batch: Vec<S::Node>,
    scratch: Box<S::Scratch>,
    rules: Vec<DepthRule>,
    profile: Vec<u64>,
    uncounted: u64,
}

impl<'a, S: IdaSpace> Iteration<'a, S> {
    pub fn new(
        space: &'a S,
        length: usize,
        meter: NodeMeter<'a>,
        forecast: &Forecast,
        wants_longer: bool,
    ) -> Self {
        let bonus_depth =
            forecast.tail.filter(|_| wants_longer).map(|tail| (length + 1).saturating_sub(tail));
        let started = meter.budget.search_time().as_secs_f64();
        let (meter, expected_nodes) = (Some(meter), forecast.nodes);
        Self { meter, expected_nodes, bonus_depth, started, ..Self::unmetered(space, length, 0) }
    }

    /// The prefix records the moves from `depth` on.
    fn unmetered(space: &'a S, length: usize, depth: usize) -> Self {
        let (bits, mut rules) = (space.automaton().alphabet.bits(), vec![DepthRule::default(); length + 3]);
        for (rule, index) in rules[depth..].iter_mut().zip(0..64 / bits) {
            rule.weight = 1 << (bits * index);
        }
        Self {
            space,
            length,
            meter: None,
            expected_nodes: 0,
            profile: Mutex::new(vec![0; rules.len()]),
            rules,
            bonus_depth: None,
            found: Mutex::new(None),
            has_found: AtomicBool::new(false),
            is_over: AtomicBool::new(false),
            expanded: AtomicU64::new(0),
            started: 0.0,
        }
    }

    /// The next moves of a solution that is known to go through one of these nodes.
    pub fn complete(space: &'a S, length: usize, nodes: Vec<S::Node>) -> SolutionPrefix {
        let path = *S::path(&nodes[0]);
        let mut iteration = Self::unmetered(space, length, path.depth.into());
        let _ = iteration.run(nodes);
        let found = iteration.results().0.expect("the solution is found again");
        SolutionPrefix { prefix: found.prefix.wrapping_sub(path.prefix), ..found }
    }

    /// The shortest solution found, and the nodes at each depth.
    pub fn results(self) -> (Option<SolutionPrefix>, Vec<u64>) {
        (*lock(&self.found), std::mem::take(&mut lock(&self.profile)))
    }

    pub fn run(&mut self, roots: Vec<S::Node>) -> Result<(), Halt> {
        let mut first = self.worker();
        let subtrees = self.split(roots, &mut first);
        let sharing = self.meter.filter(|_| self.expected_nodes >= WORTH_SHARING);
        let threads = sharing.map_or(1, |meter| meter.budget.threads);
        let (first, taken) = (Mutex::new(Some(first)), AtomicUsize::new(0));
        let results = on_threads(threads, || {
            let mut worker = lock(&first).take().unwrap_or_else(|| self.worker());
            let result = self.work(&mut worker, &subtrees, &taken);
            self.is_over.fetch_or(result.is_err(), Relaxed);
            self.meter.inspect(|meter| meter.count(worker.uncounted, self.space.node_cost()));
            let mut profile = lock(&self.profile);
            profile.iter_mut().zip(worker.profile).for_each(|(sum, count)| *sum += count);
            result
        });
        results.into_iter().collect()
    }

    fn worker(&self) -> Worker<S> {
        let mut rules = self.rules.clone();
        if let Some(depth) = self.bonus_depth {
            rules[depth].bonus = Slack::ONE;
        }
        let (scratch, profile) = (bytemuck::zeroed_box(), vec![0; rules.len()]);
        Worker { stack: Vec::new(), batch: Vec::new(), scratch, rules, profile, uncounted: 0 }
    }

    /// Goes breadth first until there are enough subtrees to share out. Those with the most slack, which
    /// are the likeliest to hold a solution and the largest, come first.
    fn split(&self, mut layer: Vec<S::Node>, worker: &mut Worker<S>) -> Vec<S::Node> {
        let wanted = (self.expected_nodes / SUBTREE).min(MAX_SUBTREES) as usize;
        while (1..wanted).contains(&layer.len()) {
            for parents in layer.chunks(BATCH) {
                worker.batch.clear();
                worker.batch.extend_from_slice(parents);
                self.expand(worker);
            }
            layer = std::mem::take(&mut worker.stack);
        }
        layer.sort_by_cached_key(|node| -S::path(node).slack.total());
        layer
    }

    fn work(&self, worker: &mut Worker<S>, subtrees: &[S::Node], taken: &AtomicUsize) -> Result<(), Halt> {
        let mut has_more = true;
        while !self.is_over.load(Relaxed) {
            if has_more && worker.stack.len() < BATCH {
                let next = subtrees.get(taken.fetch_add(1, Relaxed));
                has_more = next.is_some();
                worker.stack.extend(next);
            }
            if worker.stack.is_empty() {
                break;
            }
            let rest = worker.stack.len().saturating_sub(BATCH);
            worker.batch.clear();
            worker.batch.extend_from_slice(&worker.stack[rest..]);
            worker.stack.truncate(rest);
            self.expand(worker);
            if worker.uncounted >= NODES_PER_TICK {
                self.tick(worker)?;
            }
        }
        Ok(())
    }

    fn expand(&self, worker: &mut Worker<S>) {
        // One node stands for its batch.
        worker.profile[usize::from(S::path(&worker.batch[worker.batch.len() / 2]).depth)] +=
            worker.batch.len() as u64;
        worker.uncounted += worker.batch.len() as u64;
        if worker.batch.iter().any(|node| usize::from(S::path(node).depth) + 1 >= self.length) {
            self.look_for_the_goal(worker);
        }
        self.space.expand(&worker.batch, &worker.rules, &mut worker.scratch, &mut worker.stack);
    }

    #[cold]
    fn look_for_the_goal(&self, worker: &mut Worker<S>) {
        for node in &worker.batch {
            let Some(last) = self.space.finish(node).map(Finish::last_move) else { continue };
            let path = S::path(node);
            let length = usize::from(path.depth) + usize::from(last.is_some());
            let new = SolutionPrefix { length, prefix: path.prefix, last };
            let mut found = lock(&self.found);
            *found = Some(found.filter(|old| old.length <= new.length).unwrap_or(new));
            self.has_found.store(true, Relaxed);
            self.is_over.fetch_or(new.length <= self.length, Relaxed);
        }
        worker.batch.retain(|node| usize::from(S::path(node).depth) < self.length + 2);
        self.end_bonus_if_found(worker);
    }

    fn end_bonus_if_found(&self, worker: &mut Worker<S>) {
        if let Some(depth) = self.bonus_depth.filter(|_| self.has_found.load(Relaxed)) {
            worker.rules[depth].bonus = Slack::default();
        }
    }

    fn tick(&self, worker: &mut Worker<S>) -> Result<(), Halt> {
        self.end_bonus_if_found(worker);
        let new = std::mem::take(&mut worker.uncounted);
        let Some(meter) = self.meter else { return Ok(()) };
        let done = self.expanded.fetch_add(new, Relaxed) + new;
        meter.tick(new, self.space.node_cost(), self.length, || {
            let seconds = meter.budget.search_time().as_secs_f64() - self.started;
            Some(seconds * self.expected_nodes.checked_sub(done)? as f64 / done as f64)
        })
    }
}
