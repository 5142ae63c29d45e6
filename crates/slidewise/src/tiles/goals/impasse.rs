//! What can stand between a board and its goal.

use crate::{search::Stop, tiles::Scramble};

/// Why no arrangement that meets the goal was found within reach.
pub(in crate::tiles) enum Impasse {
    /// They all have the wrong parity, as this one has.
    Parity(Scramble),
    /// The board is one row or column, and its tiles are in another order.
    Order,
    /// The numbers add up to this, which the rows cannot share equally.
    Total(u64),
    /// The numbers make no magic square with this sum.
    NoSquare(u64),
    /// Only the search for a magic square is ever stopped.
    Stop(Stop),
}
