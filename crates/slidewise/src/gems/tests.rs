//! Holds the bitboards and the searches equal to the plain rules.

use std::time::Duration;

use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{
    bitboard::{Bitboards, with_bitboards},
    heuristic::ColumnHeuristic,
    *,
};
use crate::{
    error::Error,
    grid::{Cell, Direction, Size},
    rules::{Event, EventLog, Rules},
    search::{Aim, Bits, Budget, Code, Memory, Outcome, Stop, oracle},
    settings::{Method, RuleSet},
};

pub(super) const RULE_SETS: [RuleSet; 3] = [RuleSet::GemSquares, RuleSet::Panel, RuleSet::Quest];

fn try_game(board: &str, rules: RuleSet) -> Result<GemGame, Error> {
    let cells: Vec<char> = board.chars().filter(|&gem| gem != '/').collect();
    let rows = board.split('/').count();
    GemGame::new(Size::new(rows, cells.len() / rows), &cells, rules)
}

pub(super) fn game(board: &str, rules: RuleSet) -> GemGame {
    try_game(board, rules).unwrap()
}

/// Drops the gems, shuffled, into random columns.
pub(super) fn heap(size: Size, gems: &str, rules: RuleSet, rng: &mut ChaCha8Rng) -> GemGame {
    let (mut gems, mut cells) = (gems.chars().collect::<Vec<_>>(), vec![EMPTY; size.area()]);
    gems.shuffle(rng);
    for gem in gems.into_iter().take(size.area()) {
        let rests = |&index: &usize| cells[index] == EMPTY && cells.get(index + size.columns) != Some(&EMPTY);
        let index = *(0..size.area()).filter(rests).collect::<Vec<_>>().choose(rng).unwrap();
        cells[index] = gem;
    }
    GemGame::new(size, &cells, rules).unwrap()
}

pub(super) fn small_game(rules: RuleSet, rng: &mut ChaCha8Rng) -> GemGame {
    let sets: &[&str] = match rules {
        RuleSet::Quest if rng.random() => &[
            "rr2",
            "r23",
            "rrgg2",
            "rg223",
            "rrggb29",
            "r2222",
            "rrxxx2",
            "rr2ss*3#",
            "rrrggg22",
            "yyybbxxx44",
        ],
        RuleSet::Quest => {
            &["aaabbb", "aaaabbbss*", "aaab#ss**", "aaaaaabbbb", "aaabbbcccs**", "aaaaaabbbbbb"]
        }
        _ => &["aaa", "aaaa#", "aaabbb", "aaaaa", "aaa***", "aaaaaa#", "aaaabbb"],
    };
    let size = Size::new(rng.random_range(1..=4), rng.random_range(1..=4));
    heap(size, sets.choose(rng).unwrap(), rules, rng)
}

fn assert_plays_alike<B: Bits, const P: usize>(bitboards: &Bitboards<B, P>, game: &GemGame) {
    let count = |board: &GemBoard| board.iter().filter(|&&gem| gem != EMPTY).count();
    let packed = bitboards.pack(&game.start);
    let play = |next: GemMove| {
        let mut board = game.start.clone();
        game.play(&mut board, &next, &mut EventLog::off()).ok().map(|()| board)
    };
    let mut children = vec![game.start.clone()];
    for swap in bitboards.swaps(&packed) {
        let child =
            bitboards.play(&packed, swap).map(|(child, vanished)| (bitboards.unpack(&child), vanished));
        let plain = play(bitboards.plain_move(&packed, swap));
        assert_eq!(
            child,
            plain.clone().map(|plain| (plain.clone(), count(&plain) < count(&game.start))),
            "{game:?}"
        );
        let vanished = child.is_some_and(|(_, vanished)| vanished);
        assert!(!vanished || bitboards.matching_swaps(&packed).any(|other| other == swap), "{game:?}");
        children.extend(plain);
    }
    for next in game.legal_moves(&game.start) {
        assert!(children.contains(&play(next).unwrap()), "{next} is missing in {game:?}");
    }
}

#[test]
fn bitboards_play_as_the_plain_rules_do_at_every_width() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let palettes = ["abc", "ass*#bc", "abcdef#", "aaassbbcdefghijklmnopq*#", "rg2", "rgbyxs*#239", "r223x"];
    for round in 0..270 {
        let side = if round % 5 == 0 { 12..=16 } else { 1..=9 };
        let size = Size::new(rng.random_range(side.clone()), rng.random_range(side));
        let size = if round < 3 { Size::new(16, 16) } else { size };
        let gems =
            palettes[round % 7].chars().cycle().take(rng.random_range(size.area() / 2..=size.area() + 9));
        let mut game = heap(size, &gems.collect::<String>(), RULE_SETS[round % 3], &mut rng);
        // The first board has runs standing; the second has settled.
        for _ in 0..2 {
            with_bitboards!(&game, bitboards => assert_plays_alike(&bitboards, &game));
            let Some(&next) = game.legal_moves(&game.start).collect::<Vec<_>>().choose(&mut rng) else {
                break;
            };
            game.clone().play(&mut game.start, &next, &mut EventLog::off()).unwrap();
        }
    }
}

#[test]
fn every_method_agrees_with_plain_search_in_every_rule_set() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for rules in RULE_SETS {
        let (mut solved, mut exhausted) = (0, 0);
        for _ in 0..400 {
            let game = small_game(rules, &mut rng);
            let shortest = oracle::shortest_length(&game);
            for method in [Method::Optimal, Method::Auto] {
                let outcome = solve(&game, Aim { method, ..Aim::OPTIMAL }, &Budget::unlimited());
                assert_eq!(outcome.proved_length(), shortest, "{game:?}");
                match outcome {
                    Outcome::Solved { solution, .. } => assert!(game.is_solved_by(&solution)),
                    Outcome::Unsolvable { code: Code::Exhausted, .. } => exhausted += 1,
                    _ => {}
                }
            }
            let Some(length) = shortest.filter(|&length| length > 0) else { continue };
            let within = |max_moves| solve(&game, Aim { max_moves, ..Aim::OPTIMAL }, &Budget::unlimited());
            assert_eq!(within(length).proved_length(), shortest);
            assert_eq!(within(length - 1), Outcome::beyond(length - 1));
            solved += 1;
        }
        assert!(solved > 30 && exhausted > 5, "{rules}: {solved} solved, {exhausted} exhausted");
    }
}

fn assert_consistent<B: Bits, const P: usize>(bitboards: &Bitboards<B, P>, game: &GemGame) {
    let (mut heuristic, board) = (ColumnHeuristic::new(bitboards), bitboards.pack(&game.start));
    let evaluation = heuristic.evaluate(&board);
    for swap in bitboards.swaps(&board) {
        let Some((child, _)) = bitboards.play(&board, swap) else { continue };
        let foreseen = heuristic.after(&board, &evaluation, swap).swaps();
        assert!(evaluation.costs.swaps() <= foreseen + 1, "{game:?}");
        assert!(foreseen <= heuristic.evaluate(&child).costs.swaps(), "{game:?}");
    }
}

/// An empty board's value is 0, so this also shows that the heuristic is admissible.
#[test]
fn the_heuristic_is_consistent() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for round in 0..3000 {
        let mut gems: String = "abr".chars().flat_map(|gem| vec![gem; rng.random_range(3..14)]).collect();
        gems += &"223"[..round % 4];
        let size = Size::new(rng.random_range(2..8), rng.random_range(3..10));
        let game = heap(size, &gems, RULE_SETS[round % 3], &mut rng);
        with_bitboards!(&game, bitboards => assert_consistent(&bitboards, &game));
    }
}

#[test]
fn a_cascade_is_recorded_as_swap_vanish_fall() {
    let game = game("b.../aaba", RuleSet::GemSquares);
    let (mut board, mut record) = (game.start.clone(), EventLog::on());
    game.play(&mut board, &GemMove { cell: Cell::new(1, 3), direction: Direction::Left }, &mut record)
        .unwrap();
    let bottom = |column| Cell::new(1, column);
    let events = [
        Event::Swap { cells: [bottom(3), bottom(2)] },
        Event::Vanish { cells: vec![bottom(0), bottom(1), bottom(2)] },
        Event::Fall { drops: vec![[Cell::new(0, 0), bottom(0)]] },
    ];
    assert_eq!(record.into_events(), events);
    assert_eq!(String::from_iter(board), "....b..b");
}

#[test]
fn bombs_set_each_other_off_and_clear_stones() {
    let length =
        |board| solve(&game(board, RuleSet::Quest), Aim::OPTIMAL, &Budget::unlimited()).proved_length();
    assert_eq!(length("....*b/s#s*ac"), Some(1));
    assert_eq!(length("....ab/s#s*ac"), None);
}

#[test]
fn a_wildcard_stands_for_red_green_blue_or_yellow() {
    for (board, wanted) in [
        ("rr.2", Some(1)),
        ("y9.2", Some(1)),
        // It may end one run and begin another, and a run takes in every wildcard in line.
        ("..2../rr#gg", Some(1)),
        ("r.../#234", Some(1)),
        ("rr.r#22.2", None),
        ("rr.r#xx.2", None),
        ("rr.r#ss.2", None),
        ("r.2", None),
        // Here digits are colours.
        ("22.2", Some(1)),
        ("11.1#22.2#rr.r", Some(3)),
    ] {
        let outcome = solve(&game(board, RuleSet::Quest), Aim::OPTIMAL, &Budget::unlimited());
        assert_eq!(outcome.proved_length(), wanted, "{board}");
    }
    assert_eq!(oracle::shortest_length(&game("rr.2", RuleSet::GemSquares)), None);
}

#[test]
fn a_floating_gem_is_pointed_at() {
    assert_eq!(try_game(".a./b.b", RuleSet::Panel).unwrap_err().cell(), Some(Cell::new(0, 1)));
}

fn large_game() -> GemGame {
    heap(Size::new(9, 9), &"abcde".repeat(14), RuleSet::GemSquares, &mut ChaCha8Rng::seed_from_u64(4))
}

#[test]
fn fast_clears_a_board_that_is_beyond_proof() {
    let (game, aim) = (large_game(), Aim { method: Method::Fast, ..Aim::OPTIMAL });
    let Outcome::Solved { solution, lower_bound } = solve(&game, aim, &Budget::unlimited()) else { panic!() };
    assert!(game.is_solved_by(&solution) && lower_bound < solution.len());
}

#[test]
fn limits_end_the_proof_with_its_bound() {
    let mut cramped = Budget::unlimited();
    cramped.memory = Memory::new(20_000);
    for (budget, limit) in [(cramped, Stop::Memory), (Budget::unlimited().within(Duration::ZERO), Stop::Time)]
    {
        let outcome = solve(&large_game(), Aim::OPTIMAL, &budget);
        assert!(matches!(outcome, Outcome::GaveUp { stop, lower_bound: 1.. } if stop == limit));
    }
}

/// A change that should not alter the searches must leave these counts alone.
#[test]
fn signature() {
    let expanded = |rules| {
        let (budget, mut rng) = (Budget::unlimited(), ChaCha8Rng::seed_from_u64(6));
        let heaps = [(Size::new(4, 5), "aaaabbbbccc#"), (Size::new(5, 4), "aaaaabbbbbsss*cccc")];
        for (size, gems) in heaps.repeat(4) {
            let game = heap(size, gems, rules, &mut rng);
            for method in [Method::Optimal, Method::Auto] {
                solve(&game, Aim { method, max_moves: 6 }, &budget);
            }
        }
        // These need 128 and 256 bits.
        for side in [9, 12] {
            let game = heap(Size::new(side, side), &"abcde".repeat(side * side / 5), rules, &mut rng);
            solve(&game, Aim { method: Method::Auto, max_moves: 3 }, &budget);
        }
        budget.expanded()
    };
    assert_eq!(RULE_SETS.map(expanded), [18_801, 8_370, 899]);
}
