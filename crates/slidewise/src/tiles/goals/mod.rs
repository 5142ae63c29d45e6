//! Goals that more than one arrangement meets: equal labels, `?` and `magic`.

mod assign;
mod crossings;
mod ida;
mod magic;
mod pdb;
mod targets;

pub(super) use self::{assign::Impasse, crossings::lower_bound};
use super::{Scramble, Tables, Tile, TileGame, TileGoal, TileMove};
use crate::{
    rules::Rules,
    search::{Budget, Outcome, Verdict},
};

/// Gives every tile a home, near it where there is a choice, such that moves can take them all there.
pub(super) fn target(game: &TileGame, budget: &Budget) -> Result<Scramble, Impasse> {
    match &game.goal {
        _ if game.is_goal(&game.start) => {
            let homes = (0..game.size.area() as u32).collect();
            Ok(Scramble { size: game.size, homes, blank: game.size.index(game.start.blank) })
        }
        TileGoal::Magic(numbers) => magic::target(game, numbers, budget),
        TileGoal::Pattern(pattern) if game.size.is_corridor() => assign::in_corridor(game, pattern),
        TileGoal::Pattern(pattern) => {
            let scramble = Scramble::of(game).unwrap_or_else(|| assign::homes(game, pattern));
            if scramble.is_solvable() { Ok(scramble) } else { Err(Impasse::Parity(scramble)) }
        }
    }
}

/// A shortest solution, for a goal that can be reached and is not met at the start.
pub(super) fn shortest(
    game: &TileGame,
    max_moves: usize,
    tables: &Tables,
    budget: &Budget,
) -> Outcome<TileMove> {
    match targets::list(game, budget) {
        Ok(Some(targets)) => targets::solve(&targets, game.metric, max_moves, tables, budget),
        Ok(None) => ida::solve(game, max_moves, budget),
        Err(stop) => Verdict::GaveUp { stop, lower_bound: 1 },
    }
}

/// Drops the moves after the first that meets the goal. A loose goal may be met before every tile is
/// in the home that [`target`] gave it.
pub(super) fn stop_at_goal(game: &TileGame, moves: &mut Vec<TileMove>) {
    let TileGoal::Pattern(pattern) = &game.goal else { return };
    if game.has_one_goal() {
        return;
    }
    let is_wrong = |cell: usize, tile: Tile| usize::from(pattern[cell].is_some_and(|wanted| wanted != tile));
    let mut board = game.start.clone();
    let mut mismatches: usize =
        board.tiles.iter().enumerate().map(|(cell, &tile)| is_wrong(cell, tile)).sum();
    for (made, next) in moves.iter().enumerate() {
        if mismatches == 0 {
            return moves.truncate(made);
        }
        for cell in game.line(board.blank, next.direction).take(next.count.into()) {
            let [from, to] =
                [cell, std::mem::replace(&mut board.blank, cell)].map(|cell| game.size.index(cell));
            let here = |tiles: &[Tile]| is_wrong(from, tiles[from]) + is_wrong(to, tiles[to]);
            mismatches -= here(&board.tiles);
            board.tiles.swap(from, to);
            mismatches += here(&board.tiles);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{search::oracle, settings::Metric, tiles::tests::game};

    /// These are deep enough for the direct search to build pattern databases, which the property tests
    /// seldom are.
    #[test]
    fn ida_with_pattern_databases_is_as_short_as_a_plain_search() {
        for (board, goal) in [
            ("ABCD/AB_D/EEEE/EEEE", "????/????/????/?CBB"),
            ("_AAAA/AAAAA/AAAAA/AAACB", "BC???/?????/?????/????_"),
            ("AAAA/BBBB/CC_C", "CCC?/B???/??AA"),
            ("AAAAA/BBBB_", "_BBBB/AAAAA"),
            ("_XXXX/XDCBA", "AB???/CD???"),
            ("_XXX/XXXX/DCBA", "ABCD/????/????"),
        ] {
            for metric in [Metric::Step, Metric::Slide] {
                let game = TileGame { metric, ..game(board, goal) };
                // The plain search is quicker when the labels that the goal never names are one.
                let TileGoal::Pattern(pattern) = &game.goal else { unreachable!() };
                let mut plain = game.clone();
                let unnamed = |tile: &Tile| *tile != 0 && !pattern.contains(&Some(*tile));
                let filler = game.start.tiles.iter().copied().find(unnamed);
                plain
                    .start
                    .tiles
                    .iter_mut()
                    .filter(|tile| unnamed(tile))
                    .for_each(|tile| *tile = filler.unwrap());
                let found = ida::solve(&game, usize::MAX, &Budget::unlimited());
                assert_eq!(found.proved_length(), oracle::shortest_length(&plain), "{board} {metric}");
            }
        }
    }
}
