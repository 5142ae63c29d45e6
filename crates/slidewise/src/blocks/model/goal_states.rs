//! Lists the positions that meet the goal, where they are few enough to search back from.

use super::{Model, Slot};

struct GoalEnumerator<'a> {
    model: &'a Model<'a>,
    is_allowed: &'a dyn Fn(Slot) -> bool,
    covered: Vec<bool>,
    /// The pieces of each class that are still to be placed.
    left: Vec<usize>,
    held: Vec<Slot>,
    found: Vec<Vec<Slot>>,
    tries_left: usize,
}

impl Model<'_> {
    /// Every way to meet the goal with allowed slots, reachable or not, unless that takes too many tries.
    pub fn goal_states(&self, tries: usize, is_allowed: &dyn Fn(Slot) -> bool) -> Option<Vec<Vec<Slot>>> {
        let mut enumerator = GoalEnumerator {
            model: self,
            is_allowed,
            covered: vec![false; self.game.size.area()],
            left: self.classes.iter().map(|class| class.pieces.len()).collect(),
            held: Vec::new(),
            found: Vec::new(),
            tries_left: tries,
        };
        enumerator.fill().map(|()| enumerator.found)
    }
}

impl GoalEnumerator<'_> {
    /// Meets the subgoals in turn, then places the other pieces, those of one class in ascending slots.
    fn fill(&mut self) -> Option<()> {
        let model = self.model;
        if let Some(subgoal) = model.goal_slots.get(self.held.len()) {
            return subgoal.iter().try_for_each(|&slot| self.try_slot(slot));
        }
        // The classes at the end have the fewest pieces, which tend to be the hardest to fit.
        let Some(class) = self.left.iter().rposition(|&left| left > 0) else {
            self.tries_left = self.tries_left.checked_sub(self.held.len())?;
            let mut slots = self.held.clone();
            slots.sort_unstable();
            self.found.push(slots);
            return Some(());
        };
        let slots = &model.classes[class].slots;
        let last = self.held[model.goal_slots.len()..].last().filter(|last| slots.contains(last));
        (last.map_or(slots.start, |last| last + 1)..slots.end).try_for_each(|slot| self.try_slot(slot))
    }

    fn try_slot(&mut self, slot: Slot) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        let (class, cells) = (self.model.position(slot).class, self.model.cells(slot));
        if self.left[class] == 0 || cells.clone().any(|cell| self.covered[cell]) || !(self.is_allowed)(slot) {
            return Some(());
        }
        cells.clone().for_each(|cell| self.covered[cell] = true);
        self.left[class] -= 1;
        self.held.push(slot);
        self.fill()?;
        self.held.pop();
        self.left[class] += 1;
        cells.for_each(|cell| self.covered[cell] = false);
        Some(())
    }
}
