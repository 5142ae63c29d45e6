//! The classes and slots of one game, and the way back from slots to moves.

use std::ops::Range;

use itertools::Itertools;

use super::reach::Reach;
use crate::{
    blocks::{BlockGame, BlockGoal, BlockMove, Ground, Position, Shape},
    grid::Cell,
    settings::{Axis, Match, Metric},
};

/// A class of pieces at one corner. A position is the sorted list of the slots that are held.
pub(in crate::blocks) type Slot = u32;

pub(in crate::blocks) struct Class {
    /// The game's pieces.
    pub pieces: Vec<usize>,
    /// In reading order.
    pub slots: Range<Slot>,
    /// Where its slots begin in a position.
    pub first: usize,
}

#[derive(Clone, Copy)]
pub(in crate::blocks) struct PiecePosition {
    pub class: usize,
    pub corner: Cell,
    /// It meets one of the subgoals. No slot meets two, and no subgoal is ever met twice at once.
    pub in_goal: bool,
}

pub(in crate::blocks) struct Model<'a> {
    pub game: &'a BlockGame,
    /// The largest first. Pieces that can never move are in none.
    pub classes: Vec<Class>,
    /// By slot.
    pub positions: Vec<PiecePosition>,
    /// The goal holds one slot of each list.
    pub goal_slots: Vec<Vec<Slot>>,
    pub start: Vec<Slot>,
    pub(super) reach: Reach<'a>,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a BlockGame) -> Self {
        let reach = Reach::new(game);
        let groups = interchangeable(game, &reach);
        let (mut classes, mut first) = (Vec::with_capacity(groups.len()), 0);
        let mut positions = Vec::with_capacity(2 * game.size.area());
        for (class, pieces) in groups.into_iter().enumerate() {
            let begin = positions.len() as Slot;
            let corners =
                reach.of(pieces[0]).iter().positions(|&reached| reached).map(|cell| game.size.cell(cell));
            positions.extend(corners.map(|corner| PiecePosition { class, corner, in_goal: false }));
            let count = pieces.len();
            classes.push(Class { pieces, slots: begin..positions.len() as Slot, first });
            first += count;
        }
        let mut model = Self { game, classes, positions, goal_slots: Vec::new(), start: Vec::new(), reach };
        model.start = model.slots_of(&game.start);
        model.goal_slots =
            (0..subgoal_count(game)).filter_map(|subgoal| model.slots_meeting(subgoal)).collect();
        model.goal_slots.iter().flatten().for_each(|&slot| model.positions[slot as usize].in_goal = true);
        model
    }

    /// `None` if a piece that never moves meets the subgoal already.
    pub(super) fn slots_meeting(&self, subgoal: usize) -> Option<Vec<Slot>> {
        let game = self.game;
        let mut frozen = (0..game.pieces.len()).filter(|&piece| self.reach.is_frozen(piece));
        if frozen.any(|piece| serves(game, subgoal, piece) && meets(game, subgoal, game.start[piece])) {
            return None;
        }
        let classes = self.classes.iter().filter(|class| serves(game, subgoal, class.pieces[0]));
        let slots = classes.flat_map(|class| class.slots.clone());
        Some(slots.filter(|&slot| meets(game, subgoal, self.position(slot).corner)).collect())
    }

    /// Gives a game without a goal the goal of holding any of these slots, which are one piece's.
    pub fn set_goal_slots(&mut self, slots: Vec<Slot>) {
        slots.iter().for_each(|&slot| self.positions[slot as usize].in_goal = true);
        self.goal_slots = vec![slots];
    }

    pub fn position(&self, slot: Slot) -> PiecePosition {
        self.positions[slot as usize]
    }

    pub fn shape(&self, class: usize) -> &'a Shape {
        &self.game.pieces[self.classes[class].pieces[0]].shape
    }

    pub fn axis(&self, class: usize) -> Option<Axis> {
        self.game.pieces[self.classes[class].pieces[0]].axis
    }

    /// The numbers of the cells that a slot covers, in reading order.
    pub fn cells(&self, slot: Slot) -> impl Iterator<Item = usize> + Clone + 'a {
        let (PiecePosition { class, corner, .. }, size) = (self.position(slot), self.game.size);
        self.shape(class).at(corner).map(move |cell| size.index(cell))
    }

    pub fn slot_at(&self, class: usize, corner: Cell) -> Option<Slot> {
        let Range { start, end } = self.classes[class].slots;
        let positions = &self.positions[start as usize..end as usize];
        Some(start + positions.binary_search_by_key(&corner, |position| position.corner).ok()? as Slot)
    }

    /// The slots of a position that can be reached from the start.
    pub fn slots_of(&self, position: &Position) -> Vec<Slot> {
        let held = self.classes.iter().enumerate().flat_map(|(index, class)| {
            class.pieces.iter().filter_map(move |&piece| self.slot_at(index, position[piece]))
        });
        held.sorted_unstable().collect()
    }

    /// One of the positions that hold these slots.
    pub fn position_of(&self, slots: &[Slot]) -> Position {
        let mut position = self.game.start.clone();
        let pieces = self.classes.iter().flat_map(|class| &class.pieces);
        pieces.zip(slots).for_each(|(&piece, &slot)| position[piece] = self.position(slot).corner);
        position
    }

    /// The most moves that a position could have.
    pub fn most_moves(&self) -> usize {
        let size = self.game.size;
        let reach = match self.game.metric {
            Metric::Step => 4,
            Metric::Slide => size.rows + size.columns,
            _ => size.area(),
        };
        let floor = self.game.ground.iter().filter(|&&ground| ground != Ground::Wall).count();
        let empty = floor - self.game.pieces.iter().map(|piece| piece.shape.cells.len()).sum::<usize>();
        // A move puts a piece's first cell on an empty one, or on another of its own.
        let each = |class: usize| {
            reach.min(self.classes[class].slots.len()).min(empty + self.shape(class).cells.len() - 1)
        };
        let classes = self.classes.iter().enumerate();
        classes.map(|(index, class)| class.pieces.len() * each(index)).sum()
    }

    /// The moves that follow a chain of positions from the start. Each position may be given as its
    /// image under `mirror`.
    pub fn moves_along(&self, chain: &[Vec<Slot>], mirror: Option<&[Slot]>) -> Vec<BlockMove> {
        let (mut position, mut held) = (self.game.start.clone(), self.start.clone());
        let mut step = |next: &[Slot]| {
            let left = held.iter().enumerate().filter(|(_, slot)| !next.contains(slot));
            let (index, from) = left.exactly_one().ok()?;
            let to = *next.iter().find(|slot| !held.contains(slot))?;
            let (from, corner) = (self.position(*from), self.position(to).corner);
            let piece =
                *self.classes[from.class].pieces.iter().find(|&&piece| position[piece] == from.corner)?;
            let found = match (mirror, self.game.pieces[piece].axis) {
                (None, Some(_)) => BlockMove::straight(piece, from.corner, corner),
                _ => self.game.move_to(&position, piece, corner)?,
            };
            (position[piece], held[index]) = (corner, to);
            Some(found)
        };
        let image = |slots: &[Slot]| {
            mirror.map(|images| slots.iter().map(|&slot| images[slot as usize]).collect::<Vec<_>>())
        };
        let moves = chain.iter().skip(1).map(|next| step(next).or_else(|| step(&image(next)?)));
        moves.map(|found| found.expect("the positions of a chain are one move apart")).collect()
    }
}

/// A game without a goal has one subgoal that nothing meets.
pub(in crate::blocks) fn subgoal_count(game: &BlockGame) -> usize {
    if let BlockGoal::Places { places, .. } = &game.goal { places.len() } else { 1 }
}

/// Whether the piece is one that the subgoal asks for.
pub(in crate::blocks) fn serves(game: &BlockGame, subgoal: usize, piece: usize) -> bool {
    match &game.goal {
        BlockGoal::Nothing => false,
        BlockGoal::Exit { target, .. } => *target == piece,
        BlockGoal::Places { places, matching: Match::Shape } => {
            places[subgoal].shape == game.pieces[piece].shape
        }
        BlockGoal::Places { places, .. } => places[subgoal].label == game.pieces[piece].label,
    }
}

/// Whether a piece that serves the subgoal meets it at this corner.
pub(in crate::blocks) fn meets(game: &BlockGame, subgoal: usize, corner: Cell) -> bool {
    match &game.goal {
        BlockGoal::Nothing => false,
        &BlockGoal::Exit { target, side } => game.touches(&game.pieces[target].shape, corner, side),
        BlockGoal::Places { places, .. } => places[subgoal].corner == corner,
    }
}

/// Groups the pieces that can move. Those in lanes stay apart, since they can never change places.
fn interchangeable(game: &BlockGame, reach: &Reach) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::with_capacity(game.pieces.len());
    for piece in (0..game.pieces.len()).filter(|&piece| !reach.is_frozen(piece)) {
        let is_alike = |other: usize| {
            game.is_anonymous(piece)
                && game.is_anonymous(other)
                && game.pieces[piece].shape == game.pieces[other].shape
                && reach.of(piece) == reach.of(other)
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}
