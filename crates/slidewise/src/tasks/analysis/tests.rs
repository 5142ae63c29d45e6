use super::*;
use crate::{Code, Engine, Game, Notation, Puzzle, Script, Status};

const SMALL: [&str; 7] = [
    r#"{"board": "4 1 2/5 0 3"}"#,
    r#"{"board": "2 1 3/4 5 0"}"#,
    r#"{"board": "4 1 2/5 0 3", "metric": "slide", "max_moves": 5}"#,
    r#"{"board": "....../...B../AA.B../....../...CC./......"}"#,
    r#"{"kind": "gems", "board": ".b../abab/"}"#,
    r#"{"kind": "gems", "board": ".ab../baabb", "rules": "panel"}"#,
    r#"{"kind": "gems", "board": "..a../aabab/bbaba", "max_moves": 2}"#,
];

fn small() -> impl Iterator<Item = Game> {
    SMALL.into_iter().map(|text| Puzzle::new(text).game().unwrap())
}

fn effects(ratings: &[Rating]) -> Vec<(&str, Effect)> {
    let mut effects: Vec<_> = ratings.iter().map(|rating| (rating.token.as_str(), rating.effect)).collect();
    effects.sort();
    effects
}

#[test]
fn the_hardest_position_is_a_puzzle_of_its_length() {
    let others = [
        r#"{"board": "1 2 3/4 5 0", "goal": "blank-first", "metric": "slide"}"#,
        r#"{"board": "AB./C..", "goal": "..A/B..", "match": "shape", "metric": "step", "fixed": ["C"]}"#,
        r#"{"board": "..B./AAB./....", "target": "B", "exit": "bottom"}"#,
        r#"{"board": "g..../rr2gg", "rules": "quest"}"#,
    ];
    let engine = Engine::default();
    for game in small().chain(others.map(|text| Puzzle::new(text).game().unwrap())) {
        let Some(hardest) = engine.analyze(&game).unwrap().found.hardest else { continue };
        assert_eq!(engine.solve(&hardest.puzzle.unwrap()).unwrap().length, Some(hardest.distance), "{game}");
    }
    let on_gate = Puzzle::new(r#"{"board": "-A./###", "goal": "..A/...", "metric": "step"}"#).game().unwrap();
    assert_eq!(engine.analyze(&on_gate).unwrap().found.hardest.unwrap().puzzle, None);
}

#[test]
fn hints_by_search_agree_with_the_census() {
    let (engine, mut seen) = (Engine::default(), Vec::new());
    for game in small() {
        let (listed, searched) = (engine.analyze(&game).unwrap(), engine.hints(&game).unwrap());
        assert_eq!((listed.status, effects(&listed.hints)), (searched.status, effects(&searched.hints)));
        if game.max_moves.is_none() {
            assert_eq!((listed.distance, &listed.hints), (searched.distance, &searched.hints));
        }
        seen.extend(searched.hints.iter().map(|hint| hint.effect));
    }
    assert!(
        [Effect::Gains, Effect::Wastes, Effect::Loses, Effect::Lost]
            .iter()
            .all(|effect| seen.contains(effect))
    );
}

#[test]
fn a_review_rates_each_move_as_the_hints_before_it_did() {
    let engine = Engine::default();
    for (game, stride) in small().flat_map(|game| [(game.clone(), 0), (game.clone(), 1), (game, 5)]) {
        let (mut now, mut moves, mut chosen) = (game.clone(), Vec::new(), Vec::new());
        for turn in 1..7 {
            let hints = engine.hints(&now).unwrap().found.hints;
            let Some(hint) = hints.get(turn * stride % hints.len().max(1)) else { break };
            now.play(&hint.action).unwrap();
            moves.push(hint.action.clone());
            chosen.push(hint.effect);
        }
        let review = engine.review(&game, moves.clone()).unwrap();
        assert_eq!(
            review.ratings.iter().map(|rating| rating.effect).collect::<Vec<_>>(),
            chosen,
            "{game:?} {moves:?}"
        );
    }
}

#[test]
fn the_hardest_position_solves_in_its_distance() {
    let engine = Engine::default();
    for game in small() {
        let Some(Hardest { board, distance, .. }) = engine.analyze(&game).unwrap().found.hardest else {
            continue;
        };
        let hardest = Puzzle { board: board.into(), max_moves: None, ..game.to_puzzle() };
        assert_eq!(engine.solve(&hardest).unwrap().length, Some(distance));
    }
}

#[test]
fn a_space_too_large_to_list_still_has_hints() {
    let analysis = Engine::default()
        .analyze(&Puzzle::new("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15").game().unwrap())
        .unwrap();
    assert_eq!((analysis.status, analysis.code, analysis.states), (Status::GaveUp, Some(Code::Memory), None));
    assert!(analysis.reason.as_ref().unwrap().contains("1.05e13 states"));
    assert_eq!(
        effects(&analysis.hints),
        [("D", Effect::Wastes), ("L", Effect::Gains), ("R", Effect::Wastes)]
    );
}

#[test]
fn the_graph_has_the_census_states_and_a_trees_moves_replay() {
    let engine = Engine::default();
    for game in small() {
        let (analysis, graph) = (engine.analyze(&game).unwrap(), engine.graph(&game, None).unwrap());
        assert_eq!(
            (Some(graph.nodes.len() as u64), graph.nodes[0].distance),
            (analysis.states, analysis.distance)
        );
        let tree = engine.graph(&game, Some(3)).unwrap();
        assert_eq!(tree.nodes.len(), graph.nodes.iter().filter(|node| node.depth <= 3).count());
        let mut ways = vec![String::new()];
        tree.edges.iter().for_each(|edge| ways.push(format!("{} {}", ways[edge.from], edge.token)));
        assert_eq!(ways.len(), tree.nodes.len());
        for (way, node) in ways.iter().zip(&tree.nodes).skip(1) {
            let end = Script::from(way)
                .play(&game, Notation::Standard, &crate::search::Budget::unlimited())
                .unwrap()
                .legal()
                .unwrap()
                .end;
            assert_eq!(end.cells().concat(), node.board.replace(['/', ' '], ""));
        }
    }
}

#[test]
fn labels_stay_text_in_dot() {
    let game = Puzzle::new(r#"{"board": "\"a/\"\"];\" \\N/&lt; _", "goal": "? ?/? _"}"#).game().unwrap();
    let dot = Engine::default().graph(&game, Some(0)).unwrap().dot().to_string();
    assert!(dot.contains(r#"0 [label="\"a/\"\"];\" \"\\N\"\n\"&amp;lt;\" _", "#), "{dot}");
}

#[test]
fn a_census_that_gives_up_claims_only_what_it_saw() {
    let game = Game { time_limit: Some(0.02), ..Puzzle::new("1 2 3 4/5 6 7 8/9 10 0 11").game().unwrap() };
    let analysis = Engine::default().analyze(&game).unwrap();
    assert_eq!(analysis.code, Some(Code::Time));
    assert!(analysis.states_seen.is_some_and(|seen| seen < 239_500_800 / 2), "{analysis:?}");
}

#[test]
fn a_review_counts_the_excess_over_the_shortest_solution() {
    let game = Puzzle::new("1 2 3/4 5 6/7 0 8").game().unwrap();
    let excess = |moves| Engine::default().review(&game, moves).unwrap().excess;
    assert_eq!(["L", "R L L", "D U D U L", "R"].map(excess), [0, 2, 4, 2].map(Some));
}

#[test]
fn hints_that_do_not_fit_still_give_the_distance() {
    let tray = format!("A B C D E F G H I J K L M N O P{}", " .".repeat(1008));
    let puzzle = format!(
        r#"{{"board": "{tray}", "size": "32x32", "movement": "free", "target": "A", "exit": "bottom"}}"#
    );
    let reply = Engine::default().with_memory(4_000_000).hints(&Puzzle::new(puzzle).game().unwrap()).unwrap();
    assert_eq!((reply.code, reply.distance, reply.hints.len()), (Some(Code::Memory), Some(1), 0));
}
