//! A board as aligned, coloured text.

use std::{collections::HashSet, fmt};

use anstyle::{AnsiColor, Style};
use slidewise::{Cell, Game, Kind, printable};
use unicode_width::UnicodeWidthStr;

use super::FAINT;

const COLOURS: [AnsiColor; 12] = {
    use AnsiColor::*;
    [
        Magenta,
        Cyan,
        BrightYellow,
        BrightBlue,
        BrightGreen,
        Red,
        Green,
        Yellow,
        Blue,
        BrightMagenta,
        BrightCyan,
        BrightRed,
    ]
};

/// Marked cells stand in brackets, so they show without colour too.
pub struct BoardText<'a> {
    game: &'a Game,
    cells: Vec<&'a str>,
    marked: HashSet<Cell>,
}

impl<'a> BoardText<'a> {
    /// Any position of this game.
    pub fn new(game: &'a Game, cells: &'a [impl AsRef<str>], marked: impl IntoIterator<Item = Cell>) -> Self {
        Self { game, cells: cells.iter().map(AsRef::as_ref).collect(), marked: marked.into_iter().collect() }
    }

    fn style(&self, label: &str) -> Style {
        match (self.game.kind(), label) {
            (Kind::Tiles, "0" | "_") | (Kind::Blocks | Kind::Gems, "." | "#" | "-") => FAINT,
            (Kind::Tiles, _) => Style::new(),
            _ => COLOURS[label.chars().map(|c| c as usize).sum::<usize>() % COLOURS.len()].on_default(),
        }
    }
}

impl fmt::Display for BoardText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.cells.iter().map(|label| printable(label).width()).max().unwrap_or(0);
        for (row, labels) in self.cells.chunks(self.game.size().columns).enumerate() {
            f.write_str(" ")?;
            for (column, label) in labels.iter().enumerate() {
                let (style, label) = (self.style(label), printable(label));
                f.write_str(&" ".repeat(width - label.width()))?;
                if self.marked.contains(&Cell::new(row, column)) {
                    let style = style.bold().invert();
                    write!(f, "{style}[{label}]{style:#}")?;
                } else {
                    let gap = if column + 1 < labels.len() { " " } else { "" };
                    write!(f, " {style}{label}{style:#}{gap}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
