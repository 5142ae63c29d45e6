//! Takes the tiles in turn, and applies the decision tree to each.

use super::{DECISION_TREE, Rule, frame::WorkFrame, hand::Hand};
use crate::{
    grid::{Cell, Direction},
    search::Stop,
    tiles::Scramble,
};

/// One rule, applied to one tile for as long as the decision tree chooses it.
#[derive(Clone, Copy, Debug)]
pub(in crate::tiles) struct Manoeuvre {
    pub(super) rule: Rule,
    /// The home of the tile in hand, if there is one.
    pub(super) home: Option<Cell>,
    /// The ways on the board towards the line being filled, and along it towards the home.
    pub(super) ways: [Direction; 2],
}

/// Solves a solvable scramble, handing over each manoeuvre with the ways that its tiles go.
pub(in crate::tiles) fn solve(
    scramble: &Scramble,
    mut deliver: impl FnMut(Manoeuvre, &[Direction]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let blank_home = scramble.size.cell(scramble.blank_home());
    let mut hand = Hand::new(scramble.clone());
    let mut frame = WorkFrame::whole(scramble.size);
    let mut perform = |hand: &mut Hand, frame: WorkFrame, home: Option<Cell>| {
        let decide = |hand: &Hand| DECISION_TREE.decide(|question| hand.answer(question));
        let (rule, ways) =
            (decide(hand), [frame.direction_on_board(Direction::Up), hand.sideways_on_board()]);
        hand.steps.clear();
        hand.apply(rule);
        while home.is_some() && !hand.is_placed() && decide(hand) == rule {
            hand.apply(rule);
        }
        deliver(Manoeuvre { rule, home, ways }, &hand.steps)
    };
    // First the rows, and then, with the frame on its side, the columns of the last two.
    for _ in 0..if scramble.size.is_corridor() { 0 } else { 2 } {
        while frame.size.rows > 2 {
            // The blank's own line must come last, so from there on lines are taken from the other end.
            if frame.locate(blank_home).row == 0 {
                frame = frame.upside_down();
            }
            hand.look_at(frame);
            for column in 0..frame.size.columns {
                let home = hand.take(column);
                while !hand.is_placed() {
                    perform(&mut hand, frame, Some(home))?;
                }
            }
            frame = frame.without_top_row();
        }
        frame = frame.transposed();
    }
    if !hand.is_solved() {
        hand.look_at(frame);
        perform(&mut hand, frame, None)?;
    }
    Ok(())
}
