//! The ways to lay a puzzle's pieces on its tray. No piece is turned, fixed ones stay, and those that the goal names
//! keep their lanes.

use foldhash::HashMap;

use crate::{
    blocks::{
        BlockGame, BlockGoal, Ground, Position,
        generate::fingerprint::{self, Images},
        model::{meets, serves, subgoal_count},
    },
    grid::Cell,
    search::{Budget, Stop},
    settings::{Axis, Match},
};

/// A count that needs more partial arrangements at once is far too large to be of use.
const MOST_PARTIAL: usize = 1 << 18;
const TRIES_PER_CHECK: usize = 1 << 14;

/// A piece of some class at one corner.
pub(in crate::blocks::generate) struct Placement {
    pub class: usize,
    pub corner: Cell,
    /// Rising.
    pub cells: Vec<usize>,
    images: Images,
}

pub(in crate::blocks::generate) struct Tray {
    pub game: BlockGame,
    /// The pieces that may change places, the largest first.
    pub classes: Vec<Vec<usize>>,
    /// By their first cell.
    pub placements: Vec<Vec<Placement>>,
    /// The walls and the fixed pieces.
    pub blocked: Vec<bool>,
}

impl Tray {
    pub fn new(game: &BlockGame) -> Self {
        let size = game.size;
        let is_taken = |(piece, &ground): (Option<usize>, _)| {
            ground == Ground::Wall || piece.is_some_and(|piece| game.pieces[piece].fixed)
        };
        let blocked = Vec::from_iter(game.occupants(&game.start).into_iter().zip(&game.ground).map(is_taken));
        let (classes, mut placements) = (classes(game), Vec::from_iter(size.cells().map(|_| Vec::new())));
        for (class, index) in classes.iter().map(|pieces| pieces[0]).enumerate() {
            let (piece, own) = (&game.pieces[index], game.start[index]);
            let is_in_lane = |corner: &Cell| match piece.axis.filter(|_| piece.named) {
                Some(Axis::Horizontal) => corner.row == own.row,
                Some(Axis::Vertical) => corner.column == own.column,
                None => true,
            };
            let is_floor = |cell| {
                size.contains(cell)
                    && !blocked[size.index(cell)]
                    && piece.may_stand_on(game.ground[size.index(cell)])
            };
            for corner in
                size.cells().filter(is_in_lane).filter(|&corner| piece.shape.at(corner).all(is_floor))
            {
                let cells = Vec::from_iter(piece.shape.at(corner).map(|cell| size.index(cell)));
                let images = fingerprint::piece_at(game, index, corner);
                placements[cells[0]].push(Placement { class, corner, cells, images });
            }
        }
        Self { game: game.clone(), classes, placements, blocked }
    }

    /// For each part of the goal that no fixed piece meets, the placements that do.
    pub fn subgoals(&self) -> Vec<Vec<&Placement>> {
        let game = &self.game;
        let fulfils = |subgoal, piece, corner| serves(game, subgoal, piece) && meets(game, subgoal, corner);
        let is_open = |&subgoal: &usize| {
            !(0..game.pieces.len())
                .any(|piece| game.pieces[piece].fixed && fulfils(subgoal, piece, game.start[piece]))
        };
        let meeting = |subgoal| {
            let all = self.placements.iter().flatten();
            all.filter(|placement| fulfils(subgoal, self.classes[placement.class][0], placement.corner))
                .collect()
        };
        (0..subgoal_count(game)).filter(is_open).map(meeting).collect()
    }

    /// The number of arrangements, unless it is huge. Cell by cell, those that leave the same pieces and cover the same
    /// cells ahead are counted together.
    pub fn count(&self, budget: &Budget) -> Result<Option<u128>, Stop> {
        if self
            .placements
            .iter()
            .flatten()
            .any(|placement| placement.cells.last() >= Some(&(placement.cells[0] + 128)))
        {
            return Ok(None);
        }
        let _room = budget.memory.reserve(MOST_PARTIAL * (128 + 4 * self.classes.len()))?;
        let all = Vec::from_iter(self.classes.iter().map(|pieces| pieces.len() as u8));
        let mut partial = HashMap::from_iter([((0_u128, all), 1_u128)]);
        for (cell, placements) in self.placements.iter().enumerate() {
            budget.check()?;
            for ((ahead, left), ways) in std::mem::take(&mut partial) {
                let mut add = |ahead: u128, left| {
                    partial
                        .entry((ahead >> 1, left))
                        .and_modify(|sum: &mut u128| *sum = sum.saturating_add(ways))
                        .or_insert(ways);
                };
                for placement in placements.iter().filter(|placement| left[placement.class] > 0) {
                    let covers = placement.cells.iter().fold(0, |bits, other| bits | 1 << (other - cell));
                    if ahead & covers == 0 {
                        let mut left = left.clone();
                        left[placement.class] -= 1;
                        add(ahead | covers, left);
                    }
                }
                add(ahead, left);
                if partial.len() > MOST_PARTIAL {
                    return Ok(None);
                }
            }
        }
        Ok(Some(partial.get(&(0, vec![0; self.classes.len()])).copied().unwrap_or(0)))
    }

    /// Visits every arrangement that meets the goal, perhaps twice.
    pub fn solved(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(&Arrangement) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        Arrangement::new(self).meet(&self.subgoals(), &mut Visitor { budget, visit, tries: 0 })
    }
}

fn classes(game: &BlockGame) -> Vec<Vec<usize>> {
    let by_shape = matches!(game.goal, BlockGoal::Places { matching: Match::Shape, .. });
    let names_matter = game.ground.contains(&Ground::Gate);
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in game.pieces.iter().enumerate().filter(|(_, piece)| !piece.fixed) {
        let is_alike = |class: &&mut Vec<usize>| {
            let other = &game.pieces[class[0]];
            let are_nameless =
                by_shape && piece.axis.is_none() && (!names_matter || piece.named == other.named);
            (&piece.shape, piece.axis) == (&other.shape, other.axis)
                && (are_nameless || !(piece.named || other.named))
        };
        match classes.iter_mut().find(is_alike) {
            Some(class) => class.push(index),
            None => classes.push(vec![index]),
        }
    }
    classes.sort_by_key(|class| std::cmp::Reverse(game.pieces[class[0]].shape.cells.len()));
    classes
}

struct Visitor<'a> {
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&Arrangement) -> Result<(), Stop>,
    tries: usize,
}

/// An arrangement in the making.
pub(in crate::blocks::generate) struct Arrangement<'a> {
    tray: &'a Tray,
    pub position: Position,
    covered: Vec<bool>,
    /// How many pieces of each class have been laid.
    laid: Vec<usize>,
    pub images: Images,
}

impl<'a> Arrangement<'a> {
    pub fn new(tray: &'a Tray) -> Self {
        let game = &tray.game;
        let images = fingerprint::tray_with(game, |piece| game.pieces[piece].fixed);
        Self {
            tray,
            position: game.start.clone(),
            covered: tray.blocked.clone(),
            laid: vec![0; tray.classes.len()],
            images,
        }
    }

    pub fn fits(&self, placement: &Placement) -> bool {
        self.lacks(placement.class) && placement.cells.iter().all(|&cell| !self.covered[cell])
    }

    /// Whether a piece of the class is still to be laid.
    pub fn lacks(&self, class: usize) -> bool {
        self.laid[class] < self.tray.classes[class].len()
    }

    pub fn lay(&mut self, placement: &Placement) {
        self.position[self.tray.classes[placement.class][self.laid[placement.class]]] = placement.corner;
        self.laid[placement.class] += 1;
        placement.cells.iter().for_each(|&cell| self.covered[cell] = true);
        self.images = self.images.plus(placement.images);
    }

    /// Goes on with the piece laid, if it fits, and takes it up again.
    fn with(
        &mut self,
        placement: &Placement,
        go_on: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.fits(placement) {
            let before = self.images;
            self.lay(placement);
            go_on(self)?;
            placement.cells.iter().for_each(|&cell| self.covered[cell] = false);
            (self.laid[placement.class], self.images) = (self.laid[placement.class] - 1, before);
        }
        Ok(())
    }

    fn meet(&mut self, subgoals: &[Vec<&Placement>], visitor: &mut Visitor) -> Result<(), Stop> {
        match subgoals.split_first() {
            Some((first, rest)) => first.iter().try_for_each(|placement| {
                self.with(placement, |arrangement| arrangement.meet(rest, visitor))
            }),
            None => {
                let game = &self.tray.game;
                let floor = game.ground.iter().filter(|&&ground| ground != Ground::Wall).count();
                self.fill(
                    0,
                    floor - game.pieces.iter().map(|piece| piece.shape.cells.len()).sum::<usize>(),
                    visitor,
                )
            }
        }
    }

    /// The first open cell is where a piece begins, or one of those that stay `empty`.
    fn fill(&mut self, from: usize, empty: usize, visitor: &mut Visitor) -> Result<(), Stop> {
        visitor.tries += 1;
        visitor.budget.check_every(TRIES_PER_CHECK, visitor.tries)?;
        let Some(cell) = (from..self.covered.len()).find(|&cell| !self.covered[cell]) else {
            return (visitor.visit)(self);
        };
        for placement in &self.tray.placements[cell] {
            self.with(placement, |arrangement| arrangement.fill(cell + 1, empty, visitor))?;
        }
        empty.checked_sub(1).map_or(Ok(()), |empty| self.fill(cell + 1, empty, visitor))
    }
}
