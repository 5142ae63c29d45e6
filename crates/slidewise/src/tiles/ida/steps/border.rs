//! Where the two parts of a search from both ends meet.
//!
//! Each part follows two views of the far end and two of its own. A node's *waste* is the number of its moves that
//! lowered the distance from its own end, less its slack towards the far one. Along a path the waste never falls.
//! On a solution, the waste that one end sees is the negative of what the other sees. So if one part takes
//! the nodes with a waste of up to `w`, and the other those up to `-w - 1`, every board of a solution is in one
//! of them. The first part records its boards, and the second crosses its border only to those.

use super::{space::Moves, views::End};
use crate::{search::BloomFilter, tiles::ida::path::Slack};

/// A board's hash is the sum of each tile's key times its cell, so a step changes it by one product.
const KEYS: [u64; 32] = {
    let (mut keys, mut tile, mut key) = ([0; 32], 0, 1u64);
    while tile < keys.len() {
        key = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        keys[tile] = key | 1;
        tile += 1;
    }
    keys
};

pub(super) fn hash(board: &End) -> u64 {
    let cells = (0..board.size.area()).filter(|&cell| cell != board.blank);
    cells.fold(0, |hash, cell| hash_after(hash, board.tiles[cell].into(), cell as i8))
}

/// After a tile has gone so many cells on in reading order.
#[inline(always)]
pub(super) fn hash_after(hash: u64, tile: usize, cells: i8) -> u64 {
    hash.wrapping_add(KEYS[tile].wrapping_mul(cells as u64))
}

#[inline(always)]
pub(super) fn waste(slack: Slack) -> i32 {
    slack.least(2..4) - slack.least(0..2)
}

#[derive(Clone, Copy)]
pub(super) struct Border<'a> {
    pub most_waste: i32,
    pub role: Role<'a>,
}

/// A filter's mistakes cost only time: they let the second part take a step or two more.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// The part is only measured.
    Alone,
    First(&'a BloomFilter),
    Second(&'a BloomFilter),
}

impl Border<'_> {
    /// The last two lanes count the moves that lower a distance, so a rise leaves them alone.
    pub const ON_RISING: Slack = Slack([-1, -1, 0, 0]);

    /// Takes note of the root.
    pub fn enter(&self, hash: u64) {
        if let Role::First(filter) = self.role {
            filter.insert(hash);
        }
    }

    /// The moves that this part may make. It is given the slack and the hash after each.
    #[inline(always)]
    pub fn admit(&self, moves: Moves, slacks: &[Slack], hash: impl Fn(usize) -> u64) -> Moves {
        let inside = moves.filter(
            #[inline(always)]
            |number| waste(slacks[number]) <= self.most_waste,
        );
        let prefetch =
            |moves: Moves, filter: &BloomFilter| moves.for_each(|number| filter.prefetch(hash(number)));
        match self.role {
            Role::Alone => inside,
            Role::First(filter) => {
                prefetch(inside, filter);
                inside.for_each(|number| filter.insert(hash(number)));
                inside
            }
            Role::Second(filter) => {
                let outside = moves.without(inside);
                prefetch(outside, filter);
                moves.without(outside.filter(|number| !filter.may_contain(hash(number))))
            }
        }
    }
}
