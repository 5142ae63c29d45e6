//! Keeps from an order the puzzles that it has had, or must not have.

use serde_json::Value;

use crate::{
    blocks,
    engine::Engine,
    error::{Error, Input},
    game::{Family, Game},
    gems::{self, GemGame},
    read::{self, Options},
    rules::Rules,
    search::{Aim, Budget, Code, Order, Seen, Stop, Verdict},
    text::value_text,
    tiles::{self, TileGame},
};

pub(super) struct Sieve<'a> {
    order: &'a Order,
    budget: &'a Budget,
    pub seen: Seen,
    /// Gems: the boards that the solutions of earlier puzzles pass through. Tiles: their mirror images.
    related: Seen,
}

pub(super) enum Admission {
    Taken,
    /// Only if there are no others.
    LastResort,
    Refused,
}

impl<'a> Sieve<'a> {
    pub fn new(order: &'a Order, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { order, budget, seen: Seen::new(&budget.memory)?, related: Seen::new(&budget.memory)? })
    }

    pub fn exclude(&mut self, puzzles: &Value) -> Result<(), Error> {
        let unreadable = |error: Error| {
            Error::invalid(format!("a puzzle to exclude cannot be read: {error}")).about(Input::Order)
        };
        let mut options = Options::default();
        (options.defaults.kind, options.defaults.movement) = (Some(self.order.kind), self.order.movement);
        let text = value_text(puzzles);
        let mut of_size = |size| {
            options.defaults.size = size;
            read::read(text.as_bytes(), &options)?.into_iter().collect::<Result<Vec<_>, _>>()
        };
        // The order's size settles the shape of a board on one line, but there may be other sizes too.
        for game in of_size(self.order.size).or_else(|_| of_size(None)).map_err(unreadable)? {
            let fingerprint = match &game.family {
                Family::Tiles(game) => Ok(tiles::fingerprint(game)),
                Family::Blocks(game) => blocks::fingerprint(game, self.order.like.is_some(), self.budget),
                Family::Gems(game) => Ok(gems::fingerprint(game)),
            };
            let noted = self
                .budget
                .check()
                .and(fingerprint)
                .and_then(|fingerprint| self.seen.insert(fingerprint, ()));
            noted.map_err(|stop| stop.during("reading the puzzles to exclude"))?;
        }
        Ok(())
    }

    /// Plain scrambles are independent draws, and the generator itself repeats no board of a given length.
    pub fn admit_tiles(&mut self, engine: &Engine, game: &TileGame) -> Result<Admission, Stop> {
        if !self.order.is_sifted {
            return Ok(Admission::Taken);
        }
        let fingerprint = tiles::fingerprint(game);
        if !self.seen.insert(fingerprint, ())?.1 || !passes(engine, self.order, game.clone().into())? {
            return Ok(Admission::Refused);
        }
        if self.related.number_of(&fingerprint).is_some() {
            return Ok(Admission::LastResort);
        }
        // Without its mirror images, a sample would not be uniform. That matters less in a pack of levels.
        for image in tiles::mirror_images(game).filter(|_| self.order.spread) {
            self.related.insert(tiles::fingerprint(&image), ())?;
        }
        Ok(Admission::Taken)
    }

    pub fn admit_gems(&mut self, engine: &Engine, game: &GemGame) -> Result<Admission, Stop> {
        let fingerprint = gems::fingerprint(game);
        if self.seen.number_of(&fingerprint).is_some() || self.related.number_of(&fingerprint).is_some() {
            return Ok(Admission::Refused);
        }
        let solution = match gems::solve(game, Aim::OPTIMAL, &self.budget.with_threads(1)) {
            Verdict::Solved { solution, .. } => solution,
            Verdict::GaveUp { stop, .. } => return Err(stop),
            Verdict::Unsolvable { .. } => unreachable!("it was built backwards"),
        };
        let (mut later, mut way) = (game.clone(), Vec::new());
        for next in &solution {
            later.start = game.child(&later.start, next);
            way.push(gems::fingerprint(&later));
        }
        if way.iter().any(|board| self.seen.number_of(board).is_some())
            || !passes(engine, self.order, game.clone().into())?
        {
            return Ok(Admission::Refused);
        }
        way.into_iter().try_for_each(|board| self.related.insert(board, ()).map(drop))?;
        self.seen.insert(fingerprint, ()).map(|_| Admission::Taken)
    }
}

/// Whether it has just one shortest solution, if the order asks for that.
pub(super) fn passes(engine: &Engine, order: &Order, family: Family) -> Result<bool, Stop> {
    if !order.unique {
        return Ok(true);
    }
    let answer = engine.solve_all(&Game::new(family), 0).expect("a generated game has a goal");
    match answer.code {
        Some(Code::Time) => Err(Stop::Time),
        Some(Code::Memory) => Err(Stop::Memory),
        Some(Code::Cancelled) => Err(Stop::Cancelled),
        _ => Ok(answer.solution_count == Some(1)),
    }
}
