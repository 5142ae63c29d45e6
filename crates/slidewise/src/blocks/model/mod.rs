//! A game reduced to what a search needs: classes of interchangeable pieces, and the slots they can hold.

mod goal_states;
mod mirror;
mod obstruction;
mod reach;
mod slots;

pub(super) use mirror::Mirror;
pub(super) use slots::{Class, Model, Slot, meets, serves, subgoal_count};
