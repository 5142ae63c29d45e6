use std::{collections::HashSet, time::Duration};

use super::*;
use crate::{
    blocks::{census, solve},
    grid::Size,
    rules::Rules,
    search::{Aim, Interval, oracle},
    settings::{Kind, Metric, Movement},
};

fn made(order: &Order, budget: &Budget) -> Result<Vec<(BlockGame, usize)>, Shortfall> {
    let demands = Demands { like: None, seen: &mut Seen::new(&budget.memory)?, passes: &|_| Ok(true) };
    let games = order.collect(|deliver| generate(order, demands, budget, deliver))?;
    Ok(games.into_iter().map(|(game, length)| (game, length.unwrap())).collect())
}

fn order(length: Interval) -> Order {
    Order { count: 3, length: Some(length), ..Order::new(Kind::Blocks) }
}

#[test]
fn puzzles_have_the_length_pieces_and_walls_asked_for_and_no_idle_piece() {
    let orders = [
        order(20.into()),
        Order { pieces: Some(Interval::new(7, 8)), walls: Some(2.into()), ..order(Interval::new(10, 14)) },
        Order { size: Some(Size::new(4, 7)), metric: Some(Metric::Step), ..order(15.into()) },
        Order { size: Some(Size::new(10, 10)), ..order(7.into()) },
        Order { movement: Some(Movement::Free), ..order(30.into()) },
    ];
    let budget = Budget::unlimited();
    for order in orders {
        for (game, length) in made(&order, &budget).unwrap() {
            let shortest = |game: &BlockGame| solve(game, Aim::OPTIMAL, &budget).proved_length();
            assert!(shortest(&game) == Some(length) && order.length.unwrap().contains(length));
            assert!(order.pieces.is_none_or(|pieces| pieces.contains(game.pieces.len())));
            let walls = game.labels(&game.start).iter().filter(|&&label| label == "#").count();
            assert_eq!(walls, order.walls.map_or(0, |walls| walls.least));
            for piece in (0..game.pieces.len()).filter(|&piece| !game.pieces[piece].named) {
                let rest: Vec<_> = (0..game.pieces.len()).filter(|&other| other != piece).collect();
                assert!(shortest(&game.with_only(&rest)) < Some(length));
            }
        }
    }
}

#[test]
fn no_puzzle_can_be_reached_from_another() {
    let order = Order { size: Some(Size::new(4, 5)), count: 30, ..order(5.into()) };
    let mut seen = HashSet::new();
    for (game, _) in made(&order, &Budget::unlimited()).unwrap() {
        for position in oracle::distances_from_start(&game).into_keys() {
            let mut drawn: Vec<_> = game.pieces.iter().map(|piece| piece.shape.size).zip(position).collect();
            drawn.sort_unstable();
            assert!(seen.insert(drawn));
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads() {
    let (order, budget) = (order(15.into()), Budget::unlimited());
    let games = made(&order, &budget).unwrap();
    assert_eq!(made(&order, &budget.with_threads(4)).unwrap(), games);
    assert_ne!(made(&Order { seed: 1, ..order }, &budget).unwrap(), games);
}

#[test]
fn the_hardest_come_in_order_with_their_true_lengths() {
    let order = Order { hardest: true, ..order(Interval::new(1, 12)) };
    let budget = Budget::unlimited();
    for (game, length) in made(&order, &budget).unwrap() {
        let census = census(&game, &budget).unwrap();
        assert_eq!((length, census.distance, census.idle.unwrap().len()), (12, Some(12), 0));
    }
}

#[test]
fn impossible_orders_are_refused_and_unlikely_ones_run_out_of_time() {
    let budget = Budget::unlimited().within(Duration::from_millis(20));
    let refused = [
        order(52.into()),
        order(0.into()),
        Order { pieces: Some(18.into()), ..order(9.into()) },
        Order { walls: Some(40.into()), ..order(9.into()) },
        Order { size: Some(Size::new(33, 6)), ..order(9.into()) },
    ];
    for order in refused {
        assert!(matches!(made(&order, &budget), Err(Shortfall::Refused(_))), "{order:?}");
    }
    let unlikely = Order { size: Some(Size::new(4, 4)), ..order(500.into()) };
    assert_eq!(made(&unlikely, &budget), Err(Shortfall::Stopped(Stop::Time)));
}
