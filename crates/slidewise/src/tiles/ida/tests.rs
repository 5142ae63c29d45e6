use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{plain::IncrementalHeuristic, *};
use crate::{
    grid::Size,
    rules::{EventLog as Events, Rules},
    search::{Code, Control, Memory, Stop, oracle, system_clock},
    tiles::{Layout, TableShape, Tile, TileBoard, TileGame},
};

const QUICK: u64 = 150_000_000;

/// A solved game with its blank on this cell.
fn solved(size: Size, blank_home: usize, metric: Metric) -> TileGame {
    let mut goal: Vec<Tile> = (1..size.area() as Tile).collect();
    goal.insert(blank_home, 0);
    TileGame::numbered(size, goal.clone(), &goal, metric).unwrap()
}

fn shuffled(game: &TileGame, moves: usize, random: &mut ChaCha8Rng) -> TileGame {
    let mut board = game.start.clone();
    for _ in 0..moves {
        let next = *game.legal_moves(&board).collect::<Vec<_>>().choose(random).unwrap();
        game.play(&mut board, &next, &mut Events::off()).unwrap();
    }
    game.restarted(board)
}

/// With no memory, no table is ever built.
fn no_tables() -> Tables {
    Tables::new(None, Memory::new(0))
}

fn length_on(game: &TileGame, tables: &Tables, budget: &Budget) -> usize {
    match solve(&Scramble::of(game).unwrap(), game.metric, usize::MAX, tables, budget) {
        Outcome::Solved { solution, lower_bound } => {
            assert!(game.is_solved_by(&solution), "{game:?}");
            assert_eq!(solution.len(), lower_bound);
            lower_bound
        }
        other => panic!("{other:?}"),
    }
}

fn length(game: &TileGame, tables: &Tables) -> usize {
    length_on(game, tables, &Budget::unlimited())
}

fn shape_of(game: &TileGame) -> TableShape {
    TableShape::of(game.size, Scramble::of(game).unwrap().blank_home(), game.metric).unwrap().0
}

fn sorted_distances(game: &TileGame) -> Vec<(TileBoard, usize)> {
    let mut distances: Vec<_> = oracle::distances_from_start(game).into_iter().collect();
    distances.sort_by(|a, b| a.0.tiles.cmp(&b.0.tiles));
    distances
}

#[test]
fn every_solvable_eight_puzzle_equals_breadth_first_search() {
    let (game, tables) =
        (solved(Size::new(3, 3), 8, Metric::Step), Tables::new(None, Memory::new(usize::MAX)));
    let distances = sorted_distances(&game);
    assert_eq!(distances.len(), 181_440);
    for (board, distance) in distances {
        assert_eq!(length(&game.restarted(board), &tables), distance);
    }
}

#[test]
fn linear_conflicts_are_admissible() {
    let game = solved(Size::new(3, 3), 8, Metric::Step);
    for (board, distance) in sorted_distances(&game) {
        let scramble = Scramble::of(&game.restarted(board)).unwrap();
        assert!(LinearConflicts::new(&scramble).value(None) <= distance);
    }
    let trap = game.restarted(TileBoard { tiles: vec![3, 8, 1, 6, 5, 4, 0, 2, 7], blank: game.size.cell(6) });
    assert_eq!(length(&trap, &no_tables()), 26);
}

#[test]
fn every_plan_equals_breadth_first_search_on_small_boards() {
    for metric in [Metric::Step, Metric::Slide] {
        for (rows, columns, blank_home) in
            [(1, 4, 2), (2, 2, 1), (2, 3, 4), (3, 2, 0), (2, 4, 1), (3, 3, 5), (3, 3, 4)]
        {
            let game = solved(Size::new(rows, columns), blank_home, metric);
            let distances = sorted_distances(&game);
            let planned =
                (rows > 1).then(|| Tables::at_each_plan(shape_of(&game), QUICK)).into_iter().flatten();
            for tables in planned.chain([no_tables()]) {
                for (board, distance) in distances.iter().step_by(distances.len().div_ceil(60)) {
                    assert_eq!(length(&game.restarted(board.clone()), &tables), *distance, "{game:?}");
                }
            }
        }
    }
}

#[test]
fn every_plan_equals_the_plain_search_on_larger_boards() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (metric, moves) in [(Metric::Step, 90), (Metric::Slide, 18)] {
        for (rows, columns) in [(3, 4), (2, 7), (4, 4), (4, 4), (5, 3), (4, 5), (5, 5), (8, 3)] {
            let game = solved(Size::new(rows, columns), random.random_range(0..rows * columns), metric);
            let games: Vec<_> = (0..6).map(|_| shuffled(&game, moves, &mut random)).collect();
            let lengths = |tables: &Tables| games.iter().map(|game| length(game, tables)).collect::<Vec<_>>();
            let (expected, shape) = (lengths(&no_tables()), shape_of(&game));
            for tables in Tables::at_each_plan(shape, QUICK)
                .chain((metric == Metric::Step).then(|| Tables::in_groups_of(shape, &[4])))
            {
                assert_eq!(lengths(&tables), expected, "{game:?}");
            }
        }
    }
}

fn korf_first() -> TileGame {
    let (size, tiles) = (Size::new(4, 4), vec![14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3]);
    TileGame::numbered(size, tiles, &Layout::BlankFirst.tiles(size), Metric::Step).unwrap()
}

#[test]
fn two_threads_find_the_same_length() {
    let budget = Budget::unlimited().with_threads(2);
    assert_eq!(length_on(&korf_first(), &Tables::new(None, Memory::new(usize::MAX)), &budget), 57);
}

#[test]
fn views_chosen_by_sampling_prove_the_same_lengths_in_fewer_nodes() {
    let (game, mut random) = (solved(Size::new(4, 4), 15, Metric::Step), ChaCha8Rng::seed_from_u64(3));
    let games: Vec<_> = (0..8).map(|_| shuffled(&game, 2000, &mut random)).collect();
    // The search starts with the views that come first, and only sampling brings in the others.
    let [fixed, sampled] = [&[4][..], &[4, 5, 6]].map(|sizes| {
        let (tables, budget) = (Tables::in_groups_of(shape_of(&game), sizes), Budget::unlimited());
        (games.iter().map(|game| length_on(game, &tables, &budget)).collect::<Vec<_>>(), budget.expanded())
    });
    assert_eq!(sampled.0, fixed.0);
    assert!(sampled.1 < fixed.1, "{} nodes against {}", sampled.1, fixed.1);
}

#[test]
fn max_moves_is_exact() {
    let (start, tables) = (Scramble::of(&korf_first()).unwrap(), Tables::new(None, Memory::new(usize::MAX)));
    let within = |max_moves| solve(&start, Metric::Step, max_moves, &tables, &Budget::unlimited());
    assert_eq!(within(57).proved_length(), Some(57));
    assert!(matches!(within(56), Outcome::Unsolvable { code: Code::MaxMoves, .. }));
}

#[test]
fn a_cancelled_search_gives_a_true_lower_bound() {
    let control = Control::default();
    control.cancel();
    let budget = Budget::new(system_clock, None, Memory::new(usize::MAX), 1, control);
    let outcome =
        solve(&Scramble::of(&korf_first()).unwrap(), Metric::Step, usize::MAX, &no_tables(), &budget);
    assert!(
        matches!(outcome, Outcome::GaveUp { stop: Stop::Cancelled, lower_bound: 41..=57 }),
        "{outcome:?}"
    );
}

#[test]
#[cfg(feature = "cache")]
fn a_file_that_is_spoilt_after_it_was_mapped_is_noticed() {
    let (folder, game) = (tempfile::tempdir().unwrap(), korf_first());
    let (budget, start) = (Budget::unlimited(), Scramble::of(&game).unwrap());
    let tables = Tables::new(Some(folder.path().into()), Memory::new(20 << 20));
    let files = tables.build(shape_of(&game), &budget).unwrap().unwrap();
    let file = files.iter().find(|file| !file.name.contains("duplicates")).unwrap();
    let sound = std::fs::read(&file.path).unwrap();
    // Overwritten in place, and cut short.
    for length in [sound.len(), 100] {
        let tables = Tables::new(Some(folder.path().into()), Memory::new(20 << 20));
        tables.preload(&game, &budget);
        let held = tables.supply(&start, Metric::Step).unwrap().held().unwrap();
        let mut writer = std::fs::File::options().write(true).open(&file.path).unwrap();
        writer.set_modified(std::time::UNIX_EPOCH).unwrap();
        assert!(held.are_intact(), "a new date alone is no harm");
        std::io::Write::write_all(&mut writer, &vec![0x55; length]).unwrap();
        // Windows does not let a mapped file shrink.
        let _ = writer.set_len(length as u64);
        assert!(!held.are_intact());
        drop(held);
        assert_eq!(length_on(&game, &tables, &budget), 57);
        assert!(std::fs::read(&file.path).unwrap() == sound);
    }
}

/// A change that should not alter the search must leave this count alone.
#[test]
fn signature() {
    let (tables, budget) = (Tables::new(None, Memory::new(usize::MAX)), Budget::unlimited());
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for (size, metric, moves) in [
        (Size::new(4, 4), Metric::Step, 2000),
        (Size::new(4, 3), Metric::Slide, 500),
        (Size::new(5, 5), Metric::Step, 150),
    ] {
        for _ in 0..8 {
            length_on(
                &shuffled(&solved(size, size.area() - 1, metric), moves, &mut random),
                &tables,
                &budget,
            );
        }
    }
    assert_eq!(budget.expanded(), 2_887_698);
}
