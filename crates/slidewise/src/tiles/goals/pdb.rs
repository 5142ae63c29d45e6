//! A pattern database for loose goals: exact distances for the same puzzle with only a few labels legible.

use itertools::Itertools;

use crate::{
    grid::Direction,
    search::{Budget, List, Memory, Pages, Stop, choose},
    settings::Metric,
    tiles::{BLANK, Tile, TileGame},
};

/// The most pattern databases for each of the two orders in which labels are grouped.
const MOST_GROUPS: usize = 3;

pub(super) struct LabelPdb {
    labels: Vec<LabelDigit>,
    /// One more than the moves to the goal, or 0 if that is past 255. The index is the blank's cell plus
    /// each label's set of cells times its stride.
    table: Pages<u8>,
}

/// The moves that a pattern database counts. Values may be added up if no move counts in two of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    All,
    /// Those of the group's tiles.
    Group,
    /// Those of all other tiles. The group's labels are then not told apart.
    Others,
}

struct LabelDigit {
    /// The labels that it stands for.
    tiles: Vec<Tile>,
    sets: Sets,
    stride: usize,
    /// The set of cells that it has in the position being searched.
    set: usize,
}

/// Groups the goal's labels into pattern databases of at most `entries` each, by rows and by columns.
pub(super) fn groups(game: &TileGame, pattern: &[Option<Tile>], entries: usize) -> Vec<Vec<Tile>> {
    let (size, supply) = (game.size, game.supply());
    let sets = |tile: Tile| choose(size.area(), supply[tile as usize] as usize);
    let by_columns = (0..size.area()).map(|at| at % size.rows * size.columns + at / size.rows);
    let mut groups = Vec::new();
    for cells in [(0..size.area()).collect::<Vec<_>>(), by_columns.collect()] {
        let named = cells.iter().filter_map(|&cell| pattern[cell]).filter(|&tile| tile != BLANK);
        let labels: Vec<Tile> = named.unique().filter(|&tile| sets(tile) <= entries / size.area()).collect();
        let mut first = 0;
        for _ in 0..MOST_GROUPS {
            let mut room = entries / size.area();
            // The last group is filled up from the start.
            let round = labels[first..].iter().chain(&labels[..first]).copied();
            let fits = |&tile: &Tile| {
                room /= sets(tile);
                room > 0
            };
            let mut group: Vec<Tile> = round.take_while(fits).collect();
            first += group.len();
            group.sort_unstable();
            // A group without labels still knows how far the blank must go.
            groups.push(group);
            if first >= labels.len() {
                break;
            }
        }
    }
    groups.into_iter().unique().collect()
}

/// Groups whose values add up in the step metric: the goal's labels in turn, and then the tiles that it leaves open.
pub(super) fn partition(
    game: &TileGame,
    pattern: &[Option<Tile>],
    entries: usize,
) -> Vec<(Vec<Tile>, Counted)> {
    let (area, supply) = (game.size.area(), game.supply());
    let sets = |tiles: &[Tile]| choose(area, tiles.iter().map(|&tile| supply[tile as usize] as usize).sum());
    let named: Vec<Tile> = pattern.iter().flatten().copied().filter(|&tile| tile != BLANK).unique().collect();
    if game.metric != Metric::Step || named.is_empty() || sets(&named) > entries / area {
        return Vec::new();
    }
    let (mut groups, mut room) = (Vec::<Vec<Tile>>::new(), 0);
    for &tile in named.iter().filter(|&&tile| sets(&[tile]) <= entries / area) {
        if room < sets(&[tile]) {
            room = entries / area;
            groups.push(Vec::new());
        }
        room /= sets(&[tile]);
        groups.last_mut().into_iter().for_each(|group| group.push(tile));
    }
    let own = groups.into_iter().take(MOST_GROUPS).map(|group| (group, Counted::Group));
    own.chain([(named, Counted::Others)]).collect()
}

impl LabelPdb {
    pub fn new(
        game: &TileGame,
        pattern: &[Option<Tile>],
        (group, counted): (&[Tile], Counted),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (area, mut labels) = (game.size.area(), Vec::new());
        let mut stride = area;
        for tiles in group.chunks(if counted == Counted::Others { group.len() } else { 1 }) {
            let cells: Vec<usize> =
                (0..area).filter(|&cell| tiles.contains(&game.start.tiles[cell])).collect();
            let sets = Sets::new(area, cells.len(), &budget.memory)?;
            labels.push(LabelDigit {
                tiles: tiles.into(),
                set: sets.number(cells.iter().copied()),
                sets,
                stride,
            });
            stride *= choose(area, cells.len());
        }
        let mut pdb = Self { labels, table: Pages::zeroed(stride, &budget.memory)? };
        let mut goals = List::new(&budget.memory)?;
        pdb.list_goals(pattern, &pdb.fitting_sets(pattern), 0, &mut vec![false; area], &mut goals)?;
        pdb.fill(goals, game, counted, budget)?;
        Ok(pdb)
    }

    /// For each label, the sets of cells that have all of its places in the goal, and else only open cells.
    fn fitting_sets(&self, pattern: &[Option<Tile>]) -> Vec<Vec<usize>> {
        let of_label = |label: &LabelDigit| {
            let wanted = pattern.iter().flatten().filter(|tile| label.tiles.contains(tile)).count();
            let fits = |&set: &usize| {
                let named = label.sets.cells(set).filter_map(|cell| pattern[cell]);
                named.map(|tile| label.tiles.contains(&tile)).eq(std::iter::repeat_n(true, wanted))
            };
            (0..label.sets.len()).filter(fits).collect()
        };
        self.labels.iter().map(of_label).collect()
    }

    /// Places the last `fitting.len()` labels, and then the blank, on the cells that are not taken.
    fn list_goals(
        &self,
        pattern: &[Option<Tile>],
        fitting: &[Vec<usize>],
        index: usize,
        taken: &mut [bool],
        goals: &mut List<u32>,
    ) -> Result<(), Stop> {
        let Some((sets, later)) = fitting.split_first() else {
            let place = pattern.contains(&Some(BLANK)).then_some(BLANK);
            let mut blanks = (0..pattern.len()).filter(|&cell| pattern[cell] == place && !taken[cell]);
            return blanks.try_for_each(|blank| goals.push((index + blank) as u32));
        };
        let label = &self.labels[self.labels.len() - fitting.len()];
        for &set in sets {
            if label.sets.cells(set).all(|cell| !taken[cell]) {
                label.sets.cells(set).for_each(|cell| taken[cell] = true);
                self.list_goals(pattern, later, index + set * label.stride, taken, goals)?;
                label.sets.cells(set).for_each(|cell| taken[cell] = false);
            }
        }
        Ok(())
    }

    /// Fills the table by BFS from the goals. What a move that is not counted leads to joins its parent's layer.
    fn fill(
        &mut self,
        mut layer: List<u32>,
        game: &TileGame,
        counted: Counted,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (size, reach) = (game.size, if game.metric == Metric::Slide { usize::MAX } else { 1 });
        let beside = |cell| Direction::ALL.map(|way| size.step(cell, way).map(|next| size.index(next)));
        let neighbours: Vec<_> = size.cells().map(beside).collect();
        let (mut sets, mut moved) = (Vec::new(), Vec::new());
        layer.iter().for_each(|&index| self.table[index as usize] = 1);
        for value in 1..u8::MAX {
            let (mut next, mut done) = (List::new(&budget.memory)?, 0);
            while let Some(&parent) = layer.get(done) {
                budget.check_every(1 << 13, done)?;
                done += 1;
                if self.table[parent as usize] < value {
                    continue;
                }
                let set_of =
                    |label: &LabelDigit| (parent / label.stride as u32 % label.sets.len() as u32) as usize;
                sets.clear();
                sets.extend(self.labels.iter().map(set_of));
                for way in 0..4 {
                    let (mut index, mut blank) = (parent as usize, parent as usize % neighbours.len());
                    moved.clone_from(&sets);
                    for _ in 0..reach {
                        let Some(from) = neighbours[blank][way] else { break };
                        let is_own;
                        ((index, is_own), blank) = (self.slid(&mut moved, index, from, blank), from);
                        let costs = counted == Counted::All || is_own == (counted == Counted::Group);
                        if self.table[index].wrapping_sub(1) >= value + u8::from(costs) {
                            self.table[index] = value + u8::from(costs);
                            if costs { &mut next } else { &mut layer }.push(index as u32)?;
                        }
                    }
                }
            }
            layer = next;
        }
        Ok(())
    }

    /// The index after whatever is on `from` has gone to the blank on `to`, and whether that was of the group.
    fn slid(&self, sets: &mut [usize], index: usize, from: usize, to: usize) -> (usize, bool) {
        let mut labels = self.labels.iter().zip(sets);
        let Some((label, set)) = labels.find(|(label, set)| label.sets.cells(**set).any(|cell| cell == from))
        else {
            return (index + from - to, false);
        };
        let before = std::mem::replace(set, label.sets.moved(*set, from, to));
        (index + from + *set * label.stride - to - before * label.stride, true)
    }

    pub fn moved(&mut self, tile: Tile, from: usize, to: usize) {
        if let Some(label) = self.labels.iter_mut().find(|label| label.tiles.contains(&tile)) {
            label.set = label.sets.moved(label.set, from, to);
        }
    }

    pub fn value(&self, blank: usize) -> usize {
        let index = self.labels.iter().map(|label| label.set * label.stride).sum::<usize>() + blank;
        self.table[index].wrapping_sub(1).into()
    }
}

/// Numbers the sets of cells that some equal tiles can stand on, by the combinatorial number system.
struct Sets {
    tiles: usize,
    /// The cells of each set, rising.
    cells: Pages<u32>,
    /// At `cell * tiles + i`: what that cell adds to a set's number when it is the `i`th.
    worth: Pages<u32>,
}

impl Sets {
    pub fn new(area: usize, tiles: usize, memory: &Memory) -> Result<Self, Stop> {
        let mut worth = Pages::zeroed(area * tiles, memory)?;
        for (at, worth) in worth.iter_mut().enumerate() {
            *worth = choose(at / tiles, at % tiles + 1) as u32;
        }
        let mut cells = Pages::zeroed(choose(area, tiles) * tiles, memory)?;
        let mut set: Vec<u32> = (0..tiles as u32).collect();
        for place in cells.chunks_exact_mut(tiles) {
            place.copy_from_slice(&set);
            // The first cell with room above it moves up, and those before it start again.
            let first = (0..tiles - 1).find(|&i| set[i] + 1 < set[i + 1]).unwrap_or(tiles - 1);
            set[first] += 1;
            set[..first].iter_mut().zip(0..).for_each(|(cell, lowest)| *cell = lowest);
        }
        Ok(Self { tiles, cells, worth })
    }

    pub fn len(&self) -> usize {
        self.cells.len() / self.tiles
    }

    #[inline]
    pub fn cells(&self, set: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[set * self.tiles..][..self.tiles].iter().map(|&cell| cell as usize)
    }

    /// The number of the set with these rising cells.
    #[inline]
    pub fn number(&self, cells: impl Iterator<Item = usize>) -> usize {
        cells.enumerate().map(|(i, cell)| self.worth[cell * self.tiles + i] as usize).sum()
    }

    #[inline]
    pub fn moved(&self, set: usize, from: usize, to: usize) -> usize {
        if self.tiles == 1 {
            return to;
        }
        let others = self.cells(set).filter(|&cell| cell != from);
        let before = others.clone().filter(|&cell| cell < to);
        self.number(before.chain([to]).chain(others.filter(|&cell| cell > to)))
    }
}
