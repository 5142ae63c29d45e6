//! What the iterations so far suggest of the next.

use super::traversal::Profile;

/// The share of an iteration's nodes that lie past the bonus. It makes their subtrees some six times larger.
const TAIL: f64 = 0.06;

#[derive(Default)]
pub(super) struct Forecast {
    pub nodes: u64,
    /// Of the whole iteration. It is 0 until one has run on the tables in use.
    pub nanos: u64,
    last_nodes: u64,
    /// How far from the end the bonus is cheap.
    tail: Option<usize>,
}

impl Forecast {
    /// Takes note of a whole iteration.
    pub fn record(&mut self, nodes: u64, node_cost: u64) {
        // Two more moves multiply the nodes by about six. Small iterations vary widely, hence the clamp.
        let growth =
            if self.last_nodes == 0 { 6.0 } else { (nodes as f64 / self.last_nodes as f64).clamp(2.0, 10.0) };
        self.nodes = (nodes as f64 * growth) as u64;
        (self.nanos, self.last_nodes) = (self.nodes.saturating_mul(node_cost), nodes);
    }

    /// The same for one from a single end, whose depths say where to grant the next bonus.
    pub fn record_profile(&mut self, profile: &Profile, node_cost: u64) {
        let (nodes, mut beyond) = (profile.nodes(), 0);
        self.tail = profile.0.iter().rev().position(|&count| {
            beyond += count;
            beyond as f64 > nodes as f64 * TAIL
        });
        self.record(nodes, node_cost);
    }

    /// The depth of the nodes that get the bonus, in an iteration of this length.
    pub fn bonus_depth(&self, length: usize) -> Option<usize> {
        self.tail.map(|tail| (length + 2).saturating_sub(tail))
    }
}
