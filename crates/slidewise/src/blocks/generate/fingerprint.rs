//! Hashes that are equal for boards that differ only in their labels, or as mirror images.

use std::array;

use xxhash_rust::xxh3::xxh3_128;

use crate::{
    blocks::{
        BlockGame, BlockGoal, Ground, Shape,
        bfs::explore,
        meter::WorkMeter,
        model::{Model, Slot},
        movegen::{AnySpace, Detail, Key, StateSpace, with_space},
    },
    grid::{Cell, Size},
    search::Stop,
    settings::{Axis, Match, Side},
};

/// A hash of something as it stands, and of its three reflections. Those of a board's parts add up.
#[derive(Clone, Copy, Default)]
pub(super) struct Images([u128; 4]);

impl Images {
    /// A set of cells, in some role.
    fn of(size: Size, cells: impl Iterator<Item = Cell> + Clone, role: Self) -> Self {
        Self(array::from_fn(|reflection| {
            let flipped =
                |at: usize, side: usize, bit| if reflection & bit == 0 { at } else { side - 1 - at };
            let index =
                |cell: Cell| flipped(cell.row, size.rows, 2) << 8 | flipped(cell.column, size.columns, 1);
            let set = cells.clone().map(|cell| mixed(index(cell) as u128)).fold(0, u128::wrapping_add);
            mixed(set ^ role.0[reflection].rotate_left(7))
        }))
    }

    fn role(number: usize) -> Self {
        Self([number as u128; 4])
    }

    pub fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|reflection| self.0[reflection].wrapping_add(other.0[reflection])))
    }

    /// It tells mirror images apart.
    pub fn exact(self) -> u128 {
        self.0[0]
    }

    pub fn least(self) -> u128 {
        self.0.into_iter().fold(u128::MAX, u128::min)
    }
}

pub(super) fn mixed(number: u128) -> u128 {
    xxh3_128(&number.to_le_bytes())
}

/// The size, the walls, the gates and the goal.
fn tray(game: &BlockGame) -> Images {
    let size = game.size;
    let ground = |kind, role| {
        let cells = size.cells().filter(move |&cell| game.ground[size.index(cell)] == kind);
        Images::of(size, cells, Images::role(role))
    };
    let goal = match &game.goal {
        BlockGoal::Nothing => Images::default(),
        &BlockGoal::Exit { side, .. } => exit(game, side),
        BlockGoal::Places { places, .. } => {
            let each =
                places.iter().map(|place| Images::of(size, place.shape.at(place.corner), Images::role(1)));
            each.fold(Images::default(), Images::plus)
        }
    };
    ground(Ground::Wall, size.rows << 16 | size.columns << 8).plus(ground(Ground::Gate, 2)).plus(goal)
}

fn exit(game: &BlockGame, side: Side) -> Images {
    let cell = Shape::of(vec![Cell::new(0, 0)]).1;
    let edge = game.size.cells().filter(|&at| game.touches(&cell, at, side));
    Images::of(game.size, edge, Images::role(3))
}

/// What sets the piece apart from others of its shape.
fn role(game: &BlockGame, index: usize) -> Images {
    let piece = &game.pieces[index];
    let axis = piece.axis.map_or(0, |axis| 1 + usize::from(axis == Axis::Vertical));
    let may_cross = piece.named && game.ground.contains(&Ground::Gate);
    let own = Images::role(4 + 4 * axis + 2 * usize::from(may_cross) + usize::from(piece.fixed));
    match &game.goal {
        &BlockGoal::Exit { target, side } if target == index => own.plus(exit(game, side)),
        BlockGoal::Places { places, matching: Match::Label } => {
            let place = places.iter().find(|place| place.label == piece.label);
            place.map_or(own, |place| Images::of(game.size, place.shape.at(place.corner), own))
        }
        _ => own,
    }
}

pub(super) fn piece_at(game: &BlockGame, piece: usize, corner: Cell) -> Images {
    Images::of(game.size, game.pieces[piece].shape.at(corner), role(game, piece))
}

/// The tray with the pieces that are picked, at their start.
pub(super) fn tray_with(game: &BlockGame, is_picked: impl Fn(usize) -> bool) -> Images {
    let pieces = (0..game.pieces.len()).filter(|&piece| is_picked(piece));
    pieces.map(|piece| piece_at(game, piece, game.start[piece])).fold(tray(game), Images::plus)
}

/// Of the start.
pub(super) fn position(game: &BlockGame) -> u128 {
    tray_with(game, |_| true).least()
}

/// Hashes the positions of one model.
pub(super) struct Hasher {
    still: Images,
    by_slot: Vec<Images>,
    slots: Vec<Slot>,
}

impl Hasher {
    pub fn new(model: &Model) -> Self {
        let game = model.game;
        let still = tray_with(game, |piece| model.classes.iter().all(|class| !class.pieces.contains(&piece)));
        let roles = Vec::from_iter(model.classes.iter().map(|class| role(game, class.pieces[0])));
        let by_slot = model
            .positions
            .iter()
            .map(|at| Images::of(game.size, model.shape(at.class).at(at.corner), roles[at.class]));
        Self { still, by_slot: by_slot.collect(), slots: Vec::new() }
    }

    pub fn of<K: Key>(&mut self, space: &dyn StateSpace<K>, key: K) -> Images {
        self.slots.clear();
        space.unpack(key, &mut self.slots);
        self.slots.iter().map(|&slot| self.by_slot[slot as usize]).fold(self.still, Images::plus)
    }
}

/// Equal for boards that moves connect. `None` if more than `most` positions can be reached.
pub(super) fn component(game: &BlockGame, most: u64, meter: &mut WorkMeter) -> Result<Option<u128>, Stop> {
    let (model, mut least, mut states) = (Model::new(game), u128::MAX, 0);
    let mut hasher = Hasher::new(&model);
    let is_complete = with_space!(&AnySpace::new(&model, Detail::Every, &meter.budget.memory)?, space => {
        explore(space, space.pack(&model.start), meter, &mut |layer| {
            least = layer.keys().map(|key| hasher.of(space, key).least()).fold(least, u128::min);
            states += layer.len() as u64;
            Ok(states <= most)
        })
    })?;
    Ok(is_complete.then_some(least))
}

/// Of what no move changes: the pieces' shapes and their lanes.
pub(super) fn invariants(game: &BlockGame) -> u128 {
    let of_piece = |(index, &corner): (usize, &Cell)| {
        let (piece, size) = (&game.pieces[index], game.size);
        let shape = Images::of(piece.shape.size, piece.shape.cells.iter().copied(), role(game, index));
        let is_in_lane = |cell: &Cell| match piece.axis {
            Some(Axis::Horizontal) => cell.row == corner.row,
            Some(Axis::Vertical) => cell.column == corner.column,
            None => false,
        };
        Images::of(size, size.cells().filter(is_in_lane), shape)
    };
    game.start.iter().enumerate().map(of_piece).fold(tray(game), Images::plus).least()
}
