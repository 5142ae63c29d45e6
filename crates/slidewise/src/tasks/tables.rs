//! The cache of tables. Searches fill it by themselves, so nothing here is ever needed.

use strum::VariantNames;

use crate::{
    engine::Engine,
    error::{Error, Input},
    game::Family,
    grid::Size,
    read::Puzzle,
    search::Stop,
    settings::{Kind, Metric},
    tiles::{BLANK, Layout, Scramble, TableFile, TableShape},
};

impl Engine {
    /// Stores the strongest tables for tile puzzles of this size, goal and metric that fit the memory
    /// limit. `goal` is a name or a board, as in a [`Puzzle`]. Small boards need no files.
    ///
    /// # Errors
    /// When no tables serve such puzzles, the cache cannot be written, or the work is cancelled. The
    /// tables that were finished are kept.
    pub fn build_tables(&self, size: Size, goal: &str, metric: Metric) -> Result<Vec<TableFile>, Error> {
        if !matches!(metric, Metric::Step | Metric::Slide) {
            return Err(Error::invalid(format!("tiles count in step or slide, not in {metric}")));
        }
        let no_tables =
            || Error::unsupported(format!("there are no {metric} tables for {size}: {}", TableShape::SIZES));
        TableShape::of(size, 0, metric).ok_or_else(no_tables)?;
        let (shape, _) = TableShape::of(size, blank_home(size, goal)?, metric).ok_or_else(no_tables)?;
        self.tables.build(shape, &self.budget())?.map_err(|stop| match stop {
            Stop::Memory => Error::limit(format!("no tables for {size} fit the memory limit")),
            _ => Error::limit("the build was cancelled; the finished tables are kept"),
        })
    }

    /// The files in the cache.
    ///
    /// # Errors
    /// When there is no cache, or it cannot be read.
    pub fn list_tables(&self) -> Result<Vec<TableFile>, Error> {
        self.tables.list()
    }

    /// The files in the cache, each read whole and given its `fault` if it is damaged.
    ///
    /// # Errors
    /// When there is no cache, or it cannot be read.
    pub fn verify_tables(&self) -> Result<Vec<TableFile>, Error> {
        self.tables.verify()
    }

    /// Removes the tables from the cache, and nothing else that is in its folder. Returns what it removed.
    ///
    /// # Errors
    /// When there is no cache, or a file cannot be removed.
    pub fn clear_tables(&self) -> Result<Vec<TableFile>, Error> {
        self.tables.clear()
    }
}

/// Goals of distinct tiles need the same tables if they have the blank in the same place.
fn blank_home(size: Size, goal: &str) -> Result<usize, Error> {
    if let Ok(layout) = goal.parse::<Layout>() {
        return Ok(layout.tiles(size).iter().position(|&tile| tile == BLANK).unwrap_or(0));
    }
    let puzzle =
        Puzzle { kind: Some(Kind::Tiles), size: Some(size), goal: Some(goal.into()), ..Puzzle::new(goal) };
    let wanted = format!("tables need a goal of distinct tiles, or one of {}", Layout::VARIANTS.join(", "));
    match puzzle
        .game()
        .map_err(|error| Error::invalid(format!("{wanted}: {}", error.cause())).about(Input::Goal))?
        .family
    {
        Family::Tiles(game) => Scramble::of(&game).map(|solved| solved.blank_home()),
        _ => None,
    }
    .ok_or_else(|| Error::invalid(wanted).about(Input::Goal))
}
