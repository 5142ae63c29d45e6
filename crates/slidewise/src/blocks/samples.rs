//! Games for the tests: drawn as text, or at random.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{BlockGame, Drawing, GoalSpec, Position, Setup, Square};
use crate::{
    grid::{Cell, Size},
    rules::{EventLog, Rules},
    settings::{Axis, Match, Metric, Movement, Side},
};

pub const KLOTSKI: [&str; 2] = ["BAAC/BAAC/DEEF/DGHF/I..J", "..../..../..../.AA./.AA."];

fn drawing(text: &str) -> Drawing {
    let square = |letter| match letter {
        '.' => Square::Empty,
        '#' => Square::Wall,
        '-' => Square::Gate,
        label => Square::Piece(label.into()),
    };
    text.chars().filter(|&letter| letter != '/').map(square).collect()
}

fn setup(board: &str, goal_spec: GoalSpec, movement: Movement, metric: Metric) -> Setup {
    let (board, rows) = (drawing(board), board.split('/').count());
    let size = Size::new(rows, board.len() / rows);
    Setup { size, board, goal_spec, movement, metric, fixed: Vec::new(), axes: BTreeMap::new() }
}

pub fn rush_setup(board: &str) -> Setup {
    setup(board, GoalSpec::Exit { target: "A".into(), side: Side::Right }, Movement::Lanes, Metric::Slide)
}

pub fn free_setup([board, goal]: [&str; 2], metric: Metric) -> Setup {
    setup(board, GoalSpec::Drawn { drawing: drawing(goal), matching: Match::Label }, Movement::Free, metric)
}

pub fn rush(board: &str) -> BlockGame {
    BlockGame::new(rush_setup(board)).unwrap()
}

pub fn free(boards: [&str; 2], metric: Metric) -> BlockGame {
    BlockGame::new(free_setup(boards, metric)).unwrap()
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn wander(game: &BlockGame, moves: usize, rng: &mut ChaCha8Rng) -> Position {
    let mut position = game.start.clone();
    for _ in 0..moves {
        if let Some(next) = game.legal_moves(&position).collect::<Vec<_>>().choose(rng) {
            game.play(&mut position, next, &mut EventLog::off()).unwrap();
        }
    }
    position
}

/// Pieces of all shapes, disconnected ones too, with a few walls and gates.
pub fn scattered(size: Size, pieces: usize, movement: Movement, rng: &mut ChaCha8Rng) -> Setup {
    const STRAIGHT: [&str; 9] = ["x", "xx", "xx", "xx", "x/x", "x/x", "x/x", "x/x/x", "x.x"];
    const BENT: [&str; 6] = ["x", "x", "xx/xx", "xx/x.", "xx/.x", "x./.x"];
    let metric = *[Metric::Step, Metric::Slide, Metric::Piece].choose(rng).unwrap();
    let mut setup = Setup {
        size,
        board: vec![Square::Empty; size.area()],
        ..setup(".", GoalSpec::Nothing, movement, metric)
    };
    let shapes: Vec<_> = STRAIGHT.iter().chain(BENT.iter().filter(|_| movement == Movement::Free)).collect();
    let mut count = 0;
    for _ in 0..pieces * 20 {
        let (top, left) = (rng.random_range(0..size.rows), rng.random_range(0..size.columns));
        let rows = shapes.choose(rng).unwrap().split('/').enumerate();
        let cells: Vec<_> = rows
            .flat_map(|(row, text)| {
                text.match_indices('x').map(move |(column, _)| Cell::new(top + row, left + column))
            })
            .collect();
        if count < pieces
            && cells.iter().all(|&cell| size.contains(cell) && setup.board[size.index(cell)] == Square::Empty)
        {
            let label = count.to_string();
            cells.iter().for_each(|&cell| setup.board[size.index(cell)] = Square::Piece(label.clone()));
            if cells.len() == 1 && movement == Movement::Lanes {
                setup.axes.insert(label.clone(), *[Axis::Horizontal, Axis::Vertical].choose(rng).unwrap());
            }
            setup.fixed.extend(rng.random_ratio(1, 25).then_some(label));
            count += 1;
        }
    }
    for square in setup.board.iter_mut().filter(|square| **square == Square::Empty) {
        *square = [Square::Wall, Square::Gate].get(rng.random_range(0..24)).cloned().unwrap_or(Square::Empty);
    }
    setup
}

/// A game of any movement, metric and kind of goal that plain search can exhaust.
pub fn small(seed: u64) -> BlockGame {
    let rng = &mut rng(seed);
    let (movement, size, pieces) = match rng.random() {
        true => (
            Movement::Lanes,
            Size::new(rng.random_range(3..6), rng.random_range(4..6)),
            rng.random_range(3..8),
        ),
        false => (
            Movement::Free,
            Size::new(rng.random_range(2..4), rng.random_range(3..5)),
            rng.random_range(2..5),
        ),
    };
    let mut setup = scattered(size, pieces, movement, rng);
    // The goal comes from a walk without gates, so that some goals are out of reach.
    let open =
        setup.board.iter().map(|square| if *square == Square::Gate { Square::Empty } else { square.clone() });
    let open = BlockGame::new(Setup { board: open.collect(), fixed: Vec::new(), ..setup.clone() }).unwrap();
    let mut drawing = open.restarted(wander(&open, 30, rng)).setup().board;
    let drawn = rng.random_range(1..=pieces);
    for square in &mut drawing {
        if matches!(square, Square::Piece(label) if label.parse::<usize>().unwrap() >= drawn) {
            *square = Square::Empty;
        }
    }
    setup.goal_spec = match rng.random_range(0..3) {
        0 => GoalSpec::Drawn { drawing, matching: Match::Label },
        1 => GoalSpec::Drawn { drawing, matching: Match::Shape },
        _ => GoalSpec::Exit {
            target: "0".into(),
            side: *[Side::Left, Side::Right, Side::Top, Side::Bottom].choose(rng).unwrap(),
        },
    };
    BlockGame::new(setup).unwrap()
}
