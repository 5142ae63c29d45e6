//! Breadth-first search from the goals over all boards of distinct tiles, 64 boards to a word.

use bytemuck::Zeroable;
use itertools::Itertools;

use super::numbering::Numbering;
use crate::{
    rules::Rules,
    search::{Bits, Budget, Census, Pages, Progress, Stop, Unfinished, count_ways},
    settings::Metric,
    tiles::{BLANK, Tile, TileBoard, TileGame},
};

/// Three bits for each board, and as many boards again that have the wrong parity.
pub(super) const BYTES_PER_STATE: f64 = 0.75;

const WORDS_PER_CHECK: usize = 1 << 14;

/// The marks of 64 boards. A mark is 0 until the board is met, and then its distance modulo 3, plus 1:
/// enough to tell a nearer neighbour from the others.
#[derive(Clone, Copy, Zeroable)]
struct MarkWord {
    low: u64,
    high: u64,
    unexpanded: u64,
}

/// A distance as the two bits of its mark, each repeated over a word.
#[derive(Clone, Copy, PartialEq, Eq)]
struct DepthMark(u64, u64);

impl DepthMark {
    fn of(distance: usize) -> Self {
        [Self(!0, 0), Self(0, !0), Self(!0, !0)][distance % 3]
    }
}

impl MarkWord {
    #[inline(always)]
    fn marked(self, DepthMark(low, high): DepthMark) -> u64 {
        !(self.low ^ low) & !(self.high ^ high)
    }

    #[inline(always)]
    fn meet(&mut self, boards: u64, DepthMark(low, high): DepthMark) {
        let new = boards & !(self.low | self.high);
        self.low |= new & low;
        self.high |= new & high;
        self.unexpanded |= new;
    }
}

pub(in crate::tiles) struct TwoBitBfs<'a> {
    game: &'a TileGame,
    numbering: Numbering,
    words: Pages<MarkWord>,
    words_per_place: usize,
}

pub(super) fn census(
    game: &TileGame,
    pattern: &[Option<Tile>],
    budget: &Budget,
) -> Result<Census<TileBoard>, Unfinished> {
    let states = (3..=game.size.area() as u64).product();
    let mut bfs = TwoBitBfs::new(game, pattern, budget)?;
    let (mut histogram, mut hardest) = (Vec::new(), None);
    while let Some(first) = { bfs.layer(histogram.len()).next() } {
        hardest = Some(bfs.board(first));
        // The layers count from the goal, so of the start's only the first is known.
        let stopped = |stop| Unfinished::Stopped {
            stop,
            states: histogram.iter().sum::<u64>().max(1),
            from_start: vec![1],
        };
        histogram.push(bfs.expand_layer(histogram.len(), budget).map_err(stopped)?);
        let done = histogram.iter().sum::<u64>() as f64 / states as f64;
        budget.report_now_and_then(|| Progress::Working { task: "listing every position".into(), done });
    }

    let distance_of = |board: &TileBoard| hardest.is_some().then(|| bfs.distance(board));
    let distance = distance_of(&game.start);
    let nearer =
        |tiles: &Vec<Tile>| bfs.nearer(&board_of(game, tiles.clone())).map(|next| next.tiles).collect();
    let shortest_solutions =
        distance.map_or(0, |distance| count_ways(game.start.tiles.clone(), distance, nearer));
    let after_moves = game.children(&game.start).map(|child| distance_of(&child)).collect();
    Ok(Census { states, histogram, hardest, distance, shortest_solutions, after_moves, idle: Ok(Vec::new()) })
}

impl<'a> TwoBitBfs<'a> {
    /// The goals are marked, and nothing is expanded yet.
    pub fn new(game: &'a TileGame, pattern: &[Option<Tile>], budget: &Budget) -> Result<Self, Stop> {
        let numbering = Numbering::new(game.size, &game.start.tiles);
        let words_per_place = numbering.ranks().div_ceil(64) as usize;
        let words = Pages::zeroed(words_per_place * numbering.places(), &budget.memory)?;
        let mut bfs = Self { game, numbering, words, words_per_place };
        bfs.mark_goals(pattern, budget)?;
        Ok(bfs)
    }

    /// The blank's place and the rank.
    pub fn number(&self, board: &TileBoard) -> (usize, u64) {
        self.numbering.number(&board.tiles)
    }

    pub fn board(&self, (place, rank): (usize, u64)) -> TileBoard {
        board_of(self.game, self.numbering.board(place, rank))
    }

    /// The boards at this distance, between the expansion of the layer before and their own.
    pub fn layer(&self, distance: usize) -> impl Iterator<Item = (usize, u64)> + use<'_> {
        let mark = DepthMark::of(distance);
        self.words.iter().enumerate().flat_map(move |(index, word)| {
            let boards = word.unexpanded & word.marked(mark);
            ranks(index % self.words_per_place, boards).map(move |rank| (index / self.words_per_place, rank))
        })
    }

    #[inline(always)]
    fn locate(&self, place: usize, rank: u64) -> (usize, u64) {
        (place * self.words_per_place + (rank / 64) as usize, 1 << (rank % 64))
    }

    #[inline(always)]
    fn meet(&mut self, place: usize, rank: u64, mark: DepthMark) {
        let (word, bit) = self.locate(place, rank);
        self.words[word].meet(bit, mark);
    }

    /// Marks every way to fill the pattern's open cells that has the start's parity.
    fn mark_goals(&mut self, pattern: &[Option<Tile>], budget: &Budget) -> Result<(), Stop> {
        let start = &self.game.start.tiles;
        let parity = self.numbering.parity(self.numbering.number(start));
        let spare = start.iter().copied().filter(|&tile| !pattern.contains(&Some(tile)));
        for (tried, mut fillers) in spare.clone().permutations(spare.count()).enumerate() {
            let goal: Vec<Tile> =
                pattern.iter().filter_map(|wanted| wanted.or_else(|| fillers.pop())).collect();
            let (place, rank) = self.numbering.number(&goal);
            if self.numbering.parity((place, rank)) == parity {
                self.meet(place, rank, DepthMark::of(0));
            }
            if tried % WORDS_PER_CHECK == 0 {
                budget.check()?;
            }
        }
        Ok(())
    }

    /// Returns the number of boards at this distance.
    pub fn expand_layer(&mut self, distance: usize, budget: &Budget) -> Result<u64, Stop> {
        let (here, next) = (DepthMark::of(distance), DepthMark::of(distance + 1));
        let mut count = 0;
        for place in 0..self.numbering.places() {
            for offset in 0..self.words_per_place {
                if offset % WORDS_PER_CHECK == 0 {
                    budget.check()?;
                }
                let word = &mut self.words[place * self.words_per_place + offset];
                let boards = word.unexpanded & word.marked(here);
                if boards != 0 {
                    word.unexpanded &= !boards;
                    count += u64::from(boards.count_ones());
                    self.expand(place, offset, boards, next);
                }
            }
        }
        budget.count(count);
        Ok(count)
    }

    #[inline(always)]
    fn expand(&mut self, place: usize, offset: usize, boards: u64, mark: DepthMark) {
        let (width, places) = (self.numbering.width, self.numbering.places());
        let reach = if self.game.metric == Metric::Step { 1 } else { places };
        let (line, first) = (place / width, place - place % width);
        for other in first.max(place.saturating_sub(reach))..(first + width).min(place + reach + 1) {
            self.words[other * self.words_per_place + offset].meet(boards, mark);
        }
        let (lines_on, lines_back) = ((places / width - 1 - line).min(reach), line.min(reach));
        for rank in ranks(offset, boards) {
            let (mut on, mut back) = (rank, rank);
            for lines in 1..=lines_on {
                on = self.numbering.crossings[place + (lines - 1) * width].cross(on, false);
                self.meet(place + lines * width, on, mark);
            }
            for lines in 1..=lines_back {
                back = self.numbering.crossings[place - lines * width].cross(back, true);
                self.meet(place - lines * width, back, mark);
            }
        }
    }

    fn distance_modulo_3(&self, board: &TileBoard) -> Option<usize> {
        let (place, rank) = self.number(board);
        let (word, bit) = self.locate(place, rank);
        (0..3).find(|&distance| self.words[word].marked(DepthMark::of(distance)) & bit != 0)
    }

    fn nearer(&self, board: &TileBoard) -> impl Iterator<Item = TileBoard> {
        let wanted = self.distance_modulo_3(board).map(|distance| (distance + 2) % 3);
        self.game.children(board).filter(move |child| self.distance_modulo_3(child) == wanted)
    }

    /// Of a board that has been met.
    fn distance(&self, board: &TileBoard) -> usize {
        std::iter::successors(Some(board.clone()), |board| self.nearer(board).next()).count() - 1
    }
}

/// The ranks of some boards in the word at this offset.
#[inline(always)]
fn ranks(offset: usize, boards: u64) -> impl Iterator<Item = u64> {
    boards.indices().map(move |bit| offset as u64 * 64 + u64::from(bit))
}

pub(super) fn board_of(game: &TileGame, tiles: Vec<Tile>) -> TileBoard {
    let blank = game.size.cell(tiles.iter().position(|&tile| tile == BLANK).unwrap_or(0));
    TileBoard { tiles, blank }
}
