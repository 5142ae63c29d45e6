//! Classifies a text by its first lines, so that most formats need not be tried.

use super::Format;
use crate::{
    grid::Size,
    read::{
        found::Clues,
        pasted::{has_word, tokens},
    },
};

const LINES: usize = 200;
const LONGEST_ROW: usize = 4096;

pub(super) enum Glance {
    /// A drawn board and nothing more, or no board at all.
    Plain,
    /// A goal, which may be written as a game's id but is no list or pack.
    Goal,
    OneLine,
    Lines,
}

impl Glance {
    pub fn at(text: &str, clues: Clues) -> Self {
        let text = text.trim();
        let lines = || text.split(['\n', '\r']).filter(|line| !line.is_empty());
        if lines().nth(1).is_none() && text.is_ascii() {
            let is_square =
                || text.len() == 9 || Size::square(tokens(text).count()).is_some_and(|size| size.rows > 1);
            let is_tiles = clues.rules.is_none()
                && text.bytes().all(|byte| b"0123456789 ,".contains(&byte))
                && is_square();
            let is_packed = text.contains(['.', 'o'])
                && text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'.');
            return if is_tiles || is_packed {
                Self::Plain
            } else if clues.is_grid {
                Self::Goal
            } else {
                Self::OneLine
            };
        }
        let is_prose = |line: &str| {
            has_word(line) && !line.contains(|mark: char| mark.is_ascii_digit() || "._/@".contains(mark))
        };
        let is_huge = |line: &str| line.len() > LONGEST_ROW && !line.contains(['/', ':', '"']);
        if lines().nth(3).is_some_and(is_huge)
            || lines().take(LINES).take_while(|line| is_prose(line)).count() == LINES
        {
            return Self::Plain;
        }
        if clues.is_grid { Self::Goal } else { Self::Lines }
    }

    pub fn rules_out(&self, format: Format) -> bool {
        use Format::*;
        match self {
            Self::Plain => true,
            Self::Goal => !matches!(format, Tatham | Fogleman | Latex),
            Self::OneLine => !(format.fits_a_line() || matches!(format, Latex | SideBySide)),
            Self::Lines => false,
        }
    }
}
