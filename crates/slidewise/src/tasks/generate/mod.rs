//! Puzzles to order.

mod check;
mod delivery;
mod sieve;
#[cfg(test)]
mod tests;

use std::{ops::ControlFlow, time::Duration};

use serde::Serialize;
use serde_json::{Value, json};

use self::{
    delivery::{Delivery, Outlet},
    sieve::Sieve,
};
use super::{
    reply::{Conclusion, Reply, Status},
    search::duration,
};
use crate::{
    blocks,
    engine::Engine,
    error::{Error, Input},
    game::Game,
    search::{Code, Order, Shortfall},
    settings::Kind,
};

/// How long a generator searches unless it is told.
const SEARCH_TIME: Duration = Duration::from_secs(60);

/// How much of an order was filled: all of it if the status is `done`, and less if it is `gave-up`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzles that were delivered.
    pub count: usize,
}

impl Engine {
    /// Hands each game to `deliver` as it is made, until there are enough or `deliver` breaks. A proved
    /// length is in its `meta`. Unless the order has a time limit or is for `all`, searches end after a minute.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use slidewise::{Engine, Kind, Order, Size};
    ///
    /// let mut order = Order::new(Kind::Tiles);
    /// (order.size, order.length) = (Some(Size::new(3, 3)), Some(20.into()));
    /// let (engine, mut games) = (Engine::default(), Vec::new());
    /// engine.generate(&order, |game| ControlFlow::Continue(games.push(game)))?;
    /// assert_eq!(engine.solve(&games[0])?.length, Some(20));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the order is known to be impossible, or has a setting of another kind.
    pub fn generate(
        &self,
        order: &Order,
        mut deliver: impl FnMut(Game) -> ControlFlow<()>,
    ) -> Result<Reply<Generated>, Error> {
        let blame = |error: Error| error.about(Input::Order);
        let limit = check::settings(order).and_then(|()| duration(order.time_limit)).map_err(blame)?;
        if !cfg!(feature = "extras") && (order.all || order.like.is_some()) {
            return Err(blame(Error::lacks("extras")));
        }
        if cfg!(feature = "extras") && order.all {
            return self.catalogue(order, limit, deliver);
        }
        let (like, drawn_goal) =
            (check::like(order).map_err(blame)?, check::drawn_goal(order).map_err(blame)?);
        let searches = order.kind != Kind::Tiles || order.length.is_some() || order.unique;
        let engine = &self.starting(limit.or(searches.then_some(SEARCH_TIME)));
        let (budget, mut plain) = (&engine.budget(), order.clone());
        let excluded = std::mem::take(&mut plain.exclude);
        plain.is_sifted = order.spread || order.unique || !excluded.is_empty();
        let mut sieve = match Sieve::new(&plain, budget) {
            Ok(sieve) if order.count > 0 => sieve,
            other => return reply(other.map(drop).map_err(Shortfall::from), 0, order),
        };
        if let Err(error) = excluded.into_iter().try_for_each(|puzzles| sieve.exclude(&puzzles)) {
            return Ok(Reply::new(error.into_conclusion()?, Generated { count: 0 }));
        }
        let outlet =
            Outlet { deliver: &mut deliver, count: 0, due: order.count, has_left: false, meta: Value::Null };
        let mut delivery =
            Delivery { engine, order: &plain, like, drawn_goal, budget, sieve, outlet, notes: Vec::new() };
        let ending = delivery.run();
        let Delivery { outlet: Outlet { count, has_left, .. }, notes, .. } = delivery;
        let reply = if ending.is_ok() && count < order.count && !has_left {
            let reason = format!("there are no more such puzzles after {count} of {}", order.count);
            Reply::new(Conclusion(Status::GaveUp, Some(Code::Exhausted), Some(reason)), Generated { count })
        } else {
            reply(ending, count, order)?
        };
        Ok(Reply { notes, ..reply })
    }

    fn catalogue(
        &self,
        order: &Order,
        limit: Option<Duration>,
        mut deliver: impl FnMut(Game) -> ControlFlow<()>,
    ) -> Result<Reply<Generated>, Error> {
        let mut count = 0;
        let ending = blocks::catalogue(order, &self.budget().within(limit), &mut |game, length, states| {
            count += 1;
            deliver(Game { meta: Some(json!({ "length": length, "states": states })), ..Game::new(game) })
        });
        reply(ending, count, order)
    }
}

fn reply(ending: Result<(), Shortfall>, count: usize, order: &Order) -> Result<Reply<Generated>, Error> {
    let conclusion = match ending {
        Ok(()) => Status::Done.into(),
        Err(Shortfall::Refused(cause)) => return Err(Error::invalid(cause).about(Input::Order)),
        Err(Shortfall::Stopped(stop)) => {
            Conclusion::gave_up(stop, format!("{} after {count} of {}", stop.reason(), order.amount()))
        }
    };
    Ok(Reply::new(conclusion, Generated { count }))
}
