use rand::Rng;

use super::*;
use crate::{
    blocks::{
        BlockGame, GoalSpec, Setup,
        samples::{KLOTSKI, free, rng, scattered},
        solve,
    },
    grid::Size,
    rules::Rules,
    search::{Aim, Budget, Control, Memory, system_clock},
    settings::{Metric, Movement, Side},
};

/// The steps of the first run, within so many attempts.
fn explore(majors: &Majors, attempts: usize, threads: usize) -> Option<Vec<Step>> {
    let budget = Budget::unlimited().with_threads(threads);
    let exploration = Exploration::new(majors, 1, &budget.memory).unwrap();
    exploration.run(majors, attempts, &WorkMeter::new(&budget, None)).unwrap()
}

fn solves(majors: &Majors, steps: &[Step]) -> bool {
    majors.grid.model.game.is_solved_by(&majors.grid.moves(steps).collect::<Vec<_>>())
}

#[test]
fn walks_and_shortcuts_obey_the_plain_rules_with_any_shapes_gates_and_metric() {
    let mut solved = 0;
    for seed in 0..1500 {
        let rng = &mut rng(seed);
        let size = Size::new(rng.random_range(3..12), rng.random_range(3..12));
        let mut setup = scattered(size, size.area() / rng.random_range(2..5), Movement::Free, rng);
        if seed % 2 == 0 {
            setup = Setup { goal_spec: GoalSpec::Exit { target: "0".into(), side: Side::Top }, ..setup };
        }
        let game = BlockGame::new(setup).unwrap();
        let model = Model::new(&game);
        if game.is_goal(&game.start) || model.obstruction().is_some() {
            continue;
        }
        let Some(majors) = Majors::new(Grid::new(&model)) else { continue };
        let Some(mut steps) = explore(&majors, 40, 1 + seed as usize % 3) else { continue };
        assert!(solves(&majors, &steps), "seed {seed}");
        needless::drop_needless(&majors, &mut steps);
        assert!(solves(&majors, &steps), "seed {seed}");
        shortcuts::shorten(&majors, &mut steps, 2, &mut WorkMeter::new(&Budget::unlimited(), None)).unwrap();
        assert!(solves(&majors, &steps), "seed {seed}");
        solved += 1;
    }
    assert!(solved > 300, "{solved}");
}

#[test]
fn a_small_puzzle_is_shortened_to_its_optimum() {
    let game = free(["AABC/AADE/FGHI/JK..", "..../..../..AA/..AA"], Metric::Piece);
    let (model, budget, incumbent) = (Model::new(&game), Budget::unlimited(), Incumbent::new(0, usize::MAX));
    let (mut search, meter) = (SubgoalSearch::new(&model).unwrap(), &mut WorkMeter::new(&budget, None));
    while search.best.is_none() {
        search.round(meter, &incumbent).unwrap();
    }
    let (mut best, _) = search.best.unwrap();
    while best.width <= 256 {
        best.shorten(&search.majors, meter, &incumbent).unwrap();
    }
    assert_eq!(incumbent.length(), Some(solve(&game, Aim::OPTIMAL, &budget).proved_length().unwrap()));
}

#[test]
fn a_crowd_of_equal_pieces_makes_way_through_a_gate() {
    let board = [
        "...........",
        "...........",
        "...........",
        "####---####",
        "aabbccddee0",
        "aabbccddee1",
        "ffgghhiijj2",
        "ffgghhiijj3",
        "kkllmmnnoo4",
        "kkllmmnnoo5",
        "ppqq.A.rrss",
        "ppqqAAArrss",
        "BCDE.A.FGHI",
        "JKLMN.OPQRS",
    ];
    let goal = format!(".....A...../....AAA..../.....A.....{}", "/...........".repeat(11));
    let game = free([&board.join("/"), &goal], Metric::Piece);
    let model = Model::new(&game);
    let majors = Majors::new(Grid::new(&model)).unwrap();
    let mut steps = explore(&majors, 5000, 1).unwrap();
    let first = steps.len();
    for width in [2, 2, 2, 4, 8] {
        shortcuts::shorten(&majors, &mut steps, width, &mut WorkMeter::new(&Budget::unlimited(), None))
            .unwrap();
    }
    assert!(solves(&majors, &steps) && steps.len() * 4 < first, "{first} steps became {}", steps.len());
}

#[test]
fn a_solution_survives_a_pass_that_is_cut_short() {
    let game = free(["AABC/AADE/FGHH/IJKL/M..N", KLOTSKI[1]], Metric::Slide);
    let model = Model::new(&game);
    let majors = Majors::new(Grid::new(&model)).unwrap();
    let found = explore(&majors, 5000, 1).unwrap();
    for (deadline, memory, stop) in
        [(Some(Duration::ZERO), usize::MAX, Stop::Time), (None, 1000, Stop::Memory)]
    {
        let (budget, mut steps) =
            (Budget::new(system_clock, deadline, Memory::new(memory), 1, Control::default()), found.clone());
        assert_eq!(
            shortcuts::shorten(&majors, &mut steps, 64, &mut WorkMeter::new(&budget, None)),
            Err(stop)
        );
        assert!(solves(&majors, &steps));
    }
}
