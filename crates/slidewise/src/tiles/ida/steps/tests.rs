use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    both_ends::{Meeting, Split},
    *,
};
use crate::{
    grid::{Direction, Size},
    search::{BloomFilter, Budget, Memory},
    settings::Metric,
    tiles::{
        TableShape, Tables, TileMove,
        ida::{self, space::IdaSpace, traversal::Traversal},
        pdb::Databases,
    },
};

/// Whether the tiles can go these ways, and are then at home.
fn solves(scramble: &Scramble, directions: impl IntoIterator<Item = Direction>) -> bool {
    let mut board = scramble.clone();
    directions.into_iter().all(|direction| step(&mut board, direction)) && board.homes.is_sorted()
}

fn step(board: &mut Scramble, direction: Direction) -> bool {
    let Some(cell) = board.size.step(board.size.cell(board.blank), direction.opposite()) else {
        return false;
    };
    let cell = board.size.index(cell);
    board.homes.swap(std::mem::replace(&mut board.blank, cell), cell);
    true
}

/// Its blank's home is where the tables have it, so the search needs no turning.
fn scrambled(shape: TableShape, moves: usize, random: &mut ChaCha8Rng) -> Scramble {
    let homes = (0..shape.size.area() as u32).collect();
    let mut board = Scramble { size: shape.size, homes, blank: shape.blank_home };
    for _ in 0..moves {
        step(&mut board, Direction::ALL[random.random_range(0..4)]);
    }
    board
}

fn shape(rows: usize, columns: usize, blank_home: usize) -> TableShape {
    TableShape::of(Size::new(rows, columns), blank_home, Metric::Step).unwrap().0
}

/// By the search without tables.
fn optimum(scramble: &Scramble) -> usize {
    let none = Tables::new(None, Memory::new(0));
    ida::solve(scramble, Metric::Step, usize::MAX, &none, &Budget::unlimited()).proved_length().unwrap()
}

fn with_search<R>(scramble: &Scramble, tables: &Tables, work: impl FnOnce(StepSearch) -> R) -> R {
    let held = tables.supply(scramble, Metric::Step).unwrap().held().unwrap();
    let Databases::Partitions(to_goal) = &held.to_goal.databases else { panic!("step tables") };
    let step = |&letter: &u8| TileMove { direction: Direction::ALL[usize::from(letter)], count: 1 };
    let notate = |letters: &[u8]| letters.iter().map(step).collect();
    work(StepSearch::new(scramble, held.automaton(), to_goal, held.to_start(), &notate))
}

/// The iteration must find a solution of the optimal length, and none that is two moves shorter.
fn check(scramble: &Scramble, optimum: usize, iterate: impl Fn(usize, &mut Deepening) -> Result<(), Halt>) {
    let budget = Budget::unlimited();
    let found = |length| {
        let mut ida = Deepening::new(scramble, usize::MAX, &budget);
        iterate(length, &mut ida).unwrap();
        let crate::search::Verdict::Solved { solution, .. } = ida.incumbent.into_outcome(None) else {
            return None;
        };
        assert!(solves(scramble, solution.iter().map(|step| step.direction)), "{scramble:?}");
        Some(solution.len())
    };
    assert_eq!([found(optimum - 2), found(optimum)], [None, Some(optimum)], "{scramble:?}");
}

fn check_each_end_and_form(scramble: &Scramble, tables: &Tables) {
    let optimum = optimum(scramble);
    with_search(scramble, tables, |mut search| {
        assert_eq!(search.headings.len(), 2);
        let cache = &*search.headings[0].partitions.entries(0);
        for (better, views) in [(0, 2), (1, 2), (0, 4), (1, 4)] {
            search.better = better;
            search.headings[better].choose_views(views, optimum, 32, &Budget::unlimited()).unwrap();
            let heading = &search.headings[better];
            check(scramble, optimum, |length, ida| {
                search.one_way(Packed::<16>::new(&heading.views), length, ida)
            });
            check(scramble, optimum, |length, ida| {
                search.one_way(Unpacked::<4>::one_way(heading, cache), length, ida)
            });
        }
    });
}

#[test]
fn either_end_and_either_form_finds_the_optimum() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for shape in
        [shape(4, 3, 0), shape(6, 2, 3), shape(4, 4, 0), shape(4, 4, 1), shape(4, 4, 5), shape(5, 3, 7)]
    {
        let tables = Tables::in_groups_of(shape, &[4, 5]);
        (0..6).for_each(|_| check_each_end_and_form(&scrambled(shape, 250, &mut random), &tables));
    }
}

#[test]
fn the_two_ends_meet_at_any_border_and_with_any_filter() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for shape in [shape(4, 3, 4), shape(4, 4, 0), shape(4, 4, 5)] {
        let tables = Tables::in_groups_of(shape, &[4]);
        for scramble in Vec::from_iter((0..6).map(|_| scrambled(shape, 150, &mut random))) {
            let optimum = optimum(&scramble);
            with_search(&scramble, &tables, |search| {
                let cache = &*search.headings[0].partitions.entries(0);
                for (most_waste, nodes, bytes) in
                    itertools::iproduct!([-9, -1, 0, 1, 9], [[0, 1], [1, 0]], [8, 1 << 19])
                {
                    check(&scramble, optimum, |length, ida| {
                        let filter = BloomFilter::new(bytes, &ida.meter.budget.memory)?;
                        let meeting = Meeting { split: Split { most_waste, nodes }, filter };
                        BothEnds::new(&search.headings, cache, length).unwrap().iterate(
                            meeting,
                            search.notate,
                            ida,
                        )
                    });
                }
            });
        }
    }
}

fn nodes<S: IdaSpace>(space: &S, length: usize) -> u64 {
    let visit = |_: &mut Vec<S::Node>| ControlFlow::Continue(());
    Traversal::unmetered(length).walk(space, space.roots(length), visit).unwrap().nodes()
}

#[test]
fn a_sample_comes_near_the_size_of_the_tree() {
    let (shape, mut random) = (shape(4, 4, 0), ChaCha8Rng::seed_from_u64(3));
    let tables = Tables::in_groups_of(shape, &[4]);
    for scramble in Vec::from_iter((0..4).map(|_| scrambled(shape, 3000, &mut random))) {
        with_search(&scramble, &tables, |search| {
            let (heading, length) = (&search.headings[0], search.lower_bound() + 8);
            let space = StepSpace::new(heading, Packed::<8>::new(&heading.views));
            let (estimate, nodes) =
                (tree_size(&space, length, 300, &Budget::unlimited()).unwrap(), nodes(&space, length));
            assert!(nodes > 5000 && estimate.abs_diff(nodes) < nodes / 3, "{estimate} for {nodes}");
        });
    }
}

#[test]
fn a_puzzle_that_is_its_own_mirror_image_is_searched_on_one_side_only() {
    let shape = shape(4, 4, 0);
    let tables = Tables::in_groups_of(shape, &[4, 5]);
    // Each pair of tiles changes places across the diagonal.
    for pairs in [[(1, 4), (2, 8)], [(6, 9), (3, 12)], [(7, 13), (11, 14)]] {
        let mut scramble = Scramble { size: shape.size, homes: (0..16).collect(), blank: 0 };
        pairs.into_iter().for_each(|(first, second)| scramble.homes.swap(first, second));
        check_each_end_and_form(&scramble, &tables);
        with_search(&scramble, &tables, |mut search| {
            let length = search.lower_bound() + 6;
            let size =
                |heading: &Heading| nodes(&StepSpace::new(heading, Packed::<8>::new(&heading.views)), length);
            let half = size(&search.headings[0]);
            search.headings[0].mirrored_first_cells = 0;
            assert!(size(&search.headings[0]) > half * 3 / 2);
        });
    }
}
