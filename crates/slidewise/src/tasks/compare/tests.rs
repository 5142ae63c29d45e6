use strum::VariantArray;

use super::{Lineup, Run, heuristics::Informed};
use crate::{
    Algorithm::{self, *},
    Code, Engine, Game, Heuristic, Options, Status,
    game::with_rules,
    search::{Budget, Graph},
};

fn game(text: &str) -> Game {
    Game::read(text.as_bytes(), &Options::default()).unwrap()
}

fn runs(text: &str, algorithms: &[Algorithm]) -> Vec<Run> {
    let lineup = Lineup { algorithms: algorithms.into(), heuristics: Vec::new() };
    Engine::default().compare(&game(text), &lineup).unwrap().found.runs
}

const SMALL: [&str; 9] = [
    "4 1 3/0 2 5",
    "1 2/3 0",
    r#"{"board": "4 1 3/0 2 5", "metric": "slide"}"#,
    r#"{"board": "4 1 3/0 2 5", "goal": "first-row"}"#,
    r#"{"board": "ABA/B_A", "goal": "AAA/BB_"}"#,
    r#"{"board": "..B./AAB./.CC./....", "movement": "lanes", "target": "A", "exit": "right"}"#,
    r#"{"board": ".BB./.A../.A../....", "movement": "lanes", "target": "A", "exit": "top", "metric": "step"}"#,
    r#"{"board": "AB/C./..", "goal": "../../.A"}"#,
    r#"{"kind": "gems", "board": "..1./1.21/2.12"}"#,
];

#[test]
fn russell_and_norvig_s_board_has_their_figures() {
    let runs =
        runs(r#"{"board": "7 2 4/5 0 6/8 3 1", "goal": "blank-first"}"#, &[AStar, Bidirectional, Slidewise]);
    assert_eq!(
        Vec::from_iter(runs.iter().map(|run| run.estimate)),
        [Some(8), Some(18), Some(18), Some(0), None]
    );
    assert!(runs.iter().all(|run| run.length == Some(26)));
}

/// The start has the successors 12/30, by sliding left, and 02/13. The order of moves is U, D, L, R.
#[test]
fn the_counts_are_those_of_a_search_on_paper() {
    let counts = |run: &Run| (run.length, run.expanded, run.generated.unwrap(), run.most_held.unwrap());
    let found = runs("1 2/0 3", &[Bfs, Dfs, Iddfs, Bidirectional]);
    let wanted = [(Some(1), 2, 4, 4), (Some(11), 11, 22, 13), (Some(1), 1, 2, 3), (Some(1), 1, 2, 2)];
    assert_eq!(Vec::from_iter(found.iter().map(counts)), wanted);
    assert!(runs("1 2/0 3", &[Greedy, AStar, IdaStar]).iter().all(|run| counts(run) == (Some(1), 1, 2, 3)));
}

#[test]
fn every_search_agrees_with_ours() {
    for text in SMALL.into_iter().chain(["2 1/3 0"]) {
        let runs = runs(text, &[]);
        let ours = runs.last().unwrap();
        for run in &runs {
            assert_eq!(run.status, ours.status, "{text} {run:?}");
            assert!(
                run.length == ours.length
                    || (matches!(run.algorithm, Dfs | Greedy) && run.length > ours.length)
            );
        }
    }
}

fn count_admissible<R: Informed>(rules: &R) -> usize {
    let budget = &Budget::unlimited();
    let mut graph = Graph::new(rules.start().clone(), 0, budget).unwrap();
    graph.explore(usize::MAX, budget, |from, add| rules.children(from).try_for_each(add)).unwrap();
    let distances = graph.distances(|state| rules.is_goal(state), budget).unwrap();
    let admissible = Heuristic::VARIANTS.iter().filter_map(|&name| rules.heuristic(name)).inspect(|h| {
        assert!(
            graph.numbers().all(|state| distances.of(state).is_none_or(|far| h(graph.state(state)) <= far))
        );
    });
    admissible.count()
}

#[test]
fn no_heuristic_ever_says_too_much() {
    let counts = SMALL.map(|text| with_rules!(&game(text).family, rules => count_admissible(rules)));
    assert_eq!(counts, [3, 3, 3, 3, 1, 1, 1, 0, 0]);
    assert_eq!(with_rules!(&game("1 2 3 4/5 6 7 0").family, rules => count_admissible(rules)), 3);
    assert_eq!(runs("3 2 1/4 5 6/8 7 0", &[Greedy])[2].estimate, Some(6 + 2 * 3));
}

#[test]
fn a_search_that_passes_a_limit_says_so_and_the_others_go_on() {
    let lineup = Lineup { algorithms: vec![Bfs, IdaStar], heuristics: vec![Heuristic::Manhattan] };
    let reply = Engine::default().with_memory(1 << 20).compare(&game("8 6 7/2 5 4/3 0 1"), &lineup).unwrap();
    let endings = Vec::from_iter(reply.runs.iter().map(|run| (run.status, run.code, run.length)));
    assert_eq!(endings, [(Status::GaveUp, Some(Code::Memory), None), (Status::Solved, None, Some(31))]);
}
