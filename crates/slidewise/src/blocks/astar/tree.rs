//! Every position met, each with the way it was reached.

use crate::{
    blocks::packed::Key,
    search::{List, Memory, Pages, Stop},
};

/// The number of a position, in the order of their arrival. The root is 0.
pub(in crate::blocks) type Id = u32;

#[derive(Clone, Copy)]
pub(in crate::blocks) struct Branch<K> {
    pub key: K,
    pub parent: Id,
    pub depth: u32,
}

pub(in crate::blocks) struct Tree<'a, K> {
    pub branches: List<Branch<K>>,
    /// Open addressing; each entry is one more than an id.
    index: Pages<Id>,
    memory: &'a Memory,
}

impl<'a, K: Key> Tree<'a, K> {
    pub fn new(root: K, memory: &'a Memory) -> Result<Self, Stop> {
        let mut tree = Self { branches: List::new(memory)?, index: Pages::zeroed(1024, memory)?, memory };
        tree.add(Branch { key: root, parent: 0, depth: 0 })?;
        Ok(tree)
    }

    fn home(&self, key: K) -> usize {
        (key.hash() >> (64 - self.index.len().ilog2())) as usize
    }

    fn entry(&self, key: K) -> usize {
        let mut at = self.home(key);
        while self.index[at].checked_sub(1).is_some_and(|id| self.branches[id as usize].key != key) {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    pub fn find(&self, key: K) -> Option<Id> {
        self.index[self.entry(key)].checked_sub(1)
    }

    /// The key must be new.
    pub fn add(&mut self, branch: Branch<K>) -> Result<Id, Stop> {
        let count = Id::try_from(self.branches.len() + 1).map_err(|_| Stop::Memory)?;
        if self.branches.len() * 2 >= self.index.len() {
            self.index = Pages::zeroed(self.index.len().checked_mul(4).ok_or(Stop::Memory)?, self.memory)?;
            for id in 0..self.branches.len() {
                let at = self.entry(self.branches[id].key);
                self.index[at] = id as Id + 1;
            }
        }
        let at = self.entry(branch.key);
        self.branches.push(branch)?;
        self.index[at] = count;
        Ok(count - 1)
    }

    /// The keys from the root to this position.
    pub fn chain(&self, id: Id) -> Vec<K> {
        let ids = std::iter::successors(Some(id), |&id| (id > 0).then(|| self.branches[id as usize].parent));
        let mut chain: Vec<_> = ids.map(|id| self.branches[id as usize].key).collect();
        chain.reverse();
        chain
    }
}
