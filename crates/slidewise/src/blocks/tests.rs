use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use super::{
    astar::{astar, bfida},
    heuristic::BlockHeuristic,
    meter::WorkMeter,
    model::Model,
    movegen::{AnySpace, Detail, with_space},
    relaxation::Relaxation,
    samples::*,
    *,
};
use crate::{
    error::Input,
    grid::{Cell, Direction::*, Size},
    rules::{EventLog, Rules},
    search::{
        Aim, Budget, Code, Control, Incumbent, Memory, Outcome, Progress, SearchResult, Stop, Unfinished,
        oracle, system_clock,
    },
    settings::{Method, Metric, Movement, Side},
};

/// Two and a half million positions, and 199 moves.
const LARGE: [&str; 2] = [".AABCC/.ABBCD/EFKKMD/GHKKMN/IJLLNN", "....../....../....../....KK/....KK"];

fn optimum(game: &BlockGame) -> Option<usize> {
    let outcome = solve(game, Aim::OPTIMAL, &Budget::unlimited());
    assert!(!matches!(&outcome, Outcome::Solved { solution, .. } if !game.is_solved_by(solution)));
    outcome.proved_length()
}

#[test]
fn every_search_agrees_with_plain_search() {
    let (budget, mut solvable) = (Budget::unlimited(), 0);
    for seed in 0..500 {
        let game = small(seed);
        let (length, model) = (oracle::shortest_length(&game), Model::new(&game));
        assert_eq!(optimum(&game), length, "seed {seed}");
        if model.obstruction().is_some() {
            continue;
        }
        let (any_space, incumbent) =
            (AnySpace::new(&model, Detail::Needed, &budget.memory).unwrap(), Incumbent::new(0, usize::MAX));
        let meter = &mut WorkMeter::new(&budget, Some(&incumbent));
        let heuristic = BlockHeuristic::with_pdbs(&model, 1000, meter).unwrap();
        let [best_first, bounded] = with_space!(&any_space, space => [
            astar(&model, space, &heuristic, u64::MAX, usize::MAX, meter),
            bfida(&model, space, &heuristic, 0..=usize::MAX, u64::MAX, meter),
        ]);
        for result in [best_first, bounded, Relaxation::new(&model).run(u64::MAX, usize::MAX, meter)] {
            match result.unwrap() {
                SearchResult::Shortest(moves) => {
                    assert!(game.is_solved_by(&moves) && Some(moves.len()) == length, "seed {seed}")
                }
                result => {
                    assert!(matches!(result, SearchResult::Exhausted) && length.is_none(), "seed {seed}")
                }
            }
        }
        if let Some(length @ 1..) = length {
            let within = |max_moves| solve(&game, Aim { max_moves, ..Aim::OPTIMAL }, &budget);
            assert_eq!(within(length).proved_length(), Some(length));
            assert_eq!(within(length - 1), Outcome::beyond(length - 1));
            assert_eq!(incumbent.lower_bound(), length);
            solvable += 1;
        }
    }
    assert!(solvable > 200);
}

#[test]
fn the_heuristic_with_pattern_databases_is_admissible() {
    let (budget, mut gained) = (Budget::unlimited(), 0);
    for seed in 0..3000 {
        let setup = scattered(Size::new(6, 6), 11, Movement::Lanes, &mut rng(seed));
        let goal_spec =
            GoalSpec::Exit { target: "0".into(), side: [Side::Right, Side::Top][seed as usize % 2] };
        let game = BlockGame::new(Setup { goal_spec, ..setup }).unwrap();
        let (model, meter) = (Model::new(&game), &mut WorkMeter::new(&budget, None));
        let Ok(AnySpace::One(space)) = AnySpace::new(&model, Detail::Every, &budget.memory) else { continue };
        let layers = bfs::by_distance(&*space, (space.pack(&model.start), 3000), &mut Vec::new(), meter);
        let Some(layers) = layers.unwrap().filter(|layers| !layers.is_empty()) else { continue };
        let (heuristic, mut slots) = (BlockHeuristic::with_pdbs(&model, 4000, meter).unwrap(), Vec::new());
        for (distance, key) in
            layers.iter().enumerate().flat_map(|(at, layer)| layer.keys().map(move |key| (at, key)))
        {
            space.unpack(key, &mut slots);
            assert!(heuristic.of(&slots) as usize <= distance, "seed {seed}");
        }
        gained += usize::from(
            heuristic.of(&model.start) > BlockHeuristic::new(&model, game.metric).of(&model.start),
        );
    }
    assert!(gained > 10, "{gained}");
}

#[test]
fn klotski_takes_its_published_lengths() {
    for (metric, length) in [(Metric::Piece, 81), (Metric::Slide, 90), (Metric::Step, 116)] {
        assert_eq!(optimum(&free(KLOTSKI, metric)), Some(length));
    }
}

#[test]
fn impossibility_is_explained_without_searching() {
    let loyd = ["ABCD/EFGH/IJKL/MON.", "ABCD/EFGH/IJKL/MNO."];
    let cases = [
        (rush("..BB../AA..CC/......"), Code::Blocked, "piece C can never leave the target's lane"),
        (rush("..B./AAB./...."), Code::Blocked, "piece B can never leave the target's lane"),
        (rush("A../A.."), Code::Blocked, "the lane of piece A does not lead to the right edge"),
        (free(["AA#../AA...", "...AA/...AA"], Metric::Step), Code::Blocked, "no way wide enough"),
        (free(loyd, Metric::Piece), Code::Parity, "swaps"),
    ];
    for (game, expected, words) in cases {
        let budget = Budget::unlimited();
        let outcome = solve(&game, Aim::OPTIMAL, &budget);
        assert!(
            matches!(&outcome, Outcome::Unsolvable { code, reason } if *code == expected && reason.contains(words)),
            "{outcome:?}"
        );
        assert_eq!(budget.expanded(), 0);
    }
    assert_eq!(optimum(&free(["ABC/DE.", "AB./DEC"], Metric::Step)), Some(1));
}

#[test]
fn a_shallow_puzzle_on_the_largest_board_is_proved() {
    for (movement, metric) in
        [(Movement::Free, Metric::Step), (Movement::Free, Metric::Piece), (Movement::Lanes, Metric::Slide)]
    {
        // A target at the left edge, and one-cell pieces on every other cell of every other row.
        let mut setup = Setup { size: Size::new(32, 32), movement, metric, ..rush_setup("A") };
        let square = |cell: Cell| match (cell.row, cell.column) {
            (2, 0 | 1) => Square::Piece("A".into()),
            (2, 2..=25) | (0, 0) => Square::Empty,
            (row, column) if row % 2 + column % 2 == 0 => Square::Piece(format!("{row}.{column}")),
            _ => Square::Empty,
        };
        setup.board = setup.size.cells().map(square).collect();
        for square in setup.board.iter().filter(|_| movement == Movement::Lanes) {
            if let Square::Piece(label) = square
                && label != "A"
            {
                setup.axes.insert(label.clone(), crate::settings::Axis::Vertical);
            }
        }
        let expected = match metric {
            Metric::Step => 31,
            Metric::Piece => 1,
            _ => 4,
        };
        assert_eq!(optimum(&BlockGame::new(setup).unwrap()), Some(expected));
    }
}

#[test]
fn fast_reports_ever_shorter_solutions() {
    let (game, lengths) = (free(LARGE, Metric::Piece), Arc::new(Mutex::new(Vec::new())));
    let heard = lengths.clone();
    let control = Control::default().on_progress(move |progress| {
        if let Progress::Improved { moves, .. } = progress {
            heard.lock().unwrap().push(moves.len());
        }
    });
    let budget = Budget::new(system_clock, None, Memory::new(usize::MAX), 1, control);
    let outcome = solve(&game, Aim { method: Method::Fast, ..Aim::OPTIMAL }, &budget);
    let Outcome::Solved { solution, lower_bound } = outcome else { panic!("{outcome:?}") };
    let lengths = lengths.lock().unwrap();
    assert!(game.is_solved_by(&solution) && lower_bound <= 199);
    assert!(lengths.is_sorted_by(|a, b| a > b) && lengths.last() == Some(&solution.len()));
}

#[test]
fn a_search_stops_at_the_memory_limit_with_its_bound() {
    let budget = Budget::new(system_clock, None, Memory::new(1 << 20), 2, Control::default());
    let outcome = solve(&free(LARGE, Metric::Piece), Aim::OPTIMAL, &budget);
    assert!(matches!(outcome, Outcome::GaveUp { stop: Stop::Memory, lower_bound: 10..199 }), "{outcome:?}");
    assert_eq!(budget.memory.available(), 1 << 20);
}

#[test]
fn illegal_moves_are_refused_with_their_cause() {
    let mut setup = free_setup(["AB-./C#.D", "...A/...."], Metric::Slide);
    setup.fixed.push("D".into());
    let game = BlockGame::new(setup).unwrap();
    let cases = [
        (0, vec![Right], "piece A cannot go right: piece B is in the way at row 1, column 2"),
        (0, vec![Up], "it would leave the board"),
        (1, vec![Right], "only pieces of the goal may cross the gate at row 1, column 3"),
        (1, vec![Down], "a wall is in the way at row 2, column 2"),
        (1, vec![Right, Down], "a move is one straight line in the slide metric"),
        (3, vec![Left], "piece D is fixed"),
    ];
    for (piece, path, cause) in cases {
        let mut position = game.start.clone();
        assert!(
            game.play(&mut position, &BlockMove { piece, path }, &mut EventLog::off())
                .unwrap_err()
                .to_string()
                .ends_with(cause)
        );
        assert_eq!(position, game.start);
    }
    assert_eq!(
        game.write_moves(&[BlockMove { piece: 1, path: vec![Right, Right, Down] }]).to_string(),
        "B:R2D"
    );
}

#[test]
fn errors_point_at_their_cell_and_valid_games_are_drawn_back() {
    let cases = [
        (rush_setup("AA./..B"), (Input::Puzzle, Some(Cell::new(1, 2)))),
        (rush_setup("AA../.BB./..B."), (Input::Puzzle, Some(Cell::new(1, 1)))),
        (rush_setup("BB./..."), (Input::Puzzle, None)),
        (free_setup(["AA./..#", ".../.AA"], Metric::Step), (Input::Goal, Some(Cell::new(1, 2)))),
        (free_setup(["AA./...", "..A/..A"], Metric::Step), (Input::Goal, Some(Cell::new(0, 2)))),
        (free_setup(["AA./...", ".../B.."], Metric::Step), (Input::Goal, Some(Cell::new(1, 0)))),
    ];
    for (setup, place) in cases {
        let error = BlockGame::new(setup).unwrap_err();
        assert_eq!((error.input(), error.cell()), place);
    }
    (0..100).map(small).for_each(|game| assert_eq!(BlockGame::new(game.setup()).as_ref(), Ok(&game)));
}

#[test]
fn the_census_agrees_with_plain_search() {
    let mut checked = 0;
    for game in (0..300).map(small) {
        let (counted, all) =
            (census(&game, &Budget::unlimited()).unwrap(), oracle::distances_from_start(&game));
        let distinct: HashSet<_> = all.keys().map(|position| game.state(position)).collect();
        assert_eq!(counted.states, distinct.len() as u64);
        if distinct.len() == all.len() && all.len() < 60 {
            // Equal pieces may bear each other's labels in the hardest position.
            let reached =
                |hardest| all.keys().find(|other| game.state(other) == game.state(&hardest)).unwrap().clone();
            oracle::assert_census(&game, &counted.map(reached));
            checked += 1;
        }
    }
    assert!(checked > 100);
}

#[test]
fn the_census_gives_the_published_counts_and_finds_idle_pieces() {
    let budget = Budget::unlimited().with_threads(2);
    let klotski = census(&free(KLOTSKI, Metric::Piece), &budget).unwrap();
    assert_eq!((klotski.states, klotski.distance, klotski.idle.unwrap().len()), (25_955, Some(81), 0));
    assert_eq!(census(&rush("AAB./..B./..../CC.."), &budget).unwrap().idle.unwrap(), ["C"]);
    let aimless =
        BlockGame::new(Setup { goal_spec: GoalSpec::Nothing, ..free_setup(LARGE, Metric::Step) }).unwrap();
    let counted = census(&aimless, &budget).unwrap();
    assert_eq!((counted.states, counted.histogram.len()), (2_613_742, 0));
    let small = Budget::new(system_clock, None, Memory::new(1 << 20), 1, Control::default());
    assert!(matches!(
        census(&aimless, &small),
        Err(Unfinished::Stopped { stop: Stop::Memory, states: 1000.., .. })
    ));
}

/// A change that should not alter the searches must leave these counts alone.
#[test]
fn signature() {
    let expanded = |movement, size: Size, pieces| {
        let budget = Budget::unlimited();
        for seed in 0..24 {
            let goal_spec =
                GoalSpec::Exit { target: "0".into(), side: [Side::Right, Side::Top][seed as usize % 2] };
            let game =
                BlockGame::new(Setup { goal_spec, ..scattered(size, pieces, movement, &mut rng(seed)) })
                    .unwrap();
            let (model, meter) = (Model::new(&game), &mut WorkMeter::new(&budget, None));
            if game.is_goal(&game.start) || model.obstruction().is_some() {
                continue;
            }
            // Larger boards get only a fixed amount of each search.
            if size.area() <= 36 {
                solve(&game, Aim::OPTIMAL, &budget);
            }
            Relaxation::new(&model).run(1 << 15, usize::MAX, meter).unwrap();
            let any_space = AnySpace::new(&model, Detail::Needed, &budget.memory).unwrap();
            let mut anytime_search = anytime::anytime_search(&model, &any_space, usize::MAX);
            (0..2).for_each(|_| anytime_search.round(meter, &Incumbent::new(0, usize::MAX)).unwrap());
        }
        budget.expanded()
    };
    let lanes =
        [(6, 13), (10, 34)].map(|(side, pieces)| expanded(Movement::Lanes, Size::new(side, side), pieces));
    let free =
        [(4, 11), (7, 22)].map(|(side, pieces)| expanded(Movement::Free, Size::new(side, side + 1), pieces));
    assert_eq!((lanes, free), ([66_552, 48_676], [314_493, 1_176_730]));
}
