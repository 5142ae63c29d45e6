//! Other notations and metrics, in which moves that fail would be a solution.

use crate::{
    error::{Error, ErrorKind},
    game::{Family, Game},
    moves::Notation,
    read::script::{Script, ScriptForm},
    search::Budget,
    settings::Metric,
};

const NOTATIONS: [(Notation, &str); 4] = [
    (Notation::Standard, "the standard notation, where a letter is the way that the piece goes"),
    (Notation::Blank, "the blank notation, where a letter is the way that the blank goes"),
    (Notation::Numbers, "the numbers notation, where a move is the label of a tile"),
    (Notation::Keys, "the keys notation, where steps that continue a move are part of it"),
];

impl Script {
    /// The cause of a failure, and after it how the moves would solve the game, if they would.
    pub(crate) fn with_alternative(
        &self,
        cause: String,
        game: &Game,
        notation: Notation,
        budget: &Budget,
    ) -> String {
        match self.alternative(game, notation, budget) {
            Some(how) => format!("{cause}; these moves would solve the puzzle in {how}"),
            None => cause,
        }
    }

    /// The same for an error.
    pub(crate) fn explain(&self, error: Error, game: &Game, notation: Notation, budget: &Budget) -> Error {
        match error.kind {
            ErrorKind::Limit => error,
            _ => Error { cause: self.with_alternative(error.cause, game, notation, budget), ..error },
        }
    }

    fn alternative(&self, game: &Game, notation: Notation, budget: &Budget) -> Option<String> {
        let script = self.opened(game, notation).ok()?;
        let own = script.notation.unwrap_or(notation);
        let is_written = matches!(script.form, ScriptForm::Text(_) | ScriptForm::List(_));
        let solves = |game: &Game, reading| {
            script.play_as(game, (reading, Notation::Standard), budget).is_ok_and(|played| {
                let end = played.end;
                played.illegal.is_none()
                    && end.is_solved()
                    && end.max_moves.is_none_or(|most| end.played <= most)
            })
        };
        let other_notation = |game: &Game| {
            let differs = |other| match other {
                _ if other == own => false,
                Notation::Standard => true,
                // It only changes the count.
                Notation::Keys => game.max_moves.is_some(),
                _ => game.notation_for(other) == other,
            };
            let found =
                NOTATIONS.iter().find(|&&(other, _)| is_written && differs(other) && solves(game, other));
            found.map(|&(_, words)| words)
        };
        other_notation(game).map(String::from).or_else(|| {
            let mut others =
                [Metric::Slide, Metric::Piece].into_iter().filter_map(|metric| recounted(game, metric));
            others.find_map(|game| match solves(&game, own) {
                true => Some(format!("the {} metric", game.metric())),
                false => Some(format!("the {} metric and {}", game.metric(), other_notation(&game)?)),
            })
        })
    }
}

/// The game in a metric that allows longer moves. No other metric can make a solution of moves that fail.
fn recounted(game: &Game, metric: Metric) -> Option<Game> {
    let mut family = game.family.clone();
    match (&mut family, game.metric(), metric) {
        (Family::Tiles(rules), Metric::Step, Metric::Slide) => rules.metric = metric,
        (Family::Blocks(rules), Metric::Step, _) | (Family::Blocks(rules), Metric::Slide, Metric::Piece) => {
            rules.metric = metric;
        }
        _ => return None,
    }
    Some(Game { max_moves: game.max_moves, played: game.played, ..Game::new(family) })
}
