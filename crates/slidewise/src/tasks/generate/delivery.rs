//! Runs a family's generator for an order, or for each length of it, and hands the puzzles over.

use std::ops::ControlFlow;

use rand::RngCore;
use serde_json::{Value, json};

use super::sieve::{Admission, Sieve, passes};
use crate::{
    blocks::{self, BlockGame, Demands, Survey},
    engine::Engine,
    game::{Family, Game},
    gems,
    search::{Budget, Order, Shortfall, Stop},
    settings::{Kind, Metric},
    tiles::{self, TileGame},
};

/// The caller's end.
pub(super) struct Outlet<'a> {
    pub deliver: &'a mut dyn FnMut(Game) -> ControlFlow<()>,
    pub count: usize,
    /// The count at which the present part is complete.
    pub due: usize,
    pub has_left: bool,
    /// What each puzzle's `meta` has besides its length.
    pub meta: Value,
}

impl Outlet<'_> {
    fn hand_over(&mut self, family: Family, length: Option<usize>) -> ControlFlow<()> {
        let meta = length.map(|length| {
            let others =
                self.meta.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone()));
            Value::Object([("length".into(), length.into())].into_iter().chain(others).collect())
        });
        self.count += 1;
        self.has_left = (self.deliver)(Game { meta, ..Game::new(family) }).is_break();
        if self.is_served() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn is_served(&self) -> bool {
        self.has_left || self.count >= self.due
    }
}

pub(super) struct Delivery<'a> {
    pub engine: &'a Engine,
    pub order: &'a Order,
    pub like: Option<BlockGame>,
    pub drawn_goal: Option<TileGame>,
    pub budget: &'a Budget,
    pub sieve: Sieve<'a>,
    pub outlet: Outlet<'a>,
    pub notes: Vec<String>,
}

impl Delivery<'_> {
    pub fn run(&mut self) -> Result<(), Shortfall> {
        let order = self.order;
        if let Some(like) = self.like.as_ref().filter(|_| cfg!(feature = "extras")) {
            if let Some(survey) = blocks::survey(like, order, &self.sieve.seen, self.budget)? {
                return self.hand_over(survey);
            }
            if order.hardest {
                self.outlet.meta = json!({ "proved": false });
                self.notes
                    .push("not proved hardest: the arrangements are too many to list in the time".into());
            }
        }
        match order.length.filter(|_| order.spread) {
            None if order.spread => Err(Shortfall::Refused("spread needs a range of lengths".into())),
            None => self.fill(order),
            Some(lengths) => {
                // A blank that starts at home takes an even number of steps to return.
                let step = 1 + usize::from(order.blank_home && order.metric != Some(Metric::Slide));
                let shares = lengths.shares(order.count, step);
                // An order for no puzzles is only checked.
                self.fill(
                    &self.part(shares.clone().next_back().map_or(lengths.most, |(length, _)| length), 0),
                )?;
                self.spread(shares)
            }
        }
    }

    /// A length that has too few puzzles leaves the rest of its share to the next.
    fn spread(&mut self, shares: impl Iterator<Item = (usize, usize)>) -> Result<(), Shortfall> {
        let mut lacking = Vec::new();
        self.outlet.due = 0;
        for (length, share) in shares {
            self.outlet.due += share;
            self.fill(&self.part(length, self.outlet.due - self.outlet.count))?;
            if self.outlet.has_left {
                break;
            }
            lacking.extend((!self.outlet.is_served()).then(|| length.to_string()));
        }
        if !lacking.is_empty() {
            self.notes.push(format!(
                "there are too few puzzles for an even share of the length {}",
                lacking.join(", ")
            ));
        }
        Ok(())
    }

    fn part(&self, length: usize, count: usize) -> Order {
        // The generators' own streams count up from 0.
        let seed = self.order.rng(u64::MAX - length as u64).next_u64();
        Order { length: Some(length.into()), count, seed, ..self.order.clone() }
    }

    /// It returns once the outlet is served, or there are no more such puzzles.
    fn fill(&mut self, part: &Order) -> Result<(), Shortfall> {
        let Self { engine, budget, sieve, outlet, .. } = self;
        let (mut stop, mut last_resorts) = (None, Vec::new());
        let mut offer = |admission: Result<Admission, Stop>, family: Family, length| {
            match admission {
                Ok(Admission::Taken) => return outlet.hand_over(family, length),
                Ok(Admission::LastResort) if last_resorts.len() < part.count => {
                    last_resorts.push((family, length))
                }
                Ok(_) => {}
                Err(reached) => stop = Some(reached),
            }
            if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match part.kind {
            Kind::Tiles => tiles::generate(
                part,
                self.drawn_goal.as_ref(),
                &engine.tables,
                budget,
                &mut |game, length| offer(sieve.admit_tiles(engine, &game), game.into(), length),
            ),
            Kind::Blocks => {
                let alone = engine.with_threads(1);
                let passes = &|game: &BlockGame| passes(&alone, part, game.clone().into());
                let demands = Demands { like: self.like.as_ref(), seen: &mut sieve.seen, passes };
                blocks::generate(part, demands, budget, &mut |game, length| {
                    offer(Ok(Admission::Taken), game.into(), length)
                })
            }
            Kind::Gems => gems::generate(part, budget, &mut |game, length| {
                offer(sieve.admit_gems(engine, &game), game.into(), length)
            }),
        }?;
        stop.map_or(Ok(()), Err)?;
        if !outlet.is_served() {
            let _ =
                last_resorts.into_iter().try_for_each(|(family, length)| outlet.hand_over(family, length));
        }
        Ok(())
    }

    fn hand_over(
        &mut self,
        Survey { puzzles, arrangements, solvable, are_connected }: Survey,
    ) -> Result<(), Shortfall> {
        if self.order.hardest {
            self.outlet.meta = json!({ "proved": solvable.is_ok(), "arrangements": u64::try_from(arrangements).ok(), "solvable": solvable.ok() });
            self.notes.push(match solvable {
                Ok(solvable) => {
                    format!("proved hardest: of all {arrangements} arrangements, {solvable} can be solved")
                }
                Err(stop) => format!(
                    "not proved hardest: {} before all {arrangements} arrangements were measured",
                    stop.reason()
                ),
            });
        }
        if are_connected {
            self.notes.push("some of the puzzles can be reached from each other, since these pieces make too few that cannot".into());
        }
        match puzzles
            .into_iter()
            .try_for_each(|(game, length)| self.outlet.hand_over(game.into(), Some(length)))
        {
            ControlFlow::Break(()) => Ok(()),
            ControlFlow::Continue(()) => Ok(solvable.map(drop)?),
        }
    }
}
