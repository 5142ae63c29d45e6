//! Which tables serve a board: several plans, each stronger and costlier than the one before.

use itertools::Itertools;

use super::{
    MAX_CELLS, Symmetry,
    automaton::AutomatonKey,
    cells_of,
    colouring::{ColouringKey, GridLines, MAX_LINE, Sequences},
    key::TableKey,
    partitions::{Partition, adapted, partitions, recombined},
    pattern::{MAX_TILES, PatternKey},
};
use crate::{grid::Size, settings::Metric};

/// Enough for eight tiles of 4x4 and six of 5x5. Seven of 5x5 would need four times this.
const MAX_PLACEMENTS: u64 = 600_000_000;
/// The partitions whose tables make up each of the strongest plans. On 5x5 they need 2, 5, 9 and 18.
const CATALOGUES: [usize; 4] = [2, 6, 10, usize::MAX];
/// Eight tiles of 15 cells or 16.
const WORTH_UNPACKING: u64 = 200_000_000;
/// Just enough for five colours on 4x4.
const MAX_SEQUENCES: u64 = 170_000_000;

/// What decides the tables that a puzzle needs. It is the least of its reflections and rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TableShape {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

impl TableShape {
    #[cfg(feature = "cache")]
    pub const SIZES: &str = "they serve boards from 2x2 to 25 cells, for slide with sides of at most 8";

    /// The shape, and the symmetry that takes the puzzle to it. `None` if no tables serve this size.
    pub fn of(size: Size, blank_home: usize, metric: Metric) -> Option<(Self, Symmetry)> {
        let too_long = metric == Metric::Slide && size.rows.max(size.columns) > MAX_LINE;
        if size.area() > MAX_CELLS || size.rows.min(size.columns) < 2 || too_long {
            return None;
        }
        // On an upright board a vertical step passes fewer tiles, which makes tables quicker to build.
        let upright = Symmetry::all(size).filter(|symmetry| symmetry.size().rows >= symmetry.size().columns);
        let symmetry = upright.min_by_key(|symmetry| symmetry.cell(blank_home))?;
        Some((Self { size: symmetry.size(), blank_home: symmetry.cell(blank_home), metric }, symmetry))
    }

    /// The same for a puzzle of this shape taken backwards, if that is ever done. Tables of `slide` are too large
    /// to have for each start, and one table solves a small board outright.
    pub fn reversed(self, start_blank: usize) -> Option<(Self, Symmetry)> {
        let is_worth_it = self.metric == Metric::Step && self.size.area() - 1 > MAX_TILES;
        is_worth_it.then(|| Self::of(self.size, start_blank, self.metric)).flatten()
    }

    /// The weakest first.
    pub(super) fn plans(self) -> Vec<TablePlan> {
        if self.metric == Metric::Slide { self.slide_plans() } else { self.step_plans() }
    }

    fn step_plans(self) -> Vec<TablePlan> {
        let all_tiles = self.size.area() - 1;
        let key = |tiles: usize| PatternKey { size: self.size, homes: (1 << tiles) - 1, blank: 0 };
        // A tiny last group would waste what the large ones gain.
        let is_balanced = |tiles: usize| all_tiles.is_multiple_of(tiles) || 3 * (all_tiles % tiles) > tiles;
        let sizes = (all_tiles.min(4)..=all_tiles.min(MAX_TILES))
            .filter(|&tiles| is_balanced(tiles) && key(tiles).placements() <= MAX_PLACEMENTS);
        let mut drawn = sizes.map(|tiles| adapted(self.size, self.blank_home, tiles));
        let first =
            |partitions: &[Partition], count: usize| partitions[..count.min(partitions.len())].to_vec();
        let strongest = drawn.next_back().expect("four tiles always fit");
        let catalogues =
            CATALOGUES.map(|count| recombined(self.size, self.blank_home, &first(&strongest, count)));
        let views = drawn.map(|partitions| first(&partitions, 2)).chain(catalogues).dedup();
        views.map(|partitions| self.plan(Contents::Partitions(partitions))).collect()
    }

    fn slide_plans(self) -> Vec<TablePlan> {
        let (lines, tiles) = (GridLines(self.size), self.size.area() - 1);
        let colouring = |line: usize, colour_of: &dyn Fn(usize) -> usize| {
            let mut colours = [0; MAX_CELLS];
            for (place, home) in lines.reading(line, self.blank_home).enumerate() {
                colours[home] = colour_of(place) as u8;
            }
            colours
        };
        let plan = |count: usize| {
            // Runs of one colour along the rows see the vertical work, and those along the columns the rest.
            let in_runs = |place: usize| ((place + 1) * count - 1) / tiles;
            let in_turns = |place: usize| in_runs((place + tiles / (2 * count)) % tiles);
            let mut colourings =
                lines.through(self.blank_home).map(|line| colouring(line, &in_runs)).to_vec();
            if count == 2 {
                colourings.extend(lines.through(self.blank_home).map(|line| colouring(line, &in_turns)));
            } else {
                colourings.push(self.in_patches(tiles.div_ceil(count)));
            }
            let supply = self.colouring_key(colourings[0], 0).0.supply();
            let codes = count.pow(Sequences::chunk_lengths(tiles)[2] as u32);
            (Sequences::count(&supply) <= MAX_SEQUENCES && codes <= 1 << 16)
                .then(|| self.plan(Contents::Colourings(colourings)))
        };
        (2..=tiles.min(8)).map_while(plan).collect()
    }

    /// A colour for each compact group of so many tiles. Runs alone miss most of the work on some boards,
    /// such as the goal transposed.
    fn in_patches(self, tiles: usize) -> [u8; MAX_CELLS] {
        let mut colours = [0; MAX_CELLS];
        for (colour, &group) in (0..).zip(&partitions(self.size, self.blank_home, tiles)[0]) {
            cells_of(group).for_each(|home| colours[home] = colour);
        }
        colours
    }

    pub(super) fn plan(self, contents: Contents) -> TablePlan {
        let pattern = |&group| TableKey::Pattern(PatternKey::of(self.size, group, self.blank_home).0);
        let last_lines = GridLines(self.size).through(self.blank_home);
        let endings =
            |&colours| last_lines.map(|line| TableKey::Colouring(self.colouring_key(colours, line).0));
        let keys = match &contents {
            Contents::Partitions(partitions) => {
                partitions.iter().flatten().unique().map(pattern).unique().collect()
            }
            Contents::Colourings(colourings) => colourings.iter().flat_map(endings).unique().collect(),
            Contents::Automaton(key) => vec![TableKey::Automaton(*key)],
        };
        TablePlan { shape: self, contents, keys }
    }

    /// The key of a colouring's table, and the symmetry that takes the board into its frame.
    pub fn colouring_key(
        self,
        colours: [u8; MAX_CELLS],
        last_line: usize,
    ) -> (ColouringKey, Option<Symmetry>) {
        let Self { size, blank_home, .. } = self;
        let key = ColouringKey { size, blank_home, colours, last_line }.in_order();
        let mirror = Symmetry::transposition(size).filter(|mirror| mirror.cell(blank_home) == blank_home);
        let Some(mirror) = mirror else { return (key, None) };
        let mut image = ColouringKey { last_line: GridLines(self.size).transposed(last_line), ..key };
        for (home, &colour) in colours.iter().enumerate().take(self.size.area()) {
            image.colours[mirror.cell(home)] = colour;
        }
        image = image.in_order();
        if image < key { (image, Some(mirror)) } else { (key, None) }
    }
}

pub(super) struct TablePlan {
    pub shape: TableShape,
    pub contents: Contents,
    pub keys: Vec<TableKey>,
}

/// Each partition or colouring is a view: one admissible heuristic. The search prunes by the maximum of several.
pub(super) enum Contents {
    Partitions(Vec<Partition>),
    Colourings(Vec<[u8; MAX_CELLS]>),
    Automaton(AutomatonKey),
}

impl TablePlan {
    pub fn build_cost(&self) -> u64 {
        self.keys.iter().map(TableKey::build_cost).sum()
    }

    /// The same with its tables unpacked whole. That pays only for a pair of large groups, since the cache of
    /// entries serves smaller ones.
    pub fn unpacked(&self) -> Option<Self> {
        let Contents::Partitions(partitions) = &self.contents else { return None };
        let patterns = self.keys.iter().filter_map(TableKey::pattern);
        let pays =
            partitions[0].len() == 2 && patterns.clone().any(|key| key.placements() >= WORTH_UNPACKING);
        let keys = self.keys.iter().copied().chain(patterns.map(TableKey::Unpacked)).collect();
        pays.then(|| Self { shape: self.shape, contents: Contents::Partitions(partitions.clone()), keys })
    }

    pub fn is_unpacked(&self) -> bool {
        self.keys.iter().any(TableKey::is_unpacked)
    }

    /// The tiles of its largest group.
    pub fn group_size(&self) -> Option<usize> {
        self.keys.iter().filter_map(TableKey::pattern).map(PatternKey::tiles).max()
    }

    /// Whether it has more views than a search follows.
    pub fn is_combined(&self) -> bool {
        matches!(&self.contents, Contents::Partitions(partitions) if partitions.len() > 4)
    }

    /// Such as "8-7 tables for 4x4".
    pub fn name(&self) -> String {
        let (sizes, kind): (Vec<usize>, _) = match (&self.contents, &self.keys[0]) {
            (_, TableKey::Colouring(key)) => (key.supply(), " slide"),
            (Contents::Partitions(partitions), _) => (
                partitions[0].iter().map(|group| group.count_ones() as usize).collect(),
                match (self.is_unpacked(), self.is_combined()) {
                    (true, _) => " unpacked",
                    (_, true) => " combined",
                    _ => "",
                },
            ),
            _ => return format!("the table of duplicate moves for {}", self.shape.size),
        };
        format!("{}{kind} tables for {}", sizes.iter().sorted().rev().join("-"), self.shape.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(rows: usize, columns: usize, blank_home: usize, metric: Metric) -> TableShape {
        TableShape::of(Size::new(rows, columns), blank_home, metric).unwrap().0
    }

    /// A tile that was counted twice would make the heuristic inadmissible.
    #[test]
    fn every_view_holds_each_tile_once() {
        for (rows, columns) in
            (2..=5).flat_map(|rows| (rows..=MAX_CELLS / rows).map(move |columns| (rows, columns)))
        {
            for blank_home in 0..rows * columns {
                let shape = shape(rows, columns, blank_home, Metric::Step);
                let tiles: Vec<_> = (0..rows * columns).filter(|&home| home != shape.blank_home).collect();
                for plan in shape.plans() {
                    let Contents::Partitions(partitions) = plan.contents else { panic!("{shape:?}") };
                    for partition in partitions {
                        let mut held: Vec<_> = partition.into_iter().flat_map(cells_of).collect();
                        held.sort_unstable();
                        assert_eq!(held, tiles, "{shape:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn recombined_views_need_no_further_tables() {
        let shape = shape(5, 5, 0, Metric::Step);
        let keys = |partitions| shape.plan(Contents::Partitions(partitions)).keys;
        let drawn = partitions(shape.size, 0, 6);
        let all = recombined(shape.size, 0, &drawn);
        assert_eq!((drawn.len(), all.len()), (20, 58));
        assert!(keys(drawn) == keys(all));
    }

    #[test]
    fn a_colouring_that_is_its_own_mirror_image_has_one_table() {
        let shape = shape(4, 4, 0, Metric::Slide);
        assert_eq!(shape.plan(Contents::Colourings(vec![shape.in_patches(3)])).keys.len(), 1);
    }
}
