//! Every board that swaps can lead to, the hopeless ones included.

use super::{
    GemBoard, GemGame,
    bitboard::{Bitboards, with_bitboards},
};
use crate::{
    rules::Rules,
    search::{Bits, Budget, Census, Graph, Unfinished},
};

pub(crate) fn census(game: &GemGame, budget: &Budget) -> Result<Census<GemBoard>, Unfinished> {
    with_bitboards!(game, bitboards => {
        let mut graph = Graph::new(bitboards.pack(&game.start), 0, budget)?;
        graph.explore(usize::MAX, budget, |board, add| {
            bitboards.swaps(board).filter_map(|swap| Some(bitboards.play(board, swap)?.0)).try_for_each(add)
        })?;
        let after_moves = game.children(&game.start).map(|child| bitboards.pack(&child));
        let census = graph.census(|board| !Bitboards::gems(board).any(), after_moves, budget)?;
        Ok(census.map(|hardest| bitboards.unpack(hardest)))
    })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::{
        super::tests::{RULE_SETS, game, small_game},
        *,
    };
    use crate::{
        search::{Memory, Stop, oracle},
        settings::RuleSet,
    };

    #[test]
    fn the_census_agrees_with_plain_search() {
        let mut rng = ChaCha8Rng::seed_from_u64(5);
        for round in 0..120 {
            let game = small_game(RULE_SETS[round % 3], &mut rng);
            let census = census(&game, &Budget::unlimited()).unwrap();
            if census.states < 150 {
                oracle::assert_census(&game, &census);
            }
        }
    }

    #[test]
    fn a_census_that_runs_out_of_memory_keeps_its_complete_layers() {
        let (game, mut budget) = (game("ab.../ba.../abc../cacb.", RuleSet::Panel), Budget::unlimited());
        budget.memory = Memory::new(30_000);
        let Err(Unfinished::Stopped { stop: Stop::Memory, from_start, .. }) = census(&game, &budget) else {
            panic!("it fits")
        };
        let depths = oracle::distances_from_start(&game);
        let layer = |depth| depths.values().filter(|&&other| other == depth).count() as u64;
        assert!(from_start.len() > 2);
        assert_eq!(from_start, (0..from_start.len()).map(layer).collect::<Vec<_>>());
    }
}
