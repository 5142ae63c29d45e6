//! The pieces of a board, and the conventions that their shapes call up.

use super::grid::Grid;
use crate::grid::{Cell, Direction, Size};

pub(super) const HUARONG_DAO: Size = Size::new(5, 4);

/// The cells with one label.
pub(super) struct Group<'a> {
    pub label: &'a str,
    pub count: usize,
    pub first: Cell,
    left: usize,
    right: usize,
    bottom: usize,
}

impl Group<'_> {
    /// The box around it, if it fills that.
    fn rectangle(&self) -> Option<Size> {
        let size = Size::new(self.bottom - self.first.row + 1, self.right - self.left + 1);
        (size.area() == self.count).then_some(size)
    }

    pub fn is_straight(&self) -> bool {
        self.rectangle().is_some_and(|size| size.rows == 1 || size.columns == 1)
    }

    /// In lanes, `o` is an empty cell and `x` a wall.
    pub fn is_piece_in_lanes(&self) -> bool {
        !matches!(self.label, "o" | "x")
    }
}

pub(super) struct Survey<'a> {
    grid: Grid<'a>,
    /// What else stands for an empty cell, on a board that has no `.`.
    empty: Option<&'static str>,
    pub groups: Vec<Group<'a>>,
}

impl<'a> Survey<'a> {
    /// For boards within the limit for blocks.
    pub fn of(grid: Grid<'a>) -> Self {
        let has = |mark: &&str| grid.cells.contains(mark);
        let empty = ["@", "_", "-1"].into_iter().find(has).filter(|_| ![".", ""].iter().any(has));
        let mut survey = Self { grid, empty, groups: Vec::with_capacity(16) };
        for (cell, &label) in grid.size.cells().zip(grid.cells) {
            if survey.is_empty(label) || matches!(label, "#" | "-") {
                continue;
            }
            if let Some(group) = survey.groups.iter_mut().rfind(|group| group.label == label) {
                (group.count, group.bottom) = (group.count + 1, cell.row);
                (group.left, group.right) = (group.left.min(cell.column), group.right.max(cell.column));
            } else {
                let (left, right, bottom) = (cell.column, cell.column, cell.row);
                survey.groups.push(Group { label, count: 1, first: cell, left, right, bottom });
            }
        }
        // Huarong Dao is never played on a full board, so there these are no pieces either.
        if grid.size == HUARONG_DAO && !survey.has_empty_cell() && !survey.is_rush_hour(&[]) {
            survey.empty = ["o", "0"].into_iter().find(has).filter(|_| survey.big_square().is_some());
            survey.groups.retain(|group| Some(group.label) != survey.empty);
        }
        survey
    }

    pub fn is_empty(&self, cell: &str) -> bool {
        matches!(cell, "." | "") || Some(cell) == self.empty
    }

    pub fn has_empty_cell(&self) -> bool {
        self.grid.cells.iter().any(|cell| self.is_empty(cell))
    }

    pub fn group(&self, label: &str) -> Option<&Group<'a>> {
        self.groups.iter().find(|group| group.label == label)
    }

    /// The first piece that could not move in a lane.
    pub fn bent(&self, fixed: &[String]) -> Option<&Group<'a>> {
        let moves =
            |group: &&Group| group.is_piece_in_lanes() && !fixed.iter().any(|label| label == group.label);
        self.groups.iter().filter(moves).find(|group| !group.is_straight())
    }

    pub fn is_rush_hour(&self, fixed: &[String]) -> bool {
        self.bent(fixed).is_none()
    }

    /// The target by custom: `A`, or else `X`, `P` or `0`. In a 6x6 grid, the one in the exit's row comes first.
    pub fn target(&self) -> Option<&'a str> {
        let named = |labels: &'static [&str]| labels.iter().filter_map(|label| self.group(label));
        let faces_exit = |group: &&Group| {
            self.grid.size == Size::new(6, 6) && group.first.row == 2 && group.bottom == 2 && group.count > 1
        };
        let found = named(&["A", "X", "P"]).find(faces_exit).or_else(|| named(&["A", "X", "P", "0"]).next());
        found.map(|group| group.label)
    }

    /// The one 2x2 piece of a Huarong Dao board.
    pub fn big_square(&self) -> Option<&'a str> {
        let mut squares = self.groups.iter().filter(|group| group.rectangle() == Some(Size::new(2, 2)));
        match (squares.next(), squares.next()) {
            (Some(only), None) if self.grid.size == HUARONG_DAO => Some(only.label),
            _ => None,
        }
    }

    /// Whether the group's cells are not all joined side by side.
    pub fn is_scattered(&self, group: &Group) -> bool {
        if group.rectangle().is_some() {
            return false;
        }
        let Grid { size, cells } = self.grid;
        let (mut seen, mut pending, mut joined) = (vec![false; size.area()], vec![group.first], 0);
        while let Some(cell) = pending.pop() {
            if cells[size.index(cell)] == group.label && !std::mem::replace(&mut seen[size.index(cell)], true)
            {
                joined += 1;
                pending.extend(Direction::ALL.into_iter().filter_map(|direction| size.step(cell, direction)));
            }
        }
        joined < group.count
    }
}
