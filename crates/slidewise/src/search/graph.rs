//! A state graph held whole, for spaces whose moves cannot be undone or that have no dense numbering.

use std::hash::Hash;

use super::{Budget, Census, List, Pages, Stop, Store, Unfinished};

/// States of so many bytes in all take far longer to make than a look at the clock.
const BYTES_PER_TICK: usize = 1 << 16;

/// States are numbered breadth first from the start, which is 0.
pub(crate) struct Graph<K> {
    /// Each state with its distance from the start.
    states: Store<K, u32>,
    /// The children of all expanded states, one for each move, and where each state's children end.
    children: List<u32>,
    ends: List<usize>,
    children_per_tick: usize,
}

impl<K: Clone + Hash + Eq> Graph<K> {
    /// `heap_bytes` is what one state owns besides its own size.
    pub fn new(start: K, heap_bytes: usize, budget: &Budget) -> Result<Self, Stop> {
        let memory = &budget.memory;
        let mut states = Store::with_heap_keys(heap_bytes, memory)?;
        states.insert(start, 0)?;
        let children_per_tick = (BYTES_PER_TICK / (size_of::<K>() + heap_bytes).max(1)).next_power_of_two();
        Ok(Self { states, children: List::new(memory)?, ends: List::new(memory)?, children_per_tick })
    }

    /// Lists all states within `depth` moves of the start. `expand` hands over a state's children one by one,
    /// since together they may not fit.
    pub fn explore(
        &mut self,
        depth: usize,
        budget: &Budget,
        mut expand: impl FnMut(&K, &mut dyn FnMut(K) -> Result<(), Stop>) -> Result<(), Stop>,
    ) -> Result<(), Unfinished> {
        let mut counted = 0;
        while self.ends.len() < self.len() {
            let number = self.ends.len() as u32;
            let (parent, here) = (self.state(number).clone(), self.depth(number));
            if here >= depth {
                break;
            }
            let expanded = expand(&parent, &mut |child| {
                self.children.push(self.states.insert(child, here as u32 + 1)?.0)?;
                if self.children.len() & (self.children_per_tick - 1) != 0 {
                    return Ok(());
                }
                budget.tick((number - std::mem::replace(&mut counted, number)).into(), here)
            });
            expanded
                .and_then(|()| self.ends.push(self.children.len()))
                .map_err(|stop| self.unfinished(stop))?;
        }
        Ok(())
    }

    fn unfinished(&self, stop: Stop) -> Unfinished {
        // A layer is complete once the one before it has been expanded.
        let complete = self.depth(self.ends.len().min(self.len() - 1) as u32);
        let depths = self.numbers().map(|number| self.depth(number)).take_while(|&depth| depth <= complete);
        Unfinished::Stopped { stop, states: self.len() as u64, from_start: tally(depths) }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    pub fn state(&self, number: u32) -> &K {
        self.states.get(number).0
    }

    pub fn depth(&self, number: u32) -> usize {
        *self.states.get(number).1 as usize
    }

    /// Empty for a state at the depth limit.
    pub fn children(&self, number: u32) -> &[u32] {
        let number = number as usize;
        let Some(&end) = self.ends.get(number) else { return &[] };
        &self.children[number.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    /// Searches backwards from all the goals.
    pub fn distances(&self, is_goal: impl Fn(&K) -> bool, budget: &Budget) -> Result<Distances, Stop> {
        let (parents, firsts) = self.parents(budget)?;
        let mut distances = Distances(Pages::zeroed(self.len(), &budget.memory)?);
        let mut queue = List::new(&budget.memory)?;
        for goal in self.numbers().filter(|&number| is_goal(self.state(number))) {
            distances.0[goal as usize] = 1;
            queue.push(goal)?;
        }
        for next in 0.. {
            let Some(child) = queue.get(next).map(|&child| child as usize) else { break };
            for &parent in &parents[firsts[child]..firsts[child + 1]] {
                if distances.of(parent).is_none() {
                    distances.0[parent as usize] = distances.0[child] + 1;
                    queue.push(parent)?;
                }
            }
            if next % (1 << 14) == 0 {
                budget.check()?;
            }
        }
        Ok(distances)
    }

    /// The parents of all states, and where each state's parents begin.
    fn parents(&self, budget: &Budget) -> Result<(Pages<u32>, Pages<usize>), Stop> {
        let mut parents = Pages::zeroed(self.children.len(), &budget.memory)?;
        let mut firsts = Pages::<usize>::zeroed(self.len() + 1, &budget.memory)?;
        self.children.iter().for_each(|&child| firsts[child as usize] += 1);
        (1..firsts.len()).for_each(|number| firsts[number] += firsts[number - 1]);
        for parent in self.numbers() {
            for &child in self.children(parent) {
                firsts[child as usize] -= 1;
                parents[firsts[child as usize]] = parent;
            }
            if parent % (1 << 14) == 0 {
                budget.check()?;
            }
        }
        Ok((parents, firsts))
    }

    /// The census of a graph that has been explored to its end. `after_moves` are the start's children.
    pub fn census(
        &self,
        is_goal: impl Fn(&K) -> bool,
        after_moves: impl Iterator<Item = K>,
        budget: &Budget,
    ) -> Result<Census<&K>, Unfinished> {
        let distances = self.distances(is_goal, budget).map_err(|stop| self.unfinished(stop))?;
        let histogram = tally(self.numbers().filter_map(|number| distances.of(number)));
        let is_hardest = |&number: &u32| distances.of(number).is_some_and(|far| far + 1 == histogram.len());
        let distance = distances.of(0);
        let nearer = |&number: &u32| {
            let is_nearer = |&child: &u32| distances.of(child).map(|far| far + 1) == distances.of(number);
            self.children(number).iter().copied().filter(is_nearer).collect()
        };
        Ok(Census {
            states: self.len() as u64,
            hardest: self.numbers().find(is_hardest).map(|number| self.state(number)),
            histogram,
            distance,
            shortest_solutions: distance.map_or(0, |distance| count_ways(0, distance, nearer)),
            after_moves: after_moves.map(|child| distances.of(self.states.number_of(&child)?)).collect(),
            idle: Ok(Vec::new()),
        })
    }
}

/// One more than each state's distance from the goal, or 0 if it cannot get there.
pub(crate) struct Distances(Pages<u32>);

impl Distances {
    pub fn of(&self, number: u32) -> Option<usize> {
        (self.0[number as usize] as usize).checked_sub(1)
    }
}

/// The ways to take `distance` steps from the start, each to a `nearer` state. It saturates.
pub(crate) fn count_ways<K: Ord>(start: K, distance: usize, nearer: impl Fn(&K) -> Vec<K>) -> u128 {
    let mut layer = std::collections::BTreeMap::from([(start, 1_u128)]);
    for _ in 0..distance {
        for (state, ways) in std::mem::take(&mut layer) {
            for child in nearer(&state) {
                layer.entry(child).and_modify(|sum| *sum = sum.saturating_add(ways)).or_insert(ways);
            }
        }
    }
    layer.into_values().fold(0, u128::saturating_add)
}

/// How often each number occurs.
fn tally(numbers: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut counts = Vec::new();
    for number in numbers {
        counts.resize(counts.len().max(number + 1), 0);
        counts[number] += 1;
    }
    counts
}
