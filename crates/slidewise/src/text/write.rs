//! A game as a puzzle in the plainest spelling, with every setting stated.

use crate::{
    blocks::{self, Square, Wish},
    game::Game,
    grid::Size,
    puzzle::Puzzle,
    rules::Rules,
    tiles::{self, Goal, Layout},
};

pub(crate) fn write(game: &Game) -> Puzzle {
    let size = game.size();
    let own = match game {
        Game::Tiles(game) => write_tiles(game),
        Game::Blocks(game) => write_blocks(game),
        Game::Gems(game) => {
            Puzzle { rules: Some(game.rules), ..Puzzle::new(board(size, &game.labels(game.start()), true)) }
        }
    };
    // Without its size, a column of long labels would pass for packed rows.
    let is_column = size.columns == 1 && size.rows <= usize::from(u16::MAX);
    Puzzle { kind: Some(game.kind()), metric: Some(game.metric()), size: is_column.then_some(size), ..own }
}

fn write_tiles(game: &tiles::TileGame) -> Puzzle {
    let goal = match &game.goal {
        Goal::Magic(_) => "magic".into(),
        Goal::Pattern(pattern) => {
            layout_of(game, pattern).map(|layout| layout.to_string()).unwrap_or_else(|| {
                let cells = pattern.iter().map(|tile| tile.map_or("?", |tile| &game.labels[tile as usize]));
                board(game.size, &cells.collect::<Vec<_>>(), false)
            })
        }
    };
    Puzzle { goal: Some(goal), ..Puzzle::new(board(game.size, &game.labels(&game.start), false)) }
}

fn layout_of(game: &tiles::TileGame, pattern: &[Option<tiles::Tile>]) -> Option<Layout> {
    let is_numbered = game.labels.iter().enumerate().all(|(tile, label)| label.parse() == Ok(tile));
    let matches = |layout: &Layout| layout.tiles(game.size).into_iter().map(Some).eq(pattern.iter().copied());
    Layout::ALL.into_iter().find(|layout| is_numbered && matches(layout))
}

fn write_blocks(game: &blocks::BlockGame) -> Puzzle {
    let setup = game.setup();
    let draw = |drawing: &[Square]| {
        let cells = drawing.iter().map(|square| match square {
            Square::Empty => ".",
            Square::Wall => "#",
            Square::Gate => "-",
            Square::Piece(label) => label,
        });
        board(setup.size, &cells.collect::<Vec<_>>(), true)
    };
    let mut puzzle = Puzzle { movement: Some(setup.movement), ..Puzzle::new(draw(&setup.board)) };
    match &setup.wish {
        Wish::Nothing => {}
        Wish::Exit { target, side } => (puzzle.target, puzzle.exit) = (Some(target.clone()), Some(*side)),
        Wish::Drawn { drawing, matching } => {
            (puzzle.goal, puzzle.matching) = (Some(draw(drawing)), Some(*matching))
        }
    }
    puzzle.fixed = Some(setup.fixed).filter(|fixed| !fixed.is_empty());
    puzzle.axes = Some(setup.axes).filter(|axes| !axes.is_empty());
    puzzle
}

/// The rows with `/` between them: packed if that is wanted and safe, else with spaces.
fn board(size: Size, cells: &[&str], pack: bool) -> String {
    let is_mark = |cell: &str| matches!(cell, "." | "#" | "-" | "*" | "?" | "_" | "@" | "-1");
    let is_character = |cell: &&str| {
        let mut characters = cell.chars();
        let is_simple =
            |only: char| only.is_ascii_alphanumeric() || ('\u{4E00}'..='\u{9FFF}').contains(&only);
        matches!((characters.next(), characters.next()), (Some(only), None) if is_simple(only) || is_mark(cell))
    };
    let packed = pack && cells.iter().all(is_character);
    let mut text = String::with_capacity(3 * cells.len());
    for (index, cell) in cells.iter().enumerate() {
        match index % size.columns {
            0 if index > 0 => text.push('/'),
            1.. if !packed => text.push(' '),
            _ => {}
        }
        // Beside a wall, a bare word could be the start of a comment.
        let is_bare = cell.chars().all(char::is_alphanumeric)
            && (!pack || cell.chars().count() == 1 || cell.bytes().all(|byte| byte.is_ascii_digit()));
        if is_bare || is_mark(cell) {
            text.push_str(cell);
        } else {
            text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        }
    }
    if size.rows == 1 {
        text.push('/');
    }
    text
}
