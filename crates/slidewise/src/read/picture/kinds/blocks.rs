//! Blocks, in lanes or free, with their target and their exit.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    Draft, cost, least,
    packing::{Packing, Part, packings},
};
use crate::{
    grid::{Cell, Direction, Size},
    labels::letter,
    read::{
        meaning::{HUARONG_DAO, exit_row},
        picture::{
            board::{Content, Evidence, Look},
            geometry::Grid,
            pyramid::Pyramid,
        },
        puzzle::Puzzle,
    },
    settings::{Kind, Movement, Side},
};

/// A choice is in doubt if another costs less than this more.
const CLOSE: f32 = 2.2;
/// What a board costs for each way in which it departs from the well-known games.
const UNUSUAL: f32 = 2.0;

/// `hints` may settle the target and the exit.
pub(in crate::read::picture) fn read(
    picture: &Pyramid,
    evidence: &Evidence,
    grid: Grid,
    look: Look,
    hints: &Puzzle,
) -> Draft {
    let size = grid.size;
    let mut packings = packings(evidence, &evidence.joins(picture, &grid), look);
    packings.iter_mut().for_each(|packing| packing.cost += strangeness(packing, size, look));
    let best = packings
        .swap_remove(least(packings.iter().map(|packing| packing.cost)).expect("floor covers any grid"));
    let rivals = packings.iter().filter(|rival| rival.cost < best.cost + CLOSE);
    let disputed = rivals.flat_map(|rival| rival.parts.iter().filter(|part| !best.parts.contains(part)));
    let mut doubts: BTreeSet<Cell> = disputed.flat_map(|part| part.cells.clone()).collect();

    let mut blocks = best.parts.iter().filter(|part| part.content == Content::Piece).collect_vec();
    let movement = if look == Look::Lanes { Movement::Lanes } else { Movement::Free };
    let mut settings = Puzzle { kind: Some(Kind::Blocks), movement: Some(movement), ..Puzzle::default() };
    let costs = blocks.iter().map(|block| cost_as_target(block, evidence, look)).collect_vec();
    if let Some(chosen) = least(costs.iter().copied()) {
        if look == Look::Lanes && hints.goal.is_none() {
            let (side, is_sure) = exit(blocks[chosen], evidence);
            let close = costs.iter().positions(|&cost| cost < costs[chosen] + CLOSE).collect_vec();
            if (close.len() > 1 && hints.target.is_none()) || (!is_sure && hints.exit.is_none()) {
                doubts.extend(close.iter().flat_map(|&block| &blocks[block].cells));
            }
            (settings.target, settings.exit) =
                (hints.target.clone().or(Some(letter(0))), hints.exit.or(Some(side)));
        }
        blocks[..=chosen].rotate_right(1);
    }

    let mut labels = vec![".".to_owned(); size.area()];
    let walls = best.parts.iter().filter(|part| part.content == Content::Wall).map(|wall| (wall, "#".into()));
    for (part, label) in walls.chain(blocks.iter().copied().zip((0..).map(letter))) {
        part.cells.iter().for_each(|&cell| labels[size.index(cell)].clone_from(&label));
    }
    // Where bare floor ends is hard to see, so only the sizes of the well-known games are trusted there.
    if hints.size.is_none() && ![Size::new(6, 6), HUARONG_DAO].contains(&size) {
        for way in Direction::ALL {
            let edge = size.cells().filter(|&cell| size.step(cell, way).is_none());
            if edge.clone().all(|cell| labels[size.index(cell)] == ".") {
                doubts.extend(edge);
            }
        }
    }
    let misfit = if blocks.len() < 2 { 1.0 } else { best.cost / size.area() as f32 };
    Draft { grid, labels, doubts, settings, notes: Vec::new(), misfit }
}

fn strangeness(packing: &Packing, size: Size, look: Look) -> f32 {
    let count = |content| packing.parts.iter().filter(|part| part.content == content).count();
    let big_squares = packing.parts.iter().filter(|part| part.size() == Size::new(2, 2)).count();
    let empty = count(Content::Empty);
    let unlike_klotski =
        empty.abs_diff(2).min(3) + count(Content::Wall).min(3) + usize::from(big_squares != 1);
    let oddities = if look == Look::Free && size == HUARONG_DAO { unlike_klotski } else { 0 };
    UNUSUAL * (oddities + 3 * usize::from(empty == 0)) as f32
}

fn cost_as_target(block: &Part, evidence: &Evidence, look: Look) -> f32 {
    let seen =
        block.cells.iter().map(|&cell| evidence.is_target(cell)).sum::<f32>() / block.cells.len() as f32;
    if look == Look::Free {
        // The largest, of which the network's choice only breaks a tie.
        return -seen - block.cells.len() as f32;
    }
    let (size, row) = (block.size(), block.cells[0].row);
    let oddities = [
        size.rows > 1,
        size.area() > 2,
        size.rows > 1 || exit_row(evidence.size).is_some_and(|it| it != row),
    ];
    cost(seen.max(0.002)) + UNUSUAL / 2.0 * oddities.into_iter().filter(|&is_odd| is_odd).count() as f32
}

/// The end of the target's lane that it leaves by, and whether that is sure.
fn exit(target: &Part, evidence: &Evidence) -> (Side, bool) {
    let (first, last, Size { rows, columns }) =
        (target.cells[0], target.cells[target.cells.len() - 1], evidence.size);
    // Where nothing marks an exit, it is on the right.
    let ends = match first.row == last.row {
        true => [
            (Side::Right, Direction::Right, Cell::new(first.row, columns - 1), 1.0),
            (Side::Left, Direction::Left, Cell::new(first.row, 0), 0.02),
        ],
        false => [
            (Side::Bottom, Direction::Down, Cell::new(rows - 1, first.column), 0.05),
            (Side::Top, Direction::Up, Cell::new(0, first.column), 0.04),
        ],
    };
    let [usual, other] = ends.map(|(_, way, cell, unmarked)| {
        let marked = evidence.is_exit(cell, way);
        // Few people ask about a puzzle that is solved.
        cost(unmarked + 14.0 * marked.powi(6))
            + if target.cells.contains(&cell) { 2.25 * UNUSUAL } else { 0.0 }
    });
    (ends[usize::from(other < usual)].0, (usual - other).abs() > CLOSE)
}
