//! A game's position as a value to compare, and as numbers.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::{Family, Game, with_rules};
use crate::{
    blocks::{BlockGame, Ground},
    gems::{self, GemGame},
    rules::Rules,
};

/// A position with its goal and rules, as a key. Blocks that the goal does not tell apart may have changed places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State(Family);

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        with_rules!(&self.0, rules => rules.start().hash(hasher));
    }
}

impl Game {
    /// Equal for two games that stand alike, however they got there.
    pub fn state(&self) -> State {
        State(with_rules!(&self.family, rules => rules.restarted(rules.state(rules.start())).into()))
    }

    /// A number for each cell, in reading order, which a piece keeps as it moves. An empty cell is 0, a wall or a
    /// stone -1, and an empty gate -2. Tiles count from 1, by their own numbers if they have them; blocks, with
    /// those of the goal first; colours, by their digits or else in the order of their signs.
    pub fn numbers(&self) -> Vec<i32> {
        match &self.family {
            Family::Tiles(game) => game.start.tiles.iter().map(|&tile| tile as i32).collect(),
            Family::Blocks(game) => of_blocks(game),
            Family::Gems(game) => of_gems(game),
        }
    }
}

fn of_blocks(game: &BlockGame) -> Vec<i32> {
    let of_ground = |ground: &Ground| match ground {
        Ground::Floor => 0,
        Ground::Wall => -1,
        Ground::Gate => -2,
    };
    let mut numbers: Vec<_> = game.ground.iter().map(of_ground).collect();
    for ((piece, &corner), number) in
        game.pieces.iter().zip(&game.start).sorted_by_key(|(piece, _)| !piece.named).zip(1..)
    {
        piece.shape.at(corner).for_each(|cell| numbers[game.size.index(cell)] = number);
    }
    numbers
}

fn of_gems(game: &GemGame) -> Vec<i32> {
    let are_digits = game.signs().all(|sign| matches!(sign, '1'..='9'));
    let number = |&gem: &char| match gem {
        gems::EMPTY => 0,
        gems::STONE => -1,
        _ if are_digits => gem as i32 - '0' as i32,
        _ => 1 + game.signs().take_while(|&sign| sign < gem).count() as i32,
    };
    game.start.iter().map(number).collect()
}
