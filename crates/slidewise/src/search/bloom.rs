//! A set of hashes that may claim a few too many, but never misses one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Memory, Pages, Stop, prefetch};

/// A blocked Bloom filter: a hash has all its bits in one word, so it costs one read. Threads may share it.
pub(crate) struct BloomFilter(Pages<AtomicU64>);

impl BloomFilter {
    /// At a byte for each hash, it wrongly claims about one in 25.
    pub fn new(bytes: usize, memory: &Memory) -> Result<Self, Stop> {
        Pages::zeroed((bytes / 8).clamp(1, u32::MAX as usize), memory).map(Self)
    }

    #[inline(always)]
    fn word(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn bits(hash: u64) -> u64 {
        1 << ((hash >> 14) % 64) | 1 << ((hash >> 20) % 64) | 1 << ((hash >> 26) % 64)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.0, self.word(hash));
    }

    #[inline(always)]
    pub fn insert(&self, hash: u64) {
        self.0[self.word(hash)].fetch_or(Self::bits(hash), Relaxed);
    }

    #[inline(always)]
    pub fn may_contain(&self, hash: u64) -> bool {
        Self::bits(hash) & !self.0[self.word(hash)].load(Relaxed) == 0
    }
}

#[test]
fn it_misses_no_hash_and_claims_few_others() {
    use rand::{Rng, SeedableRng};
    let hashes: Vec<u64> = rand_chacha::ChaCha8Rng::seed_from_u64(1).random_iter().take(20_000).collect();
    let (members, others) = hashes.split_at(10_000);
    let filter = BloomFilter::new(members.len(), &Memory::new(usize::MAX)).unwrap();
    members.iter().for_each(|&hash| filter.insert(hash));
    assert!(members.iter().all(|&hash| filter.may_contain(hash)));
    assert!((300..500).contains(&others.iter().filter(|&&hash| filter.may_contain(hash)).count()));
}
