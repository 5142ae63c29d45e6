use std::collections::{HashMap, HashSet};

use rand::Rng;

use super::*;
use crate::{
    blocks::{
        BlockGame,
        meter::WorkMeter,
        model::Model,
        movegen::{AnySpace, Children, Detail, KeyNode, with_space},
        samples::{KLOTSKI, free, rng, rush, scattered},
    },
    grid::Size,
    rules::Rules,
    search::{Budget, Memory, oracle},
    settings::{Metric, Movement},
};

#[test]
fn packed_moves_are_the_plain_ones_at_every_width() {
    let mut widths = HashSet::new();
    for seed in 0..120 {
        let rng = &mut rng(seed);
        let side = [5, 8, 9, 11, 13, 20, 32][seed as usize % 7];
        let (movement, pieces) =
            ([Movement::Lanes, Movement::Free][seed as usize % 2], side * side / rng.random_range(3..20));
        let mut game =
            BlockGame::new(scattered(Size::new(side, side), pieces.clamp(2, 255), movement, rng)).unwrap();
        game.metric = if side > 11 && game.metric == Metric::Piece { Metric::Step } else { game.metric };
        let (model, memory) = (Model::new(&game), Memory::new(usize::MAX));
        let any_space = AnySpace::new(&model, Detail::Every, &memory).unwrap();
        widths.insert((movement, std::mem::discriminant(&any_space)));
        let plain: HashSet<_> = game.children(&game.start).map(|child| model.slots_of(&child)).collect();
        with_space!(&any_space, space => {
            let mut batch = Children::new(space, &memory).unwrap();
            space.expand(&[KeyNode::root(space.pack(&model.start))], &mut batch);
            assert_eq!(batch.children().len(), plain.len(), "seed {seed}");
            for child in batch.children() {
                let mut slots = Vec::new();
                space.unpack(child.key, &mut slots);
                assert!(plain.contains(&slots) && space.pack(&slots) == { child.key }, "seed {seed}");
            }
        });
    }
    assert_eq!(widths.len(), 8);
}

#[test]
fn notes_lose_no_position_on_tight_boards() {
    for (board, metric) in
        [("AAB./CDE./CFGG", Metric::Piece), ("ABB/AC./DEF", Metric::Slide), ("AA.B/CD.B/C#EE", Metric::Step)]
    {
        let goal = board.replace(|label| !"A/".contains(label), ".");
        let game = free([board, &goal], metric);
        let (model, budget) = (Model::new(&game), Budget::unlimited());
        let Ok(AnySpace::One(space)) = AnySpace::new(&model, Detail::Every, &budget.memory) else {
            panic!("one word is enough")
        };
        let mut plain = HashMap::new();
        for (position, distance) in oracle::distances_from_start(&game) {
            let least = plain.entry(space.pack(&model.slots_of(&position))).or_insert(distance);
            *least = distance.min(*least);
        }
        let (mut found, mut distance) = (HashMap::new(), 0);
        let mut visit = |layer: &Layer<u64>| {
            found.extend(layer.keys().map(|key| (key, distance)));
            distance += 1;
            Ok(true)
        };
        explore(&*space, space.pack(&model.start), &mut WorkMeter::new(&budget, None), &mut visit).unwrap();
        assert_eq!(found, plain);
    }
}

#[test]
fn partitioned_and_thinned_layers_give_shortest_solutions_on_any_threads() {
    let hardest = rush("IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM");
    for (game, length) in
        [(hardest, 60), (free(KLOTSKI, Metric::Piece), 81), (free(KLOTSKI, Metric::Step), 116)]
    {
        for threads in [1, 3] {
            let (model, budget) = (Model::new(&game), Budget::unlimited().with_threads(threads));
            let Ok(AnySpace::One(space)) = AnySpace::new(&model, Detail::Needed, &budget.memory) else {
                panic!("one word is enough")
            };
            let (root, meter) = (KeyNode::root(space.pack(&model.start)), &mut WorkMeter::new(&budget, None));
            let mut search = Bfs::new(&*space, &[root], Purpose::Goal, &budget.memory).unwrap();
            search.part = 3;
            let goal = std::iter::repeat_with(|| search.advance(meter).unwrap()).flatten().next().unwrap();
            assert!(search.layers.iter().any(|layer| layer.len() == 0));
            let chain = search.chain_to(goal, meter).unwrap();
            let moves = space.moves_along(&model, &chain);
            assert!(moves.len() == length && game.is_solved_by(&moves));
        }
    }
}
