//! Puzzles to order.

use std::{ops::ControlFlow, time::Duration};

use serde::Serialize;
use serde_json::json;

use super::{
    Status,
    solve::{excuse, seconds},
};
use crate::{
    blocks,
    engine::Engine,
    error::Error,
    game::Game,
    gems, limits,
    puzzle::{Kind, Metric, Puzzle},
    search::{Code, Order, Shortfall},
    text, tiles,
};

/// How long a generator searches unless it is told.
const SEARCH_TIME: Duration = Duration::from_secs(60);

/// How an order ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// `done` or `gave-up`.
    pub status: Status,
    /// The puzzles that were delivered.
    pub count: usize,
    /// When given up: why, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// When given up: why, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Engine {
    /// Hands each puzzle to `deliver` as it is made, until there are enough or `deliver` breaks. A proved
    /// length is in the puzzle's `meta`. Unless the order has a time limit, searches end after a minute.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidewise::{Engine, Kind, Order, Size};
    ///
    /// let mut order = Order::new(Kind::Tiles);
    /// (order.size, order.length) = (Some(Size::new(3, 3)), Some(20.into()));
    /// let (engine, mut puzzles) = (Engine::default(), Vec::new());
    /// engine.generate(&order, |puzzle| ControlFlow::Continue(puzzles.push(puzzle)))?;
    /// assert_eq!(engine.solve(&puzzles[0])?.length, Some(20));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the order is known to be impossible, or has a setting of another kind.
    pub fn generate(
        &self,
        order: &Order,
        mut deliver: impl FnMut(Puzzle) -> ControlFlow<()>,
    ) -> Result<Generated, Error> {
        check(order)?;
        let searches = order.kind != Kind::Tiles || order.length.is_some();
        let budget =
            &self.limited(&self.budget(), seconds(order.time_limit)?.or(searches.then_some(SEARCH_TIME)));
        let mut count = 0;
        let mut hand_over = |game: Game, length: Option<usize>| {
            count += 1;
            deliver(Puzzle { meta: length.map(|length| json!({ "length": length })), ..text::write(&game) })?;
            if count < order.count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ending = match order.kind {
            _ if order.count == 0 => Ok(()),
            Kind::Tiles => tiles::generate(order, &self.tables, budget, &mut |game, length| {
                hand_over(Game::Tiles(game), length)
            }),
            Kind::Blocks => {
                blocks::generate(order, budget, &mut |game, length| hand_over(Game::Blocks(game), length))
            }
            Kind::Gems => {
                gems::generate(order, budget, &mut |game, length| hand_over(Game::Gems(game), length))
            }
        };
        match ending {
            Ok(()) => Ok(Generated { status: Status::Done, count, code: None, reason: None }),
            Err(Shortfall::Refused(cause)) => Err(Error::new(cause)),
            Err(Shortfall::Stopped(stop)) => {
                let reason = format!("{} after {count} of {}", excuse(stop), order.count);
                Ok(Generated { status: Status::GaveUp, count, code: Some(stop.into()), reason: Some(reason) })
            }
        }
    }
}

fn check(order: &Order) -> Result<(), Error> {
    use Kind::{Blocks, Gems, Tiles};
    let settings: [(&str, bool, &[Kind]); 9] = [
        ("metric", order.metric.is_some_and(|metric| metric != Metric::Swap), &[Tiles, Blocks]),
        ("goal", order.goal.is_some(), &[Tiles]),
        ("blank_home", order.blank_home, &[Tiles]),
        ("movement", order.movement.is_some(), &[Blocks]),
        ("pieces", order.pieces.is_some(), &[Blocks, Gems]),
        ("walls", order.walls.is_some(), &[Blocks]),
        ("hardest", order.hardest, &[Blocks]),
        ("rules", order.rules.is_some(), &[Gems]),
        ("colours", order.colours.is_some(), &[Gems]),
    ];
    if let Some((name, ..)) =
        settings.iter().find(|(_, is_set, kinds)| *is_set && !kinds.contains(&order.kind))
    {
        return Err(Error::new(format!("the setting {name} does not apply to {}", order.kind)));
    }
    match order.size {
        Some(size) if !(1..=limits::CELLS).contains(&size.rows.saturating_mul(size.columns)) => {
            Err(Error::new(format!("a board has 1 to {} cells, so it cannot be {size}", limits::CELLS)))
        }
        _ => Ok(()),
    }
}
