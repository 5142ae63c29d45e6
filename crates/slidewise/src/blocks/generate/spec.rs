//! An order for blocks, checked and with its defaults filled in.

use super::like::Tray;
use crate::{
    blocks::{BlockGame, MAX_PIECES, MAX_SIDE},
    grid::Size,
    search::{Interval, Order},
    settings::{Metric, Movement},
    text::counted,
};

const KLOTSKI_CELLS: usize = 20;
const LONG_KLOTSKI: usize = 40;

pub(super) struct Spec {
    pub size: Size,
    pub movement: Movement,
    pub metric: Metric,
    pub length: Interval,
    pub pieces: Interval,
    pub walls: Interval,
    pub unique: bool,
    /// Long Klotski puzzles lie in few components, and most climbs end in the same ones. So each climb takes
    /// another box, and only tries its components.
    pub draws_boxes: bool,
    /// The box that the pieces are from, if there is one.
    pub tray: Option<Tray>,
}

/// The most positions that are listed for one board.
pub(super) fn most_states(movement: Movement) -> u64 {
    if movement == Movement::Lanes { 20_000 } else { 120_000 }
}

impl Spec {
    /// Refuses what is known to be impossible.
    pub fn new(order: &Order, like: Option<&BlockGame>) -> Result<Self, String> {
        like.map_or_else(|| Self::of_any_pieces(order), |game| Ok(Self::of_a_box(order, game)))
    }

    fn of_a_box(order: &Order, game: &BlockGame) -> Self {
        let &BlockGame { size, movement, metric, .. } = game;
        let least = if order.hardest { 1 } else { game.pieces.len().min(size.area().min(36) / 4) };
        let Interval { least, most } = order.length.unwrap_or(Interval::new(least, usize::MAX));
        let (length, pieces) = (Interval::new(least.max(1), most.max(1)), game.pieces.len().into());
        Self {
            size,
            movement,
            metric,
            length,
            pieces,
            walls: 0.into(),
            unique: order.unique,
            draws_boxes: false,
            tray: Some(Tray::new(game)),
        }
    }

    /// One box has few components, so each is worth more work.
    pub fn most_states(&self) -> u64 {
        most_states(self.movement)
            * if self.tray.is_some() && self.movement == Movement::Free { 20 } else { 1 }
    }

    fn of_any_pieces(order: &Order) -> Result<Self, String> {
        let movement = order.movement.unwrap_or(Movement::Lanes);
        let (size, metric, smallest, target_cells, other_cells) = match movement {
            Movement::Lanes => (Size::new(6, 6), Metric::Slide, Size::new(1, 3), 2, 2),
            Movement::Free => (Size::new(5, 4), Metric::Piece, Size::new(3, 2), 4, 1),
        };
        let (size, metric) = (order.size.unwrap_or(size), order.metric.unwrap_or(metric));
        if metric == Metric::Swap {
            return Err("blocks count in step, slide or piece, not in swap".into());
        }
        let Size { rows, columns } = size;
        if rows < smallest.rows || columns < smallest.columns || rows.max(columns) > MAX_SIDE {
            let largest = Size::new(MAX_SIDE, MAX_SIDE);
            return Err(format!(
                "with {movement} movement the size is from {smallest} to {largest}, not {size}"
            ));
        }
        let (walls, pieces) =
            (order.walls.unwrap_or(0.into()), order.pieces.unwrap_or(Interval::new(1, MAX_PIECES)));
        // The target needs room for one step.
        let Some(room) = (size.area() - target_cells - target_cells / 2).checked_sub(walls.least) else {
            return Err(format!("{} walls leave no room for the target on a {size} board", walls.least));
        };
        let most = (1 + room / other_cells).min(MAX_PIECES);
        if pieces.most == 0 || pieces.least > most {
            return Err(format!("a {size} board can have from 1 to {most} pieces, not {pieces}"));
        }
        let walls = Interval::new(walls.least, walls.most.min(walls.least + room));
        let pieces = Interval::new(pieces.least, pieces.most.min(most));
        // Unless a length is given, a move for every four cells keeps out the trivial puzzles.
        let any = Interval::new(if order.hardest { 1 } else { size.area().min(36) / 4 }.max(1), usize::MAX);
        let mut spec = Self {
            size,
            movement,
            metric,
            length: order.length.unwrap_or(any),
            pieces,
            walls,
            unique: order.unique,
            draws_boxes: movement == Movement::Free
                && size.area() <= KLOTSKI_CELLS
                && order.pieces.is_none()
                && (order.hardest
                    || order.length.is_some_and(|length| {
                        length.least >= if order.spread { LONG_KLOTSKI / 2 } else { LONG_KLOTSKI }
                    })),
            tray: None,
        };
        match (spec.longest(), order.length) {
            (_, Some(length)) if length.most == 0 => {
                return Err("a puzzle of length 0 is solved already".into());
            }
            (Some(longest), Some(length)) if length.least > longest => {
                return Err(format!("no such {size} puzzle takes more than {}", counted(longest, "move")));
            }
            (_, Some(length)) => spec.length.least = length.least.max(1),
            // Without a length any is right, so ask for one that few pieces can give too.
            (longest, None) => {
                spec.length.least = any.least.min(pieces.most).min(longest.unwrap_or(usize::MAX))
            }
        }
        Ok(spec)
    }

    /// Whether a full board's positions tend to be few enough to list.
    pub fn is_small(&self) -> bool {
        self.size.area() <= 49
    }

    /// The lengths for one climb to aim at. A wide range may reach far beyond what exists, so every fourth
    /// climb keeps to the least.
    pub fn lengths_to_try(&self, climb: u64) -> Interval {
        if self.draws_boxes {
            return self.length;
        }
        let Interval { least, most } = self.length;
        let beyond = if self.is_small() { least } else { 0 };
        let most = most.min(least.saturating_add(beyond).saturating_add(4));
        Interval::new(least, if climb % 4 == 3 { least } else { most })
    }

    /// The least length that a climb may deliver when it aims at this one.
    pub fn least_for(&self, wanted: usize) -> usize {
        if self.draws_boxes { self.length.least } else { wanted }
    }

    /// The greatest length that any such puzzle has, where it is known.
    fn longest(&self) -> Option<usize> {
        let (Size { rows, columns }, in_lanes) = (self.size, self.movement == Movement::Lanes);
        // With three rows or fewer, a car across the target's lane could never leave it.
        let is_alone = self.pieces.most == 1 || (in_lanes && rows <= 3);
        match (in_lanes, self.metric) {
            (true, Metric::Step) if is_alone => Some(columns - 2),
            // From Collette, Raskin and Servais's search of all 6x6 puzzles.
            (true, Metric::Step) => ((rows, columns, self.walls.most) == (6, 6, 0)).then_some(93),
            (true, _) | (_, Metric::Piece) if is_alone => Some(1),
            // From Michael Fogleman's list of all 6x6 puzzles with up to two walls.
            (true, _) if (rows, columns) == (6, 6) => [51, 60, 60].get(self.walls.most).copied(),
            _ => None,
        }
    }
}
