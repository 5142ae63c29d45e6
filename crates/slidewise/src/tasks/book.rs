//! Puzzles as pages to print.

use itertools::Itertools;

use super::{
    render::{Drawing, check_cells},
    reply::{Reply, Status},
    solve::Answer,
};
use crate::{
    engine::Engine,
    error::{Error, Input},
    game::Game,
    moves::Moves,
    render::print::{self, Entry},
    settings::Paper,
    text::counted,
};

/// Smaller boards could not be read.
const MOST_PER_PAGE: usize = 48;
/// A longer answer would fill pages that nobody could follow.
const LONGEST_ANSWER: usize = 5000;

/// How puzzles are laid out for printing. The default is six to a page of A4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Book {
    /// The size of the pages.
    pub paper: Option<Paper>,
    /// The puzzles on each page, up to 48.
    pub per_page: Option<usize>,
}

impl Engine {
    /// A PDF with the games in black and white, and an answer key. Each is solved within its own time limit; the
    /// notes name those that have no answer in the key.
    ///
    /// ```
    /// use slidewise::{Book, Engine, Puzzle};
    ///
    /// let games = [Puzzle::new("8 6 7/2 5 4/3 0 1").game()?];
    /// assert!(Engine::default().render_book(&games, Book::default())?.file.starts_with(b"%PDF"));
    /// # Ok::<(), slidewise::Error>(())
    /// ```
    ///
    /// # Errors
    /// When there are no games, one has no goal, or the pages would be too full.
    pub fn render_book(&self, games: &[Game], book: Book) -> Result<Reply<Drawing>, Error> {
        let per_page = book.per_page.unwrap_or(games.len().clamp(1, 6));
        if !(1..=MOST_PER_PAGE).contains(&per_page) || games.is_empty() {
            return Err(
                Error::invalid(format!("a page has 1 to {MOST_PER_PAGE} puzzles")).about(Input::Picture)
            );
        }
        for (index, game) in games.iter().enumerate() {
            let checked = game
                .require_goal()
                .and_then(|()| game.require_certainty())
                .and_then(|()| check_cells(game, per_page));
            checked.map_err(|error| error.in_puzzle(index))?;
        }
        let (engine, mut entries, mut notes) = (self.starting(None), Vec::new(), Vec::new());
        let budget = engine.budget();
        for (index, game) in games.iter().enumerate() {
            let answer = engine.solve(game).map_err(|error| error.in_puzzle(index))?;
            if let Err(stop) = budget.check() {
                return Ok(Reply::new(stop, Drawing::default()));
            }
            let key = key(&answer);
            notes.extend(
                key.as_ref().err().map(|lack| format!("the key to puzzle {} says: {lack}", index + 1)),
            );
            entries.push(Entry {
                game,
                caption: caption(game, &answer),
                answer: key.unwrap_or_else(|lack| lack),
            });
        }
        match print::book(&entries, book.paper.unwrap_or(Paper::A4), per_page, self.notation, &budget) {
            Ok(file) => Ok(Reply { notes, ..Reply::new(Status::Done, Drawing { file }) }),
            Err(error) => Ok(Reply::new(error.into_conclusion()?, Drawing::default())),
        }
    }
}

/// It does not give away that a puzzle cannot be solved.
fn caption(game: &Game, answer: &Answer) -> String {
    match (game.moves_left(), answer.length) {
        (Some(most), _) => format!("At most {}", counted(most, "move")),
        (None, Some(length)) if answer.optimal == Some(true) => format!("Best: {}", counted(length, "move")),
        _ => String::new(),
    }
}

/// In small type, a space alone would not part one block's move from the next.
fn listed(moves: &Moves) -> String {
    let is_short = moves.tokens().all(|token| token.to_string().len() <= 2);
    moves.tokens().join(if is_short { " " } else { ", " })
}

/// The moves, or why there are none.
fn key(answer: &Answer) -> Result<String, String> {
    match &answer.moves {
        Some(found) if found.is_empty() => Ok("It is solved as it stands.".into()),
        Some(found) if found.len() > LONGEST_ANSWER => {
            Err(format!("A solution of {} is too long to print.", counted(found.len(), "move")))
        }
        Some(found) if answer.optimal == Some(true) => Ok(listed(found)),
        Some(found) => {
            Ok(format!("{} ({}; there may be a shorter way)", listed(found), counted(found.len(), "move")))
        }
        None if answer.status == Status::Unsolvable => Err("There is no solution.".into()),
        None => Err("No solution was found within the limits.".into()),
    }
}
