//! A lower bound for any goal, without a search.

use crate::{
    rules::Rules,
    settings::Metric,
    tiles::{BLANK, Goal, Scramble, TileGame},
};

/// No solution is shorter. `target` is what [`target`](super::target) gave.
pub(in crate::tiles) fn lower_bound(game: &TileGame, target: &Scramble) -> usize {
    let least = usize::from(!game.is_goal(&game.start));
    let Goal::Pattern(pattern) = &game.goal else { return least };
    let (size, tiles) = (game.size, &game.start.tiles);
    if size.is_corridor() {
        return if game.metric == Metric::Step { target.distance() } else { least };
    }
    // Labels with tiles to spare are left out: any of those might stay where it is.
    let mut spare = game.supply();
    pattern.iter().flatten().for_each(|&tile| spare[tile as usize] -= 1);
    let counts = |cell: &usize| tiles[*cell] != BLANK && spare[tiles[*cell] as usize] == 0;
    let has_equals = game.labels.len() < size.area();
    let [vertical, horizontal] = [true, false].map(|is_vertical| {
        let line = |cell: usize| if is_vertical { cell / size.columns } else { cell % size.columns } as u32;
        let lines = |place: &dyn Fn(usize) -> usize| {
            let mut lines: Vec<_> =
                (0..size.area()).filter(counts).map(|cell| (tiles[cell], line(place(cell)))).collect();
            // Along one axis, equal tiles do best to keep their order.
            if has_equals {
                lines.sort_unstable();
            }
            lines
        };
        let mut changes = vec![0isize; if is_vertical { size.rows } else { size.columns }];
        for ((_, from), (_, to)) in
            lines(&|cell| cell).into_iter().zip(lines(&|cell| target.homes[cell] as usize))
        {
            changes[from.min(to) as usize] += 1;
            changes[from.max(to) as usize] -= 1;
        }
        let running = |open: &mut isize, change: isize| {
            *open += change;
            Some(*open as usize)
        };
        changes.into_iter().scan(0, running).collect::<Vec<_>>()
    });
    least.max(moves_to_cross(&vertical, &horizontal, game.metric))
}

/// The fewest moves that take this many tiles over each line between two rows, and between two columns.
pub(super) fn moves_to_cross(vertical: &[usize], horizontal: &[usize], metric: Metric) -> usize {
    if metric == Metric::Step {
        return vertical.iter().chain(horizontal).fold(0, |sum, &count| sum.saturating_add(count));
    }
    // A slide takes one tile over a line at most, and a shortest solution changes axis with every slide.
    let [down, across] = [vertical, horizontal].map(|counts| counts.iter().copied().max().unwrap_or(0));
    (down + across).max((2 * down.max(across)).saturating_sub(1))
}
