//! The way a person solves it: row by row, the last two rows column by column, then the final 2x2.

mod frame;
mod hand;
mod lesson;
mod tree;

pub(super) use self::lesson::solve;
pub use self::tree::{DecisionTree, Rule};
pub(crate) use self::{
    lesson::teach,
    tree::{DECISION_TREE, Decision},
};
