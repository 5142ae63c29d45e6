use std::collections::{HashMap, HashSet};

use super::*;
use crate::{
    search::{Aim, Memory, oracle},
    settings::Kind,
    tiles::solve,
};

fn order(size: &str, count: usize, length: Option<&str>) -> Order {
    let length = length.map(|text| text.parse().unwrap());
    Order { size: size.parse().ok(), count, length, ..Order::new(Kind::Tiles) }
}

fn tables() -> Tables {
    Tables::new(None, Memory::new(1 << 28))
}

fn made(order: &Order) -> Result<Vec<(TileGame, Option<usize>)>, Shortfall> {
    order.collect(|deliver| generate(order, None, &tables(), &Budget::unlimited(), deliver))
}

#[test]
fn scrambles_are_uniform_over_the_solvable_boards_but_the_solved_one() {
    // The bounds are those that a uniform draw's chi-square leaves once in 5,000 seeds.
    for (blank_home, boards, bounds) in [(false, 359, 266.0..466.0), (true, 59, 26.0..107.0)] {
        let order = Order { blank_home, ..order("2x3", 50 * boards, None) };
        let solvable = oracle::distances_from_start(&solved_game(&order).unwrap());
        let mut counts = HashMap::<TileBoard, f64>::new();
        made(&order).unwrap().into_iter().for_each(|(game, _)| *counts.entry(game.start).or_default() += 1.0);
        assert_eq!(counts.len(), boards);
        assert!(counts.keys().all(|board| solvable[board] > 0));
        let chi_square: f64 = counts.values().map(|count| (count - 50.0).powi(2) / 50.0).sum();
        assert!(bounds.contains(&chi_square), "{chi_square}");
    }
}

#[test]
fn boards_are_distinct_and_have_the_length_asked_for() {
    let tables = tables();
    let cases = [
        ("3x3", "24", Metric::Step, true),
        ("2x4", "20..22", Metric::Slide, false),
        ("4x4", "6", Metric::Step, false),
        ("4x4", "30", Metric::Step, true),
        ("3x4", "25..28", Metric::Step, false),
        ("4x4", "12", Metric::Slide, true),
        ("6x7", "41", Metric::Step, false),
        ("1x9", "2..8", Metric::Step, false),
    ];
    for (size, lengths, metric, blank_home) in cases {
        let order = Order { metric: Some(metric), blank_home, ..order(size, 5, Some(lengths)) };
        let games = made(&order).unwrap();
        assert_eq!(games.iter().map(|(game, _)| &game.start).collect::<HashSet<_>>().len(), 5);
        for (game, length) in games {
            assert_eq!(solve(&game, Aim::OPTIMAL, &tables, &Budget::unlimited()).proved_length(), length);
            assert!(order.length.unwrap().contains(length.unwrap()));
            assert!(!blank_home || game.start.tiles.last() == Some(&BLANK));
        }
    }
}

#[test]
fn what_cannot_exist_is_refused() {
    assert_eq!(made(&order("3x3", 2, Some("31"))).unwrap().len(), 2);
    let impossible = [
        order("3x3", 3, Some("31")),
        order("3x3", 1, Some("32")),
        order("4x4", 1, Some("81..99")),
        order("4x4", 5, Some("2")),
        order("4x4", 1, Some("0")),
        order("1x1", 1, None),
        Order { blank_home: true, ..order("4x4", 1, Some("31")) },
    ];
    for order in impossible {
        assert!(matches!(made(&order), Err(Shortfall::Refused(_))), "{order:?}");
    }
}
