//! The settings of an order that go together, and the puzzles that it quotes.

use crate::{
    blocks::BlockGame,
    error::Error,
    game::{Family, Game},
    limits,
    read::{Options, Puzzle},
    search::Order,
    settings::{Kind, Metric, named},
    text::value_text,
    tiles::{Layout, TileGame, TileGoal},
};

/// The box of pieces that the order names. Its `metric` and `movement` win over the puzzle's own.
pub(super) fn like(order: &Order) -> Result<Option<BlockGame>, Error> {
    let Some(puzzle) = &order.like else { return Ok(None) };
    let mut options = Options::default();
    (options.settings.metric, options.settings.movement) = (order.metric, order.movement);
    options.defaults.kind = Some(Kind::Blocks);
    let game = Game::read(value_text(puzzle).as_bytes(), &options)
        .map_err(|error| Error::invalid(format!("in like, {error}")))?;
    game.require_certainty().and_then(|()| game.require_goal())?;
    match game.family {
        Family::Blocks(game) => Ok(Some(game)),
        _ => Err(Error::invalid(format!("like takes a puzzle of blocks, but this one has {}", game.kind()))),
    }
}

/// The solved game, if the order draws its goal.
pub(super) fn drawn_goal(order: &Order) -> Result<Option<TileGame>, Error> {
    let Some(goal) = order.goal.as_deref().filter(|goal| named::<Layout>(goal).is_err()) else {
        return Ok(None);
    };
    let refusal = |cause: String| {
        Error::invalid(format!(
            "the goal is neither standard, blank-first or snail, nor a whole board: {cause}"
        ))
    };
    let (kind, size, metric) = (Some(Kind::Tiles), order.size, order.metric);
    let puzzle = Puzzle { kind, size, metric, goal: Some(goal.into()), ..Puzzle::new(goal) };
    match puzzle.game().map_err(|error| refusal(error.cause))?.family {
        Family::Tiles(game) if matches!(&game.goal, TileGoal::Pattern(pattern) if !pattern.contains(&None)) => {
            Ok(Some(game))
        }
        _ => Err(refusal("it leaves cells open".into())),
    }
}

pub(super) fn settings(order: &Order) -> Result<(), Error> {
    use Kind::{Blocks, Gems, Tiles};
    let settings: [(&str, bool, &[Kind]); 11] = [
        ("metric", order.metric.is_some_and(|metric| metric != Metric::Swap), &[Tiles, Blocks]),
        ("goal", order.goal.is_some(), &[Tiles]),
        ("blank_home", order.blank_home, &[Tiles]),
        ("movement", order.movement.is_some(), &[Blocks]),
        ("pieces", order.pieces.is_some(), &[Blocks, Gems]),
        ("walls", order.walls.is_some(), &[Blocks, Gems]),
        ("like", order.like.is_some(), &[Blocks]),
        ("hardest", order.hardest, &[Blocks]),
        ("all", order.all, &[Blocks]),
        ("rules", order.rules.is_some(), &[Gems]),
        ("colours", order.colours.is_some(), &[Gems]),
    ];
    if let Some((name, ..)) =
        settings.iter().find(|(_, is_set, kinds)| *is_set && !kinds.contains(&order.kind))
    {
        return Err(Error::invalid(format!("the setting {name} does not apply to {}", order.kind)));
    }
    if order.shard.is_some() && !order.all {
        return Err(Error::invalid("the setting shard gives a part of all, so it needs the setting all"));
    }
    if order.all && (order.hardest || order.count != 1) {
        return Err(Error::invalid(
            "the setting all lists every puzzle, so it goes with neither count nor hardest",
        ));
    }
    let sifts = order.spread || order.unique || !order.exclude.is_empty();
    let clashes = [
        (
            order.all && (sifts || order.like.is_some()),
            "the setting all goes with none of spread, unique, exclude and like",
        ),
        (order.spread && order.hardest, "the setting spread does not go with hardest"),
        (
            order.like.is_some() && (order.size.is_some() || order.pieces.is_some() || order.walls.is_some()),
            "the setting like decides the size, the pieces and the walls",
        ),
    ];
    if let Some(&(_, cause)) = clashes.iter().find(|(clashes, _)| *clashes) {
        return Err(Error::invalid(cause));
    }
    match order.size {
        Some(size) if !(1..=limits::CELLS).contains(&size.rows.saturating_mul(size.columns)) => {
            Err(Error::limit(format!("a board has 1 to {} cells, so it cannot be {size}", limits::CELLS)))
        }
        _ => Ok(()),
    }
}
