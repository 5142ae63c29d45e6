//! Written moves, read and played against a game.

mod alternatives;
mod arrows;
mod blocks;
mod boards;
mod gems;
mod head;
mod join;
mod tiles;
mod token;
mod words;

use std::borrow::Cow;

use serde::de::IgnoredAny;

pub(super) use self::token::runs;
use self::{
    arrows::without_links,
    boards::Step,
    join::Join,
    token::{Misread, MoveBuffer, STEPS_PER_CHECK},
    words::{is_move_of, odd_labels, tokens},
};
use super::{
    decode::{self, check_length},
    json,
    pasted::{is_look_alike, tidy},
    script::{Script, ScriptForm},
    span,
};
use crate::{
    error::{Error, ErrorKind, Input},
    game::{Family, Game},
    limits,
    moves::{Moves, Notation},
    rules::{EventLog, Rules, Violation},
    search::{Budget, Stop},
    settings::Kind,
    text::shown,
};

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
    /// Fails at what is no move at all, and at the end of the budget. An answer that names its notation is read in that one.
    pub(crate) fn play(&self, game: &Game, notation: Notation, budget: &Budget) -> Result<Played, Error> {
        let script = self.opened(game, notation)?;
        script.play_as(game, (script.notation.unwrap_or(notation), notation), budget)
    }

    /// The script, or the one that its text holds as JSON.
    fn opened(&self, game: &Game, notation: Notation) -> Result<Cow<'_, Self>, Error> {
        let (labels, mut script) = (odd_labels(game, notation), Cow::Borrowed(self));
        while let ScriptForm::Text(text) = &script.form
            && !text.split_whitespace().next().is_some_and(|first| is_move_of(&labels, first))
            && let Some(inner) = listed(text).map_err(|error| error.about(Input::Moves))?
        {
            let notation = inner.notation.or(script.notation);
            script = Cow::Owned(Self { most_steps: self.most_steps, notation, ..inner });
        }
        Ok(script)
    }

    fn play_as(
        &self,
        game: &Game,
        notations: (Notation, Notation),
        budget: &Budget,
    ) -> Result<Played, Error> {
        if let Some(failure) = self.early_failure(game, |head| head.play_as(game, notations, budget)) {
            return failure;
        }
        let (moves, family, illegal) = match &game.family {
            Family::Tiles(rules) => {
                self.play_by(game, rules, notations, budget, tiles::parser(rules, notations.0))
            }
            Family::Blocks(rules) => self.play_by(game, rules, notations, budget, |token, _, buffer| {
                blocks::parse(rules, token, buffer)
            }),
            Family::Gems(rules) => {
                self.play_by(game, rules, notations, budget, |token, _, buffer| gems::parse(token, buffer))
            }
        }?;
        Ok(Played { end: Game { family, played: game.played + moves.len(), ..game.clone() }, moves, illegal })
    }

    /// `parse` adds the moves of one token.
    fn play_by<R: Step + Into<Family>>(
        &self,
        game: &Game,
        rules: &R,
        (reading, writing): (Notation, Notation),
        budget: &Budget,
        parse: impl Fn(&str, &R::Position, &mut MoveBuffer<R::Move>) -> Result<(), Misread>,
    ) -> Result<(Moves, Family, Option<Error>), Error> {
        let limit = if R::KIND == Kind::Tiles { limits::TILE_MOVES } else { limits::STEPS };
        let most = self.most_steps.map_or(limit, |most| most.min(limit));
        let (position, buffer) = (rules.start().clone(), MoveBuffer::new(most, budget));
        let joins = reading == Notation::Keys && !matches!(self.form, ScriptForm::Typed(_));
        let mut player = Player { rules, position, buffer, played: 0, joins };
        let followed = player.follow_boards(&self.form, game);
        let mut take = |token: &str| {
            let parsed = parse(token, &player.position, &mut player.buffer);
            player.catch_up()?;
            parsed.map_err(|misread| misread.error(token, player.played + 1, most, most < limit))
        };
        let ending = match &self.form {
            _ if let Some(ending) = followed => ending,
            ScriptForm::Boards(_) => unreachable!("boards are always followed"),
            ScriptForm::List(tokens) => tokens.iter().try_for_each(take),
            ScriptForm::Text(text) => {
                let labels = &odd_labels(game, reading);
                let has_odd_labels = labels.iter().any(|label| label.contains(is_look_alike));
                let text = if has_odd_labels { Cow::Borrowed(&**text) } else { tidy(text) };
                let text =
                    without_links(&text, R::KIND, labels).map_err(|error| error.about(Input::Moves))?;
                let placed = |token| take(token).map_err(|error| error.at(span::of(&text, token)));
                tokens(&text, labels).try_for_each(placed).map_err(|error| decode::explain(error, &text))
            }
            ScriptForm::Typed(moves) => moves.iter().try_for_each(|next| {
                let foreign = || illegal(player.played + 1, "?", Violation::other_kind(R::KIND));
                let pushed = player.buffer.push(R::own(next).ok_or_else(foreign)?.clone());
                pushed.map_err(|misread| misread.error("", player.played + 1, most, false))?;
                player.catch_up()
            }),
        };
        match ending.map_err(|error| error.about(Input::Moves)).err() {
            Some(error) if error.kind != ErrorKind::IllegalMove => Err(error),
            illegal => Ok((
                rules.notate(player.buffer.moves, writing),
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
    /// The moves are key presses, and those that continue a move are part of it.
    joins: bool,
}

impl<R: Step> Player<'_, R> {
    /// Plays the moves that have been added, and drops them from the first illegal one on.
    fn catch_up(&mut self) -> Result<(), Error> {
        let moves = &mut self.buffer.moves;
        for index in self.played..moves.len() {
            self.buffer.budget.check_every(STEPS_PER_CHECK, index).map_err(stopped)?;
            let (before, [next, ..]) = moves.split_at_mut(index) else { break };
            if let Err(cause) = self.rules.play(&mut self.position, next, &mut EventLog::off()) {
                let token = self.rules.write_moves(std::slice::from_ref(next)).to_string();
                moves.truncate(self.played);
                return Err(illegal(self.played + 1, &token, cause));
            }
            let last = before[..self.played].last_mut().filter(|_| self.joins);
            if !last.is_some_and(|last| last.join(next, self.rules.metric())) {
                moves.swap(self.played, index);
                self.played += 1;
            }
        }
        moves.truncate(self.played);
        Ok(())
    }
}

fn stopped(stop: Stop) -> Error {
    stop.during("playing the moves")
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
            Self::Stopped(stop) => stopped(stop),
            Self::TooMany if is_request => {
                Error::limit("these moves repeat too often for so short a request: write them out")
            }
            Self::TooMany => Error::limit(format!("the moves are past the limit of {most}")),
        }
    }
}

/// The moves of a text that is a JSON list, or a whole JSON answer.
fn listed(text: &str) -> Result<Option<Script>, Error> {
    check_length(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(match json::body(text).chars().next() {
        Some('{') => Some(json::parse(text)?),
        Some('[') => match json::parse(text) {
            Err(_) if json::parse::<IgnoredAny>(text).is_err() => None,
            list => Some(list?),
        },
        _ => None,
    })
}
