//! Reflections that leave a puzzle as it was, so that a position and its image are equally far from the goal.

use itertools::Itertools;

use super::{Model, Slot};
use crate::{
    blocks::Shape,
    grid::{Cell, Size},
};

type Reflection = fn(Size, Cell) -> Cell;

pub(in crate::blocks) struct Mirror {
    /// By slot.
    pub images: Vec<Slot>,
    pub reflect: Reflection,
}

impl Model<'_> {
    /// A reflection under which the pieces, their reach and the goal are all symmetric.
    pub fn mirror(&self) -> Option<Mirror> {
        let reflections: [Reflection; 2] = [
            |size, cell| Cell::new(cell.row, size.columns - 1 - cell.column),
            |size, cell| Cell::new(size.rows - 1 - cell.row, cell.column),
        ];
        reflections.into_iter().find_map(|reflect| Some(Mirror { images: self.images(reflect)?, reflect }))
    }

    fn images(&self, reflect: Reflection) -> Option<Vec<Slot>> {
        let mut images = Vec::with_capacity(self.positions.len());
        let mut taken = vec![false; self.classes.len()];
        for (index, class) in self.classes.iter().enumerate() {
            let shape = self.shape(index);
            let cells = shape.cells.iter().map(|&cell| reflect(shape.size, cell));
            let reflected = Shape::of(cells.sorted_unstable().collect()).1;
            let Size { rows, columns } = self.game.size;
            let corners = Size::new(rows + 1 - shape.size.rows, columns + 1 - shape.size.columns);
            let image_in = |other: usize, slot| {
                let position = self.position(slot);
                self.slot_at(other, reflect(corners, position.corner))
                    .filter(|&image| self.position(image).in_goal == position.in_goal)
            };
            let twin = (0..self.classes.len()).find(|&other| {
                let twin = &self.classes[other];
                !taken[other]
                    && (twin.pieces.len(), twin.slots.len()) == (class.pieces.len(), class.slots.len())
                    && *self.shape(other) == reflected
                    && class.slots.clone().all(|slot| image_in(other, slot).is_some())
            })?;
            taken[twin] = true;
            images.extend(class.slots.clone().filter_map(|slot| image_in(twin, slot)));
        }
        Some(images)
    }
}
