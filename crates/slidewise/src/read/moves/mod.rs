//! Written moves, read and played against a game.

mod blocks;
mod gems;
mod tiles;
mod token;

use std::borrow::Cow;

use serde::{Deserialize, de::IgnoredAny};

use self::token::{Misread, MoveBuffer};
use super::{
    decode::{self, check_length},
    json,
    pasted::{is_look_alike, tidy},
    script::{Script, ScriptForm},
    span,
};
use crate::{
    error::{Error, ErrorKind, Input, shown},
    game::{Family, Game},
    limits,
    moves::{Moves, Notation},
    rules::{EventLog, Rules, Violation},
    settings::Kind,
};

/// What parts moves in loose text, besides spaces.
const MARKS: [char; 8] = [',', ';', '"', '\'', '[', ']', '(', ')'];

/// A script, played as far as it is legal.
pub(crate) struct Played {
    pub moves: Moves,
    /// The game after those moves.
    pub end: Game,
    /// What is wrong with the next move.
    pub illegal: Option<Error>,
}

impl Played {
    /// For tasks that have no use for a game with an illegal move.
    pub fn legal(mut self) -> Result<Self, Error> {
        self.illegal.take().map_or(Ok(self), Err)
    }
}

impl Script {
    /// Fails at what is no move at all.
    pub(crate) fn play(&self, game: &Game, notation: Notation) -> Result<Played, Error> {
        let labels = odd_labels(game, notation);
        if let ScriptForm::Text(text) = &self.form
            && !text.split_whitespace().next().is_some_and(|first| is_move_of(&labels, first))
            && let Some(listed) = listed(text).map_err(|error| error.about(Input::Moves))?
        {
            return Self { most_steps: self.most_steps, ..listed }.play(game, notation);
        }
        let (moves, family, illegal) = match &game.family {
            Family::Tiles(rules) => self.play_by(rules, notation, tiles::parser(rules, notation), &labels),
            Family::Blocks(rules) => {
                self.play_by(rules, notation, |token, _, buffer| blocks::parse(rules, token, buffer), &labels)
            }
            Family::Gems(rules) => {
                self.play_by(rules, notation, |token, _, buffer| gems::parse(token, buffer), &labels)
            }
        }?;
        Ok(Played { end: Game { family, played: game.played + moves.len(), ..game.clone() }, moves, illegal })
    }

    /// `parse` adds the moves of one token. `labels` may stand in tokens, whatever marks they have.
    fn play_by<R: Rules + Into<Family>>(
        &self,
        rules: &R,
        notation: Notation,
        parse: impl Fn(&str, &R::Position, &mut MoveBuffer<R::Move>) -> Result<(), Misread>,
        labels: &[&str],
    ) -> Result<(Moves, Family, Option<Error>), Error> {
        let limit = if R::KIND == Kind::Tiles { limits::TILE_MOVES } else { limits::STEPS };
        let most = self.most_steps.map_or(limit, |most| most.min(limit));
        let mut player =
            Player { rules, position: rules.start().clone(), buffer: MoveBuffer::new(most), played: 0 };
        let mut take = |token: &str| {
            let parsed = parse(token, &player.position, &mut player.buffer);
            player.catch_up()?;
            parsed.map_err(|misread| misread.error(token, player.played + 1, most, most < limit))
        };
        let ending = match &self.form {
            ScriptForm::List(tokens) => tokens.iter().try_for_each(take),
            ScriptForm::Text(text) => {
                let has_odd_labels = labels.iter().any(|label| label.contains(is_look_alike));
                let text = if has_odd_labels { Cow::Borrowed(&**text) } else { tidy(text) };
                let placed = |token| take(token).map_err(|error| error.at(span::of(&text, token)));
                tokens(&text, labels).try_for_each(placed).map_err(|error| decode::explain(error, &text))
            }
            ScriptForm::Typed(moves) => moves.iter().try_for_each(|next| {
                let foreign = || illegal(player.played + 1, "?", Violation::other_kind(R::KIND));
                player.buffer.moves.push(R::own(next).ok_or_else(foreign)?.clone());
                player.catch_up()
            }),
        };
        match ending.map_err(|error| error.about(Input::Moves)).err() {
            Some(error) if error.kind != ErrorKind::IllegalMove => Err(error),
            illegal => Ok((
                rules.notate(player.buffer.moves, notation),
                rules.restarted(player.position).into(),
                illegal,
            )),
        }
    }
}

struct Player<'a, R: Rules> {
    rules: &'a R,
    position: R::Position,
    buffer: MoveBuffer<R::Move>,
    played: usize,
}

impl<R: Rules> Player<'_, R> {
    /// Plays the moves that have been added, and drops them from the first illegal one on.
    fn catch_up(&mut self) -> Result<(), Error> {
        while let Some(next) = self.buffer.moves.get(self.played) {
            if let Err(cause) = self.rules.play(&mut self.position, next, &mut EventLog::off()) {
                let token = self.rules.write_moves(std::slice::from_ref(next)).to_string();
                self.buffer.moves.truncate(self.played);
                return Err(illegal(self.played + 1, &token, cause));
            }
            self.played += 1;
        }
        Ok(())
    }
}

fn illegal(number: usize, token: &str, cause: impl std::fmt::Display) -> Error {
    let token = &token[..token.floor_char_boundary(300)];
    Error::new(ErrorKind::IllegalMove, format!("move {number} ({token}) is illegal: {cause}"))
}

impl Misread {
    fn error(self, token: &str, number: usize, most: usize, is_request: bool) -> Error {
        match self {
            Self::Impossible(cause) => illegal(number, token, cause),
            Self::NoMove(form) => {
                Error::new(ErrorKind::Syntax, format!("move {number} is {}, but {form}", shown(token)))
            }
            Self::TooMany if is_request => {
                Error::limit("these moves repeat too often for so short a request: write them out")
            }
            Self::TooMany => Error::limit(format!("the moves are past the limit of {most}")),
        }
    }
}

/// The moves of a text that is a JSON list, or a whole JSON answer.
fn listed(text: &str) -> Result<Option<Script>, Error> {
    #[derive(Deserialize)]
    struct Solved {
        moves: Script,
    }
    check_length(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(match json::body(text).chars().next() {
        Some('{') => Some(json::parse::<Solved>(text)?.moves),
        Some('[') => match json::parse(text) {
            Err(_) if json::parse::<IgnoredAny>(text).is_err() => None,
            list => Some(list?),
        },
        _ => None,
    })
}

/// The labels that moves may name, and that have marks which mean something else in loose text.
fn odd_labels(game: &Game, notation: Notation) -> Vec<&str> {
    let is_odd = |label: &&str| !label.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match &game.family {
        Family::Blocks(game) => game.pieces.iter().map(|piece| &*piece.label).filter(is_odd).collect(),
        Family::Tiles(game) if notation == Notation::Numbers => {
            game.labels[1..].iter().map(String::as_str).filter(is_odd).collect()
        }
        _ => Vec::new(),
    }
}

fn is_move_of(labels: &[&str], word: &str) -> bool {
    labels.iter().any(|&label| word == label || blocks::label_of(word) == Some(label))
}

/// The words of loose text, without comments, arrows and the `1.` of a numbered list.
fn tokens<'a>(text: &'a str, labels: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let is_move = move |word: &str| is_move_of(labels, word);
    let is_comment = move |word: &str| (word.starts_with('#') || word == "//") && !is_move(word);
    let words =
        text.lines().flat_map(move |line| line.split_whitespace().take_while(move |word| !is_comment(word)));
    let parts = move |word: &'a str| {
        let is_whole = is_move(word);
        word.split(move |mark| !is_whole && MARKS.contains(&mark))
    };
    let is_filler = |token: &str| {
        let is_ordinal =
            token.strip_suffix('.').is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
        matches!(token, "" | "->" | "=>") || is_ordinal
    };
    words.flat_map(parts).filter(move |token| !is_filler(token) || is_move(token))
}
