//! Proofs of impossibility that need no search.

use itertools::Itertools;

use super::slots::{Model, meets, serves, subgoal_count};
use crate::{
    blocks::BlockGoal,
    grid::Cell,
    search::{Code, inversions},
    settings::Axis,
};

impl Model<'_> {
    /// Why the goal can never be met, where that is plain.
    pub fn obstruction(&self) -> Option<(Code, String)> {
        if self.goal_slots.iter().any(Vec::is_empty) {
            let is_hopeless =
                |&subgoal: &usize| self.slots_meeting(subgoal).is_some_and(|slots| slots.is_empty());
            let subgoal = (0..subgoal_count(self.game)).find(is_hopeless)?;
            return Some((Code::Blocked, self.explain(subgoal)));
        }
        self.is_odd()?.then(|| {
            let reason = "with one free cell each move swaps it with a piece, and the goal needs an odd \
                          number of swaps where that cell's way there is even, or the reverse";
            (Code::Parity, reason.into())
        })
    }

    fn explain(&self, subgoal: usize) -> String {
        let game = self.game;
        let servers: Vec<_> = (0..game.pieces.len()).filter(|&piece| serves(game, subgoal, piece)).collect();
        let (aim, owner) = match &game.goal {
            BlockGoal::Nothing => return "the puzzle has no goal".into(),
            BlockGoal::Exit { side, .. } => (format!("the {side} edge"), "the target".into()),
            BlockGoal::Places { places, .. } if servers.len() != 1 => {
                let label = &places[subgoal].label;
                return format!("no piece of its shape can ever reach the place of {label}");
            }
            BlockGoal::Places { .. } => {
                ("its place".into(), format!("piece {}", game.pieces[servers[0]].label))
            }
        };
        let (index, start) = (servers[0], game.start[servers[0]]);
        let (piece, label) = (&game.pieces[index], &game.pieces[index].label);
        let in_lane = |corner: &Cell| match piece.axis {
            Some(Axis::Horizontal) => corner.row == start.row,
            Some(Axis::Vertical) => corner.column == start.column,
            None => true,
        };
        let ends: Vec<_> =
            game.size.cells().filter(|&corner| meets(game, subgoal, corner)).filter(in_lane).collect();
        let gap = |corner: Cell| ends.iter().map(|end| end.distance(corner)).min();
        let own = self.reach.blockages.iter().filter(|blockage| blockage.piece == index);
        let nearest =
            own.min_by_key(|blockage| gap(blockage.corner)).filter(|last| gap(last.corner) < gap(start));
        match nearest.map(|blockage| &game.pieces[blockage.blocker].label) {
            _ if piece.fixed => format!("piece {label} is fixed, so it can never reach {aim}"),
            _ if ends.is_empty() => format!("the lane of piece {label} does not lead to {aim}"),
            Some(blocker) if piece.axis.is_some() => {
                format!("piece {blocker} can never leave {owner}'s lane")
            }
            Some(blocker) => format!("piece {label} can never reach {aim}: piece {blocker} never makes way"),
            None => format!("piece {label} can never reach {aim}: there is no way wide enough for it"),
        }
    }

    /// The 15-puzzle's parity argument, where distinct one-cell pieces all have places and leave one cell free.
    fn is_odd(&self) -> Option<bool> {
        let size = self.game.size;
        let is_tile = |class| self.shape(class).cells.len() == 1;
        let count = self.start.len();
        if self.classes.len() != count || self.goal_slots.len() != count || !(0..count).all(is_tile) {
            return None;
        }
        let cell = |slot| size.index(self.position(slot).corner);
        let mut floor = vec![false; size.area()];
        self.positions.iter().for_each(|position| floor[size.index(position.corner)] = true);
        // Where the content of each cell must go.
        let mut home: Vec<_> = (0..size.area() as u32).collect();
        let (mut free_now, mut free_then) = (floor.clone(), floor);
        for subgoal in &self.goal_slots {
            let &[slot] = &subgoal[..] else { return None };
            let (from, to) = (cell(self.start[self.position(slot).class]), cell(slot));
            if !std::mem::take(&mut free_now[from]) {
                return None;
            }
            (home[from], free_then[to]) = (to as u32, false);
        }
        let only = |free: &[bool]| free.iter().positions(|&is_free| is_free).exactly_one().ok();
        let (from, to) = (only(&free_now)?, only(&free_then)?);
        home[from] = to as u32;
        Some(
            (inversions(home.iter().copied(), home.len()) + size.cell(from).distance(size.cell(to)) as u64)
                % 2
                == 1,
        )
    }
}
