//! A solution that is given as its boards, one after another.

mod layout;
mod row;
mod step;

use std::borrow::Cow;

pub(super) use self::step::Step;
use self::{layout::Board, row::Legend};
use super::{Misread, Player, stopped};
use crate::{
    error::{Error, ErrorKind, Span},
    game::Game,
    read::{
        pasted::{is_look_alike, tidy},
        script::ScriptForm,
        span,
    },
    rules::EventLog,
    text::shown,
};

impl<R: Step> Player<'_, R> {
    /// Plays from each board to the next, unless the script is no list of boards. `game` is at the start.
    pub(super) fn follow_boards(&mut self, form: &ScriptForm, game: &Game) -> Option<Result<(), Error>> {
        let legend = || Legend::of(game);
        match form {
            ScriptForm::Typed(_) => None,
            ScriptForm::Text(text) => {
                let legend = row::could_be_drawn(text, game).then(legend)?;
                let is_odd = legend.labels().any(|label| label.contains(is_look_alike));
                let text = if is_odd { Cow::Borrowed(&**text) } else { tidy(text) };
                let boards = layout::find(&text, &legend)?;
                Some(boards.and_then(|boards| self.follow(boards, &legend, |cell| span::of(&text, cell))))
            }
            ScriptForm::List(items) => {
                let first = items.iter().next().filter(|first| row::could_be_drawn(first, game))?;
                let legend = legend();
                legend
                    .is_board(&legend.cut([first]))
                    .then(|| self.follow(items.iter().map(|item| legend.cut([item])), &legend, |_| None))
            }
            ScriptForm::Boards(boards) => {
                let legend = legend();
                Some(self.follow(boards.iter().map(|items| legend.cut(items.iter())), &legend, |_| None))
            }
        }
    }

    fn follow<'a>(
        &mut self,
        boards: impl IntoIterator<Item = Board<'a>>,
        legend: &Legend,
        place: impl Fn(&str) -> Option<Span>,
    ) -> Result<(), Error> {
        for (number, board) in (1..).zip(boards) {
            let at = |error: Error| {
                error.at(board.iter().find(|cell| !cell.is_empty()).and_then(|cell| place(cell)))
            };
            if board.len() != legend.size.area() {
                let (count, size) = (board.len(), legend.size);
                let cause = format!("board {number} has {count} cells, but the puzzle is {size}");
                return Err(at(Error::new(ErrorKind::Syntax, cause)));
            }
            let wanted =
                board.iter().map(|&cell| legend.label(cell).ok_or(cell)).collect::<Result<Vec<_>, _>>();
            let next = match wanted {
                Ok(wanted) if number == 1 && wanted == self.rules.labels(&self.position) => continue,
                Ok(wanted) => self.move_to(&wanted),
                Err(cell) if !legend.are_cells(&board) => {
                    let cause = format!("board {number} has {}, and is no board of this puzzle", shown(cell));
                    return Err(at(Error::new(ErrorKind::Syntax, cause)));
                }
                Err(cell) => Err(format!("it has {}, which the puzzle has not", shown(cell))),
            };
            let moves = self.buffer.moves.len() + 1;
            let next = next.map_err(|why| {
                let before = if number == 1 { "the start".into() } else { format!("board {}", number - 1) };
                let cause =
                    format!("move {moves} is illegal: board {number} is not one move from {before}: {why}");
                at(Error::new(ErrorKind::IllegalMove, cause))
            })?;
            self.buffer.push(next).map_err(|misread| match misread {
                Misread::Stopped(stop) => stopped(stop),
                _ => Error::limit("the boards are past the limit on moves"),
            })?;
            self.catch_up()?;
        }
        Ok(())
    }

    /// The move after which the board has these labels, or why there is none.
    fn move_to(&self, wanted: &[&str]) -> Result<R::Move, String> {
        let (rules, position) = (self.rules, &self.position);
        let present = rules.labels(position);
        let changed: Vec<_> = (0..wanted.len()).filter(|&at| wanted[at] != present[at]).collect();
        let mut why = match changed[..] {
            [] => "nothing has moved".to_owned(),
            [only] => format!("only the cell at {} differs", rules.size().cell(only)),
            [first, ..] => {
                format!("{} cells differ, the first at {}", changed.len(), rules.size().cell(first))
            }
        };
        for next in rules.candidates(position, wanted, &changed) {
            let mut after = position.clone();
            match rules.play(&mut after, &next, &mut EventLog::off()) {
                Ok(()) if rules.labels(&after) == wanted => return Ok(next),
                Ok(()) => {}
                Err(illegal) => why = illegal.to_string(),
            }
        }
        Err(why)
    }
}
