//! What a player's hand can do: push a piece one cell. The metric decides how that is counted.

use serde::Serialize;

use crate::{
    blocks::BlockGame,
    game::Family,
    gems::GemGame,
    grid::{Cell, Direction},
    moves::{BlockMove, GemMove, Move, Moves, TileMove},
    rules::{EventLog, Rules},
    settings::Metric,
    tiles::TileGame,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Push {
    /// The cell that is pushed, counted in reading order. For a block, its first cell.
    cell: usize,
    direction: Direction,
    moves: Moves,
    /// Where the push goes on with the last move: what the two come to, which may be nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    joined: Option<Moves>,
}

impl Push {
    fn new<R: Rules>(
        rules: &R,
        cell: Cell,
        direction: Direction,
        moves: &[R::Move],
        joined: Option<&[R::Move]>,
    ) -> Self {
        let joined = joined.map(|whole| rules.write_moves(whole));
        Self { cell: rules.size().index(cell), direction, moves: rules.write_moves(moves), joined }
    }
}

pub(super) fn pushes(family: &Family, last: Option<&Move>) -> Vec<Push> {
    match family {
        Family::Tiles(game) => of_tiles(game, last.and_then(TileGame::own)),
        Family::Blocks(game) => of_blocks(game, last.and_then(BlockGame::own)),
        Family::Gems(game) => of_gems(game),
    }
}

/// Any tile in line with the blank, nearest first. It takes those before it along.
fn of_tiles(game: &TileGame, last: Option<&TileMove>) -> Vec<Push> {
    let push = move |direction, cell, count: u16| {
        if game.metric == Metric::Step {
            return Push::new(game, cell, direction, &vec![TileMove::step(direction); count.into()], None);
        }
        let last = last.filter(|last| last.direction == direction);
        let joined = last.map(|last| TileMove { direction, count: last.count + count });
        Push::new(
            game,
            cell,
            direction,
            &[TileMove { direction, count }],
            joined.as_ref().map(std::slice::from_ref),
        )
    };
    let line = |direction| {
        game.line(game.start.blank, direction).zip(1..).map(move |(cell, count)| push(direction, cell, count))
    };
    Direction::ALL.into_iter().flat_map(line).collect()
}

fn of_blocks(game: &BlockGame, last: Option<&BlockMove>) -> Vec<Push> {
    let push = move |piece: usize, direction| {
        let step = BlockMove { piece, path: vec![direction] };
        game.play(&mut game.start.clone(), &step, &mut EventLog::off()).ok()?;
        let cell = game.pieces[piece].shape.at(game.start[piece]).next()?;
        let joined =
            last.filter(|last| last.piece == piece).and_then(|last| join(last, direction, game.metric));
        Some(Push::new(game, cell, direction, &[step], joined.as_deref()))
    };
    let pushes_of = |piece| Direction::ALL.into_iter().filter_map(move |way| push(piece, way));
    (0..game.pieces.len()).flat_map(pushes_of).collect()
}

/// The move and one more step of its piece, where the metric counts them as at most one.
fn join(last: &BlockMove, direction: Direction, metric: Metric) -> Option<Vec<BlockMove>> {
    let (mut whole, &way) = (last.clone(), last.path.last()?);
    if way == direction.opposite() {
        whole.path.pop();
    } else if metric == Metric::Piece || (metric == Metric::Slide && way == direction) {
        whole.path.push(direction);
    } else {
        return None;
    }
    Some(if whole.path.is_empty() { Vec::new() } else { vec![whole] })
}

/// Each swap from both of its cells, under one name.
fn of_gems(game: &GemGame) -> Vec<Push> {
    let both_ways = |swap: GemMove| {
        let other = game.size.step(swap.cell, swap.direction)?;
        let ends = [(swap.cell, swap.direction), (other, swap.direction.opposite())];
        Some(ends.map(|(cell, direction)| Push::new(game, cell, direction, &[swap], None)))
    };
    game.legal_moves(&game.start).filter_map(both_ways).flatten().collect()
}
