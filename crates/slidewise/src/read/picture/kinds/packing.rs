//! The likeliest ways to cover a grid with blocks, walls and empty cells, by beam search in reading order.

use itertools::{Itertools, iproduct};

use super::cost;
use crate::{
    grid::{Cell, Direction, Size},
    read::picture::board::{Content, Evidence, Look},
};

const BEAM: usize = 60;
/// A part that costs more than this is not tried, unless it is one cell.
const HOPELESS: f32 = 14.0;

/// A block, or one cell of wall or floor.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub content: Content,
    /// In reading order.
    pub cells: Vec<Cell>,
    cost: f32,
}

impl Part {
    /// Of the box around it.
    pub fn size(&self) -> Size {
        let span = |place: fn(&Cell) -> usize| self.cells.iter().map(place).unique().count();
        Size::new(span(|cell| cell.row), span(|cell| cell.column))
    }
}

pub(super) struct Packing {
    pub parts: Vec<Part>,
    pub cost: f32,
}

/// Several, the cheapest first. Every block of `Look::Lanes` is straight.
pub(super) fn packings(evidence: &Evidence, joins: &[[f32; 2]], look: Look) -> Vec<Packing> {
    #[derive(Clone)]
    struct Partial<'a> {
        parts: Vec<&'a Part>,
        is_covered: Vec<bool>,
        cost: f32,
    }
    let (size, parts) = (evidence.size, Costs::new(evidence, joins).parts(look));
    let mut beam = vec![Partial { parts: Vec::new(), is_covered: vec![false; size.area()], cost: 0.0 }];
    for cell in size.cells() {
        let starting = parts.iter().filter(|part| part.cells[0] == cell).collect_vec();
        let mut next: Vec<Partial> = Vec::new();
        for partial in beam {
            let fits = |part: &&&Part| part.cells.iter().all(|&cell| !partial.is_covered[size.index(cell)]);
            let extended = starting.iter().filter(fits).map(|&part| {
                let mut longer = partial.clone();
                part.cells.iter().for_each(|&cell| longer.is_covered[size.index(cell)] = true);
                longer.parts.push(part);
                Partial { cost: longer.cost + part.cost, ..longer }
            });
            for partial in extended.chain(partial.is_covered[size.index(cell)].then(|| partial.clone())) {
                next.insert(next.partition_point(|other| other.cost <= partial.cost), partial);
                next.truncate(BEAM);
            }
        }
        beam = next;
    }
    beam.into_iter()
        .map(|found| Packing { parts: found.parts.into_iter().cloned().collect(), cost: found.cost })
        .collect()
}

struct Costs {
    size: Size,
    /// By cell and `Content`.
    contents: Vec<[f32; 3]>,
    /// By cell and direction, the probability that one block goes on there; 0 at the edge.
    joined: Vec<[f32; 4]>,
}

impl Costs {
    fn new(evidence: &Evidence, joins: &[[f32; 2]]) -> Self {
        let (size, odd) = (evidence.size, evidence.unlike_the_floor());
        let contents = |cell| {
            let [empty, piece, wall] =
                [Content::Empty, Content::Piece, Content::Wall].map(|it| evidence.holds(cell, it));
            // A plain wall looks like a hole, until it is compared with the rest of the floor.
            let unlikely = if odd.contains(&cell) { 0.93 * empty } else { 0.0 };
            [empty - unlikely, piece + 0.3 * unlikely, wall + 0.7 * unlikely]
        };
        let joined = |cell| {
            let join = |way: Direction| {
                Some(joins[size.index(size.step(cell, way)?.min(cell))][usize::from(way.is_vertical())])
            };
            Direction::ALL.map(|way| join(way).unwrap_or(0.0))
        };
        Self {
            size,
            contents: size.cells().map(contents).collect(),
            joined: size.cells().map(joined).collect(),
        }
    }

    fn parts(&self, look: Look) -> Vec<Part> {
        let mut parts = Vec::new();
        for cell in self.size.cells() {
            let [empty, piece, wall] = self.contents[self.size.index(cell)];
            // In lanes, a block of one cell cannot move.
            let wall = if look == Look::Lanes { wall + piece / 8.0 } else { wall };
            for (content, probability) in [(Content::Empty, empty), (Content::Wall, wall)] {
                parts.push(Part {
                    content,
                    cells: vec![cell],
                    cost: cost(probability) + self.seams(&[cell]),
                });
            }
        }
        let rectangles = iproduct!(self.size.cells(), 1..=5, 1..=5).filter_map(|(corner, rows, columns)| {
            let cells = Size::new(rows, columns)
                .cells()
                .map(|cell| corner.shifted((cell.row as isize, cell.column as isize)));
            Some(cells.collect_vec()).filter(|cells| self.size.contains(cells[cells.len() - 1]))
        });
        let shapes =
            iproduct!(self.size.cells(), [0.15, 0.5, 0.85]).map(|(cell, least)| self.connected(cell, least));
        for cells in rectangles.chain(shapes) {
            let mut block = Part { content: Content::Piece, cells, cost: 0.0 };
            block.cost = rarity(&block, look) + self.seams(&block.cells);
            block.cost +=
                block.cells.iter().map(|&cell| cost(self.contents[self.size.index(cell)][1])).sum::<f32>();
            if block.cost < HOPELESS && !parts.contains(&block) {
                parts.push(block);
            }
        }
        parts
    }

    /// That these cells are joined to each other and to no others. Each line between two cells is paid by both.
    fn seams(&self, cells: &[Cell]) -> f32 {
        let seam = |(&cell, way): (&Cell, Direction)| {
            let joined = self.joined[self.size.index(cell)][way as usize];
            cost(if cells.contains(&cell.shifted(way.delta())) { joined } else { 1.0 - joined })
        };
        iproduct!(cells, Direction::ALL).map(seam).sum::<f32>() / 2.0
    }

    /// In reading order.
    fn connected(&self, start: Cell, least: f32) -> Vec<Cell> {
        let (mut cells, mut frontier) = (Vec::new(), vec![start]);
        while let Some(cell) = frontier.pop() {
            if let Err(place) = cells.binary_search(&cell) {
                cells.insert(place, cell);
                let ways = Direction::ALL
                    .into_iter()
                    .filter(|&way| self.joined[self.size.index(cell)][way as usize] > least);
                frontier.extend(ways.map(|way| cell.shifted(way.delta())));
            }
        }
        cells
    }
}

/// The cost of a block's shape, from how seldom games have it.
fn rarity(block: &Part, look: Look) -> f32 {
    let (size, count) = (block.size(), block.cells.len());
    match look {
        Look::Lanes if count == 1 || !size.is_corridor() => HOPELESS,
        Look::Lanes => 2.5 * count.saturating_sub(3) as f32,
        _ if size.area() == count && size.rows.max(size.columns) <= 2 => 0.0,
        _ => 1.5,
    }
}
