//! Every position that a tile puzzle can reach.

mod dense;
mod numbering;

use std::hash::Hash;

use self::dense::board_of;
use super::{Tile, TileBoard, TileGame, TileGoal};
use crate::{
    rules::Rules,
    search::{Budget, Census, Graph, Unfinished},
};
pub(super) use dense::TwoBitBfs;

/// The least that a state costs in a [`Graph`].
const BYTES_PER_LISTED_STATE: f64 = 80.0;

pub(crate) fn census(game: &TileGame, budget: &Budget) -> Result<Census<TileBoard>, Unfinished> {
    match &game.goal {
        TileGoal::Pattern(pattern)
            if !game.size.is_corridor() && game.supply().iter().all(|&count| count <= 1) =>
        {
            ensure_room(game, dense::BYTES_PER_STATE, budget)?;
            dense::census(game, pattern, budget)
        }
        _ => {
            ensure_room(game, BYTES_PER_LISTED_STATE, budget)?;
            listed(game, budget)
        }
    }
}

/// Refuses a game whose states, at so many bytes each, cannot fit.
pub(crate) fn ensure_room(game: &TileGame, bytes_per_state: f64, budget: &Budget) -> Result<(), Unfinished> {
    let digits = digits(game);
    let fits = digits + bytes_per_state.log10() <= (budget.memory.available() as f64).log10();
    if fits { Ok(()) } else { Err(Unfinished::TooLarge { digits }) }
}

/// The common logarithm of the number of states: half of all orders, or all of them if two tiles are alike.
fn digits(game: &TileGame) -> f64 {
    if game.size.is_corridor() {
        return (game.size.area() as f64).log10();
    }
    let factorial = |number: usize| (2..=number).map(|factor| (factor as f64).log10()).sum::<f64>();
    let alike: f64 = game.supply().into_iter().map(|count| factorial(count as usize)).sum();
    factorial(game.size.area()) - alike.max(2_f64.log10())
}

fn listed(game: &TileGame, budget: &Budget) -> Result<Census<TileBoard>, Unfinished> {
    let bits = usize::BITS - (game.labels.len() - 1).leading_zeros();
    if game.size.area().saturating_mul(bits as usize) > 128 {
        return listed_as(game, size_of_val(&*game.start.tiles), TileBoard::clone, TileBoard::clone, budget);
    }
    let pack = |board: &TileBoard| board.tiles.iter().rfold(0, |key, &tile| key << bits | u128::from(tile));
    let unpack = |key: &u128| {
        let tile = |cell| (key >> (cell * bits)) as Tile & ((1 << bits) - 1);
        board_of(game, (0..game.size.area() as u32).map(tile).collect())
    };
    listed_as(game, 0, pack, unpack, budget)
}

fn listed_as<K: Clone + Hash + Eq>(
    game: &TileGame,
    heap_bytes: usize,
    pack: impl Fn(&TileBoard) -> K,
    unpack: impl Fn(&K) -> TileBoard,
    budget: &Budget,
) -> Result<Census<TileBoard>, Unfinished> {
    let mut graph = Graph::new(pack(&game.start), heap_bytes, budget)?;
    graph.explore(usize::MAX, budget, |key, add| {
        game.children(&unpack(key)).try_for_each(|child| add(pack(&child)))
    })?;
    let after_moves = game.children(&game.start).map(|child| pack(&child));
    Ok(graph.census(|key| game.is_goal(&unpack(key)), after_moves, budget)?.map(&unpack))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, seq::SliceRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::{
        grid::Size,
        search::{Memory, oracle},
        settings::Metric,
        tiles::Layout,
    };

    fn solved(rows: usize, columns: usize, metric: Metric) -> TileGame {
        let size = Size::new(rows, columns);
        TileGame::numbered(size, Layout::Standard.tiles(size), &Layout::Standard.tiles(size), metric).unwrap()
    }

    #[test]
    fn small_boards_have_their_published_diameters() {
        let published = [(2, 3, 21, 20), (2, 4, 36, 25), (4, 2, 36, 25), (3, 3, 31, 24), (2, 5, 55, 36)];
        for (rows, columns, steps, slides) in published {
            for (metric, diameter) in [(Metric::Step, steps), (Metric::Slide, slides)] {
                let census = census(&solved(rows, columns, metric), &Budget::unlimited()).unwrap();
                assert_eq!(census.histogram.len() - 1, diameter);
                assert_eq!(
                    census.histogram.iter().sum::<u64>(),
                    (3..=(rows * columns) as u64).product::<u64>()
                );
            }
        }
    }

    #[test]
    fn the_eight_puzzle_is_counted_as_plain_search_counts_it() {
        let game = solved(3, 3, Metric::Step);
        let mut histogram = vec![0; 32];
        oracle::distances_from_start(&game).values().for_each(|&distance| histogram[distance] += 1);
        assert_eq!(census(&game, &Budget::unlimited()).unwrap().histogram, histogram);
    }

    #[test]
    fn equal_labels_open_goals_and_corridors_agree_with_plain_search() {
        let mut rng = ChaCha8Rng::seed_from_u64(6);
        for round in 0..40 {
            let (rows, columns) = [(2, 3), (3, 2), (2, 2), (1, 4), (1, 30)][round % 5];
            let (size, area) = (Size::new(rows, columns), (rows * columns) as Tile);
            let last = if round % 3 == 0 { 2 } else { area };
            let mut tiles: Vec<Tile> = (0..area).map(|tile| tile.min(last)).collect();
            tiles.shuffle(&mut rng);
            let goal =
                TileGoal::Pattern(tiles.iter().map(|&tile| rng.random_bool(0.8).then_some(tile)).collect());
            tiles.shuffle(&mut rng);
            let labels = (0..area).map(|tile| tile.to_string()).collect();
            let game =
                TileGame::new(size, labels, tiles, goal, [Metric::Step, Metric::Slide][round % 2]).unwrap();
            oracle::assert_census(&game, &census(&game, &Budget::unlimited()).unwrap());
        }
    }

    #[test]
    fn the_fifteen_puzzle_is_refused_before_any_search() {
        let mut budget = Budget::unlimited();
        budget.memory = Memory::new(1 << 30);
        let refusal = census(&solved(4, 4, Metric::Step), &budget).unwrap_err();
        assert!(matches!(refusal, Unfinished::TooLarge { digits } if (digits - 13.0196).abs() < 0.001));
    }
}
