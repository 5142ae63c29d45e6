//! Every position met, each with the way it was reached.

use crate::{
    blocks::movegen::Key,
    search::{List, Memory, Pages, Stop},
};

/// The number of a position, in the order of their arrival. The root is 0.
pub(in crate::blocks) type NodeId = u32;

#[derive(Clone, Copy)]
pub(in crate::blocks) struct TreeNode<K> {
    pub key: K,
    pub parent: NodeId,
    pub depth: u32,
}

pub(in crate::blocks) struct SearchTree<'a, K> {
    pub nodes: List<TreeNode<K>>,
    /// Open addressing; each entry is one more than an id.
    index: Pages<NodeId>,
    memory: &'a Memory,
}

impl<'a, K: Key> SearchTree<'a, K> {
    pub fn new(root: K, memory: &'a Memory) -> Result<Self, Stop> {
        let mut tree = Self { nodes: List::new(memory)?, index: Pages::zeroed(1024, memory)?, memory };
        tree.add(TreeNode { key: root, parent: 0, depth: 0 })?;
        Ok(tree)
    }

    fn home(&self, key: K) -> usize {
        (key.hash() >> (64 - self.index.len().ilog2())) as usize
    }

    fn entry(&self, key: K) -> usize {
        let mut at = self.home(key);
        while self.index[at].checked_sub(1).is_some_and(|id| self.nodes[id as usize].key != key) {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    pub fn find(&self, key: K) -> Option<NodeId> {
        self.index[self.entry(key)].checked_sub(1)
    }

    /// The key must be new.
    pub fn add(&mut self, node: TreeNode<K>) -> Result<NodeId, Stop> {
        let count = NodeId::try_from(self.nodes.len() + 1).map_err(|_| Stop::Memory)?;
        if self.nodes.len() * 2 >= self.index.len() {
            self.index = Pages::zeroed(self.index.len().checked_mul(4).ok_or(Stop::Memory)?, self.memory)?;
            for id in 0..self.nodes.len() {
                let at = self.entry(self.nodes[id].key);
                self.index[at] = id as NodeId + 1;
            }
        }
        let at = self.entry(node.key);
        self.nodes.push(node)?;
        self.index[at] = count;
        Ok(count - 1)
    }

    /// The keys from the root to this position.
    pub fn chain(&self, id: NodeId) -> Vec<K> {
        let ids = std::iter::successors(Some(id), |&id| (id > 0).then(|| self.nodes[id as usize].parent));
        let mut chain: Vec<_> = ids.map(|id| self.nodes[id as usize].key).collect();
        chain.reverse();
        chain
    }
}
