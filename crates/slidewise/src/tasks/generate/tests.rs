use std::{collections::HashSet, ops::ControlFlow};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Engine, Error, Game, Status};

const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

fn attempt(order: Value, threads: usize) -> Result<(Vec<Game>, Status, Vec<String>), Error> {
    let (order, mut games) = (serde_json::from_str(&order.to_string()).unwrap(), Vec::new());
    let reply = Engine::default().with_threads(threads).generate(&order, |game| {
        games.push(game);
        ControlFlow::Continue(())
    })?;
    Ok((games, reply.status, reply.notes))
}

fn made(order: Value) -> Vec<Game> {
    let (games, status, _) = attempt(order, 2).unwrap();
    assert_eq!(status, Status::Done);
    games
}

fn lengths(games: &[Game]) -> Vec<usize> {
    let length = |game: &Game| {
        let length = Engine::default().solve(game).unwrap().length.unwrap();
        assert_eq!(game.meta.as_ref().unwrap()["length"], length);
        length
    };
    games.iter().map(length).collect()
}

fn boards(games: &[Game]) -> HashSet<String> {
    games.iter().map(|game| game.cells().join(" ")).collect()
}

#[test]
fn a_spread_gives_each_length_its_share_and_the_shortest_first() {
    for kind in ["tiles", "blocks", "gems"] {
        let order = json!({ "kind": kind, "length": "3..5", "count": 6, "spread": true, "seed": 3 });
        let games = made(order.clone());
        assert_eq!(lengths(&games), [3, 3, 4, 4, 5, 5], "{kind}");
        assert_eq!(attempt(order, 1).unwrap().0, games, "{kind}");
    }
}

#[test]
fn a_length_with_too_few_boards_passes_on_its_share() {
    let order = json!({ "kind": "tiles", "size": "3x3", "length": "1..6", "count": 18, "spread": true });
    let (games, status, notes) = attempt(order, 1).unwrap();
    assert_eq!((status, boards(&games).len(), &lengths(&games)[..3]), (Status::Done, 18, &[1, 1, 2][..]));
    assert!(notes[0].ends_with("of the length 1"), "{notes:?}");
}

#[test]
fn unique_puzzles_have_one_shortest_solution() {
    for mut order in [
        json!({ "kind": "tiles", "size": "3x3", "length": 22 }),
        json!({ "kind": "blocks", "length": 6 }),
        json!({ "kind": "blocks", "like": KLOTSKI, "length": "5..8" }),
        json!({ "kind": "gems", "rules": "panel", "length": 3 }),
    ] {
        (order["unique"], order["count"]) = (true.into(), 4.into());
        for game in made(order) {
            assert_eq!(Engine::default().solve_all(&game, 0).unwrap().solution_count, Some(1), "{game:?}");
        }
    }
}

#[test]
fn no_gem_level_is_another_recoloured_mirrored_or_shifted() {
    let games = made(json!({ "kind": "gems", "rules": "quest", "length": 2, "count": 60 }));
    let form = |game: &Game| {
        let (cells, width) = (game.cells(), game.size().columns);
        let column = |x: usize| cells.iter().skip(x).step_by(width).copied().collect_vec();
        let is_empty = |column: &Vec<&str>| column.iter().all(|&cell| cell == ".");
        let mut columns = (0..width).map(column).skip_while(is_empty).collect_vec();
        while columns.pop_if(|column| is_empty(column)).is_some() {}
        let recoloured = |cells: Vec<&str>| {
            cells
                .iter()
                .map(|cell| cells.iter().position(|first| first == cell && *cell != "."))
                .collect_vec()
        };
        recoloured(columns.concat()).min(recoloured(columns.into_iter().rev().concat()))
    };
    assert_eq!(games.iter().map(form).unique().count(), 60);
}

#[test]
fn gems_have_their_stones_and_tiles_their_drawn_goal() {
    let games = made(json!({ "kind": "gems", "stones": 2, "count": 3 }));
    assert!(games.iter().all(|game| game.cells().iter().filter(|&&cell| cell == "#").count() == 2));
    assert_eq!(lengths(&games), [3; 3]);
    let games = made(json!({ "kind": "tiles", "goal": "C A T/S _ Y", "length": 9, "count": 3 }));
    assert_eq!(lengths(&games), [9; 3]);
    assert_eq!(json!(games[0].to_puzzle())["goal"], "C A T/S _ Y");
}

#[test]
fn a_test_set_stays_apart_from_a_training_set() {
    for order in [
        json!({ "kind": "tiles", "size": "2x3", "count": 150 }),
        json!({ "kind": "blocks", "count": 4 }),
        json!({ "kind": "gems", "count": 4 }),
    ] {
        let mut order = order;
        order["distinct"] = true.into();
        let training = made(order.clone());
        order["exclude"] = json!(training.iter().map(Game::to_puzzle).collect_vec());
        let test = made(order);
        assert_eq!(boards(&[&training[..], &test].concat()).len(), 2 * training.len());
    }
}

#[test]
fn a_board_on_one_line_is_excluded_in_the_shape_of_the_order() {
    let games = made(json!({ "kind": "tiles", "size": "2x3", "length": 1, "exclude": ["1 2 3 4 0 5"] }));
    assert_eq!(games[0].cells().concat(), "120453");
}

#[test]
fn the_hardest_of_a_box_says_whether_it_is_proved() {
    let games = made(json!({ "kind": "blocks", "like": KLOTSKI, "hardest": true }));
    let proof = json!({ "length": 93, "proved": true, "arrangements": 65_880, "solvable": 53_954 });
    assert_eq!((lengths(&games), games[0].meta.clone()), (vec![93], Some(proof)));
    let large = "AA.B../CC.B.D/EEFF.D/G.HH.I/G.JKKI/L.JMM./LNN.OO";
    let like = json!({ "board": large, "movement": "lanes", "target": "A", "exit": "right" });
    let games = made(json!({ "kind": "blocks", "like": like, "hardest": true, "length": "1..6" }));
    assert_eq!(games[0].meta, Some(json!({ "length": 6, "proved": false })));
}

#[test]
fn long_klotski_puzzles_come_from_different_boxes_on_any_threads() {
    let order = json!({ "kind": "blocks", "movement": "free", "length": "40..120", "count": 3, "seed": 1 });
    let games = made(order.clone());
    assert!(lengths(&games).iter().all(|length| (40..=120).contains(length)));
    assert_eq!(attempt(order, 1).unwrap().0, games);
}

#[test]
fn settings_that_clash_are_refused() {
    for (order, cause) in [
        (json!({ "kind": "blocks", "spread": true }), "needs a range"),
        (json!({ "kind": "tiles", "like": KLOTSKI }), "does not apply to tiles"),
        (json!({ "kind": "blocks", "like": KLOTSKI, "size": "6x6" }), "decides the size"),
        (json!({ "kind": "blocks", "like": KLOTSKI, "length": 94 }), "has the length 93"),
        (json!({ "kind": "tiles", "goal": "1 2/? _" }), "neither standard"),
        (json!({ "kind": "tiles", "exclude": ["1 1/1"] }), "to exclude cannot be read"),
    ] {
        let error = attempt(order, 1).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}
