//! Which tables serve a board: a series of plans, each stronger and costlier than the one before.

use itertools::Itertools;

use super::{
    Alphabet, MAX_CELLS, Symmetry, cells_of,
    colouring::{ColouringKey, GridLines, MAX_LINE, Sequences},
    partitions::{Partition, partitions, recombined},
    pattern::{MAX_TILES, PatternKey},
    store::TableKey,
};
use crate::{grid::Size, settings::Metric};

/// Enough for eight tiles of 4x4 and six of 5x5. Seven of 5x5 would need four times this.
const MAX_PLACEMENTS: u64 = 600_000_000;
/// Enough for six tiles of 4x4, which unpack to 23 MB.
const ALWAYS_UNPACKED: u64 = 8_000_000;
/// The partitions whose tables make up each of the strongest plans. On 5x5 they need 5, 9 and 18.
const CATALOGUES: [usize; 3] = [6, 10, usize::MAX];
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

    pub fn alphabet(self) -> Alphabet {
        Alphabet { size: self.size, metric: self.metric }
    }

    /// The weakest first.
    pub fn plans(self) -> Vec<TablePlan> {
        if self.metric == Metric::Slide { self.slide_plans() } else { self.step_plans() }
    }

    fn step_plans(self) -> Vec<TablePlan> {
        let all_tiles = self.size.area() - 1;
        let key = |tiles: usize| PatternKey { size: self.size, homes: (1 << tiles) - 1, blank: 0 };
        // A tiny last group would waste what the large ones gain.
        let is_balanced = |tiles: usize| all_tiles.is_multiple_of(tiles) || 3 * (all_tiles % tiles) > tiles;
        let sizes = (all_tiles.min(4)..=all_tiles.min(MAX_TILES))
            .filter(|&tiles| is_balanced(tiles) && key(tiles).placements() <= MAX_PLACEMENTS);
        let plan = |partitions: &[Partition], is_unpacked| {
            self.plan(Views::Partitions { partitions: partitions.to_vec(), is_unpacked })
        };
        let mut plans = Vec::new();
        let sizes: Vec<_> = sizes.collect();
        for &tiles in &sizes {
            let partitions = partitions(self.size, self.blank_home, tiles);
            let few = &partitions[..partitions.len().min(2)];
            // Small tables are unpacked at once; large ones take long to unpack, and may not fit.
            if key(tiles).placements() <= ALWAYS_UNPACKED {
                plans.push(plan(few, true));
                continue;
            }
            plans.push(plan(few, false));
            if Some(&tiles) == sizes.last() {
                let first = |count: usize| &partitions[..count.min(partitions.len())];
                let mut catalogues =
                    CATALOGUES.map(|count| recombined(self.size, self.blank_home, first(count))).to_vec();
                catalogues.dedup();
                let packed = catalogues.iter().filter(|catalogue| catalogue.len() > few.len());
                plans.extend(packed.map(|catalogue| plan(catalogue, false)));
                // The least catalogue, unpacked, is no quicker than the greatest is packed.
                let unpacked = &catalogues[usize::from(catalogues.len() > 1)..];
                plans.extend(unpacked.iter().map(|catalogue| plan(catalogue, true)));
            }
        }
        plans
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
                .then(|| self.plan(Views::Colourings(colourings)))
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

    pub(super) fn plan(self, views: Views) -> TablePlan {
        let pattern = |&group| TableKey::Pattern(PatternKey::of(self.size, group, self.blank_home).0);
        let last_lines = GridLines(self.size).through(self.blank_home);
        let endings =
            |&colours| last_lines.map(|line| TableKey::Colouring(self.colouring_key(colours, line).0));
        let keys: Vec<_> = match &views {
            Views::Partitions { partitions, .. } => {
                partitions.iter().flatten().map(pattern).sorted().dedup().collect()
            }
            Views::Colourings(colourings) => colourings.iter().flat_map(endings).sorted().dedup().collect(),
        };
        // The automaton may take a fair part of what the tables take to build.
        let affordable = keys.iter().map(TableKey::build_cost).sum::<u64>() / 10;
        let depth = (3..=self.deepest_automaton()).rfind(|&depth| self.automaton_cost(depth) <= affordable);
        TablePlan { views, keys, automaton_depth: depth.unwrap_or(2) }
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

    /// The moves that do not undo the last one, on average.
    fn branching(self) -> f64 {
        let Size { rows, columns } = self.size;
        match self.metric {
            Metric::Slide => (((rows - 1) * (columns - 1)) as f64).sqrt(),
            // Near the asymptotic branching factor: 2.15 for the 15-puzzle's 2.13, 2.36 for the 24-puzzle's 2.37.
            _ => 3.2 - 2.1 / rows as f64 - 2.1 / columns as f64,
        }
    }

    /// Past some 250,000 walks from each cell, the automaton falls out of the cache and gains nothing.
    fn deepest_automaton(self) -> usize {
        (2..=24).take_while(|&depth| self.branching().powi(depth as i32) <= 250_000.0).last().unwrap_or(2)
    }

    fn walks(self, depth: usize) -> f64 {
        self.size.area() as f64 * self.branching().powi(depth as i32)
    }

    /// In nanoseconds.
    pub fn automaton_cost(self, depth: usize) -> u64 {
        (120.0 * self.walks(depth)) as u64
    }

    /// With what making it takes, which the allocator may keep.
    pub fn automaton_bytes(self, depth: usize) -> u64 {
        (12.0 * self.walks(depth)) as u64
    }
}

pub(crate) struct TablePlan {
    pub views: Views,
    pub keys: Vec<TableKey>,
    pub automaton_depth: usize,
}

/// A view is one admissible heuristic. The search prunes by the maximum of several.
pub(crate) enum Views {
    /// With `is_unpacked`, the tables are searched as `UnpackedPdb`.
    Partitions {
        partitions: Vec<Partition>,
        is_unpacked: bool,
    },
    Colourings(Vec<[u8; MAX_CELLS]>),
}

impl TablePlan {
    /// The tables to be unpacked into `UnpackedPdb`.
    pub fn unpacked_keys(&self) -> impl Iterator<Item = PatternKey> + Clone {
        let is_unpacked = matches!(self.views, Views::Partitions { is_unpacked: true, .. });
        self.keys.iter().filter_map(move |key| match key {
            TableKey::Pattern(key) if is_unpacked => Some(*key),
            _ => None,
        })
    }

    /// Such as "8-7 tables".
    pub fn name(&self) -> String {
        let (sizes, kind): (Vec<usize>, _) = match (&self.views, &self.keys[0]) {
            (_, TableKey::Colouring(key)) => (key.supply(), " slide"),
            (Views::Partitions { partitions, .. }, _) => (
                partitions[0].iter().map(|group| group.count_ones() as usize).collect(),
                if partitions.len() > 2 { " combined" } else { "" },
            ),
            (Views::Colourings(_), TableKey::Pattern(_)) => unreachable!("colourings have colouring keys"),
        };
        format!("{}{kind} tables", sizes.iter().sorted().rev().join("-"))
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
                    let Views::Partitions { partitions, .. } = plan.views else { panic!("{shape:?}") };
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
        let keys = |partitions| shape.plan(Views::Partitions { partitions, is_unpacked: false }).keys;
        let drawn = partitions(shape.size, 0, 6);
        let all = recombined(shape.size, 0, &drawn);
        assert_eq!((drawn.len(), all.len()), (20, 58));
        assert!(keys(drawn) == keys(all));
    }

    #[test]
    fn a_colouring_that_is_its_own_mirror_image_has_one_table() {
        let shape = shape(4, 4, 0, Metric::Slide);
        assert_eq!(shape.plan(Views::Colourings(vec![shape.in_patches(3)])).keys.len(), 1);
    }
}
