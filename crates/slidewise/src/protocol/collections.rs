//! Responses that gather many things: puzzles, or the steps of a replay. At a limit, they keep what they have.

use std::{fmt::Display, ops::ControlFlow};

use indexmap::IndexSet;
use itertools::Itertools;

use super::{
    response::{Body, Response},
    task::Task,
    view::View,
};
use crate::{
    engine::Engine,
    error::{Error, Input},
    game::{Game, Step},
    moves::Moves,
    search::{Budget, Order, Reservation, Stop},
    tasks::{Conclusion, Reply, Status},
    write::TextFormat,
};

/// A replay that is sent whole may hold this many labels, over all its boards.
const REPLAY_CELLS: usize = 1 << 20;
/// Puzzles that are sent together may hold this many cells, each counting for at least `PUZZLE_CELLS`.
const ORDER_CELLS: usize = 10_000_000;
const PUZZLE_CELLS: usize = 100;
/// Items of so many bytes in all are gathered between two looks at the clock.
const BYTES_PER_CHECK: usize = 1 << 20;

type Games<'a> = dyn ExactSizeIterator<Item = Result<Game, Error>> + 'a;

/// Counts the items of a response against a budget.
struct Gathering<'a> {
    budget: &'a Budget,
    room: Option<Reservation>,
    bytes: usize,
    count: usize,
    stop: Option<Stop>,
}

impl<'a> Gathering<'a> {
    fn new(budget: &'a Budget) -> Self {
        Self { budget, room: budget.memory.reserve(0).ok(), bytes: 0, count: 0, stop: None }
    }

    /// Whether one more item may be added, which takes this much together with its JSON.
    fn admits(&mut self, bytes: usize) -> bool {
        let is_due = self.bytes % BYTES_PER_CHECK + bytes > BYTES_PER_CHECK && self.count > 0;
        let checked = if is_due { self.budget.check() } else { Ok(()) };
        self.stop = checked.and_then(|()| self.room.as_mut().ok_or(Stop::Memory)?.grow(bytes)).err();
        (self.bytes, self.count) = (self.bytes + bytes, self.count + usize::from(self.stop.is_none()));
        self.stop.is_none()
    }

    fn shortfall(&self, whole: impl Display) -> Option<Conclusion> {
        self.stop.map(|stop| {
            Conclusion::gave_up(stop, format!("{} after {} of {whole}", stop.reason(), self.count))
        })
    }
}

/// A written puzzle, and its JSON.
fn puzzle_bytes(game: &Game) -> usize {
    1024 + game.cells().iter().map(|label| 6 * (label.len() + 1)).sum::<usize>()
}

impl Engine {
    pub(super) fn generate_whole(&self, order: &Order) -> Result<Response, Error> {
        let area = order.size.map_or(0, |size| size.rows.saturating_mul(size.columns));
        let most = ORDER_CELLS / area.max(PUZZLE_CELLS);
        if order.count > most {
            let cause = format!("one request can generate at most {most} puzzles of this size");
            return Err(Error::limit(cause).about(Input::Order));
        }
        let budget = self.budget();
        let (mut puzzles, mut gathering) = (Vec::new(), Gathering::new(&budget));
        let reply = self.generate(order, |game| {
            if !gathering.admits(puzzle_bytes(&game)) {
                return ControlFlow::Break(());
            }
            puzzles.push(game.to_puzzle());
            ControlFlow::Continue(())
        })?;
        let body = Body::Puzzles { count: puzzles.len(), puzzles };
        Ok(match gathering.shortfall(order.amount()) {
            Some(conclusion) => Reply { notes: reply.notes, ..Reply::new(conclusion, body) },
            None => reply.map(|_| body),
        })
    }

    /// Does one of the tasks that take all the puzzles of their input.
    pub(super) fn run_on_all(&self, task: Task, games: &mut Games) -> Result<Response, Error> {
        if let Task::Convert { to, skip_invalid } = task {
            return convert(games, to, skip_invalid, &self.budget());
        }
        let games = games.collect::<Result<Vec<_>, _>>()?;
        let mut reply = match task {
            _ if !cfg!(feature = "extras") => return Err(Error::lacks("extras")),
            Task::Pack {} => self.pack(&games)?.map(Body::Pack),
            #[cfg(feature = "pdf")]
            Task::Render { moves: None, figure: None, paper, per_page } => {
                use base64::{Engine, prelude::BASE64_STANDARD};
                self.render_book(&games, crate::tasks::Book { paper, per_page })?.map(
                    |drawing| match &drawing.file[..] {
                        [] => Body::Nothing {},
                        file => Body::Pages { pdf: BASE64_STANDARD.encode(file) },
                    },
                )
            }
            _ if !cfg!(feature = "pdf") => return Err(Error::lacks("pdf")),
            _ => {
                return Err(
                    Error::invalid("pages to print take neither moves nor a figure").about(Input::Request)
                );
            }
        };
        reply.notes.splice(..0, games.into_iter().flat_map(|game| game.notes).unique());
        Ok(reply)
    }
}

fn convert(
    games: &mut Games,
    to: Option<TextFormat>,
    skip_invalid: bool,
    budget: &Budget,
) -> Result<Response, Error> {
    let format = to.filter(|&format| format != TextFormat::Json);
    let (whole, mut gathering) = (games.len(), Gathering::new(budget));
    let (mut puzzles, mut texts, mut notes) =
        (Vec::new(), Vec::new(), IndexSet::<_, foldhash::fast::FixedState>::default());
    for (index, game) in games.enumerate() {
        let game = match game {
            Err(error) if skip_invalid && !error.gave_up() => {
                notes.insert(format!("skipped puzzle {}: {error}", index + 1));
                continue;
            }
            game => game?,
        };
        if !gathering.admits(puzzle_bytes(&game)) {
            break;
        }
        match format {
            Some(format) => texts.push(game.export(format)?),
            None => puzzles.push(game.to_puzzle()),
        }
        notes.extend(game.notes);
    }
    let count = gathering.count;
    let body = if format.is_some() { Body::Texts { count, texts } } else { Body::Puzzles { count, puzzles } };
    let conclusion = gathering.shortfall(whole).unwrap_or(Status::Done.into());
    Ok(Reply { notes: notes.into_iter().collect(), ..Reply::new(conclusion, body) })
}

pub(super) fn replay(game: &Game, moves: &Moves, budget: &Budget) -> Result<Response, Error> {
    let too_long = || {
        let cause = format!("the boards of a replay may hold {REPLAY_CELLS} cells in all: send fewer moves");
        Error::limit(cause).about(Input::Moves)
    };
    let (area, mut gathering) = (game.size().area(), Gathering::new(budget));
    // Each move has a frame, and a swap of gems may have more.
    let mut cells_left = REPLAY_CELLS.checked_sub(moves.len().saturating_mul(area)).ok_or_else(too_long)?;
    let mut steps = Vec::new();
    for step in game.replay(moves).take_while(|step| gathering.admits(step_bytes(step))) {
        cells_left = cells_left.checked_sub((step.frames.len() - 1) * area).ok_or_else(too_long)?;
        steps.push(step);
    }
    let start = Reply::about(game, Status::Done, View::of(game)).into();
    let conclusion = gathering.shortfall(moves.len()).unwrap_or(Status::Done.into());
    Ok(Reply::about(game, conclusion, Body::Replay { start, steps }))
}

/// A step, and its JSON.
fn step_bytes(step: &Step) -> usize {
    let labels = step.frames.iter().flat_map(|frame| &frame.cells);
    512 * step.frames.len() + labels.map(|label| 64 + 2 * label.len()).sum::<usize>()
}
