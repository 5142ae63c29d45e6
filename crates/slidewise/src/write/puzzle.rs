//! A game as a puzzle in the plainest spelling, with every setting stated.

use crate::{
    blocks::{BlockGame, GoalSpec, Square},
    game::{Family, Game, with_rules},
    grid::Size,
    read::{Board, Puzzle, is_look_alike},
    rules::Rules,
    settings::Kind,
    tiles::{Layout, TileGame, TileGoal},
};

impl Game {
    /// The puzzle that begins at this position, with nothing left to a default. No drawing shows a gate that a
    /// block stands on.
    pub fn to_puzzle(&self) -> Puzzle {
        let own = match &self.family {
            Family::Tiles(game) => Puzzle { goal: Some(tile_goal(game).into()), ..Puzzle::default() },
            Family::Blocks(game) => block_settings(game),
            Family::Gems(game) => Puzzle { rules: Some(game.rules), ..Puzzle::default() },
        };
        // Without its size, a column of long labels would pass for packed rows.
        let size = Some(self.size()).filter(|size| size.columns == 1 && size.rows <= usize::from(u16::MAX));
        Puzzle {
            id: self.id.clone(),
            kind: Some(self.kind()),
            board: with_rules!(&self.family, rules => board_text(rules, rules.start())).into(),
            size,
            metric: Some(self.metric()),
            max_moves: self.moves_left(),
            method: self.method,
            time_limit: self.time_limit,
            meta: self.meta.clone(),
            ..own
        }
    }
}

/// The position as a puzzle's `board`.
pub(crate) fn board_text<R: Rules>(rules: &R, position: &R::Position) -> String {
    rows(rules.size(), &rules.labels(position), R::KIND != Kind::Tiles)
}

fn tile_goal(game: &TileGame) -> String {
    match (&game.goal, Layout::of(game)) {
        (TileGoal::Magic(_), _) => "magic".into(),
        (_, Some(layout)) => layout.to_string(),
        (TileGoal::Pattern(pattern), None) => {
            let cells = pattern.iter().map(|tile| tile.map_or("?", |tile| &game.labels[tile as usize]));
            rows(game.size, &cells.collect::<Vec<_>>(), false)
        }
    }
}

fn block_settings(game: &BlockGame) -> Puzzle {
    let setup = game.setup();
    let mut puzzle = Puzzle { movement: Some(setup.movement), ..Puzzle::default() };
    match setup.goal_spec {
        GoalSpec::Nothing => {}
        GoalSpec::Exit { target, side } => (puzzle.target, puzzle.exit) = (Some(target), Some(side)),
        GoalSpec::Drawn { drawing, matching } => {
            let cells =
                drawing.iter().map(|square| if let Square::Piece(label) = square { label } else { "." });
            puzzle.goal = Some(Board::from(rows(setup.size, &cells.collect::<Vec<_>>(), true)));
            puzzle.matching = Some(matching);
        }
    }
    puzzle.fixed = Some(setup.fixed).filter(|fixed| !fixed.is_empty());
    puzzle.axes = Some(setup.axes).filter(|axes| !axes.is_empty());
    puzzle
}

/// The rows with `/` between them: packed if that is wanted and safe, else with spaces.
fn rows(size: Size, cells: &[&str], pack: bool) -> String {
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
        let is_bare = cell.chars().all(|character| character.is_alphanumeric() && !is_look_alike(character))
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
