//! What the pages tell someone who has only the paper.

use crate::{
    blocks::{BlockGame, BlockGoal, Ground},
    game::{Family, Game},
    gems::{GemGame, STONE},
    moves::Notation,
    settings::{Kind, Match, Metric, Movement, RuleSet},
    tiles::{Layout, TileGame, TileGoal},
};

/// A game's rules, in sentences.
pub(super) struct Rules {
    pub basic: Vec<&'static str>,
    /// Those of what only some boards have.
    pub special: Vec<&'static str>,
}

impl Rules {
    fn new(basic: &[&'static str], special: &[(bool, &'static str)]) -> Self {
        let special = special.iter().filter_map(|&(applies, sentence)| applies.then_some(sentence));
        Self {
            basic: basic.iter().copied().filter(|sentence| !sentence.is_empty()).collect(),
            special: special.collect(),
        }
    }
}

pub(super) fn rules(game: &Game) -> Rules {
    match &game.family {
        Family::Tiles(game) => tile_rules(game),
        Family::Blocks(game) => block_rules(game),
        Family::Gems(game) => gem_rules(game),
    }
}

fn tile_rules(game: &TileGame) -> Rules {
    let aim = match Layout::of(game) {
        Some(Layout::Standard) => {
            "Slide tiles into the gap until the numbers are in order, with the gap last."
        }
        _ => "Slide tiles into the gap until the board meets the goal beside it.",
    };
    let count =
        if game.metric == Metric::Slide { "Tiles that are pushed together count as one move." } else { "" };
    let is_open = matches!(&game.goal, TileGoal::Pattern(pattern) if pattern.contains(&None));
    Rules::new(&[aim, count], &[(is_open, "Anything may end on a cell with a question mark.")])
}

fn block_rules(game: &BlockGame) -> Rules {
    let aim = match game.goal {
        BlockGoal::Exit { .. } => "Slide the blocks until the shaded one reaches an arrow.",
        BlockGoal::Places { matching: Match::Shape, .. } => {
            "Slide the blocks until each dashed place holds a block of its shape."
        }
        _ => "Slide the blocks until each shaded one is in its dashed place.",
    };
    let count = match game.metric {
        Metric::Step => "Each cell that a block goes is one move.",
        Metric::Slide => "A straight slide of any length is one move.",
        _ => "A move takes one block any distance, even around corners.",
    };
    let is_hatched = game.ground.contains(&Ground::Wall) || game.pieces.iter().any(|piece| piece.fixed);
    let lanes = if game.movement == Movement::Lanes { "A block moves only along its length." } else { "" };
    let special = [
        (is_hatched, "What is hatched never moves."),
        (game.ground.contains(&Ground::Gate), "Only shaded blocks may cross the cells with a ring."),
    ];
    Rules::new(&[aim, lanes, count], &special)
}

fn gem_rules(game: &GemGame) -> Rules {
    let swap = match game.rules {
        RuleSet::Panel => "A move swaps two cells side by side, even an empty one, and then the gems fall.",
        RuleSet::Quest => "A move swaps two neighbours, and must make a line.",
        _ => "A move swaps two neighbouring cells, even an empty one.",
    };
    let has = |is_so: &dyn Fn(char) -> bool| game.start.iter().any(|&gem| is_so(gem));
    let special = [
        (has(&|gem| gem == STONE), "Hatched stones fall but never match, and need not be cleared."),
        (has(&|gem| game.is_bomb(gem)), "A bomb matches s, and clears the cells around it."),
        (has(&|gem| game.is_wildcard(gem)), "A number matches any of r, g, b and y."),
    ];
    Rules::new(
        &[
            "Clear all the gems.",
            swap,
            "Three or more alike in a row or a column vanish, and those above them fall.",
        ],
        &special,
    )
}

/// How the game's moves are to be read.
pub(super) fn legend(game: &Game, notation: Notation) -> &'static str {
    match (game.kind(), game.notation_for(notation)) {
        (Kind::Gems, _) => "r4c3:R swaps the cell in row 4, column 3 with the one to its right.",
        (Kind::Blocks, Notation::Signed) => "A+2 moves block A two cells right or down, and A-2 left or up.",
        (Kind::Blocks, _) => "A:R2 moves block A two cells right.",
        (_, Notation::Numbers) => "Each answer lists the tiles to push.",
        (_, Notation::Blank) => "Each letter is the way that the gap goes.",
        (_, Notation::Standard) if game.metric() == Metric::Slide => {
            "R slides a tile right into the gap, and R2 two tiles."
        }
        _ => "R slides a tile right into the gap.",
    }
}
