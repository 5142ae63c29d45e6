//! Every method and `check`, over every small shape with random goals.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{BLANK, Game, Goal, Layout, Move, Rule, Solvability, Tables, Tile, check, solve, teach};
use crate::{
    grid::Size,
    puzzle::{Method, Metric, Puzzle},
    rules::{Record, Rules},
    search::{Aim, Budget, Code, Memory, Outcome, Verdict, oracle},
    text,
};

fn shapes() -> impl Iterator<Item = Size> {
    (1..=6).flat_map(|rows| (1..=6).map(move |columns| Size::new(rows, columns)))
}

/// A board and a goal, both shuffled. Often some labels are equal, or some of the goal's cells are open.
fn random_game(size: Size, rng: &mut ChaCha8Rng) -> Game {
    let most = size.area() as Tile - 1;
    let kinds = if rng.random_bool(0.5) { most } else { rng.random_range(most.min(1)..=most) };
    let label = |tile: Tile| if tile <= kinds { tile } else { rng.random_range(1..=kinds) };
    let mut tiles: Vec<Tile> = (0..=most).map(label).collect();
    tiles.shuffle(rng);
    let open = [0.0, 0.0, 0.2, 0.6][rng.random_range(0..4)];
    let pattern = tiles.iter().map(|&tile| (!rng.random_bool(open)).then_some(tile)).collect();
    tiles.shuffle(rng);
    let labels = (0..=kinds).map(|label| label.to_string()).collect();
    let metric = if rng.random() { Metric::Step } else { Metric::Slide };
    Game::new(size, labels, tiles, Goal::Pattern(pattern), metric).unwrap()
}

fn random_games(each: usize, fits: impl Fn(&Size) -> bool) -> Vec<Game> {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let sizes = shapes().filter(fits).flat_map(|size| std::iter::repeat_n(size, each));
    sizes.map(|size| random_game(size, &mut rng)).collect()
}

fn game(board: &str, goal: &str) -> Game {
    let json = serde_json::json!({ "kind": "tiles", "board": board, "goal": goal });
    match text::read(&Puzzle::parse(&json.to_string()).unwrap()).unwrap().game {
        crate::game::Game::Tiles(game) => game,
        _ => unreachable!(),
    }
}

fn is_solvable(game: &Game) -> bool {
    match check(game, &Budget::unlimited()) {
        Solvability::Solvable { .. } => true,
        Solvability::Unsolvable { .. } => false,
        Solvability::Unknown(stop) => panic!("stopped by {stop:?}"),
    }
}

fn human(game: &Game) -> Option<Vec<Move>> {
    match teach(game, &Budget::unlimited()) {
        Verdict::Solved { solution: (moves, _), .. } => Some(moves),
        _ => None,
    }
}

#[test]
fn check_agrees_with_a_plain_search() {
    for game in random_games(60, |size| size.area() <= 6) {
        assert_eq!(is_solvable(&game), oracle::shortest_length(&game).is_some(), "{game:?}");
    }
}

#[test]
fn the_named_swap_mends_every_wrong_parity() {
    let mut mended = 0;
    for mut game in random_games(30, |size| !size.is_corridor()) {
        if let Solvability::Unsolvable { swap, parity, .. } = check(&game, &Budget::unlimited()) {
            let (parity, [a, b]) = (parity.unwrap(), swap.unwrap().map(|cell| game.size.index(cell)));
            let rows = if game.size.columns % 2 == 0 { parity.blank_rows as u64 } else { 0 };
            assert_eq!((parity.inversions + parity.goal_inversions + rows) % 2, 1, "{game:?}");
            assert!(game.start.tiles[a] != BLANK && game.start.tiles[b] != BLANK);
            game.start.tiles.swap(a, b);
            assert!(game.is_solved_by(&human(&game).unwrap()), "{game:?}");
            mended += 1;
        }
    }
    assert!(mended > 50);
}

#[test]
fn the_argument_gives_the_counts_and_the_swap() {
    let loyd = game("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "standard");
    let Solvability::Unsolvable { code, reason, .. } = check(&loyd, &Budget::unlimited()) else { panic!() };
    assert_eq!(code, Code::Parity);
    assert!(reason.starts_with("the board has 1 inversion "), "{reason}");
    assert!(reason.contains("Swapping 15 (row 4, column 2) with 14 (row 4, column 3)"), "{reason}");
    let Solvability::Solvable { parity, .. } =
        check(&game("8 0 3/2 1 4/7 6 5", "snail"), &Budget::unlimited())
    else {
        panic!()
    };
    assert_eq!(
        parity.map(|parity| (parity.inversions, parity.goal_inversions, parity.blank_rows)),
        Some((13, 7, 1))
    );
}

#[test]
fn the_human_method_solves_all_that_can_be_solved() {
    let mut rules = std::collections::BTreeSet::new();
    for game in random_games(40, |_| true) {
        let Verdict::Solved { solution: (moves, lesson), lower_bound } = teach(&game, &Budget::unlimited())
        else {
            assert!(!is_solvable(&game), "{game:?}");
            continue;
        };
        assert!(game.is_solved_by(&moves) && lower_bound <= moves.len(), "{game:?}");
        assert_eq!(lesson.passages(&game).map(|passage| passage.length).sum::<usize>(), moves.len());
        rules.extend(lesson.passages(&game).map(|passage| passage.rule));
    }
    assert_eq!(rules.len(), Rule::NAMES.len());
}

#[test]
fn no_stage_disturbs_a_tile_that_is_done() {
    for game in random_games(20, |_| true) {
        let Verdict::Solved { solution: (moves, lesson), .. } = teach(&game, &Budget::unlimited()) else {
            continue;
        };
        let (mut board, mut moves, mut taken) = (game.start.clone(), moves.iter(), Vec::new());
        for passage in lesson.passages(&game) {
            let labels = game.labels(&board);
            let mut done = taken.iter().filter(|&&tile| Some(tile) != passage.tile);
            assert!(done.all(|&(label, home)| labels[game.size.index(home)] == label), "{game:?}");
            taken.extend(passage.tile);
            for next in moves.by_ref().take(passage.length) {
                game.play(&mut board, next, &mut Record::off()).unwrap();
            }
        }
    }
}

#[test]
fn the_usual_numbers_make_a_magic_square_on_every_side_but_two_and_from_either_parity() {
    for side in 1..=14 {
        let size = Size::new(side, side);
        let numbers: Vec<u64> = (0..size.area() as u64).collect();
        let labels: Vec<String> = numbers.iter().map(u64::to_string).collect();
        for swapped in [0, 1.min(side - 1)] {
            let mut tiles = Layout::Standard.tiles(size);
            tiles.swap(0, swapped);
            let game =
                Game::new(size, labels.clone(), tiles, Goal::Magic(numbers.clone()), Metric::Step).unwrap();
            assert_eq!(
                human(&game).map(|moves| game.is_solved_by(&moves)),
                (side != 2).then_some(true),
                "{side}"
            );
        }
    }
}

#[test]
fn numbers_that_make_no_magic_square_are_refused_with_the_cause() {
    for (board, expected) in [("1 2 3/4 5 6/7 9 0", Code::Blocked), ("1 2 3/4 5 6/7 11 0", Code::Exhausted)] {
        let verdict = check(&game(board, "magic"), &Budget::unlimited());
        assert!(matches!(verdict, Solvability::Unsolvable { code, .. } if code == expected), "{board}");
    }
}
